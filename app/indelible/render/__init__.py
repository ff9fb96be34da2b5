"""Draws a map on any QPainter. The screen, the projector and every export share it."""
