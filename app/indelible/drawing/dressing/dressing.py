"""A way of drawing a shape, and the strokes that it gives."""

from collections.abc import Sequence
from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from indelible.drawing.catalogue import pen_info
from indelible.drawing.dressing.shapes import form_of, spread_over
from indelible.drawing.geometry.lines import to_points
from indelible.drawing.ground.shoreline import turning
from indelible.drawing.stamps import find_stamp, stamped, usual_size
from indelible.world.marks import Kind
from indelible.world.stroke import POINT_BYTES, Ink, Pen, Stroke, WaterSide, bounds

# The width of a medium pen's dot, which becomes a stamp of the usual size.
USUAL_DOT = 21.0
# A stamp that stands in for a drawing is at most this many times its usual size.
_LARGEST_STAND_IN = 1.6
_ONE_OF_SEVERAL = 0.75


class Dressing(Struct, frozen=True, omit_defaults=True):
    # None leaves the ink as it was drawn.
    pen: Pen | None = None
    stamp: str = ""
    # For a coast: where its water is. None leaves that to the map's guess.
    water: Literal["inside", "outside", "left", "right"] | None = None
    # For a stamp that is repeated along a line or over a loop: what several of it are called.
    several: str = ""


AS_DRAWN = Dressing()
LAKE, ISLAND = Dressing("coast", water="inside"), Dressing("coast", water="outside")
KEYS = {
    "lake": LAKE,
    "island": ISLAND,
    "cottages": Dressing("stamp", "cottage", several="Cottages"),
    "tents": Dressing("stamp", "tent", several="Tents"),
    "orchard": Dressing("stamp", "fruit-tree", several="Orchard"),
    "graves": Dressing("stamp", "grave", several="Graves"),
    "footprints": Dressing("stamp", "footprints", several="Footprints"),
}


def by_key(key: str) -> Dressing:
    """The dressing for one of `KEYS`, or for the id of a pen."""
    return KEYS.get(key) or Dressing(cast(Pen, key))


def stamp_dressing(stamp: str) -> Dressing:
    return Dressing("stamp", stamp)


def dressing_of(stroke: Stroke) -> Dressing:
    """The dressing that gives a stroke the look that it has, apart from which side of a coast is wet."""
    return Dressing(stroke.pen, stroke.stamp)


def flipped(coast: Stroke, water: WaterSide | None) -> Dressing:
    """The dressing that puts a coast's water on the other side from this one."""
    other: Literal["left", "right"] = "left" if water == "right" else "right"
    if form_of(coast) == "loop":
        return LAKE if _water_side(coast, LAKE) == other else ISLAND
    return Dressing("coast", water=other)


def is_lake(stroke: Stroke) -> bool:
    return stroke.pen == "coast" and form_of(stroke) == "loop" and stroke.water == _water_side(stroke, LAKE)


def as_seen_alone(stroke: Stroke) -> Stroke:
    """For painting with no ground: a coast then has only a fringe of water, so a lake is drawn as a flood is."""
    return replace(stroke, pen="flood", water=None) if is_lake(stroke) else stroke


def label_of(dressing: Dressing, kind: Kind, loop: bool) -> str:
    if stamp := find_stamp(dressing.stamp):
        return f"Many {stamp.name.lower()}" if dressing.several == stamp.name else dressing.several or stamp.name
    if dressing.pen in (None, "pen", "stamp"):
        return "As drawn"
    assert dressing.pen
    if dressing in (LAKE, ISLAND):
        return "Island" if dressing == ISLAND else "Lake"
    shorter = {"ruin": "Ruin", "flood": "Flood", "snow": "Snow", "fire": "Flames", "wash": "Shade"} | (
        {"border": "Realm", "cliff": "Pit"} if loop else {}
    )
    return shorter.get(dressing.pen) or pen_info(dressing.pen, kind).name


def dressed(strokes: Sequence[Stroke], dressing: Dressing, kind: Kind) -> tuple[Stroke, ...]:
    """A shape's strokes in a dressing. A pen keeps the hand's points. A stamp goes on each click, or for the whole."""
    if dressing.pen is None:
        return tuple(strokes)
    if dressing.pen != "stamp":
        return tuple(_in_pen(stroke, dressing, dressing.pen, kind) for stroke in strokes)
    if not find_stamp(dressing.stamp):
        return tuple(strokes)
    usual = usual_size(dressing.stamp, kind)
    if all(stroke.stamp or len(stroke.packed) == POINT_BYTES for stroke in strokes):
        return tuple(_stamp_on(click, dressing.stamp, usual) for click in strokes)
    ink = _chosen_ink(strokes[0], kind) or "ink"
    if dressing.several and len(strokes) == 1:
        size = _ONE_OF_SEVERAL * usual
        return tuple(stamped(dressing.stamp, at.real, at.imag, size, ink) for at in spread_over(strokes[0], size))
    box = bounds(tuple(strokes))
    size = min(max(box.width, box.height, usual), _LARGEST_STAND_IN * usual)
    return (stamped(dressing.stamp, *box.centre, size, ink),)


def _stamp_on(click: Stroke, stamp: str, usual: float) -> Stroke:
    if click.stamp:
        return replace(click, stamp=stamp)
    x, y = click.points[0, :2].tolist()
    return stamped(stamp, x, y, usual * (click.width / USUAL_DOT) ** 0.8, click.ink)


def _chosen_ink(stroke: Stroke, kind: Kind) -> Ink | None:
    """A stroke's ink, unless that only came with its pen."""
    usual = "ink" if stroke.pen in ("pen", "stamp", "wash") else pen_info(stroke.pen, kind).ink
    return None if stroke.ink == usual else stroke.ink


def _in_pen(stroke: Stroke, dressing: Dressing, pen: Pen, kind: Kind) -> Stroke:
    ink = _chosen_ink(stroke, kind) or ("ink" if pen in ("pen", "wash") else pen_info(pen, kind).ink)
    return replace(stroke, pen=pen, ink=ink, water=_water_side(stroke, dressing), open_sea=None)


def _water_side(stroke: Stroke, dressing: Dressing) -> WaterSide | None:
    if dressing.water == "inside" or dressing.water == "outside":
        clockwise = turning(to_points(stroke.points)) > 0
        return "right" if clockwise == (dressing.water == "inside") else "left"
    return dressing.water
