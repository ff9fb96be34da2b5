"""Drives that fill up, turn read-only, vanish or stop answering."""

import os
import sqlite3
import threading
from contextlib import closing, contextmanager

import pytest

from indelible.refusal import Refusal
from indelible.session.recent import recent
from indelible.session.session import Damaged
from indelible.session.storage import database, writer
from indelible.session.storage.reading import check, read_table
from tests.session.games import beside, events_in, eventually, ink, play, seen


@contextmanager
def hobbled(folder, hobble):
    """Permissions mean nothing to root, so SQLite itself is made to meet the fault."""
    connected = database.connected

    def connect(path, mode):
        return hobble(connected, path, mode) if path.is_relative_to(folder) else connected(path, mode)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "connected", connect)
        yield


def full(folder):
    @contextmanager
    def no_more_pages(connected, path, mode):
        with connected(path, mode) as connection:
            connection.execute("PRAGMA max_page_count = 1")
            yield connection

    return hobbled(folder, no_more_pages)


@contextmanager
def read_only(folder):
    with hobbled(folder, lambda connected, path, _: connected(path, "ro")), pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "access", lambda path, _: not path.is_relative_to(folder))
        yield


@contextmanager
def vanished(folder):
    away = folder.rename(folder.with_name("away"))
    yield
    away.rename(folder)


@contextmanager
def held_by_another_program(folder):
    with pytest.MonkeyPatch.context() as patch, closing(sqlite3.connect(folder / "game.indelible")) as connection:
        patch.setattr(database, "BUSY_SECONDS", 0.01)
        connection.execute("BEGIN IMMEDIATE")
        yield


FAULTS = {full: "disk is full", read_only: "read-only", vanished: "not there", held_by_another_program: "another"}


def play_on(session):
    """Begins with a stroke too long for any room left in the file's last page."""
    session.do(ink(points=2000))
    return play(session, 10)


def spares(home):
    return list(home.glob("unsaved/*/*"))


@pytest.mark.parametrize("fault", FAULTS)
def test_play_goes_on_and_lands_in_order_once_it_can(sessions, path, home, fault):
    session = play(sessions.create(path), 10)
    session.flush()
    before = beside(path)
    with fault(path.parent):
        assert not play_on(session).flush()
        assert not play_on(session).flush()
        assert session.status.kind == "trouble"
        assert FAULTS[fault] in session.status.message
        assert "Save As" in session.status.message
        assert session.safe
        (spare,) = spares(home)
        kept = events_in(spare)
        assert len(kept) == session.events_count
        assert fault is vanished or beside(path) == before
    assert session.flush()
    assert events_in(path) == kept
    assert not list(home.glob("unsaved/*"))


def test_the_file_catches_up_unasked(sessions, path, monkeypatch):
    monkeypatch.setattr(writer, "LOOK_SECONDS", 0.01)
    session = sessions.create(path)
    with vanished(path.parent):
        assert not play_on(session).flush()
    eventually(lambda: session.status.kind == "saved")
    assert seen(read_table(path)) == seen(session.table)


@pytest.mark.parametrize("fault", FAULTS)
def test_what_was_unsaved_at_closing_lands_on_the_next_opening(sessions, path, home, fault):
    session = sessions.create(path)
    with fault(path.parent):
        play_on(session).close()
    again = sessions.open(path)
    assert "recovered" in again.notice
    assert again.flush()
    assert seen(read_table(path)) == seen(again.table) == seen(session.table)
    assert not spares(home)


@pytest.mark.parametrize("fault", FAULTS)
def test_save_as_ends_the_trouble(sessions, path, tmp_path, home, fault):
    session = sessions.create(path)
    with fault(path.parent):
        play_on(session).flush()
        new = session.save_as(tmp_path / "new")
        assert play(session, 3).flush()
    assert seen(read_table(new)) == seen(session.table)
    assert not spares(home)


