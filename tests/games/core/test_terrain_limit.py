from indelible.games.commands import NameMark
from indelible.games.core.ink import AddInk, InkDried
from indelible.session.storage.reading import read_table
from indelible.world.marks import MAX_TERRAIN
from indelible.world.stroke import Stroke, pack
from tests.games.tables import Played, line, year_opening
from tests.session.games import forge

ROAD = Stroke(pack([(100, 100), (200, 150)]), pen="road")
FULL = f"holds {MAX_TERRAIN:,} strokes of terrain"


def test_a_full_map_refuses_terrain_but_takes_drawings():
    game = Played(year_opening()).do(AddInk((ROAD,) * (MAX_TERRAIN - 1)), NameMark("Roads"), AddInk((ROAD,)))
    game.refuses(AddInk((ROAD,)), FULL)
    game.do(AddInk((ROAD,), instead=True), AddInk((line(),)), NameMark("The last"))
    game.refuses(NameMark("", 2, change="moves", shift=(50, 50)), FULL)
    assert len(game.mark("A doodle").strokes) == 1


def test_a_file_that_is_past_the_limit_opens_whole_and_can_be_played_on(tmp_path):
    events = [*year_opening(), AddInk((ROAD,) * (MAX_TERRAIN + 50)), InkDried("Roads", 0)]
    game = Played(())
    game.table = read_table(forge(tmp_path / "old.indelible", events, version=2))
    assert len(game.table.world.marks[0].strokes) == MAX_TERRAIN + 50
    game.refuses(AddInk((ROAD,)), FULL)
    assert game.mark("A doodle").id == 2
