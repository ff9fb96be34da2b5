"""What was there before anyone came: the sea, mountains, rivers, a lake, woods and a marsh."""

import cmath
from collections.abc import Iterator

import numpy as np
import shapely
from shapely import LineString, Point, Polygon
from shapely.ops import nearest_points

from indelible.drawing.pens.terrain import PATHS
from indelible.drawing.starts.landforms import coordinates, lines, patch, spots_of, wander
from indelible.sample.drawing import LETTER, LINE, MapPlan, PlannedMark, around, name_boxes
from indelible.sample.site_grid import CELL, Cells, reach, room_for
from indelible.world.stroke import Box


def shores(plan: MapPlan) -> Iterator[PlannedMark]:
    """The first drawing is the mainland's coast, which has no name."""
    sketch, ground = plan.sketch, plan.ground
    mainland, *islands = plan.lands
    large = [island for island in islands[:1] if island.area > 25_000]
    for land in mainland, *(island for island in islands if island not in large):
        sketch.draw(land, "coast")
        if land is not mainland:
            _crown(plan, land, "pine", "palm", "rocks")
    sea = sketch.page - shapely.MultiPolygon(plan.lands)
    sketch.wash(sea - shapely.MultiPolygon(plan.lands).simplify(12).buffer(210).buffer(-60), "sea")

    name = plan.words.of("sea")
    title = around(len(name) * LETTER * 1.6, LINE * 2.4)
    depth = np.minimum(ground.offshore, ground.edge)
    if (spot := ground.best(~ground.land & room_for(title, ground.taken), depth)) is not None:
        ground.named |= ground.within(title, spot)
    cornered = np.abs(ground.spots - sketch.at(0.5, 0.5))
    if plot := plan.settle(around(300, 300), "", ~ground.land, cornered):
        sketch.stamp("compass", plot.spot, 270)
    yield plan.lift("")
    sketch.wash(sea, "sea")
    yield plan.lift(name, spot, dragged=True)
    for island in large:
        sketch.draw(island, "coast")
        _crown(plan, island, "hill", "standing-stones", "ruin", "forest")
        name = plan.words.of("isle")
        sides = name_boxes(Box(*island.bounds).grown(16), name)
        water = ~ground.land & ~ground.named
        side = max(
            sides, key=lambda side: round(water[ground.within(side)].sum() * CELL**2 / side.width / side.height, 1)
        )
        ground.named |= ground.within(side)
        yield plan.lift(name, complex(*side.centre), dragged=True)


def _crown(plan: MapPlan, island: Polygon, *stamps: str) -> None:
    """One of these stamps in the middle of an island, if it is large enough."""
    heart, shore = spots_of(shapely.maximum_inscribed_circle(island))
    if abs(shore - heart) > 42:
        plan.sketch.stamp(plan.sketch.some(*stamps), heart, min(1.15 * abs(shore - heart), 115))
    plan.ground.claim(plan.ground.under(island))


def ridges(plan: MapPlan) -> Iterator[PlannedMark]:
    chance, ground = plan.chance, plan.ground
    grain = chance.uniform(-0.45, 0.45)
    for length, width in (1250, 6.2), (760, 5.4):
        worth = np.minimum(ground.inland, 520) + np.minimum(ground.away_from("upland"), 620)
        allowed = ground.mainland & (ground.inland > 190) & (ground.edge > 220) & (ground.away_from("upland") > 260)
        hearts = chance.choice(ground.spots[allowed], 50) if allowed.any() else ()
        tries = []
        for heart in hearts:
            half = cmath.rect(length / 2 * chance.uniform(0.7, 1), grain + chance.uniform(-0.4, 0.4))
            line = wander(chance, heart - half, heart + half, 0.13)
            if allowed[cells := ground.cell(spots_of(line))].all():
                tries.append((worth[cells].mean() + 0.5 * line.length, line))
        if tries:
            line, name = max(tries, key=lambda found: found[0])[1], plan.words.of("ridge")
            plan.sketch.draw(line, "ridge", width=width)
            plan.ridges.append(line)
            yield plan.lift(name, plan.follow(line, 16 * width, name, "upland"))


