"""What Windows, macOS and network drives do differently, imitated on whichever system runs this."""

import os
import stat
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from indelible import files
from indelible.export.dispatch import export_file
from indelible.export.options import Options
from indelible.refusal import Refusal
from indelible.session.session import Session
from indelible.session.storage import database
from indelible.session.storage.lock import FileLocked, Lock
from indelible.session.storage.reading import read_table
from tests.games.tables import year_opening

F_FULLFSYNC = 51


@pytest.fixture
def session():
    made = Session.create(year_opening())
    assert made.flush()
    yield made
    made.close()


def imitate(monkeypatch, module, platform):
    monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform))


@pytest.fixture
def cloud_drive(monkeypatch, tmp_path):
    """Every file has the number 0."""
    real = Path.stat

    def numberless(path, **options):
        found = real(path, **options)
        kept = {name: getattr(found, name) for name in dir(found) if name.startswith("st_")}
        return SimpleNamespace(**kept | {"st_ino": 0})

    monkeypatch.setattr(Path, "stat", numberless)
    return tmp_path


def test_files_without_numbers_are_told_apart_by_name(session, cloud_drive):
    first = session.save_as(cloud_drive / "first")
    (cloud_drive / "second.indelible").write_text("an older file")
    second = session.save_as(cloud_drive / "second", overwrite=True)
    assert (second.name, first.exists(), read_table(second).game) == ("second.indelible", True, "quiet-year")
    assert files.same_file(second, cloud_drive / "." / second.name)


def test_an_export_replaces_an_earlier_one_on_such_a_drive(session, cloud_drive):
    (out := cloud_drive / "map.json").write_text("earlier")
    export_file(session.table, session.save_as(cloud_drive / "game"), str(out), Options())
    assert out.read_bytes().startswith(b"{")


def test_a_wiki_on_such_a_drive_still_spares_a_note_that_was_edited(session, cloud_drive, qapp):
    export_file(session.table, None, f"{cloud_drive}/wiki/", Options(width=64))
    (index := cloud_drive / "wiki" / "Index.md").write_text("our own words")
    with pytest.raises(Refusal, match="edited"):
        export_file(session.table, None, f"{cloud_drive}/wiki/", Options(width=64))
    assert index.read_text() == "our own words"


def test_macos_has_emptied_the_drives_cache_before_save_as_deletes_the_original(session, monkeypatch, tmp_path):
    original, flushed = session.path, []

    def fcntl(descriptor, command):
        flushed.append((command, stat.S_ISREG(os.fstat(descriptor).st_mode), original.exists()))

    imitate(monkeypatch, files, "darwin")
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=F_FULLFSYNC))
    session.save_as(tmp_path / "ours")
    assert (flushed[0], original.exists()) == ((F_FULLFSYNC, True, True), False)


def test_a_drive_that_refuses_the_full_flush_gets_the_ordinary_one(monkeypatch):
    def refuse(*_):
        raise OSError("not supported")

    synced = []
    imitate(monkeypatch, files, "darwin")
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=refuse, F_FULLFSYNC=F_FULLFSYNC))
    monkeypatch.setattr(os, "fsync", synced.append)
    files.sync(7)
    assert synced == [7]


@pytest.mark.parametrize("spelling", ["CAFÉ.indelible", "Cafe\u0301.indelible"], ids=["case", "accent"])
def test_on_macos_one_lock_covers_every_spelling_of_a_name(monkeypatch, tmp_path, spelling):
    imitate(monkeypatch, files, "darwin")
    lock = Lock(tmp_path / "Café.indelible")
    with pytest.raises(FileLocked):
        Lock(tmp_path / spelling)
    lock.release()


def test_on_windows_a_path_whose_journal_would_not_fit_is_refused(session, monkeypatch, tmp_path):
    imitate(monkeypatch, database, "win32")
    room = 259 - len(str(database.journal_of(tmp_path / ".indelible")))
    with pytest.raises(Refusal, match="too long"):
        session.save_as(tmp_path / ("x" * (room + 1)))
    assert session.save_as(tmp_path / ("x" * room)).exists()


@pytest.mark.parametrize("number", [5, 32, None])
def test_on_windows_a_file_that_a_viewer_holds_open_is_explained_and_kept(monkeypatch, tmp_path, number):
    def held(*_):
        error = PermissionError(13, "Access is denied")
        error.winerror = number
        raise error

    (out := tmp_path / "map.pdf").write_text("earlier")
    imitate(monkeypatch, files, "win32")
    monkeypatch.setattr(Path, "replace", held)
    with pytest.raises(Refusal, match="another program has it open"), files.written_whole(out) as draft:
        draft.write_text("later")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"map.pdf": "earlier"}
