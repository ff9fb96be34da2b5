"""Veiling swaps a Mark for bare fog and puts the original aside, so that no view can leak it."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np
from msgspec.structs import replace

from indelible.games.core.marks import unveiled
from indelible.games.core.protocol import with_world
from indelible.games.core.table import AnyTable
from indelible.games.core.titles import with_titles_veiled
from indelible.refusal import require
from indelible.world.marks import Change, Mark, Point, World
from indelible.world.stroke import MAX_REACH, Box, Stroke, bounds

# In map units. All fog has one size, and is centred on a grid, so it tells only roughly where something was.
FOG_WIDTH, FOG_HEIGHT, FOG_GRID = 320, 180, 120
# The least correlation between a line and its copy, which differ only by rounding.
SAME_SHAPE = 0.9999


def covered_by(world: World, veils: Iterable[int]) -> set[int]:
    """These Marks, the Marks whose ink they copy, and every copy of any of those."""
    covered = set(veils)
    copies = [mark for mark in world.marks if mark.copies]
    for mark in reversed(copies):
        if mark.id in covered:
            covered.update(mark.copies)
    for mark in copies:
        if covered.intersection(mark.copies):
            covered.add(mark.id)
    return covered


def copy_test(marks: Iterable[Mark]) -> Callable[[Stroke], bool]:
    """A test of whether a stroke repeats a line of these Marks, as a stamped copy or as its original."""
    lines: defaultdict[int, list[Stroke]] = defaultdict(list)
    for stroke in (stroke for mark in marks for stroke in mark.lines if stroke.seed and not stroke.stamp):
        lines[stroke.seed].append(stroke)
    return lambda stroke: any(_repeats(stroke, line) for line in lines.get(stroke.seed, ()))


def _repeats(one: Stroke, other: Stroke) -> bool:
    """Whether it is the same line, moved, turned, sized or in another pen. Lines that differ can share a seed."""
    if one.pen == "stamp" or len(one.packed) != len(other.packed) or one.packed == other.packed:
        return False
    first, second = (stroke.points[:, :2] @ (1, 1j) for stroke in (one, other))
    first, second = first - first.mean(), second - second.mean()
    return bool(abs(np.vdot(first, second)) >= SAME_SHAPE * np.linalg.norm(first) * np.linalg.norm(second))


def notes_about(table: AnyTable, number: int) -> tuple[tuple[str, int], ...]:
    """The notes that a veil on this Mark takes along, each with the Mark that it was typed with."""
    marks = map(table.world.mark, sorted(covered_by(table.world, {number})))
    written = {key for key, text in table.notes.items() if text}
    written |= {line.note for story in table.past for line in story.lines}
    return tuple(
        (key, mark.id)
        for mark in marks
        if mark.role and not _card_was_replaced(table, mark)
        for key in sorted(written)
        if key.partition("~")[0] == role_key(table, mark)
    )


def role_key(table: AnyTable, mark: Mark) -> str:
    """A Mark's role, up to any #, names the note that was typed along with it."""
    return table.note_key(mark.turn or 0, mark.role.partition("#")[0], mark.era)


def _card_was_replaced(table: AnyTable, mark: Mark) -> bool:
    """Then the turn's note is about the Mark that answered the next card."""
    key = role_key(table, mark)
    return any(later.role != mark.role and role_key(table, later) == key for later in table.world.marks[mark.id :])


def veiled(table: AnyTable, number: int, notes: Iterable[tuple[str, int]]) -> AnyTable:
    unveiled(table, number)
    world = table.world
    marks = list(world.marks)
    originals = [marks[n - 1] for n in sorted(covered_by(world, {number})) if marks[n - 1].fog is None]
    for mark in originals:
        marks[mark.id - 1] = as_fog(mark)
    table = replace(table, veiled_notes={**dict(notes), **table.veiled_notes})
    table = with_world(table, marks=tuple(marks), withheld=(*world.withheld, *originals), veils=world.veils | {number})
    return with_titles_veiled(table)


def as_fog(mark: Mark) -> Mark:
    """All that a veil leaves of a Mark. It still belongs to its place, but does not say what it did there."""
    # A change with no ink has no position, and gets fog of no size.
    fog = _fog_near(_centre(mark)) if mark.drawn else Box(0, 0, 0, 0)
    change: Change | None = mark.change and ("grows" if mark.drawn else "renamed")
    bare = replace(mark, name="", note="", strokes=(), sketch=(), spot=None, name_at=None, beyond=None)
    return replace(bare, change=change, fog=tuple(fog), fitted_without=None)


def _centre(mark: Mark) -> Point:
    if mark.strokes:
        return bounds(mark.strokes).centre
    return mark.spot or Box(*mark.fog or ()).centre


def _fog_near(point: Point) -> Box:
    reach = MAX_REACH - 2 * FOG_WIDTH
    x, y = (FOG_GRID * round(min(max(at, -reach), reach) / FOG_GRID) for at in point)
    return Box(x - FOG_WIDTH / 2, y - FOG_HEIGHT / 2, x + FOG_WIDTH / 2, y + FOG_HEIGHT / 2)


def lifted(table: AnyTable, number: int) -> AnyTable:
    """Lifts this Mark's veil, whether it was put on this Mark or on one that shares its ink."""
    world = table.world
    require(any(mark.id == number for mark in world.withheld), "That veil cannot be lifted in this game.")
    veils = world.veils - covered_by(world, {number})
    still_covered = covered_by(world, veils)
    back = {mark.id: mark for mark in world.withheld if mark.id not in still_covered}
    require(number in back, "It shares its ink with another veiled Mark. Lift that veil.")
    table = with_world(
        replace(table, veiled_notes={key: by for key, by in table.veiled_notes.items() if by not in back}),
        marks=tuple(back.get(mark.id, mark) for mark in world.marks),
        withheld=tuple(mark for mark in world.withheld if mark.id not in back),
        veils=veils,
    )
    return with_titles_veiled(table)


def veiled_things(table: AnyTable) -> set[object]:
    """Something for each veil and each replaced card, to tell whether a move has hidden anything."""
    return {
        *table.veiled_notes,
        *table.replaced,
        *(("figure", figure.id) for figure in table.figures if figure.veiled),
        *(mark.id for mark in table.world.withheld),
    }
