"""Drawings of the second edition: the plain pen, the dotted pen and stamps."""

from collections.abc import Iterable

from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.looks import stamp_coats
from indelible.drawing.pens.plain import dots, plain_coats
from indelible.drawing.pens.setting import Setting
from indelible.world.stroke import Stroke


def symbol_coats(stroke: Stroke, setting: Setting) -> Iterable[Coat]:
    """The painter asks for a plain line only when it is ruined; otherwise it outlines many at once."""
    if setting.ruined:
        # Imported here because it needs shapely, which a map of plain lines does not.
        from indelible.drawing.pens.ruins import ruined_symbol

        return ruined_symbol(stroke, setting)
    if stroke.pen == "stamp":
        return stamp_coats(stroke)
    return [Coat(dots(stroke), stroke.ink)] if stroke.pen == "dotted" else plain_coats(stroke, setting.style)
