"""A Quiet Year as a chronicle and as a record."""

from typing import Any

from indelible.cards.effects import RULE_WORDS
from indelible.cards.oracle import KING_OF_SPADES, SEASONS, Face
from indelible.games.core.protocol import ChapterProgress, Telling
from indelible.games.core.story import Entry, Line
from indelible.games.quiet_year.prompts import REFLECTIONS
from indelible.games.quiet_year.state import Happening, Project, Week, YearTable, options_of, project_name
from indelible.world.scene import Die
from indelible.world.words import count_of, listed

WEATHER = "The weather makes trouble at a place on the map."
SHEPHERDS = "The Frost Shepherds arrive."


def progress(table: YearTable) -> tuple[ChapterProgress, ...]:
    year = table.play

    def gone(suit: str) -> float:
        dealt = sum(face.suit == suit for face in year.dealt)
        return 1 - sum(face.suit == suit for face in year.deck) / max(dealt, 1)

    return tuple(ChapterProgress(season, season, gone(suit)) for suit, season in SEASONS.items())


def dice(table: YearTable, week: int) -> tuple[Die, ...]:
    year = table.play
    return tuple(Die(number, year.project(number).mark, value) for number, value in year.dice_after(week).items())


def event_text(table: YearTable, week: Week) -> str:
    """The words of the choice that was taken."""
    options = options_of(table, week.face)
    if week.face == KING_OF_SPADES:
        return options[0].text or SHEPHERDS
    if not options:
        return WEATHER
    return options[week.choice].text if week.choice in options and week.choice is not None else ""


def tell(table: YearTable) -> Telling:
    year = table.play
    opening = [Line("Variation", year.variation)] if year.variation else []
    if year.first_abundance:
        scarce = [name for _, name in year.resources if name != year.first_abundance]
        opening += [Line("Abundant", year.first_abundance), Line("Scarce", listed(scarce))]
    closing = [Line("Left unfinished", project_name(table, p), mark=p.mark) for p in year.running]
    closing += [line for about, question in REFLECTIONS.items() for line in table.said(question, 0, about)]
    return Telling(tuple(opening), tuple(_entry(table, week) for week in year.turns), tuple(closing) * year.over)


def _entry(table: YearTable, week: Week) -> Entry:
    lines = list(table.said("What happened", week.number, "event" if options_of(table, week.face) else "weather"))
    lines += books_of(table, week)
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


def books_of(table: YearTable, week: Week) -> list[Line]:
    """What changed in a week, and what was said about it."""
    lines = [Line("The dice were held")] * ("hold" in week.effects)
    lines += [Line("The week ended at once")] * ("end-week" in week.effects)
    if "discard" in week.effects:
        lines.append(Line("Discarded", count_of(len(week.discarded), "card") if week.discarded else ""))
    return lines + [line for happening in week.happenings for line in _lines(table, week.number, happening)]


def _lines(table: YearTable, week: int, happening: Happening) -> tuple[Line, ...]:
    match happening.kind:
        case "added" | "removed":
            state = "abundant" if happening.pool == "abundance" else "scarce"
            return (Line(f"{'Now' if happening.kind == 'added' else 'No longer'} {state}", happening.name),)
        case "discover":
            return (Line("Discovered", table.world.mark(happening.mark).name, mark=happening.mark),)
        case "discuss":
            return table.said("A discussion", week, f"discussion-{happening.value}") or (Line("A discussion"),)
    project = table.play.project(happening.project)
    name = project_name(table, project, at_start=happening.kind == "started")
    match happening.kind:
        case "started":
            label = f"Project started, {count_of(happening.value, 'week')}"
        case "changed" | "corrected":
            label = f"Die {happening.kind} to {happening.value}"
        case "taken-over":
            label = f"Taken over by {table.players[happening.value].name}"
        case _:
            label = {"early": "Finished early", "failed": "Failed"}.get(project.outcome or "", "Finished")
            told = table.said(f"As {_name(table, project.narrator)} told it", week, f"project-{project.id}")
            about = tuple(Line(line.label, line.text, line.note, project.mark, line.veiled) for line in told)
            return (Line(label, name, mark=project.mark), *about)
    return (Line(label, name, mark=project.mark),)


def record(table: YearTable) -> dict[str, Any]:
    year = table.play
    return {
        "turns": [_week(table, week) for week in year.turns],
        "undrawn": [{"chapter": face.season, "card": _card(table, face)} for face in year.deck if not year.by_hand],
        "abundances": list(year.abundances),
        "scarcities": list(year.scarcities),
        "contempt": {table.players[seat].name: table.players[seat].contempt for seat in table.seats},
        "projects": [_project(table, project) for project in year.projects],
        "reflection": {about: (year.over and table.note(table.note_key(0, about))) or None for about in REFLECTIONS},
    }


def _week(table: YearTable, week: Week) -> dict[str, Any]:
    return {
        "card": _card(table, week.face) | {"text": event_text(table, week) or None},
        "choice": None if week.choice is None else week.choice + 1,
        "weather": not options_of(table, week.face),
        "effects": [RULE_WORDS[kind] for kind in week.effects],
        # The table has not seen their words, and must not until the game is over.
        "discarded": [_card(table, face) if table.play.over else face._asdict() for face in week.discarded],
        "actions": list(week.actions),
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
