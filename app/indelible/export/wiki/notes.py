"""One map's notes before their links have file names. A vault keeps these, so it needs no other game's file."""

from typing import Literal

from msgspec import Struct

INDEX, TODAY, MAP = "Index", "Today", "The map"
# Places are in "Marks" so that an older wiki's notes, and its owner's links to them, stay where they were.
NoteFolder = Literal["", "Marks", "People", "Chronicle"]
PLACES: NoteFolder = "Marks"
PEOPLE: NoteFolder = "People"
CHRONICLE: NoteFolder = "Chronicle"
Properties = dict[str, str | list[str]]


class Link(Struct, frozen=True, tag=True, omit_defaults=True):
    # The id of a note of the same map.
    note: str
    words: str
    heading: str = ""


class Words(Struct, tag=True, omit_defaults=True):
    """Text that is not yet escaped, and the links in it."""

    spans: list[str | Link]
    # What a player typed may also name something on another map.
    typed: bool = False


# A string is Markdown.
Part = str | Link | Words


class Paragraph(Struct, omit_defaults=True):
    parts: list[Part]
    # Whether it is an item of a list.
    item: bool = False
    # Whether it tells of a game that a wider map's notes tell of too.
    inherited: bool = False


class Origin(Struct, omit_defaults=True):
    """How a place or a person is known again on another map."""

    # Every name that it has had, the present one first.
    names: list[str]
    # Whether it came from an earlier game. Two that did not are namesakes.
    inherited: bool = False
    # The game in which it was first drawn, if that is known, and the turn and the player.
    era: int | None = None
    first_drawn: str = ""


class Note(Struct, omit_defaults=True):
    # Such as "Mark 7". It also tells a file from another of the same name.
    id: str
    folder: NoteFolder
    name: str
    # Markdown, like the footer.
    heading: str
    properties: Properties
    body: list[Paragraph]
    footer: list[Part] = []
    origin: Origin | None = None
    # The name that it last asked for, and the file name that it was given.
    filed: tuple[str, str] | None = None


class MapNotes(Struct, omit_defaults=True):
    # Empty for the widest map. That of a game played closer says which part of the wider map it is.
    key: str
    title: str
    # How many games came before the one that was exported.
    era: int
    notes: list[Note]
    # Without their folder and suffix.
    pictures: list[str]


def picture_path(name: str) -> str:
    return f"Pictures/{name}.png"
