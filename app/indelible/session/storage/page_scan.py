"""Finds events in a file's pages without SQLite, which gives up at the first broken page or a missing end.

The layout is that of https://www.sqlite.org/fileformat2.html. Only rows that match their checksums come out.
"""

import struct
from collections.abc import Iterator
from typing import BinaryIO

from indelible.session.storage import limits
from indelible.session.storage.database import PAGE_SIZE
from indelible.session.storage.rows import EventRow

_TABLE_LEAF = 0x0D
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
# No row of ours is shorter, which bounds the cells worth trying on a page.
_SHORTEST_CELL = 30
_MOST_FAILURES = 500_000


def carve(file: BinaryIO, within: int = limits.MAX_FILE_BYTES) -> Iterator[EventRow]:
    """Every sound row in the first `within` bytes, in no special order."""
    pages = _Pages(file)
    failures = 0
    for number in range(2, within // pages.size + 1):
        page = pages.read(number)
        if len(page) < 8 or failures > _MOST_FAILURES:
            return
        if page[0] != _TABLE_LEAF:
            continue
        for cell in range(min(int.from_bytes(page[3:5]), pages.size // _SHORTEST_CELL)):
            try:
                row = pages.row(page, struct.unpack_from(">H", page, 8 + 2 * cell)[0])
            except (IndexError, ValueError, struct.error):
                row = None
            if row and row.sound:
                yield row
            else:
                failures += 1


class _Pages:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        file.seek(16)
        stated = int.from_bytes(file.read(2))
        file.seek(PAGE_SIZE)
        # Another program may have repacked the file; but a header is believed only if ours does not fit.
        ours = file.read(1) == bytes([_TABLE_LEAF])
        self.size = stated if not ours and stated in {2**power for power in range(9, 16)} else PAGE_SIZE
        # Each overflow page is followed once, so loops and shared chains cost nothing.
        self._followed: set[int] = set()

    def read(self, number: int) -> bytes:
        self._file.seek((number - 1) * self.size)
        return self._file.read(self.size)

    def row(self, page: bytes, at: int) -> EventRow:
        length, at = _varint(page, at)
        number, at = _varint(page, at)
        if length > limits.MAX_EVENT_BYTES + 100:
            raise ValueError("too long for an event")
        match tuple(_values(self._payload(page, at, length))):
            case (_, int(time), int(marks), int(rules), bytes(data), bytes(checksum)):
                return EventRow(number, time, marks, rules, data, checksum)
        raise ValueError("not an event")

    def _payload(self, page: bytes, at: int, length: int) -> bytes:
        most, least = self.size - 35, (self.size - 12) * 32 // 255 - 23
        if length <= most:
            return page[at : at + length]
        here = least + (length - least) % (self.size - 4)
        here = here if here <= most else least
        payload = bytearray(page[at : at + here])
        following = int.from_bytes(page[at + here : at + here + 4])
        while len(payload) < length:
            if following < 2 or following in self._followed:
                raise ValueError("the chain of pages is broken")
            self._followed.add(following)
            overflow = self.read(following)
            following = int.from_bytes(overflow[:4])
            payload += overflow[4 : 4 + length - len(payload)]
        return bytes(payload)


def _values(record: bytes) -> Iterator[int | bytes]:
    start, at = _varint(record, 0)
    for _ in EventRow._fields:
        kind, at = _varint(record, at)
        size = (kind - 12) // 2 if kind >= 12 else _INTEGER_BYTES.get(kind, 0)
        value = record[start : start + size]
        yield value if kind >= 12 else 1 if kind == 9 else int.from_bytes(value, signed=True)
        start += size


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for place in range(at, at + 8):
        value = value << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return value, place + 1
    raise ValueError("too large a number")
