"""What the table should keep in mind: its house rule, its twists, and that it can ask for a loose end."""

from functools import partial

from PySide6.QtWidgets import QWidget

from indelible.games.core.players import WelcomeIdeas
from indelible.games.core.table import AnyTable
from indelible.ui.controller import GameController
from indelible.ui.games.catalogue import WIDGETS
from indelible.ui.widgets.controls import Button, Text

IDEAS_WELCOME, NO_SUGGESTIONS = "Ideas welcome", "No suggestions unless asked"
# Before this turn, little can have been left open.
LOOSE_ENDS_FROM = 6


def house_rule(table: AnyTable) -> str:
    if table.play.over or not table.agreement.no_suggestions:
        return ""
    return IDEAS_WELCOME if table.ideas_welcome == table.coming_turn else NO_SUGGESTIONS


def twist_reminders(table: AnyTable) -> list[str]:
    twists = [f"{twist.name}: {twist.reminder}" for twist in table.twists]
    return [] if table.play.over else [*WIDGETS[table.game].panel.variation(table), *twists]


def may_be_stuck(table: AnyTable) -> bool:
    return table.turn >= LOOSE_ENDS_FROM and table.play.mid_turn and not table.play.over


def reminders(controller: GameController) -> list[QWidget]:
    parts: list[QWidget] = []
    if rule := house_rule(controller.table):
        flip = partial(controller.send, WelcomeIdeas(rule == NO_SUGGESTIONS))
        icon = "lightbulb-off" if rule == NO_SUGGESTIONS else "lightbulb-on"
        parts.append(Button(rule, flip, icon=icon, size=15, wrap=True, tip="The active player clicks this to flip it."))
    parts += [Text(words, 17, "muted", serif=True, italic=True) for words in twist_reminders(controller.table)]
    if may_be_stuck(controller.table):
        parts.append(
            Button("Stuck? Ask for a loose end", partial(controller.asked.emit, "loose-end"), "quiet", size=14)
        )
    return parts
