"""The widgets of The Quiet Year."""
