"""What Windows, macOS and network drives do differently, imitated on whichever system runs this."""

import os
import shutil
import stat
import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from indelible import files
from indelible.cards import library
from indelible.export.dispatch import export_file
from indelible.export.encoding.folder import MANIFEST, Folder
from indelible.export.options import Options
from indelible.games.three_ages import saved_arcs
from indelible.refusal import Refusal
from indelible.session import recent
from indelible.session.session import Session
from indelible.session.storage import database, spare
from indelible.session.storage.locations import games_folder, spare_of
from indelible.session.storage.lock import FileLocked, Lock
from indelible.session.storage.reading import load, read_table
from indelible.session.storage.writing import write_session, write_whole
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
    remarks = export_file(session.table, None, f"{cloud_drive}/wiki/", Options(width=64))
    assert remarks == ["Index.md has been edited, so it was not replaced."]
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


def in_use(number):
    error = PermissionError(13, "Access is denied")
    error.winerror = number
    return error


@pytest.fixture
def waits(monkeypatch):
    """The seconds of each wait between tries, none of which is really spent."""
    asked = []
    monkeypatch.setattr(files, "sleep", asked.append)
    return asked


@pytest.mark.parametrize("number", [5, 32, None])
def test_on_windows_a_file_that_a_viewer_holds_open_is_explained_and_kept(monkeypatch, tmp_path, waits, number):
    def held(*_):
        raise in_use(number)

    (out := tmp_path / "map.pdf").write_text("earlier")
    imitate(monkeypatch, files, "win32")
    monkeypatch.setattr(Path, "replace", held)
    with pytest.raises(Refusal, match="another program has it open"), files.written_whole(out) as draft:
        draft.write_text("later")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"map.pdf": "earlier"}
    assert 2 < sum(waits) < 5


@pytest.mark.parametrize(("platform", "error"), [("linux", in_use(None)), ("win32", OSError(28, "No space left"))])
def test_a_failure_that_waiting_cannot_mend_is_reported_at_once(monkeypatch, tmp_path, waits, platform, error):
    def fail(*_):
        raise error

    imitate(monkeypatch, files, platform)
    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises(Refusal, match="Could not write"):
        write_export(tmp_path)
    assert waits == []


def write_export(folder):
    with files.written_whole(folder / "map.txt") as draft:
        draft.write_text("later")
    assert (folder / "map.txt").read_text() == "later"
    return {"map.txt"}


def write_wiki(folder):
    """Once as a new folder, and once over it."""
    for words in b"earlier", b"later":
        with Folder(folder / "wiki", ["Index.md"]) as wiki:
            wiki.add("Index.md", words)
        assert (folder / "wiki" / "Index.md").read_bytes() == words
    return {"wiki", "Index.md", MANIFEST}


def write_game(folder):
    """Once as a new file, and once over it."""
    write_session(year_opening(), path := folder / "game.indelible")
    log, _ = load(path)
    write_whole(log.id, log.timed_events, path, overwrite=True)
    assert read_table(path).game == "quiet-year"
    return {path.name}


WRITERS = [write_export, write_wiki, write_game]


@pytest.fixture(params=[5, 32])
def scanner(request, monkeypatch, waits):
    """Windows, with a program that holds each file through two tries at renaming, deleting or reopening it."""
    tries = Counter()

    def hold(owner, name, number, when=lambda *_: True):
        real = getattr(owner, name)

        def held(path, *arguments, **options):
            if os.path.lexists(path) and when(*arguments):
                tries[name, path] += 1
                if tries[name, path] <= 2:
                    raise in_use(number)
            return real(path, *arguments, **options)

        monkeypatch.setattr(owner, name, held)

    imitate(monkeypatch, files, "win32")
    for owner, name in (Path, "rename"), (Path, "replace"), (Path, "unlink"), (shutil, "rmtree"):
        hold(owner, name, request.param)
    hold(Path, "open", None, when=lambda mode="r", *_: mode == "r+b")


@pytest.mark.parametrize("write", WRITERS)
def test_on_windows_a_scanner_that_holds_new_files_costs_only_a_wait(scanner, waits, tmp_path, write):
    assert write(tmp_path) == {path.name for path in tmp_path.rglob("*")}
    assert waits


def test_a_scanner_does_not_stop_a_save_on_a_drive_without_links(scanner, monkeypatch, tmp_path):
    def no_links(*_):
        raise OSError("not supported")

    monkeypatch.setattr(os, "link", no_links)
    assert write_game(tmp_path) == {path.name for path in tmp_path.iterdir()}


def test_a_scanner_does_not_stop_a_spare_from_becoming_a_game(scanner, tmp_path):
    (kept := spare_of(tmp_path / "game.indelible")).parent.mkdir(parents=True)
    write_session(year_opening(), kept)
    assert read_table(spare.adopt(kept)).game == "quiet-year"


@pytest.mark.parametrize("write", WRITERS)
def test_nothing_is_written_under_a_dot_name_which_samba_and_icloud_would_keep_hidden(monkeypatch, tmp_path, write):
    sources = []

    def noting(real):
        return lambda source, target: (sources.append(source.relative_to(tmp_path)), real(source, target))

    for owner, name in (Path, "rename"), (Path, "replace"), (os, "link"):
        monkeypatch.setattr(owner, name, noting(getattr(owner, name)))
    write(tmp_path)
    assert sources
    assert {part for source in sources for part in source.parts if part.startswith(".")} <= {MANIFEST}


@pytest.mark.parametrize("name", [".indelible-0123456789ab.part", "indelible-0123456789ab.part"], ids=["dot", "plain"])
def test_a_draft_left_by_a_crash_is_taken_for_nothing(tmp_path, name):
    write_session(year_opening(), game := tmp_path / "whole.indelible")
    for folder in games_folder(), spare_of(game).parent, files.data_folder("decks"), files.data_folder("arcs"):
        folder.mkdir(parents=True)
        shutil.copy(game, folder / name)
    (note := tmp_path / "wiki" / name / "new" / "Index.md").parent.mkdir(parents=True)
    note.write_text("unfinished")
    write_wiki(tmp_path)
    assert (recent.recent(), library.unreadable(), saved_arcs.all_arcs()) == ([], [], saved_arcs.PRESETS)
