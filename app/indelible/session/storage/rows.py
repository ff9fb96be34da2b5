"""An event as the file keeps it, and the checksums that verify it."""

import struct
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

from indelible.games import engine
from indelible.games.core.protocol import Event

_NUMBERS = struct.Struct(">qqqq")


class TimedEvent(NamedTuple):
    event: Event
    # Milliseconds since 1970.
    time: int


class EventRow(NamedTuple):
    number: int
    time: int
    # How many Marks there were and how many rule events came before, so that a rescue can tell what a gap held.
    marks: int
    rules: int
    data: bytes
    checksum: bytes

    @property
    def sound(self) -> bool:
        """A row's checksum covers that row alone, so it can be trusted even when its neighbours are gone."""
        try:
            return self.checksum == checksum(self.number, self.time, self.marks, self.rules, self.data)
        except (TypeError, struct.error):
            return False


class Head(NamedTuple):
    """Where a log ends. The seal covers the session's id and every checksum in order."""

    id: str
    events: int
    seal: bytes

    @classmethod
    def before_any(cls, session_id: str) -> "Head":
        return cls(session_id, 0, _digest(session_id.encode()))

    def after(self, row: EventRow) -> "Head":
        return Head(self.id, row.number, _digest(self.seal + row.checksum))


def checksum(number: int, time: int, marks: int, rules: int, data: bytes) -> bytes:
    return _digest(_NUMBERS.pack(number, time, marks, rules) + data)


def rows_of(timed_events: Iterable[TimedEvent], first: int = 1, marks: int = 0, rules: int = 0) -> Iterator[EventRow]:
    for number, (event, time) in enumerate(timed_events, first):
        data = engine.encode(event)
        yield EventRow(number, time, marks, rules, data, checksum(number, time, marks, rules, data))
        marks += event.marks_added
        rules += event.is_rule


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=8).digest()
