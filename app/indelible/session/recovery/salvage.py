"""Making a game of the events that survive, with gaps among them.

Ink, names and words are kept wherever they can be read. The rules are followed only as far as they are unbroken: past
a lost draw or die, the rest would tell of a game that nobody played.
"""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from indelible.games.catalogue import GAMES
from indelible.games.core.deeds import DeedUndone
from indelible.games.core.ink import MAX_GROUPS, AddInk, InkDried, UndoInk, VeilMark
from indelible.games.core.marks import MarkPlaced, MarkUndone
from indelible.games.core.opening import MapInherited, MarkInherited, TableSet
from indelible.games.core.players import Arrive, WriteNote
from indelible.games.core.protocol import DirectCommand, Event, StepTaken
from indelible.games.core.strays import BringBack
from indelible.games.core.table import MOST_PLAYERS, mark_key, mark_of_key
from indelible.games.core.turns import chapter_layer
from indelible.session.storage.errors import Corruption
from indelible.session.storage.log import Log, require_playable
from indelible.session.storage.migration.conversion import completed
from indelible.session.storage.rows import TimedEvent
from indelible.world.marks import MAX_MARKS, Mark

NAMELESS = "A rescued drawing"
_OPENING = (MapInherited, MarkInherited, TableSet)


class SurvivingRow(NamedTuple):
    """A row that survived, with its event read."""

    number: int
    time: int
    marks: int
    rules: int
    event: Event


def salvage(found: Sequence[SurvivingRow], ends_whole: bool) -> "Salvage":
    """`found` is in order. Each attempt that breaks down is made again, trusting the rules less far."""
    attempt = Salvage(found, _rules_hold_until(found, ends_whole))
    if attempt.refused_at is not None:
        attempt = Salvage(found, _start_of_step(found, attempt.refused_at))
    with suppress(Corruption):
        require_playable(attempt.log.table)
        return attempt
    attempt = Salvage(found, 0)
    require_playable(attempt.log.table)
    return attempt


def _rules_hold_until(found: Sequence[SurvivingRow], ends_whole: bool) -> int:
    rules = 0
    for place, row in enumerate(found):
        if row.rules != rules:
            return _start_of_step(found, place)
        rules += row.event.is_rule
    return len(found) if ends_whole else _start_of_step(found, len(found))


def _start_of_step(found: Sequence[SurvivingRow], broken: int) -> int:
    """A step that may have lost its second half is left out altogether, to be played again."""
    for place in reversed(range(broken)):
        event = found[place].event
        if isinstance(event, StepTaken):
            return place
        if isinstance(event, DirectCommand) or not event.is_rule:
            break
    return broken


