"""Dresses wet ink by its name and by the table's choices. A choice outranks the name."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Struct

from indelible.drawing.dressing.dressing import AS_DRAWN, ISLAND, Dressing, dressed, stamp_dressing
from indelible.drawing.dressing.names import creature_in, has_a_place_word, is_plural, told_by
from indelible.drawing.dressing.shapes import Form, Shape, gap_between, lies_within, path_of, shapes_of
from indelible.drawing.pens.course import span
from indelible.world.marks import Index, Kind
from indelible.world.stroke import Stroke, bounds

# In map units: a line that begins this near another's end carries it on.
_JOINS = 70
# In map units: small shapes side by side are one thing whatever their name, as three houses are.
SKETCH = 300
# In map units, across its box.
_LEAST_RUIN, _LARGEST_OUTLINE, _LEAST_MAINLAND = 300, 560, 2_200
# In map units: a dot this far from the rest of the ink is no part of it.
_FAR = 200
# Loops can be several of one thing if neither is this many times the other's size.
_ALIKE = 2.5


class Choice(Struct, frozen=True):
    """The dressing that was chosen for a shape."""

    form: Form
    members: Annotated[tuple[Index, ...], Meta(min_length=1)]
    dressing: Dressing


class DressedShape(NamedTuple):
    shape: Shape
    dressing: Dressing
    strokes: tuple[Stroke, ...]


class DressedInk(NamedTuple):
    """A hand's strokes as they will dry."""

    drawn: tuple[Stroke, ...] = ()
    shapes: tuple[DressedShape, ...] = ()
    # The shapes that the name is for.
    named: frozenset[Shape] = frozenset()

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        """In the order that they were drawn."""
        found: dict[int, tuple[Stroke, ...]] = dict(enumerate(zip(self.drawn)))
        for (_, members), _, strokes in self.shapes:
            found |= dict.fromkeys(members, ())
            found |= (
                dict(zip(members, zip(strokes), strict=True)) if len(strokes) == len(members) else {members[0]: strokes}
            )
        return tuple(chain.from_iterable(found.values()))

    @property
    def things(self) -> list[tuple[DressedShape, ...]]:
        """What is dressed by one choice: all that the name is for and that looks alike, or any other shape.

        Slips of the finger come first, and the latest comes last.
        """
        found: dict[object, list[DressedShape]] = {}
        for each in sorted(self.shapes, key=self._is_slip, reverse=True):
            key = (each.shape.form == "click", each.dressing) if each.shape in self.named else each.shape
            found[key] = [*found.pop(key, []), each]
        return list(map(tuple, found.values()))

    def as_marks(self, several_things: bool) -> list[tuple[Stroke, ...]]:
        """The Marks that it dries into, the named one last. A beginning map has one for each thing on it.

        A dot far from all the rest was a slip of the finger, and is kept apart so that it can be called a stray.
        """
        each_alone = several_things and any(each.dressing != AS_DRAWN for each in self.shapes)
        apart = [each for each in self.shapes if (each_alone and each.shape not in self.named) or self._is_slip(each)]
        emptied = tuple(each._replace(strokes=()) if each in apart else each for each in self.shapes)
        return [*(each.strokes for each in apart), self._replace(shapes=emptied).strokes]

    def _is_slip(self, dots: DressedShape) -> bool:
        rest = tuple(stroke for each in self.shapes if each.shape.form != "click" for stroke in each.strokes)
        if dots.shape.form != "click" or dots.strokes[0].stamp or not rest:
            return False
        shared = bounds(dots.strokes).clipped(bounds(rest).grown(_FAR))
        return min(shared.width, shared.height) < 0


def dress(
    strokes: tuple[Stroke, ...],
    kind: Kind,
    name: str,
    choices: Sequence[Choice] = (),
    *,
    several_things: bool = False,
    usual: Dressing = AS_DRAWN,
    subject: str = "",
) -> DressedInk:
    """Only the plain pen's lines, loops and clicks follow the name.

    Under a name that tells nothing they are the `subject` that the card asked for, and failing that get the `usual`.
    On a beginning map the strokes are `several_things`, and the name is for the latest.
    """
    chosen = {Shape(each.form, each.members): each.dressing for each in choices if max(each.members) < len(strokes)}
    shapes = _shapes(strokes, tuple(chosen))
    named = _latest_thing(shapes, strokes, is_plural(name)) if several_things else _main_shapes(shapes, strokes)

    def by_name(shape: Shape) -> Dressing:
        if shape.form == "doodle" or any(strokes[n].pen != "pen" for n in shape.members):
            return AS_DRAWN
        if shape not in named:
            # The clicks in a Sheep Pen are sheep.
            return (creature_in(name, kind) if shape.form == "click" and not several_things else None) or AS_DRAWN
        if several_things and kind == "world" and _is_the_mainland(shape, strokes, name):
            return ISLAND
        stroke = strokes[shape.members[0]]
        told = told_by(name, shape.form, kind) or _asked_for(subject, name, shape.form, stroke, kind)
        return told if told and suits(told, stroke) else usual_for(shape.form, usual)

    def in_dressing(shape: Shape) -> DressedShape:
        dressing = chosen.get(shape) or by_name(shape)
        return DressedShape(shape, dressing, dressed([strokes[n] for n in shape.members], dressing, kind))

    return DressedInk(strokes, tuple(map(in_dressing, shapes)), frozenset(named))


