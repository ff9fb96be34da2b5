"""A rough map that is being generated."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import shapely
from msgspec.structs import replace
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from indelible.drawing.catalogue import pen_info
from indelible.drawing.geometry.areas import points_of
from indelible.drawing.geometry.lines import Points, pairs
from indelible.drawing.stamps import stamped, usual_size
from indelible.drawing.starts.landforms import Heights, lines_by_length, lumpy_oval, polygons_by_area, wandering_line
from indelible.worker import checkpoint
from indelible.world.marks import Kind
from indelible.world.stroke import Box, Ink, Pen, Stroke, pack

# How far each pen's ink spreads from its path.
SPREAD: dict[Pen, float] = {
    "ridge": 125, "forest": 40, "wall": 30, "coast": 20, "cliff": 45, "belt": 60, "river": 25, "canal": 30, "avenue": 25
}  # fmt: skip
# A landmark may stand in these, and clears its own room.
_OPEN: tuple[Pen, ...] = ("slum", "oldtown", "towers", "nebula", "border")


class Sketch:
    """The strokes of a rough map, with its land and the room that is still free."""

    def __init__(self, sheet: Box, kind: Kind, seed: int) -> None:
        self.sheet, self.kind = sheet, kind
        self.page = shapely.box(*sheet)
        self.land: BaseGeometry = shapely.box(*sheet.grown(300))
        self.walled = Polygon()
        self.random = np.random.default_rng(seed)
        # The strokes of each drawing.
        self.drawings: list[list[Stroke]] = []
        # The lines and areas that each pen has drawn.
        self.drawn: dict[Pen, list[BaseGeometry]] = {}
        self._in_one_drawing = False
        self._taken: list[tuple[BaseGeometry, float]] = [(self.page.exterior, 40)]

    @property
    def sea(self) -> BaseGeometry:
        return self.page - self.land

    def at(self, across: float, down: float) -> complex:
        """The point that lies these shares of the way over the sheet."""
        return complex(self.sheet.left + across * self.sheet.width, self.sheet.top + down * self.sheet.height)

    def one_of(self, *choices: str) -> str:
        return choices[self.random.integers(len(choices))]

    def drawn_with(self, *pens: Pen) -> BaseGeometry:
        """The union of all that these pens have drawn."""
        return shapely.union_all([shape for pen in pens for shape in self.drawn.get(pen, ())])

    @contextmanager
    def one_drawing(self) -> Iterator[None]:
        """Groups what is drawn inside the block. Outside it, each line and stamp is a drawing of its own."""
        self.drawings.append([])
        self._in_one_drawing = True
        yield
        self._in_one_drawing = False
        self.drawings = [drawing for drawing in self.drawings if drawing]

    def draw(self, shape: BaseGeometry, pen: Pen, ink: Ink | None = None, width: float = 6) -> None:
        """Draws the part of a line that is on the sheet, or the outline of that part of an area."""
        areas = polygons_by_area(shape & self.page) if isinstance(shape, Polygon) else []
        on_page = shape if self.page.covers(shape) else shape & self.page
        for part in areas or lines_by_length(shapely.line_merge(on_page, directed=True)):
            path = part.exterior if isinstance(part, Polygon) else part
            # The painter curves a line through its points, so corners need points close by.
            points = shapely.get_coordinates(path.segmentize(24))
            stroke = Stroke(pack(points), ink or pen_info(pen, self.kind).ink, width, pen)
            self._add(replace(stroke, water="right") if pen == "coast" and not areas else stroke)
            self.drawn.setdefault(pen, []).append(part)
            if pen not in _OPEN:
                self.keep_clear(path if pen in ("coast", "wall", "orbit") else part, SPREAD.get(pen, 12) * width / 6)

    def size_of(self, id: str) -> float:
        return usual_size(id, self.kind)

    def stamp(self, id: str, point: complex, scale: float = 1) -> None:
        size = scale * self.size_of(id)
        self._add(stamped(id, point.real, point.imag, size))
        self.keep_clear(Point(point.real, point.imag), size * 0.55)

    def keep_clear(self, shape: BaseGeometry, margin: float = 0) -> None:
        self._taken.append((shape.simplify(10, preserve_topology=False), margin))

    def find_room(self, area: BaseGeometry, radius: float, near: complex | None = None) -> complex | None:
        """A point in `area` with `radius` clear all round: close to `near`, or else one of the clearest."""
        if (area & self.page).area == 0:
            return None
        left, top, right, bottom = (area & self.page).bounds
        points = self.random.uniform(left, right, 260) + 1j * self.random.uniform(top, bottom, 260)
        points = points[shapely.contains_xy(area, points.real, points.imag)]
        clearance = self.clearance(points)
        points, clearance = points[clearance > radius], clearance[clearance > radius]
        if not len(points):
            return None
        return complex(points[np.abs(points - near).argmin() if near is not None else clearance[:8].argmax()])

    def clearance(self, points: Points) -> Heights:
        """How far each point is from anything drawn."""
        located = np.asarray(shapely.points(pairs(points)))
        shapes, margins = zip(*self._taken, strict=True)
        return np.asarray((shapely.distance(located[:, None], np.array(shapes)) - margins).min(axis=1))

    def place(self, id: str, area: BaseGeometry, scale: float = 1, near: complex | None = None) -> complex | None:
        """Draws a stamp in `area` if there is room for it, and returns its centre."""
        if (point := self.find_room(area, scale * self.size_of(id) / 2 + 30, near)) is not None:
            self.stamp(id, point, scale)
        return point

    def compass(self) -> None:
        """Draws a compass near a corner, at sea if there is much of that."""
        self.place(
            "compass", self.sea if self.sea.area > 10**6 else self.page, 2, self.at(*self.random.integers(2, size=2))
        )

    def outline(self, centre: complex, radius: float) -> Polygon:
        """A loop of a few corners, as a mouse draws one."""
        return lumpy_oval(self.random, centre, radius, stretch=self.random.uniform(1.2, 1.6), corners=9)

    def fill(self, pen: Pen, area: BaseGeometry, radius: float, near: complex | None = None) -> bool:
        """Draws a loop in `area`, as near to `radius` as there is room for, and returns whether there was any."""
        for size in radius, radius * 0.75, radius * 0.55:
            if (point := self.find_room(area, 0.8 * size + 30, near)) is not None:
                outline = self.outline(point, size * 1.1)
                self.draw(polygons_by_area(outline.buffer(0) & self.land.buffer(-25) & self.page)[0].simplify(25), pen)
                return True
        return False

    def islands(self, lands: list[Polygon]) -> None:
        """Makes these the only land, and draws their coasts."""
        # An islet so close to larger land that their shores would merge is left out.
        lands = [land for n, land in enumerate(lands) if not shapely.dwithin(land, lands[:n], 60).any()]
        self.land = shapely.MultiPolygon(lands)
        for land in lands:
            self.draw(land, "coast")

    def seaside(self, shore: complex, seaward: complex, bend: float = 0.1) -> None:
        """Draws a coast right across the sheet that passes near `shore`, with the sea beyond it."""
        seaward /= abs(seaward)
        # The sea is on a coast's right hand.
        along, far = seaward * -1j, self.page.length / 2
        start, end = points_of(LineString(pairs([shore - along * far, shore + along * far])) & self.land)
        path = points_of(wandering_line(self.random, start, end, bend, 1.1, 900))
        path = np.concatenate([[start - along * far], path, [end + along * far]])
        self.land = polygons_by_area(self.land - Polygon(pairs([*path, *(path[[-1, 0]] + seaward * far)])).buffer(0))[0]
        with self.one_drawing():
            self.draw(LineString(pairs(path)), "coast")

    def lake(self, centre: complex, radius: float) -> None:
        lake = self.outline(centre, radius)
        self.draw(lake, "coast")
        self.land -= lake

    def until_water(self, line: LineString) -> LineString:
        """The part of a line from its start until it first reaches water."""
        return min(lines_by_length(line & self.land), key=Point(line.coords[0]).distance, default=LineString())

    def river(self, ridge: LineString, land: Polygon, reach: float) -> None:
        """Draws a river from the foot of a ridge to a shore about `reach` away, if one can cross nothing."""
        feet = points_of(ridge.buffer(SPREAD["ridge"], cap_style="flat").segmentize(60))
        shore = land.exterior & self.page
        sources, mouths = self.random.choice(feet, 250), self.random.choice(points_of(shore), 250)
        lengths = np.abs(mouths - sources)
        onward = (mouths - sources) / lengths
        direct = np.asarray(shapely.linestrings(pairs(np.column_stack([sources, mouths - 30 * onward]))))
        others = self.drawn_with("river")
        likely = np.flatnonzero((lengths > 220) & ~shapely.dwithin(ridge.simplify(8), direct, 85))
        likely = likely[shapely.contains(land, direct[likely])]
        for n in sorted(likely, key=lambda n: abs(lengths[n] - reach))[:20]:
            course = wandering_line(self.random, sources[n], mouths[n] + 40 * onward[n], 0.13, 1.2, 240)
            if land.contains(course) or others.dwithin(course, 130) or len(lines_by_length(course & land)) != 1:
                continue
            upper = LineString(shapely.get_coordinates(course)[:-12])
            if not shore.dwithin(upper, 50) and not self.drawn_with("ridge").dwithin(course, 85):
                self.draw(self.until_water(course), "river")
                return

    def _add(self, stroke: Stroke) -> None:
        checkpoint()
        if not self._in_one_drawing:
            self.drawings.append([])
        self.drawings[-1].append(replace(stroke, seed=int(self.random.integers(2**32))))
