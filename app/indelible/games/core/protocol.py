"""Commands, events and prompts, which every game is made of."""

from typing import Any, ClassVar, Generic, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from indelible.games.core.story import Entry, Line
from indelible.games.core.table import AnyTable, Earlier, Player, PlayT, Table
from indelible.refusal import require
from indelible.world.stack import Stack
from indelible.world.words import Name, visible_name

STILL_WET = "Name your drawing first, or clear it."
GAME_OVER = "The game is over."


class Event(Struct, frozen=True, tag=True, omit_defaults=True):
    """Something that happened. Files keep events under their class and field names, so those never change."""

    # Whether the order of play hangs on it. A rescue follows such events only as far as they are unbroken, and keeps
    # the others wherever it finds them. Files store a count of them, so this never changes either.
    is_rule: ClassVar[bool] = True
    # What it adds to the number of Marks on the map, which files also store.
    marks_added: ClassVar[int] = 0

    def apply(self, table: AnyTable) -> AnyTable:
        """Refuses anything that makes no sense at this table, since a file may come from anywhere."""
        raise NotImplementedError


class Draft(Generic[PlayT]):
    """The events that a command has led to so far, and the table after them."""

    def __init__(self, table: Table[PlayT]) -> None:
        self.table = table
        self.events: list[Event] = []

    @property
    def play(self) -> PlayT:
        return self.table.play

    def do(self, *events: Event) -> None:
        for event in events:
            self.table = event.apply(self.table)
            self.events.append(event)


class Command(Struct, frozen=True):
    """Something that the players ask for. It gives events, or raises a Refusal."""

    def decide(self, draft: Draft[Any]) -> None:
        raise NotImplementedError


class DirectCommand(Event, Command, frozen=True):
    """A command that leaves nothing to decide, and so is stored as its own event."""

    def decide(self, draft: Draft[Any]) -> None:
        # Here and not in `apply`, so that a file that holds a name with nothing visible still opens.
        blank = {field: "" for field in ("name", "title") if not visible_name(getattr(self, field, "x"))}
        draft.do(replace(self, **blank) if blank else self)


class FreeCommand(DirectCommand, frozen=True):
    """A direct command that the order of play does not hang on, such as a stroke or a note."""

    is_rule = False


class StepTaken(Event, frozen=True):
    """Opens a rule step, and is the point that Take back returns to."""

    step: Name

    def apply(self, table: AnyTable) -> AnyTable:
        return replace(table, steps=Stack(Earlier(table.play, self.step, table.moment + 1), table.steps))


class Step(Command, frozen=True):
    """A rule step: one thing that Take back undoes."""

    # Completes "Take back …".
    called: ClassVar[str]
    # Moving on waits for wet ink, so that it never joins another player's Mark.
    moves_on: ClassVar[bool] = True

    def decide(self, draft: Draft[Any]) -> None:
        self.check(draft.table)
        if self.moves_on:
            require(not draft.play.over, GAME_OVER)
            require(not draft.table.world.wet, STILL_WET)
        draft.do(StepTaken(self.called))
        self.take(draft)

    def check(self, table: AnyTable) -> None:
        """Refuses a step that is not due."""

    def take(self, draft: Draft[Any]) -> None:
        raise NotImplementedError


class Move(NamedTuple):
    label: str
    command: Command
    # The one control that Enter presses.
    gold: bool = False


class Prompt(NamedTuple):
    """What happens next: it drives the leading line, the buttons, the sample player and the property tests."""

    step: str
    line: str
    # Whom the line speaks to; None for everyone.
    player: int | None = None
    detail: str = ""
    # Every legal step that needs nothing typed or drawn.
    moves: tuple[Move, ...] = ()
    # What a Mark named now would be for, and whether the step waits for one.
    role: str = ""
    needs_mark: bool = False
    # The notes that can be typed now: each one's key, and the question that it answers.
    notes: tuple[tuple[str, str], ...] = ()
    # Whether a Mark made now must have a name.
    needs_name: bool = False
    # The Mark whose place this step is about, and so may well change.
    site: int | None = None
    # What a card whose effects the app does not know might ask for.
    extras: tuple[Move, ...] = ()
    # The key of a note that takes only a few words, such as a name.
    brief_note: str = ""
    # The Age or season on whose layer a Mark made now goes, if not the present one.
    chapter: str = ""


class ChapterProgress(NamedTuple):
    """An Age or a season, and the share of its cards that are gone. That says nothing of where an ending lies."""

    chapter: str
    mood: str
    gone: float


class Telling(NamedTuple):
    opening: tuple[Line, ...]
    entries: tuple[Entry, ...]
    closing: tuple[Line, ...]
    # As in a Story.
    abundances: tuple[str, ...] = ()
    scarcities: tuple[str, ...] = ()
    contempt: tuple[tuple[str, int], ...] = ()
    unfinished: tuple[Line, ...] = ()


def with_play(table: Table[PlayT], **changes: object) -> Table[PlayT]:
    return replace(table, play=replace(table.play, **changes))


def with_turn(table: Table[PlayT], **changes: object) -> Table[PlayT]:
    """Changes the latest turn."""
    turns = table.play.turns
    require(turns, "No card has been drawn yet.")
    return with_play(table, turns=(*turns[:-1], replace(turns[-1], **changes)))


def with_world(table: Table[PlayT], **changes: object) -> Table[PlayT]:
    return replace(table, world=replace(table.world, **changes))


def with_aside(table: Table[PlayT], label: str, player: Player) -> Table[PlayT]:
    line = Line(label, player.name, bookkeeping=True)
    return replace(table, asides=(*table.asides, (table.turn, line)))


def events_in(namespace: dict[str, Any]) -> tuple[type[Event], ...]:
    """The events that a module defines, so that none can be left out of the file's vocabulary."""
    return tuple(
        value
        for name, value in namespace.items()
        if isinstance(value, type)
        and issubclass(value, Event)
        and value.__module__ == namespace["__name__"]
        and not name.startswith("_")
    )
