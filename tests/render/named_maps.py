"""Maps with names on them, for the tests of lettering."""

import random

import numpy as np

from indelible.render.names import lay_out_names
from indelible.world.marks import Mark
from indelible.world.scene import Die, Scene
from indelible.world.stroke import Stroke, pack

FIRST = ["Kettle’s", "The Grey", "Slow", "Whistling", "Old", "The Empty", "Salt", "Lamp", "Widow’s", "Far", "Heron"]
SECOND = ["Rest", "Aunts", "Mercy", "Wood", "Granary", "Reach", "Island", "Ferry", "Well", "Orchard", "Watchtower"]
SCRIPTS = ["مدينة النور القديمة", "נהר הכוכבים", "नदी का पुराना किनारा", "龙之山脉"]
LONG = (
    "The place where the ferryman’s daughter buried the bell on the night "
    "that the river ran backwards and none of us slept."
)


def lay_out(scene, scale, **how):
    return lay_out_names(scene, scale, **how)


def line(start, end, pen="pen", ink="ink", sway=0.0, width=6.0):
    t = np.linspace(0, 1, 60)
    start, end = complex(*start), complex(*end)
    path = start + (end - start) * (t + 1j * sway * (np.sin(5 * t) + 0.2 * np.sin(19 * t)))
    return Stroke(pack(np.column_stack([path.real, path.imag])), ink, width, pen)


def loop(x, y, radius, pen="pen", ink="ink"):
    t = np.linspace(0, 2 * np.pi, 60)
    reach = radius * (1 + 0.1 * np.sin(3 * t + x))
    return Stroke(pack(np.column_stack([x + 1.2 * reach * np.cos(t), y + 0.85 * reach * np.sin(t)])), ink, 6.0, pen)


def hut(x, y, size=35):
    corners = [(-1, 0), (-1, 1), (1, 1), (1, 0), (0, -1), (-1, 0), (1, 0)]
    return Stroke(pack([(x + size * dx, y + size * dy) for dx, dy in corners]))


def scene_of(*drawings, **rest):
    """Each drawing is a name and its strokes."""
    marks = (Mark(n, name, tuple(strokes)) for n, (name, *strokes) in enumerate(drawings, 1))
    return Scene(marks=tuple(marks), **rest)


def crowded(count, seed=1, name=None):
    chance, marks = random.Random(seed), []
    for n in range(1, count + 1):
        x, y, kind = chance.uniform(60, 3780), chance.uniform(60, 2100), chance.random()
        if kind < 0.12:
            pen, ink = chance.choice([("river", "sea"), ("road", "earth"), ("ridge", "ink"), ("border", "rust")])
            stroke = line((x, y), (x + chance.uniform(400, 800), y + chance.uniform(-500, 500)), pen, ink, 0.08)
        elif kind < 0.2:
            pen, ink = chance.choice([("wash", "sea"), ("forest", "moss"), ("coast", "ink")])
            stroke = loop(x, y, chance.uniform(100, 260), pen, ink)
        else:
            stroke = hut(x, y, chance.uniform(18, 40))
        text = f"{chance.choice(FIRST)} {chance.choice(SECOND)}"
        marks.append(Mark(n, name or text, (stroke,), changes=n - 5 if n % 17 == 0 else None))
    return Scene(marks=tuple(marks), dice=tuple(Die(n, 1 + 3 * n, 1 + 2 * n) for n in range(5)))
