"""Colours in plain lines: a doodle is backed, tinted and hatched as a stamp is, and other loops get a faint tint."""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import (
    NOWHERE,
    box_of,
    even_odd,
    line_of,
    only_area,
    points_of,
    polygons_in,
    rings_of,
)
from indelible.drawing.geometry.enclosures import Enclosure, enclosures
from indelible.drawing.geometry.lines import Lines, Points, pairs, rows, split_rings, thinned, to_points, travelled
from indelible.drawing.geometry.nib import LONGEST, paths, shortened
from indelible.drawing.geometry.noise import hashed_random
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.doodles import LARGEST_DOODLE, Doodle, doodles_in
from indelible.drawing.pens.plain import closed_shapes
from indelible.drawing.pens.shadows import doodle_shadow
from indelible.drawing.style import MapStyle, Paint
from indelible.world.stroke import Box, Ink, Stroke, bounds

# The roles of a doodle's largest part and of its second. Its small parts are left as paper.
_SCHEMES = (
    ("doodle_plaster", "doodle_tile"),
    ("doodle_timber", "doodle_straw"),
    ("doodle_stone", "doodle_tile"),
    ("doodle_straw", "doodle_timber"),
    ("doodle_plaster", "doodle_slate"),
    ("doodle_timber", "doodle_tile"),
)
# Gaps are closed up to this share of a doodle's size, within these limits in map units.
_GAP, _LEAST_GAP, _MOST_GAP = 0.11, 12.0, 48.0
# A part with less than this share of the largest one's area is a detail, such as an eye or a window.
_DETAIL = 0.1
# Parts are alike, as the rungs of a ladder make them, if each has this share of the area of the one before.
_ALIKE = 0.68
# A part loses its own tint once a wash covers this share of it.
_WASHED = 0.2
_MOST_PARTS, _MOST_HATCHED = 60, 6
# A doodle whose lines are this many times longer than it is across is a scribble, and dark enough.
_TANGLED = 40
# As on the stamps, the light is from the north-west, and hatching falls steeply to the left.
_TO_LIGHT, _HATCH = cmath.rect(1, math.radians(192)), cmath.rect(1, math.radians(120))


def colouring(
    strokes: Sequence[Stroke], washes: Sequence[Stroke], style: MapStyle, *, shadows: bool = True, tints: bool = True
) -> Iterator[Coat]:
    """Draws what lies under one Mark's plain lines. Those `washes` that are laid on a doodle colour it."""
    doodles = doodles_in(strokes)
    taken = {id(stroke) for doodle in doodles for stroke in doodle}
    if tints:
        yield from _faint_tints([one for one in strokes if one.pen == "pen" and id(one) not in taken], style)
    for doodle in doodles:
        parts, body = _parts_of(doodle)
        if parts:
            yield from _shadow(doodle, parts, box_of(body), style) if shadows else ()
            yield coat(rings_of(body), style.paint("backing"), "region")
            yield from _doodle_coats(doodle, washes, style) if tints else ()


def backings(strokes: Sequence[Stroke]) -> list[Lines]:
    """The rings of the paper behind each doodle of one Mark."""
    return [rings_of(body) for parts, body in map(_parts_of, doodles_in(strokes)) if parts]


def colours_doodles(stroke: Stroke) -> bool:
    """Whether a stroke is a wash that is small enough to be meant for a thing. A larger one is the ground behind it."""
    return stroke.pen == "wash" and float(np.ptp(stroke.points[:, :2], axis=0).max()) < 1.25 * LARGEST_DOODLE


def _faint_tints(strokes: list[Stroke], style: MapStyle) -> Iterator[Coat]:
    if not strokes:
        return
    lines, inks = paths(strokes), np.array([stroke.ink for stroke in strokes])
    closed = closed_shapes(lines, style.kind)
    for ink in dict.fromkeys(inks[closed].tolist()):
        shapes = shortened(lines.chosen(closed & (inks == ink)), LONGEST)
        yield coat(thinned(shapes, 0.3), style.paint("shape_tint", ink), "patches")


@lru_cache(32)
def _parts_of(doodle: Doodle) -> tuple[list[Enclosure], BaseGeometry]:
    """The areas that a doodle encloses, largest first, and all of them as one shape."""
    size, lines = _size_of(doodle), [_simplified(stroke) for stroke in doodle]
    if sum(travelled(at)[-1] for at in lines) > _TANGLED * size:
        return [], NOWHERE
    gap, least = min(max(_GAP * size, _LEAST_GAP), _MOST_GAP), min(stroke.width for stroke in doodle) ** 2 / 2
    parts = enclosures(lines, gap, least, _MOST_PARTS)
    return parts, _joined(parts)


def _joined(parts: list[Enclosure]) -> BaseGeometry:
    """The parts of one doodle share their edges exactly, which makes them quick to join."""
    return shapely.coverage_union_all([part.area for part in parts]) if parts else NOWHERE


