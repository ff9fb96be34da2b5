"""How a game plays itself for `indelible sample`. The game makes the moves, and the sample does the drawing."""

from collections.abc import Callable, Collection
from random import Random
from typing import Any, NamedTuple, Protocol

from indelible.games.core.protocol import Command, Prompt
from indelible.games.core.table import AnyTable


class SampleTable(Protocol):
    """What the sample can do for a game. Whatever draws returns the new Mark's number, or None if it found no room."""

    table: AnyTable
    chance: Random

    def do(self, command: Command) -> None: ...

    def jot(self, prompt: Prompt, topic: str, share: float) -> None:
        """Writes the step's last note, this share of the time."""

    def draw_beginning(self, parts: int = 1) -> None:
        """One of this many equal parts of what is left of the beginning map."""

    def draw_new(self, *cues: str) -> int | None:
        """Something that suits these Verbs and Tones."""

    def draw_change(self, tone: str, mark: int | None = None) -> int | None:
        """What becomes of this place, or of any."""

    def draw_anything(self) -> int: ...

    def project_site(self, busy: Collection[int]) -> tuple[int, str]:
        """A Mark other than these, drawn now if need be, and a project that could be done there."""

    def resource(self, taken: Collection[str]) -> str: ...


def go_on(sample: SampleTable, prompt: Prompt) -> None:
    sample.do(sample.chance.choice([move for move in prompt.moves if move.gold] or prompt.moves).command)


def follow_the_prompt(sample: SampleTable, prompt: Prompt) -> None:
    """Enough for any game whose steps are all Marks and moves."""
    if prompt.needs_mark:
        _ = sample.draw_new() or sample.draw_anything()
        return
    if sample.table.play.setting_up:
        sample.draw_beginning()
    go_on(sample, prompt)


class SamplePlayer(NamedTuple):
    # Takes the step that is due.
    play: Callable[[SampleTable, Prompt], None] = follow_the_prompt
    # About how many Marks the game will ask for, given the event that dealt it.
    marks: Callable[[Any], int] = lambda deal: 40
    # Whether its map tells of ages, and not of one community.
    great: bool = False
