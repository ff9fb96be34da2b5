"""“Give us a start”: rough beginnings for a map, which leave most of it open for the table."""

import cmath
import math
from itertools import pairwise

import numpy as np
import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from indelible.refusal import require
from indelible.world.landforms import (
    Heights,
    Spots,
    coordinates,
    grid,
    land_above,
    lines,
    patch,
    polygons,
    relief,
    spots_of,
    wander,
)
from indelible.world.marks import FIRST_SHEET
from indelible.world.sketch import Sketch
from indelible.world.stroke import Box, Stroke

STARTS = {
    "continents": "Continents",
    "island": "An island",
    "valley": "A valley",
    "city": "A city",
    "stars": "A star field",
}


def rough_start(kind: str, sheet: Box, seed: int) -> tuple[Stroke, ...]:
    """The same kind, sheet and seed give the same strokes."""
    require(kind in STARTS, f"There is no start called “{kind}”. Choose from: {', '.join(STARTS)}.")
    # It is drawn on a sheet of the usual area and then scaled, so more paper costs no more time.
    scale = math.sqrt(sheet.width * sheet.height / (FIRST_SHEET.width * FIRST_SHEET.height))
    sketch = Sketch(Box(0, 0, sheet.width / scale, sheet.height / scale), seed % 2**64)
    {"continents": _continents, "island": _island, "valley": _valley, "city": _city, "stars": _stars}[kind](sketch)
    return tuple(stroke.moved((scale, 0, 0, scale, sheet.left, sheet.top)) for stroke in sketch.strokes)


def _continents(sketch: Sketch) -> None:
    chance, spots = sketch.chance, grid(sketch.sheet)
    layout = [
        [(0.24, 0.45), (0.72, 0.55)],
        [(0.2, 0.5), (0.64, 0.24), (0.74, 0.78)],
        [(0.22, 0.3), (0.46, 0.74), (0.8, 0.36)],
    ][chance.integers(3)]
    hearts = np.abs(chance.integers(2, size=2) - np.array(layout)) + chance.uniform(-0.05, 0.05, (len(layout), 2))
    bent = spots + 150 * (relief(chance, spots, 1800, 2.6) + 1j * relief(chance, spots, 1800, 2.6))
    nearest, next_nearest = np.sort([np.abs(bent - sketch.at(*heart)) for heart in hearts], axis=0)[:2]
    # Land rises away from the straits between continents, and away from the edge of the sheet.
    heights = np.minimum((next_nearest - nearest) / 2 - 20, _inset(sketch.sheet, spots))
    heights = 330 * np.tanh(heights / 330) - 0.1 * nearest + 75 * relief(chance, spots, 1100)
    _lands_and_sea(sketch, spots, heights, share=0.42)


def _island(sketch: Sketch) -> None:
    chance, spots = sketch.chance, grid(sketch.sheet)
    off = spots - sketch.at(*chance.uniform(0.46, 0.54, 2))
    out = np.hypot(off.real / sketch.sheet.width, off.imag / sketch.sheet.height * 0.9)
    _lands_and_sea(sketch, spots, 0.085 * relief(chance, spots, 1700, 1.95) - 1.25 * out, share=0.37)


def _inset(sheet: Box, spots: Spots) -> Heights:
    return np.minimum(
        np.minimum(spots.real, sheet.width - spots.real), np.minimum(spots.imag, sheet.height - spots.imag)
    )


def _lands_and_sea(sketch: Sketch, spots: Spots, heights: Heights, share: float) -> None:
    """Floods all but `share` of the sheet, and furnishes what is left."""
    inset = _inset(sketch.sheet, spots)
    heights = heights / heights.std() - (np.maximum(260 - inset, 0) / 150) ** 2
    heights = np.minimum(heights - np.quantile(heights, 1 - share), (inset - 60) / 100)
    lands = land_above(spots, heights, least=2_500)[:12]
    sea = sketch.page - shapely.union_all(lands)
    sketch.wash(sea, "sea")
    for land in lands:
        sketch.draw(land, "coast")
    for land in lands:
        if land.area > 350_000:
            _furnish(sketch, land)
    sketch.place("compass", sea, 300, near=sketch.at(*sketch.chance.integers(2, size=2)), gap=50)
    sketch.place(sketch.some("serpent", "ship", "whale", "kraken"), sea, 180, gap=80)


