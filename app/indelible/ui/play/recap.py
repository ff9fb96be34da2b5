"""How a reopened game begins: the last turns, each with its places lit, and then the loose ends."""

from itertools import groupby, islice
from operator import attrgetter

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from indelible.book.present import Present
from indelible.book.topics import Topic
from indelible.ui.controller import GameController
from indelible.ui.widgets.controls import Button, Text, caption, magnified
from indelible.ui.widgets.layouts import Floating, Part, Slot, column, scrolling
from indelible.ui.widgets.screen_reader import announce
from indelible.ui.widgets.topics import PresentTask, fact_parts, topic_parts

TITLE = "Where we left off"
TURNS, MOST_OF_A_SORT = 3, 3
# The map has the worker to itself, and is seen whole, before any of it is dimmed.
FIRST_LOOK_MILLISECONDS = 1500
TURN_MILLISECONDS, MILLISECONDS_PER_LETTER, LONGEST_TURN_MILLISECONDS = 1800, 25, 6000


def _turns_and_loose_ends(present: Present) -> tuple[list[Topic], list[Topic]]:
    sorts = groupby(present.loose_ends, attrgetter("about"))
    return present.lately(TURNS), [topic for _, topics in sorts for topic in islice(topics, MOST_OF_A_SORT)]


def _sentence(topic: Topic) -> str:
    facts = (fact.text if fact.kind == "fact" else fact.sentence for fact in topic.facts)
    return " · ".join([topic.title, *facts])


class Recap(Floating):
    """It lies over the side column, so that the whole map shows. Any key, stroke or move puts it away."""

    changed = Signal()

    def __init__(self, controller: GameController, page: QWidget) -> None:
        self._slot = Slot()
        super().__init__(page, column(self._slot, margin=10))
        self._controller, self._zoom = controller, 1.0
        self._turns: list[Topic] = []
        self._loose_ends: list[Topic] = []
        # How many turns have been told. One more than there are, once the loose ends show.
        self._told = 0
        self._task, self._timer = PresentTask(self), QTimer(self, singleShot=True)
        self._task.finished.connect(self._take)
        self._timer.timeout.connect(self.tell_next)
        self.setAccessibleName(TITLE)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        controller.moved.connect(self.skip)

    def begin(self) -> None:
        """Does nothing unless the game is part played, with no ink waiting for a name."""
        table = self._controller.table
        if table.turn and not (table.play.over or table.world.wet):
            self._build()
            self.show()
            self._timer.start(FIRST_LOOK_MILLISECONDS)

    def skip(self) -> None:
        if not self.isHidden():
            self._task.cancel()
            self._timer.stop()
            self.hide()
            self._slot.hold(None)
            self._controller.places_lit.emit(())
            self.changed.emit()

    def set_zoom(self, zoom: float) -> None:
        if zoom != self._zoom:
            self._zoom = zoom
            if not self.isHidden():
                self._build()

    @property
    def _at_the_end(self) -> bool:
        return self._told > len(self._turns)

    @property
    def words(self) -> list[str]:
        """What is being told now, for a screen that cannot scroll."""
        told = self._turns[self._told - 1 : self._told]
        return list(map(_sentence, (self._loose_ends[:6] or self._turns) if self._at_the_end else told))

    def _take(self, found: tuple[list[Topic], list[Topic]]) -> None:
        self._turns, self._loose_ends = found
        self._tell()

    def tell_next(self) -> None:
        if self._told:
            self._tell()
        else:
            self._task.ask(self._controller.table, _turns_and_loose_ends)

    def _tell(self) -> None:
        self._told += 1
        self._build()
        words = " ".join(self.words)
        announce(self, words)
        if self._at_the_end:
            self._timer.stop()
            self._controller.places_lit.emit(())
        else:
            self._timer.start(min(TURN_MILLISECONDS + MILLISECONDS_PER_LETTER * len(words), LONGEST_TURN_MILLISECONDS))
            self._controller.places_lit.emit(self._turns[self._told - 1].places)
        self.changed.emit()

    def _build(self) -> None:
        """What has just been told is at the top."""
        with magnified(self._zoom):
            parts: list[Part] = []
            for sort, topics in groupby(self._loose_ends if self._at_the_end else (), attrgetter("about")):
                parts += [8, caption(sort)]
                for topic in topics:
                    if len(topic.facts) < 2 and all(fact.kind == "fact" for fact in topic.facts):
                        parts.append(Text(_sentence(topic), 15))
                    else:
                        parts += [Text(topic.title, 14, "accent", bold=True), *fact_parts(topic.facts), 2]
            parts += [8, caption("The last turns")]
            for topic in reversed(self._turns[: self._told]):
                parts += [*topic_parts(topic), 8]
            told = QWidget()
            told.setLayout(column(*parts, None, spacing=1))
            go_on = Button("Play on", self.skip, "gold", size=17)
            self._slot.hold(column(Text(TITLE, 26, serif=True), scrolling(told), go_on, spacing=4))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A letter goes on to the step's field. Any other key could only press something that nobody has seen."""
        if event.text():
            self.skip()
        event.setAccepted(not event.text().isalpha())
