"""A deck as cards to print."""
