"""Map-drawing story games around one laptop or projector."""

__version__ = "1.0.0"
