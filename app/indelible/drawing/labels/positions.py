"""The spots that a name of some size might take: beside, inside, along or near its drawing."""

from math import ceil
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.lines import Flags, Floats, Points
from indelible.drawing.labels.label import Boxes, Pose, box_around, boxes_at, centres, clashes, curve, holds, touching
from indelible.drawing.labels.subject import RULED, SIDES, Subject
from indelible.world.stroke import Box

# Which of a drawing's edges each spot hangs from, and which way it lies from there, in halves of the name.
_EDGE = np.array([0, 1, 2, 3, 4, 5, 6, 7, 0, 0, 1, 1, 2, 2, 3, 3])
_LIE = np.concatenate([SIDES, [0.6 + 1j, -0.6 + 1j, 0.6 - 1j, -0.6 - 1j, 1 + 0.9j, 1 - 0.9j, -1 + 0.9j, -1 - 0.9j]])
_AWAY = (SIDES / np.abs(SIDES))[_EDGE]
# How much each of those spots is disliked by a name, a receded name and a die.
Taste = Literal["below", "above", "aside"]
_TASTES: dict[Taste, Floats] = {
    "below": np.array([0, 0.5, 0.7, 0.9, 2.1, 2.2, 2.1, 2.3, 0.8, 0.8, 1.1, 1.1, 1.4, 1.4, 1.6, 1.6]),
    "above": np.array([0.5, 0, 0.7, 0.9, 2.2, 2.3, 2.0, 2.1, 1.1, 1.1, 0.8, 0.8, 1.4, 1.4, 1.6, 1.6]),
    "aside": np.array([3, 1.5, 0.5, 0.8, 1.5, 1.6, 0, 0.3, 3, 3, 1.4, 1.4, 0.8, 0.2, 1, 0.5]),
}

# A sunflower's seeds: spread evenly over a disc, the nearest first.
_SEEDS = np.sqrt(np.arange(120) / 120) * np.exp(2.399963j * np.arange(120))
_STATIONS = np.array([0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.08, 0.92])
# Above a line, and below it.
_SIDE = np.array([-1.0, 1.0])[:, None]
# The most that a name turns from its first letter to its last, in radians.
MOST_SWEEP = 0.7
# A name that a bend pushes further than this from its line, in map units, no longer reads as the line's.
MOST_ADRIFT = 80.0
# How far a range reaches beyond each end of its line.
FOOTHILLS = 150.0


class Positions(NamedTuple):
    at: Points
    # The ground that each would hold, as a chain of boxes: 4 by spots by links.
    chains: Boxes
    # How much each is disliked.
    cost: Floats
    turn: Floats | None = None
    bend: Floats | None = None
    # Where some have been left out, each one's number among them all.
    numbers: NDArray[np.intp] | None = None

    def only(self, keep: Flags) -> "Positions | None":
        (rows,) = keep.nonzero()
        if len(rows) in (0, len(keep)):
            return self if len(rows) else None
        turn, bend = (None if each is None else each[rows] for each in (self.turn, self.bend))
        numbers = rows if self.numbers is None else self.numbers[rows]
        return Positions(self.at[rows], self.chains.take(rows, axis=1), self.cost[rows], turn, bend, numbers)

    def number(self, row: int) -> int:
        return row if self.numbers is None else int(self.numbers[row])

    def row(self, number: int) -> int | None:
        numbers = range(len(self.at)) if self.numbers is None else self.numbers.tolist()
        return numbers.index(number) if number in numbers else None

    def pose(self, n: int) -> Pose:
        if self.turn is None or self.bend is None:
            return Pose(complex(self.at[n]))
        return Pose(complex(self.at[n]), float(self.turn[n]), float(self.bend[n]))


def upright(at: Points, half: complex, cost: Floats) -> Positions:
    return Positions(at, boxes_at(at, half.real, half.imag)[..., None], cost)


def pushed_into(frame: Box, at: Points, half: complex) -> Points:
    inner = Box(frame.left + half.real, frame.top + half.imag, frame.right - half.real, frame.bottom - half.imag)
    x, y = np.maximum(at.real, inner.left), np.maximum(at.imag, inner.top)
    return np.asarray(np.minimum(x, inner.right) + 1j * np.minimum(y, inner.bottom))


