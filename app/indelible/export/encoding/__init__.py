"""Turns pictures and text into the bytes of each kind of file."""
