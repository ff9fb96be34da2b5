"""Where each place lies in each view of the map, for the page's script to find it under a finger and light it up."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike

from indelible.book.book import Book
from indelible.book.wording import printable
from indelible.drawing.footprint import Footprint
from indelible.drawing.geometry.lines import pairs
from indelible.drawing.ground.ground import ground_of
from indelible.render.names import Lettering
from indelible.worker import checkpoint
from indelible.world.marks import Mark
from indelible.world.scene import Scene

# How far the outline of a sea or a realm may stray, in map units.
STRAY = 12.0


class Targets:
    def __init__(self, book: Book) -> None:
        self._book = book
        self.shapes: list[dict[str, Any]] = []
        # A shape's position in `shapes`, by its Mark and the ground that the Mark then named.
        self._known: dict[tuple[int, bytes], int] = {}
        # The place of each Mark. An address may give any of a place's Marks.
        self.place_of = {
            mark.id: place.id for place in book.scene.places if place.id in book.places for mark in place.marks
        }

    def view(self, scene: Scene, lettering: Lettering) -> dict[str, Any]:
        ground = ground_of(scene)
        marks: dict[int, list[int]] = {}
        places: dict[int, dict[str, Any]] = {}
        for place in scene.places:
            entry = self._book.places.get(self.place_of.get(place.id, 0))
            if not entry:
                continue
            drawn = [mark for mark in place.marks if mark.strokes or mark.spot]
            marks |= {mark.id: [self._shape(mark, ground.area_of(mark.id))] for mark in drawn}
            # A change with no ink of its own is shown by what it changed.
            present = [shape for mark in place.present for shape in marks[mark.id]]
            marks |= {mark.id: present for mark in place.marks if mark.id not in marks and not mark.fog}
            if entry.named:
                ghosts = [mark.id for mark in drawn if scene.places.state(mark.id) == "ghost"]
                condition = ground.harms.condition_of(place)
                places[entry.id] = {
                    "standing": [mark.id for mark in drawn if mark.id not in ghosts],
                    "ghosts": ghosts,
                    "state": "ghost" if condition == "gone" else condition,
                    # Only if it has had another since.
                    "name": "" if printable(place.name) == entry.name else printable(place.name),
                }
            checkpoint()
        labels = lettering.labels + (lettering.key.markers if lettering.key else [])
        named = ((self.place_of.get(label.mark), label) for label in labels)
        names = [(number, _flat(label.outline.exterior.coords)) for number, label in named if number in places]
        return {"marks": marks, "places": places, "names": names}

    def _shape(self, mark: Mark, area: shapely.Geometry | None) -> int:
        key = mark.id, shapely.to_wkb(area) if area else b""
        if key not in self._known:
            self._known[key] = len(self.shapes)
            self.shapes.append(_outline(Footprint.of(mark), area))
        return self._known[key]


def _outline(footprint: Footprint, area: shapely.Geometry | None) -> dict[str, Any]:
    """`area` is the sea, island, realm or wood that the ground makes of a drawing."""
    areas = [[_flat(pairs(ring)) for ring in rings] for rings in footprint.areas]
    boxes: list[Iterable[float]] = [footprint.box]
    if area:
        rings = shapely.get_rings(shapely.get_parts(shapely.simplify(area, STRAY)))
        areas = [[_flat(ring.coords) for ring in rings]]
        boxes.append(shapely.bounds(area))
    sides = np.array(boxes)
    return {
        "box": _flat([sides[:, :2].min(axis=0), sides[:, 2:].max(axis=0)]),
        "lines": [_flat(pairs(line)) for line in footprint.lines],
        "areas": areas,
        "discs": [_flat([at.real, at.imag, radius]) for at, radius in footprint.discs],
    }


def _flat(points: ArrayLike) -> list[int]:
    numbers: list[int] = np.rint(points).astype(int).ravel().tolist()
    return numbers
