"""The stamps that come with the app: small drawings, kept in resources/stamps as SVG paths.

Each row of a stamp's `drawing` is a nib and a path, in a box from -100 to 100 with y downward. Paths use the absolute
commands M, L, Q, C and Z. The nibs are `line` (an outline), `light` (an outline in a crowded drawing), `fine` (detail),
`tint` (an area washed with the accent), `solid` (an area of ink) and `hatch` (an area shaded with slanting strokes).
A stamp that is unlike its group has a `size` (tiny, small, large, huge or vast), or a `footing` (ground, water or none)
for its shadow.
"""

import cmath
import math
import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import accumulate, pairwise
from operator import sub
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from indelible.bundled import resource
from indelible.drawing.catalogue import RANKS, SMALLEST_STAMP, stamp_size
from indelible.refusal import Refusal
from indelible.world.marks import Kind
from indelible.world.stroke import Ink, PointRows, Stroke, pack

Fill = Literal["none", "tint", "solid"]
# Each point is x + yi. These paths are so short that lists are quicker than arrays.
_Path = list[complex]

# Each group's file, and the name shown for it.
GROUPS = {
    "land": "Land",
    "settlements": "Settlements",
    "districts": "City districts",
    "buildings": "Buildings and landmarks",
    "things": "Things",
    "vehicles": "Vehicles",
    "machines": "Machines",
    "space": "Space",
    "future": "Future",
    "people": "People",
    "animals": "Animals",
    "creatures": "Creatures",
    "plants": "Plants and food",
    "omens": "Weather and omens",
    "signs": "Signs",
}

_NIBS: dict[str, tuple[float, Fill]] = {
    "line": (1.0, "none"),
    "light": (0.7, "none"),
    "fine": (0.55, "none"),
    "hatch": (0.4, "none"),
    "tint": (0.0, "tint"),
    "solid": (0.3, "solid"),
}
_SCALES = {"tiny": 0.6, "small": 0.75, "usual": 1.0, "large": 1.25, "huge": 1.6, "vast": 1.85}
# The groups whose stamps have no footing unless they give one.
_ALOFT = ("space", "future", "omens", "signs")
_KEY_AND_STRING = re.compile(r'^(\w+) = "(.*)"$', re.MULTILINE)
_BEFORE_COMMAND = re.compile(r"(?=[LQCZ])")
_DEGREES = {"L": 1, "Q": 2, "C": 3, "Z": 1}
# A little finer than a drawn line, so that detail stays open.
_WIDTH = 5.0
_HALF_BOX = 100
_STEP = 7
_HATCH_GAP = 8.5
# Turns the page so that hatching, which falls steeply to the left, lies level.
_HATCH_TURN = cmath.rect(1, math.radians(-120))


class StampLine(NamedTuple):
    """One line of a stamp's drawing."""

    # Rows of x and y, from -1 to 1. A closed line ends on its first point.
    points: PointRows
    # 1 for an outline, about 0.5 for detail and hatching, 0 for no line.
    weight: float
    fill: Fill


class Stamp(Struct, frozen=True, dict=True):
    """A stamp, as it is stored in resources/stamps."""

    id: str
    name: str
    group: str
    keywords: tuple[str, ...]
    # The colour of its tints.
    accent: Ink
    drawing: str
    # Its usual size, against the others of its group.
    scale: float = 1.0
    # What its shadow falls on: "ground", "water" or "none".
    footing: str = "ground"

    @cached_property
    def lines(self) -> tuple[StampLine, ...]:
        """Its lines in painting order. They are worked out on first use, since a map needs few of the stamps."""
        drawn = [
            (points, nib)
            for nib, path in (row.split(maxsplit=1) for row in self.drawing.strip().splitlines())
            for outline in _flattened(path)
            for points in (_hatched(outline) if nib == "hatch" else [outline])
        ]
        bent = _wobbled([point for points, _ in drawn for point in points]) / np.float32(_HALF_BOX)
        ends = accumulate(len(points) for points, _ in drawn)
        return tuple(
            StampLine(bent[end - len(points) : end], *_NIBS[nib])
            for (points, nib), end in zip(drawn, ends, strict=True)
        )


@cache
def all_stamps() -> tuple[Stamp, ...]:
    return tuple(_stamp(group, id) for group in GROUPS for id in _entries(group))


@lru_cache(1_024)
def find_stamp(id: str) -> Stamp | None:
    return next((_stamp(group, id) for group in GROUPS if id in _entries(group)), None)


def usual_size(id: str, kind: Kind) -> float:
    """How wide a new stamp is, in map units, at the medium width."""
    stamp = find_stamp(id)
    if stamp is None:
        return stamp_size(kind, "")
    return max(stamp.scale * stamp_size(kind, "ranks" if id in RANKS else stamp.group), SMALLEST_STAMP)


