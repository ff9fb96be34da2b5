"""Puts a closer map together: which Marks come along, and the new ink of each."""

from collections.abc import Iterable

import numpy as np
import shapely
from msgspec.structs import replace

from indelible.drawing.closer.borders import closer_borders
from indelible.drawing.closer.fates import Fates
from indelible.drawing.closer.scenery import closer_scenery
from indelible.drawing.closer.settlements import built_up
from indelible.drawing.closer.symbols import closer_symbols
from indelible.drawing.closer.water import CloserWater
from indelible.drawing.closer.zoom import Zoom, out_of_sight
from indelible.drawing.geometry.lines import to_points
from indelible.drawing.ground.ground import Ground, ground_of
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.marks import FIRST_SHEET, INKLESS, Kind, Mark, Point
from indelible.world.places import HiddenMark, Place
from indelible.world.scene import Scene
from indelible.world.stroke import MAX_REACH, Box, bounds

# In the new sheet's units: a name with no ink lies at least this far inside the sheet.
_INSET = 200.0


def redrawn(scene: Scene, area: Box, kind: Kind, chosen: int | None = None, along: Iterable[int] = ()) -> Scene:
    """A part of a scene on a fresh sheet, without its photo. Marks keep their numbers, and none is veiled.

    A place comes along whole if it stands there, was last seen there, has shaped the ground there, or has the
    `chosen` Mark or one of those that must come `along`.
    """
    zoom, ground = Zoom(area, kind, MapStyle(scene.kind, scene.paper)), ground_of(scene)
    water, fates = CloserWater(ground, zoom), Fates(ground, zoom)
    here = _marks_here(ground, zoom, water, fates)
    if scene.kind == "world":
        here |= built_up([here[m.id] for place in scene.places for m in place.present if m.id in here], fates, kind)
    # A ruin stays one, whatever becomes of the Mark that made it.
    needed = water.needed | {mark.id for mark in here.values() if any(s.pen == "ruin" for s in mark.strokes)}
    needed.update(along)
    marks: list[Mark] = []
    for place in scene.places:
        numbers = {mark.id for mark in place.marks}
        shows = any(mark.id in here for mark in place.present)
        if shows or (place.present and (chosen in numbers or needed & numbers)):
            marks += _whole(place, here, ground, zoom, in_sight=shows or chosen in numbers)
    marks.sort(key=lambda mark: (mark.layer, mark.id))
    fresh = Scene(FIRST_SHEET, scene.paper, None, scene.layers, tuple(marks), kind=kind, scatter=scene.scatter)
    # A veiled Mark still joins its place's Marks.
    veiled = tuple(HiddenMark(mark.id, mark.changes, mark.change, "") for mark in scene.marks if mark.fog)
    return _with_conditions(replace(fresh, hidden=scene.hidden + veiled, open_sea=water.open_sea), ground)


def _with_conditions(closer: Scene, wider: Ground) -> Scene:
    """Stores the condition of each place whose ruined or drowned part was left behind, or is all that came along."""
    stored: dict[int, Mark] = {}
    for place in closer.places:
        number = wider.scene.places.of(place.id).id
        condition = wider.harms.conditions.get(number)
        if (condition or number in wider.harms.suffered) and condition != ground_of(closer).harms.conditions.get(
            place.id
        ):
            stored |= {mark.id: replace(mark, beyond=condition or "standing") for mark in place.present}
    return replace(closer, marks=tuple(stored.get(mark.id, mark) for mark in closer.marks)) if stored else closer


def _marks_here(ground: Ground, zoom: Zoom, water: CloserWater, fates: Fates) -> dict[int, Mark]:
    """The Marks that have ink or a spot in the part, by number."""
    scene, borders, found = ground.scene, closer_borders(ground, zoom), {}
    standing = (stroke for place in scene.places for mark in place.present for stroke in mark.strokes)
    stamps = [ends for s in standing if s.pen == "stamp" and zoom.holds((ends := to_points(s.points))[0])]
    for mark in scene.marks:
        if visible := ground.visible_marks.get(mark.id):
            strokes = [*water.strokes.get(mark.id, ()), *borders.get(mark.id, ())]
            strokes += [*closer_scenery(visible, ground, zoom, stamps), *closer_symbols(mark, zoom, fates)]
            if strokes and mark.id in ground.realms.claims and scene.places.state(mark.id) != visible.state:
                # What was drawn with a realm outlasts it, so the Mark must still be a realm's.
                strokes.append(out_of_sight(next(stroke for stroke in mark.strokes if stroke.pen == "border")))
            if strokes:
                found[mark.id] = replace(mark, strokes=tuple(strokes), spot=None)
        elif mark.spot and not mark.beyond and zoom.holds(at := complex(*mark.spot)):
            found[mark.id] = replace(mark, spot=_point(zoom.point(at), FIRST_SHEET))
        checkpoint()
    return found


def _whole(place: Place, here: dict[int, Mark], ground: Ground, zoom: Zoom, in_sight: bool) -> list[Mark]:
    """All of a place's unveiled Marks. One with nothing in the part is still in its life, and gets a spot."""
    spot, marks = _spot_of(place, here, zoom, in_sight), []
    destroyed = place.id in ground.harms.conditions
    cropped = not destroyed and any(mark.beyond or _runs_outside(mark, zoom) for mark in place.present)
    for mark in (mark for mark in place.marks if mark.fog is None):
        if own := here.get(mark.id):
            marks.append(replace(own, beyond="standing" if cropped and own.strokes else None))
        elif marks and mark.change in INKLESS:
            marks.append(replace(mark, strokes=(), spot=None, beyond=None))
        else:
            marks.append(replace(mark, strokes=(), spot=spot, beyond="standing"))
    return [replace(mark, name_at=None) for mark in marks]


def _runs_outside(mark: Mark, zoom: Zoom) -> bool:
    """Whether any of a Mark's ink, counting a stamp by its middle, lies outside the part."""
    points = [stroke.points[: 1 if stroke.pen == "stamp" else None, :2] for stroke in mark.strokes]
    at = np.concatenate(points) if points else np.array([mark.spot])
    return bool((at < zoom.area[:2]).any() or (at > zoom.area[2:]).any())


def _spot_of(place: Place, here: dict[int, Mark], zoom: Zoom, in_sight: bool) -> Point:
    """Where a place is on the new sheet, or beyond it unless it is `in_sight`."""
    if shown := next((here[mark.id] for mark in place.present if mark.id in here), None):
        return shown.spot or bounds(shown.strokes).clipped(FIRST_SHEET).centre
    mark = place.present[0]
    at = zoom.point(complex(*(bounds(mark.strokes).centre if mark.strokes else mark.spot or ())))
    if in_sight:
        return _point(at, FIRST_SHEET.grown(-_INSET))
    if shapely.box(*FIRST_SHEET.grown(_INSET)).intersects(shapely.Point(at.real, at.imag)):
        at = complex(-MAX_REACH, at.imag)
    return _point(at, FIRST_SHEET.grown(FIRST_SHEET.width))


def _point(at: complex, box: Box) -> Point:
    """The nearest point in a box."""
    return float(min(max(at.real, box.left), box.right)), float(min(max(at.imag, box.top), box.bottom))
