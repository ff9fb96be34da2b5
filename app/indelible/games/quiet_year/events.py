"""What happens in a Quiet Year. These only change the state; week.py and rules.py decide."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from indelible.cards.effects import Action, EffectKind, Pool
from indelible.cards.oracle import FACES, KING_OF_SPADES, SEASONS, SUITS, Face, Oracle
from indelible.games.core.deeds import with_deed
from indelible.games.core.opening import with_game
from indelible.games.core.protocol import (
    GAME_OVER,
    DirectCommand,
    Event,
    FreeCommand,
    events_in,
    with_play,
    with_turn,
)
from indelible.games.core.table import AnyTable, Deed
from indelible.games.core.turns import with_new_turn, without_redo
from indelible.games.quiet_year.state import (
    KEY,
    MAX_PROJECTS,
    MAX_RESOURCES,
    Happening,
    Outcome,
    Project,
    Task,
    Week,
    Weeks,
    Year,
    YearTable,
    screenable,
    shares,
)
from indelible.refusal import require
from indelible.world.marks import Index, Point
from indelible.world.words import Name

MAX_HAPPENINGS = 1_000
Faces = Annotated[tuple[Face, ...], Meta(max_length=len(FACES))]
# Each by its card and its place on the card.
Choices = Annotated[tuple[tuple[Face, Index], ...], Meta(max_length=400)]


def require_year(table: AnyTable) -> None:
    require(table.game == KEY, "This table is not playing The Quiet Year.")


class _YearEvent(Event, frozen=True):
    def apply(self, table: AnyTable) -> AnyTable:
        require_year(table)
        return self.write(table)

    def write(self, table: YearTable) -> YearTable:
        raise NotImplementedError


def _week(table: YearTable) -> Week:
    require(table.turn, "No card has been drawn yet.")
    return table.play.turns[-1]


def _noted(table: YearTable, happening: Happening) -> YearTable:
    if not table.turn:
        return table
    require(len(_week(table).happenings) < MAX_HAPPENINGS, "That is more than one week can hold.")
    return with_turn(table, happenings=(*_week(table).happenings, happening))


def _with_project(table: YearTable, number: int, **changes: object) -> YearTable:
    projects = table.play.projects
    changed = replace(table.play.project(number), **changes)
    return with_play(table, projects=(*projects[: number - 1], changed, *projects[number:]))


class YearDealt(Event, frozen=True):
    """The deck in order, and the Oracle with its words, so that the game reopens the same anywhere."""

    oracle: Oracle
    deck: Faces
    # The Oracle's key in the deck library.
    shelf_key: Name = ""
    struck: Choices = ()
    by_hand: bool = False
    weeks_per_turn: Annotated[int, Meta(ge=1, le=6)] = 1
    variation: Name = ""

    def apply(self, table: AnyTable) -> AnyTable:
        require(KING_OF_SPADES in self.deck, "The king of spades always stays in.")
        require(len(set(self.deck)) == len(self.deck), "A card is in the deck twice.")
        year = Year(
            oracle=self.oracle,
            shelf_key=self.shelf_key,
            deck=self.deck,
            dealt=self.deck,
            by_hand=self.by_hand,
            weeks_per_turn=self.weeks_per_turn,
            variation=self.variation,
        )
        return Screen(self.struck).apply(with_game(table, KEY, year, tuple(SEASONS.values())))


class Screen(DirectCommand, frozen=True):
    """Which choices are struck on the cards to come. Cards already played keep theirs, and Take back lifts none."""

    struck: Choices

    def apply(self, table: AnyTable) -> AnyTable:
        require_year(table)
        require(not table.play.over, GAME_OVER)
        to_come = set(map(str, screenable(table.play)))
        kept = {choice for choice in table.struck if choice[0] not in to_come}
        struck = {(str(face), place) for face, place in self.struck if str(face) in to_come}
        return replace(table, struck=frozenset(kept | struck))


class DetailDrawn(_YearEvent, frozen=True):
    player: Index

    def write(self, table: YearTable) -> YearTable:
        require(table.play.details.count(self.player) < shares(table), "That player has drawn their detail.")
        return without_redo(with_play(table, details=(*table.play.details, table.player(self.player).id)))


class ResourceNamed(_YearEvent, frozen=True):
    player: Index
    name: Name

    def write(self, table: YearTable) -> YearTable:
        named = sum(player == self.player for player, _ in table.play.resources)
        require(named < shares(table), "That player has named their resource.")
        return with_play(table, resources=(*table.play.resources, (table.player(self.player).id, self.name)))


class AbundanceAgreed(_YearEvent, frozen=True):
    name: Name

    def write(self, table: YearTable) -> YearTable:
        others = tuple(name for _, name in table.play.resources if name != self.name)
        return with_play(table, abundances=(self.name,), scarcities=others, first_abundance=self.name)


class WeekBegan(_YearEvent, frozen=True):
    player: Index
    face: Face

    def write(self, table: YearTable) -> YearTable:
        year = table.play
        require(all(week.face != self.face for week in year.turns), f"The {self.face} has already come up.")
        if year.turns:
            table = with_turn(table, dice=year.dice_after(year.week))
        week = Week(number=year.week + 1, player=self.player, chapter=self.face.season, face=self.face)
        return with_play(with_new_turn(table, week), deck=self._deck_after(year), agenda=())

    def _deck_after(self, year: Year) -> tuple[Face, ...]:
        if not year.by_hand:
            require(year.deck[:1] == (self.face,), f"The {self.face} is not the next card.")
            return year.deck[1:]
        # Real cards come in an order that we do not know, so only keep the count of each suit right.
        deck = [face for face in year.deck if SUITS.index(face.suit) >= SUITS.index(self.face.suit)]
        spent = bool(deck) and deck[0].suit == self.face.suit and deck[0] != KING_OF_SPADES
        return tuple(deck[spent:])


class OptionChosen(_YearEvent, frozen=True):
    option: Index
    fallback: bool | None = None

    def write(self, table: YearTable) -> YearTable:
        require(self.option < len(table.play.oracle.entry(_week(table).face).options), "The card has no such choice.")
        return with_turn(table, choice=self.option, fallback=self.fallback)


class Planned(_YearEvent, frozen=True):
    """What is left to do this week."""

    agenda: Annotated[tuple[Task, ...], Meta(max_length=MAX_PROJECTS + 50)]

    def write(self, table: YearTable) -> YearTable:
        require(table.turn or not self.agenda, "No card has been drawn yet.")
        for task in self.agenda:
            require(task.kind != "narrate" or table.play.project(task.project).outcome, "That project still runs.")
        return with_play(table, agenda=self.agenda)


class EffectTold(_YearEvent, frozen=True):
    kind: EffectKind

    def write(self, table: YearTable) -> YearTable:
        require(len(_week(table).effects) < MAX_HAPPENINGS, "That is more than one week can hold.")
        return with_turn(table, effects=(*_week(table).effects, self.kind))


class ActionTaken(_YearEvent, frozen=True):
    action: Action
    # The discovery's Mark.
    mark: Index = 0

    def write(self, table: YearTable) -> YearTable:
        week = _week(table)
        require(len(week.actions) < MAX_HAPPENINGS, "That is more than one week can hold.")
        if self.action == "discover":
            table = _noted(table, Happening("discover", mark=table.world.mark(self.mark).id))
        elif self.action == "discuss":
            table = _noted(table, Happening("discuss", value=len(week.actions)))
        return with_turn(table, actions=(*week.actions, self.action))


class CardsDiscarded(_YearEvent, frozen=True):
    count: Annotated[int, Meta(ge=1, le=len(FACES))]

    def write(self, table: YearTable) -> YearTable:
        year = table.play
        gone = year.deck[: self.count]
        require(KING_OF_SPADES not in gone, "The king of spades is never discarded.")
        known = () if year.by_hand else gone
        return with_play(with_turn(table, discarded=(*_week(table).discarded, *known)), deck=year.deck[self.count :])


class ProjectStarted(_YearEvent, frozen=True):
    player: Index
    mark: Index
    weeks: Weeks
    name: Name = ""
    # Where its die was put, if not beside its site.
    at: Point | None = None
    # What notes on its ending are about. Its number would not do, since a Take back hands that to the next project.
    topic: Name = ""

    def write(self, table: YearTable) -> YearTable:
        projects = table.play.projects
        require(len(projects) < MAX_PROJECTS, f"A year holds at most {MAX_PROJECTS} projects.")
        player, site = table.player(self.player).id, table.world.mark(self.mark).id
        number = len(projects) + 1
        project = Project(number, self.name, site, player, _week(table).number, self.weeks, self.weeks, player)
        table = with_play(table, projects=(*projects, replace(project, topic=self.topic)))
        table = replace(table, project_topics={**table.project_topics, (project.id, self.mark, self.name): self.topic})
        table = _with_die_at(table, number, self.at)
        return _noted(table, Happening("started", number, site, self.weeks))


class MoveDie(FreeCommand, frozen=True):
    project: Index
    # None puts it back beside its site.
    to: Point | None

    def apply(self, table: AnyTable) -> AnyTable:
        require_year(table)
        project = table.play.project(self.project).id
        return with_deed(_with_die_at(table, project, self.to), _DieMoved(project, table.die_spots.get(project)))


class _DieMoved(Deed, frozen=True):
    project: int
    was: Point | None
    kind, called = "die", "the move of the die"

    def stands(self, table: AnyTable) -> bool:
        return self.project <= len(table.play.projects)

    def reverse(self, table: AnyTable) -> AnyTable:
        return _with_die_at(table, self.project, self.was)


def _with_die_at(table: AnyTable, project: int, at: Point | None) -> AnyTable:
    spots = {**table.die_spots, project: at}
    return replace(table, die_spots={number: spot for number, spot in spots.items() if spot})


class DieFell(_YearEvent, frozen=True):
    project: Index
    value: Weeks

    def write(self, table: YearTable) -> YearTable:
        return _with_project(table, self.project, die=self.value, fell=table.play.week)


class DieSet(_YearEvent, frozen=True):
    """By an event, or by the table as a correction."""

    project: Index
    value: Weeks
    corrected: bool = False

    def write(self, table: YearTable) -> YearTable:
        table = _with_project(table, self.project, die=self.value)
        return _noted(table, Happening("corrected" if self.corrected else "changed", self.project, value=self.value))


class ProjectTakenOver(_YearEvent, frozen=True):
    project: Index
    player: Index
    name: Name = ""

    def write(self, table: YearTable) -> YearTable:
        name = self.name or table.play.project(self.project).redefined
        table = _with_project(table, self.project, owner=table.player(self.player).id, redefined=name)
        return _noted(table, Happening("taken-over", self.project, value=self.player))


class ProjectRenamed(_YearEvent, frozen=True):
    project: Index
    name: Name

    def write(self, table: YearTable) -> YearTable:
        field = "redefined" if table.play.project(self.project).redefined else "name"
        return _with_project(table, self.project, **{field: self.name})


class ProjectEnded(_YearEvent, frozen=True):
    project: Index
    outcome: Outcome
    narrator: Index

    def write(self, table: YearTable) -> YearTable:
        narrator = table.player(self.narrator).id
        ended = _with_project(table, self.project, ended=_week(table).number, outcome=self.outcome, narrator=narrator)
        return _noted(ended, Happening("ended", self.project))


class NarratorChanged(_YearEvent, frozen=True):
    """The narrator left before telling it."""

    project: Index
    narrator: Index

    def write(self, table: YearTable) -> YearTable:
        return _with_project(table, self.project, narrator=table.player(self.narrator).id)


class ResourceChanged(_YearEvent, frozen=True):
    pool: Pool
    name: Name
    removed: bool = False

    def write(self, table: YearTable) -> YearTable:
        """A thing is never abundant and scarce at once, so adding it to one pool takes it from the other."""
        year = table.play
        pools = {
            pool: tuple(name for name in year.pool(pool) if name.casefold() != self.name.casefold())
            for pool in ("abundance", "scarcity")
        }
        if not self.removed:
            require(len(pools[self.pool]) < MAX_RESOURCES, f"That list holds at most {MAX_RESOURCES} things.")
            pools[self.pool] += (self.name,)
        table = with_play(table, abundances=pools["abundance"], scarcities=pools["scarcity"])
        return _noted(table, Happening("removed" if self.removed else "added", pool=self.pool, name=self.name))


class ResourceRenamed(_YearEvent, frozen=True):
    """Mends a typo, wherever the resource has been mentioned."""

    old: Name
    new: Name

    def write(self, table: YearTable) -> YearTable:
        year = table.play

        def mended(name: str) -> str:
            return self.new if name.casefold() == self.old.casefold() else name

        def retold(week: Week) -> Week:
            if all(mended(happening.name) == happening.name for happening in week.happenings):
                return week
            return replace(week, happenings=tuple(replace(h, name=mended(h.name)) for h in week.happenings))

        return with_play(
            table,
            resources=tuple((player, mended(name)) for player, name in year.resources),
            abundances=tuple(map(mended, year.abundances)),
            scarcities=tuple(map(mended, year.scarcities)),
            first_abundance=mended(year.first_abundance),
            turns=tuple(map(retold, year.turns)),
        )


EVENTS = events_in(globals())
