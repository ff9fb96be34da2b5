"""Toasts, banners and bubbles over the map. None takes the focus or interrupts drawing."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from indelible.ui.widgets.controls import Button, IconButton, magnify
from indelible.ui.widgets.layouts import Floating, Part, Slot, column, row
from indelible.ui.widgets.screen_reader import Message

MARGIN = 12
SECONDS_PER_LETTER = 0.05


class Toast(Floating):
    """A hint that fades by itself."""

    def __init__(self, over: QWidget, clear_of: Sequence[QWidget] = ()) -> None:
        self.words = Message("", 18, centred=True, bold=True)
        super().__init__(over, column(self.words, margin=12))
        self._over, self._clear_of = over, clear_of
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)

    def say(self, words: str) -> None:
        self.words.setText(words)
        self.place()
        self.show()
        self.raise_()
        self._timer.start(round(1000 * (2 + SECONDS_PER_LETTER * len(words))))

    def place(self) -> None:
        """At the head of the map, under whatever else is there."""
        over = self._over
        self.fit(min(self.words.sizeHint().width() + 30, over.width() - 2 * MARGIN))
        tops = {each: over.mapFromGlobal(each.mapToGlobal(QPoint())).y() for each in self._clear_of if each.isVisible()}
        above = [top + each.height() for each, top in tops.items() if top < over.height() / 3]
        self.move((over.width() - self.width()) // 2, max(above, default=0) + MARGIN)


class Banner(Floating):
    """A lasting message and its button, along the top of the map."""

    dismissed = Signal()

    def __init__(self, over: QWidget, top: int = MARGIN) -> None:
        super().__init__(over)
        self.words = Message()
        self._action: Callable[[], object] = lambda: None
        self._button = Button("", lambda: self._action())
        self._button.setMinimumWidth(130)
        self._dismiss = IconButton("close", "Dismiss", self.hide)
        self._dismiss.clicked.connect(self.dismissed)
        layout = row(self.words, self._button, self._dismiss, margin=8, spacing=14)
        layout.setStretch(0, 1)
        layout.setContentsMargins(16, 8, 8, 8)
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
