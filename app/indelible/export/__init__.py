"""Turns a game into files to keep, print or send."""
