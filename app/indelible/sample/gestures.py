"""Where the sample's players put a drawing, and the few rough gestures that they make it with."""

import numpy as np
import shapely
from shapely import LineString, MultiPoint, Point, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points, split

from indelible.drawing.geometry.areas import points_of
from indelible.drawing.geometry.lines import pairs
from indelible.drawing.starts.city import DISTRICTS, empty_blocks
from indelible.drawing.starts.landforms import polygons_by_area
from indelible.drawing.starts.sketch import Sketch
from indelible.sample.words import Habitat, Idea
from indelible.world.stroke import Pen

ROADS: tuple[Pen, ...] = ("road", "path", "avenue", "street", "lane")
# Where a second and a third stamp stand, in widths of the first.
_BESIDE = (0, 0.85 + 0.12j, -0.8 + 0.16j)
_LESSER = 0.75
# The room that a name takes: for each letter, and from top to bottom.
_LETTER, _LINE = 22, 64


def make(sketch: Sketch, idea: Idea, towns: list[complex]) -> bool:
    """Adds one drawing to the sketch, if there is a place for it."""
    count = len(sketch.drawings)
    with sketch.one_drawing():
        match idea.pen:
            case None:
                _stamps(sketch, idea, towns)
            case "road" | "path" | "street" | "lane" | "canal" | "journey":
                _way(sketch, idea, idea.pen, towns)
            case "border" if sketch.kind == "world":
                _frontier(sketch, idea, towns)
            case pen if pen in DISTRICTS and sketch.kind == "city":
                _district(sketch, idea, pen)
            case "field" | "fence":
                _plot(sketch, idea, idea.pen, towns)
            case "border" | "orbit" | "wall":
                _ring(sketch, idea, idea.pen, towns)
            case "coast":
                _lake(sketch, idea, towns)
            case pen:
                sketch.fill(pen, habitat(sketch, idea.where, towns), 230 * idea.size)
    return len(sketch.drawings) > count


def habitat(sketch: Sketch, where: Habitat, towns: list[complex]) -> BaseGeometry:
    land, settled = sketch.land, MultiPoint(pairs(towns)) if towns else Point(sketch.sheet.centre)
    match where:
        case "anywhere":
            return sketch.page
        case "sea":
            return sketch.sea - land.buffer(110)
        case "inshore":
            return sketch.sea & land.buffer(230)
        case "wild":
            return land - settled.buffer(220) if towns else land
        case "town":
            near = settled.buffer(480)
        case "shore":
            near = sketch.sea.buffer(190)
        case "upland":
            near = sketch.drawn_with("ridge", "hills", "cliff", "belt").buffer(330)
        case "bank":
            near = sketch.drawn_with("river", "canal").buffer(220)
        case "wood":
            near = sketch.drawn_with("forest", "nebula").buffer(220)
        case "road":
            near = sketch.drawn_with(*ROADS).buffer(220)
    return land & near


def _stamps(sketch: Sketch, idea: Idea, towns: list[complex]) -> None:
    size = idea.size * sketch.size_of(idea.stamps[0])
    spot = sketch.find_room(habitat(sketch, idea.where, towns), size * (0.45 + 0.25 * len(idea.stamps)) + 20)
    if spot is not None:
        stamps_at(sketch, idea, spot)


def stamps_at(sketch: Sketch, idea: Idea, spot: complex) -> None:
    size = idea.size * sketch.size_of(idea.stamps[0])
    for n, (id, offset) in enumerate(zip(idea.stamps, _BESIDE, strict=False)):
        sketch.stamp(id, spot + offset * size, (_LESSER if n else 1) * size / sketch.size_of(id))
    half = _LETTER * max(map(len, idea.names)) / 2
    sketch.keep_clear(
        shapely.box(spot.real - half, spot.imag + size / 2, spot.real + half, spot.imag + size / 2 + _LINE)
    )


def _crooked(sketch: Sketch, start: complex, end: complex, sway: float) -> LineString:
    """A few straight stretches."""
    along = np.linspace(0, 1, int(abs(end - start) / 260) + 3)
    aside = sketch.random.uniform(-sway, sway) * np.sin(np.pi * along) + sketch.random.normal(0, sway / 7, len(along))
    aside[[0, -1]] = 0
    return LineString(pairs(start + (end - start) * (along + 1j * aside)))


