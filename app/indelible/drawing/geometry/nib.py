"""Turns the line that a hand drew into the outline of its ink."""

from collections.abc import Sequence

import numpy as np

from indelible.drawing.geometry.lines import (
    TINY,
    Floats,
    Ints,
    Lines,
    Points,
    boxes,
    firsts_of,
    index_in_line,
    to_points,
    travelled,
    unit,
)
from indelible.world.stroke import POINT_BYTES, Stroke, all_points

# Half the width at full pressure, as a share of the stroke's width.
FATTEST = 0.8
# More than any hand draws in one movement: about 250 crossings of the first sheet.
LONGEST = 1_000_000.0
_MOST_CROSSINGS, _MOST_CORNERS = 100, 500
_TAPER_RADII = 9.0
_CORNER = 0.9
_LONGEST_CURVED = 60.0


def paths(strokes: Sequence[Stroke]) -> Lines:
    """The strokes as lines, whose width follows the pressure."""
    points = all_points(strokes)
    counts = np.array([len(stroke.packed) for stroke in strokes]) // POINT_BYTES
    widths = np.array([stroke.width for stroke in strokes])
    return Lines(to_points(points), widths.repeat(counts) * (0.2 + 0.6 * points[:, 2]), counts)


def pen_lines(strokes: Sequence[Stroke]) -> Lines:
    """The strokes as lines with tapered ends."""
    return tapered(shortened(paths(strokes), LONGEST), np.array([stroke.width / 2 for stroke in strokes]))


def shortened(lines: Lines, longest: float) -> Lines:
    """Skips points of any line that is absurdly long, tangled or jagged, until it is not. Repeated points go too."""
    while True:
        moves, firsts = np.empty_like(lines.at), lines.firsts
        np.subtract(lines.at[1:], lines.at[:-1], out=moves[1:])
        moves[firsts] = 0
        steps = np.abs(moves)
        lengths = np.add.reduceat(steps, firsts)
        long = (lengths > longest) & (lines.counts > 3)
        if lines.counts.max() > _MOST_CORNERS:
            around = boxes(lines.at, lines.counts)
            tangled = lengths > _MOST_CROSSINGS * (around[:, 2:] - around[:, :2]).sum(axis=1)
            corners = np.add.reduceat((moves * np.roll(moves, -1).conj()).real < 0, firsts, dtype=np.intp)
            long |= (lines.counts > _MOST_CORNERS) & (tangled | (corners > _MOST_CORNERS))
        keep = steps > 1e-3
        if long.any():
            keep &= ~long.repeat(lines.counts) | (index_in_line(lines.counts) % 3 == 0)
        keep[firsts] = True
        if keep.all():
            return lines
        lines = lines.only(keep)
        if not long.any():
            return lines


def tapered(lines: Lines, radii: Floats | None = None, tip: float = 0.38) -> Lines:
    """Narrows both ends of each line to a share `tip`. A dot, or a line that ends where it began, keeps its width."""
    at, radius, counts = lines
    if not len(at):
        return lines
    firsts, lasts = lines.firsts, lines.lasts
    radii = radius[firsts] if radii is None else radii
    far = travelled(at)
    start, end = far[firsts], far[lasts]
    reach = np.minimum(_TAPER_RADII * radii, (end - start) * 0.4) + TINY
    depth = (1 - tip) * ((end - start) / (3 * radii + TINY) - 0.6).clip(0, 1) * (np.abs(at[firsts] - at[lasts]) > radii)

    # A long first or last step needs a point where its taper ends.
    open_ = (depth > 0).nonzero()[0]
    shoulders = np.column_stack([start + reach, end - reach])[open_].ravel()
    after = far.searchsorted(shoulders)
    sparse = far[after] - far[after - 1] > reach[open_].repeat(2)
    if sparse.any():
        shoulders, after = shoulders[sparse], after[sparse]
        counts = counts + np.bincount(open_.repeat(2)[sparse], minlength=len(counts))
        # Quicker than np.insert, three times over.
        copies, added = np.bincount(after, minlength=len(at)) + 1, after + np.arange(len(after))
        between = np.interp(shoulders, far, at), np.interp(shoulders, far, radius), shoulders
        at, radius, far = at.repeat(copies), radius.repeat(copies), far.repeat(copies)
        at[added], radius[added], far[added] = between

    inward = np.minimum(far - start.repeat(counts), end.repeat(counts) - far) / reach.repeat(counts)
    return Lines(at, radius * (1 - depth.repeat(counts) * np.maximum(1 - inward, 0) ** 2), counts)


