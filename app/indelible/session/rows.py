"""An event as the file keeps it, and the sums that vouch for it."""

import struct
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

from indelible.games import engine
from indelible.games.ink import InkDried
from indelible.games.opening import MarkInherited
from indelible.games.protocol import Event

_NUMBERS = struct.Struct(">qqq")


class Moment(NamedTuple):
    event: Event
    # Milliseconds since 1970.
    time: int


class Row(NamedTuple):
    number: int
    time: int
    # How many Marks there were before this event, so that a rescue knows which Mark is which after a gap.
    marks: int
    data: bytes
    checksum: bytes

    @property
    def sound(self) -> bool:
        """A row vouches for itself alone, so it can be trusted even when its neighbours are gone."""
        try:
            return self.checksum == checksum(self.number, self.time, self.marks, self.data)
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

    def after(self, row: Row) -> "Head":
        return Head(self.id, row.number, _digest(self.seal + row.checksum))


def checksum(number: int, time: int, marks: int, data: bytes) -> bytes:
    return _digest(_NUMBERS.pack(number, time, marks) + data)


def rows_of(moments: Iterable[Moment], first: int = 1, marks: int = 0) -> Iterator[Row]:
    for number, (event, time) in enumerate(moments, first):
        data = engine.encode(event)
        yield Row(number, time, marks, data, checksum(number, time, marks, data))
        marks += makes_mark(event)


def makes_mark(event: Event) -> bool:
    return isinstance(event, InkDried | MarkInherited)


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=8).digest()
