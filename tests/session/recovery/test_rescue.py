import pytest
from msgspec.structs import replace

from indelible.games import engine
from indelible.games.catalogue import prompt_of
from indelible.games.commands import NameMark, UndoMark
from indelible.games.core.cast import AddFigure
from indelible.games.core.ink import AddInk, InkDressed, InkDried, UndoInk, VeilMark
from indelible.games.core.mending import MendMark
from indelible.games.core.opening import MarkInherited
from indelible.games.core.players import WriteNote
from indelible.games.core.protocol import StepTaken
from indelible.games.core.strays import BringBack, PutAside
from indelible.games.core.table import mark_key
from indelible.games.core.turns import FinishEarly
from indelible.games.record import record_of
from indelible.refusal import Refusal
from indelible.session.recovery import rescue as rescuing
from indelible.session.recovery.rescue import rescue
from indelible.session.recovery.salvage import NAMELESS
from indelible.session.storage.event_words import placeholder, reworded
from indelible.session.storage.reading import read_table
from indelible.session.storage.writing import write_session
from tests.games.tables import Played, ages_opening, line, year_opening
from tests.session.games import events_in, ink, played, seen, tamper

both_games = pytest.mark.parametrize("game", ["ages", "year"])


def rescued_without(path, events, *places):
    write_session(events, path)
    tamper(path, "".join(f"UPDATE events SET data = x'00' WHERE number = {place + 1};" for place in places))
    before = path.read_bytes()
    rescued = rescue(path)
    assert path.read_bytes() == before
    return read_table(rescued.path), rescued.message


def strokes(table):
    return [*(stroke for mark in table.world.marks for stroke in mark.strokes), *table.world.wet.strokes]


def plays_on(table):
    game = Played(())
    game.table = table
    return game.play(until=lambda now: now.turn > table.turn + 1).table.turn > table.turn


@both_games
def test_a_whole_file_comes_back_whole_under_a_new_name_each_time(path, game):
    events = [*played(game), ink(points=5000)]
    write_session(events, path)
    first, second = rescue(path).path, rescue(path).path
    assert [first.name, second.name] == ["game (rescued).indelible", "game (rescued) 2.indelible"]
    assert events_in(first) == events


@both_games
def test_a_damaged_stroke_costs_only_itself(path, game):
    events = list(played(game))
    place = next(place for place, event in enumerate(events) if isinstance(event, AddInk))
    table, message = rescued_without(path, [*events[:place], ink(), *events[place:]], place)
    assert seen(table) == seen(engine.fold(events))
    assert f"Of {len(events) + 1} events, {len(events)} could be read" in message


@both_games
def test_whichever_event_is_lost_the_other_ink_is_kept_and_no_card_is_made_up(path, game):
    events = played(game, turns=2)
    truth = engine.fold(events)
    for place, lost in enumerate(events):
        table, _ = rescued_without(path.with_name(f"{place}.indelible"), events, place)
        assert strokes(table) == [s for s in strokes(truth) if s not in getattr(lost, "strokes", ())]
        assert [card(turn) for turn in table.play.turns] == [card(turn) for turn in truth.play.turns[: table.turn]]
        assert table.game == truth.game
        assert plays_on(table)


def card(turn):
    return getattr(turn, "face", None) or turn.drawn


def test_after_a_lost_rule_event_play_goes_back_to_the_start_of_that_step(path):
    events = played("year")
    step = [place for place, event in enumerate(events) if isinstance(event, StepTaken)][20]
    assert events[step + 1].is_rule
    table, message = rescued_without(path, events, step + 1)
    assert table.play == engine.fold(events[:step]).play
    assert [mark.name for mark in table.world.marks] == [mark.name for mark in engine.fold(events).world.marks]
    assert f"Play goes back to week {table.turn}" in message


def three_marks():
    marks = [event for number, name in enumerate("ABC") for event in (ink(number), InkDried(name, 0))]
    return [*year_opening(), *marks, VeilMark(2)]


def test_a_veil_stays_on_its_own_mark_when_an_earlier_one_is_lost(path):
    table, _ = rescued_without(path, three_marks(), 2, 3)
    assert [(mark.name, bool(mark.fog)) for mark in table.world.marks] == [("", True), ("C", False)]


def test_ink_that_lost_its_name_does_not_join_the_next_mark(path):
    table, _ = rescued_without(path, three_marks(), 3)
    assert [mark.name for mark in table.world.marks] == [NAMELESS, "", "C"]


def test_the_undo_of_a_lost_stroke_takes_no_other(path):
    table, _ = rescued_without(path, [*year_opening(), ink(1), ink(2), UndoInk()], 3)
    assert strokes(table) == list(ink(1).strokes)


def test_lost_names_and_lost_cards_are_owned_up_to(path):
    table, message = rescued_without(path, played("year"), 0, 1)
    assert [player.name for player in table.players] == ["Player 1", "Player 2", "Player 3"]
    assert "names were lost" in message
    assert "dealt afresh" in message


