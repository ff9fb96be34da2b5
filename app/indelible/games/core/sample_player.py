"""What a game's own sample player can ask of the table at which `indelible sample` plays."""

from collections.abc import Collection
from random import Random
from typing import Protocol

from indelible.games.core.protocol import Command, Prompt
from indelible.games.core.table import AnyTable


class SampleTable(Protocol):
    table: AnyTable
    chance: Random

    def do(self, command: Command) -> None: ...

    def go_on(self, prompt: Prompt) -> None:
        """Takes the gold move, or any."""

    def write_note(self, prompt: Prompt, topic: str, share: float) -> None:
        """Types some words on this topic, in that share of cases."""

    def word(self, topic: str, but: Collection[str] = ()) -> str: ...

    def draw(self, *cues: str) -> None:
        """Makes a new Mark, to suit the cues if it can."""

    def change(self, tone: str, mark: int | None = None) -> bool:
        """Changes that Mark's place, or any, for the better or the worse. False if nothing could be changed."""

    def project(self, busy: Collection[int]) -> tuple[int, str, tuple[float, float]]:
        """A site, newly drawn or not, something to do there, and a spot for its die."""


def follow_the_prompt(sample: SampleTable, prompt: Prompt) -> None:
    """Enough for any game whose steps are all Marks and moves."""
    if prompt.needs_mark:
        sample.draw()
    else:
        sample.go_on(prompt)
