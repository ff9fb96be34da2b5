import pytest

from indelible.drawing.ground.ground import Ground
from indelible.drawing.stamps import stamped
from indelible.games.chronicle import stories
from indelible.games.commands import NameMark, UndoMark
from indelible.games.core.ink import AddInk, VeilMark
from indelible.games.lives import life_of
from indelible.games.viewpoint import scene_of
from indelible.world.places import places_of
from indelible.world.stroke import Box
from tests.drawing.ground.crude import blank, box, crude, drawn, dried, plus, wet
from tests.games.tables import Played, year_opening
from tests.render.drawn import pixels

WOOD, FIRE = box("forest", 500, 500, 1500, 1200), box("ruin", 1000, 300, 1900, 1400)
SPARED, BURNT = Box(560, 650, 860, 1050), Box(1150, 650, 1450, 1050)


def green(scene, area):
    red, green, blue = pixels(scene, area)[..., :3].transpose(2, 0, 1)
    return ((green > red + 20) & (green > blue + 20)).mean()


def played(*drawings):
    game = Played(year_opening())
    for name, *strokes in drawings:
        game.do(AddInk(tuple(strokes)), NameMark(name))
    return game


def told(game, mark):
    return [moment.what for moment in life_of(game.table, mark, Ground(scene_of(game.table)).harms)]


def condition(game, mark):
    return Ground(scene_of(game.table)).harms.condition_of(places_of(game.table.world.marks).of(mark))


def test_half_a_wood_burns_and_the_rest_is_untouched():
    before = drawn(blank(paper="plain"), WOOD)
    after = drawn(before, FIRE)
    assert (pixels(after, SPARED) == pixels(before, SPARED)).all()
    assert green(after, BURNT) < 0.02 < 0.4 < green(before, BURNT)


def test_what_is_drawn_after_a_ruin_stands():
    scene = drawn(blank(paper="plain"), WOOD, FIRE)
    regrown = dried(scene, box("forest", 1050, 550, 1550, 1150, seed=2), changes=1, change="grows")
    assert green(regrown, BURNT) > 0.4


def test_ruins_stay_when_the_fire_is_gone_and_a_flood_that_is_gone_leaves_land():
    burnt = plus(drawn(blank(paper="plain"), WOOD, FIRE), changes=2, change="gone")
    assert green(burnt, BURNT) < 0.02
    flooded = drawn(blank(), stamped("town", 1400, 800), box("flood", 1000, 300, 1900, 1400))
    drained = plus(flooded, changes=2, change="gone")
    assert wet(flooded, (1400, 800), (300, 300)) + wet(drained, (1400, 800)) == [True, False, False]
    assert [Ground(scene).has_drowned(scene.places.of(1)) for scene in (flooded, drained)] == [True, False]


def test_one_of_two_towers_falls():
    towers = stamped("tower", 800, 800), stamped("tower", 1300, 800)
    [(stroke, finish)] = Ground(drawn(plus(blank(), *towers), FIRE)).harmed(1).items()
    assert (stroke, finish.ruined) == (towers[1], True)


def test_a_ruin_enters_the_life_of_each_place_that_it_touches():
    game = played(
        ("Widow Wood", WOOD),
        ("Mill", stamped("windmill", 1700, 800)),
        ("Far Farm", stamped("house", 3000, 800)),
        ("Salt Road", crude("road", (1700, 900), (3000, 900))),
        ("The March", box("border", 1600, 200, 3400, 1600)),
        ("The Great Fire", FIRE),
    )
    assert [told(game, mark)[1:] for mark in range(1, 7)] == [
        ["Widow Wood was partly ruined by The Great Fire"],
        ["Mill was ruined by The Great Fire"],
        [],
        ["Salt Road was partly ruined by The Great Fire"],
        ["The March was partly ruined by The Great Fire"],
        [],
    ]
    assert [condition(game, mark) for mark in (1, 2)] == ["standing", "ruined"]


def test_a_small_fire_in_a_great_wood_is_told():
    game = played(("Wood", box("forest", 200, 200, 3600, 1900)), ("", box("ruin", 1000, 1000, 1060, 1060)))
    assert told(game, 1)[1:] == ["Wood was partly ruined"]


@pytest.mark.parametrize(("pen", "how"), [("flood", "drowned"), ("coast", "drowned"), ("ruin", "ruined")])
def test_a_destroyed_place_can_be_rebuilt(pen, how):
    inland = "", stamped("house", 300, 300), stamped("house", 3000, 300)
    game = played(("Port", stamped("town", 1400, 800)), inland, ("The Wrath", box(pen, 1000, 300, 1900, 1400)))
    assert condition(game, 1) == how
    game.do(AddInk((stamped("town", 2300, 800),)), NameMark("New Port", 1, change="becomes"))
    sentences = [f"Port was {how} by The Wrath", "Port was rebuilt as New Port"]
    assert (told(game, 1)[1:], condition(game, 1)) == (sentences, "standing")
    [story] = stories(game.table, Ground(scene_of(game.table)).harms)
    assert sorted(line.text for line in story.lines if line.change) == sorted(sentences)


@pytest.mark.parametrize("command", [VeilMark(2), UndoMark()], ids=["veiled", "undone"])
def test_harms_that_are_a_moment_old_tell_nothing_of_a_mark_that_has_left(command):
    game = played(("Widow Wood", WOOD), ("The Great Fire", FIRE))
    harms = Ground(scene_of(game.table)).harms
    game.do(command)
    assert [moment.what for moment in life_of(game.table, 1, harms)] == ["Widow Wood was drawn"]
