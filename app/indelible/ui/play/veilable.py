"""What the pause offers to veil."""

from functools import partial

from indelible.games.catalogue import prompt_of
from indelible.games.chronicle import VEILED, mark_name, provenance, stories, told_notes
from indelible.games.core.cast import VeilFigure, cast_of
from indelible.games.core.ink import LiftMarkVeil, VeilMark
from indelible.games.core.players import VeilNote
from indelible.games.core.protocol import Command
from indelible.games.core.table import AnyTable, mark_of_key
from indelible.ui.canvas.toolbar.drawing_picture import paint_drawing
from indelible.ui.canvas.toolbar.swatch_cache import SwatchCache
from indelible.ui.widgets.listing import ListRow
from indelible.ui.widgets.theme import VEIL_ICON
from indelible.world.words import excerpt, one_line


def veilable(table: AnyTable, swatches: SwatchCache) -> list[tuple[ListRow, Command]]:
    """Every Mark, note and listed name, newest first, with the command that veils it or lifts its veil."""
    liftable = {mark.id for mark in table.world.withheld}
    found: list[tuple[ListRow, Command]] = []
    for story in stories(table):
        turns = [(entry.when, entry.marks, entry.lines) for entry in story.entries]
        for when, marks, lines in (
            ("set-up", story.opening_marks, story.opening),
            *turns,
            ("the end", (), (*story.chapter_names, *story.closing)),
            ("the afterword", story.afterword_marks, story.afterword),
        ):
            changes = {line.mark: line.text for line in lines if line.change}
            for mark in map(table.world.mark, marks):
                if not mark.fog or mark.id in liftable:
                    icon = VEIL_ICON if mark.fog else "map-marker-outline"
                    picture = partial(paint_drawing, mark.strokes, swatches) if mark.strokes else None
                    title = changes.get(mark.id) or mark_name(mark, table)
                    shown = ListRow(title, provenance(table, mark), icon, picture=picture)
                    found.append((shown, LiftMarkVeil(mark.id) if mark.fog else VeilMark(mark.id)))
            for line in lines:
                if line.note in table.veiled_notes or (line.note and line.text):
                    found.append(_words(table, line.note, line.text, when))
    # A Mark's own words are veiled with the Mark.
    open_notes = (key for key, _ in prompt_of(table).notes if not mark_of_key(key))
    untold = [key for key in open_notes if table.note(key) and key not in told_notes(table)]
    for figure, shown_as in zip(table.figures, cast_of(table), strict=True):
        if figure.veiled or not shown_as.veiled:
            icon = VEIL_ICON if figure.veiled else "account-outline"
            shown = ListRow(shown_as.name or VEILED, "On the list of people and factions", icon)
            found.insert(0, (shown, VeilFigure(figure.id, not figure.veiled)))
    return (found + [_words(table, key, table.note(key), "this turn") for key in untold])[::-1]


def _words(table: AnyTable, key: str, text: str, when: str) -> tuple[ListRow, Command]:
    veiled = key in table.veiled_notes
    title = VEILED if veiled else f"“{excerpt(one_line(text), 120)}”"
    return ListRow(title, f"Said in {when.lower()}", VEIL_ICON if veiled else "comment-outline"), VeilNote(
        key, not veiled
    )
