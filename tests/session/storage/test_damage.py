"""Files that are not sessions, are damaged, or are hostile. Each is refused in plain words and left as it was."""

import os
import sqlite3
from contextlib import closing

import pytest

from indelible.games import engine
from indelible.games.core.ink import AddInk, InkDried, LayPicture, LiftMarkVeil, UndoInk, VeilMark
from indelible.games.core.marks import MarkPlaced, MarkUndone
from indelible.games.core.players import RenamePlayer, Retitle
from indelible.refusal import Refusal
from indelible.session.recovery.rescue import rescue
from indelible.session.session import Damaged, Session
from indelible.session.storage import database, limits
from indelible.session.storage.reading import check, read_table
from indelible.session.storage.rows import EventRow, TimedEvent, checksum, rows_of
from indelible.session.storage.writing import write_session
from indelible.world.marks import Picture
from indelible.world.stroke import Stroke, pack
from tests.games.tables import year_opening
from tests.session.games import beside, events_in, forge, ink, tamper

EVENTS = (*year_opening(), *map(ink, range(28)))


@pytest.fixture
def whole(path):
    # The times go into the checksums, so the clock would decide which bytes a test damages.
    write_session(EVENTS, path, times=range(len(EVENTS)))
    return path


def refused(path, words, rescuable):
    before = beside(path)
    for reader in (Session.open, read_table, check, Session.open):
        with pytest.raises(Refusal, match=words) as refusal:
            reader(path)
        assert isinstance(refusal.value, Damaged) == rescuable
    assert beside(path) == before


@pytest.mark.parametrize("content", [b"", b"a shopping list", b"SQLite format 3\0", bytes(9000)], ids=range(4))
def test_what_is_not_a_session(path, content):
    path.write_bytes(content)
    refused(path, "not an Indelible session", rescuable=False)


def test_another_programs_database(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE events (name)")
    refused(path, "not an Indelible session", rescuable=False)


def test_no_file_and_a_folder(path):
    refused(path, "There is no file", rescuable=False)
    with pytest.raises(Refusal, match="is a folder"):
        Session.open(path.parent)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_a_pipe_is_not_waited_on(path):
    os.mkfifo(path)
    with pytest.raises(Refusal, match="not an Indelible session"):
        Session.open(path)


def test_a_newer_version_is_neither_opened_nor_rescued(whole):
    tamper(whole, f"PRAGMA user_version = {database.VERSION + 1}")
    refused(whole, "newer version", rescuable=False)
    with pytest.raises(Refusal, match="newer version"):
        rescue(whole)


def test_one_changed_bit_in_a_stroke(whole):
    data = bytearray(whole.read_bytes())
    data[data.index(EVENTS[11].strokes[0].packed) + 24] ^= 1
    whole.write_bytes(data)
    refused(whole, "event 12 of 30 does not match its checksum", rescuable=True)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("DELETE FROM events WHERE number = 9", "event 9 of 30 is missing"),
        ("DELETE FROM events WHERE number > 27", "event 28 of 30 is missing"),
        ("DELETE FROM events", "event 1 of 30 is missing"),
        ("DELETE FROM events WHERE number = 30; UPDATE session SET events = 29", "not the ones that were saved"),
        ("UPDATE session SET events = 29", "should end at event 29"),
        (
            "UPDATE events SET number = -number WHERE number IN (5, 6);"
            "UPDATE events SET number = 11 + number WHERE number < 0",
            "event 5 of 30 does not match",
        ),
        ("UPDATE events SET time = 'noon' WHERE number = 4", "event 4 of 30 does not match"),
        ("UPDATE events SET data = 7 WHERE number = 4", "event 4 of 30 does not match"),
        ("DELETE FROM session", "where it ends"),
        ("INSERT INTO session SELECT * FROM session", "where it ends"),
        ("UPDATE session SET id = '../../x'", "where it ends"),
        ("PRAGMA user_version = 0", "never existed"),
    ],
)
def test_missing_reordered_and_altered_rows(whole, script, words):
    tamper(whole, script)
    refused(whole, words, rescuable=True)


