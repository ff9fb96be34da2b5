"""The map that the table draws on. It keeps no game: it shows a scene and wet ink, and says what hands did."""

from PySide6.QtCore import QCoreApplication, QEvent, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QWidget

from indelible.refusal import Refusal
from indelible.ui.canvas.hover_viewport import HoverViewport
from indelible.ui.canvas.input.arranging import ArrangeDrag, Grip, HandleFrame
from indelible.ui.canvas.input.crosshair import Crosshair
from indelible.ui.canvas.input.drags import NameDrag, PanDrag, PointDrag
from indelible.ui.canvas.input.gestures import Gestures
from indelible.ui.canvas.input.ink_preview import InkPreview
from indelible.ui.canvas.input.inking import Drag, LineDrag, StampDrag
from indelible.ui.canvas.input.keyboard import Keyboard
from indelible.ui.canvas.painting.overlay import around
from indelible.ui.canvas.smoothing import Sample
from indelible.ui.canvas.tools import Tools
from indelible.ui.canvas.view import as_rect
from indelible.world.scene import Scene
from indelible.world.stroke import Stroke, bounds

Cursor = Qt.CursorShape

OFF_THE_PAPER = "That is off the edge of the paper. Start on the map, or add more paper."
NO_ERASER = "There is no eraser. Undo wet ink, or draw what changes the dried."
GRIP_CURSORS = {"move": Cursor.SizeAllCursor, "size": Cursor.SizeFDiagCursor, "turn": Cursor.PointingHandCursor}


