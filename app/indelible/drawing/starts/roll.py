"""“Give us a start”: rough beginnings for a map, which leave most of it open for the table."""

import cmath
import math

import numpy as np
import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from indelible.drawing.starts.landforms import (
    Heights,
    Spots,
    coordinates,
    grid,
    inset,
    land_above,
    lines,
    patch,
    polygons,
    relief,
    spots_of,
    wander,
)
from indelible.drawing.starts.sketch import Sketch
from indelible.refusal import require
from indelible.world.marks import FIRST_SHEET, Kind
from indelible.world.stroke import Box, Ink, Stroke

STARTS = {
    "continents": "Continents",
    "island": "An island",
    "valley": "A valley",
    "city": "A city",
    "stars": "A star field",
}
_BY_KIND: dict[Kind, tuple[str, ...]] = {
    "world": ("continents", "island", "valley"),
    "village": ("valley", "island"),
    "city": ("city",),
    "stars": ("stars",),
}
# How much of the sky each wash of dust covers.
_DUST: tuple[tuple[float, Ink], ...] = ((0.22, "sea"), (0.07, "plum"))
# One side of a bridge seen from above, in widths of its river.
_PARAPET = np.array([-0.85 + 0.42j, -0.6 + 0.24j, 0.2j, 0.6 + 0.24j, 0.85 + 0.42j])


def starts_for(kind: Kind) -> dict[str, str]:
    """The key and the label of each start that this kind of map offers."""
    return {key: STARTS[key] for key in _BY_KIND[kind]}


def rough_start(kind: str, sheet: Box, seed: int) -> tuple[tuple[Stroke, ...], ...]:
    """The strokes of each of its Marks. The same kind, sheet and seed give the same strokes."""
    require(kind in STARTS, f"There is no start called “{kind}”. Choose from: {', '.join(STARTS)}.")
    # It is drawn on a sheet of the usual area and then scaled, so more paper costs no more time.
    scale = math.sqrt(sheet.width * sheet.height / (FIRST_SHEET.width * FIRST_SHEET.height))
    sketch = Sketch(Box(0, 0, sheet.width / scale, sheet.height / scale), seed % 2**64)
    {"continents": _continents, "island": _island, "valley": _valley, "city": _city, "stars": _stars}[kind](sketch)
    marks: list[list[Stroke]] = []
    for stroke in sketch.strokes:
        # Plain lines belong with the lines or the wash before them: a lake's shore, or a sky's faint stars.
        if not (marks and stroke.pen == "pen" and marks[-1][-1].pen in ("pen", "wash")):
            marks.append([])
        marks[-1].append(stroke.moved((scale, 0, 0, scale, sheet.left, sheet.top)))
    return tuple(map(tuple, marks))


def _continents(sketch: Sketch) -> None:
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
    _lands_and_sea(sketch, spots, heights, share=0.42)


def _island(sketch: Sketch) -> None:
    chance, spots = sketch.chance, grid(sketch.sheet)
    off = spots - sketch.at(*chance.uniform(0.46, 0.54, 2))
    out = np.hypot(off.real / sketch.sheet.width, off.imag / sketch.sheet.height * 0.9)
    _lands_and_sea(sketch, spots, 0.085 * relief(chance, spots, 1700, 1.95) - 1.25 * out, share=0.4)


def _lands_and_sea(sketch: Sketch, spots: Spots, heights: Heights, share: float) -> None:
    """Floods all but `share` of the sheet, and furnishes what is left."""
    margin = inset(spots, sketch.sheet)
    heights = heights / heights.std() - (np.maximum(300 - margin, 0) / 190) ** 2
    heights = np.minimum(heights - np.quantile(heights, 1 - share), (margin - 70) / 100)
    lands = land_above(spots, heights, least=2_500)[:12]
    sea = sketch.sea_around(lands)
    for land in lands:
        if land.area > 350_000:
            _furnish(sketch, land)
    sketch.place("compass", sea, 300, near=sketch.at(*sketch.chance.integers(2, size=2)), gap=50)
    sketch.place(sketch.some("serpent", "ship", "whale", "kraken"), sea, 180, gap=80)


