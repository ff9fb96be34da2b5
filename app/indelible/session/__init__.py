"""The log of a game, and the file that keeps it."""
