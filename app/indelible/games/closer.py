"""Going closer: a new game's map, made from a part of another with the history of the places there."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from indelible.games.chronicle import stories_to_hand_on
from indelible.games.core import cast
from indelible.games.core.locator import locator_of
from indelible.games.core.opening import MapInherited, MarkInherited
from indelible.games.core.protocol import Event
from indelible.games.core.story import Entry, Line, Story
from indelible.games.core.table import AnyTable
from indelible.world.marks import Kind, Mark
from indelible.world.places import Place
from indelible.world.scene import Scene
from indelible.world.stroke import Box


class CloserMap(NamedTuple):
    """What set-up needs to begin a game there."""

    title: str
    kind: Kind
    events: list[Event]


def closer_map(
    table: AnyTable, redrawn: Scene, area: Box, picture: bytes = b"", chosen: int | None = None
) -> list[Event]:
    """The events that open the new file. `redrawn` is `area` of the table's map, with the Marks that come along.

    `picture` is a JPEG of the wider sheet with its photo, for the locator. `chosen` is the Mark gone closer on.
    """
    marks = sorted((mark for place in redrawn.places for mark in _linked(place)), key=lambda mark: mark.id)
    numbers = {mark.id: number for number, mark in enumerate(marks, 1)}
    told = [_shortened(story, era, numbers) for era, story in enumerate(stories_to_hand_on(table))]
    inherited = [
        replace(
            mark,
            id=numbers[mark.id],
            turn=told[mark.era][1].get(table.turn_of(mark) or 0),
            changes=numbers.get(mark.changes or 0),
            copies=tuple(numbers[source] for source in mark.copies if source in numbers),
            # Its lines are in the wider map's units, and its stamps have been drawn again.
            sketch=(),
            fitted_without=(),
        )
        for mark in marks
    ]
    world, past = table.world, tuple(story for story, _ in told)
    locator = replace(locator_of(world, area, numbers), picture=picture, chosen=chosen, closer_kind=redrawn.kind)
    paper = redrawn.sheet, redrawn.paper, redrawn.picture, redrawn.layers
    return [
        MapInherited(*paper, past, redrawn.kind, redrawn.scatter, locator, redrawn.open_sea, world.style),
        *map(MarkInherited, inherited),
        *(cast.FigureListed(figure) for figure in cast.cast_of(table) if not figure.veiled),
    ]


def _linked(place: Place) -> list[Mark]:
    """A place's Marks, each changing the one before, since any that were veiled are left behind."""
    first, *later = place.marks
    linked = [replace(mark, changes=before.id) for before, mark in zip(place.marks, later, strict=False)]
    return [replace(first, changes=None, change=None) if first.change else first, *linked]


def _shortened(story: Story, era: int, numbers: Mapping[int, int]) -> tuple[Story, dict[int, int]]:
    """Only the turns that touched these Marks, and the new number of each."""

    def kept(lines: tuple[Line, ...], turn: int, number: int, *, all_words: bool) -> tuple[Line, ...]:
        return tuple(
            replace(
                line,
                mark=numbers.get(line.mark or 0),
                named_by=numbers.get(line.named_by or 0),
                note=line.note.replace(f"{era}/{turn}/", f"{era}/{number}/", 1),
            )
            for line in lines
            if (line.mark in numbers if line.mark else all_words) and not (line.bookkeeping or line.veiled)
        )

    entries: list[Entry] = []
    turns = {}
    for entry in story.entries:
        drew = any(mark in numbers for mark in (*entry.marks, *entry.between))
        number = len(entries) + 1
        lines = kept(entry.lines, entry.number, number, all_words=drew)
        if drew or lines:
            entries.append(replace(entry, number=number, lines=lines, marks=(), dice=()))
            turns[entry.number] = number
    opening = kept(story.opening, 0, 0, all_words=True)[:1]
    names = tuple(line for line in story.chapter_names if not line.veiled)
    return Story(
        story.title, story.game, story.players, opening, (), tuple(entries), over=story.over, chapter_names=names
    ), turns
