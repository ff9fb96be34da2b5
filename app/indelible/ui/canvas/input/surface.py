"""The map's modes, and the life of one drag on it, whichever device made it. It keeps no game."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QPointF, Qt, Signal
from PySide6.QtWidgets import QWidget

from indelible.refusal import Refusal
from indelible.ui.canvas.hover_viewport import HoverViewport
from indelible.ui.canvas.input.arranging import ArrangeDrag
from indelible.ui.canvas.input.drag import Drag
from indelible.ui.canvas.input.ink_preview import InkPreview
from indelible.ui.canvas.input.moving import CarriedDie, Selection, Spot
from indelible.ui.canvas.smoothing import Sample
from indelible.ui.canvas.tools import Tools
from indelible.ui.canvas.view import as_rect
from indelible.world.scene import Die, Scene
from indelible.world.stroke import Box, Stroke

OFF_THE_PAPER = "That is off the edge of the paper. Start on the map, or add more paper."


class DrawingSurface(HoverViewport):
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
    arranging_changed = Signal(bool)
    # What a press would do has changed.
    mode_changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.tools = Tools(self)
        self.closed = self.arranging = self.space_held = False
        # The place that can be dragged. While it is `carried`, the next press puts it down.
        self.selection: Selection | None = None
        self.carried = False
        # Something is open over the map, so a click only closes it.
        self.covered = False
        self.drag: Drag | None = None
        # What the drag does in place of its ink, if it turns out to be a click.
        self._on_click: Callable[[], object] | None = None
        self._announced = False
        self._ink_preview: InkPreview | None = None
        self.tools.changed.connect(self._change_tool)

    def show_map(self, scene: Scene, wet: tuple[Stroke, ...]) -> None:
        if isinstance(self.drag, ArrangeDrag) and wet != self.state.wet:
            self.drop_drag()
        resized, redrawn = scene.sheet != self.state.scene.sheet, scene.marks != self.state.scene.marks
        if redrawn:
            self.deselect()
        self.state.show(scene, wet)
        self.set_arranging(self.arranging)
        self.tools.set_kind(scene.kind)
        if resized:
            self._keep_size()
        if self._pointed and not self.state.mark(self._pointed):
            self.look_away()

    @property
    def mid_drawing(self) -> bool:
        """A click then leaves ink, even on a name or a die."""
        return bool(self.state.wet) or (self.tools.stamp_due and not self.closed)

    def set_arranging(self, on: bool) -> None:
        """It ends by itself when there is no wet ink, on a press outside the frame, or with a change of tool."""
        if (on := on and bool(self.state.wet) and not self.closed) != self.arranging:
            self.finish_stroke()
            self.arranging = on
            self.arranging_changed.emit(on)
            self.mode_changed.emit()

    def set_picking(self, on: bool) -> None:
        if on != self.picking:
            self.finish_stroke()
            self.deselect()
            self.picking = on
            self.aim(None)
            self.mode_changed.emit()

    def set_closed(self, on: bool) -> None:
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
        self.state.names = on
        self.state.changed.emit()

    def set_light(self, colour: str | None) -> None:
        self.state.light = colour
        self.state.changed.emit()

    def set_reduced_motion(self, on: bool) -> None:
        self.state.reduced_motion = on

    def select(self, mark: int, carried: bool = False) -> None:
        self.selection, self.carried = Selection(self.state, mark, self.picked_at), carried
        self.highlight(mark)
        self.look_away()
        self.mode_changed.emit()

    def carry_die(self, die: Die, box: Box) -> None:
        self.selection, self.carried = CarriedDie(self.state, die, box), True
        self.look_away()
        self.mode_changed.emit()

    def deselect(self) -> None:
        self.covered = False
        if self.selection:
            self.selection, self.carried = None, False
            self.state.stamp, self.state.stamp_move = (), None
            self.highlight(None)
            self.state.changed.emit()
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
            self.selection.show_shifted(self.selection.shift_to(*self.view.to_map(at)))
            self.state.changed.emit()
        elif self.tools.tool == "pointer" and not self.picking:
            self.state.point(self.view.to_map(at))
        else:
            self.browse(at)

    def on_paper(self, x: float, y: float) -> bool:
        if not (on := as_rect(self.state.scene.sheet).contains(x, y)):
            self.hinted.emit(OFF_THE_PAPER)
        return on

    def start_drag(self, drag: Drag | None, start: Sample, on_click: Callable[[], object] | None = None) -> None:
        self.drag, self._on_click = drag, on_click
        self.state.changed.emit()
        if line := self.state.line:
            _merge_moves(False)
            self._ink_preview = InkPreview(self, line, start)

    def announce(self) -> None:
        """Says, once for each drag, that ink is on its way."""
        if not self._announced:
            self._announced = True
            self.stroke_began.emit()

    def finish_stroke(self) -> None:
        """End whatever is being drawn or dragged, and keep it."""
        drag, self.drag = self.drag, None
        if drag is None:
            return
        # Cleared without a repaint, so that the live line and its wet ink change places in one frame.
        self._clear_state()
        try:
            if self._on_click and not drag.strayed:
                self._on_click()
            elif strokes := drag.finish():
                self.ink(strokes)
        except Refusal as refusal:
            self.hinted.emit(str(refusal))
        finally:
            self.drop_drag()

    def drop_drag(self) -> None:
        self.drag, self._on_click, self._announced = None, None, False
        self._clear_state()
        _merge_moves(True)
        if self._ink_preview:
            self._ink_preview.end()
            self._ink_preview = None
        self.state.changed.emit()
        self.drag_ended.emit()

    def ink(self, strokes: tuple[Stroke, ...]) -> None:
        self.tools.stamp_due = False
        if not self._announced:
            self.stroke_began.emit()
        self.inked.emit(strokes)

    def _clear_state(self) -> None:
        self.state.line = self.state.stamp_move = self.state.wet_move = None
        self.state.stamp = ()

    def _change_tool(self) -> None:
        self.finish_stroke()
        self.set_arranging(False)
        self.deselect()
        self.state.point(None)
        self.mode_changed.emit()


def _merge_moves(on: bool) -> None:
    """Qt merges mouse moves that queue up, which suits a pan but would turn a quick curve into a polygon."""
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents, on)
