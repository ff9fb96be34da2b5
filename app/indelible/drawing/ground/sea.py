"""How seas, lakes and their shores look."""

from collections.abc import Iterable, Iterator

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import enclosed, grown, rings_of, within
from indelible.drawing.geometry.curves import right_of, smoothed, subdivided, where
from indelible.drawing.geometry.lines import Flags, Floats, Lines, Points, cut, joined, rows, thinned, travelled
from indelible.drawing.geometry.nib import tapered
from indelible.drawing.geometry.noise import hashed_random, smooth_noise
from indelible.drawing.ground.shoreline import is_tangled, shore_of, size_of, turning
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.stroke import Box, Stroke

# How far out each layer of shallows reaches. The nearest have ripple lines along their edges.
_SHELVES = (13, 29, 50, 77, 118, 178, 255, 360)
# How far inland each layer of the beach reaches.
_BEACHES = (7, 17, 33, 58)
BEACH_REACH = 62.0
# How far past the sheet water is drawn.
_OVERHANG = 12
_SHADOW = 4 + 6.5j
# How far the sand and rocks can lie from the shore of a medium pen.
SHINGLE_REACH = 46.0
_GRAIN, _ROCK = (np.exp(2j * np.pi * np.arange(corners) / corners) for corners in (4, 7))


def beach_coats(body: BaseGeometry, sheet: Box, style: MapStyle) -> Iterator[Coat]:
    """Draws the bands in which land darkens toward a body of water."""
    near = within(body, sheet.grown(BEACH_REACH + 10))
    edge, reached = rings_of(shapely.simplify(near, 0.8)), 0.0
    for reach, paint in zip(_BEACHES, style.paint("beach").layers, strict=True):
        near, reached = grown(near, reach - reached), reach
        yield coat(joined([edge, rings_of(near)]), paint, "region", faint=True)


def water_coats(body: BaseGeometry, sheet: Box, style: MapStyle) -> Iterator[Coat]:
    """Draws a body of water with no landscape under it: its depths, bands of shallows, and its surface."""
    shown, shelves = within(body, sheet.grown(_OVERHANG)), list(_shelves(body, sheet, len(_SHELVES)))
    yield coat(rings_of(shown), style.paint("deep_water"), "region")
    edge, rippled = rings_of(shapely.simplify(shown, 0.9)), len(style.paint("ripple").layers)
    for number, ((reach, shelf), shallows) in enumerate(zip(shelves, style.paint("shallows").layers, strict=False)):
        outer = _drifted(shelf, 0.2 * reach, sheet) if number >= rippled and len(shelf.at) else shelf
        yield coat(joined([edge, outer]), shallows, "region", faint=True)
    yield from _surface(body, shown, shelves, sheet, style)


def glaze_coats(body: BaseGeometry, sheet: Box, style: MapStyle) -> Iterator[Coat]:
    """Draws a body of water over the landscape, whose depths show through it."""
    shown = within(body, sheet.grown(_OVERHANG))
    # The shore's own line hides its edge.
    yield coat(rings_of(shown), style.paint("sea_glaze"), "region", faint=True)
    yield from _surface(body, shown, _shelves(body, sheet, len(style.paint("ripple").layers)), sheet, style)


def _shelves(body: BaseGeometry, sheet: Box, count: int) -> Iterator[tuple[float, Lines]]:
    """How far out each of the first shelves reaches, and its outer edge."""
    # A pond is deep in the middle too, so its shelves are closer together.
    scale = min(max(round(body.area**0.5 / 150) / 8, 0.4), 1)
    deeper, reached = body, 0.0
    for number, out in enumerate(_SHELVES[:count]):
        reach = out * (scale if number > 1 else scale**0.4)
        deeper, reached = grown(deeper, reached - reach), reach
        yield reach, rings_of(within(deeper, sheet.grown(_OVERHANG)))
        if deeper.is_empty:
            break
        checkpoint()


def _surface(
    body: BaseGeometry, shown: BaseGeometry, shelves: Iterable[tuple[float, Lines]], sheet: Box, style: MapStyle
) -> Iterator[Coat]:
    """Draws any ice, the shore's shadow and the ripples."""
    yield from _ice(body, shown, sheet, style)
    shadow = shown.difference(translate(within(body, sheet.grown(_OVERHANG + 20)), _SHADOW.real, _SHADOW.imag))
    yield coat(rings_of(shadow), style.paint("shore_shadow"), "region")
    for number, ((_, shelf), paint) in enumerate(zip(shelves, style.paint("ripple").layers, strict=False)):
        if len(shelf.at):
            yield coat(_ripple(shelf, number, sheet, paint.weight), paint)


def _ice(body: BaseGeometry, shown: BaseGeometry, sheet: Box, style: MapStyle) -> Iterator[Coat]:
    """Draws sheets of ice that thin from the shore outward."""
    if (ice := style.paint("ice")).shows:
        edge = rings_of(shapely.simplify(shown, 0.9))
        for (reach, shelf), paint in zip(_shelves(body, sheet, len(ice.layers)), ice.layers, strict=False):
            outer = _drifted(shelf, 0.3 * reach, sheet) if len(shelf.at) else shelf
            yield coat(joined([edge, outer]), paint, "region")


def _off_edge(at: Points, sheet: Box) -> Floats:
    """How far inside the sheet's edge each point is."""
    x, y = at.real, at.imag
    return np.asarray(np.minimum.reduce([x - sheet.left, sheet.right - x, y - sheet.top, sheet.bottom - y]))


