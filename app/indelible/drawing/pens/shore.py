"""Fits a new coast to the map: which side its sea is on, and whether it makes an island."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from msgspec.structs import replace

from indelible.drawing.geometry.lines import Spots, encloses, pairs, spots
from indelible.drawing.pens.course import course, is_loop
from indelible.drawing.pens.terrain import PATHS
from indelible.drawing.pens.wash import wash_loop
from indelible.refusal import Refusal
from indelible.world.stroke import Box, Stroke, pack

# How far to each side of a coast the sea is looked for, in widths, and at how many places along it.
_OFFSHORE, _SOUNDINGS = 10, 9


def fitted_coast(coast: Stroke, drawn: Sequence[Stroke], sheet: Box) -> tuple[Stroke, ...]:
    """An open coast faces the sea that is there, or else the nearer edge. An island in the sea comes with its sand."""
    seas = [stroke for stroke in drawn if stroke.pen == "wash" and stroke.ink == "sea"]
    path = course(coast, 1)
    some = np.linspace(0, len(path.at) - 1, _SOUNDINGS).astype(np.intp)
    at, aside = path.at[some], path.right[some] * _OFFSHORE * coast.width

    def at_sea(places: Spots) -> int:
        return sum(any(encloses(spots(sea.points), sea.rings, place) for sea in seas) for place in places.tolist())

    if path.loop:
        if at_sea(at) > _SOUNDINGS / 2:
            with suppress(Refusal):
                return wash_loop(pairs(PATHS["coast"](coast).at), "gold"), coast
        return (coast,)
    outward = ((at - complex(*sheet.centre)) * aside.conj()).real.sum()
    faces_the_sea = (at_sea(at + aside) - at_sea(at - aside) or outward) >= 0
    return (coast if faces_the_sea else flipped(coast),)


def has_two_sides(stroke: Stroke) -> bool:
    return stroke.pen == "coast" and not is_loop(spots(stroke.points))


def flipped(coast: Stroke) -> Stroke:
    """The sea lies on a coast's right hand, so this puts it on the other side."""
    return replace(coast, packed=pack(coast.points[::-1]))
