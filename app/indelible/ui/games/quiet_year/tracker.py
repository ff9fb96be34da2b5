"""The books of The Quiet Year: the steps of the week, the project dice, abundances and scarcities."""

import math
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QRectF, QSize, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from indelible.cards.effects import Pool
from indelible.games.core.protocol import Command
from indelible.games.quiet_year.rules import ChangeResource, PickProject
from indelible.games.quiet_year.state import Project, Task, Year, YearTable, project_title
from indelible.render.dice import paint_die
from indelible.render.fonts import SANS, SERIF, font
from indelible.ui.controller import GameController
from indelible.ui.widgets.controls import TARGET, Button, Focusable, IconButton, caption, magnify, paint_panel, set_tip
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import Part, flowing
from indelible.ui.widgets.popup import offer
from indelible.ui.widgets.theme import colours, paint_icon
from indelible.ui.widgets.typeset import TextBlock, elided, fitted
from indelible.world.words import count_of

TICK_MILLISECONDS = 450
ROW = 42


class WeekSteps(QWidget):
    NAMES = ("Event", "Projects", "Action")

    def __init__(self, year: Year) -> None:
        super().__init__()
        kinds = [task.kind for task in year.agenda]
        self._now = (
            0
            if "tell" in kinds or any(task.granted for task in year.agenda)
            else 1
            if Task("action") in year.agenda[1:]
            else 2
        )
        self.setAccessibleName(f"Step {self._now + 1} of 3: {self.NAMES[self._now]}")
        self.setFixedHeight(30)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, width = colours(), (self.width() - 12) / 3
        with QPainter(self) as painter:
            for place, name in enumerate(self.NAMES):
                now, rect = place == self._now, QRectF(place * (width + 6), 0, width, self.height())
                paint_panel(painter, rect, "", c.accent if now else c.hover, 8, 2 if now else 1)
                colour, past = c.accent if now else c.muted, place < self._now
                words = TextBlock(name, font(SANS, 14, bold=now), width)
                left = rect.center().x() - words.width / 2 + 9 * past
                words.paint(painter, left, (rect.height() - words.height) / 2, colour)
                if past:
                    paint_icon(painter, QRectF(left - 19, rect.center().y() - 8, 16, 16), "check", colour)


class DieButton(Focusable):
    def __init__(self, value: int, on_press: Callable[[], object]) -> None:
        super().__init__(count_of(value, "week"), on_press)
        self._value = value
        self.setFixedSize(48, 48)
        set_tip(self, self.label)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.underMouse():
                paint_panel(painter, QRectF(self.rect()), colours().gold)
            paint_die(painter, QRectF(4, 4, 40, 40), self._value)
            self.paint_focus(painter)


class ProjectRow(Focusable):
    """A die and its project. `was` is what the die showed last time, so that it can be seen to tick."""

    def __init__(self, table: YearTable, project: Project, was: int, on_press: Callable[[], object]) -> None:
        self._name, self._value, self._was = project_title(table, project), project.die, was
        keeper = table.players[project.keeper]
        self._narrator = keeper.name if keeper.present else "Anyone"
        super().__init__(f"{self._name}, {self._narrator} · {count_of(project.die, 'week')} left", on_press)
        set_tip(self, f"{self.label}\nClick to find its site, or to correct its die.")
        self._size = magnify(100) / 100
        self.setFixedHeight(magnify(ROW))
        self._tick = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=TICK_MILLISECONDS)
        self._tick.valueChanged.connect(self._step)
        if was != project.die:
            self._tick.start()

    def _step(self) -> None:
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        c, width = colours(), self.width() / self._size
        tick = self._tick.currentValue() if self._was != self._value else 1.0
        with QPainter(self) as painter:
            paint_panel(painter, QRectF(self.rect()), c.hover if self.underMouse() else c.raised)
            self.paint_focus(painter)
            painter.scale(self._size, self._size)
            who = TextBlock(elided(self._narrator, font(SANS, 14), 70), font(SANS, 14), 4000)
            who.paint(painter, width - who.width - 10, (ROW - who.height) / 2, c.muted)
            room = width - who.width - 66
            name = fitted(elided(self._name, font(SERIF, 15), 1.6 * room), font(SERIF, 21), room, ROW - 2, 15)
            name.paint(painter, 48, (ROW - name.height) / 2, c.text)
            painter.translate(23, ROW / 2)
            painter.rotate(30 * math.sin(tick * math.pi))
            paint_die(painter, QRectF(-17, -17, 34, 34), self._value if tick > 0.5 else self._was)


def _press(controller: GameController, project: int) -> None:
    """While an event is asking for a project, its row is an answer too."""
    pick = PickProject(project)
    if controller.prompt.step != "take-over" and pick in (move.command for move in controller.prompt.moves):
        controller.send(pick)
    else:
        controller.project_opened.emit(project)


def projects(controller: GameController, dice_shown: Mapping[int, int]) -> list[Part]:
    table: YearTable = controller.table
    shown = {} if controller.settings.reduced_motion else dice_shown
    rows: list[Part] = [
        ProjectRow(table, project, shown.get(project.id, project.die), partial(_press, controller, project.id))
        for project in table.play.running
    ]
    if table.play.over:
        return [caption("Left unfinished"), *rows] if rows else []
    return [caption("Projects" if rows else "No projects running"), *rows]


def _resource(controller: GameController, pool: Pool, name: str) -> Button:
    here, there = ("abundant", "scarce") if pool == "abundance" else ("scarce", "abundant")
    changes: dict[Command, str] = {
        ChangeResource(pool, name, remove=True): f"No longer {here}",
        ChangeResource("scarcity" if pool == "abundance" else "abundance", name): f"Now {there}",
    }
    chip = Button(name, look=pool, tip=f"{name}\nClick when the story changes it.", size=15)
    chip.clicked.connect(lambda: offer(chip, changes, controller.send))
    return chip


def resources(controller: GameController, pool: Pool) -> list[Part]:
    chips: list[QWidget] = [_resource(controller, pool, name) for name in controller.table.play.pool(pool)]
    field = TextField(f"A new {pool}, then Enter")
    field.entered.connect(lambda: controller.send(ChangeResource(pool, field.text())))
    field.hide()

    def open_field() -> None:
        field.setHidden(not field.isHidden())
        field.setFocus()

    add = IconButton("plus", f"Add {'an' if pool == 'abundance' else 'a'} {pool}", open_field, "plain")
    label = caption(pool)
    label.setFixedSize(magnify(90), TARGET)
    return [flowing([label, add, *chips]), field]
