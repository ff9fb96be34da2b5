"""One loose end at a time, for a player who is stuck and asks."""

from operator import attrgetter
from random import Random

from PySide6.QtWidgets import QLayout

from indelible.book.topics import Topic
from indelible.ui.controller import GameController
from indelible.ui.widgets.controls import Button, Text
from indelible.ui.widgets.layouts import column
from indelible.ui.widgets.sheet import Popover
from indelible.ui.widgets.topics import PresentTask, topic_parts


class LooseEndSheet(Popover):
    def __init__(self, controller: GameController) -> None:
        super().__init__(controller, "A loose end")
        # The first is on show. None until they have been worked out.
        self._topics: list[Topic] | None = None
        self._task = PresentTask(self)
        self._task.finished.connect(self._take)
        self._task.ask(controller.table, attrgetter("loose_ends"))
        controller.veiled.connect(self.finished)

    def _take(self, topics: list[Topic]) -> None:
        # So that the next player who asks is not given the same one.
        self._show(Random(self.controller.table.turn).sample(topics, len(topics)))

    def _show(self, topics: list[Topic]) -> None:
        self._topics = topics
        self.controller.places_lit.emit(topics[0].places if topics else ())
        self.outgrown.emit()

    def shows(self) -> object:
        return None if self._topics is None else [id(topic) for topic in self._topics]

    def build(self) -> QLayout:
        if not (topics := self._topics):
            return column(Text("" if topics is None else "Nothing has been left open yet."))
        another = [Button("Another", lambda: self._show([*topics[1:], topics[0]]))] if len(topics) > 1 else []
        return column(*topic_parts(topics[0]), 6, *another, spacing=3)
