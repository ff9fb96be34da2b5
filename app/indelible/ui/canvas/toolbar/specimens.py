"""The ink that shows what a pen, a stamp or a drawing is like, and the part of the map that holds it."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from indelible.drawing.catalogue import SWATCH, pen_info
from indelible.drawing.dressing.dressing import Dressing, as_seen_alone, dressed
from indelible.drawing.dressing.shapes import form_of
from indelible.drawing.stamps import stamped
from indelible.drawing.washes import wash_loop
from indelible.ui.canvas.tools import WIDTHS
from indelible.world.marks import Kind
from indelible.world.stroke import Box, Ink, Pen, Stroke, bounds, pack

MOST_STROKES = 60
# In map units: the box that a dressed shape is fitted to.
DRESSED_SIZE = (300, 110)
MOST_ENLARGED, MOST_STRETCHED = 2, 1.7
# Thin lines need more weight to show in so small a picture, and large glyphs less to fit in it.
DRESSED_WIDTHS: dict[Pen, float] = {
    **dict.fromkeys(("pen", "path", "road", "border", "journey", "fence", "lane", "orbit", "coast"), 11),
    **dict.fromkeys(("forest", "hills", "ridge"), 4.5),
}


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


@lru_cache(32)
def dressed_specimen(strokes: tuple[Stroke, ...], dressing: Dressing, kind: Kind) -> Specimen:
    """A hand's strokes in a dressing. Terrain is redrawn small, so that its trees and peaks can be told apart."""
    shown = dressed(strokes[:MOST_STROKES], dressing, kind)
    if dressing.several:
        return Specimen(tuple(stamped(dressing.stamp, x, 0, 110) for x in (-105, 0, 105)), Box(-165, -60, 165, 60))
    if shown[0].stamp:
        return stamp_specimen(shown[0].stamp, shown[0].ink)
    box, (width, height) = bounds(shown), DRESSED_SIZE
    across, down = (
        min(room / max(side, 1), MOST_ENLARGED) for room, side in ((width, box.width), (height, box.height))
    )
    # A picture keeps its proportions, but terrain may be stretched a little to fill the tile.
    stretch = 1 if len(shown) > 1 else MOST_STRETCHED
    across, down, (x, y) = min(across, stretch * down), min(down, stretch * across), box.centre
    weight = DRESSED_WIDTHS.get(shown[0].pen, WIDTHS["Medium"])
    small = [replace(each.moved((across, 0, 0, down, -across * x, -down * y)), width=weight) for each in shown]
    if dressing.pen == "ruin":
        # Bare ground has nothing to ruin.
        small.append(stamped("burning-house", 0, 0, height))
    elif dressing.pen == "border" and form_of(strokes[0]) == "loop":
        small.insert(0, wash_loop(small[0].points[:, :2].tolist(), small[0].ink))
    return Specimen(tuple(map(as_seen_alone, small)), Box(-width / 2, -height / 2, width / 2, height / 2).grown(22))
