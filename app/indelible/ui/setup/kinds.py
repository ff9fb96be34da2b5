"""The four kinds of map, chosen by picture. The pictures come from the real painter."""

import tomllib
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from indelible.bundled import resource
from indelible.drawing.catalogue import KINDS, pen_info
from indelible.drawing.stamps import stamped
from indelible.render.fonts import SANS, SERIF, font
from indelible.render.painter import MapPainter
from indelible.ui.background import BackgroundTask
from indelible.ui.widgets.controls import Focusable, grow_with_text, paint_panel
from indelible.ui.widgets.layouts import row
from indelible.ui.widgets.theme import colours
from indelible.ui.widgets.typeset import TextBlock, elided
from indelible.world.marks import Kind, Layer, Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Pen, Stroke, pack

SHEET = Box(0, 0, 1600, 900)
PICTURE_WIDTH, PADDING, WORDS = 480, 6, 50
# Lines are drawn heavier than a table's, as the picture is small.
LINE_WIDTH = 8
Point = tuple[float, float]


def _rounded(points: list[Point]) -> list[Point]:
    """Cuts the corners, as a hand does."""
    for _ in range(3):
        cuts = [
            (x + (to_x - x) * share, y + (to_y - y) * share)
            for (x, y), (to_x, to_y) in pairwise(points)
            for share in (0.25, 0.75)
        ]
        points = [*cuts, cuts[0]] if points[0] == points[-1] else [points[0], *cuts, points[-1]]
    return points


def _line(kind: Kind, pen: Pen, numbers: list[float]) -> Stroke:
    points, info = list(zip(numbers[::2], numbers[1::2], strict=True)), pen_info(pen, kind)
    # A pen whose own sample is a plot of a few corners keeps them.
    plot = info.gesture == "loop" and len(info.sample) <= 5
    return Stroke(pack(points if plot else _rounded(points)), info.ink, LINE_WIDTH, pen, seed=len(numbers))


def example_scene(kind: Kind) -> Scene:
    drawn = tomllib.loads(resource("help", "kinds.toml").read_text(encoding="utf-8"))[kind]
    strokes = [*(_line(kind, *line) for line in drawn["lines"]), *(stamped(*stamp) for stamp in drawn["stamps"])]
    marks = tuple(Mark(number, "", (stroke,)) for number, stroke in enumerate(strokes, 1))
    return Scene(SHEET, KINDS[kind].paper, None, (Layer(0, ""),), marks, kind=kind)


def _painted(kind: Kind) -> QImage:
    scale, scene = PICTURE_WIDTH / SHEET.width, example_scene(kind)
    picture = QImage(PICTURE_WIDTH, round(SHEET.height * scale), QImage.Format.Format_RGB32)
    with QPainter(picture) as painter:
        painter.scale(scale, scale)
        MapPainter(scene).paint(painter, SHEET)
    return picture


class KindTile(Focusable):
    def __init__(self, kind: Kind) -> None:
        super().__init__(KINDS[kind].name)
        self.kind = kind
        self.picture: QImage | None = None
        self.setAccessibleDescription(KINDS[kind].blurb)
        self.setCheckable(True)
        self.setAutoExclusive(True)
        grow_with_text(self)

    def heightForWidth(self, width: int) -> int:
        return round((width - 2 * PADDING) * SHEET.height / SHEET.width) + PADDING + WORDS

    def sizeHint(self) -> QSize:
        return QSize(160, self.heightForWidth(160))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, chosen = colours(), self.isChecked()
        frame = QRectF(self.rect()).adjusted(PADDING, PADDING, -PADDING, -WORDS)
        room, left = frame.width() - 4, frame.left() + 4
        with QPainter(self) as painter:
            paint_panel(
                painter, QRectF(self.rect()), c.hover if self.underMouse() else c.raised, c.accent * chosen, 12, 3
            )
            name = TextBlock(self.label, font(SERIF, 22), room)
            name.paint(painter, left, frame.bottom(), c.accent if chosen else c.text)
            blurb = TextBlock(elided(self.accessibleDescription(), font(SANS, 13), room), font(SANS, 13), 4000)
            blurb.paint(painter, left, frame.bottom() + name.height - 1, c.muted)
            paint_panel(painter, frame, c.hover, radius=7)
            self.paint_focus(painter, radius=12)
            if self.picture:
                corners = QPainterPath()
                corners.addRoundedRect(frame, 7, 7)
                painter.setClipPath(corners)
                pixels = (frame.size() * self.devicePixelRatioF()).toSize()
                smooth = self.picture.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
                painter.drawImage(frame, smooth)


class KindChooser(QWidget):
    def __init__(self, kind: Kind) -> None:
        super().__init__()
        self.tiles = [KindTile(each) for each in KINDS]
        self.setLayout(row(*self.tiles, spacing=10))
        next(tile for tile in self.tiles if tile.kind == kind).setChecked(True)
        self._task = BackgroundTask(self)
        self._task.finished.connect(self._take_picture)

    @property
    def kind(self) -> Kind:
        return next(tile.kind for tile in self.tiles if tile.isChecked())

    def paint_pictures(self) -> None:
        """Paints those that are missing, one after another."""
        if tile := self._first_unpainted():
            self._task.start(partial(_painted, tile.kind))

    def stop_painting(self) -> None:
        self._task.cancel()

    def _first_unpainted(self) -> KindTile | None:
        return next((tile for tile in self.tiles if not tile.picture), None)

    def _take_picture(self, picture: QImage) -> None:
        if tile := self._first_unpainted():
            tile.picture = picture
            tile.update()
        self.paint_pictures()
