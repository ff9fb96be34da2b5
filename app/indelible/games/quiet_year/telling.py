"""A Quiet Year as a chronicle and as a record."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, cast

from msgspec.structs import replace

from indelible.cards.effects import RULE_WORDS
from indelible.cards.oracle import KING_OF_SPADES, SEASONS, Face
from indelible.games.core.protocol import ChapterProgress, Telling
from indelible.games.core.story import Entry, Line
from indelible.games.quiet_year.clauses import applicable
from indelible.games.quiet_year.contempt import changes_by_week, holders
from indelible.games.quiet_year.prompts import REFLECTIONS
from indelible.games.quiet_year.state import Happening, Project, Week, YearTable, options_of, place_name, project_name
from indelible.world.places import places_of
from indelible.world.scene import Die
from indelible.world.season import Season, SeasonName, season_at
from indelible.world.stroke import Ink
from indelible.world.words import count_of, listed

WEATHER = "The weather makes trouble at a place on the map."
SHEPHERDS = "The Frost Shepherds arrive."
MOODS: dict[str, Ink] = {"Spring": "moss", "Summer": "gold", "Autumn": "rust", "Winter": "sea"}


def progress(table: YearTable) -> tuple[ChapterProgress, ...]:
    year = table.play

    def gone(suit: str) -> float:
        dealt = sum(face.suit == suit for face in year.dealt)
        return 1 - sum(face.suit == suit for face in year.deck) / max(dealt, 1)

    return tuple(ChapterProgress(season, season, gone(suit)) for suit, season in SEASONS.items())


def season(table: YearTable, week: int) -> Season:
    """The beginning map is in early spring, and the Frost Shepherds bring the depth of winter."""
    weeks = table.play.turns[:week]
    if not weeks:
        return season_at("spring", 0)
    last = weeks[-1]
    if last.face == KING_OF_SPADES:
        return Season("winter", frost=True)
    cards = sum(SEASONS[face.suit] == last.chapter for face in table.play.dealt)
    gone = sum(each.chapter == last.chapter for each in weeks[:-1]) / max(cards, 1)
    return season_at(cast(SeasonName, last.chapter.lower()), gone)


def dice(table: YearTable, week: int) -> tuple[Die, ...]:
    year = table.play
    shown = year.dice_after(week).items()
    return tuple(Die(number, year.project(number).mark, value, table.die_spots.get(number)) for number, value in shown)


def unfinished_sites(table: YearTable, week: int) -> frozenset[int]:
    """The Marks that were drawn for a project, and that neither it nor any later work has completed by this week."""
    on_site: dict[int, list[Project]] = {}
    for project in table.play.projects:
        if project.started <= week:
            on_site.setdefault(project.mark, []).append(project)

    def is_built(project: Project) -> bool:
        if project.ended is None or project.ended > week:
            return False
        later = places_of(table.world.marks).of(project.mark).marks
        changed = any(mark.id > project.mark and (table.turn_of(mark) or 0) <= week for mark in later)
        return project.outcome in ("completed", "early") or changed

    def is_new(project: Project) -> bool:
        site = table.world.mark(project.mark)
        if site.fog or site.change == "moves" or site.era != table.era or table.turn_of(site) != project.started:
            return False
        happenings = table.play.turns[project.started - 1].happenings
        return not any(each.kind == "discover" and each.mark == site.id for each in happenings)

    return frozenset(mark for mark, works in on_site.items() if is_new(works[0]) and not any(map(is_built, works)))


def event_text(table: YearTable, week: Week) -> str:
    """The words of the choice that was taken."""
    options = options_of(table, week.face)
    if week.face == KING_OF_SPADES:
        return options[0].text or SHEPHERDS
    if not options:
        return WEATHER
    if week.choice is None or week.choice not in options:
        return ""
    return applicable(options[week.choice].text, week.fallback)


def tell(table: YearTable) -> Telling:
    year = table.play
    opening = [Line("Variation", year.variation)] if year.variation else []
    if year.first_abundance:
        scarce = [name for _, name in year.resources if name != year.first_abundance]
        opening += [Line("Abundant", year.first_abundance), Line("Scarce", listed(scarce))]
    unfinished = tuple(_project_line(table, "Left unfinished", project) for project in year.running)
    reflections = tuple(line for about, question in REFLECTIONS.items() for line in table.said(question, 0, about))
    contempt = changes_by_week(table)
    return Telling(
        tuple(opening),
        tuple(_entry(table, week, contempt.get(week.number, [])) for week in year.turns),
        (unfinished + reflections) * year.over,
        year.abundances,
        year.scarcities,
        tuple(holders(table).items()),
        unfinished,
    )


def _entry(table: YearTable, week: Week, contempt: list[tuple[str, int]]) -> Entry:
    lines = list(table.said("What happened", week.number, "event" if options_of(table, week.face) else "weather"))
    lines += changes_of(table, week)
    lines += [Line("Took contempt" if change > 0 else "Let go of contempt", name) for name, change in contempt]
    return Entry(
        week.number,
        table.players[week.player].name,
        week.chapter,
        f"Week {week.number}",
        str(week.face).capitalize(),
        week.chapter,
        event_text(table, week),
        tuple(lines),
        dice=dice(table, week.number),
    )


def changes_of(table: YearTable, week: Week) -> list[Line]:
    """What changed in a week, and what was said about it."""
    lines = [Line("The dice were held", bookkeeping=True)] * ("hold" in week.effects)
    lines += [Line("The week ended at once", bookkeeping=True)] * ("end-week" in week.effects)
    if "discard" in week.effects:
        lines.append(
            Line("Discarded", count_of(len(week.discarded), "card") if week.discarded else "", bookkeeping=True)
        )
    return lines + [line for happening in _told(week.happenings) for line in _lines(table, week.number, happening)]


def _told(happenings: tuple[Happening, ...]) -> Iterator[Happening]:
    """A die that was turned several times running is told of once, at the number on which it ended."""
    for die, run in groupby(happenings, lambda each: each.project * (each.kind in ("changed", "corrected"))):
        turns = list(run)
        yield from [replace(turns[0], value=turns[-1].value)] if die else turns


def _lines(table: YearTable, week: int, happening: Happening) -> tuple[Line, ...]:
    match happening.kind:
        case "added" | "removed":
            state = "abundant" if happening.pool == "abundance" else "scarce"
            return (Line(f"{'Now' if happening.kind == 'added' else 'No longer'} {state}", happening.name),)
        case "discover":
            return (_place_line(table, "Discovered", happening.mark),)
        case "discuss":
            return table.said("A discussion", week, f"discussion-{happening.value}") or (Line("A discussion"),)
    project = table.play.project(happening.project)
    match happening.kind:
        case "started":
            return (_project_line(table, f"Project started, {count_of(happening.value, 'week')}", project, True),)
        case "changed" | "corrected":
            line = _project_line(table, f"Die {happening.kind} to {happening.value}", project)
            return (replace(line, bookkeeping=True),)
        case "taken-over":
            by = "" if len(table.players) == 1 else f" by {table.players[happening.value].name}"
            return (_project_line(table, f"Taken over{by}", project),)
    labels = {"early": "Finished early", "failed": "Failed", "abandoned": "Abandoned"}
    narrator = _name(table, project.narrator) or ""
    ending = replace(_project_line(table, labels.get(project.outcome or "", "Finished"), project), player=narrator)
    told = table.said("How it ended" if len(table.players) == 1 else f"As {narrator} told it", week, project.topic)
    return (ending, *(replace(line, mark=project.mark) for line in told))


def _place_line(table: YearTable, label: str, mark: int) -> Line:
    named = places_of(table.world.marks).of(mark).named_by(mark)
    return Line(label, place_name(table, mark), mark=mark, named_by=named.id if named and named.id != mark else None)


def _project_line(table: YearTable, label: str, project: Project, at_start: bool = False) -> Line:
    line = replace(_place_line(table, label, project.mark), project=project.id)
    name = project_name(table, project, at_start=at_start)
    return line if name == line.text else replace(line, text=name, named_by=None)


def record(table: YearTable) -> dict[str, Any]:
    year, contempt = table.play, changes_by_week(table)
    return {
        "turns": [_week(table, week, contempt.get(week.number, [])) for week in year.turns],
        "undrawn": [{"chapter": face.season, "card": _card(table, face)} for face in year.deck if not year.by_hand],
        "abundances": list(year.abundances),
        "scarcities": list(year.scarcities),
        "contempt": holders(table),
        "projects": [_project(table, project) for project in year.projects],
        "reflection": {about: (year.over and table.note(table.open_key(0, about))) or None for about in REFLECTIONS},
    }


def _week(table: YearTable, week: Week, contempt: list[tuple[str, int]]) -> dict[str, Any]:
    return {
        "card": _card(table, week.face) | {"text": event_text(table, week) or None},
        "choice": None if week.choice is None else week.choice + 1,
        "weather": not options_of(table, week.face),
        "effects": [RULE_WORDS[kind] for kind in week.effects],
        # The table has not seen their words, and must not until the game is over.
        "discarded": [_card(table, face) if table.play.over else face._asdict() for face in week.discarded],
        "actions": list(week.actions),
        "contempt": [{"player": name, "change": change} for name, change in contempt],
        "dice": {str(project): value for project, value in table.play.dice_after(week.number).items()},
    }


def _card(table: YearTable, face: Face) -> dict[str, Any]:
    return face._asdict() | {"options": [{"text": o.text} for o in options_of(table, face).values() if o.text]}


def _name(table: YearTable, player: int | None) -> str | None:
    return None if player is None else table.players[player].name


def _project(table: YearTable, project: Project) -> dict[str, Any]:
    return {
        "id": project.id,
        "name": project_name(table, project, at_start=True) or None,
        "mark": project.mark,
        "player": _name(table, project.player),
        "started": project.started,
        "weeks": project.weeks,
        "ended": project.ended,
        "outcome": project.outcome,
        "narrator": _name(table, project.narrator),
        "became": (project.redefined and project_name(table, project)) or None,
    }
