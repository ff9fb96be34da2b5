"""How much a session may hold. Play and loading count alike, so nothing is saved that could not be reopened."""

from dataclasses import dataclass

import msgspec
from msgspec import Raw, Struct

from indelible.games import engine
from indelible.games.core.ink import (
    AddInk,
    ClearInk,
    InkDressed,
    InkDried,
    LayPicture,
    MoveInk,
    RedoInk,
    UndoInk,
    VeilMark,
)
from indelible.games.core.marks import MarkPlaced, MarkUndone
from indelible.games.core.mending import MarkMended
from indelible.games.core.opening import MapInherited, MarkInherited
from indelible.games.core.players import RenamePlayer
from indelible.games.core.protocol import Event
from indelible.games.core.refitting import RefitMarks
from indelible.games.core.strays import BringBack, PutAside
from indelible.games.core.table import AnyTable
from indelible.games.core.veils import covered_by
from indelible.refusal import Refusal
from indelible.world.marks import MAX_STROKES, MAX_TOTAL_POINTS, Mark
from indelible.world.stack import from_the_top
from indelible.world.stroke import Stroke, point_count

MAX_FILE_BYTES = 700_000_000
MAX_EVENT_BYTES = 48_000_000
MAX_LOG_BYTES = 320_000_000
# Words and cards take many times their stored size in memory, as points and pictures do not.
MAX_WORD_BYTES = 16_000_000
MAX_EVENTS = 400_000
# Each of these may cost a pass over the Marks or the notes.
MAX_STEPS = 25_000
# Veiling measures a Mark's ink, so a file could otherwise have one vast Mark measured without end.
MAX_VEILED_MAPS = 5
# Drying goes over all the wet ink. Undone Marks and groups would otherwise have that done without end.
MAX_REDRIED_MAPS = 2
# Dressing, mending and refitting hold strokes again, which the map does not count again.
MAX_RESTATED_MAPS = 2
# Moving a place goes over every Mark, to find what stands there.
MAX_MOVES = 500
# So does putting a stray aside, or bringing one back.
MAX_STRAYINGS = 1_000
# Renaming a player rewrites the chronicle's asides.
MAX_RENAMINGS = 300

# Drying a group only slices the ink that stays wet, which is cheaper than measuring it.
_GROUP_DISCOUNT = 10
_LARGE_EVENT = 4_000_000
_WET_INK = frozenset({AddInk, MoveInk, ClearInk, UndoInk, RedoInk})


class PastLimit(Refusal):
    """More than a session may hold."""


