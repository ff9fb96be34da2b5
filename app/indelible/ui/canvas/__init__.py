"""The map on screen: tiles, the view, and what hands do to it."""
