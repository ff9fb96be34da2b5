"""Many lines in one set of arrays, so that numpy can work on all of them at once. A point is the complex x + y·j."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from indelible.world.stroke import Box

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

TINY = 1e-9


class Lines(NamedTuple):
    """The lines' points end to end, half the ink's width at each, and how many points each line has (at least one)."""

    at: Points
    radius: Floats
    counts: Ints

    @property
    def firsts(self) -> Ints:
        return firsts_of(self.counts)

    @property
    def lasts(self) -> Ints:
        return np.add.accumulate(self.counts) - 1

    def only(self, keep: Flags) -> "Lines":
        """Keeps the flagged points. Every line must keep at least one."""
        kept = keep.nonzero()[0]
        return Lines(self.at[kept], self.radius[kept], np.add.reduceat(keep, self.firsts, dtype=np.intp))

    def chosen(self, keep: Flags) -> "Lines":
        """Keeps the flagged lines."""
        points = keep.repeat(self.counts)
        return Lines(self.at[points], self.radius[points], self.counts[keep])


NO_LINES = Lines(np.empty(0, np.complex128), np.empty(0), np.empty(0, np.intp))


def rows(at: ArrayLike, radius: Floats | float = 0.0) -> Lines:
    """Makes one line from a row of points, or a line from each row of a table."""
    table = np.atleast_2d(np.asarray(at, np.complex128))
    if not table.size:
        return NO_LINES
    return Lines(table.ravel(), (np.zeros(table.shape) + radius).ravel(), np.full(len(table), table.shape[1]))


def joined(parts: Sequence[Lines]) -> Lines:
    """Concatenates sets of lines."""
    return Lines(*(np.concatenate(column) for column in zip(NO_LINES, *parts, strict=True)))


def to_points(points: NDArray[np.floating]) -> Points:
    """Converts rows that begin with x and y to points."""
    # A column at a time, since numpy is slow along a short axis.
    at = np.empty(len(points), np.complex128)
    at.real, at.imag = points[:, 0], points[:, 1]
    return at


def pairs(at: ArrayLike) -> Floats:
    """Converts points to rows of x and y."""
    return np.array(at, np.complex128, order="C")[..., None].view(np.float64)


def firsts_of(counts: Ints) -> Ints:
    """The index of each line's first point."""
    firsts: Ints = np.add.accumulate(counts) - counts
    return firsts


def index_in_line(counts: Ints) -> Ints:
    """Each point's index within its own line: 0, 1, 2, 0, 1..."""
    firsts = firsts_of(counts).repeat(counts)
    place: Ints = np.arange(len(firsts)) - firsts
    return place


def travelled(at: Points) -> Floats:
    """The distance along a line to each of its points."""
    far = np.zeros(len(at))
    np.add.accumulate(np.abs(at[1:] - at[:-1]), out=far[1:])
    return far


def unit(steps: Points) -> Points:
    """Scales steps to a length of 1. A step of no length faces right."""
    steps = steps + TINY
    return steps * (1 / np.maximum(np.abs(steps), TINY * TINY))


def boxes(at: Points, counts: Ints) -> Floats:
    """A row of left, top, right and bottom for each line."""
    firsts = firsts_of(counts)
    x, y, least, most = at.real, at.imag, np.minimum.reduceat, np.maximum.reduceat
    return np.array([least(x, firsts), least(y, firsts), most(x, firsts), most(y, firsts)]).T


def around(boxes: Floats) -> Box:
    """The box that holds all these rows of left, top, right and bottom."""
    return Box(*boxes[:, :2].min(axis=0).tolist(), *boxes[:, 2:].max(axis=0).tolist())


def touching(boxes: Floats, area: Box) -> Ints:
    """Which rows of left, top, right and bottom meet `area`."""
    near = (boxes[:, 0] <= area.right) & (boxes[:, 2] >= area.left)
    return (near & (boxes[:, 1] <= area.bottom) & (boxes[:, 3] >= area.top)).nonzero()[0]


def split_rings(at: Points, rings: tuple[int, ...]) -> list[Points]:
    """Splits points into rings, given the rings' lengths as a stroke keeps them: none for a single ring."""
    return np.split(at, np.cumsum(rings[:-1], dtype=np.intp))


def encloses(at: Points, rings: tuple[int, ...], here: complex) -> bool:
    """Whether a point lies inside an odd number of the rings."""
    seen = split_rings(at - here, rings)
    turned = sum(float(np.angle(np.roll(ring, -1) * ring.conj()).sum()) for ring in seen)
    return round(turned / (2 * np.pi)) % 2 == 1


def thinned(lines: Lines, tolerance: float, passes: int = 3) -> Lines:
    """Drops points that lie within `tolerance` of their neighbours' chord. Each pass can take every second one."""
    for _ in range(passes):
        at, radius, counts = lines
        odd = (lines.firsts & 1).astype(bool).repeat(counts)
        odd[1::2] ^= True
        odd[lines.lasts] = False
        middle = odd.nonzero()[0]
        before, after = middle - 1, middle + 1
        start, thickness = at[before], radius[before]
        chord, step = at[after] - start, at[middle] - start
        share = (step * chord.conj()).real / (chord.real**2 + chord.imag**2 + TINY)
        share = np.minimum(np.maximum(share, 0), 1)
        swell = radius[middle] - thickness - share * (radius[after] - thickness)
        needed = np.abs(step - share * chord) + np.abs(swell) > tolerance
        if needed.all():
            break
        keep = ~odd
        keep[middle] = needed
        lines = lines.only(keep)
    return lines


def cut(lines: Lines, clearance: Floats) -> Lines:
    """The stretches where `clearance` is above zero, each running right up to where it is zero."""
    shown = clearance > 0
    if not shown.any():
        return NO_LINES
    linked = np.ones(len(shown), bool)
    linked[lines.lasts] = False
    crossed = (linked[:-1] & (shown[:-1] != shown[1:])).nonzero()[0]
    share = clearance[crossed] / (clearance[crossed] - clearance[crossed + 1])
    opens = shown.copy()
    opens[1:] &= ~linked[:-1]
    # Fractional places in the old arrays, of the points that stay and of the new ends.
    where = np.concatenate([shown.nonzero()[0], crossed + share.clip(1e-6, 1 - 1e-6)])
    order = where.argsort()
    firsts = np.concatenate([opens[shown], ~shown[crossed]])[order].nonzero()[0]
    where, old = where[order], np.arange(len(shown))
    counts = np.concatenate([firsts[1:], [len(where)]]) - firsts
    return Lines(np.interp(where, old, lines.at), np.interp(where, old, lines.radius), counts)
