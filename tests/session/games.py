"""Games and files to test with."""

import secrets
import sqlite3
import time
from contextlib import closing
from functools import cache, reduce
from random import Random

from msgspec.structs import replace

from indelible.games.core.ink import AddInk, InkDried
from indelible.games.record import record_of
from indelible.session.storage import database
from indelible.session.storage.reading import load
from indelible.session.storage.rows import Head, TimedEvent, rows_of
from indelible.session.storage.source import readable
from indelible.world.stroke import Stroke, pack
from tests.games.tables import Played, ages_opening, next_commands, year_opening


def ink(number=0, points=60):
    """A stroke that can be told from any other."""
    x, y = 100 + number % 3000, 100 + number // 3000
    return AddInk((Stroke(pack([(x + step % 500, y + step % 7) for step in range(points)])),))


def play(session, steps, seed=0):
    chance = Random(seed)
    for _ in range(steps):
        for command in next_commands(session.table, chance):
            session.do(command)
    return session


@cache
def played(game, turns=8):
    opening = {"ages": ages_opening, "year": year_opening}[game]()
    return tuple(Played(opening).play(until=lambda table: table.turn > turns).events)


def events_in(path):
    return [event for event, _ in load(path)[0].timed_events]


def seen(table):
    """All that a table shows, in a form that is quick to compare."""
    return record_of(table), table.world.wet.strokes, table.play


def forge(path, events=(), rows=None, version=None):
    """A file with true checksums, whatever its events say."""
    if version in (1, 2):
        events = [replace(event, water=()) if isinstance(event, InkDried) else event for event in events]
    path.write_bytes(b"")
    database.fill(path, secrets.token_hex(16), rows or rows_of(TimedEvent(event, 0) for event in events))
    if version:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(f"PRAGMA user_version = {version}")
    return path


def cut_back(path, events):
    """Makes a file of any version what it was when it held only so many events."""
    with readable(path) as connection, database.read_rows(connection, head := database.read_head(connection)) as rows:
        earlier = reduce(Head.after, list(rows)[:events], Head.before_any(head.id))
    ending = f"events = {events}, seal = x'{earlier.seal.hex()}'"
    tamper(path, f"DELETE FROM events WHERE number > {events}; UPDATE session SET {ending}")
    return path


def tamper(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"DROP TRIGGER never_change; DROP TRIGGER never_erase; {script}")


def beside(path):
    """Every file in its folder, with its bytes."""
    return {file.name: file.read_bytes() for file in path.parent.iterdir()}


def eventually(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")