def stamped(id: str, x: float, y: float, size: float = 140, ink: Ink = "ink", turn: float = 0) -> Stroke:
    """A stamp centred on (x, y), `size` wide and turned clockwise by `turn` degrees."""
    if find_stamp(id) is None:
        raise Refusal(f"There is no stamp called “{id}”.")
    angle = math.radians(turn)
    edge = x + size / 2 * math.cos(angle), y + size / 2 * math.sin(angle)
    return Stroke(pack([(x, y), edge]), ink=ink, width=_WIDTH, pen="stamp", stamp=id)


@cache
def _entries(group: str) -> dict[str, str]:
    """Each stamp's TOML, unparsed: a map needs a few stamps out of hundreds."""
    _, *entries = ("\n" + resource("stamps", f"{group}.toml").read_text(encoding="utf-8")).split("\n[")
    return {id: rest for id, _, rest in (entry.partition("]") for entry in entries)}


@cache
def _stamp(group: str, id: str) -> Stamp:
    # Every value is a plain string on one line, and the drawing comes last. A TOML parser takes ten times as long.
    head, _, rest = _entries(group)[id].partition("drawing = '''\n")
    entry, drawing = dict(_KEY_AND_STRING.findall(head)), rest.partition("'''")[0]
    scale = _SCALES[entry.get("size", "usual")]
    footing = entry.get("footing", "none" if group in _ALOFT else "ground")
    return Stamp(id, entry["name"], group, tuple(entry["keywords"].split()), entry["accent"], drawing, scale, footing)


def _flattened(path: str) -> Iterator[_Path]:
    """Each part of an SVG path, as points close enough together to bend."""
    for part in path.split("M")[1:]:
        start, *commands = _BEFORE_COMMAND.split(part)
        points = _parse_points(start)
        for command in commands:
            degree, given = _DEGREES[command[0]], points[:1] if command[0] == "Z" else _parse_points(command[1:])
            for first in range(0, len(given), degree):
                points += _curve([points[-1], *given[first : first + degree]])
        yield points


def _parse_points(text: str) -> _Path:
    numbers = map(float, text.replace(",", " ").split())
    return list(map(complex, numbers, numbers))


def _curve(controls: _Path) -> _Path:
    """Points along a Bézier curve, leaving out its start."""
    degree = len(controls) - 1
    steps = int(sum(map(abs, map(sub, controls[1:], controls))) / _STEP) + 2 * degree - 1
    if steps == 1:
        return controls[1:]
    points: _Path = _bezier_weights(degree, steps).dot(controls).tolist()
    return points


@cache
def _bezier_weights(degree: int, steps: int) -> NDArray[np.complex128]:
    """How much each control point counts at each step along a curve."""
    times = [step / steps for step in range(1, steps + 1)]
    return np.array(
        [[math.comb(degree, k) * t**k * (1 - t) ** (degree - k) for k in range(degree + 1)] for t in times], complex
    )


def _hatched(outline: _Path) -> Iterator[_Path]:
    """Slanting strokes across a closed outline, each stopping a little short, as a hand's would."""
    turned = [point * _HATCH_TURN for point in outline]
    heights = [point.imag for point in turned]
    edges = [(a, b, *sorted((a.imag, b.imag))) for a, b in pairwise(turned)]
    for row, level in enumerate(np.arange(min(heights) + _HATCH_GAP * 0.6, max(heights), _HATCH_GAP).tolist()):
        cuts = sorted(
            (a + (b - a) * (level - a.imag) / (b - a).imag).real for a, b, low, high in edges if low <= level < high
        )
        for start, end in zip(cuts[::2], cuts[1::2], strict=True):
            if end - start > 5:
                short, slip = (end - start) * (0.05, 0.2, 0.1)[row % 3], (0.6, -0.4)[row % 2]
                yield [complex(start + 1, level) / _HATCH_TURN, complex(end - short, level + slip) / _HATCH_TURN]


def _wobbled(points: _Path) -> PointRows:
    """Warps points to look hand-drawn. One warp moves them all, so lines still meet and tints stay inside them."""
    at = np.array(points)
    x, y = at.real, at.imag
    sideways = np.sin(y / 11 + x / 29) + 0.5 * np.sin(y / 4.7 - x / 13 + 1)
    upward = np.sin(x / 12 - y / 31 + 2) + 0.5 * np.sin(x / 5.1 + y / 17)
    return np.column_stack([x + 0.7 * sideways, y + 0.7 * upward]).astype(np.float32)
