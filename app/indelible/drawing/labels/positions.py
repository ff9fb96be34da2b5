"""Candidate positions for a name: beside, inside, along or near its drawing.

Throughout, `half` is half the name's width (real) and height (imaginary), and None means that no position fits.
"""

from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indelible.drawing.geometry.lines import Flags, Floats, Points
from indelible.drawing.labels.label import Boxes, Pose, box_around, boxes_at, centres, clashes, curve, holds, touching
from indelible.drawing.labels.style import Preference
from indelible.drawing.labels.subject import RULED, SIDES, Subject
from indelible.world.stroke import Box

# Which of a drawing's edges each position is measured from, and which way it lies from there, in halves of the name.
_EDGE = np.array([0, 1, 2, 3, 4, 5, 6, 7, 0, 0, 1, 1, 2, 2, 3, 3])
_OFFSET = np.concatenate([SIDES, [0.6 + 1j, -0.6 + 1j, 0.6 - 1j, -0.6 - 1j, 1 + 0.9j, 1 - 0.9j, -1 + 0.9j, -1 - 0.9j]])
_AWAY = (SIDES / np.abs(SIDES))[_EDGE]
# The cost of each of those positions for a name, a ruin's name, a receded name and a die.
_SIDE_COSTS: dict[Preference, Floats] = {
    "below": np.array([0, 0.5, 0.7, 0.9, 2.1, 2.2, 2.1, 2.3, 0.8, 0.8, 1.1, 1.1, 1.4, 1.4, 1.6, 1.6]),
    "low": np.array([0, 7, 0.7, 0.9, 2.1, 2.2, 6.6, 6.8, 0.8, 0.8, 7.6, 7.6, 1.4, 3.4, 1.6, 3.6]),
    "above": np.array([0.5, 0, 0.7, 0.9, 2.2, 2.3, 2.0, 2.1, 1.1, 1.1, 0.8, 0.8, 1.4, 1.4, 1.6, 1.6]),
    "aside": np.array([3, 1.5, 0.5, 0.8, 1.5, 1.6, 0, 0.3, 3, 3, 1.4, 1.4, 0.8, 0.2, 1, 0.5]),
}

# Points spread evenly over a disc, the nearest first.
_SPIRAL = np.sqrt(np.arange(120) / 120) * np.exp(2.399963j * np.arange(120))
# Where a name is tried, as shares of the way along a line.
_SHARES_ALONG = np.array([0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.08, 0.92])
# Above a line, and below it.
_SIDE = np.array([-1.0, 1.0])[:, None]
# The most that a name turns from its first letter to its last, in radians.
MOST_SWEEP = 0.7
# A name that a bend pushes further than this from its line, in map units, no longer reads as the line's.
MOST_OFFSET = 80.0
# How far a range reaches beyond each end of its line.
FOOTHILLS = 170.0
# The most positions that are tried inside a loop, and how many of the best are always tried on a name's own ground.
_MOST_INSIDE, _BEST_INSIDE = 160, 40
# The cost of lying wholly on ground that has a name of its own, and wholly off a name's own realm.
CLAIMED_COST, ABROAD_COST = 6.0, 40.0
# The most of a realm's name that may lie off its land. With more, it gets a leader instead.
MOST_ABROAD = 0.3
_ENDS = np.array([-1, 0, 1])
# Points all over a name, in halves of its width and height.
_SAMPLES = (np.linspace(-0.9, 0.9, 7) + 1j * np.array([[-0.7], [0], [0.7]])).ravel()


class Positions(NamedTuple):
    """Candidate positions for a name's middle, each with a cost. A level name has no `turn` or `bend`."""

    at: Points
    # What each would cover, as a row of boxes: 4 by positions by boxes.
    footprints: Boxes
    cost: Floats
    turn: Floats | None = None
    bend: Floats | None = None
    # Where some have been left out, each one's number among them all.
    numbers: NDArray[np.intp] | None = None

    def only(self, keep: Flags) -> "Positions | None":
        """The positions for which `keep` is true."""
        (rows,) = keep.nonzero()
        if len(rows) in (0, len(keep)):
            return self if len(rows) else None
        turn, bend = (None if each is None else each[rows] for each in (self.turn, self.bend))
        numbers = rows if self.numbers is None else self.numbers[rows]
        return Positions(self.at[rows], self.footprints.take(rows, axis=1), self.cost[rows], turn, bend, numbers)

    def dearer(self, by: Floats | float) -> "Positions":
        return self._replace(cost=self.cost + by)

    def number(self, row: int) -> int:
        """A position's index before any were left out. `row` is the inverse."""
        return row if self.numbers is None else int(self.numbers[row])

    def row(self, number: int) -> int | None:
        numbers = range(len(self.at)) if self.numbers is None else self.numbers.tolist()
        return numbers.index(number) if number in numbers else None

    def pose(self, n: int) -> Pose:
        if self.turn is None or self.bend is None:
            return Pose(complex(self.at[n]))
        return Pose(complex(self.at[n]), float(self.turn[n]), float(self.bend[n]))


