import sqlite3
from contextlib import closing

import pytest

from indelible.games import engine
from indelible.games.commands import NameMark
from indelible.games.core.ink import AddInk, RedoInk, UndoInk
from indelible.games.core.opening import TableSet
from indelible.games.core.players import Retitle
from indelible.games.core.turns import TakeBack
from indelible.games.quiet_year.rules import DrawCard
from indelible.games.three_ages import rules as ages
from indelible.refusal import Refusal
from indelible.session.recent import recent
from indelible.session.session import Session
from indelible.session.storage.reading import check, read_table
from indelible.session.storage.writing import write_session
from tests.games.tables import ages_opening, year_opening
from tests.session.games import beside, events_in, ink, play, played, seen


@pytest.mark.parametrize("opening", [ages_opening, year_opening])
def test_reopening_returns_to_the_very_step(sessions, path, opening):
    session = play(sessions.create(path, opening()), 40)
    for command in (ink(1), ink(2), ink(3), UndoInk()):
        session.do(command)
    session.close()
    again = sessions.open(path)
    assert seen(again.table) == seen(session.table)
    assert (again.id, again.events_count, again.notice) == (session.id, session.events_count, "")
    assert again.seconds_per_turn == pytest.approx(session.seconds_per_turn)
    again.do(RedoInk())
    assert len(again.table.world.wet) == 3


def test_a_draw_taken_back_before_a_restart_gives_the_same_card(sessions, path):
    session = sessions.create(path, ages_opening())
    session.do(ages.FinishBeginning())
    session.do(ages.DrawCard())
    card = session.table.play.turns[-1].drawn
    session.do(TakeBack())
    session.close()
    again = sessions.open(path)
    again.do(ages.DrawCard())
    assert again.table.play.turns[-1].drawn == card


def test_between_actions_the_file_is_whole_and_alone(sessions, path):
    session = play(sessions.create(path), 20)
    assert session.flush()
    assert session.status.kind == "saved"
    assert list(beside(path)) == [path.name]
    assert seen(read_table(path)) == seen(session.table)


def test_a_refusal_changes_nothing(sessions, path):
    session = sessions.create(path)
    table, before = session.table, beside(path)
    with pytest.raises(Refusal, match="not the next step"):
        session.do(DrawCard())
    assert session.flush()
    assert session.table is table
    assert beside(path) == before


def test_a_closed_session_takes_no_more(sessions):
    session = sessions.create()
    session.close()
    with pytest.raises(Refusal, match="closed"):
        session.do(ink())


@pytest.mark.parametrize("statement", ["UPDATE events SET time = 0", "DELETE FROM events"])
def test_the_file_itself_refuses_to_erase(path, statement):
    write_session(played("ages"), path)
    with closing(sqlite3.connect(path)) as connection, pytest.raises(sqlite3.IntegrityError, match="never"):
        connection.execute(statement)


def test_a_game_that_was_never_named_is_still_in_recent_when_another_begins(sessions):
    first = play(sessions.create(), 10)
    first.close()
    second = sessions.create()
    assert [first.path.name, second.path.name] == ["The Salt Reach.indelible", "The Salt Reach 2.indelible"]
    assert set(recent()) == {first.path, second.path}
    assert seen(read_table(first.path)) == seen(first.table)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("../../up", "up"),
        ('a/b\\c:d*e?"f<g>|', "a b c d e f g"),
        ("CON", "Map CON"),
        ("...", "Map"),
        ("-rf.", "rf"),
        ("\u202eמפה 🗺", "מפה 🗺"),
        ("🗺" * 120, "🗺" * 30),
    ],
)
def test_a_title_becomes_a_safe_file_name(sessions, home, title, name):
    session = sessions.create(opening=(TableSet(title, ("A", "B")), year_opening()[1]))
    assert session.path == home / "games" / f"{name}.indelible"
    assert session.path.is_file()


@pytest.mark.parametrize("name", ["מפה", "🗺 map", "a#b", "what?mode=memory", "100%", "%41", "it's; --"])
def test_awkward_paths_save_and_open(sessions, tmp_path, name):
    path = tmp_path / name / f"{name}.indelible"
    path.parent.mkdir()
    session = sessions.create(path)
    session.do(Retitle("'); DROP TABLE events; --"))
    session.close()
    assert list(beside(path)) == [path.name]
    assert sessions.open(path).table.title == "'); DROP TABLE events; --"


@pytest.mark.parametrize("folders", ["", "/".join(["d" * 100] * 5)], ids=["name", "folder"])
def test_a_path_too_long_to_save_in_is_refused_for_saving_but_can_be_viewed(sessions, path, folders):
    far = path.parent / folders / f"{'m' * (1 if folders else 244)}.indelible"
    far.parent.mkdir(parents=True, exist_ok=True)
    session = sessions.create()
    with pytest.raises(Refusal, match="too long"):
        session.save_as(far)
    far.write_bytes(session.path.read_bytes())
    assert "too long" in sessions.open(far).read_only


def test_creating_never_overwrites(path):
    path.write_text("precious")
    for make in (Session.create, write_session):
        with pytest.raises(Refusal, match="already exists"):
            make(year_opening(), path)
    assert beside(path) == {path.name: b"precious"}


def test_a_drive_without_links_is_written_all_the_same(path, monkeypatch):
    def no_links(*_):
        raise PermissionError

    monkeypatch.setattr("os.link", no_links)
    write_session(played("year"), path)
    assert list(beside(path)) == [path.name]
    assert events_in(path) == list(played("year"))


@pytest.mark.parametrize("events", [(), (ink(),), (*year_opening(), UndoInk())])
def test_what_could_not_be_reopened_is_not_written(path, events):
    with pytest.raises(Refusal):
        write_session(events, path)
    assert not beside(path)


def test_time_is_counted_by_turn_and_a_long_pause_as_a_quarter_of_an_hour(sessions, path):
    events, times = list(ages_opening()), [0.0, 0.0]
    script = [(ages.FinishBeginning(), 50), (ages.DrawCard(), 60), (ink(), 90), (ink(), 9000), (NameMark("Ford"), 8000)]
    for command, when in script:
        new = engine.decide(engine.fold(events), command)
        events += new
        times += [when] * len(new)
    write_session(events, path, times)
    assert sessions.open(path).seconds_per_turn == {0: 50, 1: 10 + 30 + 900}


def test_loading_runs_of_ink_at_once_gives_what_one_by_one_would(path):
    rerolled = AddInk(ink(7).strokes, instead=True)
    events = [*year_opening(), *map(ink, range(400)), UndoInk(), ink(1), ink(2), rerolled, ink(3), ink(4), UndoInk()]
    write_session(events, path)
    loaded, folded = read_table(path), engine.fold(events)
    assert (loaded.world.strokes_drawn, loaded.world.points_drawn) == (405, 405 * 60)
    for _ in range(10):
        assert loaded.world.wet.strokes == folded.world.wet.strokes
        loaded, folded = UndoInk().apply(loaded), UndoInk().apply(folded)


def test_check_sums_up_a_whole_file(path):
    write_session([*ages_opening(players=2), ink()], path)
    assert check(path).splitlines() == [
        "game.indelible is whole: 3 events, each matching its checksum.",
        "The Salt Reach: Three Ages (TWWY), being set up, with North and East.",
        "0 turns, 0 Marks, 0 dried strokes, 1 wet stroke.",
    ]