def _furnish(sketch: Sketch, land: Polygon) -> None:
    """A range of mountains well back from the shore, with its rivers, woods and hills."""
    size = math.sqrt(land.area)
    for upland in polygons(land.simplify(20, preserve_topology=False).buffer(-190))[:1]:
        ends = sketch.chance.choice(spots_of(upland.segmentize(80)), (6, 2))
        tries = [ridge for start, end in ends for ridge in lines(wander(sketch.chance, start, end + 1, 0.2) & upland)]
        for ridge in sorted(tries, key=lambda ridge: abs(ridge.length - size * 0.7))[:1]:
            sketch.draw(ridge, "ridge")
            for reach in (0.55, 0.4, 0.3)[: int(size / 520)]:
                sketch.river(ridge, land, size * reach)
    for share in (0.12, 0.08)[: int(size / 650)]:
        sketch.wood(land, 40 + size * share)
    sketch.cluster("hill", land, 115, int(size / 450) + 1)


def _valley(sketch: Sketch) -> None:
    """Two ranges that open from a head, and a river between them that runs to a lake, the sea or the sheet's edge."""
    chance, sheet = sketch.chance, sketch.sheet
    mirrored, tilt, ending = chance.integers(2), chance.uniform(-0.14, 0.14), sketch.some("lake", "sea", "edge")

    def at(along: float, across: float) -> complex:
        across += tilt * (along - 0.5) + chance.uniform(-0.025, 0.025)
        along = 1 - along if mirrored else along
        return sketch.at(along, across) if sheet.width >= sheet.height else sketch.at(across, along)

    source, mouth = at(0.09, 0.5), at(0.8 if ending == "lake" else 1.05, chance.uniform(0.42, 0.58))
    land = sketch.seaside(at(0.8, 0.5), mouth - source) if ending == "sea" else shapely.box(*sheet.grown(300))
    if ending == "lake":
        land = polygons(land - _lake(sketch, mouth, 330))[0]
    river = _until_it_leaves(wander(chance, source, mouth, 0.06, 1.6, 520), land)
    sketch.draw(river, "river", "sea", 8)

    uplands = shapely.box(*sheet.grown(-110)) & land.buffer(-170)
    for side in -1, 1:
        gap = chance.uniform(0.35, 0.55)
        head, shoulder, notch = at(0.05, 0.5 + side * 0.07), at(0.17, 0.5 + side * 0.28), at(gap, 0.5 + side * 0.35)
        upper = LineString([*wander(chance, head, shoulder).coords, *wander(chance, shoulder, notch).coords[1:]])
        lower = wander(chance, at(gap + 0.11, 0.5 + side * 0.35), at(chance.uniform(0.78, 0.95), 0.5 + side * 0.37))
        for ridge in upper, lower:
            sketch.draw(ridge & uplands, "ridge", width=7)
        spring = notch + (at(gap, 0.5) - notch) * 0.2
        meeting = spots_of(river.interpolate(gap + chance.uniform(0, 0.15), normalized=True))[0]
        stream = wander(chance, spring, meeting + (meeting - spring) * 0.02, 0.14, 1.2, 240)
        sketch.draw(_until_it_leaves(stream, land - river.buffer(3, quad_segs=1)), "river", "sea", 4.5)

    if ending == "edge" and (tarn := sketch.room(land, 260)) is not None:
        _lake(sketch, tarn, 190)
    sketch.place("compass", land, 260, near=at(0, int(chance.integers(2))), gap=10)
    for radius in 270, 180:
        sketch.wood(land, radius)
    for id in "hill", "pine", "hill":
        sketch.cluster(id, land, 125, 3)


