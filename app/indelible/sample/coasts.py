"""The shape of the land: a mainland, and islands off it."""

import numpy as np
import shapely
from numpy.random import Generator
from shapely import Polygon

from indelible.drawing.starts.landforms import Heights, Spots, grid, inset, land_above, polygons, relief
from indelible.world.marks import FIRST_SHEET

# Each sea is a few round basins: shares of the way across and down the sheet, and a radius in sheet heights.
_SEAS = (
    ((1.02, 0.1, 0.3), (1.0, 0.85, 0.48), (0.72, 0.66, 0.15), (0.55, 1.12, 0.24)),
    ((1.08, 0.5, 0.2), (0.95, -0.02, 0.36), (0.92, 1.0, 0.44), (0.6, -0.14, 0.22), (0.55, 1.08, 0.3)),
    ((0.55, 1.02, 0.42), (0.6, 0.62, 0.17), (0.22, 1.16, 0.3), (0.92, 1.02, 0.36)),
    ((0.0, 0.0, 0.38), (0.26, -0.12, 0.2), (1.0, 0.98, 0.56), (0.66, 1.06, 0.27)),
    ((0.0, 1.0, 0.3), (0.4, 1.12, 0.24), (0.78, 0.92, 0.3), (1.02, 0.6, 0.4), (0.98, 0.0, 0.26), (0.6, -0.16, 0.2)),
)
_ISLANDS = (160, 115, 60, 45)


def lands(chance: Generator, sea_share: float) -> list[Polygon]:
    """The mainland, which overhangs the sheet, and then the islands from the largest."""
    spots = grid(FIRST_SHEET.grown(220))
    basins = np.array(_SEAS[chance.integers(len(_SEAS))])
    across, down = np.abs(chance.integers(2, size=2) - basins[:, :2]).T
    centres = across * FIRST_SHEET.width + 1j * down * FIRST_SHEET.height
    bent = spots + 95 * (relief(chance, spots, 1300, 2.8) + 1j * relief(chance, spots, 1300, 2.8))
    heights = (np.abs(bent[..., None] - centres) - basins[:, 2] * FIRST_SHEET.height).min(axis=-1)
    heights += 62 * relief(chance, spots, 750, 1.9)
    margin = inset(spots, FIRST_SHEET)
    heights -= np.quantile(heights[margin > 0], sea_share)
    mainland = land_above(spots, heights, least=500_000)[0]
    # A scrap of sea that only just reaches the sheet would look like a blot.
    scraps = [part.buffer(60) for part in polygons(shapely.box(*FIRST_SHEET) - mainland) if part.area < 160_000]
    mainland = Polygon(polygons(shapely.union_all([mainland, *scraps]))[0].exterior)
    return [mainland, *_islands(chance, spots, np.minimum(-heights, margin), mainland)]


def _islands(chance: Generator, spots: Spots, depth: Heights, mainland: Polygon) -> list[Polygon]:
    """They keep near the coast, which leaves the open sea for its name and its monsters."""
    rough, luck = relief(chance, spots, 420, 1.9), relief(chance, spots, 900, 3)
    heights = np.full(spots.shape, -1.0)
    for radius in _ISLANDS:
        off = spots - spots.flat[(25 * luck - np.abs(depth - radius - 150)).argmax()]
        turned = off * np.exp(1j * chance.uniform(-0.7, 0.7))
        heights = np.maximum(heights, 1 + 0.2 * rough - np.hypot(turned.real / 1.3, turned.imag / 0.8) / radius)
        depth = np.minimum(depth, np.abs(off) - radius * 1.2)
    kept = [mainland]
    for island in land_above(spots, heights, least=1_500):
        if shapely.box(*FIRST_SHEET.grown(-50)).contains(island) and not shapely.dwithin(island, kept, 95).any():
            kept.append(island)
    return kept[1:]
