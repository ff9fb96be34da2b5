"""Lines, outlines and areas, as numpy arrays."""