@pytest.mark.parametrize("lost", [1, 4096, 20_000])
def test_a_file_cut_short(whole, lost):
    whole.write_bytes(whole.read_bytes()[:-lost])
    refused(whole, "cut short", rescuable=True)


def test_a_file_that_lost_only_a_closing_zero_is_whole_and_plays_on(path, sessions):
    # The last page ends with a checksum, so one file in 256 ends with a zero.
    for time in range(5000):
        data = forge(path, rows=rows_of(TimedEvent(event, time) for event in EVENTS)).read_bytes()
        if data.endswith(b"\0"):
            break
    path.write_bytes(data[:-1])
    assert "is whole" in check(path)
    session = sessions.open(path)
    session.do(ink(99))
    assert session.flush()
    assert events_in(path) == [*EVENTS, ink(99)]


def test_a_first_page_overwritten(whole):
    whole.write_bytes(bytes(4096) + whole.read_bytes()[4096:])
    refused(whole, "first page", rescuable=True)


ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)"


@pytest.mark.parametrize(
    "script",
    [
        f"DROP TABLE events; CREATE VIEW events(number, time, marks, rules, data, checksum) AS {ENDLESS} "
        "SELECT i, 0, 0, 0, zeroblob(900000000), 0 FROM n",
        f"DROP TABLE session; CREATE VIEW session(id, events, seal) AS {ENDLESS} SELECT max(i), 0, 0 FROM n",
        f"CREATE VIEW spin AS {ENDLESS} SELECT max(i) FROM n",
        "CREATE TRIGGER never_erase AFTER INSERT ON events BEGIN DELETE FROM events; END",
        "ALTER TABLE events DROP data; ALTER TABLE events ADD data GENERATED ALWAYS AS (zeroblob(900000000))",
        "CREATE INDEX slow ON events (hex(data))",
        "BEGIN;" + "".join(f"CREATE TABLE t{n} (a);" for n in range(1200)) + "COMMIT",
    ],
    ids=["endless view", "view for a table", "extra view", "trigger", "generated column", "index", "many tables"],
)
def test_a_schema_that_is_not_ours_is_never_run(whole, script):
    tamper(whole, script)
    refused(whole, "its tables", rescuable=True)


def test_a_journal_that_names_another_file_is_not_played_back(whole):
    bystander = whole.with_name("bystander")
    bystander.write_text("precious")
    name, magic = os.fsencode(bystander), bytes.fromhex("d9d505f920a163d7")
    ending = name + len(name).to_bytes(4) + sum(name).to_bytes(4) + magic
    database.journal_of(whole).write_bytes(magic.ljust(1024, b"\0") + ending)
    refused(whole, "journal", rescuable=True)
    assert events_in(rescue(whole).path) == list(EVENTS)
    assert bystander.read_text() == "precious"


def test_a_file_that_another_program_switched_to_a_write_ahead_log_still_plays(whole, sessions):
    tamper(whole, "PRAGMA journal_mode = WAL")
    before = beside(whole)
    assert "is whole" in check(whole)
    assert beside(whole) == before
    session = sessions.open(whole)
    session.do(ink(99))
    assert session.flush()
    assert list(beside(whole)) == [whole.name]
    assert events_in(whole) == [*EVENTS, ink(99)]


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ((*year_opening(), UndoInk()), "event 3 makes no sense"),
        ((*EVENTS, AddInk((Stroke(pack([(0, float("nan"))])),)), ink()), "event 31 makes no sense"),
        (year_opening()[:1], "do not add up to a game"),
    ],
)
def test_true_checksums_do_not_excuse_nonsense(path, events, words):
    refused(forge(path, events), words, rescuable=True)


def test_a_message_never_passes_on_a_files_control_characters(path):
    data = b"\x81\xa4type\xa4\x1b[2J"
    with pytest.raises(Damaged, match="event 1 cannot be understood") as refusal:
        check(forge(path, rows=[EventRow(1, 0, 0, 0, data, checksum(1, 0, 0, 0, data))]))
    assert str(refusal.value).isprintable()