@pytest.mark.parametrize("lost", [0, 1])
def test_an_inherited_map_survives_the_loss_of_its_paper_or_of_one_mark(path, lost):
    before = Played(played("ages", turns=4)).do(FinishEarly()).table
    events = year_opening(after=before)
    table, _ = rescued_without(path, events, lost)
    kept = [event.mark for event in events[lost + 1 :] if isinstance(event, MarkInherited)]
    assert [(mark.name, mark.strokes) for mark in table.world.marks] == [(mark.name, mark.strokes) for mark in kept]


def test_a_file_cut_short_gives_back_what_lies_before_the_cut(path):
    events = [*ages_opening(), *map(ink, range(200))]
    write_session(events, path)
    data = path.read_bytes()
    path.write_bytes(data := data[: len(data) * 2 // 3 + 123])
    table = read_table(rescue(path).path)
    assert strokes(table) == [event.strokes[0] for event in events[2:] if event.strokes[0].packed in data]
    assert len(strokes(table)) > 100


def test_the_first_three_pages_can_go_and_take_no_event_with_them(path):
    events = [*ages_opening(), *map(ink, range(50))]
    write_session(events, path)
    path.write_bytes(bytes(3 * 4096) + path.read_bytes()[3 * 4096 :])
    assert events_in(rescue(path).path) == events


def test_a_rescue_goes_to_the_data_folder_if_it_cannot_go_beside_the_file(path, home, monkeypatch):
    write_whole = rescuing.write_whole

    def not_there(session_id, timed_events, new):
        if new.parent == path.parent:
            raise Refusal("The drive is read-only.")
        return write_whole(session_id, timed_events, new)

    write_session(played("ages"), path)
    monkeypatch.setattr(rescuing, "write_whole", not_there)
    new = rescue(path).path
    assert new.parent == home / "games"
    assert prompt_of(read_table(new)) == prompt_of(read_table(path))


def test_with_nothing_to_read_nothing_is_written(path):
    write_session(played("ages"), path)
    path.write_bytes(path.read_bytes()[:4096])
    with pytest.raises(Refusal, match="Nothing in"):
        rescue(path)
    assert list(path.parent.iterdir()) == [path]


def a_changing_map():
    game = Played(year_opening()).do(AddInk((*ink(1).strokes, *ink(2).strokes), groups=(1, 1))).do(NameMark("Isle"))
    game.go_to("tell").do(ink(3), NameMark("Slip"), UndoMark(), NameMark("Band"))
    band = len(game.table.world.marks)
    game.do(NameMark("", band, change="moves", shift=(50, 0)), NameMark("", 1, change="ruined"))
    game.do(NameMark("SECRET", spot=(5, 5)), WriteNote(mark_key(band + 3), "SECRET"), VeilMark(band + 3))
    return game.do(AddFigure("Old Fen"), FinishEarly(), ink(4), NameMark("Afterwards"))


def test_a_whole_file_of_changes_slips_and_an_afterword_comes_back_whole(path):
    write_session(a_changing_map().events, path)
    without_the_slip = [
        reworded(event, lambda text: placeholder(1) if text == "Slip" else text) for event in events_in(path)
    ]
    assert events_in(rescue(path).path) == without_the_slip


def test_whichever_event_of_a_changing_map_is_lost_the_ink_is_kept_and_a_veil_stays_on_its_mark(path):
    game = a_changing_map()
    for place, lost in enumerate(game.events):
        table, _ = rescued_without(path.with_name(f"{place}.indelible"), game.events, place)
        drawn = [stroke for number in (1, 2, 3, 4) for stroke in ink(number).strokes]
        assert set(strokes(table)) >= set(drawn) - set(getattr(lost, "strokes", ())), lost
        assert ("SECRET" in str(record_of(table))) == isinstance(lost, VeilMark), lost


def last_of(kind, events):
    return max(place for place, event in enumerate(events) if isinstance(event, kind))


def test_ink_whose_dressing_was_lost_dries_as_it_was_drawn(path):
    game = Played(ages_opening()).do(AddInk((line(),)), NameMark("Cold River", dressed=(replace(line(), pen="river"),)))
    table, _ = rescued_without(path, game.events, last_of(InkDressed, game.events))
    assert [(mark.name, mark.strokes) for mark in table.world.marks] == [("Cold River", (line(),))]


def test_a_mend_and_a_stray_follow_their_marks_to_new_numbers(path):
    game, road = Played(ages_opening()).do(NameMark("Lost", spot=(9, 9))), replace(line(), pen="road")
    lost = len(game.events) - 1
    game.do(MendMark(game.mark("Road").id, (road,)), PutAside(game.mark("").id))
    table, _ = rescued_without(path, game.events, lost)
    assert [(mark.strokes, mark.stray) for mark in table.world.marks] == [((road,), False), ((), True)]


def test_a_stray_that_was_used_later_is_brought_back(path):
    game = Played(ages_opening())
    game.do(PutAside(game.mark("").id), BringBack(1), NameMark("Ford", 1, change="renamed"))
    table, _ = rescued_without(path, game.events, last_of(BringBack, game.events))
    assert table.world.marks == game.table.world.marks
