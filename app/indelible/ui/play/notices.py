"""Toasts, banners and bubbles. None takes the focus or interrupts drawing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from indelible.render.fonts import SANS, font
from indelible.ui.widgets.controls import Button, IconButton, magnify, paint_panel
from indelible.ui.widgets.layouts import Floating, Part, Slot, column, row
from indelible.ui.widgets.screen_reader import Message, announce
from indelible.ui.widgets.theme import colours
from indelible.ui.widgets.typeset import fitted

MARGIN = 12
SECONDS_PER_LETTER = 0.05
# Of the height of the leading line.
TOAST_SHARE = 0.48


class Toast(QWidget):
    """A hint that goes by itself. It lies under the leading line, which makes room, so that it covers nothing."""

    accessible_role = QAccessible.Role.StaticText

    def __init__(self, line: QWidget) -> None:
        super().__init__(line)
        self._line = line
        self.words = ""
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        line.installEventFilter(self)
        self.hide()

    def say(self, words: str) -> None:
        self.words = words
        self.setAccessibleName(words)
        self._place()
        self.show()
        self.update()
        announce(self, words)
        self._timer.start(round(1000 * (3 + SECONDS_PER_LETTER * len(words))))

    def _place(self) -> None:
        line = self._line
        height = round(line.height() * TOAST_SHARE)
        self.setGeometry(0, line.height() - height - 1, line.width(), height)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self._line.setContentsMargins(0, 0, 0, (self.height() + 1) * visible)
        self._line.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, pad = colours(), self.height() / 3
        words = fitted(
            self.words, font(SANS, self.height() * 0.68, bold=True), self.width() - 2 * pad, self.height(), 9
        )
        with QPainter(self) as painter:
            paint_panel(painter, QRectF(0, 0, words.width + 2 * pad, self.height()), c.card_hover, radius=pad)
            words.paint(painter, pad, (self.height() - words.height) / 2, c.on_card)


class Banner(Floating):
    """A lasting message and its button, along the top of the widget that it is `over`."""

    dismissed = Signal()

    def __init__(self, over: QWidget, top: int = MARGIN) -> None:
        super().__init__(over)
        self.words = Message()
        self._action: Callable[[], object] = lambda: None
        self._button = Button("", lambda: self._action())
        self._button.setMinimumWidth(130)
        self._dismiss = IconButton("close", "Dismiss", self.hide)
        self._dismiss.clicked.connect(self.dismissed)
        layout, pad = row(self.words, self._button, self._dismiss, spacing=14), 8 if top else 2
        layout.setStretch(0, 1)
        layout.setContentsMargins(16, pad, pad, pad)
        self.setLayout(layout)
        self._over, self._top = over, top
        over.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and not self.isHidden():
            self.place()
        return False

    def say(
        self, words: str, label: str, action: Callable[[], object], urgent: bool = False, dismissable: bool = False
    ) -> None:
        self._action = action
        self._dismiss.setVisible(dismissable)
        self.words.colour = "warning" if urgent else "text"
        if self.isHidden() or words != self.words.text():
            self.words.setText(words)
            self._button.set_label(label)
            self._button.updateGeometry()
            self.place()
            self.show()

    def place(self) -> None:
        """With no `top`, it fills that widget."""
        if not self._top:
            self.setGeometry(self._over.rect().adjusted(0, 2, 0, -2))
            return
        self.fit(min(760, self._over.width() - 2 * MARGIN))
        self.move((self._over.width() - self.width()) // 2, self._top)


class Bubble(Floating):
    """Beside what the pointer rests on."""

    def __init__(self, over: QWidget) -> None:
        self._slot = Slot()
        super().__init__(over, column(self._slot, margin=14))
        self._over = over
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_at(self, beside: QRect, parts: list[Part]) -> bool:
        """False if it is too tall for the map."""
        self._slot.hold(column(*parts, spacing=2))
        self.fit(min(magnify(400), self._over.width()))
        over = self._over
        fits_right = beside.right() + self.width() < over.width() or beside.center().x() < over.width() / 2
        x = min(beside.right(), over.width() - self.width()) if fits_right else beside.left() - self.width()
        self.move(max(x, 0), max(0, min(beside.top(), over.height() - self.height())))
        self.show()
        self.raise_()
        return self.height() <= over.height()
