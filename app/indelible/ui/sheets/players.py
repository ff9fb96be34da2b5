"""The table's agreement and its players, both of which can change during play."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout

from indelible.games.core.players import Agree, Arrive, ComeBack, Leave, RenamePlayer, Retitle
from indelible.games.core.table import MOST_PLAYERS, Player
from indelible.games.core.turns import PassTurn
from indelible.ui.games.catalogue import WIDGETS
from indelible.ui.widgets.autosave_fields import AutosaveField, AutosaveNotes, DraftField
from indelible.ui.widgets.controls import Button, Switch, Text, caption
from indelible.ui.widgets.layouts import Part, column, row
from indelible.ui.widgets.popup import offer
from indelible.ui.widgets.sheet import BuiltSheet

# Each part of an agreement: its heading, and an example.
TERMS = {
    "genre": ("The setting", "A drowned kingdom; a crew on a dead starship"),
    "wanted": ("Wished for", "Wonder, feuds, large animals"),
    "off_screen": ("Kept off-screen", "It can happen, but nobody describes it"),
    "off_limits": ("Off-limits", "It does not come up at all"),
}
NO_SUGGESTIONS = "No suggestions unless the active player asks"


class AgreementSheet(BuiltSheet):
    title = "Our agreement"

    def shows(self) -> object:
        return None

    def _term(self, term: str) -> str:
        return str(getattr(self.controller.table.agreement, term))

    def _amended(self, term: str, value: object) -> Agree:
        return Agree(replace(self.controller.table.agreement, **{term: value}))

    def _set_no_suggestions(self, on: bool) -> None:
        self.controller.flush_fields()
        self.controller.send(self._amended("no_suggestions", on))

    def build(self) -> QLayout:
        table = self.controller.table
        parts: list[Part] = [
            Text(
                "Anyone can add to this, without a reason. If a card crosses it, Pause and replace the card.",
                15,
                "muted",
            )
        ]
        for term, (heading, example) in TERMS.items():
            field = AutosaveNotes(self.controller, heading, partial(self._term, term), partial(self._amended, term))
            field.setPlaceholderText(example)
            parts += [caption(heading), field]
        if WIDGETS[table.game].panel.screens_in_play and not table.play.over:
            parts.append(
                Button("Screen the cards to come", partial(self.controller.asked.emit, "screening"), icon="cancel")
            )
        parts.append(Switch(NO_SUGGESTIONS, table.agreement.no_suggestions, self._set_no_suggestions))
        for twist in table.twists:
            parts += [caption(f"Twist: {twist.name}"), Text(twist.about, 18, serif=True)]
        return column(*parts, None, spacing=5)


class PlayersSheet(BuiltSheet):
    title = "The table"

    def shows(self) -> object:
        table = self.controller.table
        return table.players, table.active, table.title

    def build(self) -> QLayout:
        controller = self.controller
        table = controller.table
        title = AutosaveField(controller, "The map’s title", lambda: controller.table.title, Retitle)
        parts: list[Part] = [caption("The map’s title"), title, caption("Players, clockwise")]
        parts += [self._row(table.players[seat]) for seat in table.seats]
        if len(table.present) < MOST_PLAYERS:
            late = DraftField(controller, "A latecomer’s name", None)
            seat = Button("Seat them…", lambda: self._seat(late, seat))
            late.entered.connect(seat.click)
            parts.append(row(late, seat))
        if not table.play.setting_up and not table.play.over:
            parts += [
                10,
                Button(f"{table.active.name} passes this turn", partial(controller.send, PassTurn()), icon="redo"),
            ]
        return column(*parts, None, spacing=6)

    def _seat(self, late: DraftField, button: Button) -> None:
        name = late.text()
        self.controller.flush_fields()

        def arrive(after: int) -> None:
            self.forget_typing()
            self.controller.send(Arrive(name, after))

        offer(button, {player.id: f"After {player.name}" for player in self.controller.table.present}, arrive)

    def _row(self, player: Player) -> QLayout:
        name = AutosaveField(
            self.controller,
            f"The name of player {player.id + 1}",
            lambda: self.controller.table.players[player.id].name,
            partial(RenamePlayer, player.id),
            player.id,
        )
        label, command = ("Leaves", Leave(player.id)) if player.present else ("Comes back", ComeBack(player.id))
        button = Button(label, partial(self.controller.send, command))
        button.setAccessibleName(f"{player.name} {label.lower()}")
        button.setMinimumWidth(115)
        return row(name, button)
