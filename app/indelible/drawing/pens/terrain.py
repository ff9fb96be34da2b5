"""The first edition's line pens: coast, river, road, border and wall. Sizes are in widths of the stroke."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from indelible.drawing.geometry.lines import Lines, cut, joined, pairs, places, rows, spots, travelled, unit
from indelible.drawing.geometry.nib import tapered
from indelible.drawing.pens.coats import Coat, waver
from indelible.drawing.pens.course import Course, course, eased, span, wandering
from indelible.world.stroke import Pen, Stroke

# How far out each ripple lies, how strong it is, and how much of it is broken away, from -1 (none) to 1 (all).
_RIPPLES = ((2.4, 0.85, -1.1), (5.2, 0.65, -1.1), (8.7, 0.5, -0.7), (13.0, 0.38, -0.2))
# A line this many times longer than it is across is a scribble, with no side for a sea to be on.
_TANGLED = 12
_MOST_DASHES = 1_500
_MOST_TOWERS = 200


def _shore(stroke: Stroke) -> Course:
    w = stroke.width
    path = eased(course(stroke, 0.6), 2)
    rough = min(path.length / (150 * w), 1) * w
    return wandering(path, stroke.seed, [(15 * w, 2.3 * rough), (6 * w, 1.3 * rough), (2.4 * w, 0.45 * rough)])


def coast(stroke: Stroke) -> Iterator[Coat]:
    w, shore = stroke.width, _shore(stroke)
    # Heavier where it faces away from a light in the north-west, as an engraver would have it.
    seaward = shore.right * (-1 if shore.loop and shapely.is_ccw(shapely.linestrings(pairs(shore.at))) else 1)
    line = tapered(rows(shore.at, w * (0.46 + 0.13 * (seaward * (0.6 - 0.8j)).real)))
    yield from _ripples(shore, w, stroke.seed)
    yield Coat(line, stroke.ink)


def _ripples(shore: Course, w: float, seed: int) -> Iterator[Coat]:
    if not 3 * w < shore.length < _TANGLED * span(shore.at):
        return
    edge = shapely.simplify(shapely.linestrings(pairs(shore.at)), w * 0.12, preserve_topology=False)
    land = None
    if shore.loop and shapely.get_num_points(edge) > 3:
        land = shapely.make_valid(shapely.polygons(shapely.get_coordinates(edge)), method="structure")
    for number, (out, strength, broken) in enumerate(_RIPPLES):
        # The further out, the less of the shore's detail a ripple follows.
        rough = shapely.simplify(edge if land is None else land, 0.025 * out * w, preserve_topology=False)
        if land is None:
            found = _seaward(shapely.get_parts(shapely.offset_curve(rough, out * w, quad_segs=6)), shore, out * w, w)
        else:
            found = shapely.get_rings(shapely.get_parts(shapely.buffer(rough, out * w, quad_segs=6)))
        found = found[shapely.length(found) > 4 * w]
        if not len(found):
            continue
        found = shapely.segmentize(found, max(2 * w, shore.length / 2_000))
        at = spots(shapely.get_coordinates(found))
        ripple = Lines(
            at, np.full(len(at), w * (0.19 - 0.015 * number)), shapely.get_num_coordinates(found).astype(int)
        )
        if number < 2:
            yield Coat(tapered(ripple._replace(radius=np.full(len(at), out * w))), "sea", 0.075)
        gaps = waver(seed + 11 + number, travelled(at) / (9 * w)) - broken
        yield Coat(tapered(cut(ripple, gaps)), "sea", strength)


def _seaward(ripples: NDArray[Any], shore: Course, out: float, w: float) -> NDArray[Any]:
    """A kink in the shore throws a short arc on to the land, as the run of the shore on either side of it shows."""
    kept = ~shapely.is_empty(ripples)
    for number in np.flatnonzero(kept & (shapely.length(ripples) < 2 * np.pi * out)).tolist():
        middle = complex(*ripples[number].interpolate(0.5, normalized=True).coords[0])
        nearest = np.abs(shore.at - middle).argmin()
        before, after = shore.point(shore.far[nearest] + np.array([-6 * w, 6 * w]))
        kept[number] = ((middle - shore.at[nearest]) * (after - before).conjugate()).imag > 0
    return ripples[kept]


def _stream(stroke: Stroke) -> Course:
    w = stroke.width
    path = eased(course(stroke, 0.8, closes=False), 4)
    return eased(wandering(path, stroke.seed, [(12 * w, 2.6 * w), (5.5 * w, 0.6 * w)]), 2)


def river(stroke: Stroke) -> list[Coat]:
    w, path = stroke.width, _stream(stroke)
    grown = 0.14 + 1.35 * path.far / (path.far + 130 * w)
    radius = w * grown * (1 + 0.1 * waver(stroke.seed + 5, path.far / (5 * w)))
    if path.length < w:
        radius[:] = w / 2
    return [Coat(rows(path.at, radius * 1.9), stroke.ink, 0.16), Coat(rows(path.at, radius), stroke.ink)]


def _even(stroke: Stroke) -> Course:
    return eased(course(stroke, 0.8, closes=False), 8)


def road(stroke: Stroke) -> list[Coat]:
    w, path = stroke.width, _even(stroke)
    aside = path.right * w * 1.0
    ruts = rows(path.at - aside, w * 0.28)
    worn = cut(rows(path.at + aside, w * 0.28), np.cos(path.far * (2 * np.pi / _period(path, 4.8 * w))) + 0.6)
    return [
        Coat(rows(path.at, w * 1.0), "earth" if stroke.ink == "ink" else stroke.ink, 0.3),
        Coat(joined([tapered(ruts), worn]), stroke.ink),
    ]


def border(stroke: Stroke) -> list[Coat]:
    w, path = stroke.width, _even(stroke)
    period = _period(path, 7.6 * w)
    starts = np.arange(0, path.length, period)
    dashes = rows(
        path.point(starts[:, None] + np.linspace(0, 0.52 * period, 6)), w * np.array([3, 4, 4.4, 4.4, 4, 3]) / 10
    )
    dots = path.point(starts[starts + 0.76 * period < path.length] + 0.76 * period)
    return [
        Coat(rows(path.at, 2 * w), "rust" if stroke.ink == "ink" else stroke.ink, 0.17),
        Coat(joined([dashes, rows(dots[:, None], w * 0.48)]), stroke.ink),
    ]


def _period(path: Course, wanted: float) -> float:
    return max(wanted, path.length / _MOST_DASHES)


def _rampart(stroke: Stroke) -> Course:
    """Straight from tower to tower. There is one at each end and corner, and more along a long stretch."""
    w, path = stroke.width, eased(course(stroke, 1), 1)
    line = shapely.simplify(shapely.linestrings(pairs(path.at)), 1.7 * w, preserve_topology=False)
    corners = spots(shapely.get_coordinates(line)).tolist()
    apart = max(9 * w, path.length / _MOST_TOWERS)
    towers = [corners[0]]
    for corner in corners[1:-1]:
        if min(abs(corner - towers[-1]), abs(corner - corners[-1])) > apart:
            towers.append(corner)
    at = np.array([*towers, corners[-1]])
    steps = np.diff(at)
    bays = (np.abs(steps) / (3.4 * apart)).astype(np.intp) + 1
    at = np.append(at[:-1].repeat(bays) + (steps / bays).repeat(bays) * places(bays), at[-1])
    return Course(at, travelled(at), path.loop)


def wall(stroke: Stroke) -> list[Coat]:
    w, path = stroke.width, _rampart(stroke)
    towers = path.at[:-1] if path.loop or path.length < 5 * w else path.at
    steps = np.diff(path.at)
    built = np.abs(steps) > 5 * w
    ahead, lengths = unit(steps[built]), np.abs(steps[built]) - 4.3 * w
    starts = path.at[:-1][built] + ahead * 2.15 * w
    curtains = np.column_stack([starts, starts + ahead * lengths])
    right = ahead * 1j * w
    # Merlons face out of a ring, and to the right of an open wall.
    if path.loop and shapely.is_ccw(shapely.linestrings(pairs(path.at))):
        right = -right
    counts = (lengths / _period(path, 2.5 * w)).astype(np.intp)
    along = (places(counts) + 0.5) * (lengths / np.maximum(counts, 1)).repeat(counts)
    feet, out = starts.repeat(counts) + ahead.repeat(counts) * along, right.repeat(counts)
    merlons = feet[:, None] + out[:, None] * np.array([0.6 - 0.6j, 1.65 - 0.6j, 1.65 + 0.6j, 0.6 + 0.6j])
    rounds = towers[:, None] + 2.3 * w * np.exp(1j * np.linspace(0, 2 * np.pi, 25))
    faces = [rows(curtains + right[:, None] * 0.7, 0.33 * w), rows(curtains - right[:, None] * 0.7, 0.22 * w)]
    stone = "earth" if stroke.ink == "ink" else stroke.ink
    return [
        Coat(joined([rows(curtains, 0.7 * w), rows(towers[:, None], 2.3 * w)]), stone, 0.33),
        Coat(rows(merlons), stroke.ink, form="patches"),
        Coat(joined([*faces, rows(rounds, 0.4 * w), rows(towers[:, None], 0.6 * w)]), stroke.ink),
    ]


PENS: dict[Pen, Callable[[Stroke], Iterable[Coat]]] = {
    "coast": coast,
    "river": river,
    "road": road,
    "border": border,
    "wall": wall,
}
# Where the ink of these pens really runs, which is a little way from where the hand went. Saved washes end on these
# paths, so changing one would part old washes from their lines.
PATHS: dict[Pen, Callable[[Stroke], Course]] = {
    "coast": _shore,
    "river": _stream,
    "road": _even,
    "border": _even,
    "wall": _rampart,
}
