"""Two games that differ only in what is veiled give the same pixels and words, wherever they are shown."""

import re

import pytest

from indelible.games import engine
from indelible.games.commands import NameMark
from indelible.games.core.ink import AddInk, VeilMark
from indelible.games.core.players import WriteNote
from indelible.games.core.turns import FinishEarly
from indelible.games.viewpoint import Viewpoint
from indelible.ui.shell.thumbnails import _drawn as thumbnail_of
from tests.drawing.ground.crude import box, crude
from tests.export.worlds import contents, export
from tests.games.tables import Played, ages_opening, year_opening
from tests.games.twins import Twin, drawing, gone_closer, refit, rival_realms, twins

pytestmark = pytest.mark.usefixtures("qapp")
QUICK = ("map.png", "map.json", "map.md", "map.svg")
SLOW = ("map.pdf", "map.html", "wiki/", "map.gif")
# What Qt writes into a PDF about when it was made.
_STAMPS = re.compile(rb"Date \(D[^)]*\)|\d{4}-\d\d-\d\dT[\d:]{8}|uuid:[-\w]+|/ID \[[^]]*\]")


def views_of(table, folder, formats):
    for out in formats:
        export(table, folder, out, width=480, title=True, legend=True)
    export(table, folder, "earlier.png", width=480, view=Viewpoint(turn=table.turn // 2))
    files = {name: _STAMPS.sub(b"", data) if name.endswith(".pdf") else data for name, data in contents(folder).items()}
    return files | {"thumbnail": thumbnail_of(table)}


def assert_alike(tables, folder, formats=QUICK):
    one, other = (views_of(table, folder / f"twin-{n}", formats) for n, table in enumerate(tables))
    assert sorted(name for name in one | other if one.get(name) != other.get(name)) == []


def stored(events):
    return list(map(engine.encode, events))


def veiled_twins(kind, seed, steps=70):
    pair = [twin.veil().finish() for twin in twins(kind, seed, steps)]
    one, other = (twin.table.world.withheld for twin in pair)
    assert len(one) >= 4 and [mark.strokes for mark in one] != [mark.strokes for mark in other]
    return [twin.table for twin in pair]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["ages", "year"])
def test_the_exports_and_the_thumbnail_are_alike(kind, seed, tmp_path):
    assert_alike(veiled_twins(kind, seed), tmp_path, QUICK if seed else QUICK + SLOW)


@pytest.mark.parametrize("seed", range(15, 23))
@pytest.mark.parametrize("kind", ["ages", "year"])
def test_a_sequel_and_a_closer_map_begin_with_the_same_bytes(kind, seed):
    one, other = veiled_twins(kind, seed, steps=140)
    assert stored(year_opening(after=one)) == stored(year_opening(after=other))
    assert stored(gone_closer(one).events) == stored(gone_closer(other).events)


def veiled_after_going_closer(seed, twin):
    """Each secret answers a card, and lies in the part. The last of them gives the new map its title."""
    wider = Twin("ages", seed, twin)
    wider.game.do(AddInk((box("coast", 300, 300, 1150, 1100),)), NameMark("The Mere"))
    wider.game.do(AddInk((box("forest", 2700, 1250, 3300, 1800),)), NameMark("The Wood"))
    for x, y in (1560, 840), (2160, 840), (1800, 1200):
        wider.game.go_to("mark").do(AddInk(drawing(wider.secret, x, y)))
        wider.dry(secret=True)
        wider.game.do(WriteNote(wider.table.note_key(wider.table.turn, "answer"), wider.words(secret=True)))
    names = [mark.name for mark in wider.to_veil]
    near = gone_closer(wider.table, title=names[-1])
    return refit(near.do(*(VeilMark(mark.id) for mark in near.table.world.marks if mark.name in names)))


@pytest.mark.parametrize("seed", range(4))
def test_a_veil_after_going_closer_reaches_the_locator_the_title_and_a_sequel(seed, tmp_path):
    one, other = (veiled_after_going_closer(seed, twin).do(FinishEarly()).table for twin in (0, 1))
    assert_alike((one, other), tmp_path, QUICK if seed else QUICK + SLOW)
    assert stored(ages_opening(after=one)) == stored(ages_opening(after=other))


def brook_into_a_lake(half_width):
    game = Played(ages_opening(2))
    game.do(AddInk((box("coast", 250, 200, 3550, 1950, seed=1),)), NameMark("The Isle"))
    game.do(AddInk((crude("river", (1000, 1020), (1900, 1020), seed=2),)), NameMark("The Brook"))
    return game.do(AddInk((box("coast", 1920 - half_width, 900, 1920 + half_width, 1140, seed=3),)), NameMark("New"))


@pytest.mark.parametrize("steps", [1, 2])
@pytest.mark.parametrize("wider", [brook_into_a_lake, rival_realms])
def test_a_veil_after_going_closer_leaves_no_shape_in_its_neighbours(wider, steps, tmp_path):
    def veiled(game):
        for _ in range(steps):
            game = gone_closer(game.table)
        return refit(game.do(VeilMark(3))).do(FinishEarly()).table

    one, other = veiled(wider(200)), veiled(wider(330))
    assert_alike((one, other), tmp_path)
    assert stored(ages_opening(after=one)) == stored(ages_opening(after=other))
