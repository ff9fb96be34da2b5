"""Cards and decks, and reading them from the files that people keep."""
