"""What the events of versions 1 and 2 become."""

import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from indelible.games import engine
from indelible.games.core.ink import AddInk, InkDried, VeilMark
from indelible.games.core.opening import MapInherited, TableSet
from indelible.games.core.players import WriteNote
from indelible.games.core.story import Line, Story
from indelible.games.core.turns import FinishEarly
from indelible.games.quiet_year.events import ProjectStarted
from indelible.games.record import record_of
from indelible.session.recovery.rescue import rescue
from indelible.session.storage.errors import Damaged
from indelible.session.storage.migration.conversion import RedrawMap
from indelible.session.storage.reading import check, read_table
from indelible.session.storage.rows import EventRow, TimedEvent, checksum, rows_of
from indelible.world.marks import FIRST_SHEET
from tests.drawing.ground.crude import box
from tests.games.tables import PLAYERS, Played, ages_opening, year_opening
from tests.session.games import events_in, forge, tamper

FIXTURES = Path(__file__).parents[2] / "fixtures"
OLDER = sorted(FIXTURES.glob("version-[12]/*.indelible"))
OLD_TABLE, DEAL = TableSet("", PLAYERS[:2]), year_opening(players=2)[-1]
ISLAND = AddInk((box("coast", 500, 500, 3000, 1800),)), InkDried("Isle", 0)
EARLIER = MapInherited(FIRST_SHEET, "plain", None, (), (Story("Before", "quiet-year", PLAYERS[:2]),))


def version_2(path, *events):
    """An event that is paired with a number is stored with that as its `edition`."""
    pairs = [event if isinstance(event, tuple) else (event, None) for event in events]

    def stored(row, edition):
        data = msgspec.msgpack.encode(msgspec.msgpack.decode(row.data) | {"edition": edition}) if edition else row.data
        return EventRow(*row[:4], data, checksum(*row[:4], data))

    rows = rows_of(TimedEvent(event, 0) for event, _ in pairs)
    return forge(path, rows=list(map(stored, rows, [edition for _, edition in pairs])), version=2)


def has_a_side(path):
    """Whether the island was given its side as version 1's coasts are, and not read as it dried."""
    assert read_table(path).world.marks[0].strokes[0].water == "left"
    return next(event for event in events_in(path) if isinstance(event, AddInk)).strokes[0].water is not None


def without_header(path):
    path.write_bytes(bytes(4096) + path.read_bytes()[4096:])
    return path


@pytest.mark.parametrize(
    ("events", "given"),
    [
        ((OLD_TABLE, DEAL, *ISLAND), True),
        ((OLD_TABLE, DEAL, ISLAND[0], (ISLAND[1], 2)), True),
        ((EARLIER, OLD_TABLE, DEAL, ISLAND[0], (ISLAND[1], 2)), True),
        ((OLD_TABLE, DEAL, *ISLAND, RedrawMap()), False),
        (((EARLIER, 2), OLD_TABLE, DEAL, ISLAND[0], (ISLAND[1], 2)), False),
        ((replace(OLD_TABLE, kind="world"), DEAL, ISLAND[0], (ISLAND[1], 2)), False),
    ],
    ids=["old", "old and played on", "inherited old", "redrawn", "inherited new", "new"],
)
def test_only_a_map_that_still_had_the_first_pens_gets_water_sides(path, events, given):
    assert has_a_side(version_2(path, *events)) == given
    assert has_a_side(rescue(without_header(path)).path) == given


def test_a_new_version_2_map_that_has_lost_its_table_gets_no_water_sides(path):
    version_2(path, replace(OLD_TABLE, kind="world"), DEAL, ISLAND[0], (ISLAND[1], 2))
    tamper(path, "UPDATE events SET data = x'00' WHERE number = 1")
    assert not has_a_side(rescue(path).path)


def test_a_game_of_today_on_an_inherited_map_is_not_taken_for_an_old_one_when_its_header_is_lost(path):
    island = replace(ISLAND[0].strokes[0], water="right", open_sea=False)
    earlier = Played(year_opening()).do(AddInk((island,))).play(until=lambda table: table.turn).do(FinishEarly())
    events = list(ages_opening(after=earlier.table))
    assert events_in(rescue(without_header(forge(path, events))).path) == events


@pytest.mark.parametrize("file", OLDER, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_a_rescue_converts_an_older_file_as_opening_does(path, file):
    path.write_bytes(file.read_bytes())
    rescued, opened = read_table(rescue(without_header(path)).path), read_table(file)
    assert (rescued.world, rescued.past, rescued.veiled_notes) == (opened.world, opened.past, opened.veiled_notes)


def test_a_redrawing_is_counted_as_stored_but_is_no_event_today(path):
    dried = replace(ISLAND[1], water=(("left", True),))
    assert "5 events" in check(version_2(path, OLD_TABLE, DEAL, *ISLAND, RedrawMap()))
    assert events_in(path) == [replace(OLD_TABLE, kind="world", namesakes=()), DEAL, ISLAND[0], dried]
    with pytest.raises(Damaged, match="event 3 cannot be understood"):
        check(forge(path, [*year_opening(), RedrawMap()]))


def test_a_version_1_veil_still_takes_the_note_of_its_turn(path):
    game = Played(ages_opening()).go_to("mark")
    veil = VeilMark(game.mark("Hidden").id)
    game.play(until=lambda table: table.turn == 2).do(WriteNote(game.table.note_key(1, "answer"), "SECRET"))
    assert "SECRET" in str(record_of(engine.fold([veil], game.table)))
    assert "SECRET" not in str(record_of(read_table(forge(path, [*game.events, veil], version=1))))


def test_a_version_1_veil_on_no_mark_is_damage(path):
    with pytest.raises(Damaged, match="event 3 makes no sense"):
        check(forge(path, [OLD_TABLE, DEAL, VeilMark(7)], version=1))


def test_a_version_1_project_keeps_its_number_as_the_topic_of_its_notes():
    events = events_in(FIXTURES / "version-1" / "quiet-year.indelible")
    topics = [event.topic for event in events if isinstance(event, ProjectStarted)]
    assert topics[:2] == ["project-1", "project-2"]


@pytest.mark.parametrize(("version", "flagged"), [(1, True), (3, False)])
def test_the_bookkeeping_of_an_earlier_game_is_known_by_its_label_only_in_an_older_file(path, version, flagged):
    story = replace(EARLIER.past[0], opening=(Line("Die changed to 2"), Line("Discovered")))
    table = read_table(forge(path, [replace(EARLIER, past=(story,)), OLD_TABLE, DEAL], version=version))
    assert [line.bookkeeping for line in table.past[0].opening] == [flagged, False]


def test_reading_a_file_that_needs_no_water_sides_does_not_import_shapely(path):
    version_2(path, OLD_TABLE, DEAL, AddInk((box("forest", 500, 500, 3000, 1800),)), ISLAND[1], RedrawMap())
    script = (
        "import pathlib, sys; from indelible.session.storage.reading import check\n"
        "for name in sys.argv[1:]: check(pathlib.Path(name))\n"
        "print('shapely' in sys.modules)"
    )
    files = path, FIXTURES / "version-1" / "quiet-year.indelible"
    assert subprocess.check_output([sys.executable, "-c", script, *files], text=True).strip() == "False"
