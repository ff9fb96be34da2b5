"""The start screen: a new game, the example, and recent games."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHideEvent, QImage, QPainter, QPainterPath, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from indelible.bundled import resource
from indelible.games.catalogue import GAMES, NOT_AFFILIATED
from indelible.render.fonts import SANS, SERIF, font
from indelible.session.recent import recent
from indelible.ui.games.catalogue import WIDGETS
from indelible.ui.shell.thumbnails import Thumbnail, ThumbnailLoader
from indelible.ui.widgets.card_face import paint_card
from indelible.ui.widgets.controls import Button, Focusable, Text, caption, paint_panel, set_tip
from indelible.ui.widgets.layouts import Part, centred, column, flowing, row, scrolling
from indelible.ui.widgets.theme import MOOD_ICONS, colours, mood_look, paint_icon
from indelible.ui.widgets.typeset import TextBlock, elided

MOST_RECENT = 60
# Of the map on a game's card, which is left out once the table has maps of its own to show.
MAP_HEIGHT = 210


class GameCard(Focusable):
    def __init__(self, game: str, on_press: Callable[[], object], *, pictured: bool) -> None:
        super().__init__(GAMES[game].name, on_press)
        self._map = QImage(str(resource("help", f"{game}.jpg"))) if pictured else QImage()
        self._map_height = 0 if self._map.isNull() else MAP_HEIGHT
        self._setup, self._credit = WIDGETS[game], GAMES[game].credit
        self._moods = [mood for mood in GAMES[game].moods if mood in MOOD_ICONS]
        self.setAccessibleDescription(self._setup.pitch)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(400, 226 + self._map_height)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, rect, moods = colours(), QRectF(self.rect()), self._moods
        width = rect.width() - 56
        with QPainter(self) as painter:
            paint_card(painter, rect, moods[0] if moods else "")
            if self.underMouse():
                paint_panel(painter, rect, "", c.gold, 12, 5)
            if self._map_height:
                self._paint_map(painter, QRectF(14, 14, rect.width() - 28, self._map_height - 2))
            painter.translate(0, self._map_height)
            for place, mood in enumerate(reversed(moods), 1):
                paint_icon(
                    painter,
                    QRectF(rect.right() - 24 - 30 * place, 34, 24, 24),
                    mood_look(mood).icon,
                    mood_look(mood).deep,
                )
            TextBlock(self.label, font(SERIF, 36), width).paint(painter, 28, 22, c.on_card)
            TextBlock(self._setup.pitch, font(SERIF, 21), width).paint(painter, 28, 74, c.on_card)
            TextBlock(self._credit, font(SANS, 14), width).paint(painter, 28, 158, c.faint_on_card)
            TextBlock("Start a new game  →", font(SANS, 17, bold=True), width).paint(
                painter, 28, 184, mood_look("bright").deep
            )
            painter.translate(0, -self._map_height)
            self.paint_focus(painter, c.on_card if self.hasFocus() else "", 12)

    def _paint_map(self, painter: QPainter, frame: QRectF) -> None:
        """The middle of the picture, as much as fills the frame."""
        pixels = (frame.size() * self.devicePixelRatioF()).toSize()
        fill = Qt.AspectRatioMode.KeepAspectRatioByExpanding
        picture = self._map.scaled(pixels, fill, Qt.TransformationMode.SmoothTransformation)
        middle = QRectF(QPointF(), pixels)
        middle.moveCenter(QRectF(picture.rect()).center())
        painter.drawImage(frame, picture, middle.toRect())


class RecentGame(Focusable):
    def __init__(self, path: Path, on_press: Callable[[], object]) -> None:
        super().__init__(path.stem, on_press)
        self.path = path
        self.thumbnail = Thumbnail(path.stem, "", "", None)
        self.setFixedSize(self.sizeHint())
        set_tip(self, str(path))

    def sizeHint(self) -> QSize:
        return QSize(262, 228)

    def show_thumbnail(self, thumbnail: Thumbnail) -> None:
        self.thumbnail = thumbnail
        self.set_label(f"{self.thumbnail.title}, {self.thumbnail.about}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, (title, about, byline, picture) = colours(), self.thumbnail
        frame = QRectF(6, 6, self.width() - 12, (self.width() - 12) * 9 / 16)
        with QPainter(self) as painter:
            paint_panel(painter, QRectF(self.rect()), c.hover if self.underMouse() else c.raised, radius=12)
            for words, type_, top, colour in (
                (title, font(SERIF, 22), 152, c.text),
                (about, font(SANS, 14), 182, c.muted),
                (byline, font(SANS, 14), 201, c.muted),
            ):
                TextBlock(elided(words, type_, frame.width() - 12), type_, 4000).paint(painter, 12, top, colour)
            self.paint_focus(painter, radius=12)
            if picture:
                rounded = QPainterPath()
                rounded.addRoundedRect(frame, 8, 8)
                painter.setClipPath(rounded)
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(frame, picture)


class StartPage(QWidget):
    def __init__(self, ask: Callable[[str], object], set_up: Callable[[str], object], open_: Callable[[Path], object]):
        super().__init__()
        self.recent = [RecentGame(path, partial(open_, path)) for path in recent()[:MOST_RECENT]]
        others = row(
            Button("Look at an example", partial(ask, "example"), icon="map-outline"),
            Button("Open a game…", partial(ask, "open"), icon="folder-open-outline"),
            Button("Decks: import, edit, print", partial(ask, "decks"), icon="cards-outline"),
            None,
        )
        earlier: list[Part] = [14, caption("Pick up where you left off"), flowing(self.recent)] if self.recent else []
        content = column(
            Text("Indelible", 62, serif=True),
            Text(
                "Draw a card. Sketch on the map. Name what you drew. Nothing is ever erased.", 22, "muted", serif=True
            ),
            10,
            row(*(GameCard(game, partial(set_up, game), pictured=not self.recent) for game in GAMES), spacing=14),
            4,
            others,
            *earlier,
            10,
            Text(f"{NOT_AFFILIATED} Our cards are original, and were written by a language model.", 14, "muted"),
        )
        self.setLayout(column(scrolling(centred(content, 1068, middle=True))))
        self.thumbnails = ThumbnailLoader({game.path: game.show_thumbnail for game in self.recent}, self)

    def showEvent(self, event: QShowEvent) -> None:
        self.thumbnails.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self.thumbnails.stop()
