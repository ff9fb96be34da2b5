"""The story so far, with everything veiled left out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile

from msgspec.structs import replace

from indelible.games.catalogue import game_of
from indelible.games.core.story import Entry, Line, Story
from indelible.games.core.table import AFTERWORD, AnyTable
from indelible.refusal import require
from indelible.world.harm import NO_HARMS, Harm, Harms
from indelible.world.marks import Layer, Mark
from indelible.world.places import Place, Places, places_of

VEILED = "Veiled"
ARTICLES = ("the ", "a ", "an ")
Sites = set[tuple[int | None, str]]


_latest: tuple[AnyTable | None, tuple[Story, ...]] = (None, ())


def stories(table: AnyTable, harms: Harms = NO_HARMS) -> tuple[Story, ...]:
    """Each game on this map, oldest first. A Mark's `era` is its place here, and `table.turn_of` its entry.

    With `harms`, they also tell what ruins and floods did. One action asks for those without many times, so the last
    answer is kept.
    """
    global _latest
    if harms.suffered:
        return _stories(table, harms)
    known, told = _latest
    if known is not table:
        told = _stories(table, NO_HARMS)
        _latest = table, told
    return told


def _stories(table: AnyTable, harms: Harms) -> tuple[Story, ...]:
    places, plain = places_of(table.world.marks), stories_to_hand_on(table)
    sites = project_sites(plain)
    changes = {
        mark.id: Line("Changed", what_changed(places.of(mark.id), mark, sites, harms), mark=mark.id, change=mark.change)
        for mark in table.world.marks
        if mark.change and mark.fog is None
    }

    def told(marks: tuple[int, ...]) -> tuple[Line, ...]:
        return tuple(changes[mark] for mark in marks if mark in changes)

    harmed: defaultdict[int, list[Line]] = defaultdict(list)
    for place, harm in harms_to_tell(places, harms):
        if place.name_at(harm.by):
            harmed[harm.by].append(Line("Changed", what_befell(places, place, harm), mark=place.id, change="ruined"))

    def with_harms(lines: tuple[Line, ...], marks: tuple[int, ...]) -> tuple[Line, ...]:
        """They come before the first answer."""
        at = next((n for n, line in enumerate(lines) if line.note), len(lines))
        return (*lines[:at], *(line for mark in marks for line in harmed.get(mark, ())), *lines[at:])

    def lines_of(entry: Entry) -> tuple[Line, ...]:
        later = (table.world.mark(mark) for mark in entry.between)
        meanwhile = tuple(
            changes.get(mark.id) or Line("As time passed", mark.name, mark=mark.id)
            for mark in later
            if mark.id in changes or mark.name
        )
        own = with_harms(_merged(entry.lines, told(entry.marks)), entry.marks)
        return own + with_harms(meanwhile, entry.between)

    return tuple(
        replace(
            story,
            opening=story.opening + with_harms(told(story.opening_marks), story.opening_marks),
            entries=tuple(replace(entry, lines=lines_of(entry)) for entry in story.entries),
            afterword=with_harms(told(story.afterword_marks), story.afterword_marks) + story.afterword,
        )
        for story in plain
    )


def _merged(lines: tuple[Line, ...], changes: tuple[Line, ...]) -> tuple[Line, ...]:
    """A change comes before the answer that explains it, but after the ending of the project that brought it about."""
    changed = {change.mark for change in changes}

    def after(change: Line) -> int:
        return max((n for n, line in enumerate(lines, 1) if 0 < (line.mark or 0) <= (change.mark or 0)), default=0)

    # A discovery's line only names its Mark. If that Mark is a change, the change says it all.
    kept = [(n, line) for n, line in enumerate(lines, 1) if line.mark not in changed or line.note or line.project]
    in_order = sorted([*kept, *((after(change), change) for change in changes)], key=lambda pair: pair[0])
    return tuple(line for _, line in in_order)


def stories_to_hand_on(table: AnyTable) -> tuple[Story, ...]:
    """Without the lines about changes. Those quote other Marks' names, which a later game may mend or veil."""
    marks: defaultdict[tuple[int, int | None], list[int]] = defaultdict(list)
    between: defaultdict[tuple[int, int | None], list[int]] = defaultdict(list)
    for mark in (mark for mark in table.world.marks if not mark.stray):
        (between if mark.between and table.turn_of(mark) else marks)[
            mark.era, None if mark.afterword else table.turn_of(mark) or 0
        ].append(mark.id)
    return tuple(
        replace(
            story,
            opening_marks=tuple(marks[era, 0]),
            entries=tuple(
                replace(entry, marks=tuple(marks[era, entry.number]), between=tuple(between[era, entry.number]))
                for entry in story.entries
            ),
            afterword_marks=tuple(marks[era, None]),
        ).retold(lambda line: _shown(table, line))
        for era, story in enumerate((*table.past, _present_story(table)))
    )


