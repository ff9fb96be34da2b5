"""What the table has said of the Mark that it is making. It is kept in the session, so that it outlives a crash."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from indelible.games.commands import NameMark, NamePlace, UndoMark
from indelible.games.core.ink import ClearInk, RedoInk, UndoInk
from indelible.games.core.protocol import Command
from indelible.games.core.table import AnyTable
from indelible.ui.controller import GameController
from indelible.ui.play.offers import NEEDS_INK
from indelible.ui.widgets.autosave_fields import WRITE_MILLISECONDS
from indelible.ui.widgets.change_labels import place_title
from indelible.world.marks import Change, Mark, Point
from indelible.world.places import Place, places_of
from indelible.world.stroke import bounds
from indelible.world.wet import Wet


class Intent(msgspec.Struct, frozen=True, omit_defaults=True):
    """What it is, beyond a drawing: a change to a place, or a name for a bare spot."""

    changes: int | None = None
    change: Change | None = None
    spot: Point | None = None
    shift: Point | None = None


class NextMark(QObject):
    # The name was set by something other than typing, or the intent or the author changed.
    changed = Signal()

    def __init__(self, controller: GameController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self.name, self.intent = "", Intent()
        self.author: int | None = None
        # What Undo and Redo will meet, latest last: the name to go back to, or None for ink.
        self._done: list[str | None] = []
        self._undone: list[str | None] = []
        self._rewinding = False
        # The ink just after Clear, and what had been said of it.
        self._cleared: tuple[Wet | None, str, Intent] = (None, "", Intent())
        self._key = self._present_key()
        self._due = QTimer(self, singleShot=True, interval=WRITE_MILLISECONDS)
        self._due.timeout.connect(self._keep)
        controller.moved.connect(self._follow)
        controller.closing.connect(self._keep)
        self._restore()

    @property
    def begun(self) -> bool:
        return bool(self._controller.table.world.wet) or self.intent != Intent()

    @property
    def place(self) -> Place | None:
        """The place that it changes, unless that has been veiled or undone."""
        places, number = places_of(self._controller.table.world.marks), self.intent.changes
        return places.of(number) if number and number in places and not places.of(number).latest.fog else None

    def typed(self, name: str) -> None:
        if not self._done or self._done[-1] is None:
            self._done.append(self.name)
        self.name = name
        self._undone.clear()
        self._keep_soon()

    def intend(self, intent: Intent) -> None:
        self._set(self.name, intent)

    def set_author(self, player: int) -> None:
        self.author = player
        self.changed.emit()

    def dry(self, name: str) -> bool:
        controller, intent, place = self._controller, self.intent, self.place
        if place and not intent.change:
            controller.hinted.emit(f"Choose what happens to {place.name or 'that drawing'}, or press its ×.")
            return False
        command: Command = NameMark(
            name, intent.changes, self.author, controller.next_layer, intent.change, "", intent.shift, intent.spot
        )
        if place and not place.name and intent.change == "renamed" and not controller.table.world.wet:
            command = NamePlace(place.latest.id, name)
        if sent := controller.send(command):
            self.forget()
        return sent

    def clear(self) -> None:
        said = self.name, self.intent
        if self.begun and not self._controller.table.world.wet:
            self.forget()
        elif self._controller.send(ClearInk()):
            self.forget()
            self._cleared = (self._controller.table.world.wet, *said)

    def undo(self) -> None:
        """Typing or ink, whichever came last. With neither, the last Mark."""
        wet = self._controller.table.world.wet
        cleared, name, intent = self._cleared
        if wet.done or (self._done and self._done[-1] is not None):
            self._rewind(self._done, self._undone, UndoInk())
            if wet is cleared:
                self._set(name, intent)
        elif self.begun:
            self.forget()
        else:
            self._undo_mark()

    def redo(self) -> None:
        self._rewind(self._undone, self._done, RedoInk())

    def forget(self) -> None:
        self._done, self._undone, self.author = [], [], None
        self._set("", Intent())
        self._keep()

    def _undo_mark(self) -> None:
        controller = self._controller
        if not controller.send(UndoMark()) or not (mark := controller.table.undone_mark):
            return
        self.author = None if mark.player == controller.prompt.player else mark.player
        self._set(mark.name, Intent(mark.changes if mark.change else None, mark.change, mark.spot))
        if controller.table.world.wet:
            controller.hinted.emit("The last Mark is wet again.")
            return
        if mark.change == "moves" and (place := self.place):
            self.intend(replace(self.intent, spot=None, shift=_shift(place, mark)))
        what = f"The change to {place_title(self.place)}" if self.place else "The name"
        controller.hinted.emit(f"{what} is undone. Enter makes it again, and Esc leaves it undone.")

    def _rewind(self, source: list[str | None], target: list[str | None], command: UndoInk | RedoInk) -> None:
        name = source.pop() if source else None
        if name is not None:
            target.append(self.name)
            self._set(name, self.intent)
            return
        self._rewinding = True
        if self._controller.send(command):
            target.append(None)
        self._rewinding = False

    def _follow(self, before: AnyTable) -> None:
        table, intent = self._controller.table, self.intent
        world = table.world
        stepped = table.play.position != before.play.position and not world.wet
        if len(world.marks) != len(before.world.marks) or table.turn != before.turn or stepped:
            self.forget()
        elif world.wet is not before.world.wet and not self._rewinding:
            self._done.append(None)
            self._undone.clear()
        if world.wet and not before.world.wet and intent.change not in NEEDS_INK and not self._rewinding:
            # What was chosen needed no ink, so this drawing is something else.
            self.intend(Intent())
        if self.intent.changes and not self.place:
            self._set(self.name if world.wet else "", Intent())

    def _set(self, name: str, intent: Intent) -> None:
        self.name, self.intent = name, intent
        self._keep_soon()
        self.changed.emit()

    def _present_key(self) -> str:
        table = self._controller.table
        return table.note_key(table.turn, f"wet-{len(table.world.marks)}")

    def _keep_soon(self) -> None:
        if not self._due.isActive():
            self._due.start()

    def _keep(self) -> None:
        self._due.stop()
        if (key := self._present_key()) != self._key:
            self._write("", Intent())
            self._key = key
        self._write(self.name, self.intent)

    def _write(self, name: str, intent: Intent) -> None:
        self._controller.keep_draft(self._key, name)
        self._controller.keep_draft(f"{self._key}-for", msgspec.json.encode(intent).decode() * (intent != Intent()))

    def _restore(self) -> None:
        table = self._controller.table
        with suppress(msgspec.DecodeError):
            self.intent = msgspec.json.decode(table.note(f"{self._key}-for"), type=Intent)
        if self.intent.changes and not self.place:
            self.intent = Intent()
        self.name = table.note(self._key) if self.begun else ""


def _shift(place: Place, moved: Mark) -> Point | None:
    """How far a move that has been undone took its place."""
    strokes = tuple(stroke for mark in place.present for stroke in mark.strokes)
    start = bounds(strokes).centre if strokes else next((mark.spot for mark in reversed(place.present)), None)
    end = bounds(moved.strokes).centre if moved.strokes else moved.spot
    return (end[0] - start[0], end[1] - start[1]) if start and end else None
