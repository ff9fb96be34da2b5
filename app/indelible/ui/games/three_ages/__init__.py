"""The widgets of Three Ages."""
