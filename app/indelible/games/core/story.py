"""A game told in order, in a shape that is the same for every game. The chronicle and the exports read this."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from indelible.world.marks import Change, Index
from indelible.world.scene import Die
from indelible.world.words import MAX_NAME, Name, Text, excerpt, one_line


class Line(Struct, frozen=True, omit_defaults=True):
    """One thing that happened or was said, such as "Project started" and "Mend the weir"."""

    label: Text
    text: Text = ""
    # The key of the note that `text` is, if the players typed it. Such a line can be corrected or veiled.
    note: Name = ""
    # The Mark that `text` speaks of. Veiling that Mark withholds the text too.
    mark: Index | None = None
    veiled: bool = False
    # The Mark whose name `text` is, if that is an earlier Mark of the same place.
    named_by: Index | None = None
    # Mere counting, such as "Die changed to 1", which a book can leave out.
    bookkeeping: bool = False
    # Set on the line that says what `mark` changed.
    change: Change | None = None
    # Set on the lines that tell of a project at `mark`: its number, and who told its ending.
    project: Index = 0
    player: Name = ""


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
    # The Marks that were made while time passed after it.
    between: tuple[Index, ...] = ()
    # The card's questions that were not chosen.
    unasked: tuple[Text, ...] = ()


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
    # What the table called its Ages: the label is the chapter, and the text its name.
    chapter_names: tuple[Line, ...] = ()
    # What was written and drawn after the ending.
    afterword: tuple[Line, ...] = ()
    afterword_marks: tuple[Index, ...] = ()
    # As they stand, or stood at the end. Once the game is over, `closing` has the unfinished projects too.
    abundances: tuple[Name, ...] = ()
    scarcities: tuple[Name, ...] = ()
    contempt: tuple[tuple[Name, Index], ...] = ()
    unfinished: tuple[Line, ...] = ()

    @property
    def lines(self) -> tuple[Line, ...]:
        turns = (line for entry in self.entries for line in entry.lines)
        return (*self.opening, *turns, *self.closing, *self.afterword, *self.chapter_names)

    def chapter_name(self, chapter: str) -> str:
        return next((excerpt(one_line(n.text), MAX_NAME) for n in self.chapter_names if n.label == chapter), "")

    def chapter_title(self, chapter: str) -> str:
        """Such as "Age I: The Age of Salt", or just "Age I"."""
        return f"{chapter}: {name}" if (name := self.chapter_name(chapter)) else chapter

    def retold(self, change: Callable[[Line], Line]) -> "Story":
        """With every line put through `change`."""
        return replace(
            self,
            opening=tuple(map(change, self.opening)),
            entries=tuple(replace(entry, lines=tuple(map(change, entry.lines))) for entry in self.entries),
            closing=tuple(map(change, self.closing)),
            chapter_names=tuple(map(change, self.chapter_names)),
            afterword=tuple(map(change, self.afterword)),
            unfinished=tuple(map(change, self.unfinished)),
        )
