"""What the table has said of the Mark that it is making. It is kept in the session, so that it outlives a crash."""

from contextlib import suppress
from difflib import SequenceMatcher
from itertools import chain

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from indelible.drawing.dressing.dressing import AS_DRAWN, USUAL_DOT, Dressing, dressing_of
from indelible.drawing.dressing.dried import dressed_by_name
from indelible.drawing.dressing.shapes import Shape
from indelible.drawing.dressing.wet import Choice, DressedInk, dress
from indelible.games.commands import NameMark, NamePlace
from indelible.games.core.ink import AddInk, ClearInk, RedoInk
from indelible.games.core.mending import MendMark
from indelible.games.core.protocol import Command
from indelible.games.core.table import AnyTable
from indelible.games.undo import Undo, undo_label
from indelible.ui.canvas.input.stamping import side_of
from indelible.ui.controller import GameController
from indelible.ui.play.offers import NEEDS_INK, SMALL_PLACE
from indelible.ui.widgets.autosave_fields import WRITE_MILLISECONDS
from indelible.world.marks import Change, Mark, Point
from indelible.world.places import Place, places_of
from indelible.world.stroke import SYMBOLS, Stroke, bounds, pack
from indelible.world.wet import Wet

# How alike two spellings of one name are, from 0 to 1.
RESPELT = 0.75


class Intent(msgspec.Struct, frozen=True, omit_defaults=True):
    """What it is, beyond a drawing: a change to a place, or a name for a bare spot."""

    changes: int | None = None
    change: Change | None = None
    spot: Point | None = None
    shift: Point | None = None


class Said(msgspec.Struct, frozen=True):
    """What Undo goes back to, when the last thing done was typing or choosing a dressing."""

    name: str
    choices: tuple[Choice, ...]


