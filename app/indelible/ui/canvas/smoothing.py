"""Turns the shaky samples of a hand into a line that is smooth, yet always ends exactly under the pointer."""

import math
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF

from indelible.world.stroke import MAX_POINTS, MAX_REACH

Device = Literal["mouse", "stylus", "finger"]
# x, y and pressure.
PressurePoint = tuple[float, float, float]


class Sample(NamedTuple):
    at: QPointF
    device: Device = "mouse"
    # Only a stylus has one.
    pressure: float | None = None
    milliseconds: int = 0
    shift: bool = False


class _Tuning(NamedTuple):
    """How one device's line is smoothed. Distances are in the widget's points."""

    # Samples nearer than this to the last knot only move the tip.
    spacing: float
    # The share of each step that the line hangs back by, and the most that it may. The limit keeps a small, quick
    # circle its size.
    drag: float
    slack: float


_TUNINGS: dict[Device, _Tuning] = {
    "mouse": _Tuning(5.0, 0.5, 3.0),
    "finger": _Tuning(5.0, 0.4, 3.0),
    "stylus": _Tuning(2.0, 0.2, 1.0),
}
# A turn sharper than this is a corner, and is left as one.
_CORNER = math.radians(80)
# The most that the line bends between two of its points.
_BEND = math.radians(6)
# In points a millisecond: a hand this fast draws its thinnest.
_BRISK = 2.0


class Smoother:
    """Smooths one line. `settled` only grows; `tip` runs from its end to the pointer, and changes with each sample."""

    def __init__(self, x: float, y: float, sample: Sample) -> None:
        self._tuning, self._last = _TUNINGS[sample.device], sample
        self._pointer: PressurePoint = (x, y, 0.5 if sample.pressure is None else _from_stylus(sample.pressure))
        self._knots = [self._pointer]
        self.settled = [self._pointer]

    @property
    def full(self) -> bool:
        return len(self.settled) > MAX_POINTS - 100

    @property
    def tip(self) -> list[PressurePoint]:
        if len(self._knots) == 1:
            return [] if self._knots[0][:2] == self._pointer[:2] else [self._pointer]
        # The last knot is always close behind the pointer, which takes its place.
        return _curve([*self._knots[:-1], self._pointer], len(self._knots) - 2)

    @property
    def points(self) -> list[PressurePoint]:
        return self.settled + self.tip

    def add(self, x: float, y: float, sample: Sample, scale: float) -> None:
        x, y = min(max(x, -MAX_REACH / 2), MAX_REACH / 2), min(max(y, -MAX_REACH / 2), MAX_REACH / 2)
        pressure = self._pressure(sample)
        self._pointer, self._last = (x, y, pressure), sample
        from_x, from_y, _ = self._knots[-1]
        step = math.hypot(x - from_x, y - from_y) * scale
        if step >= self._tuning.spacing:
            share = 1 - min(self._tuning.drag, self._tuning.slack / step)
            self._knots = [*self._knots[-3:], (from_x + (x - from_x) * share, from_y + (y - from_y) * share, pressure)]
            if len(self._knots) > 2:
                self.settled += _curve(self._knots, len(self._knots) - 3)
        elif len(self._knots) == 1 and pressure > self.settled[0][2]:
            # A stylus lands lightly: its dot is as heavy as it was then pressed.
            self._knots[0] = self.settled[0] = (from_x, from_y, pressure)

    def _pressure(self, sample: Sample) -> float:
        before = self._pointer[2]
        if sample.pressure is not None:
            # A stylus reports nothing as it lifts.
            return (before + _from_stylus(sample.pressure)) / 2 if sample.pressure else before
        moved = sample.at - self._last.at
        step, elapsed = math.hypot(moved.x(), moved.y()), sample.milliseconds - self._last.milliseconds
        wanted = 0.62 - 0.3 * min(step / max(elapsed, 1) / _BRISK, 1)
        # Eased by distance, so that a mouse that reports more often draws the same line.
        return before + (wanted - before) * min(step / 40, 0.5)


def _from_stylus(pressure: float) -> float:
    return 0.1 + 0.9 * min(max(pressure, 0), 1)


def _heading(start: PressurePoint, end: PressurePoint) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def _lean(chord: float, neighbour: float) -> float:
    """How far the line leans from a chord, to meet the chord next to it half-way."""
    turn = math.remainder(neighbour - chord, math.tau)
    return turn / 2 if abs(turn) < _CORNER else 0


def _curve(knots: list[PressurePoint], span: int) -> list[PressurePoint]:
    """The points of a cubic from one knot to the next, without the first."""
    start, end = knots[span], knots[span + 1]
    chord, length = _heading(start, end), math.dist(start[:2], end[:2])
    out = _lean(chord, _heading(knots[span - 1], start)) if span else 0
    # At either end of the line, it bends as an arc would.
    into = _lean(chord, _heading(end, knots[span + 2])) if span + 2 < len(knots) else -out
    out = out if span else -into
    pieces = math.ceil((abs(out) + abs(into)) / _BEND)
    points = []
    for piece in range(1, pieces):
        t = piece / pieces
        across, leaving, arriving = t * t * (3 - 2 * t), length * t * (1 - t) ** 2, length * t * t * (t - 1)
        x = start[0] + (end[0] - start[0]) * across + leaving * math.cos(chord + out)
        y = start[1] + (end[1] - start[1]) * across + leaving * math.sin(chord + out)
        pressure = start[2] + (end[2] - start[2]) * t
        points.append((x + arriving * math.cos(chord + into), y + arriving * math.sin(chord + into), pressure))
    return [*points, end]
