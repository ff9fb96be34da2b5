"""Most of an evening is talk. While nobody touches the laptop, its tools and fields fade back."""

import math
from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QApplication, QWidget

from indelible.ui.widgets.controls import ENTER
from indelible.ui.widgets.theme import colours

IDLE_MILLISECONDS, DISCUSSION_MILLISECONDS = 25_000, 4_000
FADE_MILLISECONDS = 900
FADED = 0.85
# A tap arrives as a move and then a press, which is part of the same waking.
WAKING_SECONDS = 0.3
_Type = QEvent.Type
_PRESSES = {_Type.MouseButtonPress, _Type.MouseButtonDblClick, _Type.TouchBegin, _Type.TabletPress}
_INPUT = _PRESSES | {
    _Type.MouseMove, _Type.TabletMove, _Type.TouchUpdate, _Type.Wheel, _Type.NativeGesture, _Type.KeyPress,
    _Type.ShortcutOverride,
}  # fmt: skip


class Rest(QObject):
    """Watches the window's input. The press that ends a rest does nothing else, if it could only be a guess."""

    changed = Signal()

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        self._page = page
        self.resting, self._woke_at = False, -math.inf
        # Whether something is under way, such as wet ink or an open sheet.
        self.is_busy: Callable[[], bool] = lambda: False
        self.is_discussing: Callable[[], bool] = lambda: False
        # Whether a button pressed at a point of the page acts on what is still in sight, and makes no ink.
        self.is_safe_press: Callable[[QPoint, Qt.MouseButton], bool] = lambda at, button: False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.begin)

    def watch(self) -> None:
        """Call it once the page is in a window."""
        if handle := self._page.window().windowHandle():
            handle.installEventFilter(self)
            self.end()

    def begin(self) -> None:
        in_a_dialog = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if self.is_busy() or in_a_dialog or QApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self.end()
        elif not self.resting:
            self.resting = True
            self.changed.emit()

    def end(self) -> None:
        """Also starts the wait afresh."""
        self._timer.start(DISCUSSION_MILLISECONDS if self.is_discussing() else IDLE_MILLISECONDS)
        if self.resting:
            self.resting = False
            self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (kind := event.type()) not in _INPUT or (kind == _Type.ShortcutOverride and not _is_chord(event)):
            return False
        if self.resting:
            self._woke_at = monotonic()
        just_woke = self.resting or (kind in _PRESSES and monotonic() - self._woke_at < WAKING_SECONDS)
        swallowed = just_woke and self._is_only_to_wake(event)
        self.end()
        return swallowed

    def _is_only_to_wake(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            return event.key() in ENTER
        if event.type() in _PRESSES and isinstance(event, QMouseEvent):
            return not self.is_safe_press(self._page.mapFromGlobal(event.globalPosition().toPoint()), event.button())
        return event.type() in _PRESSES


def _is_chord(event: QEvent) -> bool:
    """A shortcut never arrives as a key press."""
    return isinstance(event, QKeyEvent) and not event.text().isprintable() and event.key() not in ENTER


class Dimmer(QWidget):
    """Lays the frame's colour over some widgets of its page, and lets input through."""

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        self._page = page
        self._fade = QVariantAnimation(self, startValue=0.0, endValue=FADED)
        self._fade.valueChanged.connect(self._step)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def dim(self, widgets: list[QWidget], still: bool) -> None:
        region = QRegion()
        for widget in filter(QWidget.isVisible, widgets):
            shown = widget.visibleRegion().boundingRect()
            region += QRect(widget.mapTo(self._page, shown.topLeft()), shown.size())
        self.setGeometry(self._page.rect())
        self.setMask(region)
        self._fade.setDuration(0 if still else FADE_MILLISECONDS)
        self._fade.start()
        self.show()
        self.raise_()

    def _step(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(self._fade.currentValue())
            painter.fillRect(self.rect(), QColor(colours().frame))
