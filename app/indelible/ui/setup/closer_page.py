"""Going closer: choosing the part of a map on which the next game is played."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent, QImage, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from indelible import worker
from indelible.drawing.catalogue import KINDS
from indelible.drawing.closer.framing import around, framed
from indelible.drawing.closer.redraw import redrawn
from indelible.export.layout.map_layout import MapLayout
from indelible.games import engine
from indelible.games.closer import CloserMap, closer_map
from indelible.games.core.table import AnyTable
from indelible.games.viewpoint import scene_of
from indelible.render.hit_test import mark_at
from indelible.render.index import SceneIndex
from indelible.render.locator import photo_of
from indelible.render.picture_files import part_of
from indelible.ui.background import BackgroundTask
from indelible.ui.exporting.preview_pane import PreviewPane
from indelible.ui.setup.part_picker import PartPicker
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import ENTER, Button, Text, caption
from indelible.ui.widgets.layouts import column, holding, row
from indelible.ui.widgets.listing import Listing, ListRow
from indelible.ui.widgets.screen_reader import Message
from indelible.worker import Priority
from indelible.world.marks import Kind
from indelible.world.places import Place
from indelible.world.scene import Scene
from indelible.world.stroke import Box

CLOSE_KINDS: tuple[Kind, ...] = ("village", "city")
SIDE_WIDTH, WHOLE_WIDTH = 330, 1600
# How near a click must be to a place, in map units.
REACH = 50


def _lettered(scene: Scene, width: int) -> tuple[MapLayout, QImage]:
    layout = MapLayout.bare(scene, width)
    layout.letter(names=True)
    return layout, layout.image()


class _Choice(NamedTuple):
    area: Box
    kind: Kind
    # The place that was clicked or chosen by name, if any.
    place: Place | None

    @property
    def mark(self) -> int | None:
        return self.place.id if self.place else None


def _redrawn(scene: Scene, choice: _Choice) -> Scene:
    closer = redrawn(scene, choice.area, choice.kind, choice.mark)
    if scene.picture is None:
        return closer
    return replace(closer, picture=worker.off_worker(partial(part_of, scene.picture, choice.area, closer.sheet)))


def _preview(scene: Scene, choice: _Choice) -> QImage:
    _, picture = _lettered(_redrawn(scene, choice), 2 * SIDE_WIDTH)
    return picture


def _closer_map(table: AnyTable, scene: Scene, choice: _Choice) -> CloserMap:
    """Raises a Refusal if the new map would be past a limit."""
    events = closer_map(table, _redrawn(scene, choice), choice.area, photo_of(scene), choice.mark)
    engine.fold(events)
    return CloserMap(choice.place.name if choice.place else "", choice.kind, events)


class CloserPage(QWidget):
    # A CloserMap.
    chosen = Signal(object)
    cancelled = Signal()

    def __init__(self, table: AnyTable) -> None:
        super().__init__()
        self._table, self._scene = table, scene_of(table)
        self._kind: Kind = "village"
        self._whole: MapLayout | None = None
        self._place: Place | None = None
        self._places = sorted((p for p in self._scene.places if p.name and p.present), key=lambda p: p.name.casefold())
        self.picker = PartPicker(
            self._scene.sheet, framed(Box(*self._scene.sheet.centre * 2).grown(200), self._scene.sheet)
        )
        self.preview, self._listing, self._message = (
            PreviewPane(),
            Listing("Places"),
            Message("", 17, "warning", bold=True),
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

        self._painting, self._previewing = BackgroundTask(self), BackgroundTask(self)
        self._drawing = BackgroundTask(self, Priority.MAP)
        self._drawing.finished.connect(self.chosen)
        self._drawing.refused.connect(self._message.setText)
        self._painting.finished.connect(self._show_whole)
        self._previewing.finished.connect(lambda picture: self.preview.show_picture(picture, False))
        self._previewing.refused.connect(self.preview.show_words)
        self.picker.clicked.connect(self._clicked)
        self.picker.chosen.connect(self._dragged)
        self._listing.pressed_row.connect(lambda number: self._choose(self._places[number]))
        self.preview.show_words("The new map will show here.")

    def _clicked(self, x: float, y: float) -> None:
        number = self._mark_at(x, y)
        place = self._scene.places.of(number) if number else None
        # A click in a sea or a realm means that spot, and not all of it.
        if place and around(place, self._scene.sheet).width < self._scene.sheet.width / 3:
            self._choose(place)
        else:
            half = self.picker.area.width / 2
            self.picker.show_area(Box(x - half, y, x + half, y))
            self._dragged()

    def _choose(self, place: Place) -> None:
        self._place = place
        self.picker.show_area(around(place, self._scene.sheet))
        self._preview()

    def _dragged(self) -> None:
        self._place = None
        self._preview()

    def _set_kind(self, kind: Kind) -> None:
        self._kind = kind
        self._preview()

    def _preview(self) -> None:
        title = self._place.name if self._place else ""
        self.gold.set_label(f"Play in {title}" if 0 < len(title) < 24 else "Play here")
        self._previewing.start(partial(_preview, self._scene, self._choice()))

    def _go(self) -> None:
        self._drawing.start(partial(_closer_map, self._table, self._scene, self._choice()))

    def _choice(self) -> _Choice:
        return _Choice(self.picker.area, self._kind, self._place)

    def _show_whole(self, painted: tuple[MapLayout, QImage]) -> None:
        self._whole, picture = painted
        self.picker.show_picture(picture)

    def _mark_at(self, x: float, y: float) -> int | None:
        """The Mark whose name or unveiled ink is at a point."""
        whole = self._whole
        if whole and whole.lettering and (named := whole.lettering.name_at(x, y)):
            return named
        ground = whole.map_painter.ground if whole else None
        mark = worker.call(partial(mark_at, SceneIndex(self._scene), ground, x, y, REACH))
        return mark.id if mark and mark.fog is None else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not event.isAutoRepeat():
            self.gold.click()
        else:
            event.ignore()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._painting.start(partial(_lettered, self._scene, WHOLE_WIDTH))

    def closeEvent(self, event: QCloseEvent) -> None:
        for task in self._painting, self._previewing, self._drawing:
            task.cancel()
