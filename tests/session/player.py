"""A process that plays until it is killed, and says what it is about to do and what it has been told is saved."""

import os
import shutil
import time
import zlib
from pathlib import Path
from random import Random

from indelible.games import engine
from indelible.games.core.turns import TakeBack
from indelible.session.session import Session
from indelible.session.storage.locations import spare_of
from tests.games.tables import ages_opening, next_commands, year_opening
from tests.session.games import events_in, ink


def summed(events, so_far=0):
    for event in events:
        so_far = zlib.crc32(engine.encode(event), so_far)
    return so_far


def play_until_killed(home, path, seed, pipe):
    os.environ["INDELIBLE_HOME"] = home
    path, chance = Path(path), Random(seed)
    new = not path.exists()
    events = chance.choice([ages_opening, year_opening])(seed=seed) if new else events_in(path)
    total = summed(events)
    pipe.send(("begun", len(events), total))
    session = Session.create(events, path) if new else Session.open(path)
    while True:
        for command in _commands(session.table, chance):
            events = engine.decide(session.table, command)
            total = summed(events, total)
            pipe.send(("begun", session.events_count + len(events), total))
            session.do(command)
            if chance.random() < 0.6:
                session.flush()
            if session.status.kind == "saved":
                pipe.send(("saved", session.events_count, total))


def _commands(table, chance):
    if table.play.over:
        return [TakeBack()]
    if not table.play.setting_up and chance.random() < 0.3:
        return [ink(chance.randrange(9000), chance.choice([5, 60, 3000]))]
    return next_commands(table, chance)


def open_until_killed(home, path, pipe):
    """Says how long opening a copy of an older file takes, and then opens the file itself."""
    os.environ["INDELIBLE_HOME"] = home
    for attempt in range(2):
        copy = Path(shutil.copyfile(path, Path(home) / f"rehearsal {os.getpid()} {attempt}.indelible"))
        if spare_of(Path(path)).exists():
            spare_of(copy).parent.mkdir()
            shutil.copyfile(spare_of(Path(path)), spare_of(copy))
        began = time.monotonic()
        session = Session.open(copy)
        session.flush()
        took = time.monotonic() - began
        session.close()
    pipe.send(took)
    Session.open(Path(path))
    time.sleep(60)


def close_until_killed(home, path, pipe):
    """Says how long closing a copy of a file takes, and then closes the file itself."""
    os.environ["INDELIBLE_HOME"] = home
    for attempt in range(2):
        session = Session.open(Path(shutil.copyfile(path, Path(home) / f"rehearsal {os.getpid()} {attempt}.indelible")))
        began = time.monotonic()
        session.close()
        took = time.monotonic() - began
    session = Session.open(Path(path))
    pipe.send(took)
    session.close()
    time.sleep(60)
