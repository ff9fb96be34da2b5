"""Holds the map's modes and the drag in progress, and emits the ink or move that the drag makes."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPointF, Signal

from indelible.refusal import Refusal
from indelible.ui.canvas.input.arranging import ArrangeDrag
from indelible.ui.canvas.input.drag import Drag
from indelible.ui.canvas.input.ink_preview import InkPreview
from indelible.ui.canvas.input.inking import LineDrag
from indelible.ui.canvas.input.moving import CarriedDie, Selection, Spot
from indelible.ui.canvas.input.stamping import StampDrag
from indelible.ui.canvas.map_widget import MapWidget
from indelible.ui.canvas.picker import Picker
from indelible.ui.canvas.smoothing import Sample
from indelible.ui.canvas.tools import Tools
from indelible.ui.canvas.view import as_rect
from indelible.world.scene import Die, Scene
from indelible.world.stroke import Box, Stroke


class Editor(QObject):
    stroke_began = Signal()
    # Any drag is over, whether it left ink or not.
    drag_ended = Signal()
    # A tuple of Strokes.
    inked = Signal(object)
    # A Matrix.
    wet_moved = Signal(object)
    # A Mark of the place, and how far across and down.
    place_moved = Signal(int, float, float)
    # A project's number, and its die's new centre.
    die_dragged = Signal(int, float, float)
    deselected = Signal()
    hinted = Signal(str)
    # A line was begun beyond this Side of the paper.
    missed_paper = Signal(str)
    arranging_changed = Signal(bool)
    # What a press would do has changed.
    mode_changed = Signal()

    def __init__(self, widget: MapWidget, picker: Picker, tools: Tools) -> None:
        super().__init__(widget)
        self._widget, self._picker, self._tools = widget, picker, tools
        self._state = widget.state
        self.closed = self.arranging = self.space_held = False
        # The place that can be dragged. While it is `carried`, the next press puts it down.
        self.selection: Selection | None = None
        self.carried = False
        # Something is open over the map, so a click only closes it.
        self.covered = False
        self.drag: Drag | None = None
        # What the drag does in place of its ink, if it turns out to be a click.
        self.on_click: Callable[[], object] | None = None
        self._announced = False
        self._ink_preview: InkPreview | None = None
        self._tools.changed.connect(self._change_tool)

    def show_map(self, scene: Scene, wet: tuple[Stroke, ...]) -> None:
        if isinstance(self.drag, ArrangeDrag) and wet != self._state.wet:
            self.cancel_drag()
        resized, changed = scene.sheet != self._state.scene.sheet, scene.marks != self._state.scene.marks
        if changed:
            self.deselect()
        self._state.show(scene, wet)
        self.set_arranging(self.arranging)
        self._tools.set_kind(scene.kind)
        if resized:
            self._widget.reframe()
        self._picker.clear_missing_mark()

    @property
    def mid_drawing(self) -> bool:
        """Whether a drawing is under way, so that a click leaves ink even on a name or a die."""
        return bool(self._state.wet) or (self._tools.stamp_due and not self.closed)

    def needs_every_move(self) -> bool:
        """Whether the way that the pointer takes matters, and not only where it ends."""
        return isinstance(self.drag, LineDrag | StampDrag)

    def set_arranging(self, on: bool) -> None:
        """Shows or hides the handles of the wet ink. They go with the ink, or with a change of tool."""
        if (on := on and bool(self._state.wet) and not self.closed) != self.arranging:
            self.finish_stroke()
            self.arranging = on
            self.arranging_changed.emit(on)
            self.mode_changed.emit()

    def set_picking(self, on: bool) -> None:
        if on != self._picker.picking:
            self.finish_stroke()
            self.deselect()
            self._picker.picking = on
            self._picker.aim(None)
            self.mode_changed.emit()

    def set_closed(self, on: bool) -> None:
        """Forbids or allows drawing, which the past and a read-only game do not take."""
        if on != self.closed:
            self.finish_stroke()
            self.deselect()
            self.closed = on
            self.set_arranging(False)
            self.mode_changed.emit()

    def set_space_held(self, held: bool) -> None:
        if held != self.space_held:
            self.space_held = held
            self.mode_changed.emit()

    def set_names(self, on: bool) -> None:
        self._state.names = on
        self._state.changed.emit()

    def set_light(self, colour: str | None) -> None:
        """Sets the colour of the Age or season along the paper's edge."""
        self._state.light = colour
        self._state.changed.emit()

    def set_reduced_motion(self, on: bool) -> None:
        self._state.reduced_motion = on

    def select(self, mark: int, carried: bool = False) -> None:
        self.selection, self.carried = Selection(self._state, mark, self._picker.picked_at), carried
        self._picker.highlight(mark)
        self._picker.clear_hover()
        self.mode_changed.emit()

    def carry_die(self, die: Die, box: Box) -> None:
        self.selection, self.carried = CarriedDie(self._state, die, box), True
        self._picker.clear_hover()
        self.mode_changed.emit()

    def deselect(self) -> None:
        self.covered = False
        if self.selection:
            self.selection, self.carried = None, False
            self._state.stamp, self._state.stamp_move = (), None
            self._picker.highlight(None)
            self._state.changed.emit()
            self.mode_changed.emit()
        self.deselected.emit()

    def move_selection(self, by: Spot) -> None:
        if selection := self.selection:
            self.deselect()
            if isinstance(selection, CarriedDie):
                x, y = selection.box.centre
                self.die_dragged.emit(selection.die.project, x + by[0], y + by[1])
            else:
                self.place_moved.emit(selection.mark, *by)

    def hover(self, at: QPointF) -> None:
        if self.selection and self.carried:
            self.selection.show_shifted(self.selection.shift_to(*self._widget.view.to_map(at)))
            self._state.changed.emit()
        elif self._tools.tool == "pointer" and not self._picker.picking:
            self._state.point(self._widget.view.to_map(at))
        else:
            self._picker.hover(at)

    def on_paper(self, x: float, y: float) -> bool:
        sheet = self._state.scene.sheet
        if not (on := as_rect(sheet).contains(x, y)):
            beyond = {
                "left": sheet.left - x,
                "top": sheet.top - y,
                "right": x - sheet.right,
                "bottom": y - sheet.bottom,
            }
            self.missed_paper.emit(max(beyond, key=beyond.__getitem__))
        return on

    def start_drag(self, drag: Drag | None, start: Sample, on_click: Callable[[], object] | None = None) -> None:
        self.drag, self.on_click = drag, on_click
        self._state.changed.emit()
        if line := self._state.line:
            self._ink_preview = InkPreview(self._widget, line, start)

    def announce_stroke(self) -> None:
        """Emits `stroke_began`, once for each drag."""
        if not self._announced:
            self._announced = True
            self.stroke_began.emit()

    def finish_stroke(self) -> None:
        """Ends whatever is being drawn or dragged, and keeps it."""
        drag, self.drag = self.drag, None
        if drag is None:
            return
        # Cleared without a repaint, so that the live line and its wet ink change places in one frame.
        self._clear_state()
        try:
            if self.on_click and not drag.has_moved:
                self.on_click()
            elif strokes := drag.finish():
                self.ink(strokes)
        except Refusal as refusal:
            self.hinted.emit(str(refusal))
        finally:
            self.cancel_drag()

    def cancel_drag(self) -> None:
        """Ends the drag and keeps nothing of it."""
        self.drag, self.on_click, self._announced = None, None, False
        self._clear_state()
        if self._ink_preview:
            self._ink_preview.end()
            self._ink_preview = None
        self._state.changed.emit()
        self.drag_ended.emit()

    def ink(self, strokes: tuple[Stroke, ...]) -> None:
        """Emits strokes as new wet ink."""
        self._tools.stamp_due = False
        if not self._announced:
            self.stroke_began.emit()
        self.inked.emit(strokes)

    def _clear_state(self) -> None:
        self._state.line = self._state.stamp_move = self._state.wet_move = None
        self._state.stamp = ()

    def _change_tool(self) -> None:
        self.finish_stroke()
        self.set_arranging(False)
        self.deselect()
        self._state.point(None)
        self.mode_changed.emit()
