"""Random numbers that are the same on every run, so that a map never reshuffles."""

import numpy as np
from numpy.typing import ArrayLike

from indelible.drawing.geometry.lines import Floats


def _random_table(count: int) -> Floats:
    """A table of random numbers from 0 to 1. They are hashed, because numpy's generators may change."""
    mixed = np.arange(1, count + 1, dtype=np.uint64)
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0xD6E8FEB86659FD93):
        mixed = (mixed ^ (mixed >> np.uint64(31))) * np.uint64(factor)
    return (mixed >> np.uint64(11)) / 2.0**53


_TABLE = _random_table(16_381)


def hashed_random(seed: int, keys: ArrayLike) -> Floats:
    """A random number from 0 to 1 for each integer key. The same seed and key always give the same number."""
    start = (seed + 1) ** 3 * 0x9E3779B1 % 1_000_003
    return _TABLE[(np.asarray(keys, np.int64) + start) % len(_TABLE)]


def smooth_noise(seed: int, along: Floats) -> Floats:
    """Smooth noise from -1 to 1, which changes direction about once for each unit of `along`."""
    whole = np.floor(along)
    share = along - whole
    before, after = hashed_random(seed, whole), hashed_random(seed, whole + 1)
    wave: Floats = 2 * (before + (after - before) * share * share * (3 - 2 * share)) - 1
    return wave