def _furnish(sketch: Sketch, land: Polygon) -> None:
    """A range of mountains along the grain of the land, with its rivers, woods and hills."""
    size = math.sqrt(land.area)
    for upland in polygons(land.simplify(20).buffer(-190))[:1]:
        rim = spots_of(upland.segmentize(80))
        ends = sketch.chance.choice(rim, (12, 2))
        start, end = min(ends, key=lambda pair: abs(abs((pair[0] - pair[1]).real) - size * 0.65))
        for ridge in lines(wander(sketch.chance, start, end + 1, 0.2) & upland)[:1]:
            sketch.draw(ridge, "ridge")
            for reach in (0.55, 0.4, 0.3)[: int(size / 520)]:
                sketch.river(ridge, land, size * reach)
    for share in (0.15, 0.11)[: int(size / 650)]:
        sketch.wood(land, 40 + size * share)
    sketch.cluster("hill", land, 115, int(size / 450) + 1)


def _valley(sketch: Sketch) -> None:
    chance, sheet = sketch.chance, sketch.sheet
    mirror, tilt = chance.integers(2), chance.uniform(-0.1, 0.1)

    def at(along: float, across: float) -> complex:
        along = 1 - along if mirror else along
        across += tilt * (along - 0.5) + chance.uniform(-0.025, 0.025)
        return sketch.at(along, across) if sheet.width >= sheet.height else sketch.at(across, along)

    uplands = shapely.box(*sheet.grown(-130))
    source, mouth = at(0.13, 0.5), at(1.03, chance.uniform(0.35, 0.65))
    river = wander(chance, source, mouth, 0.06, 75)
    course = spots_of(river)
    lake = patch(chance, course[int(len(course) * chance.uniform(0.45, 0.8))], chance.uniform(210, 320), 1.7)
    reaches = lines(river - lake)
    for reach in reaches:
        sketch.draw(reach, "river", "sea", 6 if reach.intersects(Point(river.coords[0])) else 9)
    sketch.wash(lake, "sea")
    sketch.draw(lake, ink="sea")
    sketch.keep_clear(lake)

    for side in -1, 1:
        gap = chance.uniform(0.35, 0.6)
        head, notch = at(0.05, 0.5 + side * 0.1), at(gap, 0.5 + side * 0.37)
        beyond, foot = at(gap + 0.1, 0.5 + side * 0.37), at(chance.uniform(0.8, 0.95), 0.5 + side * 0.38)
        shoulder = at(0.17, 0.5 + side * 0.3)
        upper = [*wander(chance, head, shoulder).coords, *wander(chance, shoulder, notch).coords[1:]]
        for ridge in LineString(upper), wander(chance, beyond, foot):
            sketch.draw(ridge & uplands, "ridge", width=7)
        spring = at(gap - 0.08, 0.5 + side * 0.27)
        stream = wander(chance, spring, course[int(len(course) * (gap - 0.08))], 0.14, 26)
        for reach in lines(stream - river - lake):
            if reach.coords[0] == stream.coords[0]:
                sketch.draw(reach, "river", "sea", 3.5)
    for radius in 300, 220, 170:
        sketch.wood(sketch.page, radius)
    sketch.place("compass", sketch.page, 260, near=at(0, chance.integers(2)))
    for id in "hill", "pine", "hill":
        sketch.cluster(id, sketch.page, 125, 3)


