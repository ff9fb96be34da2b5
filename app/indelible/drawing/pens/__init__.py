"""The pens, which turn a stroke into coats."""
