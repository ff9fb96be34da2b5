"""Rivers and canals: bands of water that find the sea, and one another."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import count

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import (
    NOWHERE,
    box_of,
    enclosed,
    grown,
    inside,
    line_of,
    nearest,
    only_area,
    points_of,
    polygons_in,
    rings_of,
    within,
)
from indelible.drawing.geometry.curves import respaced, right_of, smoothed, subdivided, where
from indelible.drawing.geometry.lines import Floats, Lines, Points, cut, joined, pairs, rows, thinned, travelled, unit
from indelible.drawing.geometry.nib import tapered
from indelible.drawing.geometry.noise import hashed_random, smooth_noise
from indelible.drawing.ground.dividing import BEYOND, nearest_exit
from indelible.drawing.ground.shoreline import hand_path, is_tangled, size_of
from indelible.drawing.ground.waters import Waters
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.style import MapStyle
from indelible.world.marks import MAX_TERRAIN, Kind
from indelible.world.stroke import Box, Stroke

# Half the breadth of a medium river near its source and far downstream, and of a canal.
_HALF_WIDTHS: dict[Kind, tuple[float, float, float]] = {
    "world": (1.8, 15, 5),
    "village": (11, 42, 13),
    "city": (36, 62, 25),
    "stars": (2, 10, 5),
}
# The length and height of its meanders.
_MEANDERS: dict[Kind, tuple[tuple[float, float], ...]] = {
    "world": ((125, 34), (48, 11)),
    "village": ((200, 42), (85, 7)),
    "city": ((330, 24),),
    "stars": ((150, 16),),
}
# An end this near to water joins it.
SNAP = 130.0
_STEP = 5.0
# How far each layer of a river's mouth reaches, upstream and out to sea, as a share of its plume.
_MOUTH_DEPTHS = (1, 0.82, 0.64, 0.46, 0.28)
# Over this distance from the sea, a bank grows as heavy as the shore.
_BANK_TAPER = 130.0
# The pull of each thing that a river can end in. It flows toward the stronger.
_NOTHING, _EDGE, _RIVER, _LAKE = 0.0, 1.0, 2.0, 3.0
_serials = count()


@lru_cache(MAX_TERRAIN + 100)
def course_of(stroke: Stroke, kind: Kind) -> Points:
    """A river's meandering line, or a canal's ruled one, before its ends are fitted to other water."""
    size = size_of(stroke)
    at = hand_path(stroke, _STEP)
    if stroke.pen == "canal":
        corners = points_of(shapely.simplify(line_of(at), 14 * size, preserve_topology=False))
        return smoothed(respaced(corners, _STEP), _HALF_WIDTHS[kind][2] * size / _STEP)
    length = travelled(at)[-1]
    at = smoothed(at, min((26 + _HALF_WIDTHS[kind][1]) * size, length / 12) / _STEP)
    for number, (wavelength, height) in enumerate(_MEANDERS[kind]):
        distance = travelled(at)
        along = distance / (wavelength * size)
        swing = np.sin(np.pi * along + 2.2 * smooth_noise(stroke.seed + number, along / 1.7))
        fade = np.minimum(np.minimum(distance, distance[-1] - distance) / (wavelength * size), 1)
        swing *= (0.6 + 0.4 * smooth_noise(stroke.seed + 5 + number, along / 2.3)) * fade
        at = respaced(at + right_of(at) * swing * min(height * size, length / 16), _STEP)
    return smoothed(at, 1.5)


class River:
    """A river fitted to other water, from its source down. It compares by identity, and `serial` stands for it."""

    def __init__(self, stroke: Stroke, kind: Kind, at: Points, radius: Floats, joins: Sequence["River"] = ()) -> None:
        self.stroke, self.kind, self.at, self.radius, self.joins = stroke, kind, at, radius, joins
        self.serial = next(_serials)
        self.bank = size_of(stroke) ** 0.5 * (2 if kind in ("world", "stars") else 3.2)
        self._bands: dict[tuple[float, float], BaseGeometry] = {}

    def band(self, extra: float = 0.0, share: float = 1.0) -> BaseGeometry:
        """The river's area, with its half-width scaled by `share` and widened by `extra`. It is cached."""
        if (extra, share) not in self._bands:
            self._bands[extra, share] = self.band_of(self.radius * share + extra)
        return self._bands[extra, share]

    def band_of(self, half_widths: Floats) -> BaseGeometry:
        """The area within these distances of the river's line."""
        at, radius, _ = thinned(rows(self.at, np.maximum(half_widths, 0.05)), 0.25)
        if is_tangled(at):
            return shapely.buffer(shapely.convex_hull(line_of(at)), float(radius.max()))
        aside = right_of(at) * radius
        cap = np.exp(-1j * np.linspace(0, np.pi, 8)[1:-1])
        ring = [at + aside, at[-1] + aside[-1] * cap, (at - aside)[::-1], at[0] - aside[0] * cap]
        return enclosed(np.concatenate(ring))

    @cached_property
    def area(self) -> BaseGeometry:
        area = self.band()
        shapely.prepare(area)
        return area

    @cached_property
    def banks(self) -> BaseGeometry:
        """The area that trees and houses keep clear of."""
        return self.band(self.bank + 6 * size_of(self.stroke))

    @cached_property
    def plume(self) -> float:
        """How far its water shows beyond its mouth."""
        return min(16 + 1.1 * float(self.radius.max()), 110)

    @cached_property
    def box(self) -> Box:
        reach = float(self.radius.max()) + max(30 * size_of(self.stroke), self.plume)
        return box_of(line_of(self.at)).grown(reach)


