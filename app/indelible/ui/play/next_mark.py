"""Edits the draft of the next Mark, and undoes those edits in order with all that is done at the table."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from indelible.drawing.dressing.dressing import Dressing
from indelible.drawing.dressing.shapes import Shape
from indelible.drawing.dressing.wet import Choice
from indelible.games.commands import NameMark, NamePlace
from indelible.games.core.ink import AddInk, ClearInk, RedoInk
from indelible.games.core.table import AnyTable
from indelible.games.undo import Undo, undo_label
from indelible.ui.controller import GameController
from indelible.ui.play.draft_keeper import DraftKeeper
from indelible.ui.play.mark_draft import DraftedMark, Intent, MarkDraft
from indelible.ui.play.offers import NEEDS_INK
from indelible.world.marks import Mark
from indelible.world.stroke import Stroke, bounds
from indelible.world.wet import Wet

# In map units.
FAR_OFF = 900


class NextMark(QObject):
    changed = Signal()

    def __init__(self, controller: GameController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller, self._keeper = controller, DraftKeeper(controller, self)
        self._drafted = DraftedMark(self._keeper.draft, controller.table, controller.harms)
        # What the card says to mark, until that has been done.
        self.asked: Callable[[], str] = str
        self.author: int | None = None
        # A change with no ink that has just been undone, and the table that it can be made at again.
        self._undone_change: tuple[NameMark, AnyTable] | None = None
        # The choices that each Mark dried with, by its number, in case it is undone.
        self._dried_with: dict[int, tuple[Choice, ...]] = {}
        # What Undo and Redo will meet, latest last. None stands for something done at the table.
        self._done: list[MarkDraft | None] = []
        self._undone: list[MarkDraft | None] = []
        self._typing = self._rewinding = False
        # The ink just after Clear, and what had been said of it.
        self._cleared: tuple[Wet | None, MarkDraft] = (None, MarkDraft())
        # What had been said of ink that has all been undone. It comes back with Redo, and is no name for new ink.
        self._said_of_undone = MarkDraft()
        controller.moved.connect(self._follow)
        self._drop_lost_place()
        if not self.begun:
            self._keeper.draft = MarkDraft()

    @property
    def name(self) -> str:
        return self._keeper.draft.name

    @property
    def intent(self) -> Intent:
        return self.drafted.draft.intent

    @property
    def begun(self) -> bool:
        return bool(self._controller.table.world.wet) or self.intent != Intent()

    @property
    def drafted(self) -> DraftedMark:
        known, draft, controller = self._drafted, self._keeper.draft, self._controller
        same = known.said is draft and known.table is controller.table and known.harms is controller.harms
        asked = self.asked() if controller.table.world.wet else ""
        if not same or known.asked != asked:
            self._drafted = DraftedMark(draft, controller.table, controller.harms, asked)
        return self._drafted

    def typed(self, name: str) -> None:
        if not (self._typing and self._done and self._done[-1]):
            self._done.append(self._keeper.draft)
        self._undone.clear()
        self._edit(name=name)
        self._typing = True

    def choose(self, shape: Shape, dressing: Dressing) -> None:
        self._done.append(self._keeper.draft)
        self._undone.clear()
        self._edit(choices=self.drafted.choices_with(shape, dressing))

    def intend(self, intent: Intent) -> None:
        self._edit(intent=intent)

    def set_author(self, player: int) -> None:
        self.author = player
        self.changed.emit()

    def keep_stamps(self) -> None:
        """Makes the stamps that stand on clicks part of the wet ink, since a dot cannot be sized or turned."""
        ink, wet = self.drafted.ink, self._controller.table.world.wet
        clicks = tuple(each for each in ink.shapes if each.shape.form == "click")
        if wet and (strokes := ink._replace(shapes=clicks).strokes) != ink.drawn:
            self._controller.send(AddInk((*self.drafted.rolled, *strokes), instead=True, groups=wet.groups))

    def dry(self, name: str) -> bool:
        controller = self._controller
        if (place := self.drafted.place) and not self.intent.change:
            controller.hinted.emit(f"Choose what happens to {place.name or 'that drawing'}, or press its ×.")
            return False
        if name != self.name:
            self._edit(name=name)
        drafted = self.drafted
        if sent := all(map(controller.send, drafted.commands(self.author, controller.next_layer))):
            self._dried_with[len(controller.table.world.marks)] = drafted.draft.choices
            self.forget()
        return sent

    def respell(self) -> None:
        if (place := self.drafted.place) and self._controller.send(NamePlace(place.latest.id, self.name)):
            self.forget()

    def clear(self) -> None:
        draft = self._keeper.draft
        if self.begun and not self._controller.table.world.wet:
            self.forget()
        elif self._controller.send(ClearInk()):
            self.forget()
            self._cleared = (self._controller.table.world.wet, draft)

    def undo(self) -> None:
        """Reverses typing, a choice of dressing, or whatever was done at the table, whichever came last."""
        if earlier := self._done.pop() if self._done else None:
            self._undone.append(self._keeper.draft)
            self._edit(name=earlier.name, choices=earlier.choices)
        elif self.begun and not self._controller.table.world.wet.done:
            self.forget()
        else:
            self._undo_at_the_table()

    def redo(self) -> None:
        if later := self._undone.pop() if self._undone else None:
            self._done.append(self._keeper.draft)
            self._edit(name=later.name, choices=later.choices)
        elif self._undone_change and self._undone_change[1] is self._controller.table:
            self._controller.send(self._undone_change[0])
        elif self._rewind(RedoInk()):
            self._done.append(None)
            if (said := self._said_of_undone).name:
                self._said_of_undone = MarkDraft()
                self._set(said)

    def forget(self) -> None:
        self._done, self._undone, self._said_of_undone, self.author = [], [], MarkDraft(), None
        self._set(MarkDraft())
        self._keeper.write()

    def _undo_at_the_table(self) -> None:
        controller, before = self._controller, self._controller.table
        label = undo_label(before)
        if not self._rewind(Undo()):
            return
        table, (cleared, draft) = controller.table, self._cleared
        if len(table.world.marks) < len(before.world.marks) and (mark := table.undone_mark):
            self._take_up_again(mark, self._dried_with.get(len(before.world.marks), ()))
            what_next = " Undo again to take its ink away too." if table.world.wet else ""
            controller.hinted.emit(f"Undone: {label}.{what_next}")
        elif table.world.wet is before.world.wet:
            controller.hinted.emit(f"Undone: {label}.")
        else:
            self._undone.append(None)
            if before.world.wet is cleared:
                self._set(draft)
            elif not self.begun:
                self._said_of_undone = self._keeper.draft
                self._set(MarkDraft())

    def _take_up_again(self, mark: Mark, choices: tuple[Choice, ...]) -> None:
        """Puts what was said of a Mark that has been undone back in the box, if it had ink or a name of its own."""
        controller = self._controller
        if controller.table.world.wet or (mark.name and not mark.strokes):
            self.author = None if mark.player == controller.prompt.player else mark.player
            self._set(
                MarkDraft(mark.name, Intent(mark.changes if mark.change else None, mark.change, mark.spot), choices)
            )
        elif mark.change in ("ruined", "gone"):
            again = NameMark("", mark.changes, mark.player, mark.layer, mark.change, mark.note)
            self._undone_change = again, controller.table

    def _rewind(self, command: Undo | RedoInk) -> bool:
        self._rewinding = True
        sent = self._controller.send(command)
        self._rewinding = False
        return sent

    def _follow(self, before: AnyTable) -> None:
        table, intent = self._controller.table, self.intent
        wet, was_wet = table.world.wet, before.world.wet
        # A change with no ink must not wait for the next step's drawing.
        stepped = table.play is not before.play and not wet
        can_be_undone = wet is not was_wet or table.steps is not before.steps or table.deeds is not before.deeds
        if len(table.world.marks) != len(before.world.marks) or table.turn != before.turn or stepped:
            self.forget()
        elif can_be_undone and not self._rewinding:
            self._done.append(None)
            self._undone.clear()
            self._said_of_undone = MarkDraft()
        if wet is not was_wet and (choices := self._keeper.draft.choices):
            drawn = min(len(ink) - sum(ink.groups) for ink in (wet, was_wet))
            self._edit(choices=tuple(each for each in choices if each.members[-1] < drawn))
        is_new = wet and not was_wet and not self._rewinding
        if is_new and (intent.change not in NEEDS_INK or self._is_far_off(wet.strokes)):
            # What was chosen needed no ink, or none here, so this drawing is something else.
            self.intend(Intent())
        self._drop_lost_place()

    def is_left_for(self, ink: tuple[Stroke, ...]) -> bool:
        """Whether a change that already shows on the map, with nothing drawn, is being left for ink far away."""
        return bool(not self._controller.table.world.wet and self.drafted.strokes and self._is_far_off(ink))

    def _is_far_off(self, ink: tuple[Stroke, ...]) -> bool:
        """Whether the ink is too far from a place to be more of it. A realm can gain land anywhere."""
        place = self.drafted.place
        strokes = tuple(stroke for mark in place.present for stroke in mark.strokes) if place else ()
        if self.intent.change != "grows" or not strokes or any(stroke.pen == "border" for stroke in strokes):
            return False
        shared = bounds(strokes).grown(FAR_OFF).clipped(bounds(ink))
        return min(shared.width, shared.height) < 0

    def _drop_lost_place(self) -> None:
        if self.intent.changes and not self.drafted.place:
            self._edit(name=self.name if self._controller.table.world.wet else "", intent=Intent())

    def _edit(self, **changes: object) -> None:
        self._set(replace(self._keeper.draft, **changes))

    def _set(self, draft: MarkDraft) -> None:
        self._typing = False
        self._keeper.keep(draft)
        self.changed.emit()
