"""Sorts a hand's strokes into the things that they are meant as: long lines, loops, clicks and doodles."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

import numpy as np

from indelible.drawing.geometry.lines import Points, encloses, to_points, travelled
from indelible.drawing.pens.course import is_loop, span, surrounds
from indelible.world.stroke import POINT_BYTES, SYMBOLS, Stroke

Form = Literal["line", "loop", "click", "doodle"]

# In map units, across a stroke's box. A smaller loop or line is a doodle.
_LEAST_LOOP, _LEAST_LINE = 90, 260
# A straight line is no picture of anything, so it may be shorter.
_LEAST_STRAIGHT, _STRAIGHT = 120, 1.08
# A line this many times longer than the gap between its ends has a corner.
_SHARPLY_BENT = 1.3
# A larger stroke is a shape by itself, whatever it touches, unless it is the body of a picture.
_LARGE, _LARGEST_BODY = 480, 1100
# Strokes this near each other make one picture, though loops must touch, as a sail does its hull.
_NEAR, _TOUCHING = 55, 25
# A line or a loop that is longer than this, against its span, is a scribble.
_TANGLED_LINE, _TANGLED_LOOP = 2.6, 3.3
# A stroke that turns further than this, in radians, is a spiral.
_SPIRAL = 3.2 * np.pi
# More strokes than this are one picture.
_MOST_STROKES = 80
_SAMPLES = 48
_SUNFLOWER_SEEDS, _GOLDEN_ANGLE = 90, 2.39996
# Repeated stamps are spaced so that no more than these fit across a loop, and along a line.
_MOST_ACROSS, _MOST_ALONG = 6, 14


class Shape(NamedTuple):
    form: Form
    # Where its strokes are among all that were sorted.
    members: tuple[int, ...]


def path_of(stroke: Stroke, count: int = _SAMPLES) -> Points:
    """So many evenly spaced points along a stroke."""
    at = to_points(stroke.points)
    distance = travelled(at)
    return np.interp(np.linspace(0, distance[-1], count), distance, at)


def form_of(stroke: Stroke) -> Form:
    """What a stroke is by itself."""
    if stroke.pen == "stamp" or (stroke.pen in SYMBOLS and len(stroke.packed) == POINT_BYTES):
        return "click"
    at = path_of(stroke, 2 * _SAMPLES)
    size, length = span(at), travelled(at)[-1]
    closed = size > 0 and (is_loop(at) or surrounds(at))
    if stroke.pen not in SYMBOLS or size > _LARGEST_BODY:
        return "loop" if closed else "line"
    steps = np.diff(at[::4])
    if abs(np.angle(steps[1:] * steps[:-1].conj()).sum()) > _SPIRAL:
        return "doodle"
    # A figure of eight, such as a fish with its tail, turns as far one way as the other.
    if closed and size < _LARGE and abs(np.angle(steps * np.roll(steps, 1).conj()).sum()) < np.pi:
        return "doodle"
    if closed:
        return "loop" if size >= _LEAST_LOOP and length < _TANGLED_LOOP * size else "doodle"
    if size >= _LEAST_STRAIGHT and length < _STRAIGHT * size:
        return "line"
    return "line" if size >= _LEAST_LINE and length < _TANGLED_LINE * size else "doodle"


def shapes_of(strokes: Sequence[Stroke], apart: Collection[int] = ()) -> list[Shape]:
    """The shapes, in the order that they were finished. Washes, and the strokes that are set `apart`, are in none."""
    own = [n for n, stroke in enumerate(strokes) if n not in apart and stroke.pen != "wash"]
    if len(own) > _MOST_STROKES:
        return [Shape("doodle", tuple(own))]
    forms = {n: form_of(strokes[n]) for n in own}
    plain = {n: path_of(strokes[n]) for n in own if strokes[n].pen in ("pen", "dotted")}
    dashes = [n for n, path in plain.items() if forms[n] == "line" and span(path) < _LEAST_LINE]
    if len(dashes) > 2:
        # Several short lines are a picture, as of rain or of tracks.
        forms.update(dict.fromkeys(dashes, "doodle"))
    forms.update(dict.fromkeys(_peaks({n: path for n, path in plain.items() if forms[n] != "loop"}), "doodle"))
    shapes = [Shape("doodle", picture) for picture in _pictures(plain, forms)]
    pictured = {n for shape in shapes for n in shape.members}
    shapes += [Shape(forms[n], (n,)) for n in own if n not in pictured]
    return _with_clicks_joined(sorted(shapes, key=lambda shape: shape.members[-1]), strokes)


def spread_over(stroke: Stroke, gap: float) -> list[complex]:
    """Points at least `gap` apart, along a line or all over a loop. Those further down the map come later."""
    at = path_of(stroke, 4 * _SAMPLES)
    if form_of(stroke) == "loop":
        # A sunflower's seeds are evenly spread, with no rows.
        seeds = np.arange(_SUNFLOWER_SEEDS)
        spiral = at.mean() + span(at) / 2 * np.sqrt(seeds / len(seeds)) * np.exp(1j * _GOLDEN_ANGLE * seeds)
        gap, ring = max(gap, span(at) / _MOST_ACROSS), at[::4]
        at = np.array([seed for seed in spiral.tolist() if encloses(ring, (), seed)] or [at.mean()])
    else:
        gap = max(1.3 * gap, travelled(at)[-1] / _MOST_ALONG)
    found: list[complex] = []
    for point in at.tolist():
        if all(abs(point - other) >= gap for other in found):
            found.append(point)
    return sorted(found, key=lambda point: point.imag)


def gap_between(one: Points, other: Points) -> float:
    return float(np.abs(one[:, None] - other).min())


def lies_within(inner: Points, outer: Points) -> bool:
    """Judged by their boxes."""
    axes = (inner.real, outer.real), (inner.imag, outer.imag)
    return all(around.min() <= within.min() and within.max() <= around.max() for within, around in axes)


def _peaks(paths: dict[int, Points]) -> list[int]:
    """The small, sharply bent lines that stand beside another, as sketched peaks, tents and birds do."""
    bent = {
        n: path
        for n, path in paths.items()
        if span(path) < _LARGE and travelled(path)[-1] > _SHARPLY_BENT * abs(path[-1] - path[0])
    }
    return [
        n
        for n, path in bent.items()
        if any(n != m and gap_between(path, other) < span(path) for m, other in bent.items())
    ]


def _pictures(paths: dict[int, Points], forms: dict[int, Form]) -> list[tuple[int, ...]]:
    """The groups of strokes that together draw one thing."""
    sizes = {n: span(path) for n, path in paths.items()}
    small = [n for n in paths if sizes[n] < _LARGE]

    def belong(one: int, other: int) -> bool:
        first, second = paths[one], paths[other]
        outer = max(one, other, key=sizes.__getitem__)
        if lies_within(first, second) or lies_within(second, first):
            # Sheep in a pen are no part of its outline, as eyes are of a face.
            return not (forms[outer] == "loop" and sizes[outer] > _LEAST_LINE and "click" in (forms[one], forms[other]))
        # Islands lie close together, and so do the clicks of a flock.
        reach = _TOUCHING if forms[one] == forms[other] == "loop" else _NEAR
        return not forms[one] == forms[other] == "click" and gap_between(first, second) < reach

    links = [(one, other) for one in small for other in small if one < other and belong(one, other)]
    for body in (n for n in paths if _LARGE <= sizes[n] < _LARGEST_BODY):
        details = [n for n in small if forms[n] != "click" and gap_between(paths[body], paths[n]) < _NEAR]
        links += [(body, detail) for detail in details if len(details) > 1]
    groups = {n: {n} for n in paths}
    for one, other in links:
        joined = groups[one] | groups[other]
        groups.update(dict.fromkeys(joined, joined))
    return list(dict.fromkeys(tuple(sorted(group)) for group in groups.values() if len(group) > 1))


def _with_clicks_joined(shapes: list[Shape], strokes: Sequence[Stroke]) -> list[Shape]:
    """Clicks in a row are several of one thing."""
    joined: list[Shape] = []
    for shape in shapes:
        last = joined[-1] if joined else None
        if (
            last
            and last.form == shape.form == "click"
            and strokes[last.members[0]].stamp == strokes[shape.members[0]].stamp
        ):
            joined[-1] = Shape("click", last.members + shape.members)
        else:
            joined.append(shape)
    return joined
