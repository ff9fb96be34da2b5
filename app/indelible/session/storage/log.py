"""A session in memory: the events so far, and the table that they fold up to."""

import secrets
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy

from indelible.games import engine
from indelible.games.catalogue import game_of, prompt_of
from indelible.games.chronicle import stories
from indelible.games.core.ink import AddInk, counted
from indelible.games.core.protocol import Event, with_world
from indelible.games.core.table import EMPTY, AnyTable
from indelible.games.viewpoint import scene_of
from indelible.refusal import Refusal
from indelible.session.storage.errors import Flaw
from indelible.session.storage.limits import PastLimit, Tally, decode_within_limits
from indelible.session.storage.rows import Moment, Row

LONGEST_PAUSE = 15 * 60
_RUN_BYTES = 200_000


class Log:
    """The events and the table share their strokes, so the points are held once."""

    def __init__(self, session_id: str = "") -> None:
        self.id = session_id or secrets.token_hex(16)
        self.table: AnyTable = EMPTY
        self.moments: list[Moment] = []
        self.seconds_per_turn: defaultdict[int, float] = defaultdict(float)
        self._tally = Tally()

    def add(self, moments: Sequence[Moment]) -> None:
        """All of them, or with a Refusal none."""
        tally, tables = copy(self._tally), [self.table]
        for event, _ in moments:
            tally.count(event, len(engine.encode(event)), tables[-1])
            tables.append(event.apply(tables[-1]))
        self._tally = tally
        self._clock(moments, tables)
        self.table = tables[-1]
        # One step, so that the writer's thread never sees half an action.
        self.moments.extend(moments)

    def replay(self, rows: Iterable[Row]) -> None:
        """Folds in stored events. Raises a Flaw that names the first one that makes no sense."""
        run: list[Moment] = []
        run_bytes = 0
        for row in rows:
            try:
                moment = Moment(decode_within_limits(row.data), row.time)
            except PastLimit:
                raise
            except Refusal as refusal:
                raise Flaw(f"event {row.number:,} cannot be understood ({_clause(refusal)})") from refusal
            plain_ink = type(moment.event) is AddInk and not moment.event.instead
            if run and (not plain_ink or run_bytes > _RUN_BYTES):
                self._replay_ink(run)
                run, run_bytes = [], 0
            self._tally.count(moment.event, len(row.data), self.table)
            if plain_ink:
                run.append(moment)
                run_bytes += len(row.data)
            else:
                self._replay_one(moment)
        self._replay_ink(run)

    def _replay_one(self, moment: Moment) -> None:
        try:
            table = moment.event.apply(self.table)
        except Exception as error:  # A stranger's file must not bring a traceback, even through a gap in the rules.
            raise Flaw(f"event {len(self.moments) + 1:,} makes no sense there ({_clause(error)})") from error
        self._clock([moment], [self.table, table])
        self.table = table
        self.moments.append(moment)

    def _replay_ink(self, run: list[Moment]) -> None:
        """Checking points costs much the same for one stroke as for hundreds, so a run of AddInk is checked at once."""
        if not run:
            return
        self._replay_one(run[0])
        rest = run[1:]
        drawn = [event.strokes for event, _ in rest if isinstance(event, AddInk)]
        try:
            table = counted(self.table, tuple(stroke for strokes in drawn for stroke in strokes))
        except Refusal:
            for moment in rest:
                self._replay_one(moment)
            return
        wet = table.world.wet
        for strokes in drawn:
            wet = wet.added(strokes)
        self.table = with_world(table, wet=wet)
        self._clock(rest, [table] * (len(rest) + 1))
        self.moments.extend(rest)

    def _clock(self, moments: Sequence[Moment], tables: list[AnyTable]) -> None:
        """The wait before an event belongs to the turn in hand or about to begin; set-up is turn 0."""
        last = self.moments[-1].time if self.moments else None
        for (_, now), table in zip(moments, tables, strict=False):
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
        raise Flaw(f"its events do not add up to a game ({_clause(error)})") from error


def stamped(events: Iterable[Event]) -> list[Moment]:
    now = time.time_ns() // 1_000_000
    return [Moment(event, now) for event in events]


def _clause(error: Exception) -> str:
    """A reason that may quote the file, made short and safe to print."""
    reason = str(error) if isinstance(error, Refusal) else "the rules have no such position"
    reason = "".join(c if c.isprintable() else " " for c in reason[:200]).rstrip(".")
    return reason[:1].lower() + reason[1:]
