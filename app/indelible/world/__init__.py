"""The map as data: strokes, Marks, places, layers and scenes."""
