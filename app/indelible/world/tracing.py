"""Traces restated strokes back to the lines that a hand drew."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from indelible.world.stroke import Matrix, Stroke, bounds

# In map units: how far rounding can move a point.
_ROUNDING = 0.05
# The most that a line is enlarged or shrunk at once.
_MOST_SCALE = 20


class Tracing(NamedTuple):
    # The restated strokes. Each has its line's seed, by which a veil knows a stamped copy.
    strokes: tuple[Stroke, ...]
    # The lines that no stroke follows.
    left_out: tuple[Stroke, ...]
    # Whether any stroke but a stamp follows no line.
    invents: bool


def lines_in(strokes: Iterable[Stroke]) -> tuple[Stroke, ...]:
    return tuple(stroke for stroke in strokes if stroke.pen != "stamp")


def stamps_in(strokes: Iterable[Stroke]) -> tuple[Stroke, ...]:
    return tuple(stroke for stroke in strokes if stroke.pen == "stamp")


def trace(strokes: Sequence[Stroke], lines: Sequence[Stroke]) -> Tracing:
    """Finds the line that each stroke follows, point for point or at another size. Several may follow one line."""
    alike: defaultdict[object, list[int]] = defaultdict(list)
    for position, line in enumerate(lines):
        for key in _keys(line):
            alike[key].append(position)
    sources: dict[int, int] = {}
    followed: set[int] = set()
    waiting = [(n, stroke) for n, stroke in enumerate(strokes) if stroke.pen != "stamp"]
    # The surest matches go first, since any dot has the shape of any other.
    for rank, again in ((0, False), (0, True), (1, False), (2, False), (2, True)):
        for n, stroke in waiting:
            free = (position for position in alike[_keys(stroke)[rank]] if again or position not in followed)
            if (found := next((p for p in free if _same_shape(stroke, lines[p])), None)) is not None:
                sources[n] = found
                followed.add(found)
        waiting = [(n, stroke) for n, stroke in waiting if n not in sources]
    seeded = (replace(s, seed=lines[sources[n]].seed or s.seed) if n in sources else s for n, s in enumerate(strokes))
    # A wash and its outline can be one line, which is still there if either is.
    shown = {lines[position].packed for position in followed}
    return Tracing(tuple(seeded), tuple(line for line in lines if line.packed not in shown), bool(waiting))


def _keys(line: Stroke) -> tuple[object, object, object]:
    """What a line may share with one that follows it, from the most telling to the least."""
    return line.packed, (len(line.packed), line.seed), len(line.packed)


def _path(stroke: Stroke) -> NDArray[np.float64]:
    return stroke.points[:, :2].astype(np.float64)


def _same_shape(stroke: Stroke, line: Stroke) -> bool:
    if stroke.packed == line.packed:
        return True
    new, old = (path - path.mean(axis=0) for path in (_path(stroke), _path(line)))
    scale = float((new * old).sum() / size) if (size := (old * old).sum()) else 1.0
    return 1 / _MOST_SCALE <= scale <= _MOST_SCALE and bool(np.abs(new - scale * old).max() <= _ROUNDING)


def find_shifted(part: Sequence[Stroke], whole: Sequence[Stroke]) -> tuple[int, Matrix] | None:
    """Where in `whole` a run has the points of `part`, all shifted alike, and that shift."""
    for start in range(len(whole) - len(part) + 1 if part else 0):
        run = whole[start : start + len(part)]
        if all(len(one.packed) == len(other.packed) for one, other in zip(part, run, strict=True)):
            gaps = np.concatenate([_path(other) - _path(one) for one, other in zip(part, run, strict=True)])
            x, y = gaps[0]
            if np.abs(gaps - (x, y)).max() <= _ROUNDING:
                return start, (1, 0, 0, 1, float(x), float(y))
    return None


def shared_out(lines: Sequence[Stroke], drawings: Sequence[Sequence[Stroke]]) -> list[tuple[Stroke, ...]]:
    """For each drawing, the lines whose nearest stamp is in it. With no stamp anywhere, any stroke counts."""
    shares: list[list[Stroke]] = [[] for _ in drawings]
    if lines:
        strokes = [(n, stroke) for n, drawing in enumerate(drawings) for stroke in drawing]
        strokes = [(n, stroke) for n, stroke in strokes if stroke.pen == "stamp"] or strokes
        centres = np.array([bounds((stroke,)).centre for _, stroke in strokes])
        for line in lines:
            nearest = int(np.linalg.norm(centres - bounds((line,)).centre, axis=1).argmin())
            shares[strokes[nearest][0]].append(line)
    return list(map(tuple, shares))
