"""Reads a range that was drawn as a row of peaks, whose name follows the row and not each slope."""

import numpy as np

from indelible.drawing.geometry.lines import Points

_SAMPLES = 120
# In map units along the path: swings shorter than about four times this are smoothed away.
_SMOOTHING = 150.0
# A path is a zigzag if it is this many times longer than its drift.
_ZIGZAG = 1.25


def drift_of(path: Points, excess: float = _ZIGZAG) -> tuple[Points, Points] | None:
    """Evenly spaced points of a zigzag, and the same with its swings smoothed away. None for any other path."""
    run = np.concatenate([[0], np.abs(np.diff(path)).cumsum()])
    if run[-1] < 4 * _SMOOTHING or abs(path[-1] - path[0]) < 0.3 * run[-1]:
        return None
    along = np.linspace(0, run[-1], _SAMPLES)
    even: Points = np.interp(along, run, path)
    reach = int(2.5 * _SMOOTHING / along[1])
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) * along[1] / _SMOOTHING) ** 2)
    drift = np.convolve(np.pad(even, reach, mode="reflect", reflect_type="odd"), weights / weights.sum(), mode="valid")
    swung, straight = (np.abs(np.diff(line)).sum() for line in (even, drift))
    return (even, drift) if swung > excess * straight else None


def bulk_of(path: Points) -> Points:
    """A range's path, without a zigzag's lower tips. Only a few foothills stand there."""
    if not (found := drift_of(path)):
        return path
    even, drift = found
    return np.asarray(even.real + 1j * np.minimum(even.imag, drift.imag))
