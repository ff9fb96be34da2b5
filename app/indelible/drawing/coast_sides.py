"""Chooses which side of a new coast is water."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from indelible.drawing.geometry.areas import inside
from indelible.drawing.geometry.lines import to_points
from indelible.drawing.ground.crowding import is_too_long
from indelible.drawing.ground.terrain import MOST_FITTED
from indelible.drawing.ground.waters import Waters, dry_land, is_flipped, with_coast
from indelible.world.scene import Scene
from indelible.world.stroke import Stroke, pack

# Drowning one drawing is as bad a guess as turning this share of the sheet from land to water. It counts for
# far less once there is water, since a bay is often drawn to drown something.
_FIRST_DROWNING, _DROWNING = 0.3, 0.01
# No more strokes than this are used to judge where the land is.
_MOST_DRAWINGS = 300


def fitted_coast(coast: Stroke, scene: Scene, wet: Sequence[Stroke] = ()) -> Stroke:
    """The coast, flipped if that drowns fewer drawings or changes less of the map."""
    marks = sorted(scene.marks, key=lambda mark: mark.id)
    standing = [mark for mark in marks if scene.places.state(mark.id) != "ghost"]
    coasts = [s for mark in standing for s in mark.strokes if s.pen == "coast"]
    coasts = [stroke for stroke in (*coasts, *wet) if stroke.pen == "coast" and not is_too_long(stroke)]
    if len(coasts) >= MOST_FITTED["coast"] or is_too_long(coast):
        return coast
    before = dry_land(scene.sheet, scene.kind)
    for earlier in coasts:
        before = with_coast(before, earlier)
    drawn = [stroke for strokes in (*(mark.strokes for mark in standing), wet) for stroke in strokes[:3]]
    things = [stroke for stroke in drawn if stroke.pen not in ("coast", "wash")][-_MOST_DRAWINGS:]
    middles = np.array([to_points(stroke.points).mean() for stroke in things], np.complex128)
    ashore = middles[~inside(before.area, middles)]
    left, top, right, bottom = scene.sheet
    samples = np.linspace(left, right, 64) + 1j * np.linspace(top, bottom, 36)[:, None]

    def drowned(after: Waters) -> int:
        return int(inside(after.area, ashore).sum())

    def changed(after: Waters) -> float:
        return float((inside(after.area, samples) != inside(before.area, samples)).mean())

    after, other = with_coast(before, coast), flipped(coast)
    shore = after.shores[-1]
    if shore.loose:
        # It has no sides yet, so its water faces the nearer edge.
        at = to_points(coast.points)
        return (
            coast if (((at[:-1] - complex(*scene.sheet.centre)).conj() * np.diff(at) * 1j).real.sum()) >= 0 else other
        )
    if shore.land.is_empty or shore.water.is_empty:
        # A loop goes by where it lies, but a first island must not leave most of the drawings at sea.
        return other if shore.opens_sea and drowned(after) > max(len(ashore) / 2, 1) else coast
    weight = _FIRST_DROWNING if before.area.is_empty else _DROWNING
    costs = [changed(way) + weight * drowned(way) for way in (after, with_coast(before, other))]
    return coast if costs[0] <= costs[1] else other


def has_two_sides(stroke: Stroke) -> bool:
    """Whether a stroke can be flipped."""
    return stroke.pen == "coast"


def flipped(coast: Stroke) -> Stroke:
    """The coast with its water on the other side.

    An open coast is flipped by reversing it, and a loop by setting its pressure to 0. It may be either, so both are
    done.
    """
    points = coast.points[::-1].copy()
    points[:, 2] = 0.5 if is_flipped(coast) else 0
    return replace(coast, packed=pack(points))
