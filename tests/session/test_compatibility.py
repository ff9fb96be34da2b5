"""Files that people already have must go on opening. docs/file-format.md says what may change, and how."""

import json
import shutil
from pathlib import Path

import pytest

from indelible.games import engine
from indelible.games.record import record_of
from indelible.session.storage.database import VERSION
from indelible.session.storage.migration.conversion import RedrawMap
from indelible.session.storage.reading import load, read_table
from indelible.session.storage.rows import rows_of
from indelible.session.storage.source import readable
from tests.session.games import events_in, play
from tests.session.vocabulary import vocabulary

FIXTURES = Path(__file__).parent / "fixtures"
FILES = sorted(FIXTURES.glob("version-*/*.indelible"))
UNFINISHED = [file for file in FILES if file.stem != "three-ages"]


def as_far_as(expected, found):
    """`found`, without any keys that the record has gained since."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_far_as(expected[key], found[key]) for key in expected if key in found}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return list(map(as_far_as, expected, found))
    return found


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_a_kept_file_opens_with_the_same_record(sessions, path, file):
    expected = json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copyfile(file, path)
    found = json.loads(json.dumps(record_of(sessions.open(path).table)))
    assert as_far_as(expected, found) == expected


@pytest.mark.parametrize("file", UNFINISHED, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_an_unfinished_kept_game_plays_on(sessions, path, file):
    shutil.copyfile(file, path)
    session = sessions.open(path)
    week = session.table.turn
    assert play(session, 30).flush()
    assert read_table(path).turn > week


def test_every_version_has_a_kept_file_of_each_game():
    kept = {(file.parent.name, file.stem) for file in FILES}
    assert kept >= {(f"version-{n}", game) for n in range(1, VERSION + 1) for game in ("three-ages", "quiet-year")}


def test_the_kept_files_hold_every_type_of_event():
    held = {type(event) for file in FILES if file.parent.name == f"version-{VERSION}" for event in events_in(file)}
    assert set(engine.all_events()) - held == set()


def test_tags_fields_and_defaults_are_those_of_this_version():
    pinned = (FIXTURES / f"version-{VERSION}" / "events.txt").read_text(encoding="utf-8")
    assert vocabulary() == pinned.splitlines()


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_each_event_counts_for_a_rescue_as_it_did_when_it_was_saved(file):
    with readable(file) as connection:
        rows = connection.execute("SELECT marks, rules, data FROM events ORDER BY number").fetchall()
    stored = [(marks, rules) for marks, rules, data in rows if data != engine.encode(RedrawMap())]
    assert [(row.marks, row.rules) for row in rows_of(load(file)[0].timed_events)] == stored
