"""A rough map in the making, which keeps track of where there is still room."""

import numpy as np
import shapely
from msgspec.structs import replace
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from indelible.drawing.stamps import stamped
from indelible.drawing.starts.landforms import (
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
from indelible.world.stroke import Box, Ink, Pen, Stroke, pack

# How far each pen's ink spreads from its path.
_SPREAD: dict[Pen, float] = {"ridge": 105, "forest": 45, "wall": 30, "coast": 20}


class Sketch:
    def __init__(self, sheet: Box, seed: int) -> None:
        self.sheet = sheet
        self.page = shapely.box(*sheet)
        self.chance = np.random.default_rng(seed)
        self.strokes: list[Stroke] = []
        self._rivers: list[BaseGeometry] = []
        self._taken: list[tuple[BaseGeometry, float]] = [(self.page.exterior, 30)]

    def at(self, across: float, down: float) -> complex:
        """The spot that lies these shares of the way over the sheet."""
        return complex(self.sheet.left + across * self.sheet.width, self.sheet.top + down * self.sheet.height)

    def some(self, *choices: str) -> str:
        return choices[self.chance.integers(len(choices))]

    def draw(self, path: BaseGeometry, pen: Pen = "pen", ink: Ink = "ink", width: float = 6) -> None:
        """Whatever part of a line, or of a shape's outline, is on the sheet."""
        # Anticlockwise on screen, so that ripples and battlements face outward even where the sheet cuts a loop.
        path = shapely.orient_polygons(path, exterior_cw=True).boundary if isinstance(path, Polygon) else path
        for line in lines(path if self.page.covers(path) else shapely.line_merge(path & self.page, directed=True)):
            # The painter curves a line through its points, so corners need points close by.
            points = shapely.get_coordinates(line.segmentize(24))
            self._add(Stroke(pack(points), ink, width, pen))
            self.keep_clear(line, _SPREAD.get(pen, 12) * width / 6)

    def wash(self, area: BaseGeometry, ink: Ink) -> None:
        outlines = [ring for part in polygons(area & self.page) for ring in (part.exterior, *part.interiors)]
        if rings := [shapely.get_coordinates(ring.segmentize(60))[:-1] for ring in outlines]:
            self._add(Stroke(pack(np.concatenate(rings)), ink, pen="wash", rings=tuple(map(len, rings))))

    def dot(self, spot: complex, width: float, ink: Ink = "ink") -> None:
        self._add(Stroke(pack(coordinates([spot])), ink, width))

    def stamp(self, id: str, spot: complex, size: float, ink: Ink = "ink") -> None:
        self._add(stamped(id, spot.real, spot.imag, size, ink))
        self.keep_clear(Point(spot.real, spot.imag), size * 0.55)

    def keep_clear(self, shape: BaseGeometry, margin: float = 0) -> None:
        self._taken.append((shape.simplify(10, preserve_topology=False), margin))

    def room(self, area: BaseGeometry, radius: float, near: complex | None = None) -> complex | None:
        """A spot in `area` with `radius` clear all round, and close to `near` if that is given."""
        if not area.intersects(self.page):
            return None
        left, top, right, bottom = (area.envelope & self.page).bounds
        spots = self.chance.uniform(left, right, 220) + 1j * self.chance.uniform(top, bottom, 220)
        spots = spots[shapely.contains_xy(area, spots.real, spots.imag)]
        if near is not None:
            spots = spots[np.abs(spots - near).argsort()]
        spots = self.clear(spots, radius)
        return complex(spots[0]) if len(spots) else None

    def clear(self, spots: Spots, radius: float) -> Spots:
        """Those of the spots that have nothing within `radius`."""
        points = np.asarray(shapely.points(coordinates(spots)))
        for shape, margin in self._taken:
            shapely.prepare(shape)
            free = ~shapely.dwithin(shape, points, margin + radius)
            spots, points = spots[free], points[free]
        return spots

    def place(self, id: str, area: BaseGeometry, size: float, near: complex | None = None, gap: float = 30) -> None:
        """A stamp, if there is room for it."""
        if (spot := self.room(area, size / 2 + gap, near)) is not None:
            self.stamp(id, spot, size)

    def cluster(self, id: str, area: BaseGeometry, size: float, count: int) -> None:
        if (spot := self.room(area, size * 1.2)) is not None:
            nearby = area & Point(spot.real, spot.imag).buffer(size * 2.2)
            for _ in range(count):
                self.place(id, nearby, size * self.chance.uniform(0.8, 1.1), spot, gap=-8)

    def wood(self, area: BaseGeometry, radius: float) -> None:
        """As near to that size as there is room for."""
        for size in radius, radius * 0.7:
            if (spot := self.room(area, size + 45)) is not None:
                outline = patch(self.chance, spot, size, stretch=self.chance.uniform(1.2, 1.7))
                self.draw(outline, "forest", "moss")
                self.keep_clear(outline)
                return

    def sea_around(self, lands: list[Polygon]) -> BaseGeometry:
        """Gives the lands their coasts, and returns the sea."""
        # An islet so close to larger land that ripples would run ashore is left out.
        lands = [
            land
            for n, land in enumerate(lands)
            if land.area > 150_000 or not shapely.dwithin(land, lands[:n], 70).any()
        ]
        sea = self.page - shapely.MultiPolygon(lands)
        self.wash(sea, "sea")
        for land in lands:
            self.draw(land, "coast")
        return sea

    def seaside(self, shore: complex, seaward: complex) -> Polygon:
        """Puts sea beyond a coast that passes near `shore`, and returns the mainland, which overhangs the sheet."""
        spots = grid(self.sheet.grown(300))
        out = (spots - shore) / seaward * abs(seaward)
        # The coast curves forward on both sides, to make a bay.
        heights = 80 * relief(self.chance, spots, 1100) + np.minimum(out.imag**2 / 3500, 400) - out.real
        lands = land_above(spots, heights, least=4_000)
        self.keep_clear(self.sea_around(lands))
        return lands[0]

    def river(self, ridge: LineString, land: Polygon, reach: float) -> None:
        """From the foot of the mountains to a shore about `reach` away, if there is a way that crosses nothing."""
        feet = spots_of(ridge.buffer(_SPREAD["ridge"], cap_style="flat").segmentize(60))
        sources, mouths = self.chance.choice(feet, 250), self.chance.choice(spots_of(land), 250)
        lengths = np.abs(mouths - sources)
        onward = (mouths - sources) / lengths
        direct = np.asarray(shapely.linestrings(coordinates(np.column_stack([sources, mouths - 30 * onward]))))
        shapely.prepare([land, ridge, shore := land.exterior])
        likely = np.flatnonzero((lengths > 220) & ~shapely.intersects(ridge, direct))
        likely = likely[shapely.contains(land, direct[likely])]
        likely = likely[~shapely.dwithin(ridge.simplify(8), direct[likely], 85)]
        for n in sorted(likely, key=lambda n: abs(lengths[n] - reach))[:12]:
            course = wander(self.chance, sources[n], mouths[n] + 40 * onward[n], 0.13, 1.2, 240)
            if land.contains(course) or any(river.dwithin(course, 130) for river in self._rivers):
                continue
            ashore = lines(course & land)
            upper = LineString(shapely.get_coordinates(course)[:-12])
            if len(ashore) == 1 and not shore.dwithin(upper, 50) and not ridge.dwithin(course, 85):
                self._rivers.append(course.simplify(15))
                self.draw(ashore[0], "river", "sea")
                return

    def _add(self, stroke: Stroke) -> None:
        self.strokes.append(replace(stroke, seed=int(self.chance.integers(2**32))))
