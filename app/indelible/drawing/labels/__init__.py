"""Places names and dice on the map."""
