"""The Quiet Year."""
