"""The tools beside the map."""
