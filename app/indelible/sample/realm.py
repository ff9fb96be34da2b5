"""What people made of the land: towns, the roads between them, fields, a border and a wall."""

import cmath
from collections.abc import Iterator

import numpy as np
import shapely
from shapely import LineString, Point, Polygon
from shapely.ops import nearest_points

from indelible.drawing.starts.landforms import Heights, coordinates, lines, patch, spots_of
from indelible.sample.doodles import doodled, roofs
from indelible.sample.drawing import MapPlan, PlannedMark, around
from indelible.sample.site_grid import Cells, Habitat, reach

# Where each building stands around a town's heart, in widths of a hut.
_PLOTS = (-1.75 + 0.1j, 1.75 + 0.2j, -0.95 + 1.2j, 0.85 + 1.3j, -1.45 - 1.0j, 1.5 - 0.95j)
_HUT = 52
_TOWNS: tuple[tuple[str, Habitat, tuple[str, ...]], ...] = (
    ("city", "bank", ("castle", "palace", "cathedral")),
    ("port", "shore", ("houses", "town", "clock-tower")),
    ("village", "upland", ("village", "hut")),
    ("village", "wild", ("farm", "windmill", "village")),
    ("village", "shore", ("village", "houses")),
)


def towns(plan: MapPlan, great: bool) -> Iterator[PlannedMark]:
    """Only a `great` history has a walled city."""
    ground, sketch = plan.ground, plan.sketch
    for place, (topic, where, hearts) in enumerate(_TOWNS):
        walled = great and topic == "city"
        name = plan.words.of("village" if topic == "city" and not great else topic)
        worth = ground.away_from("town") + np.minimum(ground.edge, 380) + 50 * ground.noise(600)
        worth -= 0.8 * (ground.inland if where == "shore" else ground.away_from("bank"))
        near = reach(ground.habitat(where), 8) < (170 if walled else 100)
        box = around(400, 310) if walled else around(250, 190)
        if not (plot := plan.settle(box, name, ground.mainland & near, worth, "town")):
            continue
        spot = plot.spot
        if walled:
            ring = np.exp(2j * np.pi * (np.arange(8) + plan.chance.uniform(0.3, 0.7, 8)) / 8)
            walls = Polygon(coordinates(spot + 196 * ring.real + 148j * ring.imag))
            sketch.wash(walls, "gold")
            sketch.draw(walls, "wall", width=5)
        else:
            sketch.wash(patch(plan.chance, spot + 10j, 112, stretch=1.5), "gold")
        heart = sketch.some(*hearts) if walled or place else "village"
        sketch.stamp(heart, spot - 20j, 128 if walled else 116)
        count = len(_PLOTS) if place < 2 else int(plan.chance.integers(3, 6))
        huts = spot + _HUT * (np.array(_PLOTS[:count]) + plan.chance.uniform(-0.1, 0.1, count) * (1 + 1j))
        sizes = _HUT * plan.chance.uniform(0.8, 0.98, count)
        sketch.wash(roofs(huts, sizes), "rust")
        sketch.strokes += doodled(plan.chance, "hut", huts, sizes, "ink", 3.6)
        work = "Build homes for new families"
        yield plan.lift(name, plot.name_at, kind="town", suits="Seed Claim", project=work, dragged=True)


def outward(towns: list[PlannedMark]) -> list[PlannedMark]:
    """In the order that people would settle them: always the nearest to those that they have."""
    settled = towns[:1]
    while left := [town for town in towns if town not in settled]:
        settled.append(min(left, key=lambda town: min(abs(town.centre - other.centre) for other in settled)))
    return settled


def roads(plan: MapPlan, settled: list[PlannedMark]) -> Iterator[PlannedMark]:
    """Each town is joined to the nearest of those before it, or to a road that is on the way."""
    ground = plan.ground
    network: list[tuple[LineString, PlannedMark]] = []
    for place, town in enumerate(settled[1:], 1):
        greens = {other: _green(other) for other in settled[:place]}
        goal = ground.under(shapely.union_all([*greens.values(), *(line.buffer(30) for line, _ in network)]))
        toil = _toil(plan) + 3 * np.exp(-ground.edge / 120)
        inside = ground.within(town.box.grown(50)) | (reach(goal, 4) < 80)
        way = ground.route(town.centre, goal, np.where(inside & ground.land, 2, toil))
        if way is None or way.length > 1.7 * abs(spots_of(way)[-1] - town.centre):
            continue
        last = Point(way.coords[-1])
        joined, reached = min([*network, *((g, o) for o, g in greens.items())], key=lambda to: to[0].distance(last))
        way = LineString([*way.coords[:-1], *nearest_points(joined, last)[0].coords])
        for line in lines(way - _green(town))[:1]:
            _pave(plan, line)
            if line.length < 330 and network:
                # A lane too short for a name is drawn with the road before it.
                road = network[-1][1]
                road.strokes += plan.lift("").strokes
                road.needs += (town,)
                plan.follow(line, 24, "", "road")
            else:
                name = plan.words.of("road")
                name_at, work = plan.follow(line, 24, name, "road"), f"Lay a road to {town.name}"
                road = plan.lift(name, name_at, suits="Tether Roam", needs=(town, reached), project=work)
                yield road
            network.append((line, road))