class Canvas(HoverViewport):
    stroke_began = Signal()
    # A tuple of Strokes.
    inked = Signal(object)
    # A Matrix.
    wet_moved = Signal(object)
    name_dragged = Signal(int, float, float)
    hinted = Signal(str)
    arranging_changed = Signal(bool)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.tools = Tools(self)
        self.closed = self.arranging = self._space_held = False
        self._drag: Drag | None = None
        # A line that one click began and the next will end.
        self._latched = False
        self._announced = False
        self._ink_preview: InkPreview | None = None
        self._crosshair = Crosshair()
        self._keyboard = Keyboard(self, self._crosshair)
        self._frame: HandleFrame | None = None
        self._gestures = gestures = Gestures(self)
        gestures.pressed.connect(self._press)
        gestures.grabbed.connect(self._grab)
        gestures.moved.connect(self._move)
        gestures.released.connect(self._release)
        gestures.withdrawn.connect(self._drop_drag)
        gestures.rubbed.connect(self._refuse_eraser)
        gestures.panned.connect(self.pan_by)
        gestures.zoomed.connect(self.zoom_by)
        self.tools.changed.connect(self._change_tool)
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

    def show_map(self, scene: Scene, wet: tuple[Stroke, ...]) -> None:
        if isinstance(self._drag, ArrangeDrag) and wet != self.state.wet:
            self._drop_drag()
        resized = scene.sheet != self.state.scene.sheet
        self.state.show(scene, wet)
        self.set_arranging(self.arranging)
        if resized:
            self._keep_size()
        if self._pointed and not self.state.mark(self._pointed):
            self._look_away()

    def wet_rect(self) -> QRect:
        """Around the wet ink and whatever is being drawn, in this widget. Empty when there is neither."""
        state = self.state
        boxes = [bounds(state.wet)] if state.wet else []
        boxes += [state.line.extent(state.line.path.points)] if state.line else []
        rect = self._frame.covers if self._frame else QRect()
        for box in boxes:
            rect |= around(self.view.rect_of(box), 8)
        return rect

    def set_arranging(self, on: bool) -> None:
        """It ends by itself when there is no wet ink, on a press outside the frame, or with a change of tool."""
        if (on := on and bool(self.state.wet) and not self.closed) != self.arranging:
            self.finish_stroke()
            self.arranging = on
            self.arranging_changed.emit(on)
            self._show_mode()

    def set_picking(self, on: bool) -> None:
        if on != self.picking:
            self.finish_stroke()
            self.picking = on
            self.aim(None)
            self._show_mode()

    def set_closed(self, on: bool) -> None:
        if on != self.closed:
            self.finish_stroke()
            self.closed = on
            self.set_arranging(False)
            self._show_mode()

    def set_space_held(self, held: bool) -> None:
        self._space_held = held
        self._show_cursor()

    def set_names(self, on: bool) -> None:
        self.state.names = on
        self.state.changed.emit()

    def set_light(self, colour: str | None) -> None:
        self.state.light = colour
        self.state.changed.emit()

    def set_reduced_motion(self, on: bool) -> None:
        self.state.reduced_motion = on

    def finish_stroke(self) -> None:
        """End whatever is being drawn or dragged, and keep it."""
        drag, self._drag, self._latched = self._drag, None, False
        if drag is None:
            return
        # Cleared without a repaint, so that the live line and its wet ink change places in one frame.
        self._clear_state()
        try:
            if strokes := drag.finish():
                self.ink(strokes)
        except Refusal as refusal:
            self.hinted.emit(str(refusal))
        finally:
            self._drop_drag()

    def _clear_state(self) -> None:
        self.state.line = self.state.stamp = self.state.wet_move = None

    def _drop_drag(self) -> None:
        self._drag, self._latched, self._announced = None, False, False
        self._clear_state()
        _merge_moves(True)
        if self._ink_preview:
            self._ink_preview.end()
            self._ink_preview = None
        self.state.changed.emit()
        self._show_cursor()

    def ink(self, strokes: tuple[Stroke, ...]) -> None:
        if not self._announced:
            self.stroke_began.emit()
        self.inked.emit(strokes)

    def _refuse_eraser(self) -> None:
        self.hinted.emit(NO_ERASER)

    def _change_tool(self) -> None:
        self.finish_stroke()
        self.set_arranging(False)
        self.state.point(None)
        self._show_mode()

    def _press(self, sample: Sample) -> None:
        if self._latched:
            self._move(sample)
            self.finish_stroke()
        else:
            self._begin(sample, PanDrag(sample, self.pan_by) if self._space_held else None)

    def _grab(self, sample: Sample) -> None:
        """The other buttons drag the map with any tool, and their click opens a Mark."""
        self._begin(sample, PanDrag(sample, self.pan_by, self.pick))

    def _begin(self, sample: Sample, panning: PanDrag | None) -> None:
        self.finish_stroke()
        self._look_away()
        self._flight.stop()
        self._crosshair.shown = False
        self._drag = drag = panning or self._drag_for(sample)
        self.state.changed.emit()
        self._show_cursor()
        if line := self.state.line:
            _merge_moves(False)
            self._ink_preview = InkPreview(self, line, sample)
        # A finger may yet turn out to be a pinch, and a wash may be refused.
        if isinstance(drag, LineDrag) and sample.device != "finger" and self.tools.tool != "wash":
            self._announced = True
            self.stroke_began.emit()
        elif not self.state.wet and not self.picking:
            self.setFocus(Qt.FocusReason.MouseFocusReason)

    def _drag_for(self, sample: Sample) -> Drag | None:
        view, state, tool = self.view, self.state, self.tools.tool
        if tool == "pointer" and not self.picking and not self.arranging:
            return PointDrag(sample, view, state)
        if self.picking or self.closed:
            return PanDrag(sample, self.pan_by, self.pick)
        if grip := self._grip(sample.at):
            return ArrangeDrag(sample, view, state, grip, self.wet_moved.emit)
        if self.arranging:
            self.set_arranging(False)
            return None
        if tool == "hand":
            return self._carry_name(sample) or PanDrag(sample, self.pan_by, self.pick)
        if not self.on_paper(*view.to_map(sample.at)):
            return None
        return (StampDrag if tool == "stamp" else LineDrag)(sample, view, state, self.tools)

    def on_paper(self, x: float, y: float) -> bool:
        if not (on := as_rect(self.state.scene.sheet).contains(x, y)):
            self.hinted.emit(OFF_THE_PAPER)
        return on

    def _grip(self, at: QPointF) -> Grip | None:
        return self._frame.grip(at) if self._frame else None

    def _carry_name(self, sample: Sample) -> Drag | None:
        mark, lettering = self._name_under(sample.at), self.still_layer.names.lettering
        if not (mark and lettering):
            return None
        return NameDrag(sample, self.view, self.state.scene, lettering, mark, self._drop_name)

    def _drop_name(self, mark: int, centre: tuple[float, float] | None) -> None:
        if centre:
            self.name_dragged.emit(mark, *centre)
        else:
            self.mark_picked.emit(mark)

    def _move(self, sample: Sample) -> None:
        if drag := self._drag:
            drag.move(sample, self.view)
            self.state.changed.emit()
            if isinstance(drag, LineDrag) and drag.path.full:
                self.finish_stroke()
        else:
            self.hover(sample.at)

    def hover(self, at: QPointF) -> None:
        if self.tools.tool == "pointer" and not self.picking:
            self.state.point(self.view.to_map(at))
        else:
            self.browse(at)
            self._show_cursor(self._grip(at))

    def _release(self, sample: Sample) -> None:
        if not (drag := self._drag):
            return
        drag.move(sample, self.view)
        if isinstance(drag, LineDrag) and self.tools.click_to_draw and sample.device == "mouse" and not drag.strayed:
            self._latched = True
        else:
            self.finish_stroke()

    def _show_mode(self) -> None:
        """The handles and the cursor both depend on what a press would do."""
        self._catch_up()
        self._show_cursor()

    def _show_cursor(self, grip: Grip | None = None) -> None:
        if isinstance(self._drag, PanDrag | NameDrag):
            shape = Cursor.ClosedHandCursor
        elif self._space_held:
            shape = Cursor.OpenHandCursor
        elif self.picking:
            shape = Cursor.PointingHandCursor
        elif grip:
            shape = GRIP_CURSORS[grip]
        elif self.arranging or self.tools.tool == "pointer":
            shape = Cursor.ArrowCursor
        else:
            shape = Cursor.CrossCursor if self.tools.draws and not self.closed else Cursor.OpenHandCursor
        if shape != self.cursor().shape():
            self.setCursor(shape)

    def event(self, event: QEvent) -> bool:
        # Qt sends a few events while the widget is still being made.
        if not hasattr(self, "_gestures"):
            return super().event(event)
        if self._gestures.take(event):
            return True
        kind = event.type()
        if kind in (QEvent.Type.WindowDeactivate, QEvent.Type.Hide):
            self._gestures.forget()
            self.finish_stroke()
            self.set_space_held(False)
        if kind in (QEvent.Type.Leave, QEvent.Type.Hide):
            if self._latched:
                self.finish_stroke()
            self._look_away()
            self.state.point(None)
        return self._keyboard.take(event) or super().event(event)

    def _cover(self) -> QRegion:
        region, state = super()._cover(), self.state
        handled = state.wet and not (self.closed or self.picking) and (self.arranging or self.tools.tool == "hand")
        self._frame = HandleFrame(state.wet, self.view, state.wet_move) if handled else None
        if self._frame:
            region += self._frame.covers
        if isinstance(self._drag, NameDrag):
            region += around(self.view.rect_of(self._drag.box), 10)
        return region + self._crosshair.covers(self.view) if self._crosshair.shown else region

    def _paint_over(self, painter: QPainter) -> None:
        super()._paint_over(painter)
        if self._frame:
            self._frame.paint(painter)
        if isinstance(self._drag, NameDrag):
            self._drag.paint(painter, self.view)
        if self._crosshair.shown:
            self._crosshair.paint(painter, self.view)


def _merge_moves(on: bool) -> None:
    """Qt merges mouse moves that queue up, which suits a pan but would turn a quick curve into a polygon."""
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents, on)