def reach_of(stroke: Stroke, kind: Kind) -> Box:
    """The box outside which no water can affect a river."""
    return box_of(line_of(course_of(stroke, kind))).grown(SNAP + 2 * _HALF_WIDTHS[kind][1] * size_of(stroke))


@lru_cache(MAX_TERRAIN + 100)
def river_of(stroke: Stroke, waters: Waters, others: tuple[River, ...]) -> River:
    """Fits a river to other water. It flows to the sea, or else a lake, a river or the edge, however it was drawn."""
    kind = waters.kind
    at, pulls = course_of(stroke, kind), []
    for _ in range(2):
        at, pull = _fitted_end(at[::-1], waters, others)
        pulls.append(pull)
    if pulls[0] > pulls[1]:
        at, pulls = at[::-1], pulls[::-1]
    at = respaced(at, _STEP)
    radius = _half_widths(stroke, kind, at, fed=pulls[0] > _NOTHING)
    if stroke.pen == "river" and pulls[1] >= _LAKE and len(dry := np.flatnonzero(~inside(waters.area, at))):
        distance, wide = travelled(at), _HALF_WIDTHS[kind][1]
        # It flares at its mouth.
        radius *= 1 + (1.1 if wide < 20 else 0.5) * np.exp(-np.maximum(distance[dry[-1]] - distance, 0) / (26 + wide))
    return River(stroke, kind, at, radius, others)


@lru_cache(128)
def lone_river(stroke: Stroke, kind: Kind) -> River:
    """A river that is fitted to no other water."""
    at = course_of(stroke, kind)
    return River(stroke, kind, at, _half_widths(stroke, kind, at, fed=False))


def _half_widths(stroke: Stroke, kind: Kind, at: Points, *, fed: bool) -> Floats:
    """A river's half-width at each point. One that is `fed` by other water does not start from a point."""
    distance, (narrow, wide, canal) = travelled(at), _HALF_WIDTHS[kind]
    if stroke.pen == "canal":
        return np.full(len(at), canal * size_of(stroke))
    run = distance + 420 * fed
    radius = (narrow + (wide - narrow) * run / (run + 1100)) * (
        1 + 0.11 * smooth_noise(stroke.seed + 7, distance / (9 * wide))
    )
    if not fed and distance[-1] > 4 * narrow:
        radius *= np.minimum(0.12 + distance / (9 * narrow), 1) ** 0.7
    return radius * size_of(stroke)


def _fitted_end(at: Points, waters: Waters, others: tuple[River, ...]) -> tuple[Points, float]:
    """Extends or trims a line's last point to the water that it nearly meets. Also returns that water's pull."""
    end, distance = complex(at[-1]), travelled(at)
    reach, point = min(SNAP, 0.45 * distance[-1]), shapely.Point(end.real, end.imag)
    heading = complex(unit(at[-1:] - at[max(len(at) - 8, 0)])[0])
    if not waters.area.is_empty and (gap := waters.area.distance(point)) < reach:
        bodies = shapely.get_parts(waters.area)
        pull = _LAKE + bodies[shapely.distance(bodies, point).argmin()].area / (
            waters.bounds.width * waters.bounds.height
        )
        shore = nearest(waters.area, end + heading * gap * 0.5) if gap else end
        onward = complex(unit(np.array([shore - end]))[0]) if gap else heading
        return _extended_to(at, shore + onward * 30) if waters.edge.distance(point) < SNAP else at, pull
    for other in sorted(others, key=lambda river: river.area.distance(point))[:1]:
        if (gap := other.area.distance(point)) < reach:
            middle, tail = line_of(other.at), int(distance.searchsorted(distance[-1] - 1.5 * reach))
            crossed = points_of(middle.intersection(line_of(at[tail:])))
            if len(crossed):
                return at[: tail + int(np.abs(at[tail:] - crossed[0]).argmin()) + 1], _RIVER
            # A river that carries on from another's end flows away from it.
            onward_from = abs(other.at[-1] - end) < gap + 2 * other.radius[-1]
            return _extended_to(at, nearest(middle, end + heading * gap * 0.5)), _EDGE / 2 if onward_from else _RIVER
    if off := nearest_exit(at, waters.sheet, reach):
        out = off[1] - end
        return _extended_to(at, end + out * max(1 - (BEYOND - 90) / abs(out), 0)), _EDGE
    return at, _NOTHING


