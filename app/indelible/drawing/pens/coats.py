"""What a stroke looks like, as coats: shapes of one colour each, in painting order."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from indelible.drawing.geometry.lines import Floats, Lines

# "lines" are drawn with the nib, "patches" are each filled, and the rings of a "region" are filled together, even-odd.
CoatForm = Literal["lines", "patches", "region"]
# The colour of the paper, to back something that stands in front of other things. A ghost has no such coats.
PAPER = "paper"


class Coat(NamedTuple):
    lines: Lines
    # An `Ink`, which is a brighter pigment when it is not opaque; `PAPER`; or "#rrggbb".
    ink: str
    opacity: float = 1.0
    form: CoatForm = "lines"
    # Its edge is too faint to need antialiasing, without which a large area fills three times as quickly.
    faint: bool = False


def _shuffled(count: int) -> Floats:
    """Numbers from 0 to 1. Hashed, because numpy's generators may change and an old map must look the same."""
    mixed = np.arange(1, count + 1, dtype=np.uint64)
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0xD6E8FEB86659FD93):
        mixed = (mixed ^ (mixed >> np.uint64(31))) * np.uint64(factor)
    return (mixed >> np.uint64(11)) / 2.0**53


_LOTS = _shuffled(16_381)


def chance(seed: int, keys: ArrayLike) -> Floats:
    """A number from 0 to 1 for each whole-number key. A line that grows keeps the trees that it already had."""
    start = (seed + 1) ** 3 * 0x9E3779B1 % 1_000_003
    return _LOTS[(np.asarray(keys, np.int64) + start) % len(_LOTS)]


def waver(seed: int, along: Floats) -> Floats:
    """Smooth noise from -1 to 1, which changes direction about once for each unit of `along`."""
    whole = np.floor(along)
    share = along - whole
    before, after = chance(seed, whole), chance(seed, whole + 1)
    wave: Floats = 2 * (before + (after - before) * share * share * (3 - 2 * share)) - 1
    return wave
