"""Short lessons, each shown the first time that its step comes up."""

import tomllib
from functools import cache

from PySide6.QtWidgets import QWidget

from indelible.bundled import resource
from indelible.ui.settings import Settings
from indelible.ui.widgets.controls import Text
from indelible.ui.widgets.layouts import RoundedPanel, column


@cache
def _lessons() -> dict[str, dict[str, str]]:
    return tomllib.loads(resource("help", "hints.toml").read_text(encoding="utf-8"))


def hint_box(words: str) -> QWidget:
    return RoundedPanel(column(Text(f"Hint: {words}", 14, "muted"), margin=8), "frame", "hover")


class FirstTimeHints:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._showing = ""
        # Whether there has been room for it.
        self.was_seen = False

    def hint(self, game: str, step: str) -> str:
        """A step counts as taught once the table has seen its hint and got past it."""
        lesson = f"{game}/{step}"
        if lesson != self._showing:
            if self._showing and self.was_seen:
                self._settings.taught.add(self._showing)
            self.was_seen = False
        wanted = self._settings.hints and lesson not in self._settings.taught
        words = _lessons().get(game, {}).get(step, "") if wanted else ""
        self._showing = lesson if words else ""
        return words
