"""The play page: joins its parts, and routes the keyboard among them."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from indelible.drawing.dressing.names import subject_of
from indelible.drawing.style import MapStyle
from indelible.games.catalogue import prompt_of
from indelible.games.chronicle import notes_of_turn
from indelible.games.core.table import AnyTable
from indelible.session.session import Session
from indelible.ui.background import window_first
from indelible.ui.canvas.canvas import Canvas
from indelible.ui.canvas.toolbar.rail import ToolRail
from indelible.ui.controller import GameController
from indelible.ui.games.catalogue import WIDGETS
from indelible.ui.play.announcements import AnnouncementOverlay
from indelible.ui.play.field_keys import FieldKeys
from indelible.ui.play.geometry import page_geometry, zoom_for
from indelible.ui.play.header import HeaderBar
from indelible.ui.play.hover import HoverKeeper
from indelible.ui.play.large_card import LargeCard
from indelible.ui.play.map_area import MapArea, card_words
from indelible.ui.play.pause import Pause
from indelible.ui.play.recap import Recap
from indelible.ui.play.rest import Dimmer, Rest
from indelible.ui.play.side_column import SideColumn
from indelible.ui.play.strip import Strip
from indelible.ui.play.timeline import Timeline
from indelible.ui.play.type_sizes import LARGE_NAMES, large_type_scale
from indelible.ui.settings import Settings
from indelible.ui.sheets.host import SheetHost
from indelible.ui.widgets.controls import ENTER, IconButton
from indelible.ui.widgets.layouts import row

LAPTOP_NAMES = 15
DRAW_FIRST = "Draw it first, and then type its name."
CHOOSE_FIRST = "Choose first: click a choice, or press its number."
NOTHING_TO_WRITE = "Nothing is written down at this step. The chronicle takes words for any turn."
CHORDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


class PlayPage(QWidget):
    def __init__(self, session: Session, settings: Settings, reopened: bool, size: QSize | None = None) -> None:
        """Given the `size` that it will have, its parts are built only once. `apply_settings` then fills them."""
        super().__init__()
        if size:
            self.resize(size)
        self.controller = controller = GameController(session, settings, self)
        self.panel = WIDGETS[session.table.game].panel(controller)
        self.header, self.canvas = HeaderBar(controller), Canvas()
        self.rail = ToolRail(self.canvas.tools)
        self.map_area = MapArea(controller, self.canvas, self.header.line)
        self.sheet_host = SheetHost(controller, self.canvas)
        self.side = SideColumn(self.panel, self.map_area.name_box.dry_before_going_on)
        self.timeline = Timeline(controller)
        self.large_card = LargeCard(self.canvas, controller.send)
        # Large type on this screen, for a laptop that is mirrored to the TV.
        self.table_mode = False
        self._film = IconButton("play", "Play the map’s history as a film", self.timeline.toggle_film)
        self.strip, self._history = Strip(self.panel), QWidget()
        self._whole_map = IconButton("fit-to-screen-outline", "The whole map", self.canvas.camera.fit, "plain")
        # Keys were typed with no field to take them, so the Enter that follows must not move play on.
        self._typed_in_vain = False
        self._add_parts()
        self.recap = Recap(controller, self)
        self.moments, self.pause = AnnouncementOverlay(self), Pause(controller, self, self.panel.replace_label)
        controller.veiled.connect(self._withdraw_notices)
        controller.changed.connect(self.refresh)
        controller.moved.connect(self._after_command)
        self.panel.changed.connect(self._show_large_card)
        self.panel.changed.connect(self.take_focus)
        self.map_area.poll.timeout.connect(self.header.show_saved)
        self.canvas.view_changed.connect(self._offer_whole_map)
        self.canvas.editor.stroke_began.connect(self.large_card.put_down)
        self.canvas.tools.set_click_to_draw(settings.click_to_draw)
        self.canvas.tools.changed.connect(self._remember_tools)
        self.map_area.places.step_use = self.panel.place_use
        self.map_area.places.began.connect(self.sheet_host.close_sheet)
        self.panel.changed.connect(self._show_line)
        self.map_area.name_box.seats_end = self.strip.seats_end
        self.map_area.name_box.lowest = self.strip.spare_end
        self.map_area.name_box.placed.connect(self._make_room_for_name_box)
        self.map_area.name_box.closed.connect(self._make_room_for_name_box)
        for closing in (self.map_area.name_box.closed, self.map_area.places.closed, self.sheet_host.closed):
            closing.connect(self.take_focus)
        for cover in (self.moments, self.pause, self.recap):
            cover.changed.connect(self.take_focus)
        self.recap.changed.connect(self._show_large_card)
        self.canvas.editor.stroke_began.connect(self.recap.skip)
        self.sheet_host.opened.connect(self.recap.skip)
        self.map_area.name_box.dressings.card = self._words_of_the_turn
        self.map_area.name_box.next.asked = self._asked_to_mark
        self.rest, self._dimmer = Rest(self), Dimmer(self)
        self.rest.is_busy, self.rest.is_safe_press = self._is_busy, self._is_safe_press
        self.rest.is_discussing = lambda: self.panel.is_discussing
        self.rest.changed.connect(self._show_rest)
        controller.moved.connect(self.rest.end)
        FieldKeys(self, self.canvas)
        hover = HoverKeeper(self, self.canvas)
        for rebuilt in (controller.changed, self.panel.changed, self.moments.changed, self.pause.changed):
            rebuilt.connect(hover.check_soon)
        self.rail.surroundings = lambda: (card_words(self.panel.face()), self.canvas.state.scene.marks)
        if reopened:
            self.recap.begin()

    def _add_parts(self) -> None:
        ask = self.controller.asked.emit
        self.rail.add_extra("layers-outline", "Layers and paper", partial(ask, "layers"))
        self.rail.add_extra("magnify", "Find a name", partial(ask, "names"))
        self._history.setLayout(row(self._film, self.timeline, spacing=0))
        for part in (self.header, self.rail, self.canvas, self.side, self.strip, self._history):
            part.setParent(self)
        self._whole_map.setParent(self.canvas)
        self._whole_map.hide()

    @property
    def covered(self) -> bool:
        return bool(self.pause.words)

    def refresh(self) -> None:
        window_first()
        self._show_line()
        self.side.refresh()
        self.strip.refresh()
        self.map_area.refresh()
        self.sheet_host.refresh()
        self.rail.set_palette(MapStyle.of_world(self.controller.table.world).palette)
        self.rail.set_closed(self.canvas.editor.closed)
        self.timeline.update()
        self._film.glyph = "pause" if self.timeline.film.isActive() else "play"
        self._film.update()
        self._show_large_card()

    def apply_settings(self) -> None:
        settings = self.controller.settings
        self.canvas.editor.set_names(settings.names)
        self.canvas.editor.set_reduced_motion(settings.reduced_motion)
        self._lay_out()
        self.refresh()

    def set_table_mode(self, on: bool) -> None:
        self.table_mode = on
        # Laying out and painting the whole page are both slow, so input is read between the two. One timer alone
        # would fire before that.
        self.setUpdatesEnabled(False)
        paint = partial(self.setUpdatesEnabled, True)
        QTimer.singleShot(0, self, lambda: QTimer.singleShot(0, self, paint))
        self.header.menu.setVisible(on)
        if layout := self.window().layout():
            # The menu bar has just come or gone. Taking the new size first saves laying the page out twice.
            layout.activate()
        self.apply_settings()

    def toggle_pause(self) -> None:
        if self.covered:
            self.pause.end()
            return
        self.canvas.editor.finish_stroke()
        self.timeline.go_to(None)
        self.rail.close_flyouts()
        self.canvas.editor.deselect()
        self.moments.skip()
        self.recap.skip()
        self.controller.flush_fields()
        self.pause.begin()

    def take_focus(self) -> None:
        """Gives the keyboard to whatever is waiting for typing."""
        if self.covered or self.moments.moment or self.canvas.editor.covered or self.canvas.editor.carried:
            return
        if not self.map_area.name_box.isHidden():
            self.map_area.name_box.field.setFocus()
        elif not self.recap.isHidden():
            self.recap.setFocus()
        elif self.controller.table.world.wet.undone or not self.side.take_focus():
            self.setFocus()

    def _is_busy(self) -> bool:
        area, controller = self.map_area, self.controller
        on_show = (area.name_box, area.places.menu, area.bar, area.banner, area.toast, self.moments, self.recap)
        waiting = self.covered or self.sheet_host.sheet or controller.picking or not self.isVisible()
        return bool(waiting or any(map(QWidget.isVisible, on_show)))

    def _is_safe_press(self, at: QPoint, button: Qt.MouseButton) -> bool:
        may_ink = button == Qt.MouseButton.LeftButton and self.canvas.geometry().contains(at)
        return not (self.table_mode or may_ink)

    def _show_rest(self) -> None:
        if self.rest.resting:
            self.rail.close_flyouts()
            self.map_area.bubble.hide()
            controls = [self.rail, self._history, self._whole_map, *self.header.controls(), *self.side.controls()]
            self._dimmer.dim(controls, self.controller.settings.reduced_motion)
        else:
            self._dimmer.hide()

    def showEvent(self, event: QShowEvent) -> None:
        self.rest.watch()

    def _words_of_the_turn(self) -> str:
        """What the table has typed this turn, and then the card."""
        table = self.controller.table
        typed = (table.note(key) for key, _ in notes_of_turn(table, table.turn)) if table.play.mid_turn else ()
        return ". ".join([*typed, card_words(self.panel.face())])

    def _asked_to_mark(self) -> str:
        table, prompt = self.controller.table, self.controller.prompt
        marked = any(mark.era == table.era and table.turn_of(mark) == table.turn for mark in table.world.marks[-1:])
        is_due = prompt.needs_name or (prompt.step == "tell" and not marked)
        return subject_of(card_words(self.panel.face())) if is_due else ""

    def _withdraw_notices(self) -> None:
        """Any of them may name what has just been veiled."""
        self.map_area.toast.hide()
        self.moments.skip()
        QToolTip.hideText()

    def _after_command(self, before: AnyTable) -> None:
        self._typed_in_vain = False
        table = self.controller.table
        if table.play is before.play and len(table.world.marks) == len(before.world.marks):
            return
        if table.play is not before.play:
            self._offer_pen(before)
        for site in self.panel.finished_sites(before):
            self.canvas.picker.pulse(site)
        if moment := self.panel.moment(before):
            self.moments.play(moment, self.controller.settings.reduced_motion)
        elif not self.sheet_host.has_focus():
            self.take_focus()

    def _offer_pen(self, before: AnyTable) -> None:
        """A player who scribbles a hut must not get the last player's field, stamp or hand."""
        tools, was, now = self.canvas.tools, before.play, self.controller.table.play
        handed_on = (was.mid_turn or was.setting_up) and not (now.mid_turn or now.setting_up)
        handed_on |= now.setting_up and prompt_of(before).player != self.controller.prompt.player
        if handed_on if tools.draws else self.controller.prompt.needs_mark:
            tools.choose("pen")

    def _make_room_for_name_box(self) -> None:
        box = self.map_area.name_box
        self.strip.make_room(QRect() if box.isHidden() else box.geometry())

    def _show_line(self) -> None:
        self.header.refresh(self.panel.line())

    def _show_large_card(self) -> None:
        is_due = self.table_mode and self.controller.view.turn is None and self.recap.isHidden()
        face = self.panel.face() if is_due else None
        self.large_card.show_face(face, large_type_scale(self.window().height(), self.controller.settings))

    def _offer_whole_map(self) -> None:
        self._whole_map.setHidden(self.canvas.camera.fitted)

    def _remember_tools(self) -> None:
        self.controller.settings.click_to_draw = self.canvas.tools.click_to_draw

    def _lay_out(self) -> None:
        window_first()
        settings = self.controller.settings
        zoom = zoom_for(self.size(), self.table_mode, settings.text_size)
        places = page_geometry(self.size(), self.rail.width(), zoom, self.table_mode)
        parts = (self.header, self.rail, self.canvas, self.side, self.strip, self._history)
        for part, place in zip(parts, places, strict=True):
            part.setGeometry(place)
        for cover in (self.moments, self.pause):
            cover.setGeometry(self.rect())
        self.recap.setGeometry(places.side.united(places.timeline).adjusted(0, 0, 0, -4))
        self._whole_map.move(self.canvas.width() - self._whole_map.width() - 14, 14)
        self.side.set_zoom(zoom, self.table_mode)
        for zoomed in (self.header, self.strip, self.sheet_host, self.pause, self.recap, self.map_area.name_box):
            zoomed.set_zoom(zoom)
        large = large_type_scale(self.window().height(), settings) if self.table_mode else 0
        self.map_area.set_type(max(zoom, 1.8 * large))
        self.canvas.set_least_name_pixels(max(LARGE_NAMES * large, LAPTOP_NAMES))
        self.map_area.name_box.place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
        self._show_large_card()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """QWidget repaints itself on a change of focus, which here is the whole page, just as a Mark dries."""

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Qt would repaint the whole page, just as a line begins."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        box = self.map_area.name_box
        if event.key() == Qt.Key.Key_Space and not box.field.text():
            self.canvas.editor.set_space_held(True)
        elif event.key() == Qt.Key.Key_Escape:
            self._escape()
        elif event.key() in ENTER:
            if not self.recap.isHidden():
                self.recap.skip()
            elif self._typed_in_vain:
                self._typed_in_vain = False
            elif not event.isAutoRepeat():
                box.dry() if box.isVisible() else self.side.press_enter()
        elif box.isVisible() and event.text().isprintable() and event.text() and not box.field.hasFocus():
            box.field.setFocus()
            QApplication.sendEvent(box.field, event)
        elif event.text().isalnum() and not event.modifiers() & CHORDS:
            self._type_into_step(event)
        else:
            event.ignore()

    def _type_into_step(self, event: QKeyEvent) -> None:
        if self.side.press_key(event.text()):
            return
        before = QApplication.focusWidget()
        if self.side.take_focus(typing=True) and (field := QApplication.focusWidget()) and field is not before:
            QApplication.sendEvent(field, event)
        else:
            self._typed_in_vain = True
            otherwise = CHOOSE_FIRST if self.side.takes_digits else NOTHING_TO_WRITE
            self.controller.hinted.emit(DRAW_FIRST if self.controller.prompt.needs_mark else otherwise)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self.canvas.editor.set_space_held(False)

    def _is_idle(self) -> bool:
        return not self.controller.table.world.wet and self.controller.view.turn is None

    def _escape(self) -> None:
        self.recap.skip()
        if self.controller.picking:
            self.controller.pick(None)
        elif self.sheet_host.sheet and not self.canvas.editor.covered:
            self.sheet_host.close_sheet()
        elif not (self.map_area.places.cancel() or (self._is_idle() and self.panel.cancel())):
            self.large_card.put_down()
            self.canvas.editor.set_arranging(False)
            self.timeline.go_to(None)
        self.take_focus()
