"""The strip under the map: the players and their contempt, and the trays of resources and people."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from indelible.ui.games.panel import Panel
from indelible.ui.play.players import Seats, seated
from indelible.ui.widgets.controls import TARGET, Focusable, magnified, set_tip
from indelible.ui.widgets.layouts import SCROLL_BAR, Slot, scrolling
from indelible.ui.widgets.theme import colours
from indelible.ui.widgets.trays import (
    GAP,
    PADDING,
    Tray,
    TrayLayout,
    lay_out_trays,
    paint_item,
    paint_label,
    paint_tray,
)

SEAT, SEAT_WITH_TOKENS = 96, 140
MOST_SEATS_SHARE = 0.37
LEAST_HEIGHT = TARGET + 2 * PADDING


class TrayItem(Focusable):
    """One name in a tray, or with no `place` the tray's label."""

    def __init__(self, tray: Tray, place: int | None) -> None:
        super().__init__(tray.add or tray.label if place is None else tray.names[place])
        self._tray, self._place = tray, place
        self.type_size = 0
        set_tip(self, self.label if place is None else f"{self.label}\nClick to change or correct it.")
        self.setEnabled(place is not None or bool(tray.add))

    def hitButton(self, at: QPoint) -> bool:
        """A name that is dragged toward another tray opens as if clicked, since that is where it can be moved."""
        return self._place is not None or super().hitButton(at)

    def paintEvent(self, event: QPaintEvent) -> None:
        rect, lit = QRectF(self.rect()), self.isEnabled() and self.underMouse()
        with QPainter(self) as painter:
            if self._place is None:
                paint_label(painter, rect, self._tray, self.type_size, lit)
            else:
                paint_item(painter, rect, self._tray, self._place, self.type_size, lit)
            self.paint_focus(painter, colours().accent)


class TrayRow(QWidget):
    def __init__(self, panel: Panel, trays: Sequence[Tray]) -> None:
        super().__init__()
        self._trays = trays
        self._layout = TrayLayout(0, (), 0, 0)
        self._items = [{place: TrayItem(tray, place) for place in (None, *range(len(tray.names)))} for tray in trays]
        for tray, items in zip(trays, self._items, strict=True):
            for place, item in items.items():
                item.setParent(self)
                item.clicked.connect(partial(self._press, panel, tray, place, item))

    def _press(self, panel: Panel, tray: Tray, place: int | None, item: TrayItem) -> None:
        panel.press_tray(tray.key, place, item)

    def arrange(self, width: int, height: int, zoom: float) -> None:
        layout = lay_out_trays(self._trays, width, height, zoom)
        if layout.height > height + 2:
            layout = lay_out_trays(self._trays, width - SCROLL_BAR, height, zoom)
        self._layout = layout
        self.setMinimumHeight(layout.height * (layout.height > height + 2))
        for placed, items in zip(layout.trays, self._items, strict=True):
            for place, item in items.items():
                rect = placed.label if place is None else placed.items.get(place)
                item.type_size = layout.type_size
                item.setVisible(rect is not None)
                if rect is not None:
                    item.setGeometry(rect)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for tray, placed in zip(self._trays, self._layout.trays, strict=False):
                paint_tray(painter, QRectF(placed.box), tray)


def _closed_up(trays: tuple[Tray, ...]) -> tuple[Tray, ...]:
    return tuple(tray._replace(add="") for tray in trays if not tray.optional) or trays


class Strip(QWidget):
    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self._panel, self._controller = panel, panel.controller
        self._zoom = 1.0
        self._seats, self._own, self._trays = Slot(), Slot(), Slot()
        self._row: TrayRow | None = None
        self._held: dict[tuple[int, int], int] = {}
        # How much of the trays' height the name box has taken.
        self._given_up = 0
        self._area = scrolling(self._trays)
        for part in (self._seats, self._own, self._area):
            part.setParent(self)

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        self.refresh()

    def seats_end(self) -> int:
        return self.x() + self._seats.width() + GAP

    def spare_end(self) -> int:
        """How far down the page a box may reach, and leave the closed-up trays all the rows that they need."""
        rows = lay_out_trays(_closed_up(self._panel.trays()), self._area.width(), LEAST_HEIGHT, self._zoom).rows
        spare = self.height() - rows * TARGET - 2 * PADDING
        return self.y() + (spare if spare > GAP else 0)

    def make_room(self, box: QRect) -> None:
        """The trays and the Ages close up under a box that lies over the strip's top, if that leaves them a row."""
        covered = (box & self.geometry()).height()
        given_up = covered if self.height() - covered >= LEAST_HEIGHT else 0
        if given_up != self._given_up:
            self._given_up = given_up
            self.refresh()
            self._arrange()

    def refresh(self) -> None:
        controller, panel = self._controller, self._panel
        table, trays = controller.table, panel.trays()
        if self._given_up:
            trays = _closed_up(trays)
        holders = seated(table)
        shows = (holders, controller.prompt.player, table.play.setting_up, table.play.over)
        self._seats.keep_showing(shows, partial(Seats, controller, panel.has_contempt, self._held))
        self._held = {(player.id, voice): player.contempt for player, voice in holders}
        with magnified(self._zoom):
            own = self._own.keep_showing((panel.strip_shows(), self._zoom), panel.strip_part)
        if self._trays.keep_showing((trays, self._zoom, len(holders)), partial(self._build_row, trays)) or own:
            self._arrange()

    def _build_row(self, trays: Sequence[Tray]) -> TrayRow:
        self._row = TrayRow(self._panel, trays)
        return self._row

    def _arrange(self) -> None:
        width, height = self.width(), self.height()
        across = (len(seated(self._controller.table)) + 1) // 2
        seat = SEAT_WITH_TOKENS if self._panel.has_contempt else SEAT
        seats = round(min(across * seat * self._zoom, width * MOST_SEATS_SHARE))
        self._seats.setGeometry(0, 0, seats, min(height, round(96 * self._zoom)))
        own = min(max(self._own.sizeHint().width(), 0), round((width - seats) * 0.62))
        self._own.setGeometry(seats + GAP, self._given_up, own, height - self._given_up)
        left = seats + GAP + (own + GAP if own else 0)
        self._area.setGeometry(left, self._given_up, width - left, height - self._given_up)
        if self._row:
            self._row.arrange(width - left, height - self._given_up, self._zoom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
