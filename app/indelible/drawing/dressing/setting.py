"""Measures a shape and what lies round it, as evidence of what it is meant to be. It runs on the worker."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.catalogue import FILLING
from indelible.drawing.dressing.dressing import Dressing
from indelible.drawing.dressing.shapes import Form, gap_between, path_of
from indelible.drawing.geometry.areas import enclosed, inside
from indelible.drawing.geometry.lines import Flags, Points, to_points, travelled
from indelible.drawing.ground.coasts import Coasts
from indelible.drawing.pens.course import span
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Pen, Stroke, bounds

Sign = Literal[
    # Of any shape.
    "first", "early", "busy", "no-water", "afloat", "part-afloat", "by-water", "by-heights", "crosses-way",
    "tiny", "small", "large", "huge",
    # Of a loop.
    "boxy", "long", "round-places", "round-terrain", "round-one-place", "by-realm", "in-district",
    # Of a line.
    "edge-to-edge", "from-edge", "to-water", "shore-to-shore", "from-heights", "from-place", "between-places",
    "from-way", "straight", "zigzag", "bent",
]  # fmt: skip

# In map units: an end this near something begins there.
_AT_EDGE, _AT_THING = 110, 130
# In map units, across a shape's box.
_TINY, _SMALL, _LARGE, _HUGE = 230, 520, 1150, 2000
# In strokes on the map.
_EARLY, _BUSY = 5, 15
# Only so many of the latest strokes are looked at.
_MOST_STROKES = 400
_WAYS: tuple[Pen, ...] = ("road", "path", "avenue", "street", "rail", "lane")
_HEIGHTS: tuple[Pen, ...] = ("ridge", "hills", "cliff")
_DISTRICTS: tuple[Pen, ...] = ("slum", "oldtown", "towers")


class Setting:
    """What stands on a map."""

    def __init__(self, scene: Scene) -> None:
        standing = [mark for mark in scene.marks if scene.places.state(mark.id) != "ghost"]
        self._sheet = scene.sheet
        self._waters = Coasts(scene.sheet, scene.kind, scene.marks, scene.places, scene.open_sea).waters
        self._strokes = [stroke for mark in standing for stroke in mark.strokes][-_MOST_STROKES:]
        drawings = (stroke for stroke in self._strokes if stroke.pen in ("stamp", "pen"))
        self._places = np.array([complex(*box.centre) for box in map(_box, drawings) if box.width < _SMALL], complex)

    def has(self, dressing: Dressing) -> bool:
        return any((stroke.pen, stroke.stamp) == (dressing.pen, dressing.stamp) for stroke in self._strokes)

    def signs(self, stroke: Stroke, form: Form) -> set[Sign]:
        at = path_of(stroke)
        size, afloat = span(at), self._waters.is_wet(at).mean()
        found: dict[Sign, object] = {
            "no-water": self._waters.is_dry,
            "first": not self._strokes,
            "early": len(self._strokes) < _EARLY,
            "busy": len(self._strokes) >= _BUSY,
            "by-water": self._by_water(at).mean() > 0.15,
            "by-heights": _near(at, self._paths(_HEIGHTS), 2 * _AT_THING).mean() > 0.3,
            "crosses-way": _near(at[4:-4], self._paths(_WAYS), _AT_THING / 2).any(),
            "afloat": afloat > 0.7,
            "part-afloat": 0.15 < afloat <= 0.7,
            "tiny": size < _TINY,
            "small": size < _SMALL,
            "large": size > _LARGE,
            "huge": size > _HUGE,
        }
        found |= self._of_loop(at) if form == "loop" else self._of_line(at) if form == "line" else {}
        return {sign for sign, holds in found.items() if holds}

    def _of_loop(self, at: Points) -> dict[Sign, object]:
        area = enclosed(np.append(at, at[0]))
        if not area.area:
            return {}
        frame = shapely.oriented_envelope(area)
        sides = np.abs(np.diff(to_points(shapely.get_coordinates(frame))))[:2]
        places = inside(area, self._places)
        return {
            "boxy": area.area > 0.85 * frame.area,
            "long": sides.max() > 2.1 * sides.min(),
            "round-places": places.any(),
            "round-one-place": (np.abs(self._places - at.mean()) < 0.16 * span(at)).any(),
            "round-terrain": any(_share_in(area, path) > 0.3 for path in self._paths((*FILLING, "ridge"))),
            "by-realm": any(gap_between(at, path) < _AT_THING for path in self._paths(["border"])),
            "in-district": any(_share_in(enclosed(np.append(p, p[0])), at) > 0.5 for p in self._paths(_DISTRICTS)),
        }

    def _of_line(self, at: Points) -> dict[Sign, object]:
        ends, sheet = at[[0, -1]], self._sheet
        margins = [ends.real - sheet.left, sheet.right - ends.real, ends.imag - sheet.top, sheet.bottom - ends.imag]
        at_edge = np.min(margins, axis=0) < _AT_EDGE
        at_water, at_place = self._by_water(ends), _near(ends, [self._places])
        turns = np.angle(np.diff(at[::3])[1:] * np.diff(at[::3])[:-1].conj())
        sharp = np.sign(turns[np.abs(turns) > 0.6])
        return {
            "edge-to-edge": at_edge.all(),
            "from-edge": at_edge.sum() == 1,
            "to-water": (at_water & ~at_place).any(),
            "shore-to-shore": (at_water | at_edge).all() and at_water.any(),
            "from-heights": _near(ends, self._paths(_HEIGHTS), 2 * _AT_THING).any(),
            "from-place": at_place.any(),
            "between-places": at_place.all(),
            "from-way": _near(ends, self._paths(_WAYS), _AT_THING / 2).any(),
            "straight": abs(at[-1] - at[0]) > 0.985 * travelled(at)[-1],
            "zigzag": (np.diff(sharp) != 0).sum() >= 2,
            "bent": abs(turns.sum()) > 1.1,
        }

    def _by_water(self, at: Points) -> Flags:
        rounds = at[:, None] + _AT_THING * np.append(np.exp(2j * np.pi * np.arange(8) / 8), 0)
        return self._waters.is_wet(rounds).any(axis=1) | _near(at, self._paths(["river", "canal"]))

    def _paths(self, pens: Iterable[Pen]) -> list[Points]:
        wanted = set(pens)
        return [path_of(stroke) for stroke in self._strokes if stroke.pen in wanted][-40:]


def _box(stroke: Stroke) -> Box:
    return bounds((stroke,))


def _share_in(area: BaseGeometry, at: Points) -> float:
    return float(inside(area, at).mean())


def _near(at: Points, paths: list[Points], reach: float = _AT_THING) -> Flags:
    """Which points have one of the paths within reach."""
    return np.asarray((np.abs(at[:, None] - np.concatenate([at[:0], *paths])) < reach).any(axis=1))
