"""What a table can still get at: all that it shows, and all that a lifted veil, an undo or a Take back would."""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from indelible.games.core.story import Line
from indelible.games.core.table import AnyTable, Earlier, Play
from indelible.worker import checkpoint
from indelible.world.stack import Stack, from_the_top
from indelible.world.stroke import Stroke
from indelible.world.wet import Wet


def reachable_texts(table: AnyTable) -> set[str]:
    """Every text in the reachable part of a table, whether or not anyone typed it."""
    texts: set[str] = set()
    # Earlier states share most of their parts, so each part is visited once.
    visited: set[int] = set()
    root = _reachable_part(table)
    waiting: list[object] = [root]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            texts.add(value)
        elif id(value) not in visited and not isinstance(value, Stroke | Wet) and (parts := _parts(value)):
            visited.add(id(value))
            waiting += parts
            checkpoint()
    return texts


def same_game(one: AnyTable, other: AnyTable) -> bool:
    """Whether two tables are equal in all that can be reached. `==` would recurse too deep down their stacks."""
    visited: set[tuple[int, int]] = set()
    roots = _reachable_part(one), _reachable_part(other)
    waiting: list[tuple[object, object]] = [roots]
    while waiting:
        ours, theirs = waiting.pop()
        if ours is theirs or (id(ours), id(theirs)) in visited:
            continue
        our_parts, their_parts = _parts(ours), _parts(theirs)
        if isinstance(ours, frozenset) or not our_parts:
            if ours != theirs:
                return False
        elif len(our_parts) != len(their_parts) or (isinstance(ours, Struct) and type(ours) is not type(theirs)):
            return False
        else:
            visited.add((id(ours), id(theirs)))
            waiting += zip(our_parts, their_parts, strict=True)
            checkpoint()
    return True


def _parts(value: object) -> tuple[object, ...]:
    if isinstance(value, Struct):
        return astuple(value)
    if isinstance(value, dict):
        return (*value, *value.values())
    return tuple(value) if isinstance(value, tuple | list | frozenset) else ()


def _reachable_part(table: AnyTable) -> AnyTable:
    """Without the words that a table keeps but that nothing will read again."""

    def uncorrected(line: Line) -> Line:
        return replace(line, text="") if line.note in table.notes else line

    if slip := table.undone_mark:
        # Its name is offered only at the moment of undoing. Its note comes back if its ink dries again.
        table = replace(table, undone_mark=replace(slip, name="", note=slip.note if _has_wet_history(table) else ""))
    if _ending_stands(table):
        table = replace(table, steps=_since_the_ending(table))
    past = tuple(story.retold(uncorrected) for story in table.past)
    return replace(table, past=past, project_topics=_topics_by_needed_names(table))


def _topics_by_needed_names(table: AnyTable) -> dict[tuple[int, int, str], str]:
    """A project that was taken back needs its name only to find its notes again. With none, its topic stands in."""
    written = {key.rpartition("/")[2].partition("~")[0] for key, text in table.notes.items() if text}
    topics = table.project_topics.items()
    return {(number, site, name if topic in written else topic): topic for (number, site, name), topic in topics}


def _has_wet_history(table: AnyTable) -> bool:
    return bool(table.world.wet.done or table.world.wet.undone)


def _ending_stands(table: AnyTable) -> bool:
    """Whether the afterword has a Mark that cannot be undone, so that the ending can never be taken back."""
    afterword = sum(mark.afterword and mark.era == table.era for mark in table.world.marks)
    return table.play.over and afterword > sum(1 for _ in from_the_top(table.slips))


def _since_the_ending(table: AnyTable) -> Stack[Earlier[Any]] | None:
    """The steps, with only their names left of those that led up to the ending."""
    steps = None
    for earlier in reversed(list(from_the_top(table.steps))):
        steps = Stack(earlier if earlier.play.over else Earlier(Play(), earlier.step), steps)
    return steps
