"""What is water at one moment: layers of land and water, each lying over those before it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count, product
from math import floor

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import NOWHERE, box_of, inside, only_area, polygons_in, valid, within
from indelible.drawing.geometry.lines import Flags, Floats, Lines, Points, around, touching, unit
from indelible.drawing.ground.dividing import BEYOND
from indelible.worker import checkpoint
from indelible.world.marks import Kind
from indelible.world.stroke import Box

# Smaller patches of water are left by cutting, and are not meant.
_SMALLEST = 30.0
# Past this many layers, water is worked out tile by tile, so that a new one costs the same on any map.
_FEW_LAYERS, _TILE = 8, 640.0
_serials = count()


class Layer:
    """The land that one coast raises and the water that it sinks. It compares by identity."""

    __slots__ = "box", "packed_box", "parts", "raised", "serial", "sunk"

    def __init__(self, raised: BaseGeometry = NOWHERE, sunk: BaseGeometry = NOWHERE) -> None:
        self.raised, self.sunk = raised, sunk
        # Each that is not empty, and whether it is water.
        self.parts = [(shape, shape is sunk) for shape in (sunk, raised) if shape]
        self.serial = next(_serials)
        self.box = box_of(shapely.GeometryCollection([raised, sunk]))
        self.packed_box = np.array(self.box, float).tobytes()


@dataclass(frozen=True)
class Waters:
    sheet: Box
    kind: Kind
    # Whether there is sea under all the layers, or land.
    open_sea: bool = False
    layers: tuple[Layer, ...] = ()

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.layers)

    @cached_property
    def key(self) -> int:
        """Stands for it in the keys of pieces, which may outlive its layers."""
        return hash((self.sheet, self.kind, self.open_sea, *(layer.serial for layer in self.layers)))

    @property
    def bounds(self) -> Box:
        return self.sheet.grown(BEYOND)

    @property
    def is_dry(self) -> bool:
        """Whether no water has been drawn at all."""
        return not (self.open_sea or any(layer.sunk for layer in self.layers))

    @property
    def area(self) -> BaseGeometry:
        """All the water, as one prepared shape."""
        return _area(self)

    @property
    def edge(self) -> BaseGeometry:
        return _edge(self)

    def near(self, box: Box) -> "Waters":
        """Without the layers that have no bearing on the tiles round a box."""
        return self._meeting(around(np.array(_tiles_of(box.clipped(self.bounds)) or [box])))

    def area_in(self, box: Box) -> BaseGeometry:
        """The water in a box, which is found without working out the rest."""
        box = box.clipped(self.bounds)
        if box.width <= 0 or box.height <= 0:
            return NOWHERE
        if len(self.layers) <= _FEW_LAYERS:
            return _water_in(box, self.open_sea, self.layers)
        parts = [within(_water_in(tile, self.open_sea, self._meeting(tile).layers), box) for tile in _tiles_of(box)]
        return parts[0] if len(parts) == 1 else only_area(shapely.union_all(parts))

    def is_wet(self, at: Points) -> Flags:
        """Which points lie in water."""
        flat = np.ravel(at)
        wet, undecided = np.full(len(flat), self.open_sea), np.arange(len(flat))
        box = Box(flat.real.min(), flat.imag.min(), flat.real.max(), flat.imag.max()) if len(flat) else self.sheet
        for row in touching(_boxes_of(self), box).tolist()[::-1]:
            for shape, is_water in self.layers[row].parts:
                decided = inside(shape, flat[undecided])
                wet[undecided[decided]], undecided = is_water, undecided[~decided]
            if not len(undecided):
                break
        return wet.reshape(np.shape(at))

    def on_shore(self, lines: Lines) -> Flags:
        """Which points begin or end a step that has water on one side only."""
        steps = np.roll(lines.at, -1) - lines.at
        middles, aside = lines.at + steps / 2, unit(steps) * 0.8j
        left, right = self.is_wet(np.array([middles + aside, middles - aside]))
        shore: Flags = left != right
        shore[lines.lasts] = False
        return shore | np.roll(shore, 1)

    def _meeting(self, box: Box) -> "Waters":
        layers = tuple([self.layers[row] for row in touching(_boxes_of(self), box).tolist()])
        return Waters(self.sheet, self.kind, self.open_sea, layers)


@lru_cache(16)
def _boxes_of(waters: Waters) -> Floats:
    return np.frombuffer(b"".join([layer.packed_box for layer in waters.layers])).reshape(-1, 4)


def _tiles_of(box: Box) -> list[Box]:
    spans = (range(floor(low / _TILE), floor(high / _TILE) + 1) for low, high in (box[::2], box[1::2]))
    return [Box(x * _TILE, y * _TILE, (x + 1) * _TILE, (y + 1) * _TILE) for x, y in product(*spans)]


@lru_cache(2_048)
def _water_in(box: Box, open_sea: bool, layers: tuple[Layer, ...]) -> BaseGeometry:
    if not layers:
        return shapely.box(*box) if open_sea else NOWHERE
    # Split as a Fenwick tree does, so that one more layer finds nearly all of the work in the caches.
    split = len(layers) & len(layers) - 1
    return valid(_overlaid(_water_in(box, open_sea, layers[:split]), *_flattened(box, layers[split:])))


@lru_cache(8_192)
def _flattened(box: Box, layers: tuple[Layer, ...]) -> tuple[BaseGeometry, BaseGeometry]:
    """The land and the water that some layers make in a box."""
    if len(layers) == 1:
        return within(layers[0].raised, box), within(layers[0].sunk, box)
    checkpoint()
    split = len(layers) // 2
    (land, water), (raised, sunk) = _flattened(box, layers[:split]), _flattened(box, layers[split:])
    return _overlaid(land, sunk, raised), _overlaid(water, raised, sunk)


def _overlaid(area: BaseGeometry, taken: BaseGeometry, added: BaseGeometry) -> BaseGeometry:
    area = only_area(area - taken) if area and taken else area
    return only_area(area | added) if area and added else area or added


@lru_cache(8)
def _area(waters: Waters) -> BaseGeometry:
    area = only_area(waters.area_in(waters.bounds), _SMALLEST)
    shapely.prepare(area)
    return area


@lru_cache(8)
def _edge(waters: Waters) -> BaseGeometry:
    edge = waters.area.boundary if waters.area else NOWHERE
    shapely.prepare(edge)
    return edge


def edge_in(waters: Waters, box: Box) -> BaseGeometry:
    """The shores in a box."""
    water = waters.area_in(box.grown(10))
    return shapely.clip_by_rect(water.boundary, *box) if water else NOWHERE


def is_open(waters: Waters, at: complex) -> bool:
    """Whether the land or the water at a point runs on past the sheet's edge."""
    bounds, point = shapely.box(*waters.bounds), shapely.Point(at.real, at.imag)
    element = waters.area if waters.area.intersects(point) else bounds - waters.area
    return any(part.intersects(point) and part.intersects(bounds.boundary) for part in polygons_in(element))


def flooded(then: Waters, now: Waters, box: Box) -> BaseGeometry:
    """The area within a box that was land and is now water."""
    return NOWHERE if then is now else _flooded(then, now, box)


@lru_cache(1_024)
def _flooded(then: Waters, now: Waters, box: Box) -> BaseGeometry:
    wet = NOWHERE if then.near(box) == now.near(box) else within(now.area, box)
    lost = only_area(wet - then.area_in(box), _SMALLEST) if wet else NOWHERE
    shapely.prepare(lost)
    return lost


def is_flooded(then: Waters, now: Waters, at: Points) -> Flags:
    """Which points were on land and are now in water."""
    lost = now.is_wet(at) if then is not now else np.zeros(np.shape(at), bool)
    lost[lost] = ~then.is_wet(at[lost])
    return lost
