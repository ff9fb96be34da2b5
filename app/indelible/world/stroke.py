"""One movement of a pen, a wash or a stamp, in map units. y grows downward."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace
from numpy.typing import ArrayLike, NDArray

from indelible.world.words import Name

Ink = Literal["ink", "rust", "sea", "moss", "earth", "plum", "gold"]
Pen = Literal[
    "pen", "dotted", "wash", "stamp",
    "coast", "river", "road", "border", "wall", "ridge", "forest", "hills", "marsh", "desert", "journey",
    "cliff", "field", "path", "fence",
    "canal", "avenue", "street", "rail", "slum", "oldtown", "towers", "park",
    "lane", "orbit", "belt", "nebula",
    "ruin", "flood", "snow", "fire", "blight",
]  # fmt: skip
# Which side of a coast its water is on, going the way that it was drawn. A clockwise loop has its inside on the right.
WaterSide = Literal["left", "right", "nowhere"]
PointRows = NDArray[np.float32]
# a, b, c, d, e, f: the point (x, y) goes to (a·x + c·y + e, b·x + d·y + f).
Matrix = tuple[float, float, float, float, float, float]

# The pens that make drawings, as against terrain.
SYMBOLS: frozenset[Pen] = frozenset({"pen", "dotted", "stamp"})
STILL: Matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
POINT_BYTES = 12
MAX_POINTS = 50_000
MAX_REACH = 50_000.0
MIN_WIDTH, MAX_WIDTH = 0.5, 200.0


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def clipped(self, other: "Box") -> "Box":
        """The part inside `other`. Where they do not meet, its width or height is not positive."""
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))


class Stroke(Struct, frozen=True, omit_defaults=True, gc=False):
    """What the hand did. How it looks (tapers, ripples, trees) is worked out when it is painted.

    A wash's points are closed rings, filled even-odd. A stamp has two points: its centre, and the middle of its
    right-hand edge, which gives its size and its turn.
    """

    packed: Annotated[bytes, Meta(min_length=POINT_BYTES, max_length=MAX_POINTS * POINT_BYTES)]
    ink: Ink = "ink"
    width: Annotated[float, Meta(ge=MIN_WIDTH, le=MAX_WIDTH)] = 6.0
    pen: Pen = "pen"
    stamp: Name = ""
    # How many points each ring of a wash or an exact stroke has; empty when there is one ring.
    rings: tuple[Annotated[int, Meta(ge=3)], ...] = ()
    # Fixes where trees and peaks fall, so that moving wet ink does not reshuffle them.
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    # For a coast: its wet side, and whether it is an island in the open sea. Each is guessed while it is None,
    # which it is only until the ink dries.
    water: WaterSide | None = None
    open_sea: bool | None = None
    # For a coast, border, flood or ruin that going closer wrote: its points are the finished line, and not a hand's.
    # If it is closed, it has its inside on the right, and any later `rings` are holes. Such a border has `open_sea` if
    # its realm holds water too.
    exact: bool = False
    # For a town's stamp that its own streets have replaced: it is in the record, and is not painted.
    replaced: bool = False

    def __post_init__(self) -> None:
        count, spare = divmod(len(self.packed), POINT_BYTES)
        if spare or (self.rings and sum(self.rings) != count):
            raise ValueError("a stroke's points do not add up")
        if (self.pen == "stamp" and count != 2) or (self.pen == "wash" and count < 3):
            raise ValueError(f"a {self.pen} cannot have {count} points")

    @property
    def points(self) -> PointRows:
        """Rows of x, y and pressure. Pressure runs from 0 to 1, and 0.5 draws the stroke's own width."""
        return _unpack(self.packed)

    def moved(self, matrix: Matrix) -> "Stroke":
        if matrix == STILL:
            return self
        a, b, c, d, e, f = matrix
        points = self.points.astype(np.float64)
        points[:, :2] = (points[:, :2] @ np.array([[a, b], [c, d]]) + (e, f)).clip(-MAX_REACH, MAX_REACH)
        # Lines thin more slowly than the drawing shrinks, so a drawing made small still reads.
        width = self.width * abs(a * d - b * c) ** 0.25
        return replace(self, packed=pack(points), width=min(max(width, MIN_WIDTH), MAX_WIDTH))


def pack(points: ArrayLike) -> bytes:
    """Rows of (x, y) or (x, y, pressure), as a Stroke keeps them."""
    rows = np.asarray(points, dtype="<f4")
    if rows.shape[1] == 2:
        rows = np.column_stack([rows, np.full(len(rows), 0.5, dtype="<f4")])
    return rows.tobytes()


def _unpack(packed: bytes) -> PointRows:
    return np.frombuffer(packed, dtype="<f4").reshape(-1, 3)


def all_points(strokes: Iterable[Stroke]) -> PointRows:
    return _unpack(b"".join(stroke.packed for stroke in strokes))


def point_count(strokes: Iterable[Stroke]) -> int:
    return sum(len(stroke.packed) for stroke in strokes) // POINT_BYTES


def within_reach(strokes: Iterable[Stroke]) -> bool:
    """False for any point that is not a number, is absurdly far out, or has an impossible pressure."""
    points = all_points(strokes)
    pressure = points[:, 2]
    with np.errstate(invalid="ignore"):
        return bool(np.abs(points).max() <= MAX_REACH and pressure.min() >= 0 and pressure.max() <= 1)


def bounds(strokes: tuple[Stroke, ...]) -> Box:
    """The box around the strokes' paths and stamps, without the width of the ink."""
    corners = [all_points(strokes)[:, :2]]
    for stroke in strokes:
        if stroke.pen == "stamp":
            centre, edge = stroke.points[:, :2]
            reach = np.abs(edge - centre).sum()
            corners.append(np.array([centre - reach, centre + reach]))
    x, y = np.concatenate(corners).T
    return Box(float(x.min()), float(y.min()), float(x.max()), float(y.max()))


def then(first: Matrix, second: Matrix) -> Matrix:
    """One move after another."""
    a, b, c, d, e, f = first
    g, h, i, j, k, m = second
    return (a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m)