def _city(sketch: Sketch) -> None:
    chance, sheet = sketch.chance, sketch.sheet
    heart, far = sketch.at(*chance.uniform(0.47, 0.53, 2)), math.hypot(sheet.width, sheet.height)
    radius = min(sheet.width * 0.3, sheet.height * 0.6)
    town = patch(
        chance, heart, radius, stretch=max(radius / (sheet.height * 0.36), 1), corners=int(chance.integers(9, 14))
    )
    town = polygons(town & shapely.box(*sheet.grown(-140)))[0]

    flow = cmath.rect(1, chance.uniform(-0.9, 0.9) + math.pi * chance.integers(2))
    ford = heart + flow * 1j * radius * chance.uniform(0.15, 0.3)
    line = LineString(coordinates([ford - flow * far, ford + flow * far])) & shapely.box(*sheet.grown(160))
    stream = wander(chance, *spots_of(line), 0.05, 36)
    water = stream.buffer(42)
    sketch.wash(water, "sea")
    sketch.draw(water, ink="sea", width=5)
    sketch.keep_clear(water)

    square = heart - flow * 1j * radius * 0.2
    plaza = patch(chance, square, 120, 1.2, corners=7)
    sketch.wash(plaza, "earth")
    sketch.stamp(sketch.some("fountain", "well", "statue", "market"), square, 130)
    count = int(chance.integers(4, 6))
    openings: list[BaseGeometry] = [water.buffer(14)]
    for n in range(count):
        way = flow * 1j * cmath.rect(1, 2 * math.pi * (n + chance.uniform(-0.12, 0.12)) / count)
        road = lines(wander(chance, square, square + way * far * 0.6, 0.05, 10) - plaza)[0]
        crossing = road & water
        gates = spots_of(road & town.exterior)
        if crossing.length > 150 or len(gates) != 1 or (road & town.exterior).dwithin(water, 110):
            continue
        sketch.stamp("gate", gates[0], 150)
        gaps = [(road & town.exterior).buffer(76)]
        openings += gaps[:1]
        for span in lines(crossing):
            sketch.stamp("bridge", spots_of(span.centroid)[0], 170)
            gaps.append(span.centroid.buffer(62))
        sketch.draw(road - shapely.union_all(gaps), "road", "earth")
    sketch.draw(shapely.line_merge(town.exterior - shapely.union_all(openings)), "wall")
    sketch.wash(town - water, "gold")

    sketch.place(sketch.some("castle", "palace", "cathedral", "temple"), town, 230, gap=50)
    for _ in range(2):
        sketch.cluster("houses", town, 120, 2)
    country = sketch.page - town
    sketch.place("compass", country, 260, near=sketch.at(*chance.integers(2, size=2)))
    sketch.wood(country, 260)
    sketch.cluster("field", country, 140, 3)
    sketch.cluster("tree", country, 90, 4)


def _stars(sketch: Sketch) -> None:
    chance, spots = sketch.chance, grid(sketch.sheet)
    heart, way = sketch.at(0.5, 0.5), cmath.rect(1, chance.uniform(0.2, 0.6) * chance.choice([-1, 1]))
    off = (spots - heart) / way
    drift = off.imag + 200 * np.sin(off.real / 800 + chance.uniform(0, 7))
    dust = (
        0.3 * relief(chance, spots, 1300, 2.2)
        - np.abs(drift) / 420
        - np.maximum(200 - _inset(sketch.sheet, spots), 0) / 150
    )
    for share, ink in (0.24, "sea"), (0.09, "plum"):
        sketch.wash(shapely.union_all(land_above(spots, dust - np.quantile(dust, 1 - share), 8_000)), ink)

    sun = sketch.at(chance.uniform(0.25, 0.75), chance.uniform(0.3, 0.7))
    sketch.stamp("sun", sun, 190)
    widest = min(sketch.sheet.width * 0.22, sketch.sheet.height * 0.36, 600)
    turn = np.linspace(0, 2 * np.pi, 90)
    for share, id in (0.55, "world"), (1, "planet"):
        angles = turn + chance.uniform(0, 7)
        orbit = sun + widest * share * (np.cos(angles) + 0.62j * np.sin(angles)) / way**0.5
        size = 40 + 110 * share
        sketch.stamp(id, orbit[0], size)
        sketch.draw(LineString(coordinates(orbit[np.abs(orbit - orbit[0]) > size * 0.6])), width=2.5)
        sketch.keep_clear(Polygon(coordinates(orbit)))
    for _ in range(4):
        _constellation(sketch)
    for id in chance.choice(["galaxy", "comet", "black-hole", "asteroids", "moon"], 3, replace=False):
        sketch.place(str(id), sketch.page, 170, gap=110)
    inside = _inset(sketch.sheet, spots) > 50
    odds = np.exp(dust[inside]) + 0.12
    for spot in chance.choice(spots[inside], 170, replace=False, p=odds / odds.sum()):
        if sketch.is_clear(spot, 16):
            sketch.dot(spot + complex(*chance.uniform(-8, 8, 2)), 4 + 8 * chance.random() ** 3)


def _constellation(sketch: Sketch) -> None:
    chance = sketch.chance
    if (centre := sketch.room(sketch.page, 320)) is None:
        return
    count = chance.integers(4, 7)
    steps = chance.uniform(120, 200, count) * np.exp(
        1j * (chance.uniform(0, 7) + chance.choice([-0.7, 0.5, 1.2], count).cumsum())
    )
    stars = steps.cumsum() - steps.cumsum().mean()
    stars = centre + stars * min(1, 290 / np.abs(stars).max())
    for start, end in pairwise(stars):
        gap = (end - start) / abs(end - start) * 34
        sketch.draw(LineString(coordinates([start + gap, end - gap])), ink="gold", width=3)
    for star in stars:
        sketch.stamp("twinkle", star, chance.uniform(45, 80))
