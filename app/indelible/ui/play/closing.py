"""What the side column offers once the game is over."""

from collections.abc import Sequence
from functools import partial

from indelible.games.core.players import Retitle, WriteNote
from indelible.games.core.table import UNTITLED
from indelible.ui.controller import GameController
from indelible.ui.widgets.autosave_fields import AutosaveField, AutosaveNotes
from indelible.ui.widgets.choosers import Reveal
from indelible.ui.widgets.controls import Button, Text
from indelible.ui.widgets.layouts import Part, column, in_pairs

# Each button's label and action.
WHAT_NEXT = (
    ("Watch the map draw itself", "film"),
    ("Play a new game on this map", "sequel"),
    ("Go closer to one place", "closer"),
)
AFTERWORD = "The pens still work. What you draw or write now is an afterword."


def closing_parts(controller: GameController, own: Sequence[Button]) -> list[Part]:
    """`own` are the game's own buttons."""

    def title() -> str:
        return "" if controller.table.title == UNTITLED else controller.table.title

    table, key = controller.table, controller.table.afterword_key
    afterword = AutosaveNotes(
        controller, "What came after (optional)", lambda: controller.table.note(key), partial(WriteNote, key), 1
    )
    afterword.guards_enter = True
    buttons = [Button(label, partial(controller.asked.emit, action), size=14, wrap=True) for label, action in WHAT_NEXT]
    if table.has_afterword:
        buttons.append(Button("See the map as it ended", partial(controller.look, turn=table.turn), size=14, wrap=True))
    return [
        column(
            Text("The map’s title", 14), AutosaveField(controller, "Give the map a title", title, Retitle), spacing=1
        ),
        in_pairs([*buttons, *own]),
        Reveal("Write an afterword…", column(Text(AFTERWORD, 15), afterword), shown=bool(table.note(key))),
    ]
