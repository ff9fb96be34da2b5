"""The box that appears with wet ink: name it, undo it, move it, or say what it changes."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from indelible import worker
from indelible.drawing.catalogue import stamp_size
from indelible.drawing.coast_sides import flipped, with_sides
from indelible.games.core.ink import AddInk
from indelible.ui.canvas.canvas import Canvas
from indelible.ui.canvas.input.arranging import arranged
from indelible.ui.canvas.input.inking import zoom_width_factor
from indelible.ui.canvas.input.stamping import side_of
from indelible.ui.controller import GameController
from indelible.ui.play.name_field import NameField
from indelible.ui.play.next_mark import Intent, NextMark
from indelible.ui.play.offers import Offer, is_one_dot, offer_for
from indelible.ui.widgets.change_labels import CHANGES, change_label, open_changes, place_title
from indelible.ui.widgets.controls import TARGET, Button, IconButton, Text
from indelible.ui.widgets.layouts import Floating, Slot, column, flowing, row
from indelible.ui.widgets.popup import offer
from indelible.world.marks import Change
from indelible.world.scene import WET_MARK
from indelible.world.stroke import MIN_WIDTH, bounds

WIDTH, LEAST_WIDTH = 860, 600
# Narrower than this, the buttons show only their icons.
ROOMY = 780
# A plain drawing that is this many times a stamp's size can be shrunk to it.
OVERSIZE = 1.6
PADDING = 3
# The offered changes keep this far from the ink, to leave room for the next stroke.
CLEAR_OF_INK = 40


class NameBox(Floating):
    """It hangs under the map, over the strip's top. Only what the strip has no room for lies over the map."""

    closed = Signal()
    placed = Signal()
    # A dot on a place turned out to be a click on it: one of its Marks, and the change.
    dot_meant = Signal(int, str)

    def __init__(self, controller: GameController, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._controller, self._canvas, self._edge = controller, canvas, "gold"
        # Where on the page the players' seats end.
        self.seats_end: Callable[[], int] = lambda: 0
        # How far down the page it may reach, and leave the trays in sight.
        self.lowest: Callable[[], int] = lambda: canvas.window().height()
        self.next = NextMark(controller, self)
        self.field = NameField()
        self.field.setMinimumWidth(130)
        self.field.entered.connect(self.dry)
        self.field.undone.connect(self.undo)
        self.field.redone.connect(self.redo)
        self.field.textEdited.connect(self.next.typed)
        self._ink_it = Button("Ink it", self.dry, "gold", size=17)
        self._ink_it.setFixedSize(76, TARGET + 2)
        self._flip = _quiet("Flip", self._flip_coast, "waves", "Flip: put the water on the other side")
        self._shrink = _quiet("Shrink", self._shrink_ink, "arrow-collapse-all", "Shrink it to the size of a stamp")
        self._undo = _quiet("Undo", self.undo, "undo", "Undo")
        self._clear = _quiet("Clear", self.clear, "close", "Clear the wet ink")
        self._redo = IconButton("redo", "Redo", self.redo)
        self._undo.repeats = self._redo.repeats = self._flip.repeats = True
        self._arrange = IconButton("cursor-move", "Move, size or turn the drawing", self._toggle_arranging)
        self._arrange.setCheckable(True)
        self._link = IconButton("link-variant", "It changes another place…", self._pick_place)
        self._by = _quiet("", self._choose_author, "account-outline", "Who drew it")
        self._by.setMaximumWidth(120)
        self._choices = Slot()
        self._chips: list[QWidget] = []
        tools = (self._flip, self._shrink, self._undo, self._redo, self._clear, self._arrange, self._link, self._by)
        self._line = line = row(self.field, 6, self._ink_it, 4, *tools, spacing=0)
        line.setStretch(0, 1)
        self.setLayout(column(self._choices, line, spacing=2, margin=PADDING))
        self.next.changed.connect(self.refresh)
        canvas.editor.arranging_changed.connect(self._arrange.setChecked)
        canvas.editor.stroke_began.connect(self.open)
        canvas.editor.drag_ended.connect(self._close_if_empty)

    def open(self) -> None:
        if self.isHidden():
            if (page := self._canvas.parentWidget()) and page is not self.parentWidget():
                self.setParent(page)
            self._show_details()
            self.show()
            self.place()
        self.field.setFocus()

    def refresh(self) -> None:
        if self.field.text() != self.next.name:
            self.field.setText(self.next.name)
        if self.next.begun and self._controller.view.turn is None:
            if self.isHidden():
                self.open()
            else:
                self._show_details()
                self.place()
        elif not self.isHidden() and not self._canvas.state.line:
            self.hide()
            self._show_details()
            self.closed.emit()

    def _close_if_empty(self) -> None:
        """It opens as a line begins, and that line may come to nothing."""
        if not self.next.begun:
            self.refresh()

    def place(self) -> None:
        """If it is too tall for the room under the map and would hide some of the ink, it goes to the head."""
        canvas, page = self._canvas, self.parentWidget()
        if page is None or self.isHidden():
            return
        corner = canvas.mapTo(page, QPoint())
        width = min(WIDTH, canvas.width())
        beside_seats = corner.x() + canvas.width() - self.seats_end()
        if beside_seats >= LEAST_WIDTH:
            width = min(width, beside_seats)
        for button in (self._flip, self._shrink, self._undo, self._clear, self._by):
            button.shows_label = width >= ROOMY or button in (self._flip, self._shrink)
            button.updateGeometry()
        self.fit(width)
        # At the right, which leaves the players' seats in reach.
        left = corner.x() + canvas.width() - width
        under_map = corner.y() + canvas.height() + self._line.sizeHint().height() + 2 * PADDING
        foot = self.rect().translated(left, min(under_map, self.lowest()) - self.height())
        head = foot.translated(0, corner.y() - foot.top())
        wet = canvas.state.wet
        ink = canvas.view.rect_of(bounds(wet)).toAlignedRect().translated(corner).adjusted(0, 0, 1, 1) if wet else None
        if ink and not self._choices.isHidden() and not ink.intersects(head.adjusted(0, 0, 0, CLEAR_OF_INK)):
            ink.adjust(-CLEAR_OF_INK, 0, CLEAR_OF_INK, CLEAR_OF_INK)
        self.move((head if ink and ink.intersects(foot) and not ink.intersects(head) else foot).topLeft())
        self.placed.emit()

    def begin(self, intent: Intent) -> None:
        self.next.intend(intent)
        self.field.setFocus()

    def dry(self) -> None:
        self._canvas.editor.finish_stroke()
        controller = self._controller
        dried = self.next.dry(self.field.whole_text())
        if dried and controller.prompt.step in ("beginning", "detail") and controller.settings.hints:
            controller.hinted.emit("Inked. Draw more, or press Done.")

    def dry_if_named(self) -> None:
        """Set-up's Done dries ink without a name, but must not drop one that has been typed."""
        table = self._controller.table
        if table.play.setting_up and table.world.wet and self.field.whole_text().strip():
            self.dry()

    def clear(self) -> None:
        self.next.clear()

    def undo(self) -> None:
        self._canvas.editor.finish_stroke()
        self.next.undo()

    def redo(self) -> None:
        self._canvas.editor.finish_stroke()
        self.next.redo()

    def cancel(self) -> bool:
        """Gives up a change or a name that has no ink. False if there is none."""
        if cancels := self.next.begun and not self._controller.table.world.wet:
            self.next.forget()
        return cancels

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() == Qt.Key.Key_Escape and self.cancel())

    def _offer(self) -> Offer | None:
        harms = self._controller.harms
        if place := self.next.place:
            return Offer(place, open_changes(harms.condition_of(place)))
        in_set_up = self._controller.table.play.setting_up
        return None if in_set_up or self.next.intent.spot else offer_for(self._canvas, harms)

    def _show_details(self) -> None:
        table, state, intent = self._controller.table, self._canvas.state, self.next.intent
        offered = self._offer()
        condition = offered and self._controller.harms.condition_of(offered.place)
        shows = offered and (offered.place.id, offered.place.name, condition, offered.changes, intent)
        if self._choices.keep_showing(shows, lambda: offered and self._build_choices(offered)):
            self._choices.setVisible(offered is not None)
            for before, after in pairwise([self.field, *(self._chips if offered else ()), self._ink_it]):
                self.setTabOrder(before, after)
        for button in (self._undo, self._arrange):
            button.setVisible(bool(state.wet) or not self.next.begun)
        self._redo.setVisible(table.world.wet.undone is not None)
        self._link.setVisible(bool(table.world.marks) and not table.play.setting_up and not intent.spot)
        self._flip.setVisible(self._flippable() is not None)
        self._shrink.setVisible(self._oversize() > OVERSIZE)
        player = self._controller.prompt.player if self.next.author is None else self.next.author
        self._by.set_label("Everyone" if player is None else table.players[player].name)
        self.field.setPlaceholderText(self._question())

    def _question(self) -> str:
        place, intent = self.next.place, self.next.intent
        if intent.spot:
            return "Name this spot, then Enter"
        if place and intent.change == "renamed":
            return "Its new name, then Enter" if place.name else "Its name, then Enter"
        if place and place.name:
            return "Enter, or type a new name"
        return "Type its name, then Enter" if self._controller.prompt.needs_name else "Name it, or just Enter"

    def _build_choices(self, offered: Offer) -> QLayout:
        place, intent = offered.place, self.next.intent
        condition = self._controller.harms.condition_of(place)
        title = Text(f"{place_title(place)}…", 20, "accent", serif=True, wrap=False)
        title.setFixedSize(min(title.sizeHint().width(), 190), TARGET)
        self._chips = []
        for change in offered.changes:
            label = change_label(change, place, condition).replace("…", " this" if self._canvas.state.wet else "…")
            chip = Button(label, partial(self._choose, place.latest.id, change), tip=CHANGES[change].tip, size=15)
            chip.setCheckable(True)
            chip.setChecked(change == intent.change)
            self._chips.append(chip)
        if intent.changes:
            self._chips.append(IconButton("close", "It changes nothing", partial(self.begin, Intent())))
        parts = [title, *self._chips]
        if len(self._chips) < len(open_changes(condition)) and self._canvas.width() >= ROOMY:
            parts.append(otherwise := Text("Or none: it is a place of its own.", 14, "muted", wrap=False))
            otherwise.setFixedHeight(TARGET)
        return row(8, flowing(parts), spacing=0)

    def _choose(self, mark: int, change: Change) -> None:
        wet = self._canvas.state.wet
        if change == self.next.intent.change and wet:
            self.begin(Intent())
        elif not wet or (is_one_dot(wet) and not self.next.intent.changes):
            self.dot_meant.emit(mark, change)
        else:
            self.begin(Intent(mark, change))

    def _pick_place(self) -> None:
        self._controller.pick(lambda mark: self.begin(Intent(mark)))

    def _flippable(self) -> int | None:
        """Which wet stroke is the latest coast."""
        wet = self._canvas.state.wet
        return next((n for n in reversed(range(len(wet))) if wet[n].pen == "coast"), None)

    def _flip_coast(self) -> None:
        coast, wet = self._flippable(), self._controller.table.world.wet
        state = self._canvas.state
        shown = worker.call(partial(with_sides, state.scene.with_wet(wet.strokes, state.wet_link), WET_MARK))
        strokes = tuple(flipped(shown[n]) if n == coast else stroke for n, stroke in enumerate(wet.strokes))
        self._controller.send(AddInk(strokes, instead=True, groups=wet.groups))

    def _oversize(self) -> float:
        """How many times a stamp's size the wet ink is, if it is a plain drawing."""
        canvas = self._canvas
        pens = {stroke.pen for stroke in canvas.state.wet}
        if "pen" not in pens or pens - {"pen", "dotted", "wash", "stamp"} or self._controller.table.world.wet.groups:
            return 0
        return side_of(canvas.state.wet) / (
            stamp_size(canvas.tools.kind, "settlements") * zoom_width_factor(canvas.view)
        )

    def _shrink_ink(self) -> None:
        """A trackpad draws large things well and small things badly."""
        state = self._canvas.state
        smaller = arranged(bounds(state.wet), state.scene.sheet, size=1 / self._oversize())
        # The lines keep most of their weight, so that it sits well beside a stamp.
        strokes = tuple(
            replace(stroke.moved(smaller), width=max(stroke.width * 0.8, MIN_WIDTH)) for stroke in state.wet
        )
        self._controller.send(AddInk(strokes, instead=True))
        self._canvas.editor.set_arranging(True)
        self._controller.hinted.emit("Drag it to where it belongs.")
        self.field.setFocus()

    def _toggle_arranging(self) -> None:
        self._canvas.editor.set_arranging(not self._canvas.editor.arranging)
        if self._canvas.editor.arranging and self._arrange.hasFocus():
            self._canvas.setFocus()

    def _choose_author(self) -> None:
        offer(self._by, {player.id: player.name for player in self._controller.table.present}, self.next.set_author)


def _quiet(label: str, on_press: Callable[[], object], icon: str, tip: str) -> Button:
    return Button(label, on_press, "quiet", icon=icon, tip=tip, size=14)