class Salvage:
    def __init__(self, found: Sequence[SurvivingRow], rules_until: int) -> None:
        self.log = Log()
        # What had to be made up, and what could not be followed.
        self.new_players = self.new_cards = self.rules_cut = False
        self.refused_at: int | None = None
        self._time = found[0].time
        # From a Mark's number in the damaged file to its number here.
        self._numbers = {0: 0}
        self._deals = tuple(game.dealt for game in GAMES.values())
        self._open(found)
        self._follow(found, 0 if self.new_cards else rules_until)

    def _open(self, found: Sequence[SurvivingRow]) -> None:
        events = [row.event for row in found]
        inherited = [event.mark for event in events if isinstance(event, MarkInherited)]
        if [mark.id for mark in inherited] != list(range(1, len(inherited) + 1)):
            events = list(map(_without_mark_numbers, events))
        if self._first_of(events, MapInherited):
            for mark in inherited:
                if self._do(MarkInherited(self._relinked(mark))):
                    self._numbers[mark.id] = len(self.log.table.world.marks)
        if not self._first_of(events, TableSet):
            self.new_players = self._do(TableSet("A rescued map", _stand_ins(events), kind=self.log.table.world.kind))
        if not self._first_of(events, *self._deals):
            self.new_cards = self._do(_fresh_deal(events, len(self.log.table.players)))
        for mark in inherited:
            if mark.id in self._numbers:
                continue
            if mark.strokes and self._do(AddInk(mark.strokes)):
                dried = InkDried(mark.name, 0, None, mark.changes, "", mark.change, mark.note, sketch=mark.sketch)
                self._make_mark(dried, mark.id)
            elif not mark.fog:
                self._make_mark(
                    MarkPlaced(mark.name, 0, None, mark.changes, "", mark.change, mark.note, mark.spot), mark.id
                )

    def _relinked(self, mark: Mark) -> Mark:
        changes = self._numbers.get(mark.changes or -1)
        copies = tuple(self._numbers[source] for source in mark.copies if source in self._numbers)
        number = len(self.log.table.world.marks) + 1
        return replace(mark, id=number, changes=changes, change=mark.change if changes else None, copies=copies)

    def _first_of(self, events: list[Event], *kinds: type[Event]) -> bool:
        first = next((event for event in events if isinstance(event, kinds)), None)
        return first is not None and self._do(first)

    def _follow(self, found: Sequence[SurvivingRow], rules_until: int) -> None:
        marks = number = 0
        for place, row in enumerate(found):
            event, self._time = row.event, row.time
            if row.marks > marks and self.log.table.world.wet:
                # Its naming was lost, and it must not run into the next player's Mark.
                lost = InkDried(NAMELESS, chapter_layer(self.log.table), group=True)
                for lost_number in range(marks + 1, min(row.marks, marks + MAX_GROUPS + 1) + 1):
                    self._make_mark(lost, lost_number)
            after_gap = row.number > number + 1
            marks, number = row.marks + event.marks_added, row.number
            # An undo straight after a gap was most likely meant for something that the gap took.
            if isinstance(event, _OPENING + self._deals) or (after_gap and isinstance(event, UndoInk | DeedUndone)):
                continue
            self._bring_back_for(event)
            if not event.is_rule:
                self._keep(event, marks, by_the_rules=place < rules_until)
            elif place >= rules_until:
                self.rules_cut = True
            elif not self._do(self._renumbered(event)):
                self.refused_at, rules_until = place, 0

    def _bring_back_for(self, event: Event) -> None:
        """Nothing can be done with a stray, so if something is, its bringing back was lost."""
        used = self._numbers.get(getattr(event, "changes", None) or getattr(event, "mark", None) or 0)
        if any(mark.id == used for mark in self.log.table.world.strays) and not isinstance(event, BringBack):
            self._do(BringBack(used or 0))

    def _keep(self, event: Event, marks: int, by_the_rules: bool) -> None:
        """`marks` is how many the damaged file had after this event."""
        if isinstance(event, InkDried | MarkPlaced):
            # Past a break, a Mark must not count for the turn at which play now stands.
            self._make_mark(event if by_the_rules else replace(event, role=""), marks)
        elif isinstance(event, MarkUndone):
            # If it cannot be undone here, the Mark stays, and its number goes to whatever is made next.
            self._do(self._renumbered(event))
            self._numbers.pop(event.mark, None)
        else:
            self._do(self._renumbered(event))

    def _make_mark(self, event: InkDried | MarkPlaced, number: int) -> None:
        """References to anything lost are dropped, so that the ink itself can be kept."""
        table = self.log.table
        if isinstance(event, MarkPlaced) and table.world.wet:
            # What cleared this ink was lost.
            self._do(InkDried(NAMELESS, chapter_layer(table)))
        changes = self._numbers.get(event.changes or -1)
        mended = replace(
            event,
            layer=event.layer if event.layer < len(table.world.layers) else chapter_layer(table),
            player=event.player if (event.player or 0) < len(table.players) else None,
            changes=changes,
            change=event.change if changes else None,
        )
        if self._do(mended):
            self._numbers[number] = len(self.log.table.world.marks)

    def _renumbered(self, event: Event) -> Event:
        """A veil, a correction or a die must never land on another Mark. One that is lost gets a number of none."""

        def here(mark: int) -> int:
            return self._numbers.get(mark, MAX_MARKS + 1)

        if (mark := getattr(event, "mark", None)) is not None:
            event = replace(event, mark=here(mark))
        if changes := getattr(event, "changes", None):
            event = replace(event, changes=self._numbers.get(changes))
        if isinstance(event, VeilMark) and event.notes:
            event = replace(event, notes=tuple((key, here(mark)) for key, mark in event.notes))
        if isinstance(event, WriteNote) and (mark := mark_of_key(event.key)) is not None:
            event = replace(event, key=mark_key(here(mark)))
        return event

    def _do(self, event: Event) -> bool:
        try:
            self.log.add([TimedEvent(completed(event, self.log.table), self._time)])
        except Exception:  # As in loading, not even a gap in the rules' own checks may bring a traceback.
            return False
        return True


def _without_mark_numbers(event: Event) -> Event:
    """Once an inherited Mark is lost, the rest are numbered afresh, and a veil would miss what points to them."""
    if isinstance(event, MapInherited) and event.locator:
        return replace(event, locator=replace(event.locator, marks=(), wider=None))
    return replace(event, namesakes=None) if isinstance(event, TableSet) else event


def _stand_ins(events: list[Event]) -> tuple[str, ...]:
    seen = max((getattr(event, "player", 0) or 0 for event in events), default=0) + 1
    seated = seen - sum(isinstance(event, Arrive) for event in events)
    return tuple(f"Player {seat + 1}" for seat in range(min(max(seated, 1), MOST_PLAYERS)))


def _fresh_deal(events: list[Event], players: int) -> Event:
    """Of the game whose events survive, or if none do, of the first that is listed."""
    games = [game for game in GAMES.values() if any(isinstance(event, game.events) for event in events)]
    return (games or list(GAMES.values()))[0].deal(players, Random())
