"""A row of small pictures, each of the same ink in another dressing."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAccessible, QColor, QFontMetricsF, QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from indelible.drawing.dressing.dressing import AS_DRAWN, Dressing, label_of
from indelible.drawing.dressing.shapes import Form
from indelible.render.fonts import SANS, font
from indelible.ui.canvas.toolbar.specimens import Specimen, dressed_specimen
from indelible.ui.canvas.toolbar.swatch_cache import SwatchCache
from indelible.ui.canvas.toolbar.swatches import ChoiceButton
from indelible.ui.widgets.controls import TARGET, IconButton, paint_panel, set_tip
from indelible.ui.widgets.theme import colours
from indelible.world.stroke import Box, Stroke

# As drawn, and five dressings.
MOST_TILES = 6
LEAST_TILE_WIDTH, TILE_WIDTH, CAPTION = 58, 84, 15


class DressingTile(ChoiceButton):
    def __init__(self, on_press: Callable[[], object], swatches: SwatchCache) -> None:
        super().__init__("", on_press)
        self.dressing, self.specimen = AS_DRAWN, Specimen((), Box(0, 0, 1, 1))
        self._swatches = swatches
        self.repeats, self.zoom = True, 1.0
        swatches.ready.connect(self.update)

    def _paint(self, painter: QPainter, rect: QRectF) -> None:
        c, style, chosen = colours(), self._swatches.style, self.isChecked()
        paint_panel(painter, rect, c.gold if chosen else c.hover if self.underMouse() else c.raised, radius=7)
        caption = round(CAPTION * self.zoom)
        tile = rect.adjusted(2, 2, -2, -caption)
        paint_panel(painter, tile, style.palette.background, radius=5)
        if picture := self._swatches.picture(*self.specimen, tile.size(), self.devicePixelRatioF()):
            painter.drawImage(tile.topLeft(), picture)
        faces = (font(SANS, size * self.zoom, bold=chosen) for size in (13, 12, 11))
        fitting = (face for face in faces if QFontMetricsF(face).horizontalAdvance(self.label) <= rect.width() - 2)
        painter.setFont(next(fitting, font(SANS, 11)))
        painter.setPen(QColor(c.on_gold if chosen else c.text))
        words = painter.fontMetrics().elidedText(self.label, Qt.TextElideMode.ElideRight, self.width() - 2)
        painter.drawText(QRectF(0, tile.bottom(), rect.width(), caption), Qt.AlignmentFlag.AlignCenter, words)


class DressingRow(QWidget):
    """*As drawn* comes first, and then as many dressings as fit. An arrow leads to the rest."""

    accessible_role = QAccessible.Role.Grouping
    # A Dressing.
    chosen = Signal(object)

    def __init__(self, swatches: SwatchCache, height: int) -> None:
        super().__init__()
        self._swatches, self._height = swatches, height
        self._strokes: tuple[Stroke, ...] = ()
        self._form: Form = "doodle"
        self._dressings: list[Dressing] = []
        self._current, self._page = AS_DRAWN, 0
        self.tiles = [DressingTile(partial(self._choose, n), swatches) for n in range(MOST_TILES)]
        self.more = IconButton("chevron-right", "Other looks", self._turn_page)
        self.more.repeats = True
        for part in (*self.tiles, self.more):
            part.setParent(self)
            part.hide()
        self.setAccessibleName("How it looks")
        self.setFixedHeight(height)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def set_zoom(self, zoom: float) -> None:
        for tile in self.tiles:
            tile.zoom = zoom
        self.setFixedHeight(round(self._height * zoom))

    def show_dressings(
        self,
        strokes: tuple[Stroke, ...],
        form: Form,
        dressings: Sequence[Dressing],
        current: Dressing,
        turn: bool = True,
    ) -> None:
        """With `turn`, the `current` one is brought into sight whenever it or the list has changed."""
        shown = [each for each in dict.fromkeys(dressings) if each != AS_DRAWN]
        if (strokes, shown) != (self._strokes, self._dressings):
            self._page = 0
        if turn and current in shown and (current, shown) != (self._current, self._dressings):
            self._page = shown.index(current) // self.page_size
        self._strokes, self._form, self._dressings, self._current = strokes, form, shown, current
        self._arrange()

    def step(self, by: int) -> None:
        """Chooses the next or the previous dressing."""
        every = [AS_DRAWN, *self._dressings]
        if self._strokes:
            self.chosen.emit(every[((every.index(self._current) if self._current in every else 0) + by) % len(every)])

    @property
    def page_size(self) -> int:
        """How many dressings show beside *As drawn*."""
        return min(max((self.width() - self.more.width()) // LEAST_TILE_WIDTH, 2), MOST_TILES) - 1

    def sizeHint(self) -> QSize:
        return QSize(MOST_TILES * TILE_WIDTH + self.more.width(), self.height())

    def minimumSizeHint(self) -> QSize:
        return QSize(2 * LEAST_TILE_WIDTH + self.more.width(), TARGET)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _choose(self, tile: int) -> None:
        self.chosen.emit(self.tiles[tile].dressing)

    def _turn_page(self) -> None:
        self._page += 1
        self._arrange()

    def _arrange(self) -> None:
        size, kind = self.page_size, self._swatches.style.kind
        if self._page * size >= len(self._dressings):
            self._page = 0
        shown = [AS_DRAWN, *self._dressings[self._page * size :][:size]] if self._strokes else []
        width = (self.width() - self.more.width()) // (size + 1)
        for n, (tile, dressing) in enumerate(zip(self.tiles, shown, strict=False)):
            tile.dressing, tile.specimen = dressing, dressed_specimen(self._strokes, dressing, kind)
            tile.set_label(label := label_of(dressing, kind, self._form == "loop"))
            set_tip(tile, f"{label}\nWhile you type, the Up and Down keys choose among these.")
            tile.setChecked(dressing == self._current)
            tile.setFixedSize(width - 2, self.height())
            tile.move(n * width, 0)
            tile.update()
        for n, tile in enumerate(self.tiles):
            tile.setVisible(n < len(shown))
        self.more.move(self.width() - self.more.width(), (self.height() - self.more.height()) // 2)
        self.more.setVisible(bool(shown) and len(self._dressings) > size)
