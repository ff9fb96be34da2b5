"""Going closer: choosing the part of a map on which the next game is played."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent, QImage, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from indelible.drawing.closer import around, framed, redrawn
from indelible.drawing.pens.catalogue import KINDS
from indelible.export.layout.map_layout import MapLayout
from indelible.export.progress import Work
from indelible.games import engine
from indelible.games.closer import CloserMap, closer_map
from indelible.games.core.protocol import Event
from indelible.games.core.table import AnyTable
from indelible.games.viewpoint import scene_of
from indelible.render.locator import SIDE, land_of, locator_of
from indelible.ui.exporting.preview_pane import PreviewPane
from indelible.ui.exporting.runner import Runner
from indelible.ui.setup.part_picker import PartPicker
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import ENTER, Button, Text, caption
from indelible.ui.widgets.layouts import column, holding, row
from indelible.ui.widgets.listing import Listing, ListRow
from indelible.world.marks import Kind, Locator
from indelible.world.places import Place
from indelible.world.scene import Scene
from indelible.world.stroke import Box

CLOSE_KINDS: tuple[Kind, ...] = ("village", "city")
SIDE_WIDTH = 330
# How near a click must be to a place, in map units.
REACH = 50


def _picture(layout: MapLayout) -> Work[QImage]:
    yield from layout.letter(names=True)
    return (yield from layout.image())


class CloserPage(QWidget):
    # The steps that make its CloserMap, which may raise a Refusal.
    chosen = Signal(object)
    cancelled = Signal()

    def __init__(self, table: AnyTable) -> None:
        super().__init__()
        self._table, self._scene = table, scene_of(table)
        self._kind: Kind = "village"
        self._whole = MapLayout.bare(self._scene, 1600)
        self._title = ""
        self._places = sorted((p for p in self._scene.places if p.name and p.present), key=lambda p: p.name.casefold())
        self.picker = PartPicker(
            self._scene.sheet, framed(Box(*self._scene.sheet.centre * 2).grown(200), self._scene.sheet)
        )
        self.preview, self._listing, self._message = (
            PreviewPane(),
            Listing("Places"),
            Text("", 17, "warning", bold=True),
        )
        self.preview.setFixedHeight(200)
        self._listing.show_rows(ListRow(place.name) for place in self._places)
        kinds = OneOf({kind: f"As a {KINDS[kind].name.lower()}" for kind in CLOSE_KINDS}, self._kind, self._set_kind)
        side = holding(column(self.preview, kinds, caption("Or choose a place by name"), self._listing))
        side.setFixedWidth(SIDE_WIDTH)
        self.gold = Button("Play here", self._go, "gold", size=17)
        self.gold.setMinimumWidth(230)
        foot = row(Button("Back", self.cancelled.emit, icon="arrow-left"), self._message, self.gold, spacing=16)
        foot.setStretch(1, 1)
        heading = Text("Go closer: click a place, or drag a rectangle", 28, serif=True, wrap=False)
        layout = column(heading, row(self.picker, side, spacing=16), foot, spacing=8, margin=14)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.picker)

        self._painting, self._previewing = Runner(self), Runner(self)
        self._painting.finished.connect(self.picker.show_picture)
        self._previewing.finished.connect(lambda picture: self.preview.show_picture(picture, False))
        self._previewing.refused.connect(self.preview.show_words)
        self.picker.clicked.connect(self._clicked)
        self.picker.chosen.connect(self._dragged)
        self._listing.pressed_row.connect(lambda number: self._choose(self._places[number]))
        self.preview.show_words("The new map will show here.")

    def _clicked(self, x: float, y: float) -> None:
        mark, names = self._whole.map_painter.mark_at(x, y, REACH), self._whole.lettering
        number = (names and names.name_at(x, y)) or (mark.id if mark and mark.fog is None else None)
        place = self._scene.places.of(number) if number else None
        # A click in a sea or a realm means that spot, and not all of it.
        if place and around(place, self._scene.sheet).width < self._scene.sheet.width / 3:
            self._choose(place)
        else:
            half = self.picker.area.width / 2
            self.picker.show_area(Box(x - half, y, x + half, y))
            self._dragged()

    def _choose(self, place: Place) -> None:
        self._title = place.name
        self.picker.show_area(around(place, self._scene.sheet))
        self._preview()

    def _dragged(self) -> None:
        self._title = ""
        self._preview()

    def _set_kind(self, kind: Kind) -> None:
        self._kind = kind
        self._preview()

    def _events(self, area: Box, kind: Kind, locator: Locator | None) -> Work[list[Event]]:
        yield 0
        drawn = redrawn(self._scene, area, kind)
        yield 0
        return closer_map(self._table, drawn, kind, locator)

    def _preview(self) -> None:
        self.gold.set_label(f"Play in {self._title}" if 0 < len(self._title) < 24 else "Play here")
        self._previewing.start(self._preview_steps(), after=120)

    def _preview_steps(self) -> Work[QImage]:
        world = engine.fold((yield from self._events(self.picker.area, self._kind, None))).world
        yield 0
        scene = Scene(world.sheet, world.paper, None, world.layers, world.marks, kind=world.kind, edition=world.edition)
        return (yield from _picture(MapLayout.bare(scene, 2 * SIDE_WIDTH)))

    def _go(self) -> None:
        self.chosen.emit(self._drawing(self._title, self.picker.area, self._kind))

    def _drawing(self, title: str, area: Box, kind: Kind) -> Work[CloserMap]:
        sheet = self._scene.sheet
        width = round(SIDE * min(sheet.width / sheet.height, 1))
        picture = yield from MapLayout.bare(land_of(self._scene), width).image()
        events = yield from self._events(area, kind, locator_of(picture, sheet, area))
        yield 0
        engine.fold(events)
        return CloserMap(title, kind, events)

    def refuse(self, words: str) -> None:
        self._message.setText(words)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not event.isAutoRepeat():
            self.gold.click()
        else:
            event.ignore()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._painting.start(_picture(self._whole))

    def closeEvent(self, event: QCloseEvent) -> None:
        self._painting.cancel()
        self._previewing.cancel()
