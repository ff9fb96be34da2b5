"""The kinds of map and their styles, chosen by picture. The pictures come from the real painter."""

import tomllib
from functools import partial
from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from indelible.bundled import resource
from indelible.drawing.catalogue import KINDS, pen_info
from indelible.drawing.stamps import stamped
from indelible.render.fonts import SANS, SERIF, font
from indelible.render.painter import MapPainter
from indelible.ui.background import BackgroundTask
from indelible.ui.widgets.controls import Focusable, grow_with_text, paint_panel
from indelible.ui.widgets.layouts import column, holding, row
from indelible.ui.widgets.theme import colours
from indelible.ui.widgets.typeset import TextBlock, elided
from indelible.world.marks import Kind, Layer, Mark, Style
from indelible.world.palette import STYLE_NAMES
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Pen, Stroke, pack

SHEET = Box(0, 0, 1600, 900)
PICTURE_WIDTH, PADDING, WORDS = 480, 6, 50
STYLE_HEIGHT = 62
STYLE_BLURBS = {"painted": "Watercolour and relief", "ink": "An engraver’s lines, for any printer"}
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


def _painted(kind: Kind, style: Style) -> dict[tuple[Kind, Style], QImage]:
    scale, scene = PICTURE_WIDTH / SHEET.width, replace(example_scene(kind), style=style)
    picture = QImage(PICTURE_WIDTH, round(SHEET.height * scale), QImage.Format.Format_RGB32)
    with QPainter(picture) as painter:
        painter.scale(scale, scale)
        MapPainter(scene).paint(painter, SHEET)
    return {(kind, style): picture}


class _Tile(Focusable):
    """A picture, a name and a line about it. One tile of each row is chosen."""

    def __init__(self, name: str, blurb: str) -> None:
        super().__init__(name)
        self.picture: QImage | None = None
        self.setAccessibleDescription(blurb)
        self.setCheckable(True)
        self.setAutoExclusive(True)

    def _layout(self) -> tuple[QRectF, QRectF]:
        """Where its picture goes, and its words."""
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        c, chosen, (frame, words) = colours(), self.isChecked(), self._layout()
        with QPainter(self) as painter:
            paint_panel(
                painter, QRectF(self.rect()), c.hover if self.underMouse() else c.raised, c.accent * chosen, 12, 3
            )
            name = TextBlock(self.label, font(SERIF, 22), words.width())
            name.paint(painter, words.left(), words.top(), c.accent if chosen else c.text)
            blurb = TextBlock(elided(self.accessibleDescription(), font(SANS, 13), words.width()), font(SANS, 13), 4000)
            blurb.paint(painter, words.left(), words.top() + name.height - 1, c.muted)
            paint_panel(painter, frame, c.hover, radius=7)
            self.paint_focus(painter, radius=12)
            if self.picture:
                corners = QPainterPath()
                corners.addRoundedRect(frame, 7, 7)
                painter.setClipPath(corners)
                pixels = (frame.size() * self.devicePixelRatioF()).toSize()
                smooth = self.picture.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
                painter.drawImage(frame, smooth)


class KindTile(_Tile):
    def __init__(self, kind: Kind) -> None:
        super().__init__(KINDS[kind].name, KINDS[kind].blurb)
        self.kind = kind
        grow_with_text(self)

    def heightForWidth(self, width: int) -> int:
        return round((width - 2 * PADDING) * SHEET.height / SHEET.width) + PADDING + WORDS

    def sizeHint(self) -> QSize:
        return QSize(160, self.heightForWidth(160))

    def _layout(self) -> tuple[QRectF, QRectF]:
        frame = QRectF(self.rect()).adjusted(PADDING, PADDING, -PADDING, -WORDS)
        return frame, QRectF(frame.left() + 4, frame.bottom(), frame.width() - 4, WORDS)


class StyleTile(_Tile):
    def __init__(self, style: Style) -> None:
        super().__init__(STYLE_NAMES[style], STYLE_BLURBS[style])
        self.shows = style
        self.setFixedHeight(STYLE_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def _layout(self) -> tuple[QRectF, QRectF]:
        height = STYLE_HEIGHT - 2 * PADDING
        frame = QRectF(PADDING, PADDING, height * SHEET.width / SHEET.height, height)
        left = frame.right() + 2 * PADDING
        return frame, QRectF(left, (STYLE_HEIGHT - WORDS) / 2, self.width() - left - PADDING, WORDS)


class KindChooser(QWidget):
    """A row of the kinds in the chosen style, and under it the chosen kind in each style."""

    def __init__(self, kind: Kind) -> None:
        super().__init__()
        self.tiles = [KindTile(each) for each in KINDS]
        self.styles = [StyleTile(each) for each in STYLE_NAMES]
        self.setLayout(column(row(*self.tiles, spacing=10), holding(row(*self.styles, spacing=10)), spacing=6))
        next(tile for tile in self.tiles if tile.kind == kind).setChecked(True)
        self.styles[0].setChecked(True)
        self._pictures: dict[tuple[Kind, Style], QImage] = {}
        self._task = BackgroundTask(self)
        self._task.finished.connect(self._take_picture)
        for tile in *self.tiles, *self.styles:
            tile.clicked.connect(self.paint_pictures)

    @property
    def kind(self) -> Kind:
        return next(tile.kind for tile in self.tiles if tile.isChecked())

    @property
    def chosen_style(self) -> Style:
        return next(tile.shows for tile in self.styles if tile.isChecked())

    def paint_pictures(self) -> None:
        """Shows those that it has, and paints the missing ones one after another."""
        wanted: dict[_Tile, tuple[Kind, Style]] = {tile: (tile.kind, self.chosen_style) for tile in self.tiles}
        wanted |= {tile: (self.kind, tile.shows) for tile in self.styles}
        for tile, key in wanted.items():
            tile.picture = self._pictures.get(key, tile.picture)
            tile.update()
        if missing := next((key for key in wanted.values() if key not in self._pictures), None):
            self._task.start(partial(_painted, *missing))

    def stop_painting(self) -> None:
        self._task.cancel()

    def _take_picture(self, picture: dict[tuple[Kind, Style], QImage]) -> None:
        self._pictures |= picture
        self.paint_pictures()
