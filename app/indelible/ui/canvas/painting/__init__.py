"""Paints the canvas: tiles, wet ink, names and whatever moves."""
