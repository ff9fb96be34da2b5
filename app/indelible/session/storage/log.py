"""A session in memory: the events so far, and the table that they fold up to."""

import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from copy import copy

from indelible.games import engine
from indelible.games.catalogue import game_of, prompt_of
from indelible.games.chronicle import stories
from indelible.games.core.ink import AddInk
from indelible.games.core.marks import counted
from indelible.games.core.protocol import Event, with_world
from indelible.games.core.table import EMPTY, AnyTable
from indelible.games.viewpoint import scene_of
from indelible.refusal import Refusal
from indelible.session.storage.errors import Corruption
from indelible.session.storage.event_words import same_but_for_removed_words
from indelible.session.storage.limits import PastLimit, Tally, decode_within_limits
from indelible.session.storage.rows import EventRow, TimedEvent
from indelible.worker import checkpoint

LONGEST_PAUSE = 15 * 60
_RUN_BYTES = 200_000

# Reads a stored event, given the table before it. That table may lack the latest wet ink.
Decode = Callable[[bytes, AnyTable], Event]


def _decode(data: bytes, table: AnyTable) -> Event:
    return decode_within_limits(data)


class Log:
    """The events and the table share their strokes, so the points are held once."""

    def __init__(self, session_id: str = "") -> None:
        self.id = session_id or secrets.token_hex(16)
        self.table: AnyTable = EMPTY
        self.timed_events: list[TimedEvent] = []
        self.seconds_per_turn: defaultdict[int, float] = defaultdict(float)
        self._tally = Tally()

    def add(self, timed_events: Sequence[TimedEvent]) -> None:
        """All of them, or with a Refusal none."""
        tally, tables = copy(self._tally), [self.table]
        for event, _ in timed_events:
            tally.count(event, len(engine.encode(event)), tables[-1])
            tables.append(event.apply(tables[-1]))
        self._tally = tally
        self._clock(timed_events, tables)
        self.table = tables[-1]
        # One step, so that the writer's thread never sees half an action.
        self.timed_events.extend(timed_events)

    def snapshot(self) -> "Log":
        """An independent copy, which shares the frozen events and table."""
        log = copy(self)
        log.timed_events, log.seconds_per_turn = self.timed_events[:], self.seconds_per_turn.copy()
        return log

    def begins(self, other: "Log") -> bool:
        """Whether `other` is this game, as it is or further on. Either may have been scrubbed."""
        if self.id != other.id or len(self.timed_events) > len(other.timed_events):
            return False
        return all(map(same_but_for_removed_words, self.timed_events, other.timed_events))

    def replay(self, rows: Iterable[EventRow], decode: Decode = _decode) -> None:
        """Folds in stored events. Raises a Corruption that names the first one that makes no sense."""
        self._fold((self._decoded(row, decode), len(row.data)) for row in rows)

    def with_events(self, timed_events: Iterable[TimedEvent]) -> "Log":
        """A log of the same session that holds these events instead."""
        log = Log(self.id)
        log._fold((timed_event, len(engine.encode(timed_event.event))) for timed_event in timed_events)
        return log

    def _decoded(self, row: EventRow, decode: Decode) -> TimedEvent:
        try:
            return TimedEvent(decode(row.data, self.table), row.time)
        except PastLimit:
            raise
        except Refusal as refusal:
            raise Corruption(f"event {row.number:,} cannot be understood ({_clause(refusal)})") from refusal

    def _fold(self, sized_events: Iterable[tuple[TimedEvent, int]]) -> None:
        run: list[TimedEvent] = []
        run_bytes = 0
        for timed_event, size in sized_events:
            checkpoint()
            event = timed_event.event
            plain_ink = type(event) is AddInk and not (event.instead or event.groups)
            if run and (not plain_ink or run_bytes > _RUN_BYTES):
                self._replay_ink(run)
                run, run_bytes = [], 0
            self._tally.count(event, size, self.table)
            if plain_ink:
                run.append(timed_event)
                run_bytes += size
            else:
                self._replay_one(timed_event)
        self._replay_ink(run)

    def _replay_one(self, timed_event: TimedEvent) -> None:
        try:
            table = timed_event.event.apply(self.table)
        except Exception as error:  # A stranger's file must not bring a traceback, even through a gap in the rules.
            raise Corruption(f"event {len(self.timed_events) + 1:,} makes no sense there ({_clause(error)})") from error
        self._clock([timed_event], [self.table, table])
        self.table = table
        self.timed_events.append(timed_event)

    def _replay_ink(self, run: list[TimedEvent]) -> None:
        """Checking points costs much the same for one stroke as for hundreds, so a run of AddInk is checked at once."""
        if not run:
            return
        self._replay_one(run[0])
        rest = run[1:]
        drawn = [event.strokes for event, _ in rest if isinstance(event, AddInk)]
        try:
            table = counted(self.table, tuple(stroke for strokes in drawn for stroke in strokes))
        except Refusal:
            for timed_event in rest:
                self._replay_one(timed_event)
            return
        wet = table.world.wet
        for strokes in drawn:
            wet = wet.added(strokes)
        self.table = with_world(table, wet=wet)
        self._clock(rest, [table] * (len(rest) + 1))
        self.timed_events.extend(rest)

    def _clock(self, timed_events: Sequence[TimedEvent], tables: list[AnyTable]) -> None:
        """The wait before an event belongs to the turn in hand or about to begin; set-up is turn 0."""
        last = self.timed_events[-1].time if self.timed_events else None
        for (_, now), table in zip(timed_events, tables, strict=False):
            if last is not None and not table.play.over:
                turn = 0 if table.play.setting_up else table.coming_turn
                self.seconds_per_turn[turn] += min(max(now - last, 0) / 1000, LONGEST_PAUSE)
            last = now


def require_playable(table: AnyTable) -> None:
    """Events can each make sense and still add up to a table that cannot be shown."""
    try:
        for view in (prompt_of, stories, scene_of, game_of(table).record, game_of(table).progress):
            view(table)
    except Exception as error:
        raise Corruption(f"its events do not add up to a game ({_clause(error)})") from error


def stamped(events: Iterable[Event]) -> list[TimedEvent]:
    now = time.time_ns() // 1_000_000
    return [TimedEvent(event, now) for event in events]


def _clause(error: Exception) -> str:
    """A reason that may quote the file, made short and safe to print."""
    reason = str(error) if isinstance(error, Refusal) else "the rules have no such position"
    reason = "".join(c if c.isprintable() else " " for c in reason[:200]).rstrip(".")
    return reason[:1].lower() + reason[1:]
