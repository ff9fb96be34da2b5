"""Set INDELIBLE_KILLS=1000 for the long run, and pass -s to see its tally."""

import multiprocessing
import os
import shutil
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from random import Random

from indelible.session.recovery.rescue import rescue
from indelible.session.storage import database
from indelible.session.storage.writing import write_session
from tests.session.games import beside, events_in, played
from tests.session.player import play_until_killed, summed

KILLS = int(os.environ.get("INDELIBLE_KILLS", "40"))
KILLS_PER_GAME = 5


def processes():
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["indelible.session.session", "pytest"])
    return context


def play_and_kill(home, path, seed):
    """Everything the player said before it died."""
    ours, theirs = processes().Pipe(duplex=False)
    player = processes().Process(target=play_until_killed, args=(str(home), str(path), seed, theirs))
    player.start()
    theirs.close()
    with ours:
        try:
            said = [ours.recv()]
            # Half the kills wait for a first save, or on a slow system all would come before it.
            while seed % 2 and said[-1][0] != "saved":
                said.append(ours.recv())
            time.sleep(Random(seed).uniform(0, 0.12))
            assert player.is_alive()
        finally:
            player.kill()
            player.join()
        with suppress(EOFError):
            while True:
                said.append(ours.recv())
    return said


def test_a_kill_at_any_moment_loses_no_acknowledged_action(sessions, home, tmp_path):
    tally = Counter()
    for seed in range(KILLS):
        path = tmp_path / str(seed // KILLS_PER_GAME) / "game.indelible"
        path.parent.mkdir(exist_ok=True)
        existed = path.exists()
        said = play_and_kill(home, path, seed)
        saved = [count for word, count, _ in said if word == "saved"]
        tally.update(kills=1, acknowledgements=len(saved), mid_write=database.journal_of(path).exists())
        if not (existed or saved or path.exists()):
            continue
        before = beside(path)
        events = events_in(path)
        assert beside(path) == before
        assert len(events) >= max(saved, default=0)
        assert ("begun", len(events), summed(events)) in said, "the file ends inside an action, or holds another"
        session = sessions.open(path)
        assert (session.read_only, session.events_count) == ("", len(events))
        session.close()
        assert not database.journal_of(path).exists()
    print(dict(tally))
    assert tally["acknowledgements"]


def test_a_half_written_action_is_rolled_back_for_readers_without_touching_the_file(sessions, path, tmp_path):
    live = tmp_path / "live.indelible"
    write_session(played("year"), live)
    with closing(sqlite3.connect(live, isolation_level=None)) as connection:
        # A cache this small spills into the file long before the commit.
        connection.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE session SET events = 9999")
        for number in range(5000, 5100):
            connection.execute("INSERT INTO events VALUES (?, 0, 0, 0, zeroblob(3000), x'')", (number,))
        shutil.copy(live, path)
        shutil.copy(database.journal_of(live), database.journal_of(path))
    assert path.read_bytes() != live.read_bytes()
    before = beside(path)
    assert events_in(path) == list(played("year"))
    assert beside(path) == before
    assert events_in(rescue(path).path.rename(tmp_path / "rescued")) == list(played("year"))
    sessions.open(path).close()
    assert beside(path) == {path.name: live.read_bytes()}


def test_a_file_is_read_whole_while_another_process_is_writing_it(home, path):
    write_session(played("year"), path)
    ours, theirs = processes().Pipe(duplex=False)
    player = processes().Process(target=play_until_killed, args=(str(home), str(path), 0, theirs))
    player.start()
    with ours, theirs:
        try:
            begun, lengths = set(), set()
            while len(lengths) < 10:
                events = events_in(path)
                while ours.poll(0 if begun else 300):
                    begun.add(ours.recv()[1:])
                assert (len(events), summed(events)) in begun
                assert player.is_alive()
                lengths.add(len(events))
        finally:
            player.kill()
            player.join()
