"""Beginnings for a village: the land that a community has just come to."""

from indelible.drawing.geometry.areas import points_of
from indelible.drawing.starts.landforms import wandering_line
from indelible.drawing.starts.sketch import Sketch


def valley(sketch: Sketch) -> None:
    """Draws a stream between a cliff and the woods."""
    random, mirrored = sketch.random, sketch.random.integers(2, size=2)

    def at(across: float, down: float) -> complex:
        return sketch.at(*abs(mirrored - (across, down + random.uniform(-0.04, 0.04))))

    sketch.draw(wandering_line(random, at(-0.02, 0.36), at(1.02, 0.68), 0.07, 1.2, 900), "river")
    left, right = sorted([at(0.55, 0.1), at(0.97, 0.3)], key=lambda end: end.real)
    sketch.draw(wandering_line(random, left, right, bend=0.12, meander=0.9, loop=500), "cliff")
    sketch.fill("forest", sketch.page, 430, at(0.1, 0.85))
    sketch.fill("forest", sketch.page, 260, at(0.25, 0.1))
    sketch.fill("marsh", sketch.page, 200, at(0.9, 0.85))


def seashore(sketch: Sketch) -> None:
    """Draws a shore, with a stream that runs from a wood to a marsh at its mouth."""
    random = sketch.random
    seaward = complex(random.choice([-1, 1]), random.uniform(-0.6, 0.6))
    sketch.seaside(sketch.at(0.5 + 0.3 * seaward.real, 0.5), seaward, bend=0.14)
    inland, down = 0.5 - 0.52 * seaward.real, random.uniform(0.2, 0.8)
    stream = wandering_line(random, sketch.at(inland, down), sketch.at(1 - inland, 1 - down), 0.06, 1.1, 800)
    sketch.draw(sketch.until_water(stream), "river")
    sketch.fill("forest", sketch.land, 420, sketch.at(inland, round(1 - down)))
    sketch.fill("marsh", sketch.land, 190, complex(points_of(sketch.until_water(stream))[-1]))


def lakeside(sketch: Sketch) -> None:
    """Draws a lake and the stream that feeds it, with a wood and hills."""
    random = sketch.random
    across, down = random.choice([0.26, 0.74]), random.choice([0.3, 0.7])
    sketch.lake(sketch.at(across, down), 560)
    source = sketch.at(round(1 - across), 1 - down + random.uniform(-0.2, 0.2))
    sketch.draw(sketch.until_water(wandering_line(random, source, sketch.at(across, down), 0.1, 1.1, 800)), "river")
    sketch.fill("forest", sketch.land, 430, sketch.at(1 - across, round(down)))
    sketch.fill("hills", sketch.land, 260, sketch.at(round(across), round(1 - down)))
