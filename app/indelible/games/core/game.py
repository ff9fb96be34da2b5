"""What the rest of the app needs from a game."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, NamedTuple

from indelible.games.core.protocol import ChapterProgress, Draft, Event, Prompt, Telling
from indelible.games.core.sample_player import SampleTable, follow_the_prompt
from indelible.games.core.table import AnyTable
from indelible.world.marks import Kind, Mark
from indelible.world.scene import Die
from indelible.world.season import Season
from indelible.world.stroke import Ink


class Game(NamedTuple):
    key: str
    name: str
    credit: str
    # "turn" or "week".
    turn_word: str
    events: tuple[type[Event], ...]
    prompt: Callable[[AnyTable], Prompt]
    progress: Callable[[AnyTable], tuple[ChapterProgress, ...]]
    tell: Callable[[AnyTable], Telling]
    # The dice on the map as a turn ended, or for the latest turn as they are now.
    dice: Callable[[AnyTable, int], tuple[Die, ...]]
    # The game's part of the JSON record: its own keys, "undrawn", and under "turns" what each turn adds.
    record: Callable[[AnyTable], dict[str, Any]]
    replace_card: Callable[[Draft[Any]], None]
    # The event that deals its cards, and a usual deal from the bundled ones for so many players.
    dealt: type[Event]
    deal: Callable[[int, Random], Event]
    # The ink in which each of its chapters and moods is printed.
    moods: Mapping[str, Ink]
    after_mark: Callable[[Draft[Any], Mark], None] = lambda draft, mark: None
    # The kind of map that set-up offers first.
    usual_kind: Kind = "world"
    # Every note that a turn has room for: its key, and the question that it answers.
    notes_of_turn: Callable[[AnyTable, int], Iterable[tuple[str, str]]] = lambda table, turn: ()
    # A key for each card that has come up, so that later deals can prefer others.
    cards_seen: Callable[[AnyTable], Iterable[str]] = lambda table: ()
    # The time of year as a turn ended, in a game that has seasons.
    season: Callable[[AnyTable, int], Season | None] = lambda table, turn: None
    # The Tone that the map's light leans to as a turn ended, in a game that has Tones.
    tone: Callable[[AnyTable, int], str | None] = lambda table, turn: None
    # The Marks that are still building sites as a turn ends, in a game that has projects.
    unfinished_sites: Callable[[AnyTable, int], frozenset[int]] = lambda table, turn: frozenset()
    # Takes the step that is due, for `indelible sample`.
    sample_player: Callable[[SampleTable, Prompt], None] = follow_the_prompt
