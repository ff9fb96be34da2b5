"""The ink that shows what a pen, a stamp or a drawing is like, and the part of the map that holds it."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from indelible.drawing.catalogue import SWATCH, pen_info
from indelible.drawing.stamps import stamped
from indelible.drawing.washes import wash_loop
from indelible.ui.canvas.tools import WIDTHS
from indelible.world.marks import Kind
from indelible.world.stroke import Box, Ink, Pen, Stroke, bounds, pack

MOST_STROKES = 60


class Specimen(NamedTuple):
    strokes: tuple[Stroke, ...]
    area: Box


def line_specimen(length: float, ink: Ink, width: float, pen: Pen = "pen") -> Specimen:
    along = np.linspace(-0.5, 0.5, 40)
    points = np.column_stack([along * length, np.sin(along * 2 * np.pi) * min(length / 8, 16)])
    return Specimen((Stroke(pack(points), ink, width, pen, seed=7),), Box(-length / 2, -12, length / 2, 12).grown(10))


@cache
def pen_specimen(pen: Pen, kind: Kind) -> Specimen:
    if pen in ("pen", "dotted"):
        return line_specimen(160, "ink", WIDTHS["Medium"], pen)
    if pen == "wash":
        return Specimen((wash_loop(pen_info("forest", kind).sample, "sea"),), Box(0, 0, *SWATCH))
    info = pen_info(pen, kind)
    return Specimen((Stroke(pack(info.sample), info.ink, WIDTHS["Medium"], pen, seed=7),), Box(0, 0, *SWATCH))


@lru_cache(256)
def stamp_specimen(stamp: str, ink: Ink) -> Specimen:
    return Specimen((stamped(stamp, 0, 0, 130, ink),), Box(-68, -68, 68, 68))


def drawing_specimen(strokes: tuple[Stroke, ...]) -> Specimen:
    """A drawing's strokes, or the first of them if it is huge."""
    strokes = strokes[:MOST_STROKES]
    box = bounds(strokes)
    return Specimen(strokes, box.grown(max(20, 0.1 * max(box.width, box.height))))