def _drifted(shelf: Lines, by: float, sheet: Box) -> Lines:
    """Displaces a shelf by noise that is tied to the map, so that a new island moves no other's shallows."""
    shelf = subdivided(shelf, 22)
    x, y = shelf.at.real / 130, shelf.at.imag / 130
    drift = (
        smooth_noise(3, x + 0.7 * y)
        + 0.4 * smooth_noise(5, 2.6 * y - x)
        + 1j * (smooth_noise(4, y - 0.7 * x) + 0.4 * smooth_noise(6, 2.6 * x + y))
    )
    fade = (_off_edge(shelf.at, sheet) / 150).clip(0, 1)
    return thinned(shelf._replace(at=shelf.at + drift * by * fade), 0.5)


def _ripple(shelf: Lines, number: int, sheet: Box, weight: float) -> Lines:
    """The broken line along a shelf's edge. Each has more gaps than the one nearer the shore."""
    lines = subdivided(shelf._replace(radius=np.full(len(shelf.at), weight - 0.07 * number)), 18)
    x, y = lines.at.real / 60, lines.at.imag / 60
    gaps = (
        smooth_noise(11 + number, x + 0.6 * y)
        + smooth_noise(21 + number, y - 0.6 * x)
        + (2.1, 1.15, 0.55, 0.05)[number]
    )
    return tapered(cut(lines, np.minimum(gaps, _off_edge(lines.at, sheet) + 4)))


def shore_coats(stroke: Stroke, lines: Lines, on_shore: Flags, wet: Flags, style: MapStyle) -> Iterator[Coat]:
    """Draws a coast's line where it is still a shore, and a broken trace where a later coast has drowned it."""
    size, ink = size_of(stroke), style.paint("shore", stroke.ink)
    # Heavier where the water lies away from a light in the north-west, as an engraver would have it.
    seaward = right_of(np.append(lines.at, lines.at[-1]))[:-1] * np.where(wet, 1, -1)
    shade = (smoothed(seaward, 2) * (0.6 - 0.8j)).real
    yield coat(where(lines._replace(radius=size * (ink.weight + 0.75 * shade)), on_shore), ink)
    if style.kind == "city":
        paint = style.paint("quay")
        quay = Lines(lines.at - smoothed(seaward, 2) * 9 * size, np.full(len(wet), paint.weight * size), lines.counts)
        yield coat(where(quay, on_shore), paint)
    else:
        yield from _shingle(lines.at, smoothed(seaward, 3), on_shore, stroke, style)
    lost = ~on_shore & (wet | (not on_shore.any()))
    dashes = np.cos(travelled(lines.at) / (4.2 * size)) + 0.35
    paint = style.paint("drowned_shore")
    trace = cut(lines._replace(radius=np.full(len(lost), paint.weight * size)), np.where(lost, dashes, -1))
    yield coat(trace, paint)


def _shingle(at: Points, seaward: Points, on_shore: Flags, stroke: Stroke, style: MapStyle) -> Iterator[Coat]:
    """Draws stippled sand along the gentle stretches of a shore, and a few rocks off the others."""
    size, seed = size_of(stroke), stroke.seed
    # Keys come from positions on the map, so that cutting a shore moves none of what is left.
    keys = (at.real * 7).astype(np.intp) * 31 + (at.imag * 7).astype(np.intp)
    rugged = smooth_noise(seed + 40, (at.real + at.imag) / 260) + smooth_noise(seed + 41, (at.real - at.imag) / 260)
    sand = on_shore & (hashed_random(seed, keys) < 0.24 - 0.4 * rugged)
    grains = (at - seaward * size * (6 + 24 * hashed_random(seed + 1, keys) ** 2))[sand, None]
    yield coat(rows(grains + 1.6 * size * _GRAIN), style.paint("shingle"), "region")
    rocky = on_shore & (hashed_random(seed + 2, keys) < 0.045 * (rugged - 0.3))
    middles = (at + seaward * size * (14 + 17 * hashed_random(seed + 3, keys)))[rocky, None]
    lumps = 0.65 + 0.6 * hashed_random(seed + 4, keys[rocky, None] + np.arange(len(_ROCK)))
    rocks = _ROCK * lumps * size * (2.5 + 5 * hashed_random(seed + 5, keys[rocky, None]) ** 2)
    yield coat(rows(middles + rocks + (_ROCK * 1.9 + 0.5 + 0.8j) * size), style.paint("shore", stroke.ink), "patches")
    yield coat(rows(middles + rocks), style.paint("masonry"), "patches")


def lone_coast(stroke: Stroke, style: MapStyle, *, water: bool = True) -> Iterator[Coat]:
    """A coast by itself, with water that fades away from it: while it is drawn, or when it divides nothing."""
    at, size, ink = shore_of(stroke, style.kind), size_of(stroke), style.paint("fringe_shore", stroke.ink)
    if water and not is_tangled(at):
        path = at[:: max(len(at) // 400, 2)]
        land = enclosed(at) if at[0] == at[-1] else None
        guessed_left = land is not None and (turning(at) > 0) == (style.kind == "world" and stroke.pen == "coast")
        if stroke.water == "left" or (stroke.water != "right" and guessed_left):
            path = path[::-1]
        far = travelled(path)
        free = np.minimum(np.minimum(far, far[-1] - far) / (60 * size), 1) ** 0.5 if land is None else 1.0
        ripples = iter(style.paint("fringe_ripple").layers)
        for reach in (10, 22, 37, 56) if len(path) > 2 else ():
            aside = right_of(smoothed(path, reach / 12)) * reach * size * free
            outer = smoothed(path + aside, reach / 30)
            yield coat(rows(np.concatenate([path, outer[::-1]])), style.paint("fringe_water"), "patches")
            if ripple := next(ripples, None):
                yield coat(tapered(rows(outer, ripple.weight * size)), ripple)
    yield coat(tapered(rows(at, ink.weight * size)), ink)
