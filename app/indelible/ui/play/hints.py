"""Short hints, each shown the first time that its step comes up."""

import tomllib
from functools import cache

from PySide6.QtWidgets import QWidget

from indelible.bundled import resource
from indelible.games.core.table import AnyTable
from indelible.ui.settings import Settings
from indelible.ui.widgets.controls import Text
from indelible.ui.widgets.layouts import RoundedPanel, column


@cache
def _hint_texts() -> dict[str, dict[str, str]]:
    return tomllib.loads(resource("help", "hints.toml").read_text(encoding="utf-8"))


def _hint_for(table: AnyTable, step: str) -> str:
    sections = ("alone" * table.alone, table.world.kind, table.game)
    return next((hints[step] for section in sections if step in (hints := _hint_texts().get(section, {}))), "")


def hint_box(words: str) -> QWidget:
    return RoundedPanel(column(Text(f"Hint: {words}", 14, "muted"), margin=8), "frame", "hover")


class FirstTimeHints:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._showing = ""
        # Whether there has been room for it.
        self.was_seen = False

    def move_to(self, table: AnyTable, step: str) -> str:
        """Returns this step's hint, if it is due. The step being left counts as taught, if its hint was seen."""
        key = f"{table.game}/{step}"
        if key != self._showing:
            if self._showing and self.was_seen:
                self._settings.taught.add(self._showing)
            self.was_seen = False
        wanted = self._settings.hints and key not in self._settings.taught
        words = _hint_for(table, step) if wanted else ""
        self._showing = key if words else ""
        return words
