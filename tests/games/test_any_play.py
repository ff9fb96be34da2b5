"""Seeded walks through everything that a table can do, in any order."""

import json
from contextlib import suppress
from random import Random
from typing import get_args

import pytest

from indelible.cards.decks import bundled_ages
from indelible.cards.effects import Effect
from indelible.cards.oracle import BOOKLET, FACES, Option, Oracle, OracleCard
from indelible.games import engine
from indelible.games.catalogue import game_of
from indelible.games.chronicle import provenance
from indelible.games.commands import NameMark, NamePlace, ReplaceCard
from indelible.games.core import ink, players
from indelible.games.core.marks import LinkMark
from indelible.games.core.opening import TableSet
from indelible.games.core.turns import FinishEarly, PassTurn, TakeBack
from indelible.games.lives import lives_of
from indelible.games.quiet_year import dealing, rules
from indelible.games.quiet_year.contempt import ChangeContempt, GoUnheard
from indelible.games.quiet_year.events import DieFell, EffectTold, Screen
from indelible.games.three_ages.arcs import FIRST_GAME, PRESETS
from indelible.games.three_ages.dealing import deal_by_hand
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.refusal import Refusal
from indelible.world.marks import Change
from tests.games.tables import PLAYERS, Played, ages_opening, line, next_commands, year_opening

EFFECTS = [
    *(Effect(kind) for kind in ("start", "finish", "take-over", "hold", "end-week", "resource")),
    *(Effect("fail", which, otherwise=(Effect("start"),)) for which in ("one", "all-but-one", "any")),
    *(Effect("dice", which, weeks) for which in ("one", "all") for weeks in (-3, 2)),
    *(Effect("grant", action=action) for action in ("discover", "discuss", "project", None)),
    Effect("resource", pool="abundance", remove=True),
    Effect("resource", name="Tea"),
    Effect("discard", count=2),
]


def wild_year(chance):
    """Every card does several things at once."""
    cards = [OracleCard(*face, (Option("Anything", tuple(chance.choices(EFFECTS, k=3))),)) for face in FACES]
    deal = dealing.deal(Oracle("Wild", tuple(cards)), chance, dealing.Length("fleeting", 8))
    return engine.begin(TableSet("", PLAYERS[:3]), deal)


OPENINGS = {
    "ages": lambda chance: ages_opening(chance.randint(2, 6), chance.random(), chance.choice(PRESETS)),
    "real ages": lambda chance: engine.begin(TableSet("", PLAYERS[:3]), deal_by_hand(bundled_ages(), FIRST_GAME, 3)),
    "year": lambda chance: year_opening(chance.randint(1, 6), chance.random()),
    "wild year": wild_year,
    "real year": lambda chance: engine.begin(TableSet("", PLAYERS[:2]), dealing.deal(BOOKLET, chance, by_hand=True)),
    "second game": lambda chance: year_opening(after=Played(ages_opening(2)).play().table),
}


def anything(game):
    """Some command, which may or may not be legal now."""
    chance, table = game.chance, game.table
    player, mark = chance.randrange(len(table.players)), chance.randint(1, len(table.world.marks) + 1)
    project, word, yes = chance.randint(1, 6), f"Word {chance.randrange(9)}", chance.random() < 0.5
    key = chance.choice([key for key, _ in game.prompt.notes] or ["0/1/answer"])
    return chance.choice([
        *[ink.AddInk((line(chance.uniform(0, 3000)),), instead=yes), TakeBack(), TakeBack()] * 2,
        ink.UndoInk(), ink.RedoInk(), ink.ClearInk(), ink.MoveInk((2, 0, 0, 2, -500, 0)), NameMark(word, mark),
        ink.CorrectMark(mark, word, word, player, 0, None), ink.MoveName(mark, (5, 5)), ink.AddLayer(word),
        ink.VeilMark(mark), ink.LiftMarkVeil(mark), players.WriteNote(key, word), players.VeilNote(key, yes),
        players.Arrive(word, player), players.Leave(player), players.ComeBack(player),
        players.RenamePlayer(player, word), ReplaceCard(), PassTurn(), FinishEarly(), ChangeContempt(player, yes),
        rules.CorrectDie(project, chance.choice([0, 1, 9])), rules.RenameProject(project, word),
        rules.ChangeResource("abundance", word, yes), rules.StartProject(mark, 2, word), rules.GoOn(),
        rules.EndProject(project), rules.RenameResource(word, "Tea"), rules.DoEffect(chance.choice(EFFECTS)),
        NameMark(word, mark, change=chance.choice(get_args(Change))), NameMark(word, spot=(9, 9)),
        NameMark("", mark, change="moves", shift=(50, 50)), LinkMark(mark, 1, "becomes"), NamePlace(mark, word),
        rules.TakeOver(project), rules.Waive(), rules.EndWeek(), GoUnheard(word), rules.DrawCard(),
        Screen(tuple((face, place) for face in chance.sample(FACES, 30) for place in range(1 + yes))),
    ])  # fmt: skip


