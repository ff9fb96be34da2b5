"""Guesses which side of a wet coast is water. The guess is stored when the ink dries, and never made again."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from indelible.drawing.geometry.areas import inside
from indelible.drawing.geometry.lines import Points, to_points
from indelible.drawing.ground.shores import Outline, Shore, layer_of
from indelible.drawing.ground.waters import Waters, is_open
from indelible.world.stroke import Stroke, WaterSide

# A loop with more of its line than this in water is land, and one with less is a bay or a lake.
_AFLOAT = 0.36
# A loop with less of its line than this in water, round something that stands on land, is meant to drown it.
_ROUND_AN_ISLAND = 0.9
# A first loop that takes this share of the sheet is an island on any kind of map.
_ISLAND_SHARE = 0.28
# Drowning one drawing is as bad a guess as turning this share of the sheet from land to water. It counts for
# far less once there is water, since a bay is often drawn to drown something.
_FIRST_DROWNING, _DROWNING = 0.3, 0.01


def guessed_side(outline: Outline, before: Waters, drawings: Sequence[Stroke], place: Sequence[Shore]) -> WaterSide:
    """`drawings` stand on the map already, and `place` has the shores of the place that this coast changes."""
    if outline.is_loose:
        return _facing_the_edge(outline.lines.at, before)
    middles = np.array([to_points(stroke.points).mean() for stroke in drawings], np.complex128)
    ashore = ~before.is_wet(middles)
    if not outline.is_loop:
        return _least_change(outline, before, middles[ashore])
    within = ashore & inside(outline.left or outline.right, middles)
    afloat, side = before.is_wet(outline.at).mean(), side_by_position(outline, before)
    if loops := [shore for shore in place if shore.outline.is_loop]:
        # An island stays an island, and a lake a lake, unless the loop would then change nothing.
        is_land = bool(loops[-1].land)
        return side if afloat == (0 if is_land else 1) else outline.outer_side if is_land else outline.inner_side
    if before.is_dry:
        # A first island must not leave most of the drawings at sea.
        return outline.inner_side if len(middles) - within.sum() > max(len(middles) / 2, 1) else side
    buildings = np.array([stroke.pen in ("stamp", "pen") for stroke in drawings], bool)
    return outline.inner_side if afloat < _ROUND_AN_ISLAND and (within & buildings).any() else side


def side_by_position(loop: Outline, before: Waters) -> WaterSide:
    """A loop is land if it is drawn in water, and water if it is drawn on land. The first on a world is an island."""
    if before.is_dry:
        large = (loop.left or loop.right).area > _ISLAND_SHARE * before.sheet.width * before.sheet.height
        is_land = before.kind == "world" or large
    else:
        is_land = bool(before.is_wet(loop.at).mean() > _AFLOAT)
    return loop.outer_side if is_land else loop.inner_side


def lies_in_open_sea(outline: Outline, side: WaterSide, before: Waters) -> bool:
    """Whether a coast is an island that has the open sea round it, or needs it because it is drawn on bare paper."""
    if not outline.is_loop or side != outline.outer_side:
        return False
    afloat = before.is_wet(outline.at).any()
    return bool(afloat) if before.open_sea else not afloat and is_open(before, outline.at[0])


def _facing_the_edge(at: Points, before: Waters) -> WaterSide:
    outward = ((at[:-1] - complex(*before.sheet.centre)).conj() * np.diff(at) * 1j).real.sum()
    return "right" if outward >= 0 else "left"


def _least_change(outline: Outline, before: Waters, ashore: Points) -> WaterSide:
    """The side that changes least of the map, and drowns fewest drawings."""
    left, top, right, bottom = before.sheet
    samples = np.linspace(left, right, 64) + 1j * np.linspace(top, bottom, 36)[:, None]
    weight, was_wet = _FIRST_DROWNING if before.is_dry else _DROWNING, before.is_wet(samples)

    def cost(side: WaterSide) -> float:
        after = replace(before, layers=(*before.layers, layer_of(outline, side, before)))
        return float((after.is_wet(samples) != was_wet).mean() + weight * after.is_wet(ashore).sum())

    return "right" if cost("right") <= cost("left") else "left"
