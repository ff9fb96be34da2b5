"""The keyboard's stand-in for the pointer."""

from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from indelible.ui.canvas.painting.colours import DARK, GOLD
from indelible.ui.canvas.view import View, around

ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
# In points.
ARM, GAP = 20, 6


class Crosshair:
    def __init__(self) -> None:
        self.shown = False
        # In map units. It is remembered while hidden, so a second stamp can go beside the first.
        self.at: tuple[float, float] = (-1e9, -1e9)

    def show(self, view: View) -> None:
        self.shown = True
        if not QRectF(0, 0, view.width, view.height).contains(view.to_widget(*self.at)):
            self.at = view.to_map(view.middle)

    def bounds(self, view: View) -> QRect:
        at = view.to_widget(*self.at)
        return around(QRectF(at, at), ARM + 4) if self.shown else QRect()

    def overshoot(self, view: View) -> QPointF:
        """The pan that would bring it back into view."""
        at, room = view.to_widget(*self.at), ARM + 4
        x, y = min(max(at.x(), room), view.width - room), min(max(at.y(), room), view.height - room)
        return QPointF(x, y) - at

    def paint(self, painter: QPainter, view: View) -> None:
        at = view.to_widget(*self.at)
        arms = [QLineF(at + QPointF(x, y) * GAP, at + QPointF(x, y) * ARM) for x, y in ARROWS.values()]
        for colour, width in ((DARK, 6), (GOLD, 3)):
            painter.setPen(QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
            painter.drawLines(arms)


def next_toward(
    start: tuple[float, float],
    direction: tuple[int, int],
    places: Iterable[tuple[int, tuple[float, float]]],
    after: int,
) -> int | None:
    """The numbered place that an arrow key leads to. Places that coincide are visited in order, from `after`."""
    found = []
    for number, (x, y) in places:
        across, down = x - start[0], y - start[1]
        ahead, aside = across * direction[0] + down * direction[1], abs(across * direction[1] - down * direction[0])
        onward = (number - after) * sum(direction)
        if ahead > 0 or (ahead == aside == 0 and onward > 0):
            found.append((ahead + 2 * aside, onward, number))
    return min(found)[2] if found else None
