"""The map on screen: tiles, the view, and input."""
