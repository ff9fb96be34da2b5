"""The story so far, with everything veiled left out."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from indelible.games.catalogue import game_of
from indelible.games.core.story import Line, Story
from indelible.games.core.table import AnyTable
from indelible.world.marks import Layer, Mark

VEILED = "Veiled"


def stories(table: AnyTable) -> tuple[Story, ...]:
    """Each game on this map, oldest first. A Mark's `era` is its place here, and `table.turn_of` its entry."""
    marks: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for mark in table.world.marks:
        marks[mark.era, table.turn_of(mark) or 0].append(mark.id)
    return tuple(
        replace(
            story,
            opening_marks=tuple(marks[era, 0]),
            entries=tuple(replace(entry, marks=tuple(marks[era, entry.number])) for entry in story.entries),
        ).retold(lambda line: _shown(table, line))
        for era, story in enumerate((*table.past, _present_story(table)))
    )


def _present_story(table: AnyTable) -> Story:
    opening, entries, closing = game_of(table).tell(table)
    asides: defaultdict[int, list[Line]] = defaultdict(list)
    for turn, line in table.asides:
        asides[min(turn, table.turn)].append(line)
    about = (Line("The setting", table.agreement.genre),) if table.agreement.genre else ()
    return Story(
        table.title,
        table.game,
        tuple(player.name for player in table.players),
        opening=(*about, *(Line("Twist", twist.name) for twist in table.twists), *opening, *asides[0]),
        entries=tuple(replace(entry, lines=(*entry.lines, *asides[entry.number])) for entry in entries),
        closing=((Line("The table finished early"),) if table.play.finished_early else ()) + closing,
        over=table.play.over,
    )


def _shown(table: AnyTable, line: Line) -> Line:
    marks = table.world.marks
    about_fog = line.mark is not None and 1 <= line.mark <= len(marks) and marks[line.mark - 1].fog is not None
    if about_fog or line.note in table.veiled_notes:
        return replace(line, text="", veiled=True)
    # A later game can correct the words of an earlier one.
    return replace(line, text=table.notes[line.note]) if line.note in table.notes and not line.veiled else line


def told_notes(table: AnyTable) -> dict[str, Line]:
    """The line of each note, by its key. A note is veiled by itself, or along with the Mark that it is about."""
    return {line.note: line for story in stories(table) for line in story.lines if line.note}


def veiled_notes(table: AnyTable) -> frozenset[str]:
    with_marks = {key for key, line in told_notes(table).items() if line.veiled} if table.world.withheld else set()
    return frozenset(table.veiled_notes) | with_marks


def mark_name(mark: Mark) -> str:
    """What to call a Mark in a list or a sentence."""
    return VEILED if mark.fog else mark.name or "An unnamed drawing"


def provenance(table: AnyTable, mark: Mark) -> str:
    """Who drew a Mark and when, which also tells apart two of one name."""
    turn = table.turn_of(mark)
    if mark.era < table.era:
        story = table.past[mark.era]
        when = f"{story.entries[turn - 1].when if turn else 'set-up'} of {story.title}"
    else:
        when = f"{table.play.turns[turn - 1].chapter}, {game_of(table).turn_word} {turn}" if turn else "set-up"
    twins = sum(
        1 for other in _earlier_that_turn(table, mark) if (other.name, other.player) == (mark.name, mark.player)
    )
    return f"{table.author(mark) or 'The table'} · {when}" + (f" ({twins + 1})" if twins and mark.name else "")


def _earlier_that_turn(table: AnyTable, mark: Mark) -> Iterator[Mark]:
    earlier = (table.world.marks[place] for place in range(mark.id - 2, -1, -1))
    return takewhile(lambda other: (other.era, table.turn_of(other)) == (mark.era, table.turn_of(mark)), earlier)


def layer_name(table: AnyTable, layer: Layer) -> str:
    return layer.name if layer.era == table.era else f"{table.past[layer.era].title}: {layer.name}"