def upright(at: Points, half: complex, cost: Floats) -> Positions:
    """Level positions at these points."""
    return Positions(at, boxes_at(at, half.real, half.imag)[..., None], cost)


def pushed_into(frame: Box, at: Points, half: complex) -> Points:
    """Moves each point just enough for a name centred on it to lie in `frame`."""
    inner = Box(frame.left + half.real, frame.top + half.imag, frame.right - half.real, frame.bottom - half.imag)
    x, y = np.maximum(at.real, inner.left), np.maximum(at.imag, inner.top)
    return np.asarray(np.minimum(x, inner.right) + 1j * np.minimum(y, inner.bottom))


def beside(subject: Subject, half: complex, gap: float, frame: Box, preference: Preference) -> Positions | None:
    """Positions all round a drawing, `gap` away from it."""
    at = subject.edges[_EDGE] + _AWAY * gap + (_OFFSET.real * half.real + _OFFSET.imag * (1j * half.imag))
    box, across, down = subject.box, gap + 2 * half.real, gap + 2 * half.imag
    if holds(frame, Box(box.left - across, box.top - down, box.right + across, box.bottom + down)):
        return upright(at, half, _SIDE_COSTS[preference])
    if 2 * half.real > frame.width or 2 * half.imag > frame.height:
        return None
    # A position that is pushed in from the edge may land on the drawing.
    found = upright(pushed_into(frame, at, half), half, _SIDE_COSTS[preference])
    left, top, right, bottom = subject.ink_boxes
    rim = (left < frame.left + across) | (right > frame.right - across)
    rim |= (top < frame.top + down) | (bottom > frame.bottom - down)
    return found.only((found.at == at) | ~clashes(found.footprints[..., 0], subject.ink_boxes.compress(rim, axis=1)))


