"""Set INDELIBLE_KILLS=1000 for the long run, and pass -s to see its tally."""

import errno
import shutil
import time
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from indelible.session import session as session_module
from indelible.session.session import Damaged
from indelible.session.storage import database, migration
from indelible.session.storage.locations import spare_of
from indelible.session.storage.source import header_of
from indelible.session.storage.writing import write_whole
from tests.session.games import beside, events_in, ink
from tests.session.player import open_until_killed
from tests.session.storage.test_kills import KILLS, processes

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "version-1" / "quiet-year.indelible"


@pytest.fixture
def old(path):
    return shutil.copyfile(VERSION_1, path)


def test_reading_an_older_file_leaves_it_as_it_is(old):
    before = beside(old)
    assert events_in(old)
    assert (beside(old), header_of(old).version) == (before, 1)


def test_opening_an_older_file_replaces_it_with_a_migrated_one(old, sessions):
    old.chmod(0o600)
    mode, session = old.stat().st_mode, sessions.open(old)
    session.do(ink())
    assert session.flush()
    assert (header_of(old).version, list(beside(old)), old.stat().st_mode) == (database.VERSION, [old.name], mode)
    assert events_in(old) == [*events_in(VERSION_1), ink()]


@pytest.mark.parametrize("fault", ["DELETE FROM events WHERE number = 5", "not even SQL"])
def test_a_migration_that_goes_wrong_leaves_the_original(old, sessions, monkeypatch, fault):
    monkeypatch.setitem(migration.STEPS, 1, lambda copy: copy.executescript(f"DROP TRIGGER never_erase; {fault}"))
    before = beside(old)
    with pytest.raises(Damaged):
        sessions.open(old)
    assert beside(old) == before


def test_an_older_file_on_a_full_disk_opens_to_be_looked_at(old, sessions, monkeypatch):
    def full(path, draft):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(session_module, "copy_up_to_date", full)
    assert "no space left" in sessions.open(old).read_only
    assert beside(old) == {old.name: VERSION_1.read_bytes()}


def test_an_older_spare_is_taken_up_and_then_cleared_away(path, sessions):
    events = events_in(shutil.copyfile(VERSION_1, path))
    spare_of(path).parent.mkdir(parents=True)
    shutil.copyfile(VERSION_1, spare_of(path))
    log, _ = session_module.load(path)
    write_whole(log.id, log.timed_events[:-1], path, overwrite=True)
    session = sessions.open(path)
    assert session.flush()
    assert (events_in(path), spare_of(path).exists()) == (events, False)


def test_a_kill_at_any_moment_of_a_migration_loses_nothing(sessions, home, tmp_path):
    events, tally = events_in(VERSION_1), Counter()
    for seed in range(KILLS // 2):
        (folder := tmp_path / str(seed)).mkdir()
        path = shutil.copyfile(VERSION_1, folder / "game.indelible")
        ours, theirs = processes().Pipe(duplex=False)
        opener = processes().Process(target=open_until_killed, args=(str(home), str(path), theirs))
        opener.start()
        with ours, theirs:
            try:
                time.sleep(Random(seed).uniform(0, 1.2) * ours.recv())
            finally:
                opener.kill()
                opener.join()
        tally.update([f"version {header_of(path).version}"], with_a_draft=len(beside(path)) > 1)
        assert events_in(path) == events
        session = sessions.open(path)
        assert (session.read_only, session.events_count) == ("", len(events))
        session.close()
    print(dict(tally))
