from indelible.games.commands import NameMark, UndoMark
from indelible.games.core import ink
from indelible.games.core.turns import FinishEarly, TakeBack
from indelible.games.quiet_year import rules
from tests.games.tables import Played, ages_opening, line, year_opening
from tests.games.years import year_with


def test_the_last_mark_is_wet_again_stroke_by_stroke_with_its_name_and_change():
    year = year_with().event()
    year.mark("Town")
    year.do(ink.AddInk((line(1),)), ink.AddInk((line(2),)), NameMark("Keep", 1, change="becomes", note="Tall"))
    table = year.do(UndoMark()).reopened().table
    undone = table.undone_mark
    assert (len(table.world.marks), table.world.wet.strokes) == (1, (line(1), line(2)))
    assert (undone.name, undone.changes, undone.change) == ("Keep", 1, "becomes")
    mark = year.do(ink.UndoInk(), NameMark("Tower")).table.world.marks[-1]
    assert (mark.id, mark.strokes, mark.note, year.table.undone_mark) == (2, (line(1),), "Tall", None)


def test_a_different_drawing_does_not_get_the_slips_words():
    year = year_with().event()
    year.mark("Town", note="Tall")
    assert year.do(UndoMark(), ink.ClearInk()).mark("Pond").note == ""


def test_undoing_a_discovery_gives_the_week_back_to_its_player():
    year = year_with().event().talk().do(rules.ChooseAction("discover"))
    before = year.table.play
    year.mark("Oops")
    year.do(rules.EndWeek())
    assert (year.speaker, year.do(UndoMark()).speaker, year.table.play) == ("East", "North", before)


def test_undoing_a_site_takes_back_its_project():
    year = year_with().week(project=("Mend the weir", 3)).do(UndoMark())
    assert (year.step, year.record["projects"], year.record["marks"]) == ("project", [], [])


def test_undoing_a_three_ages_mark_takes_back_the_end_of_its_turn_and_keeps_the_question():
    game = Played(ages_opening()).go_to("mark").go_to("draw").do(UndoMark())
    assert (game.prompt.step, game.speaker) == ("mark", "North")
    assert game.do(NameMark("Better")).prompt.step == "answer"


def test_play_that_did_not_hang_on_the_mark_is_left_alone_and_the_mark_stays_its_players():
    year = year_with().event()
    first = year.mark("Oops")
    played = year.do(rules.ChangeResource("scarcity", "Tea")).talk().discuss().table.play
    assert (year.do(UndoMark()).table.play, year.speaker) == (played, "East")
    assert year.do(NameMark("Oops")).table.world.marks == (first,)


def test_in_set_up_only_the_step_that_dried_it_is_taken_back():
    game = Played(year_opening(2)).do(ink.AddInk((line(),)), rules.FinishDetail(), UndoMark())
    assert (game.prompt.step, game.speaker) == ("detail", "North")
    played = game.go_to("draw").table.play
    mark = game.do(UndoMark(), NameMark("The cliff")).record["marks"][0]
    assert (game.table.play, mark["player"], mark["layer"]) == (played, "North", "The beginning")


def test_changes_without_ink_are_undone_one_after_another():
    year = year_with().event()
    before = year.mark("Town") and year.record
    year.do(NameMark("", 1, change="moves", shift=(9, 9)), NameMark("", 1, change="gone"), UndoMark(), UndoMark())
    assert (year.record, len(year.table.world.wet)) == (before, 0)


def test_a_rolled_start_is_undone_as_one():
    game = Played(year_opening()).do(ink.AddInk((line(1), line(2), line(3)), groups=(2, 1)), NameMark("The isles"))
    world = game.do(UndoMark()).table.world
    assert (world.marks, world.wet.groups, game.table.undone_mark.name) == ((), (2, 1), "The isles")


def test_after_the_next_card_a_mark_is_history_even_if_the_draw_is_taken_back():
    year = year_with()
    year.refuses(UndoMark(), "nothing to undo")
    year.week(project=("Mend the weir", 3)).do(rules.DrawCard()).refuses(UndoMark(), "card has been drawn.*mend")
    year.do(TakeBack()).refuses(UndoMark(), "card has been drawn")
    Played(ages_opening(after=year.do(FinishEarly()).table)).refuses(UndoMark(), "earlier game")


def test_a_slip_never_lifts_a_veil_or_joins_other_ink():
    year = year_with().event()
    year.mark("Town")
    year.do(ink.VeilMark(1)).refuses(UndoMark(), "veiled")
    year.do(ink.LiftMarkVeil(1), ink.AddInk((line(),))).refuses(UndoMark(), "Name your drawing")


def test_a_discoverys_slip_can_be_named_once_another_action_has_been_chosen():
    year = year_with().event().talk().do(rules.ChooseAction("discover"))
    year.mark("Oops")
    year.do(UndoMark(), TakeBack(), NameMark("Better"))
    assert (year.step, year.record["marks"][-1]["name"]) == ("action", "Better")
