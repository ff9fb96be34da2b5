"""Turns the events of versions 1 and 2 into today's, in memory.

Decoding drops the fields that today's events lack. The rest takes three steps: `Converter.decode` for what an event
shows by itself, `completed` for what needs the table before it, and `Converter.finished` for what needs the whole game.
"""

import re
from collections.abc import Iterable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from indelible.games.core.ink import AddInk, InkDried, VeilMark
from indelible.games.core.opening import MapInherited, MarkInherited, TableSet
from indelible.games.core.protocol import Event
from indelible.games.core.story import Line
from indelible.games.core.table import AnyTable
from indelible.games.core.titles import namesakes_of
from indelible.games.core.veils import as_fog, role_key
from indelible.games.quiet_year.events import ProjectStarted
from indelible.games.quiet_year.state import Year
from indelible.session.storage.database import VERSION
from indelible.session.storage.errors import Corruption
from indelible.session.storage.event_words import same_but_for_removed_words
from indelible.session.storage.limits import decode_within_limits
from indelible.session.storage.log import Log
from indelible.session.storage.migration.coasts import with_dried_sides, with_water_sides, without_water_sides
from indelible.session.storage.migration.locators import with_todays_locator
from indelible.session.storage.migration.towns import with_replaced_towns
from indelible.session.storage.rows import EventRow

# Version 1 stored earlier games' lines without saying which are bookkeeping. These are the labels that it wrote.
_BOOKKEEPING = re.compile(
    r"Die (changed|corrected) to \d+|The dice were held|The week ended at once|Discarded|Arrived|Left the table"
    r"|Came back|Took contempt|Let go of contempt"
)


class RedrawMap(Event, frozen=True):
    """Version 2's request to draw a version 1 map with today's pens. `Converter.finished` leaves it out."""

    is_rule = False

    def apply(self, table: AnyTable) -> AnyTable:
        return table


class _Edition(Struct):
    """Version 2's field for which pens draw a Mark or a map: 1 for those of version 1, and 2 for today's."""

    edition: int = 1


_REDRAW = msgspec.msgpack.encode(RedrawMap())
_SHOWING_PENS = frozenset({TableSet, MapInherited, InkDried, RedrawMap})


class Converter:
    """Converts one file, whose events may be decoded in any order. `version` is None if its header was lost."""

    def __init__(self, version: int | None) -> None:
        self._is_current = version == VERSION
        # What the events show of which pens drew the map. Once today's did, they always do.
        self._first_pens = self._todays_pens = False

    def decode(self, data: bytes) -> Event:
        if self._is_current:
            return decode_within_limits(data)
        event = RedrawMap() if data == _REDRAW else decode_within_limits(data)
        if type(event) in _SHOWING_PENS:
            self._note_pens(event, data)
        if type(event) is MapInherited:
            past = tuple(story.retold(_flagged) for story in event.past)
            return with_todays_locator(replace(event, past=past), data)
        if type(event) is MarkInherited and event.mark.fog:
            # Its fog had the exact bounds of the ink.
            return MarkInherited(as_fog(event.mark))
        return event

    def _note_pens(self, event: Event, data: bytes) -> None:
        match event:
            case RedrawMap() | TableSet(kind=str()):
                self._todays_pens = True
            case MapInherited() if _edition_of(data) == 2:
                self._todays_pens = True
            case _ if _edition_of(data) == 1:
                self._first_pens = True

    def finished(self, log: Log) -> Log:
        """The log of today's events, given that of the decoded and completed ones. It may be the same object."""
        log.timed_events[:] = [timed for timed in log.timed_events if type(timed.event) is not RedrawMap]
        log = with_water_sides(log) if self._first_pens and not self._todays_pens else log
        log = with_dried_sides(log, is_older=not self._is_current)
        return log if self._is_current else with_replaced_towns(log)


def _edition_of(data: bytes) -> int | None:
    try:
        return msgspec.msgpack.decode(data, type=_Edition).edition
    except msgspec.DecodeError:
        return None


def _flagged(line: Line) -> Line:
    return replace(line, bookkeeping=True) if not line.note and _BOOKKEEPING.fullmatch(line.label) else line


def completed(event: Event, table: AnyTable) -> Event:
    """Fills in what older versions did not store, but worked out from the table. Today's events lack nothing."""
    # Nearly every event is ink, and matching is slow.
    if type(event) is AddInk:
        return event
    match event:
        case TableSet():
            namesakes = namesakes_of(table, event.title) if event.namesakes is None else event.namesakes
            return replace(event, kind=event.kind or table.world.kind, namesakes=namesakes)
        case VeilMark(notes=None) if 1 <= event.mark <= len(table.world.marks):
            mark = table.world.mark(event.mark)
            key = role_key(table, mark)
            has_note = table.notes.get(key) or (mark.role and mark.era < table.era)
            return replace(event, notes=((key, mark.id),) if has_note else ())
        case ProjectStarted(topic="") if isinstance(table.play, Year):
            return replace(event, topic=f"project-{len(table.play.projects) + 1}")
    return event


def replay(log: Log, rows: Iterable[EventRow], version: int) -> Log:
    """Folds the rows of a file of any version into an empty log, and returns the log to use."""
    if version == VERSION:
        log.replay(rows)
        return log
    if not 1 <= version < VERSION:
        raise Corruption(f"it claims a format, {version}, that never existed")
    converter = Converter(version)
    log.replay(rows, lambda data, table: completed(converter.decode(data), table))
    return converter.finished(log)


def leads_to(earlier: Log, later: Log) -> bool:
    """Whether `later` is the same game, as it is or further on.

    Two states of one older game can be given different water sides, so those are not compared.
    """
    if earlier.id != later.id or len(earlier.timed_events) > len(later.timed_events):
        return False
    return all(
        one == other or same_but_for_removed_words(without_water_sides(one), without_water_sides(other))
        for one, other in zip(earlier.timed_events, later.timed_events, strict=False)
    )