def _extended_to(at: Points, to: complex) -> Points:
    """Extends a line to a point, rounding the corner that this makes."""
    kept = max(len(at) - 14, 0)
    return np.concatenate([at[:kept], smoothed(respaced(np.append(at[kept:], to), _STEP), 3)])


def river_coats(river: River, water: BaseGeometry, style: MapStyle) -> Iterator[Coat]:
    """Draws a river. Its banks stop at other water, and its water covers the other's bank, so that they join."""
    stroke, size = river.stroke, size_of(river.stroke)
    sea = within(water, river.box) if water.intersects(river.area) else NOWHERE
    met = [other for other in river.joins if other.area.intersects(river.area)]
    wet = shapely.union_all([sea, *(within(other.area, river.box) for other in met)])
    broad, natural = float(river.radius.max()) > 17 * size, stroke.ink in ("sea", "ink")
    own = river.area if wet.is_empty else _with_flares(river, wet)

    def filled(shape: BaseGeometry, without: BaseGeometry, role: str) -> Coat:
        shape = shape if without.is_empty else shape.difference(without)
        return coat(rings_of(shape), style.paint(role, stroke.ink), "region")

    def edged(by: float) -> BaseGeometry:
        return river.band(by) if wet.is_empty else shapely.buffer(own, by, quad_segs=3)

    banks = shapely.union_all([shapely.buffer(sea, 2.5, quad_segs=1), *(other.band(other.bank) for other in met)])
    if stroke.pen == "canal" or style.kind == "city":
        yield filled(edged(river.bank + 7.5 * size), banks, "quay")
        yield filled(edged(river.bank + 5.8 * size), banks, "masonry")
    else:
        for extra, paint in zip((26 * broad, 13), style.paint("water_meadow").layers, strict=True):
            if extra and paint.shows:
                yield coat(rings_of(river.band(extra * size) - banks), paint, "region")
    yield filled(edged(river.bank), wet, "dyed_bank" if not natural else "broad_bank" if broad else "bank")
    if broad and natural and not sea.is_empty:
        yield _heavier_banks(river, edged(river.bank / 2), sea, style)
    # It covers the other water's edge.
    over = NOWHERE if wet.is_empty else only_area(edged(3.5) & wet) - shapely.buffer(wet, -3.5, quad_segs=1)
    yield filled(shapely.buffer(own | over, 0.2, quad_segs=1) if over else own, NOWHERE, "river")
    if natural:
        # A flared mouth does not make a stream's channel broad.
        broad = broad and 2 * int((river.radius > 15 * size).sum()) > len(river.radius)
        for share in (0.72, 0.4) if broad else (0.6,):
            channels = shapely.union_all([sea, *(other.band(share=share) for other in met)])
            yield filled(river.band(share=share), channels, "broad_channel" if broad else "channel")
    else:
        yield filled(own, wet, "dyed_water")
    if not sea.is_empty:
        yield from _mouth_coats(river, own, sea, style)
    if broad and natural:
        paint = style.paint("current")
        yield coat(_current(river, wet, paint.weight), paint)


def _mouth_coats(river: River, own: BaseGeometry, sea: BaseGeometry, style: MapStyle) -> Iterator[Coat]:
    """Draws the water in which a river and the sea mingle, over the channel's end and the ripples that would dam it."""
    mouth = shapely.simplify(sea.boundary & river.area, 2)
    # The shore's line to either side is spared.
    clear = only_area((shapely.buffer(own, 8, quad_segs=1) & sea) | grown(sea, -4.5) | own)
    for depth, paint in zip(_MOUTH_DEPTHS, style.paint("river_mouth").layers, strict=True):
        if paint.shows:
            plume = rings_of(shapely.buffer(mouth, depth * river.plume, quad_segs=4) & clear)
            yield coat(plume, paint, "region")
            # Rulings are tied to the map, so these carry on from those that were covered.
            if (open_water := style.paint("deep_water")).hatch:
                yield coat(plume, open_water, "region")


