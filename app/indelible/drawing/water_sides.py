"""Chooses the side of every coast of a finished drawing, so that its water covers nothing that was drawn.

Each round fits the coasts in order, each with its likeliest side that is not ruled out, and then rules out the sides
that did harm. A coast with both sides ruled out has its water nowhere.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import even_odd, inside
from indelible.drawing.geometry.curves import right_of
from indelible.drawing.geometry.lines import Flags, Floats, Points, pairs, split_rings, to_points, travelled
from indelible.drawing.ground.coasts import Coasts
from indelible.drawing.ground.crowding import is_too_long
from indelible.drawing.ground.drawings import MarkGeometry
from indelible.drawing.ground.shores import Shore
from indelible.drawing.ground.water_guess import lies_in_open_sea, side_by_position
from indelible.drawing.ground.waters import Waters
from indelible.drawing.pens.registry import spec_of
from indelible.worker import checkpoint
from indelible.world.marks import Mark, World
from indelible.world.places import Places
from indelible.world.stroke import Box, Stroke, WaterSide

# The stamps that are at home in water.
_AT_SEA = frozenset({
    "boat", "ship", "wreck", "raft", "rowing-boat", "canoe", "longship", "barge", "steamship", "battleship",
    "submarine", "serpent", "whale", "fish", "kraken", "shark", "dolphin", "seal", "jellyfish", "mermaid",
    "island", "waves", "ripples", "whirlpool", "anchor", "compass",
})  # fmt: skip
# A harbour straddles its shore. It may have its middle in water by a quarter of its size, but by no more than this.
_MOST_FOOTING = 40.0
# A line is judged by this many points, and is harmed if more than this share of them are in water.
_SAMPLES, _HARMED_SHARE = 24, 1 / 3
# A coast is lost if less than this share of it is still a shore.
_LEAST_SHORE = 1 / 3
# How far from a coast to look for a blue wash, and how much more of one side it must cover than of the other.
_BESIDE, _BLUER = 40.0, 0.4
_MOST_ROUNDS = 8
# Each coast is judged against all the others, so later ones than this make no water.
_MOST_COASTS = 100
_OPPOSITE: dict[WaterSide, WaterSide] = {"left": "right", "right": "left"}

Key = Callable[[Stroke], Hashable]


def choose_water_sides(world: World, key: Key) -> dict[Hashable, WaterSide]:
    """A side for each coast, wet and veiled ones included, by its `key`. Coasts with one key get the same side."""
    originals = {mark.id: mark for mark in world.withheld}
    wet = Mark(len(world.marks) + 1, "", world.wet.strokes)
    unveiled = [*(originals.get(mark.id, mark) for mark in world.marks), wet]
    strokes = [stroke for mark in unveiled for stroke in mark.strokes]
    nowhere: dict[Hashable, WaterSide] = {key(stroke): "nowhere" for stroke in strokes if stroke.pen == "coast"}
    if not nowhere:
        return {}
    try:
        blue = [_area_of(stroke) for stroke in strokes if (stroke.pen, stroke.ink) == ("wash", "sea")]
        # Veiled coasts shape no water, and exports have no wet ink, so the map must be right with or without either.
        views = [unveiled, *([[mark for mark in unveiled if mark.id not in originals]] if originals else [])]
        views += [view[:-1] for view in views if wet.strokes]
        maps = [_Map(world, view, blue) for view in views]
        return nowhere | _harmless_sides(maps, key)
    except shapely.errors.ShapelyError:
        return nowhere


def _harmless_sides(maps: Sequence["_Map"], key: Key) -> dict[Hashable, WaterSide]:
    """Empty if none are found in time."""
    ruled_out: defaultdict[Hashable, set[WaterSide]] = defaultdict(set)
    for rounds_left in reversed(range(_MOST_ROUNDS)):
        sides: dict[Hashable, WaterSide] = {}
        harmful = {key(coast) for each in maps for coast in each.harmful(each.fit(sides, ruled_out, key))}
        if not harmful:
            return sides
        for coast in harmful:
            ruled_out[coast] |= {sides[coast]} if rounds_left > _MOST_ROUNDS // 2 else set(_OPPOSITE)
    return {}


class _Coast(NamedTuple):
    stroke: Stroke
    mark: int
    ghost: bool


class _Fitted(NamedTuple):
    """A coast, and the water before and after it."""

    coast: _Coast
    # None for a ghost.
    shore: Shore | None
    before: Waters
    after: Waters

    @property
    def opens_sea(self) -> bool:
        return self.after.open_sea and self.before.is_dry


class _Drawings(NamedTuple):
    """Points that stand for drawings, a row for each drawing."""

    at: Points
    marks: Sequence[int]
    # Which points may lie in water, provided that the water was there first.
    may_be_wet: Flags
    # How far out from the shore each drawing may lie, and still stand on it.
    footing: Floats | None = None


class _Map:
    """Some Marks in the order of drawing, and the blue washes that show where their table meant water to be."""

    def __init__(self, world: World, marks: Sequence[Mark], blue: Sequence[BaseGeometry]) -> None:
        self._sheet, self._kind = world.sheet, world.kind
        self._marks, self._places, self._blue = marks, Places(marks), shapely.STRtree(blue)
        self._inked = {mark.id: MarkGeometry(mark.strokes) for mark in marks if mark.strokes}
        coasts = ((mark.id, stroke) for mark in marks for stroke in mark.strokes if stroke.pen == "coast")
        self._coasts = [
            _Coast(stroke, mark, self._places.state(mark) == "ghost")
            for mark, stroke in coasts
            if not is_too_long(stroke)
        ][:_MOST_COASTS]

    def fit(
        self, sides: dict[Hashable, WaterSide], ruled_out: defaultdict[Hashable, set[WaterSide]], key: Key
    ) -> list[_Fitted]:
        """Fits the coasts with their `sides`, to which it adds any that are missing."""
        coasts, fitted = Coasts(self._sheet, self._kind), list[_Fitted]()
        for coast in self._coasts:
            stroke, name = coast.stroke, key(coast.stroke)
            if name not in sides:
                allowed = (side for side in self._likeliest(stroke, coasts) if side not in ruled_out[name])
                sides[name] = next(allowed, "nowhere") if len(ruled_out[name]) < len(_OPPOSITE) else "nowhere"
            before, stroke = coasts.waters, replace(stroke, water=sides[name])
            if not coast.ghost:
                coasts.add(stroke, len(fitted))
            elif before.is_dry and lies_in_open_sea(outline := coasts.outline_of(stroke), sides[name], before):
                coasts.open_the_sea(outline, 0, before)
            fitted.append(_Fitted(coast, None, before, coasts.waters))
            checkpoint()
        # A later coast may have completed an earlier one's shore.
        return [each._replace(shore=next(iter(coasts.shores[n]), None)) for n, each in enumerate(fitted)]

    def _likeliest(self, coast: Stroke, before: Coasts) -> tuple[WaterSide, ...]:
        """The side with a blue wash along it, or else the side that is guessed and then the other."""
        at = _samples(coast)
        aside = right_of(at) * _BESIDE
        bluer = self._on_blue(at + aside).mean() - self._on_blue(at - aside).mean()
        if abs(bluer) > _BLUER:
            return ("right",) if bluer > 0 else ("left",)
        outline = before.outline_of(coast)
        guess = side_by_position(outline, before.waters) if outline.is_loop else "right"
        return guess, _OPPOSITE[guess]

    def _on_blue(self, at: Points) -> Flags:
        blue = np.zeros(at.size, bool)
        points = np.asarray(shapely.points(at.real.ravel(), at.imag.ravel()))
        for wash in self._blue.geometries[np.unique(self._blue.query(points)[1])]:
            blue |= inside(wash, at.ravel())
        return blue.reshape(at.shape)

    def harmful(self, fitted: Sequence[_Fitted]) -> Iterator[Stroke]:
        """The coasts that put a drawing under water, or that leave a coast without its shore."""
        if not fitted:
            return
        waters = fitted[-1].after
        for drawings in self._drawings:
            wet, allowed = waters.is_wet(drawings.at), drawings.may_be_wet.copy()
            if drawings.footing is not None:
                doubtful = wet & ~allowed
                points = shapely.points(pairs(drawings.at[doubtful]))
                allowed[doubtful] = shapely.distance(waters.edge, points) <= drawings.footing[doubtful]
            harmed = wet & (~allowed | _dry_when_drawn(drawings, fitted))
            harmed &= harmed.mean(axis=1, keepdims=True) > _HARMED_SHARE
            yield from _flooding(drawings.at[harmed], fitted)
        yield from _hiding_shores([each for each in fitted if not each.coast.ghost])

    @cached_property
    def _drawings(self) -> list[_Drawings]:
        standing = {mark: each for mark, each in self._inked.items() if self._places.state(mark) != "ghost"}
        terrain = [(mark, stroke) for mark, each in standing.items() for stroke in each.terrain]
        lines = [(mark, stroke) for mark, stroke in terrain if stroke.pen not in ("coast", "wash")]
        washes = [(mark, stroke) for mark, stroke in terrain if stroke.pen == "wash" and stroke.ink != "sea"]
        symbols = [(mark, stroke) for mark, each in standing.items() for stroke in each.symbols]
        fogs = [(mark.id, complex(*Box(*mark.fog).centre)) for mark in self._marks if mark.fog and mark.drawn]
        found = []
        if symbols:
            at = np.concatenate([each.middles for each in standing.values()])[:, None]
            at_sea = np.array([[stroke.stamp in _AT_SEA] for _, stroke in symbols])
            boxes = np.concatenate([each.boxes for each in standing.values()])
            footing = np.minimum((boxes[:, 2:] - boxes[:, :2]).min(axis=1, keepdims=True) / 4, _MOST_FOOTING)
            found.append(_Drawings(at, [mark for mark, _ in symbols], at_sea | self._on_blue(at), footing))
        if lines:
            at = np.array([_samples(stroke) for _, stroke in lines])
            crosses = np.array([[_crosses_water(stroke)] for _, stroke in lines])
            found.append(_Drawings(at, [mark for mark, _ in lines], crosses & self._on_blue(at)))
        if washes:
            at = np.array([_samples_within(stroke) for _, stroke in washes])
            found.append(_Drawings(at, [mark for mark, _ in washes], np.ones(at.shape, bool)))
        if fogs:
            at = np.array([[centre] for _, centre in fogs])
            found.append(_Drawings(at, [mark for mark, _ in fogs], self._on_blue(at)))
        return found


def _crosses_water(line: Stroke) -> bool:
    """A way becomes a bridge or a ferry, and a river joins the water. Woods and ranges would vanish."""
    return line.pen in ("river", "canal", "journey") or spec_of(line.pen).bridged


def _area_of(wash: Stroke) -> BaseGeometry:
    return even_odd(split_rings(to_points(wash.points), wash.rings))


def _samples(line: Stroke) -> Points:
    at = to_points(line.points)
    far = travelled(at)
    return np.interp(np.linspace(0, far[-1], _SAMPLES), far, at)


def _samples_within(wash: Stroke) -> Points:
    """Points spread over a wash, or along its edge if it is too thin for that."""
    at = to_points(wash.points)
    across, down = (np.linspace(axis.min(), axis.max(), 14)[1:-1] for axis in (at.real, at.imag))
    grid = (across + 1j * down[:, None]).ravel()
    within = grid[inside(_area_of(wash), grid)]
    return within[np.linspace(0, len(within) - 1, _SAMPLES).astype(np.intp)] if len(within) else _samples(wash)


def _dry_when_drawn(drawings: _Drawings, fitted: Sequence[_Fitted]) -> Flags:
    """Which points were on land once their Mark was drawn. The sea round a first island counts as there all along."""
    dry, marks = np.ones(drawings.at.shape, bool), np.array(drawings.marks)
    for each in fitted:
        rows = (marks >= each.coast.mark) | each.opens_sea
        dry[rows] = ~each.after.is_wet(drawings.at[rows])
    return dry


def _flooding(at: Points, fitted: Sequence[_Fitted]) -> Iterator[Stroke]:
    """For each of these points in water, the last coast that put water there."""
    for coast, shore, before, after in reversed(fitted):
        flooded = after.is_wet(at) & ~before.is_wet(at)
        if shore and shore.after is after:
            flooded |= inside(shore.water, at)
        if flooded.any():
            yield coast.stroke
            at = at[~flooded]


def _hiding_shores(fitted: Sequence[_Fitted]) -> Iterator[Stroke]:
    """For each coast that is no longer a shore: the one that flooded it, or itself if it now lies inland."""
    for number, own in enumerate(fitted):
        if not (own.shore and own.shore.after):
            continue
        lines = own.shore.outline.shore_in(own.shore.after)
        if fitted[-1].after.on_shore(lines).mean() >= _LEAST_SHORE:
            continue
        on_shore = [each.after.on_shore(lines).mean() >= _LEAST_SHORE for each in fitted[number:]]
        flooded = fitted[-1].after.is_wet(lines.at).mean() > 1 - _LEAST_SHORE
        after_last_shore = len(fitted) - on_shore[::-1].index(True) if any(on_shore) else number
        yield (fitted[after_last_shore] if flooded else own).coast.stroke
