"""Beginnings for a star chart."""

import cmath
from itertools import pairwise

import numpy as np
from shapely import LineString, Polygon

from indelible.drawing.geometry.lines import pairs
from indelible.drawing.starts.landforms import wandering_line
from indelible.drawing.starts.sketch import Sketch

SUNS = ("dwarf-star", "red-star", "binary-star", "dwarf-star", "pulsar")
PLANETS = ("world", "gas-giant", "desert-planet", "ice-planet", "ocean-planet", "jungle-planet", "lava-planet")


def sector(sketch: Sketch) -> None:
    """Draws a few suns with lanes between them, and two nebulae."""
    random, mirrored = sketch.random, sketch.random.integers(2, size=2)

    def at(across: float, down: float) -> complex:
        return sketch.at(*abs(mirrored - (across, down) + random.uniform(-0.04, 0.04, 2)))

    sketch.draw(sketch.outline(at(0.74, 0.28), 720), "nebula")
    sketch.draw(sketch.outline(at(0.18, 0.78), 480), "nebula", "sea")
    suns = [at(0.12, 0.2), at(0.38, 0.42), at(0.62, 0.76), at(0.88, 0.62)]
    for point, id in zip(suns, random.permutation(SUNS), strict=False):
        sketch.stamp(str(id), point)
    _planets(sketch, suns[1], 420, 2)
    for start, end in pairwise(suns):
        sketch.draw(LineString(pairs([start, end])), "lane")
    sketch.draw(wandering_line(random, at(0.36, 0.92), at(0.5, 0.6), 0.2), "belt")


def system(sketch: Sketch) -> None:
    """Draws one sun, its planets and a belt."""
    random = sketch.random
    sun, reach = sketch.at(random.uniform(0.4, 0.6), 0.5), min(sketch.sheet.width * 0.34, sketch.sheet.height * 0.62)
    sketch.draw(sketch.outline(sketch.at(*random.choice([0.14, 0.86], 2)), 600), "nebula")
    sketch.stamp(sketch.one_of("dwarf-star", "red-star"), sun, 1.8)
    widest = _planets(sketch, sun, reach, 4)
    turn = np.linspace(0, 2.4, 40) + random.uniform(0, 7)
    sketch.draw(LineString(pairs(sun + 1.2 * widest * (np.cos(turn) + 0.6j * np.sin(turn)))), "belt")


def _planets(sketch: Sketch, sun: complex, reach: float, count: int) -> complex:
    """Draws planets on their orbits round a sun, and returns the outermost orbit's long axis."""
    random = sketch.random
    widest, first = cmath.rect(reach, random.uniform(-0.2, 0.2)), random.uniform(0, 7)
    for n, id in enumerate(random.permutation(PLANETS)[:count], 1):
        turn = np.linspace(0, 2 * np.pi, 60, endpoint=False) + first + 2.4 * n
        orbit = sun + widest * (n + 0.6) / (count + 0.6) * (np.cos(turn) + 0.6j * np.sin(turn))
        sketch.draw(Polygon(pairs(orbit)), "orbit")
        sketch.stamp(str(id), orbit[0], random.uniform(0.7, 1))
    return widest