def _heavier_banks(river: River, banks: BaseGeometry, sea: BaseGeometry, style: MapStyle) -> Coat:
    """Draws the last of each bank, which swells to the weight of the shore that it joins."""
    lines, shore = subdivided(rings_of(banks), 8), style.paint("shore")
    away: Floats = np.asarray(shapely.distance(shapely.simplify(sea, 1), shapely.points(pairs(lines.at))))
    radius = np.interp(away, (0, _BANK_TAPER), (shore.weight + 0.5, river.bank / 2))
    return coat(where(lines._replace(radius=radius), (away > 0.5) & (away < _BANK_TAPER)), style.paint("broad_bank"))


def _with_flares(river: River, wet: BaseGeometry) -> BaseGeometry:
    """The river's area up to other water, with the corners rounded where they meet."""
    dry = only_area(river.area - wet)
    if river.stroke.pen == "canal" or dry.is_empty:
        return dry
    by = 5 + 0.6 * float(river.radius.max())
    mouths = shapely.buffer(river.area.boundary & wet.boundary, 2.5 * by, quad_segs=2)
    both = only_area((river.area | wet) & shapely.buffer(mouths, 2 * by, quad_segs=1))
    closed = shapely.buffer(shapely.buffer(both, by, quad_segs=5), -by, quad_segs=5)
    flares = [
        part for part in polygons_in(only_area(closed & mouths) - both) if part.area > 2 and part.dwithin(dry, 0.5)
    ]
    return shapely.buffer(shapely.union_all([dry, *flares]), 0.1, quad_segs=1)


def _current(river: River, wet: BaseGeometry, weight: float) -> Lines:
    """Broken lines that run with a broad river."""
    distance, lines = travelled(river.at), []
    free = ~inside(wet, river.at) & (river.radius > 11)
    for number, share in enumerate((-0.62, -0.1, 0.55)):
        aside = river.radius * (share + 0.14 * smooth_noise(river.stroke.seed + number, distance / 120))
        shown = np.where(free, smooth_noise(river.stroke.seed + 30 + number, distance / 52) - 0.3, -1)
        lines.append(cut(rows(river.at + right_of(river.at) * aside, weight), shown))
    return tapered(joined(lines))


def current_coats(river: River, style: MapStyle) -> Iterator[Coat]:
    """Draws a river that was drawn in open water, where it has no banks, as a current."""
    distance, paint, lines = travelled(river.at), style.paint("drowned_bank"), []
    for number, aside in enumerate((-11, 0, 11)):
        line = rows(river.at + right_of(river.at) * aside * size_of(river.stroke), 1.6 * paint.weight)
        lines.append(cut(line, smooth_noise(river.stroke.seed + number, distance / 70) + 0.45))
    yield coat(tapered(joined(lines)), paint)


def drowned_coats(river: River, style: MapStyle) -> Iterator[Coat]:
    """Draws a river that later water has covered, in the broken line of a drowned shore."""
    paint = style.paint("drowned_bank")
    banks = subdivided(rings_of(river.area, paint.weight), 4)
    yield coat(cut(banks, np.cos(travelled(banks.at) / 4.2) + 0.35), paint)


def dry_bed_coats(river: River, style: MapStyle) -> Iterator[Coat]:
    """Draws a ruined river: broken banks, and stones where the water ran."""
    distance, seed, ink = travelled(river.at), river.stroke.seed, style.paint("dry_bank")
    aside = right_of(river.at) * (river.radius + 2)
    yield coat(rings_of(river.band(2)), style.paint("dry_bed"), "region")
    banks = [
        cut(rows(river.at + side * aside, ink.weight), smooth_noise(seed + side + 2, distance / 22) + 0.4)
        for side in (-1, 1)
    ]
    keys = np.arange(0, len(distance), 3)
    stones = river.at[keys] + aside[keys] * (1.5 * hashed_random(seed, keys) - 0.75)
    radius = (0.8 + hashed_random(seed + 1, keys) ** 3 * np.minimum(river.radius[keys] / 4, 4))[:, None]
    yield coat(joined([tapered(joined(banks)), rows(stones[:, None], radius)]), ink)
