"""The map that the table draws on. It decides what each press means, and its parts emit the result."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QChildEvent, QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QWidget

from indelible.drawing.geometry.lines import to_points
from indelible.ui.canvas.camera import Camera
from indelible.ui.canvas.input.arranging import ArrangeDrag, Grip, HandleFrame
from indelible.ui.canvas.input.crosshair import Crosshair
from indelible.ui.canvas.input.drag import Drag
from indelible.ui.canvas.input.drags import NameDrag, PanDrag, PointDrag
from indelible.ui.canvas.input.editor import Editor
from indelible.ui.canvas.input.gestures import Gestures
from indelible.ui.canvas.input.inking import LineDrag
from indelible.ui.canvas.input.keyboard import Keyboard
from indelible.ui.canvas.input.moving import CarriedDie, DieDrag, PlaceDrag, Spot
from indelible.ui.canvas.input.stamp_cursor import stamp_cursor
from indelible.ui.canvas.input.stamping import StampDrag
from indelible.ui.canvas.map_widget import MapWidget
from indelible.ui.canvas.picker import Picker
from indelible.ui.canvas.smoothing import Sample
from indelible.ui.canvas.tools import Tools
from indelible.ui.canvas.view import View, around

Cursor = Qt.CursorShape

NO_ERASER = "There is no eraser. Undo wet ink, or click a place’s name to say what became of it."
# The share of a wet stamp’s radius by which the pen can drag it.
STAMP_GRIP = 0.7
GRIP_CURSORS = {"move": Cursor.SizeAllCursor, "size": Cursor.SizeFDiagCursor, "turn": Cursor.PointingHandCursor}


class Canvas(MapWidget):
    name_dragged = Signal(int, float, float)
    # A project's number.
    die_picked = Signal(int)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(None, parent)
        self.tools, self.camera, self.picker = Tools(self), Camera(self), Picker(self)
        self.editor = Editor(self, self.picker, self.tools)
        # A line that one click began and the next will end.
        self._line_open = False
        self._crosshair = Crosshair()
        self._keyboard = Keyboard(self, self.camera, self.picker, self.editor, self.tools, self._crosshair)
        self._frame: HandleFrame | None = None
        self._cursor_shows: object = None
        self._gestures = gestures = Gestures(self, self.editor.needs_every_move)
        gestures.pressed.connect(self._press)
        gestures.grabbed.connect(self._grab)
        gestures.moved.connect(self._move)
        gestures.released.connect(self._release)
        gestures.cancelled.connect(self.editor.cancel_drag)
        gestures.eraser_pressed.connect(self._refuse_eraser)
        gestures.panned.connect(self.camera.pan_by)
        gestures.zoomed.connect(self.camera.zoom_by)
        self.editor.mode_changed.connect(self._show_mode)
        self.editor.drag_ended.connect(self._close_line)
        self.state.changed.connect(self._catch_up)
        self.setMouseTracking(True)
        self.setTabletTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        # A click must not take the keyboard from a name that is half typed.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("The map")
        self.setAccessibleDescription("The arrow keys move a crosshair, and Enter draws or picks there.")
        self.setMinimumSize(240, 180)
        self._show_cursor()

    def settle(self) -> None:
        self.camera.finish_flight()
        super().settle()

    def _framed(self, view: View) -> View:
        return self.camera.framed(view)

    def _refuse_eraser(self) -> None:
        self.editor.hinted.emit(NO_ERASER)

    def _close_line(self) -> None:
        self._line_open = False
        self._show_cursor()

    def _press(self, sample: Sample) -> None:
        if self._line_open:
            self._move(sample)
            self.editor.finish_stroke()
        else:
            self._begin(sample, PanDrag(sample, self.camera.pan_by) if self.editor.space_held else None)

    def _grab(self, sample: Sample) -> None:
        """Begins a drag with the middle or right button, which pans with any tool. Its click picks what is there."""
        self._begin(sample, PanDrag(sample, self.camera.pan_by, self.picker.pick))

    def _begin(self, sample: Sample, panning: PanDrag | None) -> None:
        self.editor.finish_stroke()
        self.picker.clear_hover()
        self.camera.stop_flight()
        self._crosshair.shown = False
        if not panning and (moving := self._move_place(sample)):
            self.editor.start_drag(moving, sample)
            return
        on_click = None if panning else self._click_for(sample.at)
        if not self.editor.carried:
            self.editor.deselect()
        drag = panning or self._drag_for(sample)
        self.editor.start_drag(drag, sample, on_click)
        self._show_cursor()
        # A finger may yet turn out to be a pinch, and a wash may be refused.
        if isinstance(drag, LineDrag) and sample.device != "finger" and self.tools.tool != "wash" and not on_click:
            self.editor.announce_stroke()
        elif not self.state.wet and not self.picker.picking:
            self.setFocus(Qt.FocusReason.MouseFocusReason)

    def _click_for(self, at: QPointF) -> Callable[[], object] | None:
        """What a click does in place of the tool's own work, if anything. While ink is wet, a click is always a dot."""
        by_hand = self.tools.tool == "hand" or self.picker.picking or self.editor.closed
        if self.editor.covered and not (self.picker.mark_under(at) if by_hand else self.picker.name_under(at)):
            return self.editor.deselect
        if by_hand or self.editor.mid_drawing or self.picker.die_under(at) or not self.picker.name_under(at):
            return None
        return partial(self.picker.pick, at)

    def _move_place(self, sample: Sample) -> Drag | None:
        """A drag of the selected place or its name, if the press picks it up or puts it down."""
        place, named = self.editor.selection, self.picker.name_under(sample.at)
        if place and named and not self.editor.carried and self.state.present(named) == self.state.present(place.mark):
            return self._carry_name(sample)
        if place and ((held := place.grips(sample.at, self.view)) or self.editor.carried):
            return PlaceDrag(sample, self.view, place, held, self.editor.move_selection)
        return None

    def _drag_for(self, sample: Sample) -> Drag | None:
        """The drag that a press begins with the present tool, if any."""
        view, state, tool = self.view, self.state, self.tools.tool
        if tool == "pointer" and not self.picker.picking and not self.editor.arranging:
            return PointDrag(sample, view, state)
        if self.picker.picking or self.editor.closed:
            return PanDrag(sample, self.camera.pan_by, self.picker.pick)
        if grip := self._grip(sample.at):
            return ArrangeDrag(sample, view, state, grip, self.editor.wet_moved.emit)
        if self.editor.arranging:
            self.editor.set_arranging(False)
            return None
        if tool == "pen" and self._is_on_wet_stamp(sample.at):
            return ArrangeDrag(sample, view, state, "move", self.editor.wet_moved.emit)
        if (tool == "hand" or not self.editor.mid_drawing) and (found := self.picker.die_under(sample.at)):
            return DieDrag(sample, view, state.scene.sheet, *found, self._drop_die)
        if tool == "hand":
            return self._carry_name(sample) or PanDrag(sample, self.camera.pan_by, self.picker.pick)
        if not self.editor.on_paper(*view.to_map(sample.at)):
            return None
        return (StampDrag if tool == "stamp" else LineDrag)(sample, view, state, self.tools)

    def _is_on_wet_stamp(self, at: QPointF) -> bool:
        """Only if stamps are all that is wet, and only near the middle of one, so that a line can start beside it."""
        wet, (x, y) = self.state.wet, self.view.to_map(at)
        poses = (to_points(stroke.points) for stroke in wet)
        on_one = (abs(complex(x, y) - centre) < STAMP_GRIP * abs(edge - centre) for centre, edge in poses)
        return all(stroke.stamp for stroke in wet) and any(on_one)

    def _grip(self, at: QPointF) -> Grip | None:
        return self._frame.grip(at) if self._frame else None

    def _carry_name(self, sample: Sample) -> Drag | None:
        mark, lettering = self.picker.name_under(sample.at), self.layer.lettering
        if not (mark and lettering):
            return None
        return NameDrag(sample, self.view, self.state.scene, lettering, mark, partial(self._drop_name, sample.at))

    def _drop_name(self, pressed: QPointF, mark: int, centre: Spot | None) -> None:
        if centre:
            self.name_dragged.emit(mark, *centre)
        else:
            self.picker.pick(pressed)

    def _drop_die(self, project: int, centre: Spot | None) -> None:
        if centre:
            self.editor.die_dragged.emit(project, *centre)
        else:
            self.die_picked.emit(project)

    def _move(self, sample: Sample) -> None:
        if drag := self.editor.drag:
            drag.move(sample, self.view)
            self.state.changed.emit()
            if isinstance(drag, LineDrag) and drag.path.full:
                self.editor.finish_stroke()
        else:
            self.editor.hover(sample.at)
            self._show_cursor(sample.at)

    def _release(self, sample: Sample) -> None:
        if not (drag := self.editor.drag):
            return
        drag.move(sample, self.view)
        stays_open = self.tools.click_to_draw and sample.device == "mouse" and not self.editor.on_click
        if isinstance(drag, LineDrag) and stays_open and not drag.has_moved:
            self._line_open = True
        else:
            self.editor.finish_stroke()

    def _show_mode(self) -> None:
        """Updates the handles and the cursor, which both depend on what a press would do."""
        self._catch_up()
        self._show_cursor()

    def _cursor_shape(self, at: QPointF | None) -> Cursor:
        if isinstance(self.editor.drag, PanDrag | NameDrag | DieDrag):
            return Cursor.ClosedHandCursor
        if self.editor.space_held:
            return Cursor.OpenHandCursor
        if self.picker.picking:
            return Cursor.PointingHandCursor
        if self.editor.carried or (
            at is not None and self.editor.selection and self.editor.selection.grips(at, self.view)
        ):
            return Cursor.SizeAllCursor
        if at is not None and (grip := self._grip(at)):
            return GRIP_CURSORS[grip]
        if at is not None and self.tools.tool == "pen" and self._is_on_wet_stamp(at):
            return Cursor.SizeAllCursor
        if at is not None and not self.editor.mid_drawing and (self.picker.die_under(at) or self.picker.name_under(at)):
            return Cursor.PointingHandCursor
        if self.editor.arranging or self.tools.tool == "pointer":
            return Cursor.ArrowCursor
        if not self.tools.draws or self.editor.closed:
            return Cursor.OpenHandCursor
        return Cursor.BitmapCursor if self.tools.tool == "stamp" and not self.editor.drag else Cursor.CrossCursor

    def _show_cursor(self, at: QPointF | None = None) -> None:
        shape, tools, style = self._cursor_shape(at), self.tools, self.state.style
        stamping = shape == Cursor.BitmapCursor
        shows = (tools.stamp, tools.drawing, tools.ink, tools.width, self.view.density, style) if stamping else shape
        if shows != self._cursor_shows:
            self._cursor_shows = shows
            self.setCursor(stamp_cursor(self.view, tools, style) if stamping else shape)

    def childEvent(self, event: QChildEvent) -> None:
        """A finger or a stylus on a control over the map would otherwise pass through it, and draw."""
        if event.polished() and isinstance(child := event.child(), QWidget):
            child.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)

    def event(self, event: QEvent) -> bool:
        # Qt sends a few events while the widget is still being made.
        if not hasattr(self, "_gestures"):
            return super().event(event)
        if self._gestures.handle(event):
            return True
        kind = event.type()
        if kind in (QEvent.Type.WindowDeactivate, QEvent.Type.Hide):
            self._gestures.reset()
            self.editor.finish_stroke()
            self.editor.set_space_held(False)
        if kind in (QEvent.Type.Leave, QEvent.Type.Hide):
            if self._line_open:
                self.editor.finish_stroke()
            self.picker.clear_hover()
            self.state.point(None)
        return self._keyboard.handle(event) or super().event(event)

    def _lay_out_overlays(self) -> QRegion:
        region, state = super()._lay_out_overlays(), self.state
        handled = (
            state.wet
            and not (self.editor.closed or self.picker.picking)
            and (self.editor.arranging or self.tools.tool == "hand")
        )
        self._frame = HandleFrame(state.wet, self.view, state.wet_move) if handled else None
        if self._frame:
            region += self._frame.bounds
        if self.editor.selection:
            region += self.editor.selection.bounds(self.view)
        if isinstance(self.editor.drag, NameDrag | DieDrag):
            region += around(self.view.rect_of(self.editor.drag.box), 10)
        return region + self._crosshair.bounds(self.view) if self._crosshair.shown else region

    def _paint_over(self, painter: QPainter) -> None:
        super()._paint_over(painter)
        if self._frame:
            self._frame.paint(painter)
        if self.editor.selection and (not self.editor.carried or isinstance(self.editor.selection, CarriedDie)):
            self.editor.selection.paint(painter, self.view)
        if isinstance(self.editor.drag, NameDrag | DieDrag):
            self.editor.drag.paint(painter, self.view)
        if self._crosshair.shown:
            self._crosshair.paint(painter, self.view)
