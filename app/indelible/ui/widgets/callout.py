"""A message beside the control that it is about."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QWidget

from indelible.ui.widgets.layouts import Floating, column
from indelible.ui.widgets.screen_reader import Message

MILLISECONDS = 6000
WIDTH, GAP = 340, 6


class Callout(Floating):
    def __init__(self, window: QWidget) -> None:
        self.words = Message("", 16, "warning", bold=True)
        super().__init__(window, column(self.words, margin=10))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.timer = QTimer(self, singleShot=True, interval=MILLISECONDS)
        self.timer.timeout.connect(self.hide)


def call_out(control: QWidget, words: str) -> None:
    """Above the control, or below it if there is no room. It works in any window, and fades by itself."""
    window = control.window()
    callout = window.findChild(Callout, options=Qt.FindChildOption.FindDirectChildrenOnly) or Callout(window)
    callout.words.setText(words)
    callout.fit(min(WIDTH, window.width()))
    corner = control.mapTo(window, QPoint(0, 0))
    above = corner.y() - callout.height() - GAP
    left = max(0, min(corner.x(), window.width() - callout.width() - GAP))
    callout.move(left, above if above >= 0 else corner.y() + control.height() + GAP)
    callout.show()
    callout.raise_()
    callout.timer.start()