def rivers(plan: MapPlan) -> Iterator[PlannedMark]:
    """Each rises at the foot of a range, far from the sea. The first gathers a stream on its way."""
    ground = plan.ground
    beach = ~ground.land & (reach(ground.mainland, 3) <= 48) & (ground.edge > 130)
    for place, ridge in enumerate(plan.ridges):
        feet = ground.under(ridge, 140) & ~ground.under(ridge, 105) & ~ground.named
        far = ground.spots[feet & (ground.away_from("bank") > 250)]
        mouths = beach & (ground.away_from("bank") > 350)
        if not far.size or not mouths.any():
            continue
        to_sea = np.abs(far[:, None] - ground.spots[mouths]).min(axis=1)
        sources = far[np.abs(to_sea - (1000, 700)[place]).argsort()][:60:12]
        if not any(_flow(plan, source, mouths, (8, 6.5)[place]) for source in sources):
            continue
        name, river = plan.words.of("river"), plan.rivers[-1]
        name_at = plan.follow(river, 30, name, "bank")
        spring = ground.best(feet & ~ground.named, -np.abs(ground.away_from("bank") - 330))
        lower = LineString(river.coords[len(river.coords) // 3 :])
        if spring is not None and not place and _flow(plan, spring, ground.under(lower, 36), 4.5, river):
            plan.follow(plan.rivers[-1], 24, "", "bank")
        yield plan.lift(name, name_at)


def _flow(plan: MapPlan, source: complex, goal: Cells, width: float, into: LineString | None = None) -> bool:
    """Draws a river to the sea or `into` another, if it can get there without crossing anything."""
    ground = plan.ground
    toil = np.exp(0.9 * ground.noise(330)) + 5 * np.exp(-ground.inland / 90) + 5 * np.exp(-ground.edge / 110)
    toil += 4 * np.exp(-ground.away_from("upland") / 60) + 3 * np.exp(-ground.away_from("bank") / 90)
    barred = ~ground.land | (ground.inked & (ground.inland > 48)) | (ground.away_from("bank") < 48)
    way = ground.route(source, goal, np.where(barred & (reach(goal, 4) > 72), np.inf, toil + 3 * ground.named))
    if way is None:
        return False
    if into:
        way = LineString([*way.coords[:-1], *nearest_points(into, Point(way.coords[-1]))[0].coords])
    course = min(lines(way & plan.lands[0]), key=Point(way.coords[0]).distance, default=None)
    # A river that doubles back has gone round the mountains that it came from.
    if course is None or not 180 < course.length < 1.45 * abs(spots_of(course)[-1] - source):
        return False
    course = _meandering(plan, course)
    plan.sketch.draw(course, "river", "sea", width)
    plan.rivers.append(LineString(coordinates(PATHS["river"](plan.sketch.strokes[-1]).at)))
    return True


def _meandering(plan: MapPlan, course: LineString) -> LineString:
    """It swings wider as it goes, but keeps its ends."""
    spots = spots_of(course.segmentize(16))
    along, ahead = np.linspace(0, 1, len(spots)), np.gradient(spots)
    turns = course.length / 42 * along + 1.5 * np.sin(9 * along + plan.chance.uniform(0, 7))
    swing = 26 * np.sin(np.pi * along**1.4) ** 0.7 * np.sin(turns)
    return LineString(coordinates(spots + 1j * swing * np.exp(1j * np.angle(ahead))))


def lake(plan: MapPlan) -> Iterator[PlannedMark]:
    ground, sketch = plan.ground, plan.sketch
    allowed = ground.mainland & (ground.inland > 300) & room_for(around(520, 270), ground.taken)
    spot = ground.best(allowed, np.minimum(ground.edge, 400) - 0.5 * ground.away_from("upland"))
    if spot is None or not (water := ground.region(spot, 118, stretch=2)):
        return
    sketch.wash(water, "sea")
    sketch.draw(water, ink="sea", width=5)
    ground.claim(ground.under(water, 30), "place")
    yield plan.lift(plan.words.of("lake"), _middle(water), kind="lake", dragged=True)


def woods(plan: MapPlan, radii: tuple[float, ...]) -> Iterator[PlannedMark]:
    ground = plan.ground
    for radius in radii:
        room = reach(ground.taken | ~ground.mainland)
        worth = np.minimum(room, radius) + 0.25 * ground.away_from("wood") + 0.45 * np.minimum(ground.edge, 380)
        spot = ground.best(room > 130, worth)
        if spot is not None and (outline := ground.region(spot, radius)):
            plan.sketch.wash(outline.buffer(22), "moss")
            plan.sketch.draw(outline, "forest", width=4.8)
            ground.claim(ground.under(outline, 36), "wood")
            yield plan.lift(plan.words.of("wood"), _middle(outline), kind="wood", suits="Seed Awaken")


def marsh(plan: MapPlan) -> Iterator[PlannedMark]:
    ground = plan.ground
    room = reach(ground.taken | ~ground.mainland)
    worth = 2 * np.minimum(room, 190) - 0.5 * ground.away_from("bank") - 0.4 * ground.inland
    spot = ground.best(room > 130, worth)
    if spot is None or not (outline := ground.region(spot, 130, stretch=1.6)):
        return
    plan.sketch.wash(outline.buffer(18), "moss")
    reeds: list[complex] = []
    for reed in plan.chance.permutation(ground.spots[ground.under(outline.buffer(-14))]):
        # The middle is left for the name.
        if abs(reed.imag - outline.centroid.y) > 52 and all(abs(reed - other) > 84 for other in reeds):
            reeds.append(reed)
    reeds = reeds[:7]
    plan.sketch.wash(shapely.union_all([patch(plan.chance, reed + 22j, 50, stretch=2.8) for reed in reeds]), "sea")
    for reed in reeds:
        plan.sketch.stamp("marsh", reed, plan.chance.uniform(56, 72))
    ground.claim(ground.under(outline, 36), "place")
    yield plan.lift(plan.words.of("marsh"), _middle(outline), kind="marsh", suits="Remake Awaken", dragged=True)


def _middle(area: Polygon) -> complex:
    return complex(area.centroid.x, area.centroid.y)
