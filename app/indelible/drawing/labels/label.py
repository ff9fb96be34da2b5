"""A placed name, and the geometry of boxes that placing it needs."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from shapely import Polygon

from indelible.drawing.geometry.lines import Flags, Floats, Points, pairs
from indelible.world.stroke import Box, Ink

LabelFace = Literal["roman", "italic", "capitals", "sans", "sans italic", "sans capitals"]
# Many boxes at once. The first axis is left, top, right, bottom.
Boxes = NDArray[np.float64]

# Names wrap at this many ems.
MEASURE = 13.0
# Up to this many pairs of boxes are quicker to compare than to sift first.
_FEW_PAIRS = 3000


class LabelLine(NamedTuple):
    """One line of a name. Its width and baseline are in ems."""

    text: str
    width: float
    # Down from the top of the whole name.
    baseline: float


class MeasuredName(NamedTuple):
    """A name broken into lines and measured, in ems."""

    lines: tuple[LabelLine, ...]
    face: LabelFace
    width: float
    height: float
    # Whether it may be bent along a curve, which a script with joined letters may not.
    supple: bool
    right_to_left: bool
    # Room added after each letter.
    spacing: float = 0.0

    def spread(self, spacing: float) -> "MeasuredName":
        """The same lines with more room between their letters."""
        lines = tuple(line._replace(width=line.width + spacing * (len(line.text) - 1)) for line in self.lines)
        gain = max(line.width for line in lines) - max(line.width for line in self.lines)
        return self._replace(lines=lines, width=self.width + gain, spacing=spacing)


# Breaks a text into lines of about so many ems at most, and measures it in a face.
Measurer = Callable[[str, LabelFace, float], MeasuredName]


class LabelStyle(NamedTuple):
    """How a name is lettered: its typeface, colour and size."""

    face: LabelFace
    ink: Ink
    # An em, and the least it may shrink to, in map units.
    size: float
    least: float
    opacity: float = 1.0
    # Smaller, paler and first to give way, because its place is gone.
    receded: bool = False
    of_realm: bool = False


class Pose(NamedTuple):
    """Where a name's middle is, how far it is turned (radians), and how sharply it curves (one over the radius)."""

    at: complex
    turn: float = 0.0
    bend: float = 0.0


class Label(Struct, frozen=True):
    """A name with its lines, size and position on the map."""

    mark: int
    text: str
    style: LabelStyle
    # Its lines and their measurements.
    setting: MeasuredName
    # An em in map units: the style's size, or less where that found no room.
    size: float
    pose: Pose
    box: Box
    # The share of the ground under it that is inked, where trees and roofs count for a quarter.
    inked: float = 0.0
    # It lies on water, whose colour its halo takes.
    afloat: bool = False
    # From the name to its drawing, when the two are apart.
    leader: tuple[complex, complex] | None = None
    # Set when the name stands in the key.
    number: int | None = None

    @property
    def sheltered(self) -> bool:
        """Whether it lies over ink, and so needs a stronger halo."""
        return self.inked > 0.06

    @property
    def box_with_leader(self) -> Box:
        if not self.leader:
            return self.box
        box, end = self.box, self.leader[1]
        return Box(min(box.left, end.real), min(box.top, end.imag), max(box.right, end.real), max(box.bottom, end.imag))

    @property
    def outline(self) -> "Polygon":
        """The band that the letters fill. `box` is the upright box around it."""
        width, height = self.setting.width * self.size, self.setting.height * self.size
        middle, ahead = curve(*self.pose, np.linspace(-width / 2, width / 2, 17 if self.pose.bend else 2))
        across = ahead * 0.5j * height
        ring = np.concatenate([middle - across, (middle + across)[::-1]])
        return Polygon(pairs(ring))


def curve(at: complex | Points, turn: float | Floats, bend: float | Floats, along: Floats) -> tuple[Points, Points]:
    """The points at these distances along a posed name, and the direction of writing at each."""
    # Never quite nothing, so that a straight name divides like any other.
    angle = bend / 2 * along + 1e-20
    swing, start = np.exp(1j * angle), np.exp(1j * turn)
    return at + along * swing.imag / angle * start * swing, start * swing * swing


def boxes_at(at: Points, half_width: float | Floats, half_height: float | Floats) -> Boxes:
    x, y = at.real, at.imag
    return np.array([x - half_width, y - half_height, x + half_width, y + half_height])


def centres(boxes: Boxes) -> Points:
    return np.asarray((boxes[0] + boxes[2]) / 2 + 0.5j * (boxes[1] + boxes[3]))


def box_around(boxes: Boxes) -> Box:
    flat = boxes.reshape(4, -1)
    if flat.shape[1] <= 24:
        left, top, right, bottom = flat.tolist()
        return Box(min(left), min(top), max(right), max(bottom))
    return Box(*np.minimum.reduce(flat[:2], axis=1).tolist(), *np.maximum.reduce(flat[2:], axis=1).tolist())


def touching(boxes: Boxes, box: Box) -> Flags:
    """For each of `boxes`, whether it overlaps `box`."""
    return np.asarray((boxes[0] < box.right) & (boxes[2] > box.left) & (boxes[1] < box.bottom) & (boxes[3] > box.top))


def clashes(boxes: Boxes, others: Boxes) -> Flags:
    """For each of `boxes`, whether it overlaps any of `others`."""
    many_pairs = boxes.size * others.size > 16 * _FEW_PAIRS
    near = others.compress(touching(others, box_around(boxes)), axis=1) if many_pairs else others
    if not near.size:
        return np.zeros(boxes.shape[1:], dtype=np.bool_)
    # The longer of the two goes on the last axis, since numpy is slow along a short one.
    flat = boxes.reshape(4, -1)
    many = near.shape[1] > flat.shape[1]
    rows, columns = (flat[..., None], near[:, None]) if many else (near[..., None], flat[:, None])
    overlaps = (columns[:2] < rows[2:]) & (columns[2:] > rows[:2])
    return np.asarray((overlaps[0] & overlaps[1]).any(axis=int(many))).reshape(boxes.shape[1:])


def holds(outer: Box, inner: Box) -> bool:
    """Whether `outer` contains `inner`."""
    return (
        outer.left <= inner.left
        and outer.top <= inner.top
        and inner.right <= outer.right
        and inner.bottom <= outer.bottom
    )