def _lake(sketch: Sketch, centre: complex, radius: float) -> Polygon:
    spots = grid(Box(centre.real, centre.imag, centre.real, centre.imag).grown(radius * 2))
    off = (spots - centre) / radius
    depths = 1 - np.hypot(off.real / 1.2, off.imag / 0.75) + 0.17 * relief(sketch.chance, spots, radius * 3, 2.1)
    lake = land_above(spots, depths, least=1_000)[0]
    sketch.wash(lake, "sea")
    sketch.draw(lake, ink="sea", width=7)
    sketch.stamp("ripples", centre, radius * 0.45, "sea")
    sketch.keep_clear(lake)
    return lake


def _until_it_leaves(line: LineString, area: BaseGeometry) -> LineString:
    return min(lines(line & area), key=Point(line.coords[0]).distance, default=LineString())


def _city(sketch: Sketch) -> None:
    """Walls astride a river, often with a harbour, and roads from the gates to a square."""
    chance, sheet = sketch.chance, sketch.sheet
    heart, radius = sketch.at(*chance.uniform(0.47, 0.53, 2)), min(sheet.width * 0.3, sheet.height * 0.6)
    flow = cmath.rect(1, chance.uniform(-0.8, 0.8) + math.pi * chance.integers(2))
    land = shapely.box(*sheet.grown(300))
    if chance.random() < 0.5:
        land = sketch.seaside(heart + flow * radius * 0.7, flow)
    outline = patch(chance, heart, radius, max(radius / (sheet.height * 0.36), 1), corners=int(chance.integers(9, 14)))
    outline = polygons(outline & shapely.box(*sheet.grown(-140)))[0]

    across = flow * 1j * chance.choice([-1, 1])
    ford, far = heart + across * radius * chance.uniform(0.08, 0.22), math.hypot(sheet.width, sheet.height)
    source, mouth = spots_of(
        LineString(coordinates([ford - flow * far, ford + flow * far])) & shapely.box(*sheet.grown(200))
    )
    stream = _until_it_leaves(wander(chance, source, mouth, 0.04, 0.95, 1000), land.buffer(45))
    water = stream.buffer(44)
    sketch.wash(water & land, "sea")
    sketch.draw(water.boundary & land, ink="sea", width=6)
    sketch.keep_clear(water)

    square = sketch.room(outline & land, 220, near=heart - across * radius * 0.15) or heart
    gates = _roads(sketch, square, across, outline, water, land)
    walls = shapely.orient_polygons(outline, exterior_cw=True).boundary & land.buffer(-20)
    sketch.draw(shapely.line_merge(walls - water.buffer(18) - gates, directed=True), "wall", width=8)
    town, country = (outline & land) - water, land - outline
    sketch.wash(town, "gold")
    sketch.place(sketch.some("castle", "palace", "cathedral", "temple"), town, 230, gap=40)
    for _ in range(2):
        sketch.cluster("houses", town, 130, 2)
    sketch.place("compass", country, 260, near=sketch.at(*chance.integers(2, size=2)))
    sketch.wood(country, 260)
    sketch.cluster("field", country, 150, 3)


def _roads(
    sketch: Sketch, square: complex, across: complex, outline: Polygon, water: Polygon, land: Polygon
) -> BaseGeometry:
    """Roads out from a square, the first of them `across` the river. Returns the gaps their gates need in the wall."""
    chance, count = sketch.chance, int(sketch.chance.integers(5, 7))
    plaza = patch(chance, square, 130, 1.2, corners=7)
    sketch.wash(plaza, "earth")
    sketch.stamp(sketch.some("fountain", "well", "statue", "market"), square, 130)
    gates = []
    for n in range(count):
        way = across * cmath.rect(sketch.page.length / 2, 2 * math.pi * (n + chance.uniform(-0.12, 0.12)) / count)
        road = _until_it_leaves(wander(chance, square, square + way, 0.03, 0.35, 700), sketch.page - plaza)
        gate, crossing = road & outline.exterior, road & water
        if not isinstance(gate, Point) or gate.is_empty or gate.dwithin(water, 110):
            continue
        if crossing.length > 135 or crossing.dwithin(sketch.page.exterior, 110) or not land.contains(road):
            continue
        sketch.stamp("gate", spots_of(gate)[0], 160)
        gates.append(gate.buffer(88, cap_style="square"))
        sketch.draw(road - gate.buffer(62), "road", "earth", 8)
        for span in lines(crossing):
            near, far = spots_of(span)[[0, -1]]
            for side in _PARAPET, _PARAPET.conj():
                sketch.draw(LineString(coordinates((near + far) / 2 + side * (far - near))), width=9)
    return shapely.union_all(gates)