def _green(town: PlannedMark) -> Polygon:
    """Roads stop at the edge of this."""
    box, ring = town.box, np.exp(1j * np.linspace(0, 2 * np.pi, 24))
    return Polygon(coordinates(town.centre + ring.real * (box.width / 2 + 8) + 1j * ring.imag * (box.height / 2 + 8)))


def _toil(plan: MapPlan) -> Heights:
    """For what runs over land. It can cross a river or a road, but nothing else that is drawn."""
    ground = plan.ground
    crossing = (ground.away_from("bank") == 0) | (ground.away_from("road") == 0)
    toil = np.exp(0.8 * ground.noise(260)) + 6 * ground.named + 2.5 * (reach(ground.inked, 3) < 60)
    lakes = reach(~crossing, 4) > 72
    return np.where(~ground.land | (ground.inked & ~crossing) | lakes, np.inf, toil + 8 * crossing)


def _pave(plan: MapPlan, line: LineString) -> None:
    crossings = spots_of(line & shapely.union_all(plan.rivers))
    bridges = [spot for n, spot in enumerate(crossings) if not n or np.abs(crossings[:n] - spot).min() > 110]
    for bridge in bridges:
        plan.sketch.stamp("bridge", bridge, 80)
    gaps = shapely.union_all([Point(bridge.real, bridge.imag).buffer(35) for bridge in bridges])
    plan.sketch.draw(line - gaps if bridges else line, "road", "earth", 5.2)


def fields(plan: MapPlan, town: PlannedMark) -> Iterator[PlannedMark]:
    """A patchwork of ploughed strips."""
    ground, chance, name = plan.ground, plan.chance, plan.words.of("fields", town=town.name)
    far = np.abs(ground.spots - town.centre)
    if not (plot := plan.settle(around(290, 160), name, ground.mainland & (far < 620), -far)):
        return
    across, down = cmath.rect(82, chance.uniform(-0.2, 0.05)), cmath.rect(66, chance.uniform(1.75, 1.95))
    corners = plot.spot + across * np.arange(-1.5, 2) + down * np.arange(-1, 2)[:, None]
    corners += chance.uniform(-7, 7, corners.shape) * (1 + 1j)
    strips = [(row, column) for row in range(2) for column in range(3)]
    shapes = [Polygon(coordinates(corners[r : r + 2, c : c + 2].flat[[0, 1, 3, 2]])).buffer(-5) for r, c in strips]
    plan.sketch.wash(shapely.union_all(shapes), "gold")
    plan.sketch.wash(shapely.union_all(shapes[1::4]), "moss")
    for (row, column), shape in zip(strips, shapes, strict=True):
        first, second = (across, down) if (row + column) % 2 else (down, across)
        furrows = np.array([0.33 * (-1) ** n * first + (n - 5) * 0.064 * second for n in range(11)])
        plan.sketch.draw(LineString(coordinates(spots_of(shape.centroid) + furrows)), ink="earth", width=1.8)
    plan.sketch.draw(shapely.union_all(shapes).buffer(9).buffer(-3), ink="earth", width=3.5)
    yield plan.lift(name, plot.name_at, kind="fields", suits="Seed Claim", needs=(town,), project="Plough new ground")


def frontiers(plan: MapPlan) -> Iterator[PlannedMark]:
    """Both begin at the mountains: a wall to the nearest shore or edge, and a border to a far one."""
    ground = plan.ground
    ends = [foot for flanks in (False, True) for ridge in plan.ridges for foot in _feet(ridge, flanks)]
    ends = [end for end in ends if not ground.taken[ground.cell(np.array(end))]]
    limits = ground.mainland & ((ground.inland <= 72) | (ground.edge < 50))
    for pen, least, most in ("wall", 330, 750), ("border", 650, 1700):
        for start in ends:
            if line := _frontier(plan, start, limits & (np.abs(ground.spots - start) > least), most):
                ends.remove(start)
                name = plan.words.of(pen)
                if pen == "wall":
                    plan.sketch.draw(line, "wall", width=5.5)
                else:
                    plan.sketch.draw(line, "border", "rust", 6)
                work = "Wall off the pass" if pen == "wall" else "Walk and mark our bounds"
                yield plan.lift(
                    name, plan.follow(line, 34, name.center(len(name) + 4)), suits="Claim bleak", project=work
                )
                break


def _feet(ridge: LineString, flanks: bool) -> list[complex]:
    spots = spots_of(ridge)
    if flanks:
        return [spot + side for spot in spots[[6, -7]] for side in (150j, -150j)]
    return [end + (end - inner) / abs(end - inner) * 135 for end, inner in (spots[[0, 4]], spots[[-1, -5]])]


def _frontier(plan: MapPlan, start: complex, goal: Cells, most: float) -> LineString | None:
    ground = plan.ground
    rim = (ground.inland < 150) | (ground.edge < 220)
    line = ground.route(start, goal, _toil(plan) + 8 * rim + 30 * (ground.away_from("bank") < 48))
    # One that creeps along the shore divides nothing.
    if line is None or rim[ground.cell(spots_of(line))].mean() > 0.45:
        return None
    if line.length > min(most, 1.3 * abs(spots_of(line)[-1] - start)) or shapely.intersects(line, plan.rivers).any():
        return None
    last, limit = Point(line.coords[-1]), (plan.lands[0] & plan.sketch.page).buffer(-14).boundary
    return LineString([*line.coords, *nearest_points(limit, last)[0].coords])
