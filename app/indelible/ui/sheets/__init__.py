"""Panels that open over one side of the map. None is modal: play goes on around them."""
