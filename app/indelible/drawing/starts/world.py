"""Beginnings for a world."""

import math

import numpy as np
from shapely import Polygon

from indelible.drawing.geometry.areas import points_of
from indelible.drawing.geometry.lines import Points
from indelible.drawing.starts.landforms import (
    Heights,
    distance_inside,
    grid,
    height_noise,
    land_above,
    lines_by_length,
    polygons_by_area,
    wandering_line,
)
from indelible.drawing.starts.sketch import Sketch


def continents(sketch: Sketch) -> None:
    """Draws two or three land masses with straits between them."""
    random, points = sketch.random, grid(sketch.sheet)
    layout = [
        [(0.24, 0.45), (0.72, 0.55)],
        [(0.2, 0.5), (0.64, 0.24), (0.74, 0.78)],
        [(0.22, 0.3), (0.46, 0.74), (0.8, 0.36)],
    ][random.integers(3)]
    # Mirrored at random, and nudged.
    centres = np.abs(random.integers(2, size=2) - np.array(layout)) + random.uniform(-0.05, 0.05, (len(layout), 2))
    bent = points + 150 * (height_noise(random, points, 1800, 2.6) + 1j * height_noise(random, points, 1800, 2.6))
    nearest, next_nearest = np.sort([np.abs(bent - sketch.at(*centre)) for centre in centres], axis=0)[:2]
    # Land rises away from the straits between continents, and away from the edge of the sheet.
    heights = np.minimum((next_nearest - nearest) / 2 - 20, distance_inside(points, sketch.sheet))
    heights = 330 * np.tanh(heights / 330) - 0.1 * nearest + 75 * height_noise(random, points, 1100)
    _flood(sketch, points, heights, share=0.48)


def island(sketch: Sketch) -> None:
    """Draws one large island in the middle of the sheet."""
    random, points = sketch.random, grid(sketch.sheet)
    off = points - sketch.at(*random.uniform(0.46, 0.54, 2))
    out = np.hypot(off.real / sketch.sheet.width, off.imag / sketch.sheet.height * 0.9)
    _flood(sketch, points, 0.085 * height_noise(random, points, 1700, 1.95) - 1.25 * out, share=0.5)


def long_coast(sketch: Sketch) -> None:
    """Draws a coast from side to side, with an islet off it."""
    seaward = complex(sketch.random.uniform(-0.25, 0.25), sketch.random.choice([-1, 1]))
    sketch.seaside(sketch.at(0.5, 0.5 + 0.2 * seaward.imag), seaward)
    _add_terrain(sketch, polygons_by_area(sketch.land)[0])
    if (point := sketch.find_room(sketch.sea, 260)) is not None:
        sketch.draw(islet := sketch.outline(point, 190), "coast")
        sketch.land |= islet
    sketch.compass()


def _flood(sketch: Sketch, points: Points, heights: Heights, share: float) -> None:
    """Floods all but `share` of the sheet, and adds terrain to what is left."""
    margin = distance_inside(points, sketch.sheet)
    heights = heights / heights.std() - (np.maximum(300 - margin, 0) / 190) ** 2
    heights = np.minimum(heights - np.quantile(heights, 1 - share), (margin - 70) / 100)
    sketch.islands(land_above(points, heights, least=5_000)[:8])
    for land in polygons_by_area(sketch.land):
        if land.area > 350_000:
            _add_terrain(sketch, land)
    sketch.compass()


def _add_terrain(sketch: Sketch, land: Polygon) -> None:
    """Draws a range of mountains well back from the shore, with its rivers, woods and hills."""
    size = min(math.sqrt((land & sketch.page).area), 2000)
    for upland in polygons_by_area((land & sketch.page).simplify(20, preserve_topology=False).buffer(-190))[:1]:
        ends = sketch.random.choice(points_of(upland.segmentize(80)), (6, 2))
        tries = [
            ridge
            for start, end in ends
            for ridge in lines_by_length(wandering_line(sketch.random, start, end + 1, 0.2) & upland)
        ]
        for ridge in sorted(tries, key=lambda ridge: abs(ridge.length - size * 0.65))[:1]:
            sketch.draw(ridge, "ridge")
            for reach in (0.55, 0.4)[: int(size / 650)]:
                sketch.river(ridge, land, size * reach)
    if size > 700:
        sketch.fill("forest", land, 60 + size * 0.12)
    if size > 1400:
        sketch.fill("hills", land, 200)
