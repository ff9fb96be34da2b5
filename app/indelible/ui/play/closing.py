"""What the side column offers once the game is over."""

from collections.abc import Sequence
from functools import partial

from indelible.games.core.players import Retitle
from indelible.games.core.table import UNTITLED
from indelible.ui.controller import GameController
from indelible.ui.widgets.autosave_fields import AutosaveField, AutosaveNotes
from indelible.ui.widgets.controls import Button, Text
from indelible.ui.widgets.layouts import Part

# Each button's label, action and icon.
WHAT_NEXT = (
    ("Watch the map draw itself", "film", "movie-open-play-outline"),
    ("Play a new game on this map", "sequel", "map-plus"),
)


def closing_parts(controller: GameController, reflections: Sequence[AutosaveNotes]) -> list[Part]:
    def title() -> str:
        return "" if controller.table.title == UNTITLED else controller.table.title

    parts: list[Part] = []
    for field in reflections:
        field.setPlaceholderText("Say it aloud, or jot it down")
        parts += [Text(field.accessibleName(), 15), field]
    parts.append(AutosaveField(controller, "Give the map a title", title, Retitle))
    for label, action, icon in WHAT_NEXT:
        parts.append(Button(label, partial(controller.asked.emit, action), icon=icon, size=15, wrap=True))
    return parts
