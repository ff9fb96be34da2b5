"""The words of a game: its history and its present, in one model that every format and the window share."""
