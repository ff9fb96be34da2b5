"""Controls for choosing: one of a few, or a small number."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from indelible.ui.widgets.controls import Button, IconButton, Text
from indelible.ui.widgets.fields import Notes, TextField
from indelible.ui.widgets.layouts import Flow, column, holding, row

T = TypeVar("T")


class OneOf(QWidget, Generic[T]):
    """A wrapping row of buttons, one of which is chosen."""

    changed = Signal()

    def __init__(self, choices: Mapping[T, str], value: T, on_change: Callable[[T], object] | None = None) -> None:
        super().__init__()
        self.value = value
        self._on_change = on_change
        self._buttons: dict[T, Button] = {}
        flow = Flow(self)
        for choice, label in choices.items():
            button = self._buttons[choice] = Button(label)
            button.setCheckable(True)
            button.clicked.connect(lambda _=False, choice=choice: self._choose(choice))
            flow.addWidget(button)
        self.set_value(value)

    def set_value(self, value: T) -> None:
        self.value = value
        for choice, button in self._buttons.items():
            button.setChecked(choice == value)

    def _choose(self, value: T) -> None:
        self.set_value(value)
        self.changed.emit()
        if self._on_change:
            self._on_change(value)


class Stepper(QWidget):
    """A number between two buttons."""

    changed = Signal()

    def __init__(self, name: str, value: int, least: int, most: int, show: Callable[[int], str] = str) -> None:
        super().__init__()
        self.value, self._least, self._most, self._show = value, least, most, show
        self._text = Text("", 18, bold=True, centred=True, wrap=False)
        self._text.setMinimumWidth(34)
        self._less = IconButton("minus", f"{name}: less", lambda: self._step(-1), "plain")
        self._more = IconButton("plus", f"{name}: more", lambda: self._step(1), "plain")
        self._less.repeats = self._more.repeats = True
        self.setLayout(row(self._less, self._text, self._more, spacing=4))
        self.set_value(value)

    def set_value(self, value: int) -> None:
        self.value = min(max(value, self._least), self._most)
        self._text.setText(self._show(self.value))

    def _step(self, by: int) -> None:
        self.set_value(self.value + by)
        self.changed.emit()


class Reveal(QWidget):
    """Keeps something that few tables use behind a button, unless it is `shown` from the start."""

    def __init__(self, label: str, content: QLayout, shown: bool = False) -> None:
        super().__init__()
        self._button, self._content = Button(label, self._reveal, "quiet", size=14), holding(content)
        self.setLayout(column(self._button, self._content, spacing=0))
        (self._button if shown else self._content).hide()

    def _reveal(self) -> None:
        self._button.hide()
        self._content.show()
        typed = (each for each in self._content.findChildren(QWidget) if isinstance(each, TextField | Notes))
        next(typed, self._content).setFocus()
