"""Copies each Mark's own land and water, so that the closer map goes through the same floods as the wider one."""

from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from indelible.drawing.closer.zoom import Zoom, following, out_of_sight
from indelible.drawing.geometry.areas import NOWHERE, only_area, within
from indelible.drawing.geometry.lines import split_rings
from indelible.drawing.ground.ground import Ground
from indelible.drawing.ground.shores import Shore
from indelible.drawing.ground.waters import Layer, Waters
from indelible.drawing.labels.shores import names_water
from indelible.worker import checkpoint
from indelible.world.stroke import Stroke

# In the wider map's units: how far a coast's area laps over the older shore that it ends at, so that no seam shows.
_LAP = 3.0


class CloserWater:
    def __init__(self, ground: Ground, zoom: Zoom) -> None:
        self._ground, self._zoom, coasts = ground, zoom, ground.coasts
        # By Mark, its coasts and floods on the new sheet.
        self.strokes: dict[int, list[Stroke]] = {}
        # Whether the new sheet is sea to begin with.
        self.open_sea = ground.scene.open_sea
        # The Marks that have made land or water here, which the map needs wherever their places are now.
        self.needed: set[int] = set()
        shores = [(mark, shore) for mark, own in sorted(coasts.shores.items()) for shore in own]
        # A layer that several coasts complete belongs to the last of them.
        self._makers = {shore.layer: mark for mark, shore in shores if shore.layer}
        opener = next((change for change in coasts.changes if change.after.open_sea != change.before.open_sea), None)
        for mark, own in coasts.shores.items():
            self._add(mark, own, opens_sea=bool(opener and opener.mark == mark))
            checkpoint()

    def _add(self, mark: int, shores: list[Shore], opens_sea: bool) -> None:
        sides = self._ground.sides_of(mark)
        is_water = names_water(self._ground, mark, *sides) if sides and any(sides) else None
        strokes = [stroke for shore in shores for stroke in self._loops(mark, shore, is_water)]
        if opens_sea:
            strokes = self._opening_the_sea(mark, strokes, shores[0].stroke)
        if strokes and is_water is not None and _is_water(strokes[0]) != is_water:
            # The first loop says whether the Mark is land or water.
            strokes.insert(0, out_of_sight(_coast(strokes[0], is_water)))
        strokes += [line for shore in shores if not shore.layer for line in self._loose_lines(shore)]
        if strokes:
            self.strokes[mark] = strokes

    def _loops(self, mark: int, shore: Shore, is_water: bool | None) -> list[Stroke]:
        """What a shore changed, and all that is left of the side that its Mark is named for, which comes first."""
        layer, window, now = shore.layer, self._zoom.window, self._ground.coasts.waters
        if not layer or not shore.after:
            return []
        # Ending one of several coasts that made a layer together takes it from the others too.
        made = self._makers[layer] == mark and (layer in now.layers or self._ground.scene.places.state(mark) == "ghost")
        loops = []
        for wet in (True, False) if is_water else (False, True):
            area = within(layer.sunk if wet else layer.raised, window) if made else NOWHERE
            if area:
                area = self._as_it_lies(area, wet, shore, layer)
            if area and self._zoom.polygons(area):
                self.needed.add(mark)
            if wet == is_water and not (made and shore.outline.is_loop):
                side = within(shore.water if wet else shore.land, window)
                area = only_area(area | self._only(side, wet, now))
            stroke = shore.stroke if shore.stroke.pen == "flood" else _coast(shore.stroke, wet)
            loops += self._zoom.exact_loops(stroke, area) if area else []
        return loops

    def _as_it_lies(self, area: BaseGeometry, wet: bool, shore: Shore, layer: Layer) -> BaseGeometry:
        """An exact coast always lies on top, so it leaves out what earlier Marks cover, such as an island's lake."""
        assert shore.after
        if not shore.outline.is_loop:
            area = only_area(area | self._only(area.buffer(_LAP, 2), wet, shore.after))
        now = self._ground.coasts.waters
        stack = now if layer in now.layers else shore.after
        above = stack.layers[stack.layers.index(layer) + 1 :]
        for earlier in (other for other in above if self._makers[other] < self._makers[layer]):
            if self._zoom.meets(earlier.box):
                cover = within(earlier.raised if wet else earlier.sunk, self._zoom.window)
                area = only_area(area - self._only(cover, not wet, shore.after))
        return area

    def _only(self, area: BaseGeometry, wet: bool, waters: Waters) -> BaseGeometry:
        """The wet or the dry part of an area."""
        water = waters.area_in(self._zoom.window.grown(2 * _LAP))
        return only_area(area & water if wet else area - water)

    def _opening_the_sea(self, mark: int, strokes: list[Stroke], coast: Stroke) -> list[Stroke]:
        """The strokes of the Mark whose island put sea under the whole map."""
        coasts = self._ground.coasts
        is_first_water = coasts.under(0) is coasts.after(mark)
        if is_first_water and mark not in self.needed:
            self.open_sea = True
            return strokes
        self.needed.add(mark)
        if is_first_water and not _is_water(strokes[0]):
            return [replace(strokes[0], open_sea=True), *strokes[1:]]
        return [replace(out_of_sight(_coast(coast, wet=False)), open_sea=True), *strokes]

    def _loose_lines(self, shore: Shore) -> list[Stroke]:
        """A coast that divides nothing must not come to divide the new sheet by crossing it."""
        lines = shore.outline.lines
        coast = replace(shore.stroke, pen="coast", water="nowhere", open_sea=False, exact=True)
        stretches = (part for at in split_rings(lines.at, tuple(lines.counts)) for part in self._zoom.lines(at))
        return [following(coast, stretch) for stretch in stretches]


def _coast(stroke: Stroke, wet: bool) -> Stroke:
    """A coast whose exact loop has water or land inside."""
    return replace(stroke, pen="coast", water="right" if wet else "left", open_sea=False)


def _is_water(loop: Stroke) -> bool:
    return loop.pen == "flood" or loop.water == "right"
