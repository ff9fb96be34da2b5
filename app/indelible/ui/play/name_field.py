"""Where a Mark's name is typed."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QGuiApplication, QInputMethodEvent, QKeyEvent, QKeySequence

from indelible.render.fonts import SERIF, font
from indelible.ui.widgets.controls import ENTER
from indelible.ui.widgets.fields import TextField

MARGINS = 30
# As a share of its usual size.
SMALLEST = 0.62


class NameField(TextField):
    """Leaves Undo and Redo to the box, which knows whether ink or typing came last."""

    undone = Signal()
    redone = Signal()

    def __init__(self) -> None:
        super().__init__("Name it", size=22)
        self._composing = ""
        self._size = 22.0
        self.textChanged.connect(self._fit_text)

    def set_size(self, pixels: float) -> None:
        self._size = pixels
        self._fit_text()

    def _fit_text(self) -> None:
        """A long name is set smaller, so that all of it can be read."""
        wide = QFontMetricsF(font(SERIF, self._size)).horizontalAdvance(self.text())
        self.setFont(font(SERIF, int(self._size * max(min((self.width() - MARGINS) / max(wide, 1), 1), SMALLEST))))

    def whole_text(self) -> str:
        """With the syllable that an input method is still composing."""
        if self._composing:
            QGuiApplication.inputMethod().commit()
        if self._composing:
            # Not every input method answers at once, and some never do.
            commit = QInputMethodEvent()
            commit.setCommitString(self._composing)
            QGuiApplication.inputMethod().reset()
            self.inputMethodEvent(commit)
        return self.text()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = event.preeditString()
        super().inputMethodEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.matches(QKeySequence.StandardKey.Undo):
                self.undone.emit()
                return True
            if event.matches(QKeySequence.StandardKey.Redo):
                self.redone.emit()
                return True
            if self._composing and event.key() in (*ENTER, Qt.Key.Key_Escape):
                return True
        return super().event(event)
