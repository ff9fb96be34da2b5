"""Two windows, and sync tools."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from indelible.refusal import Refusal
from indelible.session.recent import recent
from indelible.session.storage import writer
from indelible.session.storage.reading import check, read_table
from tests.session.games import beside, eventually, ink, play, seen

ASK = "import sys, pathlib; from indelible.session.session import Session as S; "
ASK += "print(S.open(pathlib.Path(sys.argv[1])).read_only)"


def test_a_second_window_only_looks_and_can_play_on_in_a_copy(sessions, path):
    first = play(sessions.create(path), 5)
    first.flush()
    second = sessions.open(path)
    assert seen(second.table) == seen(first.table)
    for attempt in (lambda: second.do(ink()), lambda: second.save_as(path, overwrite=True)):
        with pytest.raises(Refusal, match="already open in another window"):
            attempt()
    copy = second.save_as(path.with_name("copy"))
    assert play(second, 5, seed=1).flush()
    assert play(first, 9).flush()
    assert (seen(read_table(path)), seen(read_table(copy))) == (seen(first.table), seen(second.table))


def test_a_copy_from_a_second_window_leaves_the_first_its_file_in_the_data_folder(sessions, path):
    first = sessions.create()
    sessions.open(first.path).save_as(path)
    assert play(first, 3).flush()


def test_the_lock_holds_against_another_process_after_this_one_has_read_and_reopened_the_file(sessions, path):
    sessions.create(path)
    check(path)
    sessions.open(path).close()
    answer = subprocess.run([sys.executable, "-c", ASK, path], capture_output=True, text=True, check=True)
    assert "another window" in answer.stdout


def test_a_link_to_an_open_file_is_the_same_file(sessions, path, tmp_path):
    sessions.create(path)
    (tmp_path / "link.indelible").symlink_to(path)
    assert sessions.open(tmp_path / "link.indelible").read_only


def test_windows_that_cannot_see_each_others_lock_still_never_overwrite(sessions, path, tmp_path, monkeypatch):
    first = sessions.create(path)
    monkeypatch.setenv("INDELIBLE_HOME", str(tmp_path / "another user"))
    second = sessions.open(path)
    first.do(ink(1))
    assert first.flush()
    second.do(ink(2))
    assert not second.flush()
    assert second.safe
    assert seen(read_table(path)) == seen(first.table)


def test_a_changed_date_or_an_identical_copy_is_nothing(sessions, path, tmp_path):
    session = play(sessions.create(path), 5)
    session.flush()
    before = beside(path)
    os.utime(path, (0, 0))
    assert session.flush()
    Path(shutil.copy(path, tmp_path / "same")).replace(path)
    assert session.flush()
    assert beside(path) == before
    assert play(session, 5).flush()


def test_a_file_put_back_to_an_earlier_state_is_brought_up_to_date(sessions, path):
    session = sessions.create(path)
    earlier = path.read_bytes()
    play(session, 20).flush()
    path.write_bytes(earlier)
    assert play(session, 2).flush()
    assert seen(read_table(path)) == seen(session.table)


def played_elsewhere(sessions, path, tmp_path):
    other = sessions.open(shutil.copy(path, tmp_path / "other.indelible"))
    other.do(ink(99))
    other.close()
    return other.path.read_bytes()


@pytest.mark.parametrize("in_place", [False, True])
@pytest.mark.parametrize("ours_first", [False, True])
def test_a_replaced_file_is_noticed_and_neither_version_is_lost(sessions, path, tmp_path, in_place, ours_first):
    session = sessions.create(path)
    theirs = played_elsewhere(sessions, path, tmp_path)
    if ours_first:
        session.do(ink(1))
        session.flush()
    if in_place:
        path.write_bytes(theirs)
    else:
        (tmp_path / "other.indelible").replace(path)
    session.do(ink(2))
    assert not session.flush()
    assert "Another program has changed game.indelible" in session.status.message
    with pytest.raises(Refusal, match="another name"):
        session.save_as(path, overwrite=True)
    session.close()
    assert beside(path) == {path.name: theirs}
    assert "game (unsaved copy).indelible" in sessions.open(path).notice
    assert [seen(read_table(kept)) for kept in recent()] == [seen(session.table)]


def test_a_replacement_is_noticed_while_the_table_only_talks(sessions, path, monkeypatch):
    monkeypatch.setattr(writer, "LOOK_SECONDS", 0.01)
    session = sessions.create(path)
    path.write_bytes(b"half a download")
    eventually(lambda: session.status.kind == "trouble")
    assert path.read_bytes() == b"half a download"


def test_save_as_leaves_a_replaced_file_even_in_the_data_folder(sessions, path, tmp_path):
    session = sessions.create()
    old = session.path
    theirs = played_elsewhere(sessions, old, tmp_path)
    old.write_bytes(theirs)
    session.save_as(path)
    assert old.read_bytes() == theirs
