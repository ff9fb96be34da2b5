"""The shapes of a Mark that has dried, and its strokes with one of them mended."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from indelible.drawing.dressing.dressing import (
    AS_DRAWN,
    ISLAND,
    LAKE,
    USUAL_DOT,
    Dressing,
    dressed,
    dressing_of,
    is_lake,
)
from indelible.drawing.dressing.names import told_by
from indelible.drawing.dressing.shapes import Form, form_of, path_of, shapes_of
from indelible.drawing.dressing.wet import SKETCH, could_be_an_outline, dress
from indelible.drawing.geometry.lines import encloses
from indelible.world.marks import Kind, Mark
from indelible.world.stroke import MAX_WIDTH, MIN_WIDTH, SYMBOLS, Ink, Stroke, bounds, pack
from indelible.world.tracing import shared_out

# In map units.
_ON_A_LINE = 60


class DriedShape(NamedTuple):
    form: Form
    # Where its strokes are among the Mark's. A bare spot has none.
    members: tuple[int, ...]
    # What the hand drew, in the plain pen.
    drawn: tuple[Stroke, ...]
    dressing: Dressing


def shapes_in(mark: Mark, kind: Kind) -> list[DriedShape]:
    """The shapes that can be dressed anew. Lines that going closer wrote are no hand's, and are left out."""
    if mark.spot and not mark.strokes:
        return [DriedShape("click", (), (Stroke(pack([mark.spot]), width=USUAL_DOT),), AS_DRAWN)]
    shapes = shapes_of(mark.strokes, {n for n, stroke in enumerate(mark.strokes) if stroke.exact or stroke.replaced})
    owns = [tuple(mark.strokes[n] for n in shape.members) for shape in shapes]
    found = []
    for shape, own, sketch in zip(shapes, owns, shared_out(mark.sketch, owns) if owns else (), strict=True):
        plain = own[0].pen in ("pen", "dotted") or (own[0].stamp and not sketch)
        drawn = own if plain else sketch or dressed(own, Dressing("pen"), kind)
        form = shape.form if not sketch else form_of(sketch[0]) if len(sketch) == 1 else "doodle"
        found.append(DriedShape(form, shape.members, drawn, AS_DRAWN if plain else _dressing(own[0], form)))
    return found


def _dressing(stroke: Stroke, form: Form) -> Dressing:
    if stroke.pen == "coast" and form == "loop":
        return LAKE if is_lake(stroke) else ISLAND
    return dressing_of(stroke)


def things_in(mark: Mark, kind: Kind) -> list[list[DriedShape]]:
    """What is dressed by one choice: the small shapes that look alike, such as three houses, or any other shape."""
    found: dict[object, list[DriedShape]] = {}
    for shape in shapes_in(mark, kind):
        box = bounds(shape.drawn)
        is_small = shape.form == "click" or max(box.width, box.height) < SKETCH
        found.setdefault((shape.form == "click", shape.dressing) if is_small else shape.members, []).append(shape)
    return list(found.values())


def redressed(mark: Mark, shapes: Iterable[DriedShape], dressing: Dressing, kind: Kind) -> tuple[Stroke, ...]:
    found: dict[int, tuple[Stroke, ...]] = dict(enumerate(zip(mark.strokes)))
    for shape in shapes:
        own = tuple(mark.strokes[n] for n in shape.members)
        # One stamp for another keeps its place and its size.
        start = own if own and own[0].stamp and dressing.stamp and not dressing.several else shape.drawn
        found |= dict.fromkeys(shape.members, ())
        found[min(shape.members, default=0)] = dressed(start, dressing, kind) if own or dressing != AS_DRAWN else ()
    return tuple(chain.from_iterable(found.values()))


def dressed_by_name(mark: Mark, name: str, kind: Kind) -> tuple[Stroke, ...]:
    """Its strokes as they would have dried with this name."""
    return dress(mark.strokes, kind, name).strokes


def stamp_for_outline(mark: Mark, name: str, kind: Kind) -> Dressing | None:
    """The stamp that a name asks for, if its Mark is one small plain line, such as a box called Watchtower."""
    if len(mark.strokes) != 1 or mark.strokes[0].pen != "pen" or form_of(mark.strokes[0]) not in ("loop", "doodle"):
        return None
    return told_by(name, "click", kind) if could_be_an_outline(mark.strokes[0]) else None


def is_named_by_a_click(mark: Mark, at: complex, name: str, kind: Kind) -> bool:
    """Whether a click is on a Mark's terrain, and the name is one for terrain of that sort."""
    for stroke in (stroke for stroke in mark.strokes if stroke.pen not in (*SYMBOLS, "wash")):
        form, path = form_of(stroke), path_of(stroke, 200)
        is_on = np.abs(path - at).min() < _ON_A_LINE or (form == "loop" and encloses(path, (), at))
        if is_on and told_by(name, form, kind) == _dressing(stroke, form):
            return True
    return False


def recoloured(mark: Mark, ink: Ink) -> tuple[Stroke, ...]:
    """A wash keeps its own colour, unless the Mark is nothing else."""
    only_washes = all(stroke.pen == "wash" for stroke in mark.strokes)
    return tuple(replace(each, ink=ink) if only_washes or each.pen != "wash" else each for each in mark.strokes)


def resized(mark: Mark, by: float) -> tuple[Stroke, ...]:
    """A drawing grows about its middle. Terrain and long lines keep their course, and get heavier."""
    is_long = len(mark.strokes) == 1 and form_of(mark.strokes[0]) == "line"
    if is_long or any(stroke.pen not in (*SYMBOLS, "wash") for stroke in mark.strokes):
        return tuple(_resized_in_place(stroke, by) for stroke in mark.strokes)
    x, y = bounds(mark.strokes).centre
    return tuple(stroke.moved((by, 0, 0, by, x - by * x, y - by * y)) for stroke in mark.strokes)


def _resized_in_place(stroke: Stroke, by: float) -> Stroke:
    if not stroke.stamp:
        return replace(stroke, width=min(max(stroke.width * by, MIN_WIDTH), MAX_WIDTH))
    x, y = bounds((stroke,)).centre
    return stroke.moved((by, 0, 0, by, x - by * x, y - by * y))
