"""Bringing an older file up to today's format. It is always done to a copy."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from indelible.session.storage import database
from indelible.session.storage.errors import Corruption

# For each earlier version, what turns it into the next.
STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {
    # Version 2 only adds events, and fields whose defaults mean what version 1 meant, so no row changes.
    1: lambda connection: None,
}


def migrate(copy: Path, version: int) -> None:
    with database.connected(copy, "rw") as connection:
        for old in range(version, database.VERSION):
            if old not in STEPS:
                raise Corruption(f"it claims a format, {old}, that never existed")
            STEPS[old](connection)
            connection.execute(f"PRAGMA user_version = {old + 1}")
