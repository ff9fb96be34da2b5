import pytest

from indelible.refusal import Refusal
from indelible.session.storage.reading import read_table
from tests.session.games import beside, ink, play, seen


def test_a_game_moves_out_of_the_data_folder_and_plays_on(sessions, path, home):
    session = play(sessions.create(), 10)
    assert session.save_as(path) == path == session.path
    play(session, 10).close()
    assert seen(read_table(path)) == seen(session.table)
    assert not [file for file in home.rglob("*") if file.is_file() and file.name != "seen.json"]


def test_a_file_elsewhere_stays_as_it_was_and_is_free_to_open(sessions, path):
    session = play(sessions.create(path), 10)
    before = seen(session.table)
    session.save_as(path.with_name("other"))
    play(session, 5).flush()
    old = sessions.open(path)
    assert (seen(old.table), old.read_only) == (before, "")
    assert sessions.open(session.path).read_only


@pytest.mark.parametrize(
    ("typed", "name"), [("Map", "Map.indelible"), ("St. Ives", "St. Ives.indelible"), ("A.INDELIBLE", "A.INDELIBLE")]
)
def test_the_suffix_is_added(sessions, path, typed, name):
    assert sessions.create().save_as(path.with_name(typed)).name == name
    assert list(beside(path)) == [name]


@pytest.mark.parametrize("overwrite", [False, True])
def test_its_own_path_however_spelt_loses_nothing(sessions, tmp_path, overwrite):
    session = play(sessions.create(), 10)
    own = session.path
    (tmp_path / "link.indelible").symlink_to(own)
    for spelling in (own, own.with_suffix(""), own.parent / ".." / "games" / own.name, tmp_path / "link.indelible"):
        session.do(ink())
        assert session.save_as(spelling, overwrite) == own
        assert seen(read_table(own)) == seen(session.table)


def test_its_own_path_puts_back_a_deleted_file(sessions, path):
    session = sessions.create(path)
    path.unlink()
    session.do(ink())
    session.save_as(path)
    assert session.status.kind == "saved"
    assert seen(read_table(path)) == seen(session.table)


def test_another_file_is_overwritten_only_on_request(sessions, path):
    path.write_text("precious")
    session = sessions.create()
    with pytest.raises(Refusal, match="already exists"):
        session.save_as(path.with_suffix(""))
    assert path.read_text() == "precious"
    session.save_as(path, overwrite=True)
    assert seen(read_table(path)) == seen(session.table)


def test_a_file_that_is_being_played_is_never_overwritten(sessions, path):
    playing = sessions.create(path)
    with pytest.raises(Refusal, match="another window"):
        sessions.create().save_as(path, overwrite=True)
    assert play(playing, 3).flush()


def test_after_a_failure_play_goes_on_where_it_was(sessions, tmp_path):
    session = sessions.create()
    own = session.path
    with pytest.raises(Refusal, match="no such folder"):
        session.save_as(tmp_path / "nowhere" / "game")
    assert play(session, 3).flush()
    assert session.path == own
    assert seen(read_table(own)) == seen(session.table)
