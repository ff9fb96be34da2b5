"""The map as data: strokes, Marks, layers and their geometry."""
