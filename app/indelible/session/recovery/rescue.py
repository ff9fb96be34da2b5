"""Getting back all that can be read from a damaged session, into a new file. The original is only read."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from indelible.files import scratch_folder
from indelible.games.catalogue import game_of
from indelible.games.core.table import EMPTY
from indelible.refusal import Refusal, require
from indelible.session.recovery.salvage import Salvage, SurvivingRow, salvage
from indelible.session.storage import database, limits
from indelible.session.storage.errors import Corruption
from indelible.session.storage.locations import free_paths, games_folder
from indelible.session.storage.log import Log
from indelible.session.storage.migration.conversion import Converter
from indelible.session.storage.page_scan import carve
from indelible.session.storage.reading import errors_as_refusals
from indelible.session.storage.scrubbing import scrubbed
from indelible.session.storage.source import copy_settled, header_of
from indelible.session.storage.writing import write_whole
from indelible.world.words import count_of, listed

_UNREADABLE = (Corruption, Refusal, OSError, sqlite3.Error, UnicodeDecodeError)


class Rescued(NamedTuple):
    path: Path
    message: str


def rescue(path: Path) -> Rescued:
    """The new file goes beside the old one or, if it cannot, in the data folder."""
    with errors_as_refusals(path), scratch_folder() as folder:
        version = None
        with suppress(Corruption):
            version = header_of(path).version
        converter = Converter(version)
        source, stated = _best_source(path, folder / "copy")
        found = _survivors(source, converter)
    require(found, f"Nothing in {path.name} can be read.")
    try:
        saved = salvage(found, ends_whole=found[-1].number == stated)
        log = converter.finished(saved.log)
    except Corruption as flaw:
        raise Refusal(f"Nothing in {path.name} can be rescued: {flaw}.") from flaw
    new = _write(scrubbed(log), path.absolute())
    return Rescued(new, f"{_account(saved, found, stated)} It is in {new}, and {path.name} has not been touched.")


def _best_source(path: Path, copy: Path) -> tuple[Path, int | None]:
    """The file as of its last commit if SQLite can get that far, and how many events it should hold."""
    source, stated = path, None
    with suppress(*_UNREADABLE):
        copy_settled(path, copy)
        source = copy
        with database.connected(copy, "ro") as connection:
            stated = database.read_head(connection).events
    return source, stated


def _survivors(path: Path, converter: Converter) -> list[SurvivingRow]:
    found: dict[int, SurvivingRow] = {}
    tally = limits.Tally()
    with database.raw(path) as file, suppress(limits.PastLimit):
        for row in carve(file):
            if row.number in found:
                continue
            try:
                event = converter.decode(row.data)
            except Refusal:
                continue
            tally.count(event, len(row.data), EMPTY)
            found[row.number] = SurvivingRow(row.number, row.time, row.marks, row.rules, event)
    return [found[number] for number in sorted(found)]


def _write(log: Log, original: Path) -> Path:
    with suppress(Refusal):
        path = next(free_paths(original.parent, original.stem, "rescued"))
        write_whole(log.id, log.timed_events, path)
        return path
    with suppress(OSError):
        games_folder().mkdir(parents=True, exist_ok=True)
    path = next(free_paths(games_folder(), original.stem, "rescued"))
    write_whole(log.id, log.timed_events, path)
    return path


def _account(saved: Salvage, found: list[SurvivingRow], stated: int | None) -> str:
    table = saved.log.table
    total = max(stated or 0, found[-1].number)
    strokes = sum(len(mark.strokes) for mark in table.world.marks) + len(table.world.wet)
    said = [f"Of {'' if stated else 'at least '}{count_of(total, 'event')}, {len(found):,} could be read."]
    if len(found) < total or not stated:
        said.append("Any stroke, correction or veil among the rest is lost.")
    if saved.new_players:
        said.append("The players’ names were lost: rename them at the table.")
    if saved.new_cards:
        said.append("The cards were lost, so the bundled ones have been dealt afresh, and play starts from set-up.")
    elif saved.rules_cut:
        where = f"{game_of(table).turn_word} {table.turn}" if table.turn else "set-up"
        said.append(f"Play goes back to {where}; anything drawn after that is still on the map.")
    held = listed([count_of(len(table.world.marks), "Mark"), count_of(strokes, "stroke")])
    return " ".join([*said, f"The rescued game has {held}."])
