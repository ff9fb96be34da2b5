"""A rough map in the making, which keeps track of where there is still room."""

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
from indelible.drawing.starts.landforms import Heights, lines, patch, polygons, wander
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
    def __init__(self, sheet: Box, kind: Kind, seed: int) -> None:
        self.sheet, self.kind = sheet, kind
        self.page = shapely.box(*sheet)
        self.land: BaseGeometry = shapely.box(*sheet.grown(300))
        self.walled = Polygon()
        self.chance = np.random.default_rng(seed)
        # The strokes of each drawing.
        self.drawings: list[list[Stroke]] = []
        # The lines and areas that each pen has drawn.
        self.drawn: dict[Pen, list[BaseGeometry]] = {}
        self._joining = False
        self._taken: list[tuple[BaseGeometry, float]] = [(self.page.exterior, 40)]

    @property
    def sea(self) -> BaseGeometry:
        return self.page - self.land

    def at(self, across: float, down: float) -> complex:
        """The spot that lies these shares of the way over the sheet."""
        return complex(self.sheet.left + across * self.sheet.width, self.sheet.top + down * self.sheet.height)

    def some(self, *choices: str) -> str:
        return choices[self.chance.integers(len(choices))]

    def all_of(self, *pens: Pen) -> BaseGeometry:
        return shapely.union_all([shape for pen in pens for shape in self.drawn.get(pen, ())])

    @contextmanager
    def one_drawing(self) -> Iterator[None]:
        """Otherwise each line and stamp is a drawing of its own."""
        self.drawings.append([])
        self._joining = True
        yield
        self._joining = False
        self.drawings = [drawing for drawing in self.drawings if drawing]

    def draw(self, shape: BaseGeometry, pen: Pen, ink: Ink | None = None, width: float = 6) -> None:
        """Whatever part of a line is on the sheet, or the outline of that part of an area."""
        areas = polygons(shape & self.page) if isinstance(shape, Polygon) else []
        on_page = shape if self.page.covers(shape) else shape & self.page
        for part in areas or lines(shapely.line_merge(on_page, directed=True)):
            path = part.exterior if isinstance(part, Polygon) else part
            # The painter curves a line through its points, so corners need points close by.
            points = shapely.get_coordinates(path.segmentize(24))
            self._add(Stroke(pack(points), ink or pen_info(pen, self.kind).ink, width, pen))
            self.drawn.setdefault(pen, []).append(part)
            if pen not in _OPEN:
                self.obstacle_union(
                    path if pen in ("coast", "wall", "orbit") else part, SPREAD.get(pen, 12) * width / 6
                )

    def size_of(self, id: str) -> float:
        return usual_size(id, self.kind)

    def stamp(self, id: str, spot: complex, scale: float = 1) -> None:
        size = scale * self.size_of(id)
        self._add(stamped(id, spot.real, spot.imag, size))
        self.obstacle_union(Point(spot.real, spot.imag), size * 0.55)

    def obstacle_union(self, shape: BaseGeometry, margin: float = 0) -> None:
        self._taken.append((shape.simplify(10, preserve_topology=False), margin))

    def room(self, area: BaseGeometry, radius: float, near: complex | None = None) -> complex | None:
        """A spot in `area` with `radius` clear all round: close to `near`, or else one of the roomiest."""
        if (area & self.page).area == 0:
            return None
        left, top, right, bottom = (area & self.page).bounds
        spots = self.chance.uniform(left, right, 260) + 1j * self.chance.uniform(top, bottom, 260)
        spots = spots[shapely.contains_xy(area, spots.real, spots.imag)]
        clearance = self.clearance(spots)
        spots, clearance = spots[clearance > radius], clearance[clearance > radius]
        if not len(spots):
            return None
        return complex(spots[np.abs(spots - near).argmin() if near is not None else clearance[:8].argmax()])

    def clearance(self, spots: Points) -> Heights:
        """How far each spot is from anything drawn."""
        points = np.asarray(shapely.points(pairs(spots)))
        shapes, margins = zip(*self._taken, strict=True)
        return np.asarray((shapely.distance(points[:, None], np.array(shapes)) - margins).min(axis=1))

    def place(self, id: str, area: BaseGeometry, scale: float = 1, near: complex | None = None) -> complex | None:
        """A stamp, if there is room for it."""
        if (spot := self.room(area, scale * self.size_of(id) / 2 + 30, near)) is not None:
            self.stamp(id, spot, scale)
        return spot

    def compass(self) -> None:
        self.place(
            "compass", self.sea if self.sea.area > 10**6 else self.page, 2, self.at(*self.chance.integers(2, size=2))
        )

    def outline(self, centre: complex, radius: float) -> Polygon:
        """A loop of a few corners, as a mouse draws one."""
        return patch(self.chance, centre, radius, stretch=self.chance.uniform(1.2, 1.6), corners=9)

    def fill(self, pen: Pen, area: BaseGeometry, radius: float, near: complex | None = None) -> bool:
        """A loop of a pen, as near to that size as there is room for."""
        for size in radius, radius * 0.75, radius * 0.55:
            if (spot := self.room(area, 0.8 * size + 30, near)) is not None:
                outline = self.outline(spot, size * 1.1)
                self.draw(polygons(outline.buffer(0) & self.land.buffer(-25) & self.page)[0].simplify(25), pen)
                return True
        return False

    def islands(self, lands: list[Polygon]) -> None:
        # An islet so close to larger land that their shores would merge is left out.
        lands = [land for n, land in enumerate(lands) if not shapely.dwithin(land, lands[:n], 60).any()]
        self.land = shapely.MultiPolygon(lands)
        for land in lands:
            self.draw(land, "coast")

    def seaside(self, shore: complex, seaward: complex, bend: float = 0.1) -> None:
        """A coast right across the sheet that passes near `shore`, with the sea beyond it."""
        seaward /= abs(seaward)
        # The sea is on a coast's right hand.
        along, far = seaward * -1j, self.page.length / 2
        start, end = points_of(LineString(pairs([shore - along * far, shore + along * far])) & self.land)
        path = points_of(wander(self.chance, start, end, bend, 1.1, 900))
        path = np.concatenate([[start - along * far], path, [end + along * far]])
        self.land = polygons(self.land - Polygon(pairs([*path, *(path[[-1, 0]] + seaward * far)])).buffer(0))[0]
        with self.one_drawing():
            self.draw(LineString(pairs(path)), "coast")

    def lake(self, centre: complex, radius: float) -> None:
        lake = self.outline(centre, radius)
        self.draw(lake, "coast")
        self.land -= lake

    def ashore(self, line: LineString) -> LineString:
        """From its start until it first reaches water."""
        return min(lines(line & self.land), key=Point(line.coords[0]).distance, default=LineString())

    def river(self, ridge: LineString, land: Polygon, reach: float) -> None:
        """From the foot of the mountains to a shore about `reach` away, if there is a way that crosses nothing."""
        feet = points_of(ridge.buffer(SPREAD["ridge"], cap_style="flat").segmentize(60))
        shore = land.exterior & self.page
        sources, mouths = self.chance.choice(feet, 250), self.chance.choice(points_of(shore), 250)
        lengths = np.abs(mouths - sources)
        onward = (mouths - sources) / lengths
        direct = np.asarray(shapely.linestrings(pairs(np.column_stack([sources, mouths - 30 * onward]))))
        others = self.all_of("river")
        likely = np.flatnonzero((lengths > 220) & ~shapely.dwithin(ridge.simplify(8), direct, 85))
        likely = likely[shapely.contains(land, direct[likely])]
        for n in sorted(likely, key=lambda n: abs(lengths[n] - reach))[:20]:
            course = wander(self.chance, sources[n], mouths[n] + 40 * onward[n], 0.13, 1.2, 240)
            if land.contains(course) or others.dwithin(course, 130) or len(lines(course & land)) != 1:
                continue
            upper = LineString(shapely.get_coordinates(course)[:-12])
            if not shore.dwithin(upper, 50) and not self.all_of("ridge").dwithin(course, 85):
                self.draw(self.ashore(course), "river")
                return

    def _add(self, stroke: Stroke) -> None:
        checkpoint()
        if not self._joining:
            self.drawings.append([])
        self.drawings[-1].append(replace(stroke, seed=int(self.chance.integers(2**32))))
