"""A game told in order, in a shape that is the same for every game. The chronicle and the exports read this."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from indelible.world.marks import Index
from indelible.world.scene import Die
from indelible.world.words import Name, Text


class Line(Struct, frozen=True, omit_defaults=True):
    """One thing that happened or was said, such as "Project started" and "Mend the weir"."""

    label: Text
    text: Text = ""
    # The key of the note that `text` is, if the players typed it. Such a line can be corrected or veiled.
    note: Name = ""
    # The Mark that `text` speaks of. Veiling that Mark withholds the text too.
    mark: Index | None = None
    veiled: bool = False


class Entry(Struct, frozen=True, omit_defaults=True):
    """One turn."""

    number: Index
    player: Name
    chapter: Name
    # "Week 3" or "Turn 3".
    when: Name
    # "7 of hearts" or "Bright · Seed".
    card: Text
    # A Tone or a season.
    mood: Name
    # What was read out; empty when it came from a booklet or a real card.
    text: Text = ""
    lines: tuple[Line, ...] = ()
    marks: tuple[Index, ...] = ()
    dice: tuple[Die, ...] = ()


class Story(Struct, frozen=True, omit_defaults=True):
    title: Name
    game: Name
    # By player number, which is how a Mark names its author.
    players: tuple[Name, ...]
    opening: tuple[Line, ...] = ()
    opening_marks: tuple[Index, ...] = ()
    entries: Annotated[tuple[Entry, ...], Meta(max_length=1_000)] = ()
    closing: tuple[Line, ...] = ()
    over: bool = False

    @property
    def lines(self) -> tuple[Line, ...]:
        return (*self.opening, *(line for entry in self.entries for line in entry.lines), *self.closing)

    def retold(self, change: Callable[[Line], Line]) -> "Story":
        """With every line put through `change`."""
        return replace(
            self,
            opening=tuple(map(change, self.opening)),
            entries=tuple(replace(entry, lines=tuple(map(change, entry.lines))) for entry in self.entries),
            closing=tuple(map(change, self.closing)),
        )
