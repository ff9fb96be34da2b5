"""Making a game of the events that survive, with gaps among them.

Ink, names and words are kept wherever they can be read. The rules are followed only as far as they are unbroken: past
a lost draw or die, the rest would tell of a game that nobody played.
"""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from indelible.cards.decks import bundled_ages, bundled_oracle
from indelible.games.core.ink import AddInk, InkDried, UndoInk
from indelible.games.core.opening import MapInherited, MarkInherited, TableSet
from indelible.games.core.players import Arrive
from indelible.games.core.protocol import DirectCommand, Event, StepTaken
from indelible.games.core.table import LEAST_PLAYERS, MOST_PLAYERS
from indelible.games.core.turns import TakeBack, chapter_layer
from indelible.games.quiet_year import dealing as year_dealing
from indelible.games.quiet_year.events import YearDealt
from indelible.games.quiet_year.game import QUIET_YEAR
from indelible.games.three_ages import dealing as ages_dealing
from indelible.games.three_ages.arcs import FIRST_GAME
from indelible.games.three_ages.events import AgesDealt
from indelible.session.storage.errors import Corruption
from indelible.session.storage.log import Log, require_playable
from indelible.session.storage.rows import TimedEvent, is_rule, makes_mark
from indelible.world.marks import MAX_MARKS
from indelible.world.words import one_line

NAMELESS = "A rescued drawing"
_OPENING = (MapInherited, MarkInherited, TableSet, AgesDealt, YearDealt)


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
        rules += is_rule(row.event)
    return len(found) if ends_whole else _start_of_step(found, len(found))


def _start_of_step(found: Sequence[SurvivingRow], broken: int) -> int:
    """A step that may have lost its second half is left out altogether, to be played again."""
    for place in reversed(range(broken)):
        event = found[place].event
        if isinstance(event, StepTaken):
            return place
        if isinstance(event, DirectCommand) or not is_rule(event):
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
        self._open(found)
        self._follow(found, 0 if self.new_cards else rules_until)

    def _open(self, found: Sequence[SurvivingRow]) -> None:
        events = [row.event for row in found]
        inherited = [event.mark for event in events if isinstance(event, MarkInherited)]
        if self._first_of(events, MapInherited):
            for mark in inherited:
                number = len(self.log.table.world.marks) + 1
                if self._do(MarkInherited(replace(mark, id=number, changes=self._numbers.get(mark.changes or -1)))):
                    self._numbers[mark.id] = number
        if not self._first_of(events, TableSet):
            self.new_players = self._do(TableSet("A rescued map", _stand_ins(events)))
        if not self._first_of(events, AgesDealt, YearDealt):
            self.new_cards = self._do(_fresh_deal(events, len(self.log.table.players)))
        for mark in inherited:
            if mark.id not in self._numbers and mark.strokes and self._do(AddInk(mark.strokes)):
                self._dry(InkDried(mark.name, 0, changes=mark.changes), mark.id)

    def _first_of(self, events: list[Event], *kinds: type[Event]) -> bool:
        first = next((event for event in events if isinstance(event, kinds)), None)
        return first is not None and self._do(first)

    def _follow(self, found: Sequence[SurvivingRow], rules_until: int) -> None:
        marks = number = 0
        for place, row in enumerate(found):
            event, self._time = row.event, row.time
            if row.marks > marks and self.log.table.world.wet:
                # Its naming was lost, and it must not run into the next player's Mark.
                self._dry(InkDried(NAMELESS, chapter_layer(self.log.table)), marks + 1)
            after_gap = row.number > number + 1
            marks, number = row.marks + makes_mark(event), row.number
            # An undo straight after a gap was most likely meant for a stroke that the gap took.
            if isinstance(event, _OPENING) or (after_gap and isinstance(event, UndoInk)):
                continue
            if not is_rule(event):
                self._keep(event, marks, by_the_rules=place < rules_until)
            elif place >= rules_until:
                self.rules_cut = True
            elif not self._do(self._renumbered(event)):
                self.refused_at, rules_until = place, 0

    def _keep(self, event: Event, mark: int, by_the_rules: bool) -> None:
        if isinstance(event, AddInk) and self.log.table.play.over:
            self._do(TakeBack())
        if isinstance(event, InkDried):
            # Past a break, a Mark must not count for the turn at which play now stands.
            self._dry(event if by_the_rules else replace(event, role=""), mark)
        else:
            self._do(self._renumbered(event))

    def _dry(self, event: InkDried, number: int) -> None:
        """Whatever it points to that was lost is let go, so that the ink itself is not."""
        table = self.log.table
        if not table.world.wet or len(table.world.marks) >= MAX_MARKS:
            return
        mended = InkDried(
            one_line(event.name) or (NAMELESS if table.turn else ""),
            event.layer if event.layer < len(table.world.layers) else chapter_layer(table),
            event.player if (event.player or 0) < len(table.players) else None,
            self._numbers.get(event.changes or -1),
            event.role,
        )
        if self._do(mended):
            self._numbers[number] = len(table.world.marks) + 1

    def _renumbered(self, event: Event) -> Event:
        """A veil, a correction or a die must never land on another Mark. One that is lost gets a number of none."""
        if (mark := getattr(event, "mark", None)) is not None:
            event = replace(event, mark=self._numbers.get(mark, MAX_MARKS + 1))
        if changes := getattr(event, "changes", None):
            event = replace(event, changes=self._numbers.get(changes))
        return event

    def _do(self, event: Event) -> bool:
        try:
            self.log.add([TimedEvent(event, self._time)])
        except Exception:  # As in loading, not even a gap in the rules' own checks may bring a traceback.
            return False
        return True


def _stand_ins(events: list[Event]) -> tuple[str, ...]:
    seen = max((getattr(event, "player", 0) or 0 for event in events), default=0) + 1
    seated = seen - sum(isinstance(event, Arrive) for event in events)
    return tuple(f"Player {seat + 1}" for seat in range(min(max(seated, LEAST_PLAYERS), MOST_PLAYERS)))


def _fresh_deal(events: list[Event], players: int) -> Event:
    if any(isinstance(event, QUIET_YEAR.events) for event in events):
        return year_dealing.deal(bundled_oracle(), Random())
    return ages_dealing.deal(bundled_ages(), FIRST_GAME, players, Random())
