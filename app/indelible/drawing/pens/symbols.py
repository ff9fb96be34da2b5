"""The coats of a drawing: the plain pen, the dotted pen or a stamp."""

from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.plain import dots, plain_lines
from indelible.drawing.pens.ruins import ruined_symbol
from indelible.drawing.pens.stamp import stamp_coats
from indelible.drawing.pens.surroundings import Surroundings
from indelible.world.stroke import Stroke


def symbol_coats(stroke: Stroke, surroundings: Surroundings) -> list[Coat]:
    """Draws a stroke whose pen is one of the `SYMBOLS`, standing or ruined."""
    if surroundings.ruined:
        return ruined_symbol(stroke, surroundings)
    if stroke.pen == "stamp":
        return stamp_coats(stroke, surroundings.style)
    return [Coat(dots(stroke) if stroke.pen == "dotted" else plain_lines([stroke]), stroke.ink)]
