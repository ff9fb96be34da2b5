"""The column beside the map: the card, the step that is due, its gold control, and the dice."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from time import monotonic

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from indelible.ui.games.panel import Panel
from indelible.ui.play.beginning import Beginning
from indelible.ui.play.card import FOLDED, LEAST_TYPE, TurnOver
from indelible.ui.play.hints import FirstTimeHints, hint_box
from indelible.ui.play.reminders import house_rule, may_be_stuck, reminders, twist_reminders
from indelible.ui.play.step import StepView
from indelible.ui.widgets.controls import Button, magnified
from indelible.ui.widgets.fields import half_typed, retype
from indelible.ui.widgets.layouts import Slot, TileGrid, discard, needed_height, row, scrolling

GAP, GOLD_HEIGHT = 6, 46
CARD_TYPE, TABLE_MODE_CARD_TYPE, COMFORTABLE_TYPE = 24, 27, 17
DOUBLE_ENTER_SECONDS = 0.6


class SideColumn(QWidget):
    def __init__(self, panel: Panel, before_step: Callable[[], object]) -> None:
        super().__init__()
        self._controller = controller = panel.controller
        self._panel, self._before_step = panel, before_step
        self._beginning, self._first_hints = Beginning(controller), FirstTimeHints(controller.settings)
        self._zoom, self._largest_type = 1.0, CARD_TYPE
        self._half_choices = 0
        self._brief_note_ended = -math.inf
        self._view: StepView | None = None
        self._step, self._tracker, self._dice = Slot(), Slot(), TileGrid(())
        # Hints and reminders, each shown only if there is room for all of it.
        self._asides: list[QWidget] = []
        self._asides_show: object = None
        self._upper, self._lower = scrolling(self._step), scrolling(self._tracker)
        self.gold = Button("", self._press_gold, "gold", size=17)
        self._ways_on = Slot()
        for part in (self._upper, self._lower, self.gold, self._ways_on):
            part.setParent(self)
        panel.changed.connect(self._show_half_choice)
        self._step.installEventFilter(self)

    def set_zoom(self, zoom: float, table_mode: bool) -> None:
        before = self._zoom, self._largest_type
        self._zoom, self._largest_type = zoom, round(zoom * (TABLE_MODE_CARD_TYPE if table_mode else CARD_TYPE))
        self.gold.set_size(round(17 * zoom))
        if self._view and zoom != before[0]:
            self.refresh()
        elif self._view and self._largest_type != before[1]:
            self._arrange()

    def refresh(self) -> None:
        """Each part is rebuilt only when what it shows has changed: ink and notes change many times a turn."""
        table = self._controller.table
        was_typing = bool(
            self._view and self._view.first_field and self.window().focusWidget() is self._view.first_field
        )
        task = self._view and self._view.task
        with magnified(self._zoom):
            rebuilt = (
                self._step.keep_showing((self._step_shows(), self._zoom), self._build_step),
                self._tracker.keep_showing((self._panel.tracked(), self._zoom), self._build_tracker),
                self._keep_asides(),
            )
        if any(rebuilt):
            self._arrange()
            self._chain_tabs()
            if was_typing:
                self.take_focus(typing=self._panel.task() == task)
        # While ink is wet, the gold control is the one that dries it.
        for button in (self.gold, *self._ways_on.findChildren(Button)):
            if (button.look == "plain") != bool(table.world.wet):
                button.look = "plain" if table.world.wet else "gold"
                button.update()

    def controls(self) -> list[QWidget]:
        """What fades while the table is at rest."""
        return [*(self._view.controls() if self._view else ()), self.gold, self._ways_on, *self._asides]

    def press_enter(self) -> None:
        """Enter presses the gold control. Where there is a choice instead, it leads to the first one."""
        # Longer notes end with two Enters, and that habit must not skip the step after a brief one.
        if monotonic() - self._brief_note_ended < DOUBLE_ENTER_SECONDS:
            return
        if (brief := self._view and self._view.brief_note) and brief.hasFocus() and brief.toPlainText():
            self._brief_note_ended = monotonic()
        if not self.gold.isHidden():
            self.gold.click()
        elif self._controller.prompt.needs_mark and not self.takes_digits:
            self._controller.asked.emit("keyboard-pen")
        elif choices := self._choices(self._ways_on) or self._choices(self._step):
            choices[0].setFocus(Qt.FocusReason.TabFocusReason)

    @property
    def takes_digits(self) -> bool:
        return bool(self._view and self._view.keys)

    def press_key(self, character: str) -> bool:
        """False if the step has no use for it."""
        if action := self._view.keys.get(character) if self._view else None:
            action()
        return action is not None

    def _choices(self, within: QWidget) -> list[QAbstractButton]:
        return [button for button in within.findChildren(QAbstractButton) if button.isVisible()]

    def take_focus(self, typing: bool = False) -> bool:
        """Typing goes straight into the step's field, if it has one. Beside numbered choices, it waits for a letter."""
        view = self._view
        if view and view.first_field and (typing or not view.digits_first):
            view.first_field.setFocus()
            return True
        return False

    def _press_gold(self) -> None:
        if gold := self._view and self._view.gold:
            self._go_on(gold[1])

    def _go_on(self, step: Callable[[], object]) -> None:
        self._before_step()
        step()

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
            world.kind,
            world.picture,
            controller.session.read_only,
        )
        return controller.prompt, named, stated, self._half_choices

    def _build_step(self) -> QWidget:
        controller, before = self._controller, self._view
        controller.flush_fields()
        if (focus := QApplication.focusWidget()) and self.isAncestorOf(focus) and (page := self.parentWidget()):
            page.setFocus()
        view = self._view = StepView(self._panel, self._beginning)
        if before and before.task == view.task:
            retype(view, half_typed(before))
        self.gold.set_label(view.gold[0] if view.gold else "")
        self.gold.setVisible(view.gold is not None)
        self.gold.update()
        ways = [Button(label, partial(self._go_on, step), "gold", size=15) for label, step in view.ways_on]
        self._ways_on.hold(row(*ways, spacing=4) if ways else None)
        self._ways_on.setVisible(bool(ways))
        self._upper.verticalScrollBar().setValue(0)
        is_new = before and view.card and (not before.card or before.card.face.key != view.card.face.key)
        if view.card and is_new and not controller.settings.reduced_motion:
            TurnOver(view.card)
        return view

    def _build_tracker(self) -> QWidget:
        self._dice = TileGrid(self._panel.build_tracker())
        return self._dice

    def _keep_asides(self) -> bool:
        controller, table = self._controller, self._controller.table
        hint = self._first_hints.move_to(table, self._panel.hint_key())
        shows = (hint, house_rule(table), twist_reminders(table), may_be_stuck(table), self._zoom)
        if changed := shows != self._asides_show:
            for aside in self._asides:
                discard(aside)
            self._asides_show, self._asides = shows, [*reminders(controller), *([hint_box(hint)] if hint else [])]
            for aside in self._asides:
                aside.setParent(self)
        return changed

    def _chain_tabs(self) -> None:
        """New widgets join the end of the Tab order; put them back in reading order."""
        found = (
            *self._step.findChildren(QWidget),
            self.gold,
            *self._ways_on.findChildren(Button),
            *self._asides,
            *self._tracker.findChildren(QWidget),
        )
        chain = [w for w in found if w.focusPolicy() & Qt.FocusPolicy.TabFocus and w.isVisibleTo(self)]
        for first, second in pairwise(chain):
            self.setTabOrder(first, second)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A step grows as a note is typed."""
        if event.type() == QEvent.Type.LayoutRequest:
            self._arrange()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _ways_to_fit(self, asides: int) -> Iterator[tuple[Sequence[int], int, int]]:
        """Best first: the card's type sizes from the largest down, the columns of dice, and the room left for hints."""
        card = self._view and self._view.card
        comfortable = min(round(COMFORTABLE_TYPE * math.sqrt(self._zoom)), self._largest_type)
        large = range(self._largest_type, comfortable - 1, -1)
        folded = [FOLDED] * bool(card and card.face.spent)
        if card and card.face.receded:
            large = range(0)
        yield (*large[: (len(large) + 1) * 2 // 3], *folded), 1, asides
        yield from (((*large, *folded), columns, 0) for columns in (1, 2))
        small = (*range(comfortable, LEAST_TYPE - 1, -1)[: None if large else 0], *folded)
        yield from ((small, columns, 0) for columns in (2, self._dice.most_columns(self.width())))

    def _arrange(self) -> None:
        """Hints give way first. Then the card's type and the dice grow compact, and only then does anything scroll.

        The gold control lies at the foot, so that it never moves. A card's choices may take its room.
        """
        width, card = self.width(), self._view and self._view.card
        gold = round(GOLD_HEIGHT * self._zoom)
        gives_way = self.gold.isHidden() and card and any(passage.command for passage in card.face.passages)
        foot = self.height() - (0 if gives_way else gold + GAP)
        room = foot - GAP
        controls = needed_height(self._step, width) - (card.heightForWidth(width) if card else 0)
        asides = [_height_of(aside, width) + GAP for aside in self._asides]

        def step_at(size: int) -> int:
            return controls + (card.height_at(width, size) if card else 0)

        for sizes, columns, spare in self._ways_to_fit(sum(asides)):
            dice = self._dice.height_in(columns)
            size = _largest_within(room - dice - spare, sizes, step_at)
            if (step := step_at(size)) + dice + spare <= room:
                break
        needed = step
        dice = min(dice, max(room - step, self._dice.row_height))
        step = max(0, min(step, room - dice))
        # Left to itself, Qt keeps a scroll bar whose own width is the only reason for it.
        policy = Qt.ScrollBarPolicy
        self._upper.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOn if step < needed else policy.ScrollBarAlwaysOff)
        if card:
            card.set_type_size(size)
        self._dice.set_columns(columns)
        self._upper.setGeometry(0, 0, width, step)
        for way_on in (self.gold, self._ways_on):
            way_on.setGeometry(0, self.height() - gold, width, gold)
        self._lower.setGeometry(0, foot - dice, width, dice)
        top = step + GAP
        for aside, height in zip(self._asides, asides, strict=True):
            aside.setVisible(fits := top + height <= foot - dice)
            aside.setGeometry(0, top, width, height - GAP)
            top += height * fits
        if self._asides and not self._asides[-1].isHidden():
            self._first_hints.was_seen = True


def _largest_within(room: int, sizes: Sequence[int], height_at: Callable[[int], int]) -> int:
    """Or else the smallest. Few are tried, since each new size loads a font."""
    if height_at(sizes[0]) <= room:
        return sizes[0]
    return sizes[bisect_left(sizes, True, hi=len(sizes) - 1, key=lambda size: height_at(size) <= room)]


def _height_of(widget: QWidget, width: int) -> int:
    return widget.heightForWidth(width) if widget.hasHeightForWidth() else widget.sizeHint().height()