def beside(subject: Subject, half: complex, gap: float, frame: Box, taste: Taste) -> Positions | None:
    at = subject.edges[_EDGE] + _AWAY * gap + (_LIE.real * half.real + _LIE.imag * (1j * half.imag))
    box, across, down = subject.box, gap + 2 * half.real, gap + 2 * half.imag
    if holds(frame, Box(box.left - across, box.top - down, box.right + across, box.bottom + down)):
        return upright(at, half, _TASTES[taste])
    if 2 * half.real > frame.width or 2 * half.imag > frame.height:
        return None
    # A spot that is pushed in from the edge may land on the drawing.
    spots = upright(pushed_into(frame, at, half), half, _TASTES[taste])
    left, top, right, bottom = subject.blots
    rim = (left < frame.left + across) | (right > frame.right - across)
    rim |= (top < frame.top + down) | (bottom > frame.bottom - down)
    return spots.only((spots.at == at) | ~clashes(spots.chains[..., 0], subject.blots.compress(rim, axis=1)))


def inside(subject: Subject, half: complex, frame: Box) -> Positions | None:
    at = subject.within[:160]
    spots = _off(subject.lines, framed(upright(at, half, np.sqrt(_ramp(2, len(at)))), frame))
    return spots.only(_fits(subject.limits, spots.at, half)) if spots and subject.limits is not None else spots


def across(subject: Subject, half: complex, frame: Box) -> Positions | None:
    # Much of a realm may be taken up by its towns.
    at = subject.within if subject.is_realm else subject.within[:96]
    return framed(upright(at, half, _ramp(3, len(at))), frame)


def _ramp(last: float, count: int) -> Floats:
    return np.arange(count, dtype=np.float64) * (last / max(count - 1, 1))


def _fits(area: "BaseGeometry", at: Points, half: complex) -> Flags:
    rim = at[:, None] + SIDES.real * half.real + 1j * SIDES.imag * half.imag
    return np.asarray(shapely.contains_xy(area, rim.real, rim.imag).all(axis=1))


def around(subject: Subject, half: complex, frame: Box) -> Positions | None:
    """On a bare spot, or else just beside it."""
    at = complex(*subject.box.centre) + np.append(0, SIDES.real * half.real + 1j * SIDES.imag * half.imag)
    return framed(upright(pushed_into(frame, at, half), half, np.append(0, 1 + _TASTES["below"][:8])), frame)


def near(subject: Subject, half: complex, reach: float, frame: Box, *, aloof: bool = False) -> Positions | None:
    """Spots all around one place on the drawing, up to `reach` clear of it. If `aloof`, only the outer ones."""
    places, box = subject.places, subject.box
    in_realm = subject.is_realm and subject.within.size
    heart = subject.within[0] if in_realm else places[np.abs(places - complex(*box.centre)).argmin()]
    reach += min(max(box.width, box.height) / 2, reach)
    seeds = _SEEDS[np.abs(_SEEDS) >= 0.7] if aloof else _SEEDS
    at = heart + seeds.real * (half.real + reach) + 1j * seeds.imag * (half.imag + reach)
    return _off(subject.blots, framed(upright(pushed_into(frame, at, half), half, 4 * np.abs(seeds)), frame))


