"""The small controls that every screen is made of. Whatever they are given is shown as plain text."""

import html
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QAbstractButton, QLabel, QSizePolicy, QWidget

from indelible.render.fonts import SANS, SERIF, font
from indelible.ui.widgets.theme import colours, paint_icon
from indelible.ui.widgets.typeset import TextBlock, elided, fitted, measured

TARGET = 40
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
Look = Literal["plain", "gold", "quiet", "paper", "danger"]

_magnification = ContextVar("magnification", default=1.0)


@contextmanager
def magnified(factor: float) -> Iterator[None]:
    """Controls made inside this block have larger type, for a screen across the room."""
    token = _magnification.set(factor)
    try:
        yield
    finally:
        _magnification.reset(token)


def magnify(pixels: float) -> int:
    return round(pixels * _magnification.get())


def set_tip(widget: QWidget, text: str) -> None:
    """Qt guesses whether a tooltip is markup, so make it markup that says exactly the text."""
    # Without a description, a screen reader would be given that markup.
    if widget.accessibleDescription() in ("", widget.property("tip")):
        widget.setAccessibleDescription(text)
    widget.setProperty("tip", text)
    widget.setToolTip(f"<p style='white-space:pre-wrap; margin:0 6px'>{html.escape(text)}</p>" if text else "")


def paint_panel(painter: QPainter, rect: QRectF, fill: str, edge: str = "", radius: float = 9, line: float = 2) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(edge), line) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    inset = line / 2 if edge else 0
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius)


def grow_with_text(widget: QWidget) -> None:
    policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
    policy.setHeightForWidth(True)
    widget.setSizePolicy(policy)