def _shadow(doodle: Doodle, parts: list[Enclosure], body: Box, style: MapStyle) -> list[Coat]:
    """Loose lines high up, such as smoke, cast none."""
    owners = {part.owner for part in parts}
    solid = tuple(one for n, one in enumerate(doodle) if n in owners or bounds((one,)).bottom > body.centre[1])
    return doodle_shadow(solid, style, on_legs=bounds(solid).bottom - body.bottom > _LEAST_GAP)


def _size_of(doodle: Doodle) -> float:
    box = bounds(doodle)
    return max(box.width, box.height)


def _doodle_coats(doodle: Doodle, washes: Sequence[Stroke], style: MapStyle) -> Iterator[Coat]:
    parts, body = _parts_of(doodle)
    washed = [(_tint(wash.ink, style), area) for wash in washes if (area := _washed(wash, body))]
    by_hand = shapely.union_all([area for _, area in washed]) if washed else NOWHERE
    tinted: dict[Paint, list[Enclosure]] = {}
    for part, paint in zip(parts, _tints(parts, doodle, style), strict=True):
        if paint and not (washed and (part.area & by_hand).area > _WASHED * part.area.area):
            tinted.setdefault(paint, []).append(part)
    for paint, area in [*((paint, _joined(alike)) for paint, alike in tinted.items()), *washed]:
        yield coat(rings_of(area), paint, "region")
    # Hatching over an eye or a window would blur the player's own lines.
    details = _joined([part for part in parts if _is_small(part, parts) and not part.open])
    for whole in sorted(polygons_in(body), key=lambda whole: -whole.area)[:_MOST_HATCHED]:
        yield _hatching(whole, details, doodle[parts[0].owner], _size_of(doodle), style)


def _simplified(stroke: Stroke) -> Points:
    """A stroke's path with few points, and close enough that its ink hides the difference."""
    return points_of(line_of(to_points(stroke.points)).simplify(stroke.width / 8, preserve_topology=False))


def _washed(wash: Stroke, body: BaseGeometry) -> BaseGeometry:
    return only_area(even_odd(split_rings(to_points(wash.points), wash.rings)) & body)


def _tint(ink: Ink, style: MapStyle) -> Paint:
    return style.paint("starlit_tint" if style.kind == "stars" else "stamp_tint", ink)


def _is_small(part: Enclosure, parts: list[Enclosure]) -> bool:
    return bool(part.area.area < _DETAIL * parts[0].area.area)


def _tints(parts: list[Enclosure], doodle: Doodle, style: MapStyle) -> Iterator[Paint | None]:
    """The tint of each part: its line's ink if that is coloured, and else one from a scheme that the seed picks."""
    main, second = _SCHEMES[doodle[0].seed % len(_SCHEMES)]
    roles, before = {parts[0].owner: main}, parts[0]
    for part in parts:
        alike = len(parts) > 2 and part.area.area > _ALIKE * before.area.area
        role = roles.setdefault(part.owner, roles[before.owner] if alike else second)
        ink, small, before = doodle[part.owner].ink, _is_small(part, parts), part
        if ink != "ink":
            yield _tint(ink, style)
        elif small and not part.open:
            yield None
        else:
            # A small, open part is only the slack between two lines.
            yield style.paint(main if small else role)


def _hatching(area: BaseGeometry, spared: BaseGeometry, line: Stroke, size: float, style: MapStyle) -> Coat:
    """Slanting strokes inside the edge of an area that faces away from the light."""
    depth, box = 0.9 * area.area / area.length, box_of(area)
    apart = max(1.1 * line.width, 0.03 * size)
    lit = shapely.transform(area, lambda xy: xy + depth * np.array([_TO_LIGHT.real, _TO_LIGHT.imag]))
    shade = only_area(area - lit).difference(spared or NOWHERE) if depth > 0.8 * line.width else NOWHERE
    half = math.hypot(box.width, box.height) / 2
    middles = complex(*box.centre) + 1j * _HATCH * np.arange(-half, half, apart)
    rulings = shapely.linestrings(pairs(middles[:, None] + half * _HATCH * np.array([-1, 1])))
    cuts = shapely.get_parts(shapely.intersection(shapely.multilinestrings(np.asarray(rulings)), shade))
    cuts = cuts[shapely.length(cuts) > line.width]
    starts, ends = (to_points(shapely.get_coordinates(shapely.get_point(cuts, end))) for end in (0, -1))
    # Each stops a little short, as a hand's would.
    short = 0.2 * hashed_random(line.seed, np.arange(len(cuts))) * (ends - starts)
    paint = style.paint("doodle_hatching", line.ink)
    return coat(rows(np.column_stack([starts + short, ends]), paint.weight * line.width), paint)