def _arcs(
    subject: Subject, half: complex, *, supple: bool, overrun: float = 1.6
) -> tuple[Points, Floats, Floats, Floats] | None:
    """The middle, turn, bend and cost of arcs that each follow a line's drift over one stretch."""
    spine = subject.spine
    stretch = ceil(2.4 * half.real / subject.stride)
    if len(spine) < 8 or stretch > overrun * len(spine):
        return None
    # A name may run on past the end of a straight stretch, but does not turn the corner.
    ruled = subject.pen in RULED
    stretch = min(max(stretch // (1 + ruled), 6), len(spine) - 1)
    starts = (_STATIONS * (len(spine) - 1 - stretch)).astype(np.intp)
    samples = spine[starts[:, None] + np.arange(12) * stretch // 11]
    first, middle, last = samples.reshape(-1, 3, 4).sum(axis=2).T / 4
    chord = np.where(last.real < first.real, first - last, last - first)
    turn, length = np.angle(chord), np.maximum(np.abs(chord), 1e-3)
    sharpest = min(MOST_SWEEP / (2 * half.real), 0.1 / half.imag) if supple and not ruled else 0
    wanted = -8 * ((middle - (first + last) / 2) * np.exp(-1j * turn)).imag / length**2
    bend = wanted.clip(-sharpest, sharpest)
    # How much more the line turns there than the name can, in radians.
    corner = np.abs(wanted - bend) * length
    return middle, turn, bend, np.abs(_STATIONS - 0.5) + 0.9 * np.sin(turn) ** 4 + np.minimum(2.5 * corner, 3)


def over(subject: Subject, half: complex, frame: Box, *, supple: bool) -> Positions | None:
    """Arcs on the line itself, if the name is no longer than the range, whose foothills run on past the line."""
    length = len(subject.spine) * subject.stride + 2 * FOOTHILLS
    if 2 * half.real > length or not (arcs := _arcs(subject, half, supple=supple, overrun=2.4)):
        return None
    middle, turn, bend, cost = arcs
    return framed(Positions(middle, _chains(middle, turn, bend, half), cost, turn, bend), frame)


def along(subject: Subject, half: complex, frame: Box, *, supple: bool) -> Positions | None:
    """Arcs on either side of a line, which clear its wiggles."""
    if not (arcs := _arcs(subject, half, supple=supple)):
        return None
    middle, turn, bend, cost = arcs
    unturn = np.exp(-1j * turn)
    # Only a small part of a large drawing can be in the way.
    band, x, y = 4 * half.imag + 0.2 * half.real, middle.real.tolist(), middle.imag.tolist()
    around = Box(min(x), min(y), max(x), max(y)).grown(1.3 * half.real + band + 2 * half.imag)
    blots = subject.blots.compress(touching(subject.blots, around), axis=1)
    # The drawing as each arc sees it: how far along, and how far below.
    seen, (across, down) = (centres(blots) - middle[:, None]) * unturn[:, None], (blots[2:] - blots[:2]) / 2
    radius = down + (across - down) * unturn.imag[:, None] ** 2
    abreast = np.abs(seen.real) < half.real * (1 + MOST_SWEEP / 4) + radius
    out = _SIDE[..., None] * (seen.imag - bend[:, None] / 2 * seen.real**2)
    clear = ((out + radius) * (abreast & (out < band))).max(axis=2, initial=0)
    offset = clear + half.imag
    crossed = (abreast & (np.abs(out - offset[..., None]) < half.imag + radius)).any(axis=2)
    wiggle = np.maximum(clear - radius.max(axis=1, initial=0), 0) / half.imag
    crossed |= wiggle * half.imag > MOST_ADRIFT
    if crossed.all():
        return None

    cost = cost + 0.5 * (_SIDE > 0) + 0.5 * wiggle
    (numbers,) = (~crossed).ravel().nonzero()
    at, rows = (middle + 1j * _SIDE * offset / unturn).ravel()[numbers], numbers % len(middle)
    turn, bend = turn[rows], bend[rows]
    return framed(Positions(at, _chains(at, turn, bend, half), cost.ravel()[numbers], turn, bend, numbers), frame)


def _chains(at: Points, turn: Floats, bend: Floats, half: complex) -> Boxes:
    links = ceil(half.real / half.imag * 1.5)
    step = half.real / links
    places, ahead = curve(
        at[:, None], turn[:, None], bend[:, None], np.arange(1 - links, links, 2, dtype=np.float64) * step
    )
    cos, sin = np.abs(ahead.real), np.abs(ahead.imag)
    # A little long, because links fan apart on the outside of a curve.
    step *= 1.15
    return boxes_at(places, cos * step + sin * half.imag, sin * step + cos * half.imag)


def leader(subject: Subject, box: Box) -> tuple[complex, complex]:
    """The shortest line from a name to its drawing."""
    # A realm's drawing is its border, which its neighbour shares, so the line goes to its land.
    blots = boxes_at(subject.within, 0, 0) if subject.is_realm and subject.within.size else subject.blots
    places = centres(blots)
    starts = places.real.clip(box.left, box.right) + 1j * places.imag.clip(box.top, box.bottom)
    lengths = np.abs(places - starts)
    radii = np.minimum(blots[2] - blots[0], blots[3] - blots[1]) * 0.4
    n = (lengths - radii).argmin()
    share = max(0, 1 - radii[n] / max(lengths[n], 1e-6))
    return complex(starts[n]), complex(starts[n] + (places[n] - starts[n]) * share)


def leader_chain(start: complex, end: complex) -> Boxes:
    step = (end - start) / 24
    return boxes_at(start + step * np.arange(1, 24, 2), abs(step.real), abs(step.imag))


def framed(spots: Positions, frame: Box) -> Positions | None:
    edge = frame.grown(1e-6)
    if spots.at.size and holds(edge, box_around(spots.chains)):
        return spots
    left, top, right, bottom = spots.chains
    return spots.only(
        ((left >= edge.left) & (top >= edge.top) & (right <= edge.right) & (bottom <= edge.bottom)).all(1)
    )


def _off(own: Boxes, spots: Positions | None) -> Positions | None:
    return spots and spots.only(~clashes(spots.chains[..., 0], own))
