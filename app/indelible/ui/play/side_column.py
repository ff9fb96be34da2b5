"""The column beside the map: the players, the step that is due, its gold control, and the books."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLayout, QWidget

from indelible.ui.games.panel import Panel
from indelible.ui.play.beginning import Beginning
from indelible.ui.play.card import TurnOver
from indelible.ui.play.hints import FirstTimeHints
from indelible.ui.play.players import seats
from indelible.ui.play.reminders import house_rule, reminders
from indelible.ui.play.step import StepView
from indelible.ui.widgets.controls import Button, Text, magnified
from indelible.ui.widgets.fields import Notes, TextField, half_typed, retype
from indelible.ui.widgets.layouts import RoundedPanel, Slot, column, holding, needed_height, scrolling

GAP = 8
GOLD_HEIGHT = 48
LEAST_BOOKS = 84


class SideColumn(QWidget):
    def __init__(self, panel: Panel, before_step: Callable[[], object], reopened: bool) -> None:
        super().__init__()
        self._controller = controller = panel.controller
        self._panel, self._before_step = panel, before_step
        self._beginning, self._first_hints = Beginning(controller), FirstTimeHints(controller.settings)
        self._reopened_at = (
            controller.table.play if reopened and controller.table.turn and not controller.table.play.over else None
        )
        self._type = (20, 1.0, False)
        self._half_choices = 0
        self._view: StepView | None = None
        self._seats, self._step, self._hint, self._books = Slot(), Slot(), Slot(), Slot()
        self._upper = scrolling(self._step)
        self._lower = scrolling(holding(column(self._hint, self._books, None, spacing=0)))
        self.gold = Button("", self._press_gold, "gold", size=17)
        for part in (self._seats, self._upper, self.gold, self._lower):
            part.setParent(self)
        panel.changed.connect(self._show_half_choice)
        self._step.installEventFilter(self)

    def set_type(self, card_pixels: int, magnification: float, short: bool) -> None:
        self._type = (card_pixels, magnification, short)
        self.gold.set_size(round(17 * magnification))
        if self._view:
            self.refresh()

    def refresh(self) -> None:
        """Each part is rebuilt only when what it shows has changed: ink and notes change many times a turn."""
        controller, panel = self._controller, self._panel
        table, play = controller.table, controller.table.play
        hint = self._first_hints.hint(table.game, controller.prompt.step)
        was_typing = bool(
            self._view and self._view.first_field and self.window().focusWidget() is self._view.first_field
        )
        seated = (table.players, controller.prompt.player, play.setting_up, play.over)
        with magnified(self._type[1]):
            rebuilt = [
                slot.keep_showing((shows, self._type), build)
                for slot, shows, build in (
                    (self._seats, seated, lambda: seats(controller, panel.has_contempt)),
                    (self._step, self._step_shows(), self._build_step),
                    (self._hint, hint, lambda: _hint(hint)),
                    (self._books, (panel.tracked(), house_rule(table), play.over), self._build_books),
                )
            ]
        if any(rebuilt):
            self._chain_tabs()
            self._arrange()
            if was_typing:
                self.take_focus()
        # While ink is wet, the gold control is the one that dries it.
        if (self.gold.look == "plain") != bool(table.world.wet):
            self.gold.look = "plain" if table.world.wet else "gold"
            self.gold.update()

    def press_enter(self) -> None:
        """Enter presses the gold control. Where there is a choice instead, it leads to the first one."""
        if self._controller.table.play.over and (field := self._next_field()):
            # The closing asks several questions.
            field.setFocus()
        elif not self.gold.isHidden():
            self.gold.click()
        elif self._controller.prompt.needs_mark:
            self._controller.asked.emit("keyboard-pen")
        elif choices := [button for button in self._step.findChildren(QAbstractButton) if button.isVisible()]:
            choices[0].setFocus(Qt.FocusReason.TabFocusReason)

    def _next_field(self) -> QWidget | None:
        fields = [w for w in self._step.findChildren(QWidget) if isinstance(w, TextField | Notes) and w.isVisible()]
        return next((after for field, after in pairwise(fields) if field.hasFocus()), None)

    def take_focus(self) -> bool:
        """Typing goes straight into the step's field, if it has one."""
        if field := self._view and self._view.first_field:
            field.setFocus()
        return bool(field)

    def _press_gold(self) -> None:
        if gold := self._view and self._view.gold:
            self._before_step()
            gold[1]()

    def _show_half_choice(self) -> None:
        self._half_choices += 1
        self.refresh()

    def _step_shows(self) -> object:
        controller, table = self._controller, self._controller.table
        world = table.world
        named = [(mark.name, mark.fog) for mark in world.marks]
        stated = (
            table.play,
            table.replaced,
            table.veiled_notes,
            world.paper,
            world.picture,
            controller.session.read_only,
        )
        return controller.prompt, named, stated, self._half_choices

    def _build_step(self) -> QWidget:
        controller, before = self._controller, self._view
        controller.flush_fields()
        if (focus := QApplication.focusWidget()) and self.isAncestorOf(focus) and (page := self.parentWidget()):
            page.setFocus()
        play = controller.table.play
        view = self._view = StepView(
            self._panel, self._beginning, self._type[0], self._type[2], play is self._reopened_at
        )
        if before and before.task == view.task:
            retype(view, half_typed(before))
        self.gold.set_label(view.gold[0] if view.gold else "")
        self.gold.setVisible(view.gold is not None)
        self.gold.update()
        self._upper.verticalScrollBar().setValue(0)
        is_new = before and view.face and (not before.face or before.face.key != view.face.key)
        if view.card and is_new and not controller.settings.reduced_motion:
            TurnOver(view.card)
        return view

    def _build_books(self) -> QLayout:
        return column(*reminders(self._controller), *self._panel.tracker(), spacing=4)

    def _chain_tabs(self) -> None:
        """New widgets join the end of the Tab order; put them back in reading order."""
        chain: list[QWidget] = []
        for holder in (self._seats, self._step, None, self._books):
            found = holder.findChildren(QWidget) if holder else [self.gold]
            chain += [w for w in found if w.focusPolicy() & Qt.FocusPolicy.TabFocus and w.isVisibleTo(self)]
        for first, second in pairwise(chain):
            self.setTabOrder(first, second)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A step grows as a note is typed or effects are picked."""
        if event.type() == QEvent.Type.LayoutRequest:
            self._arrange()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """The card and its step come first. The books scroll in what is left."""
        width = self.width()
        self._seats.setGeometry(0, 0, width, self._seats.sizeHint().height())
        top = self._seats.height() + GAP
        height = round(GOLD_HEIGHT * self._type[1])
        gold = 0 if self.gold.isHidden() else height + GAP
        room = self.height() - top - gold
        needed = needed_height(self._step, width)
        upper = needed if needed <= room else max(0, room - LEAST_BOOKS * (not self._controller.table.play.over))
        self._upper.setGeometry(0, top, width, upper)
        self.gold.setGeometry(0, top + upper + GAP, width, height)
        top += upper + gold + GAP
        self._lower.setGeometry(0, top, width, max(0, self.height() - top))


def _hint(words: str) -> QLayout | None:
    if not words:
        return None
    return column(RoundedPanel(column(Text(f"Hint: {words}", 15), margin=9), "frame", "muted"), GAP, spacing=0)
