"""Drawing, picking and arranging with no pointer. Every other key goes on to the window."""

from functools import partial
from weakref import proxy

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from indelible.ui.canvas.camera import Camera
from indelible.ui.canvas.input.arranging import arranged
from indelible.ui.canvas.input.crosshair import ARROWS, Crosshair, next_toward
from indelible.ui.canvas.input.editor import Editor
from indelible.ui.canvas.input.inking import ring_at
from indelible.ui.canvas.input.moving import on_sheet
from indelible.ui.canvas.input.stamping import stamp_at
from indelible.ui.canvas.map_widget import MapWidget
from indelible.ui.canvas.picker import Picker
from indelible.ui.canvas.tools import Tools
from indelible.world.stroke import bounds

Key, Held, Reason = Qt.Key, Qt.KeyboardModifier, Qt.FocusReason

ACTING = (Key.Key_Return, Key.Key_Enter, Key.Key_Space)
BY_KEYBOARD = (Reason.TabFocusReason, Reason.BacktabFocusReason, Reason.ShortcutFocusReason)
# In points: one press of an arrow, and one with Shift.
STRIDE, SHORT_STRIDE = 24, 4
# While arranging, Shift with an arrow sizes or turns by this much.
GROWTH, DEGREES = 1.15, 15


class Keyboard:
    def __init__(
        self, widget: MapWidget, camera: Camera, picker: Picker, editor: Editor, tools: Tools, crosshair: Crosshair
    ) -> None:
        self._widget: MapWidget = proxy(widget)
        self._state, self._camera, self._picker, self._editor, self._tools = widget.state, camera, picker, editor, tools
        self._crosshair = crosshair
        # Whether an arrow has led the crosshair since the map got the keyboard. Enter alone can summon it.
        self._moved_by_arrows = False

    def handle(self, event: QEvent) -> bool:
        """Acts on a key or a change of focus. Returns True if the event should go no further."""
        kind = event.type()
        if isinstance(event, QFocusEvent) and kind != QEvent.Type.FocusAboutToChange:
            self._editor.set_space_held(False)
            self._moved_by_arrows = False
            self._show_crosshair(event.gotFocus() and event.reason() in BY_KEYBOARD)
            # QWidget's own focus handlers would repaint the whole widget.
            return True
        if not isinstance(event, QKeyEvent):
            return False
        if self._wants(event):
            if kind == QEvent.Type.KeyPress:
                self._press(event)
            event.accept()
            return True
        if event.key() == Key.Key_Space and kind != QEvent.Type.ShortcutOverride and not event.isAutoRepeat():
            self._editor.set_space_held(kind == QEvent.Type.KeyPress)
        elif event.key() == Key.Key_Escape:
            self._show_crosshair(False)
        return False

    def _wants(self, event: QKeyEvent) -> bool:
        """Whether a key is for the map. Until the crosshair shows, Enter is the window's and Space pans."""
        if event.modifiers() & ~(Held.ShiftModifier | Held.KeypadModifier):
            return False
        return event.key() in ARROWS or (self._crosshair.shown and event.key() in ACTING)

    def _show_crosshair(self, shown: bool) -> None:
        self._crosshair.shown = False
        if shown and (self._picker.picking or not self._editor.arranging):
            if self._editor.selection and self._editor.carried and not self._state.stamp_move:
                self._crosshair.at = self._editor.selection.box.centre
            self._crosshair.show(self._widget.view)
        self._state.changed.emit()

    def _press(self, event: QKeyEvent) -> None:
        shift = bool(event.modifiers() & Held.ShiftModifier)
        if event.key() in ACTING:
            if not event.isAutoRepeat():
                self._press_enter()
            return
        direction, self._moved_by_arrows = ARROWS[Key(event.key())], True
        self._show_crosshair(True)
        if not self._crosshair.shown:
            self._arrange(direction, shift)
            return
        if self._picker.picking:
            self._aim_at_next_place(direction)
        else:
            self._move_crosshair(direction, SHORT_STRIDE if shift else STRIDE)
        if not self._camera.fitted:
            self._camera.pan_by(self._crosshair.overshoot(self._widget.view))
        if not self._picker.picking:
            self._editor.hover(self._widget.view.to_widget(*self._crosshair.at))
        self._state.changed.emit()

    def _move_crosshair(self, direction: tuple[int, int], points: float) -> None:
        sheet, step = self._state.scene.sheet, points / self._widget.view.scale
        x, y = (place + step * toward for place, toward in zip(self._crosshair.at, direction, strict=True))
        self._crosshair.at = on_sheet(x, y, sheet)

    def _aim_at_next_place(self, direction: tuple[int, int]) -> None:
        shown = (self._state.present(place.latest.id)[-1].id for place in self._state.scene.places)
        places = {mark: self._state.extent(mark).centre for mark in shown}
        if mark := next_toward(self._crosshair.at, direction, places.items(), self._picker.aimed or 0):
            self._crosshair.at = places[mark]
            self._picker.aim(mark)

    def _arrange(self, direction: tuple[int, int], shift: bool) -> None:
        across, down = direction
        move, step = (
            partial(arranged, bounds(self._state.wet), self._state.scene.sheet),
            STRIDE / self._widget.view.scale,
        )
        self._editor.wet_moved.emit(
            move(size=GROWTH**-down, degrees=DEGREES * across) if shift else move(by=(across * step, down * step))
        )

    def _press_enter(self) -> None:
        x, y = self._crosshair.at
        if self._editor.selection and self._editor.carried:
            if any(by := self._editor.selection.shift_to(x, y)):
                self._editor.move_selection(by)
            else:
                self._editor.hinted.emit("Move it with the arrow keys first.")
        elif self._picker.picking and self._picker.aimed:
            self._picker.picked_at = None
            self._picker.mark_picked.emit(self._picker.aimed)
        elif self._picker.picking or self._editor.closed or not self._tools.draws:
            self._picker.pick(self._widget.view.to_widget(x, y))
        elif not self._moved_by_arrows:
            self._editor.hinted.emit("Draw on the map, or move the cross with the arrow keys first.")
        elif self._editor.on_paper(x, y):
            where = x, y, self._widget.view, self._tools
            self._editor.ink(stamp_at(*where) if self._tools.tool == "stamp" else (ring_at(*where),))