def project_sites(told: Iterable[Story]) -> Sites:
    """Each Mark that was made in the turn of a project on it, with that project's name."""
    entries = (entry for story in told for entry in story.entries)
    return {
        (line.mark, line.text) for entry in entries for line in entry.lines if line.project and line.mark in entry.marks
    }


def as_subject(place: Place, mark: int, sites: Sites) -> str:
    """What a sentence calls a place as of this Mark. A project's name, such as "Raise a chapel", is often no noun."""
    name, named = place.name_at(mark), place.named_by(mark)
    if named and (named.id, name) in sites and not name.casefold().startswith(ARTICLES):
        return f"The site of “{name}”"
    return name or "An unnamed place"


def harms_to_tell(places: Places, harms: Harms) -> Iterator[tuple[Place, Harm]]:
    """The window's harms can be a moment old, so any of a Mark that has since been veiled or undone are left out."""

    def shows(number: int) -> bool:
        return number in places and not any(mark.fog for mark in places.of(number).marks if mark.id == number)

    for number, suffered in harms.suffered.items():
        if number in places:
            yield from ((places.of(number), harm) for harm in suffered if shows(harm.by))


def what_befell(places: Places, place: Place, harm: Harm) -> str:
    """Such as "Widow Wood was partly ruined by The Great Fire"."""
    cause = places.of(harm.by).name_at(harm.by)
    subject = place.name_at(harm.by) or "An unnamed place"
    return f"{subject} was {'' if harm.whole else 'partly '}{harm.how}" + f" by {cause}" * bool(cause)


def what_changed(place: Place, mark: Mark, sites: Sites, harms: Harms = NO_HARMS) -> str:
    """What a Mark did to its place, as a sentence without its full stop: "Saltmarket became Highkeep"."""
    was, now = place.name_at(mark.id - 1), place.name_at(mark.id)
    subject, renamed = as_subject(place, mark.id - 1, sites), now != was
    match mark.change:
        case "renamed":
            return f"{subject} was {'renamed' if was else 'named'} {now}" if renamed else f"{subject} kept its name"
        case "becomes" if harms.was_destroyed(place, before=mark.id):
            return f"{subject} was rebuilt" + f" as {now}" * renamed
        case "becomes":
            return f"{subject} became {now if renamed else 'something else'}"
        case "grows":
            return f"{subject} grew" + f" into {now}" * renamed
        case change:
            verb = "moved" if change == "moves" else "was ruined" if change == "ruined" else "was gone"
            return f"{subject} {verb}" + f", and was now called {now}" * renamed