class Text(QLabel):
    """Wrapping text, or one elided line. `colour` names a field of the theme's Colours, or is a "#rrggbb"."""

    def __init__(
        self,
        text: str = "",
        size: int = 16,
        colour: str = "text",
        *,
        serif: bool = False,
        bold: bool = False,
        italic: bool = False,
        centred: bool = False,
        wrap: bool = True,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.face = font(SERIF if serif else SANS, magnify(size), bold=bold, italic=italic)
        self.colour, self._centred, self._wrap = colour, centred, wrap
        self.setText(text)
        if wrap:
            self.setWordWrap(True)
            grow_with_text(self)

    def _paragraph(self, width: float) -> TextBlock:
        text = self.text() if self._wrap else elided(self.text(), self.face, width)
        return TextBlock(text, self.face, width, self._centred)

    def heightForWidth(self, width: int) -> int:
        return measured(self.text(), self.face, width)[1] + 2 if self._wrap else self.minimumSizeHint().height()

    def sizeHint(self) -> QSize:
        width, height = measured(self.text(), self.face, 640 if self._wrap else 4000)
        return QSize(width + 2, height + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(min(30, self.sizeHint().width()), math.ceil(self.face.pixelSize() * 1.24) + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        paragraph = self._paragraph(self.width())
        with QPainter(self) as painter:
            top = max(0.0, (self.height() - paragraph.height) / 2)
            paragraph.paint(painter, 0, top, getattr(colours(), self.colour, self.colour))


def caption(text: str) -> Text:
    """A small heading over a group of things."""
    return Text(text.upper(), 13, "muted", bold=True, wrap=False)


class Focusable(QAbstractButton):
    """A button that paints itself. Enter presses it, a double click presses it once, and only Tab gives it focus."""

    def __init__(self, text: str, on_press: Callable[[], object] | None = None) -> None:
        super().__init__()
        self.label = ""
        # A stepper counts every click; a rule step must not happen twice.
        self.repeats = False
        self._checking = False
        self.toggled.connect(self._press_if_only_toggled)
        self.set_label(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        if on_press:
            self.clicked.connect(lambda: on_press())

    def set_label(self, text: str) -> None:
        self.label = text
        self.setText(text.replace("&", "&&"))
        self.setAccessibleName(text)

    def setChecked(self, on: bool) -> None:
        was, self._checking = self._checking, True
        super().setChecked(on)
        self._checking = was

    def nextCheckState(self) -> None:
        self.setChecked(not self.isChecked())

    def _press_if_only_toggled(self, on: bool) -> None:
        """A screen reader's Toggle moves the tick from inside Qt, without a click. This makes it one."""
        if not self._checking and (on or not self.autoExclusive()):
            self.setChecked(not on)
            self.click()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.repeats:
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def paint_focus(self, painter: QPainter, colour: str = "", radius: float = 9) -> None:
        if self.hasFocus():
            paint_panel(painter, QRectF(self.rect()), "", colour or colours().text, radius, 3)


class Button(Focusable):
    """A checked button is outlined in gold. With `wrap`, the words are set left and may run to several lines."""

    def __init__(
        self,
        text: str,
        on_press: Callable[[], object] | None = None,
        look: Look = "plain",
        *,
        icon: str = "",
        tip: str = "",
        size: int = 16,
        wrap: bool = False,
        serif: bool = False,
    ) -> None:
        super().__init__(text, on_press)
        self.look, self.glyph, self._wrap, self._size = look, icon, wrap, magnify(size)
        self._face = font(SERIF if serif else SANS, self._size, bold=look == "gold")
        self.shows_label = True
        set_tip(self, tip)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        if wrap:
            grow_with_text(self)

    def set_size(self, pixels: int) -> None:
        self._size = pixels
        self._face = font(self._face.family(), pixels, bold=self._face.bold())
        self.updateGeometry()
        self.update()

    def _paragraph(self, width: float) -> TextBlock:
        face = self._face
        room = width - 20 - self._icon_room()
        text = self.label if self.shows_label else ""
        fits = self._wrap or QFontMetricsF(face).horizontalAdvance(text) <= room
        if not fits and self._face.bold():
            return fitted(text, face, room, face.pixelSize() * 1.3, round(face.pixelSize() * 0.7))
        return TextBlock(text if fits else elided(text, face, room), face, room if self._wrap else 4000)

    def _icon_room(self) -> float:
        return self._size + (12 if self.shows_label else 6) if self.glyph else 0

    def heightForWidth(self, width: int) -> int:
        room = round(width - 20 - self._icon_room()) if self._wrap else 4000
        return max(TARGET, measured(self.label, self._face, room)[1] + 14)

    def natural_width(self) -> int:
        return measured(self.label, self._face, 4000)[0] + round(self._icon_room()) + 28

    def sizeHint(self) -> QSize:
        if not self.shows_label:
            side = max(TARGET + 2, round(self._size * 2.45))
            return QSize(side, side)
        width = max(TARGET, min(self.natural_width(), 28 * self._size))
        return QSize(width, max(self.heightForWidth(width), 46 if self.look == "gold" else 0))

    def minimumSizeHint(self) -> QSize:
        return QSize(TARGET, TARGET)

    def _lit_up(self) -> bool:
        return self.isChecked()

    def _fill_and_ink(self) -> tuple[str, str]:
        c = colours()
        lit = self.isEnabled() and (self.underMouse() or self.isDown())
        if not self.isEnabled():
            return (
                ("", c.faint_on_card)
                if self.look == "paper"
                else ("" if self.look == "quiet" else c.raised, c.disabled)
            )
        match self.look:
            case "gold":
                return QColor(c.gold).lighter(112 if lit else 100).name(), c.on_gold
            case "paper":
                return c.card_hover if lit or self.isChecked() else "", c.on_card
            case "danger":
                return c.hover if lit else c.scarcity, c.text
            case _:
                resting = "" if self.look == "quiet" and not self._lit_up() else c.raised
                return c.hover if lit else resting, c.accent if self._lit_up() else c.text

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        fill, ink = self._fill_and_ink()
        edge = (c.gold if self.look == "paper" else c.accent) if self._lit_up() else ""
        if self.look == "paper" and not edge and self.isEnabled():
            edge = c.card_hover
        paragraph = self._paragraph(self.width())
        left = 10 if self._wrap else (self.width() - paragraph.width - self._icon_room()) / 2
        with QPainter(self) as painter:
            paint_panel(painter, QRectF(self.rect()), fill, edge)
            if self.glyph:
                side = self._size + 6
                paint_icon(painter, QRectF(left, (self.height() - side) / 2, side, side), self.glyph, ink)
            paragraph.paint(painter, left + self._icon_room(), (self.height() - paragraph.height) / 2, ink)
            self.paint_focus(painter, c.on_card if self.look == "paper" else "")


class IconButton(Button):
    """An icon alone. `name` is its tooltip and its accessible name."""

    def __init__(self, icon: str, name: str, on_press: Callable[[], object] | None = None, look: Look = "quiet"):
        super().__init__(name, on_press, look, icon=icon, tip=name, size=17)
        self.shows_label = False
        self.setFixedSize(self.sizeHint())


class Switch(Button):
    """A box to tick, with its words beside it."""

    def __init__(self, text: str, on: bool = False, on_change: Callable[[bool], object] | None = None) -> None:
        super().__init__(text, look="quiet", icon="checkbox-blank-outline", wrap=True)
        self.repeats = True
        self.setCheckable(True)
        self.toggled.connect(self._show_tick)
        self.setChecked(on)
        if on_change:
            self.clicked.connect(lambda: on_change(self.isChecked()))

    def _lit_up(self) -> bool:
        return False

    def _show_tick(self, on: bool) -> None:
        self.glyph = "checkbox-marked" if on else "checkbox-blank-outline"