def _stars(sketch: Sketch) -> None:
    """A band of dust, a sun with its planets, a few constellations and a scatter of fainter stars."""
    chance, spots = sketch.chance, grid(sketch.sheet)
    margin = inset(spots, sketch.sheet)
    off = (spots - sketch.at(0.5, 0.5)) * cmath.rect(1, chance.uniform(0.15, 0.55) * chance.choice([-1, 1]))
    drift = off.imag + 240 * np.sin(off.real / 700 + chance.uniform(0, 7))
    dust = 0.3 * relief(chance, spots, 800, 3.6) - np.abs(drift) / 420 - (np.maximum(500 - margin, 0) / 420) ** 2
    for share, ink in _DUST:
        sketch.wash(shapely.union_all(land_above(spots, dust - np.quantile(dust, 1 - share), 8_000)), ink)

    _solar_system(sketch)
    for _ in range(4):
        _constellation(sketch)
    for id in chance.choice(["galaxy", "comet", "black-hole", "asteroids", "moon"], 3, replace=False):
        sketch.place(str(id), sketch.page, 180, gap=110)
    odds = np.exp(dust[margin > 50]) + 0.12
    for spot in sketch.clear(chance.choice(spots[margin > 50], 220, replace=False, p=odds / odds.sum()), 16):
        sketch.dot(spot + complex(*chance.uniform(-8, 8, 2)), 5 + 8 * chance.random() ** 3)


def _solar_system(sketch: Sketch) -> None:
    chance = sketch.chance
    sun = sketch.at(chance.uniform(0.25, 0.75), chance.uniform(0.32, 0.68))
    widest = cmath.rect(min(sketch.sheet.width * 0.2, sketch.sheet.height * 0.34, 600), chance.uniform(-0.3, 0.3))
    sketch.stamp("sun", sun, abs(widest) / 3)
    for share, id in (0.58, "world"), (1, "planet"):
        turn = np.linspace(0, 2 * np.pi, 120) + chance.uniform(0, 7)
        orbit, size = sun + widest * share * (np.cos(turn) + 0.62j * np.sin(turn)), 170 * share
        sketch.stamp(id, orbit[0], size)
        sketch.draw(LineString(coordinates(orbit[np.abs(orbit - orbit[0]) > size * 0.6])), width=3)
        sketch.keep_clear(Polygon(coordinates(orbit)))


def _constellation(sketch: Sketch) -> None:
    """A ring of stars with a tail or two."""
    chance = sketch.chance
    if (centre := sketch.room(sketch.page, 310)) is None:
        return
    count = int(chance.integers(3, 6))
    turns = (np.arange(count) + chance.uniform(-0.2, 0.2, count) + chance.random()) / count
    stars = list(chance.uniform(80, 140, count) * np.exp(2j * np.pi * turns))
    links = [(n, (n + 1) % count) for n in range(count - chance.integers(2))]
    for root in [0, count, 2][: chance.integers(1, 4)]:
        links.append((root, len(stars)))
        stars.append(
            stars[root] + cmath.rect(chance.uniform(120, 160), cmath.phase(stars[root]) + chance.uniform(-1, 1))
        )
    spots = np.array(stars) - np.mean(stars)
    spots = centre + spots * min(1.2, 290 / np.abs(spots).max())
    for start, end in spots[np.array(links)]:
        gap = (end - start) / abs(end - start) * 30
        sketch.draw(LineString(coordinates([start + gap, end - gap])), ink="gold", width=4.5)
    for spot in spots:
        sketch.stamp("twinkle", spot, chance.uniform(45, 75))
