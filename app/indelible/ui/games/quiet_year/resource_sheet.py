"""Adding an abundance or a scarcity, and changing or correcting one."""

from functools import partial

from PySide6.QtWidgets import QLayout

from indelible.cards.effects import Pool
from indelible.games.quiet_year.rules import ChangeResource, RenameResource
from indelible.ui.controller import GameController
from indelible.ui.widgets.controls import Button
from indelible.ui.widgets.layouts import column, row
from indelible.ui.widgets.sheet import Popover

STATES: dict[Pool, str] = {"abundance": "abundant", "scarcity": "scarce"}


class NewResourceSheet(Popover):
    def __init__(self, controller: GameController, pool: Pool) -> None:
        super().__init__(controller, f"What is {STATES[pool]} now?")
        self._pool = pool

    def build(self) -> QLayout:
        return self.name_row(f"A new {self._pool}", None, "", "Add", partial(ChangeResource, self._pool))


class ResourceSheet(Popover):
    """In set-up a resource has no pool yet, and can only be corrected."""

    def __init__(self, controller: GameController, pool: Pool | None, name: str) -> None:
        super().__init__(controller, name)
        self._pool, self._name = pool, name

    def build(self) -> QLayout:
        pool, name = self._pool, self._name
        correct = self.name_row("The resource’s name", None, name, "Fix name", partial(RenameResource, name), not pool)
        if pool is None:
            return correct
        other: Pool = "scarcity" if pool == "abundance" else "abundance"
        ended = Button(f"No longer {STATES[pool]}", partial(self.send, ChangeResource(pool, name, remove=True)))
        moved = Button(f"Now {STATES[other]}", partial(self.send, ChangeResource(other, name)))
        return column(row(ended, moved, spacing=6), correct, spacing=6)
