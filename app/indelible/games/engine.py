"""The two pure functions at the centre: `decide` turns a command into events, and `apply` folds an event in."""

import operator
from collections.abc import Iterable
from functools import reduce

import msgspec

from indelible.games.catalogue import GAMES, prompt_of
from indelible.games.chronicle import stories
from indelible.games.core import ink, opening, players, turns
from indelible.games.core.opening import MapInherited, MarkInherited, TableSet
from indelible.games.core.protocol import STILL_WET, Command, Draft, Event
from indelible.games.core.table import EMPTY, AnyTable
from indelible.refusal import Refusal, require
from indelible.world.words import MAX_NAME, MAX_TEXT

EVENTS = (*opening.EVENTS, *ink.EVENTS, *players.EVENTS, *turns.EVENTS, *(e for g in GAMES.values() for e in g.events))

_encoder = msgspec.msgpack.Encoder()
_decoder: msgspec.msgpack.Decoder[Event] = msgspec.msgpack.Decoder(reduce(operator.or_, EVENTS))


def encode(event: Event) -> bytes:
    return _encoder.encode(event)


def decode(data: bytes) -> Event:
    try:
        return _decoder.decode(data)
    except (msgspec.DecodeError, ValueError, RecursionError, OverflowError) as error:
        raise Refusal(f"An event cannot be read: {error}.") from error


def apply(table: AnyTable, event: Event) -> AnyTable:
    return event.apply(table)


def fold(events: Iterable[Event], table: AnyTable = EMPTY) -> AnyTable:
    return reduce(apply, events, table)


def decide(table: AnyTable, command: Command) -> tuple[Event, ...]:
    """The events that a command leads to, or a Refusal in the table's words."""
    draft = Draft(table)
    command.decide(draft)
    require(not _hands_over_wet_ink(table, draft.table), STILL_WET)
    return _storable(draft.events)


def _hands_over_wet_ink(before: AnyTable, after: AnyTable) -> bool:
    """Wet ink never joins another player's Mark, whether by a Take back, a correction or a change of company."""
    if not after.world.wet or (after.play is before.play and after.players is before.players):
        return False
    return prompt_of(before).player != prompt_of(after).player


def begin(table: TableSet, deal: Event, after: AnyTable | None = None) -> tuple[Event, ...]:
    """A new game's first events. With `after`, it is played on that finished game's map."""
    events = _storable([*(_inheritance(after) if after else ()), table, deal])
    fold(events)
    return events


def _inheritance(table: AnyTable) -> list[Event]:
    """Veiled Marks come along as bare fog, and veiled words as blank lines: the new file never holds them."""
    require(table.play.over, "Finish that game before starting another on its map.")
    world = table.world
    inherited = MapInherited(world.sheet, world.paper, world.picture, world.layers, stories(table))
    return [inherited, *map(MarkInherited, world.marks)]


def _storable(events: list[Event]) -> tuple[Event, ...]:
    """Events as a file would give them back, so that nothing is accepted now and refused on reopening."""
    try:
        return tuple(_decoder.decode(encode(event)) for event in events)
    except UnicodeError as error:
        raise Refusal("That text has a broken character in it.") from error
    except msgspec.ValidationError as error:
        if "`str` of length" in str(error):
            raise Refusal(f"That is too long: a name holds {MAX_NAME} characters, and a note {MAX_TEXT:,}.") from error
        raise Refusal(f"That is past a limit: {error}.") from error
