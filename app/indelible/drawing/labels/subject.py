"""What a name needs to know of its drawing: where the ink lies, and whether it is a place, a line or a region."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar, cast

import numpy as np

from indelible.drawing.geometry.lines import Points
from indelible.drawing.labels.interior import Interior, Region, interior_of
from indelible.drawing.labels.label import Boxes, box_around, boxes_at, centres, holds, touching
from indelible.world.stroke import Box, Ink, Pen

P = ParamSpec("P")
T = TypeVar("T")

# A site is a drawing so small that it counts as one solid box, and a spot is bare paper.
Shape = Literal["spot", "site", "place", "line", "region"]


# In map units: half the width of a shore's or a frontier's ink.
_OUTLINE = 12.0
# Pens whose lines are named where they run over land.
_OVERLAND: tuple[Pen, ...] = ("river", "canal", "road", "path", "avenue", "street", "rail", "border")
# Pens that run straight from corner to corner.
RULED: tuple[Pen, ...] = ("wall", "fence", "avenue", "street", "canal", "lane")
MOST_CACHED = 32
NO_BOXES: Boxes = np.empty((4, 0))
NOWHERE: Points = np.empty(0, dtype=np.complex128)
# Below, above, right, left, then the corners.
SIDES = np.array([1j, -1j, 1, -1, 1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j])


@dataclass(frozen=True, eq=False)
class Subject:
    """The drawing that a name belongs to, reduced to boxes and points."""

    # Boxes that cover all of the drawing.
    ink_boxes: Boxes
    # The part of it that its name may not cover even from within.
    lines: Boxes
    # What other names had better keep off, and what they mind less: trees.
    heavy: Boxes
    faint: Boxes
    kind: Shape = "place"
    pen: Pen = "pen"
    ink: Ink = "ink"
    # A line's course, and the distance between its points.
    spine: Points = field(default_factory=lambda: NOWHERE)
    stride: float = 1.0
    # Points in a region, the furthest from its edge first, and its area.
    within: Points = field(default_factory=lambda: NOWHERE)
    area: float = 0.0
    # The sea, land or realm that its name must not leave.
    interior: Interior | None = None
    # A box round each of its stamps, and each of its woods.
    stamps: Boxes = field(default_factory=lambda: NO_BOXES)
    woods: Boxes = field(default_factory=lambda: NO_BOXES)
    # The route of a stamp that takes the name, which the name had better not cover.
    route: Boxes = field(default_factory=lambda: NO_BOXES)
    # Whether it has the stamp of a settlement.
    is_town: bool = False
    _cache: dict[Hashable, Any] = field(default_factory=dict, init=False)

    def cached(self, work: Callable[Concatenate["Subject", P], T], *args: P.args, **named: P.kwargs) -> T:
        """Memoises `work(self, ...)`, since each new layout asks for the same positions again."""
        key = work, *args, *named.values()
        if key not in self._cache:
            if len(self._cache) >= MOST_CACHED:
                self._cache.clear()
            self._cache[key] = work(self, *args, **named)
        return cast(T, self._cache[key])

    @property
    def is_realm(self) -> bool:
        return self.interior is not None and self.interior.region.role == "realm"

    @property
    def is_overland(self) -> bool:
        return self.kind == "line" and self.pen in _OVERLAND

    @cached_property
    def box(self) -> Box:
        return box_around(self.ink_boxes)

    @cached_property
    def points(self) -> Points:
        return centres(self.ink_boxes)

    @cached_property
    def edges(self) -> Points:
        """For each of SIDES, a point from which a name can extend that way and miss the drawing."""
        if self.kind == "site":
            # Few drawings fill their corners, so those points are drawn in along the sides.
            box, down = self.box, SIDES.imag * np.where(SIDES.real, 0.45, 1)
            return np.asarray(complex(*box.centre) + SIDES.real * (box.width / 2) + down * (0.5j * box.height))
        left, top, right, bottom = self.ink_boxes
        x, y = self.points.real, self.points.imag
        box, band = self.box, 90
        low, high = x[bottom > box.bottom - band], x[top < box.top + band]
        east, west = y[right > box.right - band], y[left < box.left + band]
        corners = [
            complex(across[n], down[n])
            for across, down, n in (
                (right, bottom, (right + bottom).argmax()),
                (left, bottom, (bottom - left).argmax()),
                (right, top, (right - top).argmax()),
                (left, top, (left + top).argmin()),
            )
        ]
        return np.array(
            [
                complex((low.min() + low.max()) / 2, box.bottom),
                complex((high.min() + high.max()) / 2, box.top),
                complex(box.right, (east.min() + east.max()) / 2),
                complex(box.left, (west.min() + west.max()) / 2),
                *corners,
            ]
        )

    def inside(self, region: Region, frame: Box) -> "Subject | None":
        """A copy that has the shape of a region, if any of that shows in `frame`."""
        if not (interior := interior_of(region, frame, complex(*self.box.centre))):
            return None
        # A realm's old frontiers may lie far from what it holds now.
        drawn = NO_BOXES if region.role == "realm" else self.ink_boxes[:, touching(self.ink_boxes, frame)]
        return replace(
            self,
            ink_boxes=_clipped(joined([boxes_at(interior.outline, _OUTLINE, _OUTLINE), drawn]), frame),
            # The boxes of a line are too coarse for a tight fit, so only their middles count.
            lines=NO_BOXES if region.role == "realm" else boxes_at(centres(self.lines), 0, 0),
            kind="region",
            pen="border" if region.role == "realm" else "coast",
            ink=region.ink,
            within=interior.points,
            area=interior.part.area,
            interior=interior,
        )

    def cropped(self, frame: Box) -> "Subject | None":
        """The part that shows in `frame`, if any does."""
        return self if holds(frame, self.box) else self.cached(Subject._cropped, frame)

    def _cropped(self, frame: Box) -> "Subject | None":
        if self.interior:
            return self.inside(self.interior.region, frame)
        within = self.within[touching(boxes_at(self.within, 0, 0), frame)]
        ink_boxes = self.ink_boxes.compress(touching(self.ink_boxes, frame), axis=1)
        if not ink_boxes.size:
            ink_boxes = boxes_at(within, 1, 1)
        if not ink_boxes.size:
            return None
        spine = self.spine[touching(boxes_at(self.spine, 0, 0), frame)]
        return replace(self, ink_boxes=_clipped(ink_boxes, frame), within=within, spine=spine)


def joined(parts: list[Boxes]) -> Boxes:
    """Several arrays of boxes as one."""
    filled = [part for part in parts if part.size]
    return filled[0] if len(filled) == 1 else np.concatenate(parts, axis=1)


def _clipped(boxes: Boxes, frame: Box) -> Boxes:
    return boxes.clip([[frame.left], [frame.top]] * 2, [[frame.right], [frame.bottom]] * 2)


def fog(box: Box) -> Subject:
    """The subject of a veiled Mark."""
    patch = np.array(box, dtype=np.float64)[:, None]
    return Subject(patch, patch, NO_BOXES, patch, "site")


def at_spot(spot: tuple[float, float]) -> Subject:
    """The subject of a named spot of bare paper."""
    patch = np.array(Box(*spot, *spot).grown(1), dtype=np.float64)[:, None]
    return Subject(patch, NO_BOXES, NO_BOXES, NO_BOXES, "spot")
