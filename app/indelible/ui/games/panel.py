"""What a game adds to the play page. A new game brings one of these, and an entry in catalogue.py."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from string import digits
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from indelible.games.core.protocol import Command
from indelible.games.core.table import AnyTable
from indelible.ui.controller import GameController
from indelible.ui.games.cast_sheet import CastSheet, FigureSheet, shown_cast
from indelible.ui.widgets.autosave_fields import DraftField
from indelible.ui.widgets.card_face import Announcement, CardFace
from indelible.ui.widgets.controls import Button
from indelible.ui.widgets.layouts import Part
from indelible.ui.widgets.trays import Tray

# The label and the callback of the gold control.
Gold = tuple[str, Callable[[], object]]
# The label and the callback of what the present step can do with a place, given one of its Marks.
PlaceUse = tuple[str, Callable[[int], object]]


class Form(NamedTuple):
    """The controls for the step that is due."""

    parts: Sequence[Part] = ()
    # Where the rules' own gold move will not do.
    gold: Gold | None = None
    focus: QWidget | None = None
    # Bookkeeping, which goes under the step's notes since the story comes first.
    after_notes: Sequence[Part] = ()
    # The game's own buttons among those that the closing offers.
    closing: Sequence[Button] = ()
    # What a character does when it is typed outside any field.
    keys: Mapping[str, Callable[[], object]] = {}
    # A few ways on, which lie side by side where the gold control would.
    ways_on: Sequence[Gold] = ()
    # In place of the prompt's.
    notes: Sequence[tuple[str, str]] | None = None
    # What stays bright while the table is at rest.
    leading: Sequence[QWidget] = ()


class Panel(QObject):
    # Something that only the panel knows has changed, such as a half-made choice.
    changed = Signal()
    has_contempt = False
    screens_in_play = False
    replace_label = "Replace the current card"

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        self.controller = controller

    def face(self) -> CardFace | None:
        """The card in hand, or None while the deck is face down."""
        raise NotImplementedError

    def moment(self, before: AnyTable) -> Announcement | None:
        """Whatever has just happened that deserves the whole screen."""
        return None

    def task(self) -> object:
        """Stays the same for as long as the table is at one step, whatever is corrected meanwhile."""
        return self.controller.table.turn, self.controller.prompt.step, self.controller.prompt.player

    def line(self) -> str:
        """The headline: who does what next."""
        return self.controller.prompt.line

    def heading(self) -> str:
        """What the projector shows when there is no card to show."""
        table = self.controller.table
        return table.title if table.play.setting_up or table.play.over else table.play.chapter

    def words(self) -> list[str]:
        """What the projector says under the card."""
        return [self.controller.prompt.detail]

    @property
    def is_discussing(self) -> bool:
        """Whether the players are speaking in turn, with nothing to do at the laptop."""
        return False

    def cancel(self) -> bool:
        """Escape. False if there was nothing for it to end."""
        return False

    def hint_key(self) -> str:
        """Which of the game's hints fits now."""
        return self.controller.prompt.step

    @staticmethod
    def variation(table: AnyTable) -> list[str]:
        """Reminders of any counts that differ from the usual game's, until everyone has had a turn."""
        return []

    def build_tracker(self) -> Sequence[QWidget]:
        """Tiles for the foot of the side column, which must read at any width."""
        return ()

    def tracked(self) -> object:
        """A cache key, which changes whenever `build_tracker` would give something else."""
        return None

    def strip_part(self) -> QWidget | None:
        """What lies under the map, between the players and the trays."""
        return None

    def strip_shows(self) -> object:
        """A cache key, which changes whenever `strip_part` would give something else."""
        return None

    @staticmethod
    def dice(table: AnyTable) -> tuple[tuple[str, int], ...]:
        """The name and the die of each project, for the projector."""
        return ()

    def trays(self) -> tuple[Tray, ...]:
        cast = shown_cast(self.controller.table)
        names = tuple(figure.name for figure in cast)
        factions = frozenset(place for place, figure in enumerate(cast) if figure.kind == "faction")
        add, empty = "Add a person or a faction", "Note the people and factions that you name."
        people = Tray("people", "People", "account-group", "people", names, add, optional=True, empty=empty)
        return (people._replace(flagged=factions),)

    def press_tray(self, key: str, place: int | None, anchor: QWidget) -> None:
        """One of a tray's names was pressed, or with no `place` its label."""
        cast = shown_cast(self.controller.table)
        sheet = CastSheet if place is None else partial(FigureSheet, number=cast[place].id)
        self.controller.sheet_wanted.emit(sheet, anchor)

    @staticmethod
    def real_cards(table: AnyTable) -> list[tuple[str, str]]:
        """How to stack them, if the table plays with its own: headings and paragraphs."""
        return []

    def place_use(self) -> PlaceUse | None:
        """It leads the menu of any place that is clicked."""
        return None

    def finished_sites(self, before: AnyTable) -> list[int]:
        """The Marks that should pulse."""
        return []

    def form(self) -> Form:
        """By default, a button for each legal move that is neither gold nor on the card."""
        face = self.face()
        on_card = [passage.command for passage in face.passages] if face else []
        moves = [move for move in self.controller.prompt.moves if not move.gold and move.command not in on_card]
        buttons = [move_button(self.controller, move.label, move.command) for move in moves]
        return Form(buttons, keys=digit_keys(self.controller, [move.command for move in moves]))


def digit_keys(controller: GameController, choices: Sequence[Command]) -> dict[str, Callable[[], object]]:
    """A digit picks one of these, counted from the top."""
    numbered = {digit: partial(controller.send, choice) for digit, choice in zip(digits[1:], choices, strict=False)}
    no_such = partial(controller.hinted.emit, f"Click a choice, or press its number, up to {len(numbered)}.")
    return {digit: numbered.get(digit, no_such) for digit in digits if choices}


def move_button(controller: GameController, label: str, command: Command, icon: str = "") -> Button:
    return Button(label, partial(controller.send, command), icon=icon, wrap=True)


def typed_form(controller: GameController, name: str, label: str, command: Callable[[str], Command]) -> Form:
    """One thing to type, and the gold control that sends it."""
    field = DraftField(controller, name, (controller.table.turn, controller.prompt.player))
    return Form([field], (label, partial(field.send, command)), field)
