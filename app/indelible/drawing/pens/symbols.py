"""Drawings of the second edition: the plain pen, the dotted pen and stamps."""

from collections.abc import Iterable

from indelible.drawing.geometry.nib import pen_lines
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.looks import stamp_coats
from indelible.drawing.pens.setting import Setting
from indelible.world.stroke import Stroke


def symbol_coats(stroke: Stroke, setting: Setting) -> Iterable[Coat]:
    """The painter asks for a plain line only when it is ruined; otherwise it outlines many at once."""
    return stamp_coats(stroke) if stroke.pen == "stamp" else [Coat(pen_lines([stroke]), stroke.ink)]
