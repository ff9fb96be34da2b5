"""Fields for the optional words that a step or a turn has room for."""

from collections.abc import Iterable, Sequence
from functools import partial

from indelible.games.chronicle import veiled_notes
from indelible.games.core.players import WriteNote
from indelible.ui.controller import GameController
from indelible.ui.widgets.autosave_fields import AutosaveNotes
from indelible.ui.widgets.controls import Text
from indelible.ui.widgets.layouts import Part, column

# Someone who plays alone writes what a table would say.
JOURNAL_LINES = 4


def note_fields(controller: GameController, notes: Iterable[tuple[str, str]]) -> dict[str, AutosaveNotes]:
    """By key. `notes` are keys and the questions that they answer, which name the fields."""

    def read(key: str) -> str:
        return controller.table.note(key)

    veiled, notes = veiled_notes(controller.table), list(notes)
    lines = JOURNAL_LINES if controller.table.alone and len(notes) == 1 else 1
    return {
        key: AutosaveNotes(controller, question, partial(read, key), partial(WriteNote, key), lines)
        for key, question in notes
        if key not in veiled
    }


def labelled(fields: Sequence[AutosaveNotes]) -> list[Part]:
    """A placeholder goes once something is typed, so several fields each get their question above them."""
    if len(fields) < 2:
        return list(fields)
    for field in fields:
        field.setPlaceholderText("Jot it down (optional)")
    return [column(Text(field.accessibleName().removesuffix(" (optional)"), 14), field, spacing=1) for field in fields]
