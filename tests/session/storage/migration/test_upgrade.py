"""Set INDELIBLE_KILLS=1000 for the long run, and pass -s to see its tally."""

import errno
import shutil
import time
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from indelible.games.core.ink import VeilMark
from indelible.session.storage import database, rewriting
from indelible.session.storage.locations import spare_of
from indelible.session.storage.reading import check, load_latest, read_table
from indelible.session.storage.source import header_of
from tests.session.games import beside, cut_back, events_in, ink
from tests.session.player import open_until_killed
from tests.session.storage.test_kills import KILLS, processes

FIXTURES = Path(__file__).parents[2] / "fixtures"
VERSION_1 = FIXTURES / "version-1" / "quiet-year.indelible"
REDRAWN = FIXTURES / "version-2" / "redrawn.indelible"
# Until its last two Marks are drawn, a town lies outside the first island, which is then read as a lake.
ISLANDS = FIXTURES / "version-1" / "coast-two-islands.indelible"
# It ends on a veil.
VEILED = FIXTURES / "version-1" / "coast-veiled-town.indelible"


def with_spare(path, file, lacking):
    """Puts `file` in the spare's place, and at `path` the same game without its last events."""
    spare_of(path).parent.mkdir(parents=True)
    shutil.copyfile(file, spare_of(path))
    return cut_back(shutil.copyfile(file, path), len(events_in(file)) - lacking)


@pytest.fixture
def old(path):
    return shutil.copyfile(VERSION_1, path)


def test_reading_an_older_file_leaves_it_as_it_is(old):
    before = beside(old)
    assert "is whole" in check(old)
    assert read_table(old).world.marks
    assert (beside(old), header_of(old).version) == (before, 1)


def test_opening_an_older_file_replaces_it_with_a_migrated_one(old, sessions):
    old.chmod(0o600)
    mode, session = old.stat().st_mode, sessions.open(old)
    session.do(ink())
    assert session.flush()
    assert (header_of(old).version, list(beside(old)), old.stat().st_mode) == (database.VERSION, [old.name], mode)
    assert events_in(old) == [*events_in(VERSION_1), ink()]


@pytest.mark.parametrize("spoilt", [lambda rows: rows[:4] + rows[5:], lambda rows: rows[:-1]], ids=["gap", "short"])
def test_a_migration_that_goes_wrong_leaves_the_original(old, sessions, monkeypatch, spoilt):
    rows_of = rewriting.rows_of
    monkeypatch.setattr(rewriting, "rows_of", lambda events: spoilt(list(rows_of(events))))
    before = beside(old)
    assert "cannot be brought up to date" in sessions.open(old).read_only
    assert beside(old) == before


def test_an_older_file_on_a_full_disk_opens_to_be_looked_at(old, sessions, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(database, "fill", full)
    assert "no space left" in sessions.open(old).read_only
    assert beside(old) == {old.name: VERSION_1.read_bytes()}


def test_a_file_that_is_replaced_during_its_migration_is_left_alone(old, sessions, monkeypatch):
    monkeypatch.setattr(shutil, "copymode", lambda *paths: shutil.copyfile(REDRAWN, old))
    assert "another program has changed it" in sessions.open(old).read_only
    assert beside(old) == {old.name: REDRAWN.read_bytes()}


@pytest.mark.parametrize(("file", "lacking"), [(VERSION_1, 1), (REDRAWN, 2), (ISLANDS, 4), (VEILED, 1)])
def test_an_older_spare_is_read_and_taken_up_and_then_cleared_away(path, sessions, file, lacking):
    with_spare(path, file, lacking)
    assert read_table(path).world.marks == read_table(file).world.marks
    session = sessions.open(path)
    assert "recovered" in session.notice
    assert session.flush()
    assert (events_in(path), spare_of(path).exists()) == (events_in(file), False)


def test_a_veil_that_only_reached_an_older_spare_holds(path):
    with_spare(path, VEILED, 1)
    assert not any(isinstance(event, VeilMark) for event in events_in(path))
    assert read_table(path).world.mark(3).fog


def test_an_older_spare_is_taken_up_by_a_file_that_was_migrated_without_it(path, sessions):
    cut_back(shutil.copyfile(ISLANDS, path), len(events_in(ISLANDS)) - 4)
    sessions.open(path).close()
    assert read_table(path).world.mark(2).strokes != read_table(ISLANDS).world.mark(2).strokes
    spare_of(path).parent.mkdir(parents=True)
    shutil.copyfile(ISLANDS, spare_of(path))
    assert sessions.open(path).flush()
    assert (events_in(path), spare_of(path).exists()) == (events_in(ISLANDS), False)


def test_an_older_spare_that_is_behind_its_file_is_discarded(path, sessions):
    spare_of(path).parent.mkdir(parents=True)
    cut_back(shutil.copyfile(ISLANDS, spare_of(path)), len(events_in(ISLANDS)) - 4)
    session = sessions.open(shutil.copyfile(ISLANDS, path))
    assert (session.notice, spare_of(path).exists(), events_in(path)) == ("", False, events_in(ISLANDS))


def test_an_older_spare_takes_more_moves_while_its_file_cannot(path, sessions, monkeypatch):
    append = database.append

    def only_to_the_spare(to, *rest):
        if to == path:
            raise OSError(errno.ENOSPC, "No space left on device")
        return append(to, *rest)

    monkeypatch.setattr(database, "append", only_to_the_spare)
    session = sessions.open(with_spare(path, ISLANDS, 4))
    session.do(ink())
    assert (session.flush(), session.safe) == (False, True)
    assert events_in(spare_of(path)) == [*events_in(ISLANDS), ink()]


def test_a_kill_at_any_moment_of_a_migration_loses_nothing(sessions, home, tmp_path):
    tally = Counter()
    for seed in range(KILLS // 2):
        (folder := tmp_path / str(seed)).mkdir()
        file, lacking = [(VERSION_1, 0), (REDRAWN, 0), (ISLANDS, 4), (VEILED, 1)][seed % 4]
        path = folder / "game.indelible"
        path = with_spare(path, file, lacking) if lacking else shutil.copyfile(file, path)
        ours, theirs = processes().Pipe(duplex=False)
        opener = processes().Process(target=open_until_killed, args=(str(home), str(path), theirs))
        opener.start()
        with ours, theirs:
            try:
                time.sleep(Random(seed).uniform(0, 1.2) * ours.recv())
            finally:
                opener.kill()
                opener.join()
        tally.update([f"version {header_of(path).version}"], with_a_draft=len(list(folder.glob("*.part"))))
        assert [event for event, _ in load_latest(path).timed_events] == events_in(file)
        session = sessions.open(path)
        assert (session.read_only, session.flush(), events_in(path)) == ("", True, events_in(file))
        session.close()
        assert list(beside(path)) == [path.name]
    print(dict(tally))
