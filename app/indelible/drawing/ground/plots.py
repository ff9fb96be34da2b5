"""What realms hold, kept in separate pieces so that a border costs only what lies near it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.lines import touching
from indelible.world.stroke import Box


class Plot:
    """One polygon of a place's land, or the old frontier that one claim left it. It compares by identity."""

    __slots__ = "packed_box", "place", "shape"

    def __init__(self, place: int, shape: BaseGeometry) -> None:
        self.place, self.shape = place, shape
        self.packed_box: bytes = shapely.bounds(shape).tobytes()


class Exchange(NamedTuple):
    """Some plots, and those that take their place."""

    gone: Sequence[Plot]
    new: Sequence[Plot]


class Plots:
    """The plots that there are at one moment, oldest first."""

    def __init__(self) -> None:
        self._boxes: dict[Plot, bytes] = {}
        self._by_place: dict[int, dict[Plot, None]] = defaultdict(dict)

    def near(self, box: Box) -> tuple[Plot, ...]:
        plots, boxes = list(self._boxes), np.frombuffer(b"".join(self._boxes.values())).reshape(-1, 4)
        return tuple(plots[row] for row in touching(boxes, box).tolist())

    def of(self, place: int) -> tuple[Plot, ...]:
        return tuple(self._by_place[place])

    def make(self, exchange: Exchange) -> None:
        for plot in exchange.gone:
            del self._boxes[plot], self._by_place[plot.place][plot]
        for plot in exchange.new:
            self._boxes[plot], self._by_place[plot.place][plot] = plot.packed_box, None


def shapes_of(plots: Iterable[Plot]) -> NDArray[np.object_]:
    return np.fromiter((plot.shape for plot in plots), object)


def meeting(shape: BaseGeometry, plots: Sequence[Plot], gap: float = 0) -> list[Plot]:
    """The plots that overlap a shape, or come within `gap` of it."""
    shapely.prepare(shape)
    shapes = shapes_of(plots)
    return list(compress(plots, shapely.dwithin(shape, shapes, gap) if gap else shapely.intersects(shape, shapes)))


def not_within(area: BaseGeometry, plots: Sequence[Plot]) -> list[Plot]:
    """The plots of which something may be left outside an area. Asking is far quicker than cutting."""
    shapely.prepare(area)
    return list(compress(plots, ~shapely.contains_properly(area, shapes_of(plots))))