class NextMark(QObject):
    changed = Signal()

    def __init__(self, controller: GameController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self.name, self.intent = "", Intent()
        self.author: int | None = None
        self._choices: tuple[Choice, ...] = ()
        # The choices that each Mark dried with, by its number, in case it is undone.
        self._dried_with: dict[int, tuple[Choice, ...]] = {}
        # What Undo and Redo will meet, latest last. None stands for something done at the table.
        self._done: list[Said | None] = []
        self._undone: list[Said | None] = []
        self._typing = False
        # The last answer of `ink`, after the wet ink and the words that it was for.
        self._dressed: tuple[Wet | None, object, DressedInk] = (None, None, DressedInk())
        self._rewinding = False
        # The ink just after Clear, and what had been said of it.
        self._cleared: tuple[Wet | None, Said, Intent] = (None, Said("", ()), Intent())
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

    @property
    def rolled(self) -> tuple[Stroke, ...]:
        """The wet strokes of a rolled start, which come before the hand's."""
        wet = self._controller.table.world.wet
        return wet.strokes[: sum(wet.groups)] if wet.groups else ()

    @property
    def ink(self) -> DressedInk:
        """The hand's wet strokes, dressed by the name and the choices."""
        table = self._controller.table
        world, implied = table.world, self._implied_click
        more_of_it = self.intent.change == "grows" or (implied and self.place and self._is_destroyed(self.place))
        usual = self.look_of_place if more_of_it else AS_DRAWN
        inputs = world.kind, self.name, self._choices, usual, implied
        wet, known, ink = self._dressed
        if wet is not world.wet or known != inputs:
            drawn = implied or world.wet.strokes[sum(world.wet.groups) :]
            ink = dress(drawn, world.kind, self.name, self._choices, several_things=table.play.setting_up, usual=usual)
            self._dressed = world.wet, inputs, ink
        return ink

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        """All the wet ink, as it would dry."""
        ink = self.ink
        return () if self._implied_click and ink.strokes == ink.drawn else (*self.rolled, *ink.strokes)

    @property
    def look_of_place(self) -> Dressing:
        """The pen or stamp of the place that it changes, so that a realm grows by a border and a wood by more wood."""
        strokes = (
            (stroke for mark in reversed(place.present) for stroke in mark.strokes) if (place := self.place) else ()
        )
        return next((dressing_of(each) for each in strokes if each.pen not in ("pen", "dotted", "wash")), AS_DRAWN)

    @property
    def mended(self) -> Mark | None:
        """A plain drawing that is getting its first name, as that name dresses it."""
        world, place = self._controller.table.world, self.place
        if not place or place.name or len(place.marks) > 1 or self.intent.change != "renamed" or world.wet:
            return None
        strokes = dressed_by_name(place.latest, self.name, world.kind)
        return replace(place.latest, strokes=strokes) if strokes != place.latest.strokes else None

    def typed(self, name: str) -> None:
        if not (self._typing and self._done and self._done[-1]):
            self._done.append(self._said)
        self._undone.clear()
        self._set(name, self.intent)
        self._typing = True

    def choose(self, shape: Shape, dressing: Dressing) -> None:
        self._done.append(self._said)
        self._undone.clear()
        others = [each for each in self._choices if each.members != shape.members]
        # It is for all that the name is for, such as three tents, apart from any that has had a choice of its own.
        named, own = self.ink.named, {each.members for each in others if each.dressing != self._dressing_of(shape)}
        alike = [each for each in named if shape in named and each.form == shape.form and each.members not in own]
        chosen = {each.members: Choice(each.form, each.members, dressing) for each in (*alike, shape)}
        self._choices = (*(each for each in others if each.members not in chosen), *chosen.values())
        self._set(self.name, self.intent)

    def keep_stamps(self) -> None:
        """Makes the stamps that stand on clicks part of the wet ink, since a dot cannot be sized or turned."""
        clicks = tuple(each for each in self.ink.shapes if each.shape.form == "click")
        if (strokes := self.ink._replace(shapes=clicks).strokes) != self.ink.drawn:
            groups = self._controller.table.world.wet.groups
            self._controller.send(AddInk((*self.rolled, *strokes), instead=True, groups=groups))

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
        if name != self.name:
            self._set(name, intent)
        if self._implied_click and self.strokes:
            said = Said(name, (Choice("click", (0,), self.ink.shapes[0].dressing),))
            controller.send(AddInk(self._implied_click))
            self._say_again(said, intent)
        elif place and intent.change == "becomes" and not controller.table.world.wet and name.strip():
            # With nothing drawn, all that it can become is its new name.
            intent = replace(intent, change="renamed")
        command: Command = self._with_dressing(
            NameMark(
                name, intent.changes, self.author, controller.next_layer, intent.change, "", intent.shift, intent.spot
            )
        )
        if place and not place.name and intent.change == "renamed" and not controller.table.world.wet:
            command = NamePlace(place.latest.id, name)
        choices, mended = self._choices, self.mended
        if sent := controller.send(command):
            if mended:
                controller.send(MendMark(mended.id, mended.strokes))
            self._dried_with[len(controller.table.world.marks)] = choices
            self.forget()
        return sent

    @property
    def is_respelling(self) -> bool:
        """Whether a place's new name is so like its old one that the old one was likely a typo."""
        old = place.name if (place := self.place) and self.intent.change == "renamed" else ""
        return bool(old) and old != self.name and SequenceMatcher(None, old, self.name).ratio() >= RESPELT

    def respell(self) -> None:
        if (place := self.place) and self._controller.send(NamePlace(place.latest.id, self.name)):
            self.forget()

    def clear(self) -> None:
        said = self._said, self.intent
        if self.begun and not self._controller.table.world.wet:
            self.forget()
        elif self._controller.send(ClearInk()):
            self.forget()
            self._cleared = (self._controller.table.world.wet, *said)

    def undo(self) -> None:
        """Reverses typing, a choice of dressing, or whatever was done at the table, whichever came last."""
        if said := self._done.pop() if self._done else None:
            self._undone.append(self._said)
            self._say_again(said, self.intent)
        elif self.begun and not self._controller.table.world.wet.done:
            self.forget()
        else:
            self._undo_at_the_table()

    def redo(self) -> None:
        if said := self._undone.pop() if self._undone else None:
            self._done.append(self._said)
            self._say_again(said, self.intent)
        elif self._rewind(RedoInk()):
            self._done.append(None)

    def forget(self) -> None:
        self._done, self._undone, self.author, self._choices = [], [], None, ()
        self._set("", Intent())
        self._keep()

    @property
    def _said(self) -> Said:
        return Said(self.name, self._choices)

    @property
    def _implied_click(self) -> tuple[Stroke, ...]:
        """A small place that becomes something else needs no drawing: its name alone can choose a stamp."""
        place = self.place
        if self.intent.change != "becomes" or not place or self._controller.table.world.wet:
            return ()
        strokes = tuple(stroke for mark in place.present for stroke in mark.strokes)
        if not strokes or side_of(strokes) > SMALL_PLACE or any(stroke.pen not in SYMBOLS for stroke in strokes):
            return ()
        return (Stroke(pack([bounds(strokes).centre]), width=USUAL_DOT),)

    def _is_destroyed(self, place: Place) -> bool:
        return self._controller.harms.condition_of(place) != "standing"

    def _dressing_of(self, shape: Shape) -> Dressing | None:
        return next((each.dressing for each in self.ink.shapes if each.shape == shape), None)

    def _with_dressing(self, command: NameMark) -> NameMark:
        table = self._controller.table
        wet = table.world.wet
        marks = self.ink.as_marks(several_things=table.play.setting_up)
        if self.strokes == wet.strokes and len(marks) == 1:
            return command
        return replace(command, dressed=tuple(chain(self.rolled, *marks)), groups=(*wet.groups, *map(len, marks[:-1])))

    def _undo_at_the_table(self) -> None:
        controller, before = self._controller, self._controller.table
        label = undo_label(before)
        if not self._rewind(Undo()):
            return
        table, (cleared, said, intent) = controller.table, self._cleared
        if len(table.world.marks) < len(before.world.marks) and (mark := table.undone_mark):
            self._take_up_again(mark, self._dried_with.get(len(before.world.marks), ()), label)
        elif table.world.wet is before.world.wet:
            controller.hinted.emit(f"Undone: {label}.")
        else:
            self._undone.append(None)
            if before.world.wet is cleared:
                self._say_again(said, intent)

    def _take_up_again(self, mark: Mark, choices: tuple[Choice, ...], label: str) -> None:
        """Puts what was said of a Mark that has been undone back in the box, if it had ink or a name of its own."""
        controller = self._controller
        wet = controller.table.world.wet
        if wet or (mark.name and not mark.strokes):
            self.author = None if mark.player == controller.prompt.player else mark.player
            intent = Intent(mark.changes if mark.change else None, mark.change, mark.spot)
            self._say_again(Said(mark.name, choices), intent)
        controller.hinted.emit(f"Undone: {label}." + " Put it right and press Enter, or undo again." * bool(wet))

    def _say_again(self, said: Said, intent: Intent) -> None:
        self._choices = said.choices
        self._set(said.name, intent)

    def _rewind(self, command: Undo | RedoInk) -> bool:
        self._rewinding = True
        sent = self._controller.send(command)
        self._rewinding = False
        return sent

    def _follow(self, before: AnyTable) -> None:
        table, intent = self._controller.table, self.intent
        world = table.world
        stepped = table.play.position != before.play.position and not world.wet
        if len(world.marks) != len(before.world.marks) or table.turn != before.turn or stepped:
            self.forget()
        elif not self._rewinding and _can_be_undone(before, table):
            self._done.append(None)
            self._undone.clear()
        if world.wet is not before.world.wet:
            drawn = min(len(wet) - sum(wet.groups) for wet in (world.wet, before.world.wet))
            self._choices = tuple(each for each in self._choices if each.members[-1] < drawn)
        if world.wet and not before.world.wet and intent.change not in NEEDS_INK and not self._rewinding:
            # What was chosen needed no ink, so this drawing is something else.
            self.intend(Intent())
        if self.intent.changes and not self.place:
            self._set(self.name if world.wet else "", Intent())

    def _set(self, name: str, intent: Intent) -> None:
        self.name, self.intent, self._typing = name, intent, False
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
            self._write(Said("", ()), Intent())
            self._key = key
        self._write(self._said, self.intent)

    def _write(self, said: Said, intent: Intent) -> None:
        self._controller.keep_draft(self._key, said.name)
        self._controller.keep_draft(f"{self._key}-as", msgspec.json.encode(said.choices).decode() * bool(said.choices))
        self._controller.keep_draft(f"{self._key}-for", msgspec.json.encode(intent).decode() * (intent != Intent()))

    def _restore(self) -> None:
        table = self._controller.table
        with suppress(msgspec.DecodeError):
            self.intent = msgspec.json.decode(table.note(f"{self._key}-for"), type=Intent)
        with suppress(msgspec.DecodeError):
            self._choices = msgspec.json.decode(table.note(f"{self._key}-as"), type=tuple[Choice, ...])
        if self.intent.changes and not self.place:
            self.intent = Intent()
        self.name = table.note(self._key) if self.begun else ""


def _can_be_undone(before: AnyTable, after: AnyTable) -> bool:
    """Whether the command that led from one table to the other is one that Undo reverses."""
    return after.world.wet is not before.world.wet or after.steps is not before.steps or after.deeds is not before.deeds
