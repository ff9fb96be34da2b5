"""The drawings, names and sayings in resources/sample, dealt out so that none comes twice until all have come."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any, Literal

import msgspec
from msgspec import Struct

from indelible.bundled import resource
from indelible.world.marks import Kind
from indelible.world.stroke import Ink, Pen

Habitat = Literal["sea", "inshore", "shore", "upland", "bank", "wood", "town", "road", "wild", "anywhere"]


class Idea(Struct, frozen=True):
    """Something to draw: some stamps, or one stroke of a pen. sites.toml explains the fields."""

    names: tuple[str, ...]
    stamps: tuple[str, ...] = ()
    pen: Pen | None = None
    ink: Ink | None = None
    where: Habitat = "wild"
    suits: str = ""
    size: float = 1.0
    kind: str = ""
    project: str = ""
    becomes: str = ""
    great: bool = False


class Repertoire(Struct, frozen=True):
    titles: tuple[str, ...]
    setting: str
    # What a rolled start's drawings are called, by pen or stamp.
    start_names: dict[str, tuple[str, ...]]
    # Drawn early and in this order, so that a game cut short still has a full map.
    features: tuple[Idea, ...]
    sites: tuple[Idea, ...] = ()


def _read(name: str) -> dict[str, Any]:
    return msgspec.toml.decode(resource("sample", f"{name}.toml").read_bytes(), type=dict[str, Any])


@cache
def repertoire(kind: Kind) -> Repertoire:
    """A world and a village share the sites of sites.toml."""
    own = _read(kind)
    sites = own.get("sites") or [site for site in _read("sites")["sites"] if kind == "world" or not site.get("great")]
    return msgspec.convert({**own, "sites": sites}, Repertoire)


@cache
def word_lists() -> dict[str, Any]:
    return _read("words")


class Words:
    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._used: set[str] = set()

    def fresh(self, choices: Sequence[str]) -> list[str]:
        return [choice for choice in choices if choice not in self._used]

    def pick(self, choices: Sequence[str], **blanks: str) -> str:
        choice = self._chance.choice(self.fresh(choices) or choices)
        self._used.add(choice)
        return choice.format(person=self.pick(word_lists()["people"]) if "{person}" in choice else "", **blanks)