def _asked_for(subject: str, name: str, form: Form, stroke: Stroke, kind: Kind) -> Dressing | None:
    """What the card asks a named shape to be, unless the name may be that of a picture."""
    asked = told_by(subject, form, kind) if name else None
    if not (asked and told_by(name, "click", kind)):
        return asked
    # A large loop may be a picture of a Tent, but hardly of The Owl Courts, or when a realm was asked for.
    may_be_a_region = form == "loop" and (is_plural(name) or asked == Dressing("border"))
    return asked if may_be_a_region and not could_be_an_outline(stroke) else None


def could_be_an_outline(stroke: Stroke) -> bool:
    """Whether it is small enough to be the outline of one building."""
    return span(path_of(stroke)) < _LARGEST_OUTLINE


def _is_the_mainland(shape: Shape, strokes: tuple[Stroke, ...], name: str) -> bool:
    """A loop round much of a new world is land, unless a whole word says otherwise: Harrowmere is no lake."""
    is_vast = shape.form == "loop" and span(path_of(strokes[shape.members[0]])) > _LEAST_MAINLAND
    return is_vast and bool(name) and not has_a_place_word(name, "world")


def suits(dressing: Dressing, stroke: Stroke) -> bool:
    """A small shape that is called a fire is a picture of one, and no burnt area."""
    return dressing.pen != "ruin" or span(path_of(stroke)) > _LEAST_RUIN


def usual_for(form: Form, usual: Dressing) -> Dressing:
    """A pen suits a line or a loop, a stamp suits a click, and several of a stamp suit both."""
    if form == "click":
        return stamp_dressing(usual.stamp) if usual.stamp else AS_DRAWN
    return usual if usual.several or not usual.stamp else AS_DRAWN


@lru_cache(2)
def _shapes(strokes: tuple[Stroke, ...], chosen: tuple[Shape, ...]) -> list[Shape]:
    """It is cached, since each letter that is typed asks again."""
    shapes = [*chosen, *shapes_of(strokes, {n for shape in chosen for n in shape.members})]
    return sorted(shapes, key=lambda shape: shape.members[-1])


def _main_shapes(shapes: list[Shape], strokes: tuple[Stroke, ...]) -> list[Shape]:
    """The largest line or loop and the others of its form, but not what lies inside them.

    With neither it is the doodles, and with none of those the clicks.
    """
    paths = {shape: path_of(strokes[shape.members[0]]) for shape in shapes if shape.form in ("line", "loop")}
    if not paths:
        return [shape for shape in shapes if shape.form == "doodle"] or shapes
    largest = max(paths, key=lambda shape: span(paths[shape]))
    alike = [shape for shape in paths if shape.form == largest.form]
    if largest.form == "line":
        return alike
    return [one for one in alike if not any(one != other and lies_within(paths[one], paths[other]) for other in alike)]


def _latest_thing(shapes: list[Shape], strokes: tuple[Stroke, ...], plural: bool) -> list[Shape]:
    """The latest shape, with the lines that it carries on or, for a plural name, the shapes like it nearby."""

    def more_of(shape: Shape, other: Shape) -> bool:
        lines = shape.form == other.form == "line"
        if not lines and not {shape.form, other.form} <= {"loop", "doodle"}:
            return False
        first, second = (np.concatenate([path_of(strokes[n]) for n in each.members]) for each in (shape, other))
        if lines:
            return gap_between(first[[0, -1]], second[[0, -1]]) < _JOINS
        smaller, larger = sorted((span(first), span(second)))
        nested = lies_within(first, second) or lies_within(second, first)
        return (
            (plural or larger < SKETCH)
            and not nested
            and (larger < _ALIKE * smaller or (plural and "doodle" in (shape.form, other.form)))
            and gap_between(first, second) < smaller
        )

    named = shapes[-1:]
    for shape in reversed(shapes[:-1]):
        if not any(more_of(shape, other) for other in named):
            break
        named.append(shape)
    return named
