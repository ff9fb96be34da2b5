"""Everything that is true of a game at one moment."""

from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct

from indelible.cards.twists import Twist
from indelible.games.core.story import Line, Story
from indelible.refusal import require
from indelible.world.marks import Index, Mark, Point, World
from indelible.world.stack import Stack
from indelible.world.wet import Wet
from indelible.world.words import Name, Text

MOST_PLAYERS = 6
MAX_TURNS = 500
UNTITLED = "An unnamed map"
BEGINNING = "The beginning"
AFTERWORD = "Afterword"
FigureKind = Literal["person", "faction"]
_MARK_NOTE = "mark/"


class Player(Struct, frozen=True):
    id: int
    name: str
    present: bool = True
    contempt: int = 0


class ContemptChange(Struct, frozen=True):
    """A token that was taken, as 1, or returned, as -1."""

    turn: int
    player: int
    change: int
    # The number of the figure that holds it, if the player does not.
    voice: int = 0


class Agreement(Struct, frozen=True, omit_defaults=True):
    # The kind of world, or the community.
    genre: Text = ""
    wanted: Text = ""
    off_screen: Text = ""
    off_limits: Text = ""
    no_suggestions: bool = False


class Figure(Struct, frozen=True, omit_defaults=True):
    """A person or a faction that the table has named."""

    id: Index
    name: Name
    kind: FigureKind = "person"
    note: Text = ""
    veiled: bool = False


class Turn(Struct, frozen=True, kw_only=True):
    number: int
    player: int
    chapter: str


TurnT = TypeVar("TurnT", bound=Turn)


class Play(Struct, Generic[TurnT], frozen=True, kw_only=True):
    """The part of a table that the rules move on, and that Take back rewinds. Each game adds its own state."""

    turns: tuple[TurnT, ...] = ()
    chapter: str = BEGINNING
    setting_up: bool = True
    # The turn is this player's, or once `moved_on`, their left-hand neighbour's, whoever that is by then.
    seat: int = 0
    moved_on: bool = False
    # True from a card's draw to the end of its turn.
    mid_turn: bool = False
    over: bool = False
    finished_early: bool = False

    @property
    def position(self) -> object:
        """Equal for two states of play that are at the same step of set-up."""
        return self.setting_up

    def relies_on(self, mark: int) -> bool:
        """Whether a step was completed with the Mark of this number."""
        return False

    def needs_name(self, role: str) -> bool:
        """Whether a Mark made for this purpose must have a name."""
        return False


PlayT = TypeVar("PlayT", bound=Play[Any])


class Earlier(Struct, Generic[PlayT], frozen=True):
    """How things stood before a rule step, and what that step was."""

    play: PlayT
    step: Name
    # Its place in the order of things done: see `Table.moment`.
    at: int = 0


class Slip(Struct, frozen=True):
    """How things stood before a Mark was made, for as long as that can be undone."""

    wet: Wet
    position: object
    # It was a group of a rolled start, and more ink stayed wet.
    partial: bool = False
    at: int = 0


class Deed(Struct, frozen=True, kw_only=True):
    """How things stood before something was done by hand, such as taking contempt or dragging a name."""

    # Files keep it, so it never changes.
    kind: ClassVar[str]
    # Completes "Undo …".
    called: ClassVar[str]
    at: int = 0

    def stands(self, table: "AnyTable") -> bool:
        """Whether what it was done to is still there."""
        return True

    def check(self, table: "AnyTable") -> None:
        """Refuses if it is not safe to reverse now."""

    def reverse(self, table: "AnyTable") -> "AnyTable":
        raise NotImplementedError


class BorrowedTitle(Struct, frozen=True):
    """The title of the game of this era, which is the name of this Mark."""

    era: int
    mark: int
    title: str


