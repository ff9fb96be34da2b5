"""Terrain as someone draws it with a mouse: a few straight moves, with a shaking hand."""

import random
from typing import get_args

import numpy as np
import shapely
from msgspec.structs import replace

from indelible.drawing.catalogue import pen_info
from indelible.drawing.coast_sides import with_sides
from indelible.drawing.ground.ground import Ground
from indelible.drawing.stamps import stamped
from indelible.drawing.washes import wash_loop
from indelible.refusal import Refusal
from indelible.world.marks import Change, Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Pen, Stroke, bounds, pack

TERRAIN = tuple(pen for pen in get_args(Pen) if pen not in ("pen", "dotted", "stamp"))


def crude(pen, *corners, seed=1, ink=None, width=6.0):
    at = np.array([complex(*corner) for corner in corners])
    far = np.append(0, np.abs(np.diff(at)).cumsum())
    shake = random.Random(seed)
    at = np.interp(np.linspace(0, far[-1], int(far[-1] / 16) + 1), far, at)
    points = [(each.real + shake.uniform(-2, 2), each.imag + shake.uniform(-2, 2)) for each in at]
    if pen == "wash":
        return wash_loop(points, ink or "plum")
    return Stroke(pack(points), ink or (pen_info(pen, "world").ink if pen != "pen" else "ink"), width, pen, seed=seed)


def box(pen, left, top, right, bottom, **more):
    """A loop that does not quite close."""
    corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top + (bottom - top) / 12)
    return crude(pen, *corners, **more)


def blank(kind="world", **more):
    return Scene(kind=kind, **more)


def plus(scene, *strokes, **more):
    """With one more Mark, exactly as given."""
    return replace(scene, marks=(*scene.marks, Mark(len(scene.marks) + 1, "", strokes, **more)))


def drawn(scene, *strokes):
    """With a Mark for each stroke."""
    for stroke in strokes:
        scene = dried(scene, stroke)
    return scene


def dried(scene, *strokes, **more):
    """With one more Mark, whose coasts keep the sides that they were shown with, as a player's do."""
    return plus(scene, *with_sides(plus(scene, *strokes, **more), len(scene.marks) + 1), **more)


def veiled(scene, number):
    mark = scene.marks[number - 1]
    fog = replace(mark, strokes=(), fog=bounds(mark.strokes))
    return replace(scene, marks=tuple(fog if each is mark else each for each in scene.marks))


def wet(scene, *points):
    """Which of the points are in water."""
    water = Ground(scene).water
    return [water is not None and bool(shapely.contains_xy(water, *point)) for point in points]


def any_stroke(chance, pens=TERRAIN, size=900):
    """A line, a loop, a tangle or a dot; on the sheet, across its edge or off it."""
    pen, x, y = chance.choice(pens), chance.uniform(-200, 4000), chance.uniform(-200, 2300)
    size *= chance.choice([0.002, 0.1, 0.5, 1, 1, 2.5])
    count, shape = chance.randint(2, 9), chance.choice(["loop", "loop", "line", "tangle"])
    turns = np.linspace(0, chance.uniform(4.5, 7.5), count + 2) * chance.choice([-1, 1])
    at = {
        "loop": lambda: np.exp(1j * turns) * [chance.uniform(0.25, 0.6) for _ in turns],
        "line": lambda: (
            np.exp(1j * turns[1]) * (np.linspace(-1, 1, count) + [chance.gauss(0, 0.12) * 1j for _ in range(count)])
        ),
        "tangle": lambda: np.array([complex(chance.random(), chance.random()) for _ in range(3 * count)]) / 2,
    }[shape]() * size + complex(x, y)
    if pen == "stamp":
        return stamped(chance.choice(["castle", "wolf", "ship"]), x, y, chance.uniform(60, 400))
    try:
        width = chance.choice([6, 6, 6, 3, 12, 0.5, 30])
        return crude(pen, *zip(at.real, at.imag, strict=True), seed=chance.getrandbits(32), width=width)
    except Refusal:
        return crude("pen", (x, y))


def any_turn(chance, scene):
    """The scene after one more thing that a table can do."""
    inked = [mark for mark in scene.marks if mark.strokes]
    roll = chance.random()
    if inked and roll < 0.07:
        return veiled(scene, chance.choice(inked).id)
    if inked and roll < 0.22:
        change = chance.choice(get_args(Change))
        ink = (any_stroke(chance, ("stamp", "pen", "coast", "border")),) * (change in ("grows", "becomes", "moves"))
        return dried(scene, *ink, changes=chance.choice(inked).id, change=change)
    pens = chance.choice([("coast",), ("coast", "river", "canal", "border", "road"), TERRAIN, ("stamp", "pen", "wash")])
    return drawn(scene, any_stroke(chance, pens))


def flipped(coast):
    return replace(coast, water="left" if coast.water == "right" else "right", open_sea=None)
