"""How far the table has come, and a handle to look back along it. Looking back is a view: play goes on from now."""

from itertools import groupby

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QAccessible, QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from indelible.games.catalogue import game_of
from indelible.render.fonts import SANS, font
from indelible.ui.controller import GameController
from indelible.ui.widgets.controls import paint_panel, set_tip
from indelible.ui.widgets.theme import colours, mood_look, paint_icon
from indelible.ui.widgets.typeset import TextBlock, measured

FRAME_MILLISECONDS = 900
# The sizes below are for this height, and grow with it.
HEIGHT, GAP, EDGE, BAR_Y, AFTERWORD = 44, 4, 9, 15, 20


class Timeline(QWidget):
    accessible_role = QAccessible.Role.Slider

    def __init__(self, controller: GameController) -> None:
        super().__init__()
        self._controller = controller
        self.film = QTimer(self, interval=FRAME_MILLISECONDS)
        self.film.timeout.connect(self._next_frame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Timeline")
        self.setAccessibleDescription("The left and right arrows show the map as of an earlier turn.")
        set_tip(self, "Drag to see the map as it was.")

    def toggle_film(self) -> None:
        if self.film.isActive():
            self.film.stop()
        elif self._controller.table.turn:
            self.film.start()
            self._controller.look(turn=self._controller.view.turn or 0)
        else:
            self._controller.hinted.emit("There is no history to play yet.")
        self._controller.changed.emit()

    def go_to(self, turn: int | None) -> None:
        self.film.stop()
        self._show(turn)

    def step(self, by: int) -> None:
        self.go_to(self._turn() + by)

    def _last(self) -> int:
        """The stop that is now. An afterword has one of its own, after the map as it ended."""
        table = self._controller.table
        return table.turn + table.has_afterword

    def _turn(self) -> int:
        turn = self._controller.view.turn
        return self._last() if turn is None else min(turn, self._last())

    def _show(self, turn: int | None) -> None:
        now = turn is None or turn >= self._last()
        if now:
            self.film.stop()
        self._controller.look(turn=None if now or turn is None else max(turn, 0))

    def _next_frame(self) -> None:
        self._show(self._turn() + 1)

    def _zoom(self) -> float:
        return self.height() / HEIGHT

    def _bars(self) -> dict[str, tuple[QRectF, float, str]]:
        stretches = game_of(self._controller.table).progress(self._controller.table)
        width = (self.width() / self._zoom() - 2 * EDGE + GAP - AFTERWORD * self._controller.table.has_afterword) / len(
            stretches
        )
        return {
            stretch.chapter: (QRectF(EDGE + place * width, BAR_Y - 4, width - GAP, 8), stretch.gone, stretch.mood)
            for place, stretch in enumerate(stretches)
        }

    def _places(self) -> list[float]:
        """Where the handle stands for the beginning, for each turn, and for any afterword."""
        bars, places = self._bars(), [float(EDGE)]
        for chapter, turns in groupby(self._controller.table.play.turns, lambda turn: turn.chapter):
            (bar, gone, _), count = bars[chapter], len(list(turns))
            places += [bar.left() + bar.width() * gone * (step + 1) / count for step in range(count)]
        return places + [self.width() / self._zoom() - EDGE] * self._controller.table.has_afterword

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        places = self._places()
        self.go_to(min(range(len(places)), key=lambda turn: abs(places[turn] * self._zoom() - event.position().x())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        steps = {key.Key_Left: -1, key.Key_Right: 1, key.Key_Home: -1000, key.Key_End: 1000}
        if event.key() in steps:
            self.step(steps[key(event.key())])
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, now = colours(), self._controller.table.play.chapter
        with QPainter(self) as painter:
            painter.scale(self._zoom(), self._zoom())
            bars = self._bars()
            widest = font(SANS, 13, bold=True)
            size = 13 * min(1, *(bar.width() / measured(name, widest, 4000)[0] for name, (bar, *_) in bars.items()))
            for chapter, (bar, gone, mood) in bars.items():
                paint_panel(painter, bar, c.hover, radius=4)
                paint_panel(
                    painter, QRectF(bar.left(), bar.top(), bar.width() * gone, 8), mood_look(mood).light, radius=4
                )
                name = TextBlock(chapter, font(SANS, size, bold=chapter == now), 4000)
                name.paint(painter, bar.left(), BAR_Y + 10, c.text if chapter == now else c.muted)
            if self._controller.table.has_afterword:
                end = self._places()[-1]
                paint_panel(painter, QRectF(end - 4, BAR_Y - 4, 8, 8), c.accent, radius=4)
                paint_icon(painter, QRectF(end - 8, BAR_Y + 10, 16, 16), "feather", c.accent)
            painter.setPen(QPen(QColor(c.accent), 4) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(c.text))
            painter.drawEllipse(QPointF(self._places()[self._turn()], BAR_Y), 8, 8)
