"""The second screen. It shows only what every player may see, so no dialog or undrawn card can reach it."""

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from indelible.render.fonts import SANS, SERIF, font
from indelible.ui.background import window_first
from indelible.ui.canvas.mirror import Mirror
from indelible.ui.canvas.view import MARGIN
from indelible.ui.play import recap
from indelible.ui.play.announcements import paint_moment
from indelible.ui.play.header import Headline
from indelible.ui.play.large_card import LargeCard
from indelible.ui.play.page import PlayPage
from indelible.ui.play.players import seated
from indelible.ui.play.reminders import house_rule, twist_reminders
from indelible.ui.play.type_sizes import LARGE_NAMES, large_type_scale
from indelible.ui.projector.column import ColumnContent, ProjectorColumn, ProjectorStrip, StripContent
from indelible.ui.widgets.theme import colours
from indelible.ui.widgets.typeset import TextBlock

# While the table is at rest: the map's share of the screen, and the size of the column's type against the usual.
RESTING_SHARE, RESTING_TYPE = 0.76, 0.66


class CoverOverlay(QWidget):
    """The pause or the moment that covers the laptop."""

    def __init__(self, page: PlayPage, over: QWidget) -> None:
        super().__init__(over)
        self._page = page

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if moment := self._page.moments.moment:
                paint_moment(painter, QRectF(self.rect()), moment)
                return
            painter.fillRect(self.rect(), QColor(colours().frame))
            words = TextBlock(self._page.pause.words, font(SERIF, self.height() / 10), self.width(), centred=True)
            words.paint(painter, 0, (self.height() - words.height) / 2, colours().text)


class Stage(QWidget):
    """The map, the card, the dice and the tokens, with no controls."""

    def __init__(self, page: PlayPage, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._page = page
        self.setAutoFillBackground(True)
        self.line, self.mirror, self.side_column = Headline(), Mirror(page.canvas), ProjectorColumn()
        self.strip = ProjectorStrip()
        for part in (self.line, self.mirror, self.side_column, self.strip):
            part.setParent(self)
        self.large_card = LargeCard(self.mirror)
        self.cover_overlay = CoverOverlay(page, self)
        self.resize(parent.size() if parent else QSize(1280, 720))
        for source in (page.controller, page.panel, page.pause, page.moments, page.rest, page.recap):
            source.changed.connect(self.refresh)
        page.canvas.editor.stroke_began.connect(self._make_way)
        self.refresh()

    def _make_way(self) -> None:
        self.large_card.put_down()
        self.refresh()

    def refresh(self) -> None:
        window_first()
        page, controller = self._page, self._page.controller
        table, scale = controller.table, large_type_scale(self.height(), controller.settings)
        recapping = not page.recap.isHidden()
        face, turn = None if recapping else page.panel.face(), controller.view.turn
        self.line.setText(page.panel.line() if turn is None else page.map_area.as_of(turn))
        self.line.face = font(SANS, (34 if page.rest.resting else 48) * scale, bold=True)
        self.mirror.set_following(controller.settings.projector_follows)
        self.mirror.set_least_name_pixels(LARGE_NAMES * scale)
        self.large_card.show_face(face if turn is None else None, scale)
        if face and self.large_card.isHidden():
            face = face._replace(reading=False)
        face = None if face and face.receded else face
        words = page.panel.words() + ([] if page.rest.resting else [house_rule(table), *twist_reminders(table)])
        heading, words = (recap.TITLE, page.recap.words) if recapping else (page.panel.heading(), words)
        self.side_column.show_content(
            ColumnContent(
                heading,
                tuple(filter(None, words)),
                face,
                page.panel.dice(table),
                scale * (RESTING_TYPE if page.rest.resting else 1),
            )
        )
        trays = tuple(tray._replace(add="") for tray in page.panel.trays() if tray.names)
        players = tuple(replace(player, id=-1) if voice else player for player, voice in seated(table))
        self.strip.show_content(StripContent(players, controller.prompt.player, trays, 1 if page.rest.resting else 2))
        self.cover_overlay.setVisible(page.covered or page.moments.moment is not None)
        self.cover_overlay.update()
        self._arrange(scale)

    def _arrange(self, scale: float) -> None:
        width, height = self.width(), self.height()
        margin, head, foot = round(height / 72), round(86 * scale), round(136 * min(scale, height / 900))
        across = width - round(width * 0.235) - margin
        if self._page.rest.resting:
            margin, head, foot = round(height / 216), round(height * 0.052), round(height * 0.056)
            across = round(width * RESTING_SHARE**0.5) + 2 * MARGIN
        self.line.setGeometry(margin, 0, width - 2 * margin, head)
        self.mirror.setGeometry(0, head, across, height - head - foot - margin)
        self.strip.setGeometry(margin, height - foot - margin, across - margin - MARGIN, foot)
        self.side_column.setGeometry(
            across + 4, head + MARGIN, width - across - margin - 4, height - head - MARGIN - margin
        )
        self.cover_overlay.setGeometry(self.rect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        window_first()


class ProjectorScreen(Stage):
    closed = Signal()

    def __init__(self, page: PlayPage) -> None:
        super().__init__(page)
        self.setWindowFlags(Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setWindowTitle("Indelible projector")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