def test_if_the_drive_never_returns_the_game_is_in_recent(sessions, path, home):
    session = sessions.create(path)
    with vanished(path.parent):
        play_on(session).close()
        (spare,) = recent()
        again = sessions.open(spare)
    assert seen(again.table) == seen(session.table)
    assert recent() == [again.path] == [home / "games" / "game (unsaved copy).indelible"]


def test_a_spare_outlives_damage_to_its_file(sessions, path):
    session = sessions.create(path)
    with full(path.parent):
        play_on(session).close()
    path.write_bytes(path.read_bytes()[:9000])
    with pytest.raises(Damaged, match="unsaved copy"):
        sessions.open(path)
    assert [seen(read_table(kept)) for kept in recent()] == [seen(session.table)]


def test_with_nowhere_at_all_to_write_the_table_is_told_and_nothing_is_dropped(sessions, path, home):
    session = sessions.create(path)
    with full(path.parent), full(home):
        assert not play_on(session).flush()
        assert not session.safe
        assert "No spare copy" in session.status.message
    assert session.flush()
    assert seen(read_table(path)) == seen(session.table)


def test_a_game_starts_even_if_the_data_folder_cannot_be_made(sessions, path, monkeypatch):
    path.write_text("in the way")
    monkeypatch.setenv("INDELIBLE_HOME", str(path / "home"))
    session = sessions.create()
    assert session.status.kind == "trouble"
    assert not play_on(session).flush()
    path.unlink()
    assert session.flush()
    assert seen(read_table(session.path)) == seen(session.table)


def test_a_full_disk_leaves_no_half_of_a_new_file(sessions, path):
    session = sessions.create()
    with full(path.parent), pytest.raises(Refusal, match="disk is full"):
        session.save_as(path)
    assert not beside(path)


def test_a_write_that_landed_but_reported_failure_is_not_repeated(sessions, path, monkeypatch):
    append = database.append

    def lands_then_fails(*arguments):
        append(*arguments)
        raise OSError(5, "Input/output error")

    session = sessions.create(path)
    monkeypatch.setattr(database, "append", lands_then_fails)
    session.do(ink())
    session.flush()
    assert session.flush()
    assert len(events_in(path)) == session.events_count


def test_a_drive_that_stops_answering_holds_up_neither_play_nor_closing(sessions, path, home, monkeypatch):
    monkeypatch.setattr(writer, "STALL_SECONDS", 0.05)
    entered, released = threading.Event(), threading.Event()

    def hang(*_):
        entered.set()
        released.wait()
        raise OSError(5, "Input/output error")

    session = sessions.create(path)
    try:
        with hobbled(path.parent, hang):
            play_on(session)
            assert entered.wait(30)
            eventually(lambda: "not answering" in session.status.message)
            assert not session.flush()
            session.close()
            eventually(lambda: session.safe)
    finally:
        released.set()
    assert [seen(read_table(spare)) for spare in spares(home)] == [seen(session.table)]


def test_saved_shows_only_when_nothing_is_waiting(sessions, path, monkeypatch):
    monkeypatch.setattr(writer, "STALL_SECONDS", 1000)
    released = threading.Event()
    session = sessions.create(path)
    with hobbled(path.parent, lambda connected, *where: released.wait() and connected(*where)):
        session.do(ink())
        status = session.status
        released.set()
        assert session.flush()
    assert (status.kind, session.status.kind) == ("saving", "saved")


def test_a_game_on_a_read_only_drive_is_viewed_and_played_on_in_a_copy(sessions, path, tmp_path):
    play(sessions.create(path), 10).close()
    before = beside(path)
    with read_only(path.parent):
        session = sessions.open(path)
        assert "is whole" in check(path)
        with pytest.raises(Refusal, match="read-only"):
            session.do(ink())
        copy = session.save_as(tmp_path / "copy")
        assert play(session, 5).flush()
    assert beside(path) == before
    assert seen(read_table(copy)) == seen(session.table)
