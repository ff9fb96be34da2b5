"""One Undo reverses whatever was done last, as far back as the card."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from indelible.cards.effects import Effect
from indelible.games import engine
from indelible.games.commands import NameMark, NamePlace, ReplaceCard, UndoMark
from indelible.games.core import ink
from indelible.games.core.deeds import MAX_DEEDS, DeedUndone
from indelible.games.core.mending import MendMark
from indelible.games.core.players import Arrive, WriteNote
from indelible.games.core.strays import BringBack, PutAside
from indelible.games.core.turns import FinishEarly, PassTurn, TakeBack
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.contempt import ChangeContempt
from indelible.games.quiet_year.events import MoveDie
from indelible.games.reachable import same_game
from indelible.games.three_ages.rules import ChooseQuestion, EndTurn
from indelible.games.undo import Undo, undo_label
from indelible.games.viewpoint import scene_of
from indelible.refusal import Refusal
from indelible.session.storage.log import Log, stamped
from indelible.session.storage.rows import rows_of
from indelible.world.marks import Picture
from tests.games.core.test_mending import in_pen, stamp
from tests.games.tables import Played, ages_opening, line, next_commands, year_opening
from tests.games.test_any_play import OPENINGS, anything, assert_can_be_shown
from tests.ui.tables import year

AT_THE_CARD = "since this card was drawn.*Take back"


def stroke(x=500):
    return ink.AddInk((line(x),))


def visible(game):
    table = game.table
    return game.record, scene_of(table), table.world.wet.strokes, table.world.strays, game.prompt, table.play


def reloaded(game):
    """As a file loads it, which takes runs of ink by a quicker path than other events."""
    log, copy = Log(), Played(())
    log.replay(rows_of(stamped(game.events)))
    copy.events, copy.table = list(game.events), log.table
    return copy


def labels(game):
    """Undoes all that can be, and lists what each Undo was called."""
    found = []
    while label := undo_label(game.table):
        found.append(label)
        game.do(Undo())
    return found


def test_a_turn_of_three_ages_is_undone_as_far_as_its_card():
    game = Played(ages_opening()).go_to("mark")
    drawn = visible(game)
    game.do(stroke(), ink.ClearInk(), stroke(), ink.MoveInk((1, 0, 0, 1, 9, 9)), NameMark("Old Mill"))
    game.do(ChooseQuestion(0), ink.MoveName(1, (9, 9)), EndTurn())
    assert labels(game) == [
        "the end of the turn", "the move of the name", "the choice of question", "Old Mill", "the move of the ink",
        "the last stroke", "the clearing of the ink", "the last stroke",
    ]  # fmt: skip
    assert visible(game) == drawn
    game.refuses(Undo(), AT_THE_CARD)
    game.do(TakeBack()).refuses(Undo(), "history, though the Table menu can still take back the start of play")


def test_set_up_is_undone_to_its_start():
    game = Played(ages_opening())
    start = visible(game)
    game.do(ink.AddPaper("left"), ink.LayPicture(Picture(b"photo", (-960, 0, 3840, 2160))), stroke(-500)).go_to("draw")
    assert labels(game) == ["the last drawing", "the last stroke", "the change of picture", "the added paper"]
    assert visible(game) == start
    game.refuses(Undo(), "nothing to undo")


def test_a_discovery_goes_with_its_mark_and_a_project_before_its_site():
    game = year("action").do(rules.ChooseAction("discover"), stroke(), NameMark("A cave"))
    assert labels(game)[:3] == ["A cave", "the last stroke", "the choice of action"]
    game.go_to("action").do(rules.ChooseAction("project"))
    game.do(rules.StartProject(game.mark("A weir").id, 3))
    assert labels(game)[:2] == ["the new project", "A weir"]


def test_ink_that_was_drawn_before_a_step_is_undone_after_it():
    game = year("action").do(stroke(), ChangeContempt(0), stroke(), rules.ChooseAction("discover"), stroke(), stroke())
    ink_label = "the last stroke"
    expected = [ink_label, ink_label, "the choice of action", ink_label, "the change of contempt", ink_label]
    assert labels(reloaded(game))[:6] == labels(game)[:6] == expected


def test_ink_that_is_redone_is_the_last_thing_done():
    game = year("action").do(stroke(), Undo(), ChangeContempt(0), ink.RedoInk())
    assert labels(game)[:2] == ["the last stroke", "the change of contempt"]


def test_a_mend_is_undone_with_those_of_its_copies():
    game = year("action")
    mill = game.mark("Old Mill").id
    before = visible(game.do(NameMark("", mill, change="moves", shift=(300, 0))))
    assert visible(game.do(MendMark(mill, (stamp(),)), Undo())) == before
    assert undo_label(game.table) == "the change to Old Mill"


def test_words_veils_people_and_a_replaced_card_stay():
    game = year("action").do(rules.ChooseAction("discover"))
    game.mark("Rude")
    game.go_to("tell").do(
        ReplaceCard(), ChangeContempt(1), Arrive("West", 0), ink.VeilMark(1), WriteNote("0/2/x", "So.")
    )
    assert labels(game) == ["the change of contempt"]
    table = game.table
    assert (table.note("0/2/x"), len(table.replaced), table.world.veils) == ("So.", 1, {1})
    assert [aside.label for _, aside in table.asides] == ["Arrived"]
    game.refuses(Undo(), AT_THE_CARD)


@pytest.mark.parametrize("after", [[], [ink.MoveName(1, (9, 9))], [MendMark(1, in_pen("road", line()))]])
def test_undo_stops_at_a_veiled_mark_and_does_not_name_it(after):
    game = Played(ages_opening()).do(stroke(), NameMark("Rude"), *after, ink.VeilMark(1))
    assert undo_label(game.table) == ""
    game.refuses(Undo(), "veiled")


def test_a_change_does_not_name_its_veiled_place():
    game = Played(ages_opening()).do(stroke(), NameMark("Rude"), NameMark("", 1, change="ruined"), ink.VeilMark(1))
    assert undo_label(game.table) == "the last change"


def test_undo_brings_back_no_stray_that_copies_a_veiled_drawing():
    game = Played(ages_opening())
    for x in 500, 900:
        game.do(ink.AddInk((replace(line(x), seed=9),)), NameMark(""))
    game.do(PutAside(2), ink.VeilMark(1)).refuses(Undo(), "veiled")


def test_undo_makes_no_stray_of_what_has_since_been_named():
    game = Played(ages_opening()).do(stroke(), NameMark(""), PutAside(1), BringBack(1), NamePlace(1, "Ford"))
    game.refuses(Undo(), "has a name")


def test_what_was_done_to_a_project_or_a_mark_is_forgotten_with_it():
    game = year("action").do(rules.ChooseAction("project"), stroke(), NameMark("A weir"), rules.StartProject(1, 3))
    assert undo_label(game.do(MoveDie(1, (9, 9)), TakeBack()).table) == "A weir"
    assert undo_label(game.do(ink.MoveName(1, (9, 9)), UndoMark()).table) == "the last stroke"


def test_an_ending_is_undone_but_has_made_history_of_the_marks_before_it():
    game = Played(ages_opening()).go_to("answer").do(FinishEarly(), NameMark("Later", spot=(9, 9)))
    assert labels(game) == ["Later", "the ending", "the choice of question"]
    assert len(game.table.world.marks) == 1
    game.do(FinishEarly(), NameMark("Later", spot=(9, 9)), NameMark("Later still", spot=(90, 9)))
    assert labels(game) == ["Later still"]
    game.refuses(Undo(), "only the latest Mark")


def test_only_so_many_deeds_are_kept():
    game = year("action").do(*[ChangeContempt(0), ChangeContempt(0, taken=False)] * MAX_DEEDS)
    assert labels(game) == ["the change of contempt"] * MAX_DEEDS


def test_a_file_cannot_undo_a_deed_that_was_not_done():
    for game in Played(year_opening()), Played(year_opening()).do(ChangeContempt(0)):
        with pytest.raises(Refusal, match="no longer"):
            engine.apply(game.table, DeedUndone("paper"))


def undoable(game):
    """Some command that Undo can reverse, which may or may not be legal now."""
    chance, table = game.chance, game.table
    number, word = chance.randint(1, len(table.world.marks) + 1), f"Word {chance.randrange(99)}"
    mark = table.world.marks[number - 1 : number]
    point, project = (chance.randrange(3000), chance.randrange(2000)), chance.randint(1, 2)
    lines, wet = mark[0].lines if mark else (), table.world.wet.strokes
    return chance.choice([
        *[stroke(chance.uniform(400, 600))] * 4, ink.AddInk((line(), line(700)), groups=(1,)), ink.ClearInk(),
        ink.MoveInk((1, 0, 0, 1, 9, 9)), NameMark(word), NameMark(""), NameMark(word, dressed=(stamp(),)),
        NameMark(word, dressed=in_pen("road", *wet), groups=(1,)), NameMark(word, spot=point),
        NameMark("", number, change="gone"), NameMark("", number, change="moves", shift=(50, 50)),
        ink.MoveName(number, point), MendMark(number, in_pen(chance.choice(["wall", "path"]), *lines)),
        MendMark(number, (stamp(),)), PutAside(number), PutAside(number), BringBack(number), ink.AddPaper("top"),
        ChangeContempt(0), ChangeContempt(0, taken=False), MoveDie(project, point), rules.EndProject(project),
        rules.CorrectDie(project, chance.randrange(4)), rules.ChangeResource("scarcity", word), PassTurn(),
        rules.StartProject(number, 3), rules.DoEffect(Effect("start")),
    ])  # fmt: skip


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kind", OPENINGS)
def test_undo_goes_back_through_every_state_since_the_card_and_stops_there(kind, seed):
    game = Played(OPENINGS[kind](Random(seed)), seed)
    game.play(until=lambda table: table.turn >= seed % 6)
    # The states since the card, each with whether an edit of wet ink came next, and the slips after that action.
    states = []
    for _ in range(60):
        by_the_prompt = game.chance.random() < 0.3 and not game.table.play.over
        for command in next_commands(game.table, game.chance) if by_the_prompt else [undoable(game)]:
            before, seen, count = game.table, visible(game), len(game.events)
            with suppress(Refusal):
                game.do(command)
            if game.table.play.over:
                game.table, game.events = before, game.events[:count]
            elif game.table.turn > before.turn:
                states = []
            elif len(game.events) > count:
                if before.world.wet.done and not game.table.world.wet.done and game.table.slips is before.slips:
                    states = without_cleared_ink(states)
                states.append((seen, isinstance(command, ink.AddInk | ink.MoveInk | ink.ClearInk), game.table.slips))
        if game.chance.random() < 0.15 and states:
            assert visible(game.do(Undo())) == states.pop()[0]

    game = reloaded(game)
    for seen, *_ in reversed(states):
        assert undo_label(game.table)
        assert visible(game.do(Undo())) == seen
    assert undo_label(game.table) == ""
    game.refuses(Undo(), AT_THE_CARD if game.table.turn else "nothing to undo")


def without_cleared_ink(states):
    """When a turn passes, ink that was cleared is forgotten, and so is in none of the states since the last Mark."""
    slips = states[-1][2]
    since = [state for state in states if state[2] is slips]
    made_mark = since[:1] if slips else []
    kept = [((*seen[:2], (), *seen[3:]), False, slips) for seen, is_ink, _ in since[len(made_mark) :] if not is_ink]
    return states[: len(states) - len(since)] + made_mark + kept


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", OPENINGS)
def test_among_any_commands_undo_keeps_the_card_the_words_and_the_veils(kind, seed):
    game = Played(OPENINGS[kind](Random(seed)), seed)
    for _ in range(300):
        before, roll = game.table, game.chance.random()
        if roll < 0.25 and undo_label(before):
            after = game.do(Undo()).table
            kept = [(t.turn, t.notes, t.veiled_notes, t.world.withheld, t.replaced, t.struck) for t in (before, after)]
            assert kept[0] == kept[1]
            continue
        with suppress(Refusal):
            if roll < 0.7:
                game.do(game.chance.choice([anything, undoable])(game))
            else:
                game.do(*([TakeBack()] if before.play.over else next_commands(before, game.chance)))
    assert_can_be_shown(game)
    assert same_game(reloaded(game).table, game.table)
