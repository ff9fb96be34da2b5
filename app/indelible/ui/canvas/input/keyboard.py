"""Drawing, picking and arranging with no pointer. Every other key goes on to the window."""

from functools import partial
from weakref import proxy

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from indelible.ui.canvas.input.arranging import arranged
from indelible.ui.canvas.input.crosshair import ARROWS, Crosshair, next_toward
from indelible.ui.canvas.input.inking import ring_at
from indelible.ui.canvas.input.moving import on_sheet
from indelible.ui.canvas.input.stamping import stamp_at
from indelible.ui.canvas.input.surface import DrawingSurface
from indelible.world.stroke import bounds

Key, Held, Reason = Qt.Key, Qt.KeyboardModifier, Qt.FocusReason

ACTING = (Key.Key_Return, Key.Key_Enter, Key.Key_Space)
BY_KEYBOARD = (Reason.TabFocusReason, Reason.BacktabFocusReason, Reason.ShortcutFocusReason)
# In points: one press of an arrow, and one with Shift.
STRIDE, SHORT_STRIDE = 24, 4
# While arranging, Shift with an arrow sizes or turns by this much.
GROWTH, DEGREES = 1.15, 15


class Keyboard:
    def __init__(self, canvas: DrawingSurface, crosshair: Crosshair) -> None:
        self._canvas: DrawingSurface = proxy(canvas)
        self._crosshair = crosshair
        # Whether an arrow has led the crosshair since the map got the keyboard. Enter alone can summon it.
        self._led = False

    def take(self, event: QEvent) -> bool:
        """True if the event should go no further."""
        canvas, kind = self._canvas, event.type()
        if isinstance(event, QFocusEvent) and kind != QEvent.Type.FocusAboutToChange:
            canvas.set_space_held(False)
            self._led = False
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
            canvas.set_space_held(kind == QEvent.Type.KeyPress)
        elif event.key() == Key.Key_Escape:
            self._show_crosshair(False)
        return False

    def _wants(self, event: QKeyEvent) -> bool:
        """Until the crosshair shows, Enter is the window's and Space drags the map."""
        if event.modifiers() & ~(Held.ShiftModifier | Held.KeypadModifier):
            return False
        return event.key() in ARROWS or (self._crosshair.shown and event.key() in ACTING)

    def _show_crosshair(self, shown: bool) -> None:
        canvas = self._canvas
        self._crosshair.shown = False
        if shown and (canvas.picking or not canvas.arranging):
            if canvas.selection and canvas.carried and not canvas.state.stamp_move:
                self._crosshair.at = canvas.selection.box.centre
            self._crosshair.show(canvas.view)
        canvas.state.changed.emit()

    def _press(self, event: QKeyEvent) -> None:
        canvas, shift = self._canvas, bool(event.modifiers() & Held.ShiftModifier)
        if event.key() in ACTING:
            if not event.isAutoRepeat():
                self._act()
            return
        way, self._led = ARROWS[Key(event.key())], True
        self._show_crosshair(True)
        if not self._crosshair.shown:
            self._arrange(way, shift)
            return
        if canvas.picking:
            self._hop(way)
        else:
            self._walk(way, SHORT_STRIDE if shift else STRIDE)
        if not canvas.fitted:
            canvas.pan_by(self._crosshair.overshoot(canvas.view))
        if not canvas.picking:
            canvas.hover(canvas.view.to_widget(*self._crosshair.at))
        canvas.state.changed.emit()

    def _walk(self, way: tuple[int, int], points: float) -> None:
        sheet, step = self._canvas.state.scene.sheet, points / self._canvas.view.scale
        x, y = (place + step * toward for place, toward in zip(self._crosshair.at, way, strict=True))
        self._crosshair.at = on_sheet(x, y, sheet)

    def _hop(self, way: tuple[int, int]) -> None:
        canvas = self._canvas
        shown = (canvas.state.present(place.latest.id)[-1].id for place in canvas.state.scene.places)
        places = {mark: canvas.state.extent(mark).centre for mark in shown}
        if mark := next_toward(self._crosshair.at, way, places.items(), canvas.aimed or 0):
            self._crosshair.at = places[mark]
            canvas.aim(mark)

    def _arrange(self, way: tuple[int, int], shift: bool) -> None:
        canvas, (across, down) = self._canvas, way
        move, step = (
            partial(arranged, bounds(canvas.state.wet), canvas.state.scene.sheet),
            STRIDE / canvas.view.scale,
        )
        canvas.wet_moved.emit(
            move(size=GROWTH**-down, degrees=DEGREES * across) if shift else move(by=(across * step, down * step))
        )

    def _act(self) -> None:
        canvas, (x, y) = self._canvas, self._crosshair.at
        if canvas.selection and canvas.carried:
            if any(by := canvas.selection.shift_to(x, y)):
                canvas.move_selection(by)
            else:
                canvas.hinted.emit("Move it with the arrow keys first.")
        elif canvas.picking and canvas.aimed:
            canvas.picked_at = None
            canvas.mark_picked.emit(canvas.aimed)
        elif canvas.picking or canvas.closed or not canvas.tools.draws:
            canvas.pick(canvas.view.to_widget(x, y))
        elif not self._led:
            canvas.hinted.emit("Draw on the map, or move the cross with the arrow keys first.")
        elif canvas.on_paper(x, y):
            where = x, y, canvas.view, canvas.tools
            canvas.ink(stamp_at(*where) if canvas.tools.tool == "stamp" else (ring_at(*where),))
