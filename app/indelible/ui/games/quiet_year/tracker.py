"""The Quiet Year's dice, and the three steps of its week."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, QVariantAnimation
from PySide6.QtGui import QAccessible, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from indelible.games.quiet_year.state import Project, Task, Year, YearTable, project_title
from indelible.render.dice import paint_die
from indelible.render.fonts import SANS, SERIF, font
from indelible.ui.widgets.controls import TARGET, Focusable, magnify, paint_panel, set_tip
from indelible.ui.widgets.layouts import row
from indelible.ui.widgets.theme import colours, paint_icon
from indelible.ui.widgets.typeset import TextBlock, elided, fitted
from indelible.world.words import count_of

TICK_MILLISECONDS = 450


class WeekSteps(QWidget):
    accessible_role = QAccessible.Role.StaticText
    NAMES = ("Event", "Projects", "Action")

    def __init__(self, year: Year) -> None:
        super().__init__()
        if any(task.kind == "tell" or task.effect or task.granted for task in year.agenda):
            self._now = 0
        else:
            self._now = 1 if Task("action") in year.agenda[1:] else 2
        self._size = magnify(13)
        self.setAccessibleName(f"Step {self._now + 1} of 3: {self.NAMES[self._now]}")
        self.setFixedHeight(magnify(22))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, width, size = colours(), (self.width() - 8) / 3, self._size
        with QPainter(self) as painter:
            for place, name in enumerate(self.NAMES):
                now, past, left = place == self._now, place < self._now, place * (width + 4)
                paint_panel(painter, QRectF(left, self.height() - 3, width, 3), c.accent if now else c.hover, radius=1)
                colour, words = c.accent if now else c.muted, TextBlock(name, font(SANS, size, bold=now), 4000)
                left += (width - words.width + size * past) / 2
                words.paint(painter, left, 0, colour)
                if past:
                    paint_icon(painter, QRectF(left - size - 1, 2, size, size), "check", colour)


class DieButton(Focusable):
    def __init__(self, value: int, on_press: Callable[[], object], current: bool = False) -> None:
        super().__init__(count_of(value, "week"), on_press)
        self._value, self._current = value, current
        self.setFixedHeight(magnify(TARGET + 4))
        self.setMinimumWidth(TARGET * 3 // 4)
        set_tip(self, self.label)

    def sizeHint(self) -> QSize:
        return QSize(self.height(), self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.underMouse() or self._current:
                paint_panel(painter, QRectF(self.rect()), colours().gold)
            paint_die(painter, QRectF(self.rect()).adjusted(3, 3, -3, -3), self._value)
            self.paint_focus(painter)


def dice_row(values: range, on_press: Callable[[int], object], current: int = 0) -> QLayout:
    return row(*(DieButton(value, partial(on_press, value), value == current) for value in values), spacing=0)


class ProjectRow(Focusable):
    """A die and, where there is room, its project. `was` is what the die showed before, so that it is seen to tick."""

    def __init__(self, table: YearTable, project: Project, was: int) -> None:
        self._name, self._value, self._was = project_title(table, project), project.die, was
        owner = table.players[project.owner]
        self._narrator = owner.name if owner.present else "Anyone"
        super().__init__(f"{self._name}, {self._narrator} · {count_of(project.die, 'week')} left")
        # No tooltip, since the dice slide under a pointer that rests where the gold control was.
        self.setAccessibleDescription("Click to turn its die, or to end it.")
        self._tick = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=TICK_MILLISECONDS)
        self._tick.valueChanged.connect(self._step)
        if was != project.die:
            self._tick.start()

    def _step(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, scale = colours(), self.height() / TARGET
        width = self.width() / scale
        tick = self._tick.currentValue() if self._was != self._value else 1.0
        with QPainter(self) as painter:
            paint_panel(painter, QRectF(self.rect()), c.hover if self.underMouse() else c.raised)
            self.paint_focus(painter)
            painter.scale(scale, scale)
            named, room = width > 2 * TARGET, width - TARGET - 6
            if named:
                text = elided(self._name, font(SERIF, 15), 1.65 * room)
                name = fitted(text, font(SERIF, 20), room, TARGET, 13)
                name.paint(painter, TARGET + 3, (TARGET - name.height) / 2, c.text)
            painter.translate(TARGET / 2 if named else width / 2, TARGET / 2)
            painter.rotate(30 * math.sin(tick * math.pi))
            paint_die(painter, QRectF(-17, -17, 34, 34), self._value if tick > 0.5 else self._was)
