"""The areas that names lie in: the sea or the land of a coast, and the realm of a border."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.ground.ground import ground_of
from indelible.drawing.labels.subject import Subject
from indelible.worker import checkpoint
from indelible.world.places import Place
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Ink, Pen

# A coast has two sides, and only its name can say which is meant. Without such a word, it names what it enclosed, or
# its sea.
_WATER = re.compile(r"\b(sea|ocean|bay|gulf|strait|sound|channel|waters?|deeps?|lake|lagoon|harbou?r|cove)s?\b", re.I)
_LAND = re.compile(r"\b(isle|island|land|cape|peninsula|continent|coast|shore|beach|point)s?\b", re.I)
_LATTICE = 22
# A map with more regions than this names the rest by their lines.
_MOST = 200


class Region(NamedTuple):
    """The area that a place's name lies in, and the name's colour."""

    area: "BaseGeometry"
    is_water: bool
    ink: Ink


class Regions(NamedTuple):
    """A scene's water, its named regions, and the places that the water has covered."""

    water: "BaseGeometry | None"
    # By place.
    named: dict[int, Region]
    drowned: frozenset[int]


def regions_of(scene: Scene) -> Regions:
    ground = ground_of(scene)
    named: dict[int, Region] = {}
    for place in scene.places:
        if len(named) < _MOST and place.name and place.state != "ghost" and (region := _region(scene, place)):
            named[place.id] = region
            checkpoint()
    return Regions(ground.water, named, frozenset(place.id for place in scene.places if ground.has_drowned(place)))


def _region(scene: Scene, place: Place) -> Region | None:
    ground = ground_of(scene)
    for mark in place.present:
        # A town drawn with its pond is a town.
        pens = {stroke.pen for stroke in mark.strokes[:50]}
        if "border" in pens and (realm := ground.area_of(mark.id)) and not realm.is_empty:
            return Region(realm, False, ground.ink_of(mark.id) or "rust")
        if "coast" in pens and "stamp" not in pens and (sides := ground.sides_of(mark.id)):
            land, water = sides
            if _WATER.search(place.name) and ground.water:
                return Region(ground.water if water.is_empty else water, True, "sea")
            if not land.is_empty and (water.is_empty or _LAND.search(place.name)):
                return Region(land, False, "ink")
            if not water.is_empty:
                return Region(water, True, "sea")
    return None


def in_region(subject: Subject, region: Region, sheet: Box) -> Subject:
    """A copy of `subject` whose name goes inside the region."""
    area = region.area & shapely.box(*sheet)
    if area.is_empty:
        return subject
    left, top, right, bottom = area.bounds
    steps = (np.arange(_LATTICE) + 0.5) / _LATTICE
    lattice = (left + steps * (right - left) + 1j * (top + steps * (bottom - top))[:, None]).ravel()
    within = lattice[shapely.contains_xy(area, lattice.real, lattice.imag)]
    if not len(within):
        return subject
    depth = shapely.distance(
        area.boundary.simplify(12, preserve_topology=False), shapely.points(within.real, within.imag)
    )
    middle = within.mean() if not region.is_water else complex(*subject.box.centre)
    within = within[np.argsort(0.15 * np.abs(within - middle) - np.minimum(depth, 320), kind="stable")]
    limits = area.simplify(8, preserve_topology=False).buffer(14, quad_segs=2)
    shapely.prepare(limits)
    pen: Pen = "coast" if region.is_water or region.ink == "ink" else "border"
    return replace(subject, kind="region", pen=pen, ink=region.ink, within=within, area=area.area, limits=limits)