def _way(sketch: Sketch, idea: Idea, pen: Pen, towns: list[complex]) -> None:
    """Between two towns that have none yet, or from one to the nearest road, by the line that crosses least."""
    roads, ends = sketch.drawn_with(*ROADS), []
    for n, town in enumerate(towns):
        ends += [(town, other) for other in towns[:n]]
        if not roads.is_empty and pen not in ("lane", "journey"):
            ends.append((town, points_of(nearest_points(roads, Point(town.real, town.imag))[0])[0]))
    ends = [(start, end) for start, end in ends if 330 < abs(end - start) < 1700]
    sway = {"lane": 0.0, "journey": 0.3}.get(pen, 0.2)
    tries = (
        [_crooked(sketch, ends[n][0], ends[n][1], sway) for n in sketch.random.integers(len(ends), size=40)]
        if ends
        else []
    )
    obstacles = (
        sketch.sea
        if pen == "journey"
        else sketch.sea | sketch.drawn_with("ridge", "field", "fence", "cliff").buffer(60)
    )
    beside = (roads | sketch.drawn_with(pen)).buffer(110)

    def cost(line: LineString) -> float:
        return float(3 * (line & obstacles).length + 2 * (line & beside).length + 150) / line.length

    if tries and cost(best := min(tries, key=cost)) < 1.3:
        sketch.draw(best, pen, idea.ink)


def _frontier(sketch: Sketch, idea: Idea, towns: list[complex]) -> None:
    """From shore to shore, cutting off a part of the land that has a town in it."""
    land = polygons_by_area(sketch.land & sketch.page)[
        sketch.random.integers(2) % len(polygons_by_area(sketch.land & sketch.page))
    ]
    land = land if land.area > 10**6 else polygons_by_area(sketch.land & sketch.page)[0]
    others, settled, found = sketch.drawn_with("border"), shapely.multipoints(pairs(towns)), []
    for start, end in sketch.random.choice(points_of(land.exterior.segmentize(60)), (60, 2)):
        if not 450 < abs(end - start) < 1600:
            continue
        over = (end - start) / abs(end - start) * 25
        line = _crooked(sketch, start - over, end + over, 0.15)
        parts = polygons_by_area(split(land, line))
        if len(parts) == 2 and not parts[1].dwithin(others, 100) and not line.dwithin(settled, 110):
            roomy = parts[1].buffer(-150, quad_segs=2).area / parts[1].area
            found.append((abs(parts[1].area / land.area - 0.27) - roomy - 0.1 * parts[1].intersects(settled), line))
    if found:
        sketch.draw(min(found, key=lambda pair: pair[0])[1], "border", idea.ink)


def _district(sketch: Sketch, idea: Idea, pen: Pen) -> None:
    if not (blocks := empty_blocks(sketch)):
        return
    block = blocks[0]
    if block.area > 600_000 * idea.size:
        # Only its inner part, so that the city grows outward.
        heart = points_of(nearest_points(block, Point(sketch.sheet.centre))[0])[0]
        block = polygons_by_area(block & sketch.outline(heart, 900 * idea.size))[0]
    corners = points_of(block.simplify(40).boundary)[:-1]
    shaky = Polygon(pairs(corners + sketch.random.normal(0, 8, (len(corners), 2)) @ [1, 1j]))
    sketch.draw(polygons_by_area(shaky.buffer(0))[0], pen, idea.ink)


def _plot(sketch: Sketch, idea: Idea, pen: Pen, towns: list[complex]) -> None:
    for size in 200 * idea.size, 150 * idea.size:
        if (spot := sketch.find_room(habitat(sketch, idea.where, towns), size)) is not None:
            corners = np.array([-1.15 - 0.7j, 1.15 - 0.7j, 1.15 + 0.7j, -1.15 + 0.7j]) * np.exp(
                0.25j * sketch.random.normal()
            )
            sketch.draw(Polygon(pairs(spot + size * corners * sketch.random.uniform(0.85, 1.1, 4))), pen, idea.ink)
            return


def _ring(sketch: Sketch, idea: Idea, pen: Pen, towns: list[complex]) -> None:
    """Round the town that is farthest from any other such ring."""
    if towns:
        others = sketch.drawn_with(pen) | sketch.page.exterior
        town = max(towns, key=lambda town: others.distance(Point(town.real, town.imag)))
        sketch.draw(sketch.outline(town, 230 * idea.size) & sketch.page, pen, idea.ink)


def _lake(sketch: Sketch, idea: Idea, towns: list[complex]) -> None:
    if (
        spot := sketch.find_room(habitat(sketch, idea.where, towns) & sketch.land.buffer(-260), 190 * idea.size)
    ) is not None:
        sketch.lake(spot, 190 * idea.size)
