"""Beginnings for a world."""

import math

import numpy as np
from shapely import Polygon

from indelible.drawing.geometry.areas import points_of
from indelible.drawing.geometry.lines import Points
from indelible.drawing.starts.landforms import Heights, grid, inset, land_above, lines, polygons, relief, wander
from indelible.drawing.starts.sketch import Sketch


def continents(sketch: Sketch) -> None:
    chance, spots = sketch.chance, grid(sketch.sheet)
    layout = [
        [(0.24, 0.45), (0.72, 0.55)],
        [(0.2, 0.5), (0.64, 0.24), (0.74, 0.78)],
        [(0.22, 0.3), (0.46, 0.74), (0.8, 0.36)],
    ][chance.integers(3)]
    # Flipped either way by chance, and nudged.
    hearts = np.abs(chance.integers(2, size=2) - np.array(layout)) + chance.uniform(-0.05, 0.05, (len(layout), 2))
    bent = spots + 150 * (relief(chance, spots, 1800, 2.6) + 1j * relief(chance, spots, 1800, 2.6))
    nearest, next_nearest = np.sort([np.abs(bent - sketch.at(*heart)) for heart in hearts], axis=0)[:2]
    # Land rises away from the straits between continents, and away from the edge of the sheet.
    heights = np.minimum((next_nearest - nearest) / 2 - 20, inset(spots, sketch.sheet))
    heights = 330 * np.tanh(heights / 330) - 0.1 * nearest + 75 * relief(chance, spots, 1100)
    _lands_and_sea(sketch, spots, heights, share=0.48)


def island(sketch: Sketch) -> None:
    chance, spots = sketch.chance, grid(sketch.sheet)
    off = spots - sketch.at(*chance.uniform(0.46, 0.54, 2))
    out = np.hypot(off.real / sketch.sheet.width, off.imag / sketch.sheet.height * 0.9)
    _lands_and_sea(sketch, spots, 0.085 * relief(chance, spots, 1700, 1.95) - 1.25 * out, share=0.5)


def long_coast(sketch: Sketch) -> None:
    seaward = complex(sketch.chance.uniform(-0.25, 0.25), sketch.chance.choice([-1, 1]))
    sketch.seaside(sketch.at(0.5, 0.5 + 0.2 * seaward.imag), seaward)
    _furnish(sketch, polygons(sketch.land)[0])
    if (spot := sketch.room(sketch.sea, 260)) is not None:
        sketch.draw(islet := sketch.outline(spot, 190), "coast")
        sketch.land |= islet
    sketch.compass()


def _lands_and_sea(sketch: Sketch, spots: Points, heights: Heights, share: float) -> None:
    """Floods all but `share` of the sheet, and adds terrain to what is left."""
    margin = inset(spots, sketch.sheet)
    heights = heights / heights.std() - (np.maximum(300 - margin, 0) / 190) ** 2
    heights = np.minimum(heights - np.quantile(heights, 1 - share), (margin - 70) / 100)
    sketch.islands(land_above(spots, heights, least=5_000)[:8])
    for land in polygons(sketch.land):
        if land.area > 350_000:
            _furnish(sketch, land)
    sketch.compass()


def _furnish(sketch: Sketch, land: Polygon) -> None:
    """A range of mountains well back from the shore, with its rivers, woods and hills."""
    size = min(math.sqrt((land & sketch.page).area), 2000)
    for upland in polygons((land & sketch.page).simplify(20, preserve_topology=False).buffer(-190))[:1]:
        ends = sketch.chance.choice(points_of(upland.segmentize(80)), (6, 2))
        tries = [ridge for start, end in ends for ridge in lines(wander(sketch.chance, start, end + 1, 0.2) & upland)]
        for ridge in sorted(tries, key=lambda ridge: abs(ridge.length - size * 0.65))[:1]:
            sketch.draw(ridge, "ridge")
            for reach in (0.55, 0.4)[: int(size / 650)]:
                sketch.river(ridge, land, size * reach)
    if size > 700:
        sketch.fill("forest", land, 60 + size * 0.12)
    if size > 1400:
        sketch.fill("hills", land, 200)
