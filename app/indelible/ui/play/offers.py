"""Which place some wet ink is likely to be changing."""

from collections.abc import Iterable
from typing import NamedTuple

from indelible.drawing.catalogue import DISASTERS
from indelible.drawing.dressing.shapes import form_of, path_of
from indelible.drawing.geometry.lines import travelled
from indelible.drawing.pens.course import span
from indelible.ui.canvas.canvas import Canvas
from indelible.world.harm import Condition
from indelible.world.marks import Change
from indelible.world.places import Place
from indelible.world.stroke import POINT_BYTES, Box, Pen, Stroke, bounds
from indelible.world.words import folded

NEEDS_INK: tuple[Change, ...] = ("grows", "becomes")
# In map units: ink on anything larger, such as a hut in a wood, is usually a place of its own.
SMALL_PLACE = 500
# In map units: ink this near a place is on it.
NEAR = 25
_AREAS = {"forest", "marsh", "desert", "field", "border", "slum", "oldtown"}
# A line that is this many times longer than it is across is a scribble.
SCRIBBLED = 3.3


class Offer(NamedTuple):
    place: Place
    condition: Condition


def is_one_dot(wet: tuple[Stroke, ...]) -> bool:
    return len(wet) == 1 and len(wet[0].packed) == POINT_BYTES


def crosses_out(wet: tuple[Stroke, ...]) -> bool:
    """Whether the ink is one plain scribble, or two straight plain lines that cross near their middles."""
    if not 0 < len(wet) <= 2 or any(stroke.pen != "pen" for stroke in wet):
        return False
    if len(wet) == 1:
        at = path_of(wet[0], 200)
        return bool(travelled(at)[-1] > SCRIBBLED * span(at))
    one, other = (path_of(stroke, 9) for stroke in wet)
    straight = all(abs(at[-1] - at[0]) > 0.9 * travelled(at)[-1] for at in (one, other))
    return bool(straight and abs(one.mean() - other.mean()) < 0.25 * abs(one[-1] - one[0]))


def place_called(places: Iterable[Place], name: str) -> Place | None:
    """The Kingdom of Varn also answers to Varn."""
    wanted = folded(name.strip())
    named = [(folded(each.name), each) for each in places if wanted]
    for_short = (each for own, each in named if own.endswith(f" of {wanted}") and "border" in pens_of(each))
    return next((each for own, each in named if own == wanted), None) or next(for_short, None)


def pens_of(place: Place) -> set[Pen]:
    return {stroke.pen for mark in place.present for stroke in mark.strokes}


def grows_by(place: Place, wet: tuple[Stroke, ...]) -> bool:
    """Whether plain loops would be more of an area that they touch. A realm can gain land anywhere."""
    if place.state != "standing" or any(stroke.pen != "pen" or form_of(stroke) != "loop" for stroke in wet):
        return False
    areas = [own for mark in place.present for own in mark.strokes if own.pen in _AREAS | {"coast"}]
    return any(own.pen == "border" or _near(bounds(wet), bounds((own,))) for own in areas)


def place_under(canvas: Canvas) -> Place | None:
    state, wet = canvas.state, canvas.state.wet
    # A ruin or a flood says by itself what it does.
    if not wet or any(stroke.pen in DISASTERS for stroke in wet):
        return None
    ink = bounds(wet)
    if is_one_dot(wet):
        mark = canvas.picker.mark_at(*ink.centre, 30)
        place = mark and not mark.fog and state.scene.places.of(mark.id)
        return place if place and not place.latest.fog else None
    pens, found = {stroke.pen for stroke in wet}, []
    touched = (mark for mark in state.scene.marks if mark.drawn and _near(ink, state.index.extent(mark)))
    for place in {place.id: place for place in (state.scene.places.of(mark.id) for mark in touched)}.values():
        if place.present and _near(ink, box := state.extent(place.latest.id)) and _may_change(place, box, ink, pens):
            apart = abs(complex(*box.centre) - complex(*ink.centre)) / (_side(box) + _side(ink))
            found.append((_side(box) > SMALL_PLACE, apart, place.id, place))
    return min(found)[-1] if found else None


def _side(box: Box) -> float:
    return max(box.width, box.height, 1)


def _near(ink: Box, place: Box) -> bool:
    across = ink.left - NEAR < place.right and place.left < ink.right + NEAR
    return across and ink.top - NEAR < place.bottom and place.top < ink.bottom + NEAR


def _may_change(place: Place, box: Box, ink: Box, pens: set[Pen]) -> bool:
    """Terrain changes its own sort. A river or a bay that passes a town is no part of it, but a wall round it is."""
    own = pens_of(place)
    if _side(box) > SMALL_PLACE:
        areas = own & _AREAS
        shared = ink.clipped(
            bounds(tuple(stroke for mark in place.present for stroke in mark.strokes)) if areas else box
        )
        reaches_out = pens == {"pen"} and shared != ink and min(shared.width, shared.height) > 4 * NEAR
        return bool(place.name and (pens & areas or (reaches_out and areas - {"border"})))
    passing = {"coast", "river", "canal", "road", "path", "journey", "lane"} - own
    return _side(ink) < 2.5 * max(_side(box), 100) and not pens & passing
