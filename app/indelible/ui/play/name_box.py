"""The box that appears with wet ink: name it, undo it, move it, or say what it changes."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence

from indelible.games.chronicle import mark_name
from indelible.games.core.commands import NameMark
from indelible.games.core.ink import AddInk, ClearInk, RedoInk, UndoInk
from indelible.games.core.players import WriteNote
from indelible.games.core.table import AnyTable
from indelible.ui.canvas.canvas import Canvas
from indelible.ui.controller import GameController
from indelible.ui.widgets.controls import ENTER, Button, IconButton
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import Floating, column, row
from indelible.ui.widgets.popup import offer
from indelible.world.marks import Mark
from indelible.world.stroke import bounds
from indelible.world.wet import Wet

WIDTH, LEAST_WIDTH = 620, 430
SMALL_MARK = 500
MARGIN = 12


class NameField(TextField):
    """Leaves Undo and Redo to the box, which knows whether ink or typing came last."""

    undone = Signal()
    redone = Signal()

    def __init__(self) -> None:
        super().__init__("Name it", size=22)
        self._composing = False

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.matches(QKeySequence.StandardKey.Undo):
                self.undone.emit()
                return True
            if event.matches(QKeySequence.StandardKey.Redo):
                self.redone.emit()
                return True
            if event.key() in ENTER and self._composing:
                return True
        return super().event(event)


class NameBox(Floating):
    closed = Signal()

    def __init__(self, controller: GameController, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._controller, self._canvas = controller, canvas
        self._changes: int | None = None
        self._author: int | None = None
        # What Undo and Redo will meet, latest last: the text to go back to, or None for ink.
        self._done: list[str | None] = []
        self._undone: list[str | None] = []
        self._text = ""
        self._rewinding = False
        # The ink just after Clear, and the name that went with it.
        self._cleared: tuple[Wet | None, str] = (None, "")
        # The Mark that the wet ink lies on, which it may well be changing.
        self._under: Mark | None = None
        self._declined = False
        # Pixels at the left of the map that a sheet covers.
        self._inset = 0
        self.field = NameField()
        self.field.entered.connect(self.dry)
        self.field.undone.connect(self.undo)
        self.field.redone.connect(self.redo)
        self.field.textEdited.connect(self._typed)
        self._arrange = IconButton("resize", "Move, shrink or turn the drawing", self._toggle_arranging)
        self._arrange.setCheckable(True)
        self._flip = Button("Flip the sea", self._flip_coast, "quiet", icon="waves", size=14)
        self._link = Button("", self._pick_changed, "quiet", icon="link-variant", size=14)
        self._by = Button("", self._choose_author, "quiet", icon="account-outline", tip="Who drew it", size=14)
        self._by.setMaximumWidth(130)
        undo, redo = Button("Undo", self.undo, "quiet", icon="undo", size=14), IconButton("redo", "Redo", self.redo)
        undo.repeats = redo.repeats = True
        tools = row(
            undo,
            redo,
            Button("Clear", self.clear, "quiet", icon="close", size=14),
            self._arrange,
            self._link,
            None,
            self._by,
            spacing=0,
        )
        self.setLayout(
            column(row(self.field, self._flip, Button("Ink it", self.dry, "gold", size=17)), tools, spacing=2, margin=8)
        )
        canvas.arranging_changed.connect(self._arrange.setChecked)
        canvas.stroke_began.connect(self.open)
        controller.moved.connect(self._note_ink)
        controller.closing.connect(self._keep_half_name)
        if controller.table.world.wet:
            self._text = controller.table.note(self._half_name_key())
            self.field.setText(self._text)

    def open(self) -> None:
        if self.isHidden():
            self._show_details()
            self.place()
            self.show()
        self.field.setFocus()

    def refresh(self) -> None:
        if self._controller.table.world.wet and self._controller.view.turn is None:
            self._show_details()
            self.place()
            if self.isHidden():
                self.open()
        elif not self.isHidden():
            self.closed.emit()
            self.hide()

    def make_room(self, pixels: int) -> None:
        self._inset = pixels
        self.place()

    def place(self) -> None:
        """At the foot of the map, or at its head if the ink is in the way."""
        canvas = self._canvas
        self.fit(min(WIDTH, max(LEAST_WIDTH, canvas.width() - self._inset - 2 * MARGIN)))
        left = min((self._inset + canvas.width() - self.width()) // 2, canvas.width() - self.width())
        foot = self.rect().translated(left, canvas.height() - self.height() - MARGIN)
        head = foot.translated(0, MARGIN - foot.top())
        ink = (
            canvas.view.rect_of(bounds(canvas.state.wet) if canvas.state.wet else canvas.view.area)
            .toRect()
            .adjusted(-30, -30, 30, 30)
        )
        self.move((head if ink.intersects(foot) and not ink.intersects(head) else foot).topLeft())

    def dry(self) -> None:
        self._canvas.finish_stroke()
        controller = self._controller
        if controller.send(NameMark(self.field.text(), self._changes, self._author, controller.next_layer)):
            self._forget()
            if controller.prompt.step in ("beginning", "detail") and controller.settings.hints:
                controller.hinted.emit("Inked. Draw more, or press Done.")

    def dry_if_named(self) -> None:
        """Set-up's Done dries ink without a name, but must not drop one that has been typed."""
        if self._controller.table.play.setting_up and self._controller.table.world.wet and self.field.text().strip():
            self.dry()

    def clear(self) -> None:
        typed = self.field.text()
        if self._controller.send(ClearInk()):
            self._forget()
            self._cleared = (self._controller.table.world.wet, typed)

    def undo(self) -> None:
        cleared, typed = self._cleared
        unclears = self._controller.table.world.wet is cleared
        self._rewind(self._done, self._undone, UndoInk())
        if unclears:
            self._text = typed
            self.field.setText(typed)

    def redo(self) -> None:
        self._rewind(self._undone, self._done, RedoInk())

    def _rewind(self, source: list[str | None], target: list[str | None], command: UndoInk | RedoInk) -> None:
        self._canvas.finish_stroke()
        text = source.pop() if source else None
        if text is not None:
            target.append(self._text)
            self._text = text
            self.field.setText(text)
            return
        self._rewinding = True
        if self._controller.send(command):
            target.append(None)
        self._rewinding = False

    def _typed(self, text: str) -> None:
        if not self._done or self._done[-1] is None:
            self._done.append(self._text)
        self._text = text
        self._undone.clear()

    def _note_ink(self, before: AnyTable) -> None:
        table = self._controller.table
        if len(table.world.marks) > len(before.world.marks) or table.turn != before.turn:
            self._forget()
        elif table.world.wet is not before.world.wet and not self._rewinding:
            self._done.append(None)
            self._undone.clear()

    def _half_name_key(self) -> str:
        table = self._controller.table
        return table.note_key(table.turn, f"wet-{len(table.world.marks)}")

    def _keep_half_name(self) -> None:
        table, key = self._controller.table, self._half_name_key()
        if table.world.wet and self.field.text() != table.note(key):
            self._controller.send(WriteNote(key, self.field.text()))

    def _lies_on(self) -> Mark | None:
        state = self._canvas.state
        if not state.wet or self._declined or self._controller.table.play.setting_up:
            return None
        mark = state.painter.mark_at(*bounds(state.wet).centre, 12)
        box = mark and state.painter.extent(mark)
        return mark if mark and mark.name and box and max(box.width, box.height) < SMALL_MARK else None

    def _forget(self) -> None:
        self._declined = False
        self._changes = self._author = None
        self._done, self._undone, self._text = [], [], ""
        self.field.clear()

    def _show_details(self) -> None:
        table, player = self._controller.table, self._controller.prompt.player if self._author is None else self._author
        changed = table.world.mark(self._changes) if self._changes else None
        self._under = None if changed else self._lies_on()
        offered = f"Changes {self._under.name}?" if self._under else "Changes something?"
        self._link.set_label(f"Changes {mark_name(changed)}  ×" if changed else offered)
        self._link.setCheckable(changed is not None)
        self._link.setChecked(changed is not None)
        self._link.setVisible(bool(table.world.marks))
        self._flip.setVisible(self._ends_in_open_coast())
        self._by.set_label("Everyone" if player is None else table.players[player].name)
        self.field.setPlaceholderText("Name it, if you like" if table.play.setting_up else "Type its name, then Enter")

    def _ends_in_open_coast(self) -> bool:
        wet = self._canvas.state.wet
        if not wet or wet[-1].pen != "coast":
            return False
        from indelible.drawing.pens.shore import has_two_sides

        return has_two_sides(wet[-1])

    def _flip_coast(self) -> None:
        from indelible.drawing.pens.shore import flipped

        *earlier, coast = self._canvas.state.wet
        self._controller.send(AddInk((*earlier, flipped(coast)), instead=True))

    def _toggle_arranging(self) -> None:
        self._canvas.set_arranging(not self._canvas.arranging)
        if self._canvas.arranging and self._arrange.hasFocus():
            self._canvas.setFocus()

    def _pick_changed(self) -> None:
        if self._changes:
            self._declined = True
            self._set_changes(None)
        elif self._under:
            self._set_changes(self._under.id)
        else:
            self._controller.pick(self._set_changes)

    def _set_changes(self, mark: int | None) -> None:
        self._changes = mark
        self._show_details()
        self.field.setFocus()

    def _choose_author(self) -> None:
        offer(self._by, {player.id: player.name for player in self._controller.table.present}, self._set_author)

    def _set_author(self, player: int) -> None:
        self._author = player
        self._show_details()