def _present_story(table: AnyTable) -> Story:
    game = game_of(table)
    told = game.tell(table)
    asides: defaultdict[int, list[Line]] = defaultdict(list)
    for turn, line in table.asides:
        asides[min(turn, table.turn)].append(line)
    about = (Line("The setting", table.agreement.genre),) if table.agreement.genre else ()
    chapters = (stretch.chapter for stretch in game.progress(table))
    return Story(
        table.title,
        table.game,
        tuple(player.name for player in table.players),
        opening=(*about, *(Line("Twist", twist.name) for twist in table.twists), *told.opening, *asides[0]),
        entries=tuple(replace(entry, lines=(*entry.lines, *asides[entry.number])) for entry in told.entries),
        closing=((Line("The table finished early"),) if table.play.finished_early else ()) + told.closing,
        over=table.play.over,
        chapter_names=tuple(line for chapter in chapters for line in table.said(chapter, 0, chapter)[-1:]),
        afterword=table.said(AFTERWORD, 0, "afterword") if table.play.over else (),
        abundances=told.abundances,
        scarcities=told.scarcities,
        contempt=told.contempt,
        unfinished=told.unfinished,
    )


def _shown(table: AnyTable, line: Line) -> Line:
    marks = table.world.marks
    about_fog = any(n and n <= len(marks) and marks[n - 1].fog is not None for n in (line.mark, line.named_by))
    if about_fog or line.note in table.veiled_notes:
        return replace(line, text="", veiled=True)
    # A later game can correct the words of an earlier one.
    return replace(line, text=table.notes[line.note]) if line.note in table.notes and not line.veiled else line


def notes_of_turn(table: AnyTable, turn: int) -> tuple[tuple[str, str], ...]:
    """Every note that a turn of this game has room for, written or not: its key, and the question that it answers."""
    require(1 <= turn <= table.turn, f"This game’s turns run from 1 to {table.turn}.")
    return tuple(game_of(table).notes_of_turn(table, turn))


def told_notes(table: AnyTable) -> dict[str, Line]:
    """The line of each note, by its key. A note is veiled by itself, or along with the Mark that it is about."""
    return {line.note: line for story in stories(table) for line in story.lines if line.note}


def veiled_notes(table: AnyTable) -> frozenset[str]:
    with_marks = {key for key, line in told_notes(table).items() if line.veiled} if table.world.withheld else set()
    return frozenset(table.veiled_notes) | with_marks


def mark_name(mark: Mark, table: AnyTable | None = None) -> str:
    """What to call a Mark in a list or a sentence. Given its table, a change goes by the name of its place."""
    name = places_of(table.world.marks).of(mark.id).name_at(mark.id) if table else mark.name
    return VEILED if mark.fog else name or "An unnamed drawing"


def when_made(table: AnyTable, mark: Mark) -> str:
    """Such as "Spring, week 3", "set-up" or "Turn 6 of The Salt Reach"."""
    turn = table.turn_of(mark)
    outside_play = "the afterword" if mark.afterword else "set-up"
    if mark.between and turn and mark.era == table.era:
        return f"after {table.play.turns[turn - 1].chapter}"
    if mark.era < table.era:
        story = table.past[mark.era]
        return f"{story.entries[turn - 1].when if turn else outside_play} of {story.title}"
    return f"{table.play.turns[turn - 1].chapter}, {game_of(table).turn_word} {turn}" if turn else outside_play


def provenance(table: AnyTable, mark: Mark) -> str:
    """Who drew a Mark and when, which also tells apart two of one name."""
    when = when_made(table, mark)
    twins = sum(
        1 for other in _earlier_that_turn(table, mark) if (other.name, other.player) == (mark.name, mark.player)
    )
    return f"{table.author(mark) or 'The table'} · {when}" + (f" ({twins + 1})" if twins and mark.name else "")


def _earlier_that_turn(table: AnyTable, mark: Mark) -> Iterator[Mark]:
    earlier = (table.world.marks[place] for place in range(mark.id - 2, -1, -1))
    return takewhile(lambda other: (other.era, table.turn_of(other)) == (mark.era, table.turn_of(mark)), earlier)


def layer_name(table: AnyTable, layer: Layer) -> str:
    return layer.name if layer.era == table.era else f"{table.past[layer.era].title}: {layer.name}"
