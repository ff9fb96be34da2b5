"""Where a drawing can be moved or spread to without changing what fire and water have done to it."""

import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.closer.zoom import Zoom
from indelible.drawing.geometry.areas import NOWHERE, only_area, polygons_in, within
from indelible.drawing.ground.ground import Ground
from indelible.drawing.pens.disaster import disaster_area
from indelible.worker import checkpoint
from indelible.world.marks import FIRST_SHEET
from indelible.world.stroke import Box

# In the new sheet's units: enough for the ragged edge of a district.
_CLEARANCE = 20.0


class Fates:
    """All its points and shapes are in the new sheet's units."""

    def __init__(self, ground: Ground, zoom: Zoom) -> None:
        self._coasts, self._zoom = ground.coasts, zoom
        ruins = [(n, s) for n, each in ground.visible_marks.items() for s in each.geometry.terrain if s.pen == "ruin"]
        areas = [(number, disaster_area(loop)) for number, loop in ruins]
        for mark, shores in ground.coasts.shores.items():
            # A coast that goes later changes the water then.
            last = ground.scene.places.of(mark).marks[-1].id
            layers = [shore.layer for shore in shores if shore.layer and zoom.meets(shore.layer.box)]
            areas += [(last, area) for layer in layers for area in (layer.raised, layer.sunk)]
        self._areas = [(mark, part) for mark, area in areas for part in zoom.polygons(area)]
        checkpoint()

    def is_ashore(self, mark: int, at: complex) -> bool:
        """Whether a point was land when a Mark was drawn."""
        return not self._water_under(mark).intersects(shapely.Point(at.real, at.imag))

    def alike(self, mark: int, at: complex, box: Box = FIRST_SHEET) -> BaseGeometry:
        """The ground in a box round a point that has had the same fate as it since a Mark was drawn."""
        point, frame = shapely.Point(at.real, at.imag), shapely.box(*box)
        region: BaseGeometry = frame
        for number, area in self._areas:
            if number > mark and area.intersects(frame):
                near = within(area, box.grown(2 * _CLEARANCE))
                inner = area.intersects(point)
                clear = near.buffer(-_CLEARANCE if inner else _CLEARANCE, 2)
                edge = clear if clear.intersects(point) == inner else near
                region = only_area(region & edge if inner else region - edge)
        return next((part for part in polygons_in(region) if part.intersects(point)), NOWHERE)

    def is_alike(self, mark: int, box: Box) -> bool:
        """Whether all of a box has had one fate since a Mark was drawn."""
        frame = shapely.box(*box.grown(0.5))
        return all(number <= mark or area.contains(frame) or not area.intersects(frame) for number, area in self._areas)

    def is_open(self, mark: int, start: complex, end: complex) -> bool:
        """Whether a drawing can go from one point to another without crossing a shore or the edge of a disaster."""
        box = Box(*shapely.MultiPoint([(start.real, start.imag), (end.real, end.imag)]).bounds)
        return self.is_alike(mark, box) and self.is_ashore(mark, start) == self.is_ashore(mark, end)

    def land_under(self, mark: int) -> BaseGeometry:
        """The land that a Mark was drawn on."""
        return only_area(shapely.box(*FIRST_SHEET) - self._water_under(mark))

    def _water_under(self, mark: int) -> BaseGeometry:
        return self._zoom.moved(self._coasts.under(mark).area_in(self._zoom.window))
