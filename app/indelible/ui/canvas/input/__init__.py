"""Turns the pointer and the keyboard into strokes and drags."""
