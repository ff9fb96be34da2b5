"""The base classes of sheets, which are panels that open over the map."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from indelible.games.core.protocol import Command
from indelible.ui.controller import GameController
from indelible.ui.widgets.autosave_fields import DraftField
from indelible.ui.widgets.controls import Button
from indelible.ui.widgets.fields import TextField, half_typed, retype
from indelible.ui.widgets.layouts import Slot, column, needed_height, row, scrolling


class Sheet(QWidget):
    # It has done its job, and can be closed.
    finished = Signal()
    # It has more to show, though the game has not changed.
    outgrown = Signal()
    title = ""
    # What takes the keyboard when it opens.
    first: QWidget | None = None
    # Whether a click on the map closes it.
    closes_at_a_click = False

    def __init__(self, controller: GameController) -> None:
        super().__init__()
        self.controller = controller

    def refresh(self) -> None:
        """The table or the viewpoint has changed."""


class BuiltSheet(Sheet):
    """A scrolling sheet that is built afresh whenever what it shows has changed."""

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        self._slot = Slot()
        self.setLayout(column(scrolling(self._slot)))

    def shows(self) -> object:
        raise NotImplementedError

    def build(self) -> QLayout:
        raise NotImplementedError

    def forget_typing(self) -> None:
        """It is about to be sent, so it need not outlive the rebuild."""
        self.controller.flush_fields()
        for field in self._slot.findChildren(TextField):
            field.forget() if isinstance(field, DraftField) else field.setModified(False)

    def refresh(self) -> None:
        focused = self.focusWidget()
        name = focused.accessibleName() if focused and focused.hasFocus() else None
        typed = half_typed(self._slot)
        if not self._slot.keep_showing(self.shows(), self.build):
            return
        retype(self._slot, typed)
        if name:
            # The same control in the new build, so that the keyboard keeps its place.
            twins = (w for w in self._slot.findChildren(QWidget) if w.isVisible() and w.accessibleName() == name)
            next(twins, self).setFocus()


class Popover(BuiltSheet):
    """A small sheet about one thing. It opens beside that thing, and closes once something has been done."""

    closes_at_a_click = True

    def __init__(self, controller: GameController, title: str) -> None:
        super().__init__(controller)
        self.title = title
        self._opened_at = controller.table.play
        self._step = self._present_step()

    def shows(self) -> object:
        return None

    def _present_step(self) -> object:
        return self.controller.table.turn, self.controller.prompt.step

    def play_moved_on(self) -> bool:
        return self._present_step() != self._step

    def outdated(self) -> bool:
        """True once what it is about may be no more."""
        return self.controller.table.play is not self._opened_at

    def needed_height(self, width: int) -> int:
        return needed_height(self._slot, width)

    def send(self, command: Command) -> None:
        if self.controller.send(command):
            self.finished.emit()

    def name_row(
        self, name: str, subject: object, text: str, label: str, command: Callable[[str], Command], first: bool = True
    ) -> QLayout:
        """A field, and the button that sends it as Enter does. With `first` it takes the keyboard."""
        field = DraftField(self.controller, name, (subject, text), text)

        def send() -> None:
            if (text and field.text() == text) or field.send(command):
                self.finished.emit()

        field.entered.connect(send)
        if first:
            self.first = field
        return row(field, Button(label, send), spacing=6)