def curved(lines: Lines, tolerance: float) -> Lines:
    """Bows the short steps of a gentle bend, so that it shows no facets close up. Corners stay corners."""
    for _ in range(3):
        at, radius, _ = lines
        steps = at[1:] - at[:-1]
        lengths = np.abs(steps)
        long = lengths > tolerance * 40
        firsts, lasts = lines.firsts, lines.lasts
        long[lasts[:-1]] = False
        if not long.any():
            break
        # How sharply the line bends at each point, in radians for each unit of length.
        bend = np.zeros(len(at))
        turn = np.angle(steps[1:] * steps[:-1].conj())
        span = np.maximum(lengths[1:], lengths[:-1]) + TINY
        bend[1:-1] = turn / span * ((np.abs(turn) < _CORNER) & (span < _LONGEST_CURVED))
        bend[firsts] = bend[lasts] = 0
        bow = (bend[1:] + bend[:-1]) * lengths / 16
        bowed = (long & (np.abs(bow) * lengths > 2 * tolerance)).nonzero()[0]
        if not len(bowed):
            break
        # The start of each bowed step is doubled, and its copy moved. That is quicker than np.insert.
        copies, added = np.ones(len(at), np.intp), bowed + np.arange(1, len(bowed) + 1)
        copies[bowed] = 2
        lines = Lines(at.repeat(copies), radius.repeat(copies), np.add.reduceat(copies, firsts))
        lines.at[added] += steps[bowed] * (0.5 - 1j * bow[bowed])
        lines.radius[added] = (radius[bowed] + radius[bowed + 1]) / 2
    return lines


def outlines(lines: Lines, tolerance: float) -> tuple[Points, Ints]:
    """A polygon for each line, and how many points each has, to be filled by the winding rule.

    It goes out along one side and back along the other. At every bend, inside or out, it sweeps round the nib, which
    keeps the winding positive wherever the nib has been however the line crosses itself.
    """
    at, radius, counts = lines
    if not len(at):
        return at, counts
    stops = np.maximum(2 * counts - 2, 1)
    firsts = firsts_of(stops)
    lasts = firsts + stops - 1
    source = lines.lasts.repeat(stops) - np.abs(np.arange(lasts[-1] + 1) - (firsts + counts - 1).repeat(stops))
    at, radius = at[source], radius[source]

    leaving = np.empty_like(at)
    leaving[:-1] = at[1:] - at[:-1]
    leaving[lasts] = at[firsts] - at[lasts]
    leaving = unit(leaving)
    arriving = np.empty_like(at)
    arriving[1:] = leaving[:-1]
    arriving[firsts] = leaving[lasts]
    change = leaving * arriving.conj()
    turn = np.arctan2(change.imag.astype(np.float32), change.real.astype(np.float32))
    # Where a line doubles straight back, the two sides must sweep opposite ways; at its ends, both sweep outward.
    back = (change.real < -0.999999).nonzero()[0]
    turn[back] = np.where(source[back] > source[back - 1], np.pi, -np.pi)
    turn[firsts] = turn[firsts + counts - 1] = np.pi
    dots = firsts[counts == 1]
    turn[dots], arriving[dots] = 2 * np.pi, 1

    # Each point stands for an equal share of its turn, and lies where the tangents to that share meet.
    widest = np.minimum(np.sqrt(8 * tolerance / (radius + TINY)), 0.8).clip(0.08).astype(np.float32)
    shares = (np.abs(turn) / widest).astype(np.intp) + 1
    share = turn / shares.astype(np.float32)
    reach = arriving * (radius / np.cos(share / 2))
    angle = share.repeat(shares) * (index_in_line(shares).astype(np.float32) + 0.5)
    swept = np.empty(len(angle), np.complex128)
    swept.real, swept.imag = np.sin(angle), -np.cos(angle)
    return at.repeat(shares) + reach.repeat(shares) * swept, np.add.reduceat(shares, firsts)
