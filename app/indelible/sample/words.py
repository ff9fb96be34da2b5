"""The names and sayings in resources/sample, dealt out so that none comes twice until all have come."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from indelible.bundled import resource
from indelible.sample.site_grid import Habitat
from indelible.world.stroke import Ink


class Site(Struct, frozen=True):
    """A small thing to draw. sites.toml explains the fields."""

    stamps: tuple[str, ...]
    where: Habitat
    suits: str
    names: tuple[str, ...]
    size: float = 1.0
    kind: str = ""
    project: str = ""
    great: bool = False


class SampleChange(Struct, frozen=True):
    of: str
    sign: str
    tone: str
    names: tuple[str, ...]
    wash: Ink | None = None


class Repertoire(Struct, frozen=True):
    sites: tuple[Site, ...]
    changes: tuple[SampleChange, ...]


@cache
def repertoire() -> Repertoire:
    return msgspec.toml.decode(resource("sample", "sites.toml").read_bytes(), type=Repertoire)


@cache
def word_lists() -> dict[str, Any]:
    return msgspec.toml.decode(resource("sample", "words.toml").read_bytes(), type=dict[str, Any])


class Words:
    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._used: set[str] = set()

    def fresh(self, choices: Sequence[str]) -> list[str]:
        return [choice for choice in choices if choice not in self._used]

    def pick(self, choices: Sequence[str], **blanks: str) -> str:
        choice = self._chance.choice(self.fresh(choices) or choices)
        self._used.add(choice)
        return choice.format(person=self.of("people") if "{person}" in choice else "", **blanks)

    def of(self, topic: str, **blanks: str) -> str:
        return self.pick(word_lists()[topic], **blanks)
