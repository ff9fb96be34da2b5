"""The two pure functions at the centre: `decide` turns a command into events, and `apply` folds an event in."""

import operator
from collections.abc import Iterable, Sequence
from functools import cache, reduce

import msgspec
from msgspec.structs import replace

from indelible.games.catalogue import GAMES, prompt_of
from indelible.games.chronicle import stories_to_hand_on
from indelible.games.core import cast, deeds, ink, marks, mending, opening, players, refitting, sheet, strays, turns
from indelible.games.core.locator import unveiled_locator
from indelible.games.core.opening import MapInherited, MarkInherited, TableSet
from indelible.games.core.protocol import STILL_WET, Command, Draft, Event
from indelible.games.core.table import EMPTY, AnyTable
from indelible.games.core.titles import namesakes_of
from indelible.refusal import Refusal, require
from indelible.world.marks import Kind
from indelible.world.words import MAX_NAME, MAX_TEXT, visible_name

_SHARED_MODULES = opening, ink, marks, mending, refitting, strays, sheet, cast, players, turns, deeds
_SHARED_EVENTS = tuple(event for module in _SHARED_MODULES for event in module.EVENTS)
_encoder = msgspec.msgpack.Encoder()


def all_events() -> tuple[type[Event], ...]:
    """Everything that a session file can hold."""
    return (*_SHARED_EVENTS, *(event for game in GAMES.values() for event in game.events))


@cache
def _decoder(games: tuple[str, ...]) -> msgspec.msgpack.Decoder[Event]:
    """One for each set of listed games."""
    return msgspec.msgpack.Decoder(reduce(operator.or_, all_events()))


def encode(event: Event) -> bytes:
    return _encoder.encode(event)


def decode(data: bytes) -> Event:
    try:
        return _decoder(tuple(GAMES)).decode(data)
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
    """Wet ink never joins another player's Mark, whether by a Take back, a correction or a change of players."""
    if not (before.world.wet and after.world.wet) or (after.play is before.play and after.players is before.players):
        return False
    return prompt_of(before).player != prompt_of(after).player


def begin(
    table: TableSet,
    deal: Event,
    after: AnyTable | None = None,
    kind: Kind | None = None,
    closer: Sequence[Event] = (),
) -> tuple[Event, ...]:
    """A new game's first events. With `after`, it is played on that game's map, or on the `closer` part of it."""
    inherited = _storable([*(closer or (_inheritance(after) if after else ()))])
    before = fold(inherited)
    table = replace(
        table,
        title=visible_name(table.title),
        players=tuple(map(visible_name, table.players)),
        kind=before.world.kind if inherited else kind or table.kind or "world",
        namesakes=namesakes_of(before, table.title, after),
    )
    events = _storable([table, deal])
    fold(events, before)
    return (*inherited, *events)


def _inheritance(table: AnyTable) -> list[Event]:
    """Veiled Marks come along as bare fog, and veiled words as blank lines: the new file never holds them."""
    require(table.play.over, "Finish that game before starting another on its map.")
    world, past = table.world, stories_to_hand_on(table)
    paper = world.sheet, world.paper, world.picture, world.layers
    return [
        MapInherited(*paper, past, world.kind, world.scatter, unveiled_locator(world), world.open_sea, world.style),
        *map(MarkInherited, world.marks),
        *(cast.FigureListed(figure) for figure in cast.cast_of(table) if not figure.veiled),
    ]


def _storable(events: list[Event]) -> tuple[Event, ...]:
    """Events as a file would give them back, so that nothing is accepted now and refused on reopening."""
    return tuple(map(_as_stored, events))


def _as_stored(event: Event) -> Event:
    try:
        return _decoder(tuple(GAMES)).decode(encode(event))
    except UnicodeError as error:
        raise Refusal("That text has a broken character in it.") from error
    except msgspec.ValidationError as error:
        if _too_wordy(event):
            raise Refusal(f"That is too long: a name holds {MAX_NAME} characters, and a note {MAX_TEXT:,}.") from error
        raise Refusal(f"That is past a limit: {error}.") from error


def _too_wordy(event: Event) -> bool:
    """Whether an event that cannot be stored could be, were all its text as short as a name."""

    def shortened(value: object) -> object:
        if isinstance(value, dict):
            return {key: shortened(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(shortened, value))
        return value[:MAX_NAME] if isinstance(value, str) else value

    try:
        decode(_encoder.encode(shortened(msgspec.msgpack.decode(encode(event)))))
    except Refusal:
        return False
    return True
