"""Whole maps as a newcomer draws them with a mouse: a land, its lakes, islands, rivers, realms and towns."""

import random

import numpy as np
import shapely
from msgspec.structs import replace

from indelible.drawing.ground.ground import ground_of
from indelible.drawing.stamps import stamped
from tests.drawing.ground.crude import blank, crude, drawn

NAMES = [
    *("Sea Lion Island", "Lake Isle", "Bay Horse", "Cape Water", "The Sound of Land", "Ash", "Orrow", "Kesh"),
    *("The Free Cities of Tull", "Île aux Mouettes", "Großer See", "Чёрное море", "龙之岛", "بحر النور", "Widow’s Due"),
]


def named(scene, name, *strokes):
    """With one more Mark, whose coasts are fitted as a player's are."""
    fitted = tuple(mark.strokes[0] for mark in drawn(scene, *strokes).marks[len(scene.marks) :])
    mark = replace(drawn(scene, strokes[0]).marks[-1], name=name, strokes=fitted)
    return replace(scene, marks=(*scene.marks, mark))


def polygon(chance, pen, at, across, down):
    """A loop of a few straight moves, at any slant."""
    turns = np.linspace(0, 2 * np.pi, chance.randint(5, 9), endpoint=False) * chance.choice([-1, 1])
    corners = (across * np.cos(turns) + 1j * down * np.sin(turns)) * [chance.uniform(0.8, 1.1) for _ in turns]
    corners = at + np.append(corners, corners[0]) * np.exp(1j * chance.uniform(-1, 1) * (1.5 if across < 900 else 0.1))
    return crude(pen, *zip(corners.real, corners.imag, strict=True), seed=chance.getrandbits(16))


def rough_map(seed):
    """A scene, and what each of its Marks is: land, water, a realm, a river or a town."""
    chance, scene, sorts = random.Random(seed), blank(), {}

    def add(sort, *strokes):
        nonlocal scene
        scene = named(scene, chance.choice(NAMES), *strokes)
        sorts[len(scene.marks)] = sort

    def spot(wet, room):
        """A point on land or in water, with so much room round it if any has."""
        water = ground_of(scene).water
        points = [shapely.Point(chance.uniform(300, 3540), chance.uniform(300, 1860)) for _ in range(80)]
        found = [point for point in points if water.contains(point) == wet]
        best = max(found, key=lambda point: min(water.boundary.distance(point), room))
        return complex(best.x, best.y), water.boundary.distance(best)

    if seed % 2:
        add("land", polygon(chance, "coast", 1500 + 1080j, 1350, 950))
    else:
        shore = [(chance.uniform(2500, 2900), y) for y in (10, 700, 1400, 2150)]
        add("water", crude("coast", *shore, seed=seed))
    for sort in ["land", "land", "water", "water"]:
        at, room = spot(sort == "land", 420)
        if (reach := min(0.8 * room, chance.uniform(200, 380))) > 150:
            add(sort, polygon(chance, "coast", at, reach, reach * chance.uniform(0.55, 0.9)))
    later = ["river", "realm", "realm", "realm", *["town"] * 7]
    chance.shuffle(later)
    for sort in later:
        at, _ = spot(False, 80)
        if sort == "river":
            course = np.linspace(at, spot(True, 50)[0], 5) + [chance.uniform(-90, 90) * (1 + 1j) for _ in range(5)]
            add(sort, crude("river", *zip(course.real, course.imag, strict=True)))
        elif sort == "realm":
            castle = [stamped("castle", at.real, at.imag)] * chance.randint(0, 1)
            add(sort, polygon(chance, "border", at, chance.uniform(350, 700), chance.uniform(220, 450)), *castle)
        else:
            add(sort, stamped(chance.choice(["town", "tower", "windmill"]), at.real, at.imag))
    return scene, sorts
