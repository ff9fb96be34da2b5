"""Naming an Age."""

from functools import partial

from PySide6.QtWidgets import QLayout

from indelible.games.commands import NameChapter
from indelible.games.core.table import AnyTable
from indelible.ui.controller import GameController
from indelible.ui.widgets.sheet import Popover
from indelible.world.words import MAX_NAME, one_line


def age_name(table: AnyTable, age: str) -> str:
    return one_line(table.note(table.chapter_key(age)))[:MAX_NAME]


class AgeSheet(Popover):
    def __init__(self, controller: GameController, age: str) -> None:
        super().__init__(controller, f"What is {age} called?")
        self._age = age

    def build(self) -> QLayout:
        name = age_name(self.controller.table, self._age)
        return self.name_row("The Age of…", self._age, name, "Name it", partial(NameChapter, self._age))
