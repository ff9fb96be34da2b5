"""Frost that grows in from the edges of the sheet, as on a window."""

from collections.abc import Iterator

import numpy as np

from indelible.drawing.geometry.areas import corners_of
from indelible.drawing.geometry.lines import Points, joined, rows
from indelible.drawing.geometry.noise import hashed_random, smooth_noise
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.scenery.shapes import bars
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Box

# In map units: how far in each layer reaches beyond the one before, and the gap between two ferns.
_LAYER, _FERN_GAP = 42.0, 58.0
_SHORTEST_FERN, _LONGEST_FERN = 70.0, 250.0
# Where a fern's pairs of fronds leave its stem.
_FRONDS = np.linspace(0.25, 0.88, 7)


def frost_coats(sheet: Box, style: MapStyle) -> Iterator[Coat]:
    """Draws a white bloom round the sheet, and ferns of ice that point inward."""
    at, inward = _along_edge(sheet, _FERN_GAP / 3)
    along, whole = np.arange(len(at)), rows(corners_of(sheet)[None, :])
    for number, paint in enumerate(style.paint("frost").layers, 1):
        depth = number * _LAYER * (1 + 0.3 * smooth_noise(1, along / 14) + 0.14 * smooth_noise(number + 1, along / 2.5))
        yield coat(joined([whole, rows((at + inward * depth)[None, :])]), paint, "region")
    roots, keys = at[::3], along[::3]
    lengths = _SHORTEST_FERN + (_LONGEST_FERN - _SHORTEST_FERN) * hashed_random(1, keys) ** 2.5
    stems = inward[::3] * lengths * np.exp(1.3j * (hashed_random(2, keys) - 0.5))
    forks = (roots[:, None] + stems[:, None] * _FRONDS).ravel()
    fronds = (stems[:, None] * 0.3 * (1 - _FRONDS)).ravel()
    fern = style.paint("frost_fern")
    twigs = [bars(forks, forks + fronds * np.exp(0.9j * side), 1.5 * fern.weight, 0.2) for side in (-1, 1)]
    yield coat(joined([bars(roots, roots + stems, 2.2 * fern.weight, 0.15), *twigs]), fern, "patches")


def _along_edge(sheet: Box, step: float) -> tuple[Points, Points]:
    """Points round the sheet, and at each the way inward, which leans toward the diagonal near a corner."""
    corners = corners_of(sheet)
    sides = zip(corners, np.roll(corners, -1), strict=True)
    at = np.concatenate([np.linspace(a, b, round(abs(b - a) / step), endpoint=False) for a, b in sides])
    inner = sheet.grown(-min(6 * _LAYER, sheet.height / 3, sheet.width / 3))
    ways = at.real.clip(inner.left, inner.right) + 1j * at.imag.clip(inner.top, inner.bottom) - at
    return at, ways / np.maximum(np.abs(ways.real), np.abs(ways.imag))