class Table(Struct, Generic[PlayT], frozen=True, kw_only=True):
    play: PlayT
    game: str = ""
    title: str = ""
    # Kept aside, so that lifting a veil can give a title back.
    borrowed_titles: tuple[BorrowedTitle, ...] = ()
    # By number. Those who leave stay listed, since their Marks do.
    players: tuple[Player, ...] = ()
    # Clockwise, from the first to play.
    seats: tuple[int, ...] = ()
    agreement: Agreement = Agreement()
    twists: tuple[Twist, ...] = ()
    world: World = World()
    steps: Stack[Earlier[PlayT]] | None = None
    # Read these through `note`, which honours veils.
    notes: dict[str, str] = {}
    # Each veiled note's key, and the Mark whose veil took it along, if one did.
    veiled_notes: dict[str, int | None] = {}
    # Each card that the table replaced, and the card that took its place, if any.
    replaced: tuple[tuple[str, str], ...] = ()
    # The choices that screening has taken out, each by its card and its place on the card.
    struck: frozenset[tuple[str, int]] = frozenset()
    # Things worth a line in the chronicle that Take back leaves alone, each with its turn.
    asides: tuple[tuple[int, Line], ...] = ()
    contempt: tuple[ContemptChange, ...] = ()
    # The turn on which the active player asked for ideas.
    ideas_welcome: int | None = None
    # The earlier games on this map.
    past: tuple[Story, ...] = ()
    # One for each Mark made since the last card was drawn.
    slips: Stack[Slip] | None = None
    # The same for what was done by hand, oldest first.
    deeds: tuple[Deed, ...] = ()
    # What was done up to this moment is history, which Undo leaves alone.
    settled: int = 0
    # The Mark that was last undone, until something else is drawn.
    undone_mark: Mark | None = None
    # Read these through `cast.cast_of`, which honours veils.
    figures: tuple[Figure, ...] = ()
    # The numbers of those that were listed after the game last ended.
    afterword_figures: frozenset[int] = frozenset()
    # The cards' tags that the table has ruled out.
    struck_subjects: tuple[str, ...] = ()
    # Where each project's die was put. Take back moves none.
    die_spots: dict[int, Point] = {}
    # The topic of each project ever started, by its number, its site and its name.
    project_topics: dict[tuple[int, int, str], str] = {}

    @property
    def era(self) -> int:
        return len(self.past)

    @property
    def turn(self) -> int:
        """How many cards have been drawn."""
        return len(self.play.turns)

    @property
    def moment(self) -> int:
        """The time, counted in steps, Marks and deeds. Each of those is done at the moment after the last."""
        piles = (pile.top.at for pile in (self.steps, self.slips) if pile)
        return max(self.settled, self.world.wet.at, *piles, *(deed.at for deed in self.deeds[-1:]))

    @property
    def coming_turn(self) -> int:
        """The turn in hand, or between turns the next one."""
        return self.turn + (not self.play.mid_turn)

    @property
    def present(self) -> tuple[Player, ...]:
        return tuple(self.players[seat] for seat in self.seats if self.players[seat].present)

    @property
    def alone(self) -> bool:
        """Whether one person is playing."""
        return sum(player.present for player in self.players) == 1

    @property
    def everyone(self) -> str:
        """What the leading line calls the whole table."""
        return self.active.name if self.alone else "Everyone"

    @property
    def active(self) -> Player:
        seated = self.player(self.play.seat)
        return seated if seated.present and not self.play.moved_on else self.clockwise_from(seated.id)[0]

    @property
    def has_afterword(self) -> bool:
        """Whether Marks have been made since this game ended."""
        return any(mark.afterword and mark.era == self.era for mark in self.world.marks[-1:])

    @property
    def afterword_key(self) -> str:
        return self.open_key(0, "afterword")

    def chapter_key(self, chapter: str) -> str:
        """The key of the note that names an Age."""
        return self.open_key(0, chapter)

    def player(self, number: int) -> Player:
        require(0 <= number < len(self.players), f"There is no player {number} at this table.")
        return self.players[number]

    def clockwise_from(self, player: int) -> tuple[Player, ...]:
        """Everyone present, starting on this player's left and ending with them."""
        start = self.seats.index(player) + 1
        return tuple(p for seat in self.seats[start:] + self.seats[:start] if (p := self.players[seat]).present)

    def author(self, mark: Mark) -> str | None:
        if mark.player is None:
            return None
        return self.players[mark.player].name if mark.era == self.era else self.past[mark.era].players[mark.player]

    def marks_of_turn(self, *roles: str) -> tuple[Mark, ...]:
        """This turn's Marks that were drawn for one of these purposes, even before a Take back."""
        return tuple(m for m in self.world.marks if m.turn == self.turn and m.era == self.era and m.role in roles)

    def turn_of(self, mark: Mark) -> int | None:
        """While a Mark's turn is taken back, it is told with the last turn that stands."""
        turns = self.turn if mark.era == self.era else len(self.past[mark.era].entries)
        return min(mark.turn or 0, turns) or None

    def note_key(self, turn: int, about: str, era: int | None = None) -> str:
        return f"{self.era if era is None else era}/{turn}/{about}"

    def note_keys(self, turn: int, about: str) -> list[str]:
        """The keys of the notes on one subject, oldest first. There are several if some were veiled."""
        keys = [self.note_key(turn, about)]
        while (later := f"{keys[0]}~{len(keys)}") in self.notes or keys[-1] in self.veiled_notes:
            keys.append(later)
        return keys

    def open_key(self, turn: int, about: str) -> str:
        """Where words on a subject go now. After a veil they start afresh."""
        return self.note_keys(turn, about)[-1]

    def note(self, key: str) -> str:
        if (mark := mark_of_key(key)) is not None:
            return self.world.marks[mark - 1].note if 1 <= mark <= len(self.world.marks) else ""
        return "" if key in self.veiled_notes else self.notes.get(key, "")

    def said(self, label: str, turn: int, about: str) -> tuple[Line, ...]:
        """The lines for what was typed on a subject, if anything was."""
        keys = filter(self.notes.get, self.note_keys(turn, about))
        return tuple(Line(label, self.note(key), key, veiled=key in self.veiled_notes) for key in keys)


def mark_key(mark: int) -> str:
    """The key under which a Mark's own note can be read and written like any other."""
    return f"{_MARK_NOTE}{mark}"


def mark_of_key(key: str) -> int | None:
    number = key.removeprefix(_MARK_NOTE)
    return int(number) if number != key and number.isdecimal() else None


AnyTable = Table[Any]
EMPTY: AnyTable = Table(play=Play())
