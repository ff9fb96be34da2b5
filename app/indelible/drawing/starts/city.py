"""Beginnings for a city: its water and main ways, and a first district or two."""

import cmath
import math

import numpy as np
import shapely
from shapely import LineString, Polygon

from indelible.drawing.geometry.lines import pairs
from indelible.drawing.starts.landforms import lines_by_length, lumpy_oval, polygons_by_area, wandering_line
from indelible.drawing.starts.sketch import Sketch
from indelible.world.stroke import Pen

DISTRICTS: tuple[Pen, ...] = ("oldtown", "slum", "towers", "park")
# In square map units.
SMALLEST_BLOCK = 60_000


def old_city(sketch: Sketch) -> None:
    """Draws walls astride a river, and avenues from the gates to a market."""
    random, sheet = sketch.random, sketch.sheet
    centre, radius = sketch.at(*random.uniform(0.47, 0.53, 2)), min(sheet.width * 0.33, sheet.height * 0.62)
    flow = cmath.rect(1, random.uniform(0.15, 0.5) * random.choice([-1, 1]) + math.pi * random.integers(2))
    if random.random() < 0.5:
        sketch.seaside(centre + flow * radius, flow)
    walled = lumpy_oval(
        random, centre, radius, max(radius / (sheet.height * 0.4), 1), corners=int(random.integers(9, 13))
    )
    walled = polygons_by_area(walled & shapely.box(*sheet.grown(-120)))[0]
    across, far = flow * 1j * random.choice([-1, 1]), math.hypot(sheet.width, sheet.height) * 0.55
    ford = centre + across * radius * 0.2
    sketch.draw(
        sketch.until_water(wandering_line(random, ford - flow * far, ford + flow * far, 0.03, 0.8, 1100)), "river"
    )
    market = centre - across * radius * 0.14
    for turn in (0, 0.3, 0.5, 0.7):
        way = across * cmath.rect(far, 2 * math.pi * (turn + random.uniform(-0.03, 0.03)))
        sketch.draw(sketch.until_water(wandering_line(random, market, market + way, 0.02, 0.3, 700)), "avenue")
    with sketch.one_drawing():
        sketch.draw(shapely.line_merge(walled.exterior & sketch.land), "wall")
    sketch.walled = walled
    sketch.stamp(sketch.one_of("fountain", "statue", "market"), market)
    for block in empty_blocks(sketch)[:2]:
        sketch.draw(block, "oldtown")


def modern_city(sketch: Sketch) -> None:
    """Draws a waterfront, a grid of avenues and a railway."""
    random = sketch.random
    side, slant = random.choice([-1, 1]), random.uniform(-0.07, 0.07)
    sketch.seaside(sketch.at(0.5, 0.5 + side * 0.33), complex(slant * 2, side), bend=0.04)
    ways = [(sketch.at(across - slant, -0.02), sketch.at(across + slant, 1.02)) for across in (0.24, 0.5, 0.77)]
    down = 0.5 - side * 0.1
    for ends in [*ways, (sketch.at(-0.02, down + slant * 3), sketch.at(1.02, down - slant * 3))]:
        sketch.draw(lines_by_length(LineString(pairs(ends)) & sketch.land.buffer(-30))[0], "avenue")
    track = wandering_line(random, sketch.at(-0.02, 0.5 - side * 0.42), sketch.at(1.02, 0.5 + side * 0.1), 0.05)
    sketch.draw(lines_by_length(track & sketch.land)[0], "rail")
    middle = shapely.Point(sketch.sheet.centre)
    pens: tuple[Pen, ...] = "towers", "oldtown"
    for pen, block in zip(pens, sorted(empty_blocks(sketch), key=middle.distance), strict=False):
        sketch.draw(block, pen)


def empty_blocks(sketch: Sketch) -> list[Polygon]:
    """The plots between the main ways that have no district yet: those within the walls first, and by size."""
    inland = sketch.land.buffer(-20) & shapely.box(*sketch.sheet.grown(-40))
    ground = inland - sketch.drawn_with(*DISTRICTS).buffer(30)
    plots = polygons_by_area((ground - sketch.drawn_with("avenue", "river", "canal", "wall").buffer(22)).buffer(-50))
    blocks = [Polygon(plot.exterior).buffer(50, join_style="mitre", mitre_limit=2).simplify(35) for plot in plots]
    blocks = [block for block in blocks if block.area > SMALLEST_BLOCK]
    return [
        blocks[n] for n in np.argsort([not sketch.walled.contains(block.centroid) for block in blocks], kind="stable")
    ]
