"""The plain and dotted pens, weighted to sit beside a stamp."""

from collections.abc import Sequence

import numpy as np

from indelible.drawing.geometry.lines import Flags, Floats, Lines, boxes, rows, travelled
from indelible.drawing.geometry.nib import LONGEST, paths, shortened, tapered
from indelible.drawing.geometry.noise import smooth_noise
from indelible.world.marks import Kind
from indelible.world.stroke import Stroke

# A medium line at this share of its width is as heavy as a stamp's outline.
_WEIGHT = 0.82

# A shape larger than this is an outline of something on the ground, and is left open. The stars have no ground.
_LARGEST_TINTED = 700.0
_MAX_DOTS = 3_000


def plain_lines(strokes: Sequence[Stroke]) -> Lines:
    """A tapered line for each stroke, whose width varies a little along it."""
    lines = shortened(paths(strokes), LONGEST)
    widths = np.array([stroke.width for stroke in strokes])
    distance = travelled(lines.at)
    starts = distance[lines.firsts]

    along = (distance - starts.repeat(lines.counts)) / (9 * widths.repeat(lines.counts))
    phases = np.array([stroke.seed % 1_000 for stroke in strokes]).repeat(lines.counts)
    # A dot has no length to swell along.
    swell = 0.14 * (lines.counts > 1).repeat(lines.counts)
    radius = lines.radius * _WEIGHT * (1 + swell * smooth_noise(0, along + phases))
    return tapered(lines._replace(radius=radius), widths / 2, tip=0.55)


def closed_shapes(lines: Lines, kind: Kind = "world") -> Flags:
    """Which lines end near their start and enclose something, and are small enough to be a drawing of a thing."""
    at, firsts, lasts = lines.at, lines.firsts, lines.lasts
    around = boxes(at, lines.counts)
    size: Floats = np.hypot(*(around[:, 2:] - around[:, :2]).T)
    local = at - at[firsts].repeat(lines.counts)
    area = np.abs(np.add.reduceat((local.conj() * np.roll(local, -1)).imag, firsts)) / 2
    closed: Flags = (np.abs(at[lasts] - at[firsts]) < 0.22 * size) & (area > 0.06 * size**2)
    return closed if kind == "stars" else closed & (size < _LARGEST_TINTED)


def dots(stroke: Stroke) -> Lines:
    """The dots of the dotted pen, evenly spaced along a stroke."""
    at = shortened(paths([stroke]), LONGEST).at
    distance = travelled(at)
    even = np.arange(0, distance[-1] + 1e-3, max(2.9 * stroke.width, distance[-1] / _MAX_DOTS))
    return rows(np.interp(even, distance, at)[:, None], 0.7 * stroke.width)
