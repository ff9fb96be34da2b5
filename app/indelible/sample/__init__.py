"""Plays a game by itself, through the commands that the window sends."""