@dataclass(slots=True)
class Tally:
    events: int = 0
    strokes: int = 0
    steps: int = 0
    renamings: int = 0
    moves: int = 0
    strayings: int = 0
    log_bytes: int = 0
    word_bytes: int = 0
    veiled_maps: float = 0
    redried_maps: float = 0
    restated_maps: float = 0

    def count(self, event: Event, size: int, table: AnyTable) -> None:
        """Counts an event of `size` stored bytes that is about to happen at `table`."""
        self.events += 1
        self.log_bytes += size
        if type(event) is AddInk:
            self.strokes += len(event.strokes)
        elif type(event) not in _WET_INK:
            self._count_step(event, size, table)
        if self.strokes > MAX_STROKES:
            raise _past_strokes()
        if size > MAX_EVENT_BYTES:
            raise past_event_size()
        if self.events > MAX_EVENTS:
            raise past_event_count()
        if self.log_bytes > MAX_LOG_BYTES:
            raise PastLimit(f"A session holds at most {megabytes(MAX_LOG_BYTES)} of ink, pictures and words.")

    def _count_step(self, event: Event, size: int, table: AnyTable) -> None:
        self.steps += 1 + (len(event.fit.marks) if isinstance(event, RefitMarks) else 0)
        if isinstance(event, LayPicture | MapInherited) and event.picture:
            size -= len(event.picture.data)
        if restated := _restated_by(event):
            self.restated_maps += _maps(restated)
            size -= len(msgspec.msgpack.encode(restated))
        if isinstance(event, MarkInherited):
            self.strokes += len(event.mark.strokes)
            size = len(event.mark.note)
        self.word_bytes += size
        self.renamings += isinstance(event, RenamePlayer)
        self.strayings += isinstance(event, PutAside | BringBack)
        self.moves += isinstance(event, MarkPlaced) and event.shift is not None
        if isinstance(event, VeilMark) and 1 <= event.mark <= len(table.world.marks):
            covered = map(table.world.mark, covered_by(table.world, {event.mark}))
            self.veiled_maps += sum(_maps(mark.strokes + mark.sketch) for mark in covered)
        if isinstance(event, MarkUndone) and table.slips:
            edits = sum(1 for _ in from_the_top(table.slips.top.wet.done))
            self.redried_maps += max(_maps(table.world.marks[-1].strokes), edits / MAX_EVENTS)
        if isinstance(event, InkDried) and event.group:
            self.redried_maps += len(table.world.wet) / MAX_STROKES / _GROUP_DISCOUNT
        if self.redried_maps > MAX_REDRIED_MAPS:
            raise PastLimit(f"A session's slips undo, in all, at most {MAX_REDRIED_MAPS} times the ink of a full map.")
        if self.restated_maps > MAX_RESTATED_MAPS:
            raise PastLimit(f"A session dresses and mends at most {MAX_RESTATED_MAPS} times the ink of a full map.")
        if self.steps > MAX_STEPS:
            raise PastLimit(f"A session holds at most {MAX_STEPS:,} events other than wet ink.")
        if self.word_bytes > MAX_WORD_BYTES:
            raise _past_words()
        if self.moves > MAX_MOVES:
            raise PastLimit(f"Places can be moved at most {MAX_MOVES} times in a game.")
        if self.strayings > MAX_STRAYINGS:
            raise PastLimit(f"Strays can be put aside and brought back at most {MAX_STRAYINGS:,} times in a game.")
        if self.renamings > MAX_RENAMINGS:
            raise PastLimit(f"Players can be renamed at most {MAX_RENAMINGS} times in a game.")
        if self.veiled_maps > MAX_VEILED_MAPS:
            raise PastLimit(f"A session's veils cover, in all, at most {MAX_VEILED_MAPS} times the ink of a full map.")


def _restated_by(event: Event) -> tuple[Stroke, ...]:
    match event:
        case InkDressed():
            return event.strokes
        case RefitMarks():
            return tuple(event.fit.strokes)
        case MarkMended():
            return event.strokes + event.sketch
        case InkDried(sketch=sketch) | MarkInherited(mark=Mark(sketch=sketch)):
            return sketch
    return ()


def _maps(strokes: tuple[Stroke, ...]) -> float:
    """What share of a full map these strokes are."""
    return max(point_count(strokes) / MAX_TOTAL_POINTS, len(strokes) / MAX_STROKES)


class _RawStroke(Struct):
    strokes: Raw = Raw()


class _RawEvent(_RawStroke):
    """The bulky parts of any event, left unread."""

    picture: Raw = Raw()
    mark: _RawStroke | int = 0


def decode_within_limits(data: bytes) -> Event:
    """A large event is sized up first: millions of tiny things in it would fill the memory before they were counted."""
    if len(data) > _LARGE_EVENT:
        try:
            outline = msgspec.msgpack.decode(data, type=_RawEvent)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise Refusal("It is not an event.") from error
        strokes = outline.strokes, getattr(outline.mark, "strokes", Raw())
        if any(map(_too_many, strokes)):
            raise _past_strokes()
        if len(data) - len(outline.picture) - sum(map(len, strokes)) > MAX_WORD_BYTES:
            raise _past_words()
    return engine.decode(data)


def _too_many(strokes: Raw) -> bool:
    """MessagePack begins a list of over 65,535 things with this byte, and then its length."""
    start = bytes(memoryview(strokes)[:5])
    return start[:1] == b"\xdd" and int.from_bytes(start[1:]) > MAX_STROKES


def _past_strokes() -> PastLimit:
    return PastLimit(f"A map holds at most {MAX_STROKES:,} strokes.")


def _past_words() -> PastLimit:
    return PastLimit(f"A session holds at most {megabytes(MAX_WORD_BYTES)} of words and cards.")


def past_event_size() -> PastLimit:
    return PastLimit(f"One event holds at most {megabytes(MAX_EVENT_BYTES)}.")


def past_event_count() -> PastLimit:
    return PastLimit(f"A session holds at most {MAX_EVENTS:,} events.")


def megabytes(size: int) -> str:
    return f"{size / 1_000_000:,.0f} MB"
