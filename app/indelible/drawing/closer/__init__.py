"""Going closer: draws a part of a map again on a fresh sheet, at the scale of a village or a city."""
