"""The life of each place in order, for the window and every export."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from indelible.games.chronicle import (
    VEILED,
    Sites,
    as_subject,
    harms_to_tell,
    project_sites,
    stories,
    what_befell,
    what_changed,
    when_made,
)
from indelible.games.core.story import Entry, Line, Story
from indelible.games.core.table import AnyTable, mark_key
from indelible.games.core.veils import role_key
from indelible.world.harm import NO_HARMS, Harms
from indelible.world.marks import Mark
from indelible.world.places import Place, places_of


class Moment(NamedTuple):
    """One thing that happened to a place: a Mark, a ruin, a flood, or the start or end of a project."""

    # The Mark that was made, or None for a project.
    mark: Mark | None
    era: int
    # None in set-up and in an afterword.
    turn: int | None
    when: str
    who: str
    what: str
    # What the table typed about it. A line's label is the question that it answers, if there was one.
    words: tuple[Line, ...] = ()
    # Whether `mark` is another place's, which did harm to this one.
    harm: bool = False


def life_of(table: AnyTable, mark: int, harms: Harms = NO_HARMS) -> tuple[Moment, ...]:
    """The life of the place that the Mark of this number belongs to."""
    place = places_of(table.world.marks).of(table.world.mark(mark).id)
    return _lives(table, [place], harms)[place.id]


def lives_of(table: AnyTable, harms: Harms = NO_HARMS) -> dict[int, tuple[Moment, ...]]:
    """Every place's life, by the number of its first Mark."""
    return _lives(table, list(places_of(table.world.marks)), harms)


def _lives(table: AnyTable, places: list[Place], harms: Harms) -> dict[int, tuple[Moment, ...]]:
    told = stories(table)
    answers: defaultdict[str, list[Line]] = defaultdict(list)
    for line in (line for story in told for line in story.lines if line.note and line.text and line.mark is None):
        answers[line.note.partition("~")[0]].append(line)
    projects, sites = _projects(told), project_sites(told)

    def answers_to(mark: Mark) -> list[Line]:
        """A Mark that was added freely shares its turn's answer."""
        return answers[role_key(table, mark if mark.role or mark.afterword else replace(mark, role="answer"))]

    every, befell, lives = places_of(table.world.marks), defaultdict[int, list[Moment]](list), {}
    for place, harm in harms_to_tell(every, harms):
        cause = table.world.mark(harm.by)
        moment = _made(table, every.of(harm.by), cause, answers_to(cause), sites, harms)
        befell[place.id].append(moment._replace(what=what_befell(every, place, harm), harm=True))
    for place in places:
        moments = [moment for mark in place.marks for moment in projects[mark.id]]
        moments += [_made(table, place, mark, answers_to(mark), sites, harms) for mark in place.marks]
        moments += befell[place.id]
        lives[place.id] = tuple(sorted(moments, key=lambda moment: _order(place, moment)))
    return lives


def _order(place: Place, moment: Moment) -> tuple[int, bool, int, int, int]:
    """Within a turn, a place is drawn before its projects are told, and changes after them."""
    mark = moment.mark
    within = 1 if mark is None else 0 if mark.id == place.id else 2
    return moment.era, bool(mark and mark.afterword), moment.turn or 0, within, mark.id if mark else 0


def _made(table: AnyTable, place: Place, mark: Mark, answers: list[Line], sites: Sites, harms: Harms) -> Moment:
    words = ([Line("", mark.note, mark_key(mark.id), mark.id)] if mark.note else []) + answers
    if mark.fog:
        what, words = VEILED, []
    elif mark.id != place.id:
        what = what_changed(place, mark, sites, harms)
    else:
        what = f"{as_subject(place, mark.id, sites)} was {'drawn' if mark.strokes else 'named'}"
    who = table.author(mark) or "The table"
    return Moment(mark, mark.era, table.turn_of(mark), when_made(table, mark), who, what, tuple(words))


def _projects(told: tuple[Story, ...]) -> defaultdict[int, list[Moment]]:
    """By the Mark that was the site."""
    found: defaultdict[int, list[Moment]] = defaultdict(list)
    for era, story in enumerate(told):
        for entry in story.entries:
            when = _when(entry, story if era < len(told) - 1 else None)
            for line in entry.lines:
                if line.mark is None or line.veiled or line.bookkeeping or line.change:
                    continue
                moments = found[line.mark]
                if line.note and moments:
                    moments[-1] = moments[-1]._replace(words=(*moments[-1].words, line))
                elif line.project:
                    what = f"{line.label}: {line.text}" if line.text else line.label
                    moments.append(Moment(None, era, entry.number, when, line.player or entry.player, what))
    return found


def _when(entry: Entry, earlier_game: Story | None) -> str:
    return f"{entry.when} of {earlier_game.title}" if earlier_game else f"{entry.chapter}, {entry.when.lower()}"
