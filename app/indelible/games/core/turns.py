"""How turns begin, pass, end and are taken back, in any game."""

from typing import Any

from msgspec.structs import replace

from indelible.games.core.deeds import without_void_deeds
from indelible.games.core.ink import InkDried, with_layer
from indelible.games.core.marks import without_slips
from indelible.games.core.protocol import (
    STILL_WET,
    DirectCommand,
    Draft,
    Event,
    Step,
    StepTaken,
    events_in,
    with_play,
    with_turn,
    with_world,
)
from indelible.games.core.table import AFTERWORD, MAX_TURNS, AnyTable, Turn
from indelible.refusal import Refusal, require
from indelible.world.marks import Index
from indelible.world.stroke import Stroke
from indelible.world.tracing import shared_out
from indelible.world.wet import Wet
from indelible.world.words import Name


def chapter_layer(table: AnyTable, chapter: str = "") -> int:
    """The layer of an Age or a season, or of the beginning map. By default it is the present one."""
    for layer in table.world.layers:
        if layer.era == table.era and not layer.own and layer.name == (chapter or table.play.chapter):
            return layer.id
    raise Refusal(f"This game has no {table.play.chapter}.")


def afterword_layer(table: AnyTable) -> int | None:
    names = {layer.name.casefold(): layer.id for layer in table.world.layers if layer.era == table.era}
    return names.get(AFTERWORD.casefold())


def dry(draft: Draft[Any], last: InkDried, sketch: tuple[Stroke, ...] = ()) -> None:
    """Each group of a rolled start dries as a Mark of its own. What was drawn by hand, or else the first, is `last`.

    Each line of `sketch` is kept with the Mark whose stamp stands in for it.
    """
    wet = draft.table.world.wet
    plain = InkDried("", last.layer, last.player, group=True)
    if wet.groups and sum(wet.groups) == len(wet):
        events = [replace(last, group=True), *[plain] * (len(wet.groups) - 1)]
    else:
        events = [*[plain] * len(wet.groups), last]
    for event, lines in zip(events, shared_out(sketch, wet.drawings()), strict=True):
        draft.do(replace(event, sketch=lines))


def dry_unnamed(draft: Draft[Any], player: int | None) -> None:
    """What is drawn in set-up needs no name."""
    if draft.table.world.wet:
        player = slip.player if (slip := draft.table.undone_mark) else player
        dry(draft, InkDried("", chapter_layer(draft.table), player))


def with_new_turn(table: AnyTable, turn: Turn) -> AnyTable:
    require(not table.play.setting_up and not table.play.over, "No card can be drawn now.")
    require(table.turn < MAX_TURNS, f"A game has at most {MAX_TURNS} turns.")
    table.player(turn.player)
    turns = (*table.play.turns, turn)
    table = with_play(table, turns=turns, seat=turn.player, moved_on=False, mid_turn=True, chapter=turn.chapter)
    chapter_layer(table)
    return without_redo(replace(table, slips=None, deeds=(), settled=table.moment))


def without_redo(table: AnyTable) -> AnyTable:
    """Ink that was undone or cleared must not come back into someone else's turn."""
    return table if table.world.wet else with_world(replace(table, undone_mark=None), wet=Wet())


class PlayBegan(Event, frozen=True):
    def apply(self, table: AnyTable) -> AnyTable:
        return with_play(table, setting_up=False)


class ChapterBegan(Event, frozen=True):
    chapter: Name

    def apply(self, table: AnyTable) -> AnyTable:
        table = with_play(table, chapter=self.chapter)
        chapter_layer(table)
        return table


class TurnEnded(Event, frozen=True):
    def apply(self, table: AnyTable) -> AnyTable:
        return without_redo(with_play(table, mid_turn=False, moved_on=True))


class TurnPassed(Event, frozen=True):
    to: Index

    def apply(self, table: AnyTable) -> AnyTable:
        table = with_play(table, seat=table.player(self.to).id, moved_on=False)
        return without_redo(with_turn(table, player=self.to) if table.play.mid_turn else table)


class GameEnded(Event, frozen=True):
    early: bool = False

    def apply(self, table: AnyTable) -> AnyTable:
        require(not table.world.wet, STILL_WET)
        table = replace(without_slips(table), afterword_figures=frozenset())
        return without_redo(with_play(table, over=True, finished_early=self.early))


class AfterwordBegan(Event, frozen=True):
    is_rule = False

    def apply(self, table: AnyTable) -> AnyTable:
        require(table.play.over and afterword_layer(table) is None, "An afterword begins once, after the ending.")
        return with_layer(table, AFTERWORD, own=False)


class CardReplaced(Event, frozen=True):
    card: Name
    by: Name = ""

    def apply(self, table: AnyTable) -> AnyTable:
        require(len(table.replaced) < MAX_TURNS, f"At most {MAX_TURNS} cards can be replaced.")
        return replace(table, replaced=(*table.replaced, (self.card, self.by)))


class TakeBack(DirectCommand, frozen=True):
    """Undoes one rule step. Ink, words, contempt, veils and replaced cards stay as they are."""

    def apply(self, table: AnyTable) -> AnyTable:
        if table.steps is None:
            raise Refusal("There is nothing to take back.")
        if table.play.over and not table.steps.top.play.over:
            require(not table.has_afterword, "The afterword has begun, so the ending stands.")
        return without_void_deeds(replace(table, play=table.steps.top.play, steps=table.steps.under))


class PassTurn(Step, frozen=True):
    """Hands the turn, and its card if one is drawn, to the next player."""

    called = "the pass"

    def check(self, table: AnyTable) -> None:
        require(not table.play.setting_up, "Turns begin once the table is set.")

    def take(self, draft: Draft[Any]) -> None:
        draft.do(TurnPassed(draft.table.clockwise_from(draft.table.active.id)[0].id))


class FinishEarly(Step, frozen=True):
    called = "the ending"

    def take(self, draft: Draft[Any]) -> None:
        draft.do(GameEnded(early=True))


EVENTS = (StepTaken, *events_in(globals()))