def inside(subject: Subject, half: complex, frame: Box, *, slanted: bool = False) -> Positions | None:
    """Positions that lie wholly inside a region and off its lines: level, or `slanted` along its length."""
    costs = np.sqrt(np.arange(len(subject.within)) * (2 / max(min(len(subject.within), _MOST_INSIDE) - 1, 1)))
    if not (interior := subject.interior):
        found = upright(subject.within[:_MOST_INSIDE], half, costs[:_MOST_INSIDE])
        return _clear_of(subject.lines, within_frame(found, frame))
    turn = interior.slant if slanted else 0
    if turn is None or not (fits := interior.fits(subject.within, half, turn)).any():
        return None
    (rows,) = fits.nonzero()
    # The best are all tried, and a sample of the rest.
    rows = np.append(rows[:_BEST_INSIDE], rows[_BEST_INSIDE :: 1 + len(rows) // (2 * _BEST_INSIDE)])
    at, costs = subject.within[rows], costs[rows]
    if interior.region.claimed:
        claimed = interior.is_claimed(at[:, None] + _ENDS * half.real * np.exp(1j * turn))
        costs = costs + CLAIMED_COST * (2 * claimed.any(axis=1) + claimed.mean(axis=1)) / 3
    return _clear_of(subject.lines, within_frame(posed(at, half, costs, turn), frame))


def across(subject: Subject, half: complex, frame: Box) -> Positions | None:
    """Positions centred in a region, which may overhang its edge."""
    at = subject.within[:96]
    found = upright(at, half, np.linspace(0, 3, len(at)))
    if not subject.interior:
        return within_frame(found, frame)
    abroad = 1 - subject.interior.holds(samples(at, half)).mean(axis=1)
    near_home = found.dearer(ABROAD_COST * abroad).only(abroad <= MOST_ABROAD)
    return near_home and within_frame(near_home, frame)


def posed(at: Points, half: complex, cost: Floats, turn: float = 0, bend: float = 0) -> Positions:
    """Positions at these points, all with one turn and bend."""
    if not turn and not bend:
        return upright(at, half, cost)
    turns, bends = np.full(len(at), turn), np.full(len(at), bend)
    return Positions(at, _footprints(at, turns, bends, half), cost, turns, bends)


def samples(at: Points, half: complex) -> Points:
    """For each position, a row of points all over a level name."""
    return np.asarray(at[:, None] + (_SAMPLES.real * half.real + 1j * _SAMPLES.imag * half.imag))


def drawn_in(pose: Pose, number: int, by: float) -> complex:
    """The middle of a name at position `number` along a line, once it has been moved closer to that line."""
    side = float(_SIDE[number // len(_SHARES_ALONG), 0])
    return pose.at - 1j * side * by * complex(np.exp(1j * pose.turn))


def around(subject: Subject, half: complex, frame: Box) -> Positions | None:
    """Positions on a bare spot and just beside it."""
    at = complex(*subject.box.centre) + np.append(0, SIDES.real * half.real + 1j * SIDES.imag * half.imag)
    return within_frame(upright(pushed_into(frame, at, half), half, np.append(0, 1 + _SIDE_COSTS["below"][:8])), frame)


def near(subject: Subject, half: complex, reach: float, frame: Box, *, outer_only: bool = False) -> Positions | None:
    """Positions for a name with a leader, up to `reach` clear of the drawing."""
    points, box = subject.points, subject.box
    anchor = subject.within[0] if subject.is_realm else points[np.abs(points - complex(*box.centre)).argmin()]
    reach += min(max(box.width, box.height) / 2, reach)
    offsets = _SPIRAL[np.abs(_SPIRAL) >= 0.7] if outer_only else _SPIRAL
    at = anchor + offsets.real * (half.real + reach) + 1j * offsets.imag * (half.imag + reach)
    return _clear_of(
        subject.ink_boxes, within_frame(upright(pushed_into(frame, at, half), half, 4 * np.abs(offsets)), frame)
    )


def _arcs(
    subject: Subject, half: complex, *, can_bend: bool, overrun: float = 1.6
) -> tuple[Points, Floats, Floats, Floats] | None:
    """The middle, turn, bend and cost of arcs that each follow a line's drift over one stretch."""
    spine = _longest_run(subject.spine, subject.stride)
    stretch = ceil(2.4 * half.real / subject.stride)
    if len(spine) < 8 or stretch > overrun * len(spine):
        return None
    # A name may run on past the end of a straight stretch, but does not turn the corner.
    ruled = subject.pen in RULED
    stretch = min(max(stretch // (1 + ruled), 6), len(spine) - 1)
    starts = (_SHARES_ALONG * (len(spine) - 1 - stretch)).astype(np.intp)
    samples = spine[starts[:, None] + np.arange(12) * stretch // 11]
    first, middle, last = samples.reshape(-1, 3, 4).sum(axis=2).T / 4
    chord = np.where(last.real < first.real, first - last, last - first)
    turn, length = np.angle(chord), np.maximum(np.abs(chord), 1e-3)
    sharpest = min(MOST_SWEEP / (2 * half.real), 0.1 / half.imag) if can_bend and not ruled else 0
    wanted = -8 * ((middle - (first + last) / 2) * np.exp(-1j * turn)).imag / length**2
    bend = wanted.clip(-sharpest, sharpest)
    # How much more the line turns there than the name can, in radians.
    corner = np.abs(wanted - bend) * length
    return middle, turn, bend, np.abs(_SHARES_ALONG - 0.5) + 0.9 * np.sin(turn) ** 4 + np.minimum(2.5 * corner, 3)


def _longest_run(spine: Points, stride: float) -> Points:
    """The longest unbroken stretch of a line that water or a frame has cut."""
    (breaks,) = (np.abs(np.diff(spine)) > 1.5 * stride).nonzero()
    return max(np.split(spine, breaks + 1), key=len) if len(breaks) else spine


def over(subject: Subject, half: complex, frame: Box, *, can_bend: bool) -> Positions | None:
    """Curved positions on a range itself, if the name is no longer than the range and its foothills."""
    length = len(subject.spine) * subject.stride + 2 * FOOTHILLS
    if 2 * half.real > length or not (arcs := _arcs(subject, half, can_bend=can_bend, overrun=2.4)):
        return None
    middle, turn, bend, cost = arcs
    return within_frame(Positions(middle, _footprints(middle, turn, bend, half), cost, turn, bend), frame)


def along(subject: Subject, half: complex, frame: Box, *, can_bend: bool) -> Positions | None:
    """Curved positions on either side of a line, clear of its wiggles."""
    if not (arcs := _arcs(subject, half, can_bend=can_bend)):
        return None
    middle, turn, bend, cost = arcs
    unturn = np.exp(-1j * turn)
    # Only a small part of a large drawing can be in the way.
    band, x, y = 4 * half.imag + 0.2 * half.real, middle.real.tolist(), middle.imag.tolist()
    around = Box(min(x), min(y), max(x), max(y)).grown(1.3 * half.real + band + 2 * half.imag)
    ink_boxes = subject.ink_boxes.compress(touching(subject.ink_boxes, around), axis=1)
    # The drawing as each arc sees it: how far along, and how far below.
    seen, (across, down) = (centres(ink_boxes) - middle[:, None]) * unturn[:, None], (ink_boxes[2:] - ink_boxes[:2]) / 2
    radius = down + (across - down) * unturn.imag[:, None] ** 2
    abreast = np.abs(seen.real) < half.real * (1 + MOST_SWEEP / 4) + radius
    out = _SIDE[..., None] * (seen.imag - bend[:, None] / 2 * seen.real**2)
    clear = ((out + radius) * (abreast & (out < band))).max(axis=2, initial=0)
    offset = clear + half.imag
    crossed = (abreast & (np.abs(out - offset[..., None]) < half.imag + radius)).any(axis=2)
    wiggle = np.maximum(clear - radius.max(axis=1, initial=0), 0) / half.imag
    crossed |= wiggle * half.imag > MOST_OFFSET
    if crossed.all():
        return None

    cost = cost + 0.5 * (_SIDE > 0) + 0.5 * wiggle
    (numbers,) = (~crossed).ravel().nonzero()
    at, rows = (middle + 1j * _SIDE * offset / unturn).ravel()[numbers], numbers % len(middle)
    turn, bend = turn[rows], bend[rows]
    return within_frame(
        Positions(at, _footprints(at, turn, bend, half), cost.ravel()[numbers], turn, bend, numbers), frame
    )


def _footprints(at: Points, turn: Floats, bend: Floats, half: complex) -> Boxes:
    """A row of boxes that covers each curved name."""
    links = ceil(half.real / half.imag * 1.5)
    step = half.real / links
    points, ahead = curve(
        at[:, None], turn[:, None], bend[:, None], np.arange(1 - links, links, 2, dtype=np.float64) * step
    )
    cos, sin = np.abs(ahead.real), np.abs(ahead.imag)
    # A little long, because links fan apart on the outside of a curve.
    step *= 1.15
    return boxes_at(points, cos * step + sin * half.imag, sin * step + cos * half.imag)


def leader(subject: Subject, box: Box) -> tuple[complex, complex]:
    """The shortest line from a name to its drawing."""
    # A realm's drawing is its border, which its neighbour shares, so the line goes well into its land.
    heart = subject.within[: 1 + len(subject.within) // 4]
    ink_boxes = boxes_at(heart, 0, 0) if subject.is_realm else subject.ink_boxes
    points = centres(ink_boxes)
    starts = points.real.clip(box.left, box.right) + 1j * points.imag.clip(box.top, box.bottom)
    lengths = np.abs(points - starts)
    radii = np.minimum(ink_boxes[2] - ink_boxes[0], ink_boxes[3] - ink_boxes[1]) * 0.4
    n = (lengths - radii).argmin()
    share = max(0, 1 - radii[n] / max(lengths[n], 1e-6))
    return complex(starts[n]), complex(starts[n] + (points[n] - starts[n]) * share)


def leader_footprint(start: complex, end: complex) -> Boxes:
    """A row of boxes that covers a leader."""
    step = (end - start) / 24
    return boxes_at(start + step * np.arange(1, 24, 2), abs(step.real), abs(step.imag))


def within_frame(found: Positions, frame: Box) -> Positions | None:
    """The positions that lie wholly in `frame`."""
    edge = frame.grown(1e-6)
    if found.at.size and holds(edge, box_around(found.footprints)):
        return found
    left, top, right, bottom = found.footprints
    return found.only(
        ((left >= edge.left) & (top >= edge.top) & (right <= edge.right) & (bottom <= edge.bottom)).all(1)
    )


def _clear_of(own: Boxes, found: Positions | None) -> Positions | None:
    """The positions that overlap none of the boxes."""
    return found and found.only(~np.asarray(clashes(found.footprints, own).any(axis=1)))