def dried(table):
    withheld = {mark.id: mark.strokes for mark in table.world.withheld}
    return [withheld.get(mark.id, mark.strokes) for mark in table.world.marks]


def assert_can_be_shown(game):
    table = game.table
    json.dumps(game.record)
    assert set(scene_of(table, Viewpoint(fade=True)).marks) >= {mark for mark in table.world.marks if mark.drawn}
    assert sum(moment.mark is not None for life in lives_of(table).values() for moment in life) == sum(
        not mark.stray for mark in table.world.marks
    )
    assert all(provenance(table, mark) for mark in table.world.marks)
    assert all(0 <= stretch.gone <= 1 for stretch in game_of(table).progress(table))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kind", OPENINGS)
def test_no_sequence_of_commands_removes_dried_ink_or_leaves_nothing_to_do(kind, seed):
    game = Played(OPENINGS[kind](Random(seed)), seed)
    for count in range(400):
        before, speaker = game.table, game.prompt.player
        if before.play.over:
            game.do(TakeBack())
        elif game.chance.random() < 0.5:
            with suppress(Refusal):
                game.do(anything(game))
        else:
            game.do(*next_commands(before, game.chance))

        table, prompt = game.table, game.prompt
        assert dried(table)[: len(before.world.marks)] == dried(before)
        assert prompt.player is None or table.players[prompt.player].present
        assert not (before.world.wet and table.world.wet) or prompt.player == speaker
        for move in prompt.moves[:4] if not table.world.wet else ():
            engine.decide(table, move.command)
        if count % 40 == 0:
            assert_can_be_shown(game)

    assert_can_be_shown(game.play())
    assert game.reopened().record == game.record


@pytest.mark.parametrize("seed", range(6))
def test_every_week_keeps_its_order_whatever_its_card_does(seed):
    game = Played(wild_year(Random(seed)), seed).go_to("draw")
    while not game.go_to("draw").table.play.over:
        steps, event_steps, table, start = [], 0, game.table, len(game.events)
        game.do(rules.DrawCard())
        while game.table.play.mid_turn and not game.table.play.over:
            steps.append(game.prompt.step)
            if steps[-1] == "tell" or any(task.granted or task.effect for task in game.table.play.agenda[:1]):
                event_steps = len(steps)
            game.do(*next_commands(game.table, game.chance))
        if game.table.play.over:
            break
        week, rest = game.table.play.turns[-1], steps[event_steps:]
        ended, held = "end-week" in week.effects, "hold" in week.effects
        fell = []
        for event in game.events[start:]:
            assert not (fell and isinstance(event, EffectTold))
            if isinstance(event, DieFell):
                assert event.value == table.play.project(event.project).die - 1
                fell.append(event.project)
            table = engine.apply(table, event)
        ran = (p for p in table.play.projects if p.ended is None or (p.ended, p.outcome) == (week.number, "completed"))
        assert fell == [project.id for project in ran if project.started < week.number and not (ended or held)]
        narrations = rest.count("narrate")
        assert steps[:2] == ["choose", "tell"]
        # The action can be chosen straight from the telling, unless a project's ending must be told first.
        assert rest[: narrations + 1] == ["narrate"] * narrations + ["action"] or not narrations
        assert bool(rest) != ended
        assert len(week.actions) == week.effects.count("grant") + (not ended)
    assert game.table.turn > 4
