"""The people and factions that the table has named."""

from typing import Any

from msgspec.structs import replace

from indelible.games.core.protocol import Command, Draft, Event, FreeCommand, events_in
from indelible.games.core.table import AnyTable, Figure, FigureKind
from indelible.refusal import Refusal, require
from indelible.world.marks import Index
from indelible.world.words import folded, visible_name

MAX_FIGURES = 500


def cast_of(table: AnyTable, afterword: bool = True) -> tuple[Figure, ...]:
    """In the order of naming. One that is veiled, or is called what a veiled Mark was, has no words.

    Without the `afterword`, those who were listed after the ending are left out.
    """
    later = table.afterword_figures if table.play.over and not afterword else frozenset()
    withheld = {folded(mark.name) for mark in table.world.withheld if mark.name}
    return tuple(
        Figure(figure.id, "", figure.kind, veiled=True) if figure.veiled or folded(figure.name) in withheld else figure
        for figure in table.figures
        if figure.id not in later
    )


def _figure(table: AnyTable, number: int) -> Figure:
    for figure in cast_of(table):
        if figure.id == number:
            return figure
    raise Refusal("That name is not on the list.")


def _fresh_name(table: AnyTable, typed: str, but: int | None = None) -> str:
    name = visible_name(typed)
    require(name, "Give them a name.")
    taken = (figure.name.casefold() for figure in cast_of(table) if figure.id != but)
    require(name.casefold() not in taken, f"{name} is already on the list.")
    return name


class FigureListed(Event, frozen=True):
    """Adds a figure, or replaces the one of its number."""

    figure: Figure
    is_rule = False

    def apply(self, table: AnyTable) -> AnyTable:
        figures = {figure.id: figure for figure in (*table.figures, self.figure)}
        require(len(figures) <= MAX_FIGURES, f"The list holds at most {MAX_FIGURES} people and factions.")
        if table.play.over and len(figures) > len(table.figures):
            table = replace(table, afterword_figures=table.afterword_figures | {self.figure.id})
        return replace(table, figures=tuple(figures.values()))


class AddFigure(Command, frozen=True):
    name: str
    kind: FigureKind = "person"
    note: str = ""

    def decide(self, draft: Draft[Any]) -> None:
        number = max((figure.id for figure in draft.table.figures), default=0) + 1
        draft.do(FigureListed(Figure(number, _fresh_name(draft.table, self.name), self.kind, self.note.strip())))


class CorrectFigure(Command, frozen=True):
    figure: int
    name: str
    kind: FigureKind = "person"
    note: str = ""

    def decide(self, draft: Draft[Any]) -> None:
        require(not _figure(draft.table, self.figure).veiled, "That name is veiled.")
        name = _fresh_name(draft.table, self.name, but=self.figure)
        draft.do(FigureListed(Figure(self.figure, name, self.kind, self.note.strip())))


class RemoveFigure(FreeCommand, frozen=True):
    figure: Index

    def apply(self, table: AnyTable) -> AnyTable:
        kept = tuple(figure for figure in table.figures if figure.id != self.figure)
        require(len(kept) < len(table.figures), "That name is not on the list.")
        has_spoken = any(each.voice == self.figure for each in table.contempt)
        require(not has_spoken, "They have held contempt, so they are in the story. A veil can hide them.")
        return replace(table, figures=kept)


class VeilFigure(FreeCommand, frozen=True):
    figure: Index
    veiled: bool = True

    def decide(self, draft: Draft[Any]) -> None:
        draft.do(self)
        lifted = not _figure(draft.table, self.figure).veiled
        require(self.veiled or lifted, "A Mark of that name is veiled. Lift its veil first.")

    def apply(self, table: AnyTable) -> AnyTable:
        figures = (replace(f, veiled=self.veiled) if f.id == self.figure else f for f in table.figures)
        return replace(table, figures=tuple(figures))


EVENTS = events_in(globals())