def test_a_file_past_the_size_limit_is_not_read(whole):
    os.truncate(whole, limits.MAX_FILE_BYTES + 1)
    with pytest.raises(Refusal, match=r"past a limit.*700 MB"):
        Session.open(whole)
    whole.unlink()


def test_a_huge_blob_is_not_read(whole):
    tamper(whole, f"UPDATE events SET data = zeroblob({limits.MAX_EVENT_BYTES + 1000}) WHERE number = 3")
    refused(whole, r"past a limit.*48 MB", rescuable=False)
    whole.unlink()


def test_too_many_events_are_refused_before_any_is_read(whole):
    tamper(whole, f"UPDATE session SET events = {limits.MAX_EVENTS + 1}")
    refused(whole, "400,000 events", rescuable=False)


def test_a_large_event_is_sized_up_before_it_is_decoded(monkeypatch):
    dots = engine.encode(AddInk(ink(points=1).strokes * 200_001))
    words = engine.encode(Retitle("x" * (limits.MAX_WORD_BYTES + 1)))
    picture = LayPicture(Picture(bytes(limits.MAX_WORD_BYTES + 1), (0, 0, 1, 1)))
    assert limits.decode_within_limits(engine.encode(picture)) == picture
    monkeypatch.setattr(engine, "decode", pytest.fail)
    for data, message in [(dots, "200,000 strokes"), (words, "16 MB")]:
        with pytest.raises(limits.PastLimit, match=message):
            limits.decode_within_limits(data)


def size(events):
    return sum(len(engine.encode(event)) for event in events)


@pytest.mark.parametrize(
    ("limit", "value", "allowed", "too_much"),
    [
        ("MAX_EVENTS", 31, [ink()], ink()),
        ("MAX_STROKES", 29, [ink()], ink()),
        ("MAX_RENAMINGS", 1, [RenamePlayer(0, "Al")], RenamePlayer(0, "Bo")),
        ("MAX_STEPS", 3, [Retitle("One"), ink()], Retitle("Two")),
        ("MAX_LOG_BYTES", size(EVENTS) + 1000, [ink()], ink()),
        ("MAX_EVENT_BYTES", 100_000, [ink(points=8000)], ink(points=8400)),
        ("MAX_WORD_BYTES", size(EVENTS[:2]) + 30, [Retitle("One"), ink()], Retitle("Two")),
    ],
)
def test_play_stops_at_the_same_limit_as_loading(whole, sessions, monkeypatch, limit, value, allowed, too_much):
    past = forge(whole.with_name("past.indelible"), [*EVENTS, *allowed, too_much])
    monkeypatch.setattr(limits, limit, value)
    session = sessions.open(whole)
    for command in allowed:
        session.do(command)
    with pytest.raises(Refusal, match="at most"):
        session.do(too_much)
    assert session.flush()
    assert events_in(whole) == [*EVENTS, *allowed]
    session.close()
    assert len(events_in(whole)) == len(EVENTS) + len(allowed)
    refused(past, "past a limit", rescuable=False)


def test_one_mark_cannot_be_measured_without_end(path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STROKES", 28)
    events = [*EVENTS, InkDried("Vast", 0), *[VeilMark(1), LiftMarkVeil(1)] * 6]
    refused(forge(path, events), "veils", rescuable=False)


def test_one_mark_cannot_be_undone_and_dried_without_end(path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STROKES", 28)
    refused(forge(path, [*EVENTS, *[InkDried("Vast", 0), MarkUndone(1)] * 3]), "slips", rescuable=False)


def test_a_place_cannot_be_moved_without_end(path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MOVES", 2)
    move = MarkPlaced("", 0, changes=1, change="moves", shift=(1, 1))
    refused(forge(path, [*EVENTS, InkDried("Band", 0), *[move] * 3]), "moved at most", rescuable=False)
