"""Dressing ink as it dries, and mending a Mark's look afterwards."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from indelible.drawing.closer.redraw import redrawn
from indelible.games import engine
from indelible.games.closer import closer_map
from indelible.games.commands import NameMark, UndoMark
from indelible.games.core.ink import AddInk, LiftMarkVeil, MoveInk, RedoInk, UndoInk, VeilMark
from indelible.games.core.mending import MendMark
from indelible.games.core.turns import FinishEarly
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.refusal import Refusal
from indelible.world.marks import MAX_TERRAIN
from indelible.world.stroke import Box, Stroke, bounds, pack
from tests.games.tables import Played, ages_opening, line, year_opening

DOODLE = (replace(line(), seed=5), Stroke(pack([(500, 520), (520, 470), (560, 480), (590, 540)]), seed=6))
LOOP = Stroke(pack([(900, 900), (1500, 880), (1550, 1400), (880, 1380), (900, 900)]), seed=7)


def stamp(x=540, y=510, name="windmill"):
    return Stroke(pack([(x, y), (x + 40, y)]), pen="stamp", stamp=name)


def dot(x, y):
    return Stroke(pack([(x, y)]), seed=x)


def in_pen(pen, *strokes):
    return tuple(replace(stroke, pen=pen) for stroke in strokes)


def sized(strokes, by):
    x, y = bounds(strokes).centre
    return tuple(stroke.moved((by, 0, 0, by, x - by * x, y - by * y)) for stroke in strokes)


def drawn(strokes=DOODLE, **naming):
    return Played(ages_opening()).do(AddInk(strokes), NameMark("Old Mill", **naming))


def test_dressed_strokes_dry_in_place_of_the_wet_ones_and_are_counted_once():
    game = drawn(dressed=in_pen("river", *reversed(DOODLE)))
    (mark,) = game.table.world.marks
    assert (mark.strokes, mark.sketch) == (in_pen("river", *reversed(DOODLE)), ())
    assert (game.table.world.strokes_drawn, game.table.world.points_drawn) == (2, 7)
    assert game.reopened().table.world.marks == (mark,)


def test_each_group_keeps_the_lines_that_its_own_stamp_stands_in_for():
    game = drawn((*DOODLE, dot(2000, 900), LOOP), dressed=(stamp(2000, 900), LOOP, stamp()), groups=(1, 1))
    found = [(mark.name, mark.sketch) for mark in game.table.world.marks]
    assert found == [("", (dot(2000, 900),)), ("", ()), ("Old Mill", DOODLE)]
    assert [len(mark["strokes"]) for mark in game.record["marks"]] == [1, 1, 1]


@pytest.mark.parametrize("groups", [(), (1,), (1, 1)])
def test_undoing_a_dressed_mark_brings_back_the_ink_as_it_was_drawn(groups):
    game = Played(ages_opening()).do(AddInk(DOODLE), AddInk((LOOP,)), MoveInk((1, 0, 0, 1, 9, 9)), UndoInk())
    wet = game.table.world.wet
    game.do(NameMark("Old Mill", dressed=(stamp(), *in_pen("forest", LOOP)), groups=groups), UndoMark())
    assert (game.table.world.marks, game.table.world.wet) == ((), wet)
    game.do(RedoInk())


def test_dressing_needs_wet_ink_and_groups_that_fit():
    game = Played(ages_opening())
    game.refuses(NameMark("Here", spot=(9, 9), dressed=(stamp(),)), "Draw something")
    game.do(AddInk(DOODLE))
    game.refuses(NameMark("Mill", dressed=(stamp(),), groups=(2,)), "more strokes than")
    game.refuses(NameMark("Mill", groups=(0,)), "at least one")
    game.refuses(NameMark("Mill", dressed=(stamp(1e6),)), "too far")


def test_a_coast_gets_its_side_whether_it_is_dressed_or_mended():
    by_hand = drawn(in_pen("coast", LOOP)).table.world.mark(1)
    assert by_hand.strokes[0].water
    assert drawn((LOOP,), dressed=in_pen("coast", LOOP)).table.world.mark(1) == by_hand
    game = drawn((LOOP,))
    game.mark("Later")
    assert game.do(MendMark(1, in_pen("coast", LOOP))).reopened().table.world.mark(1) == by_hand


def test_a_full_map_takes_no_more_terrain_by_dressing_or_mending():
    game = drawn(in_pen("road", line()) * MAX_TERRAIN).do(AddInk((LOOP,)))
    game.refuses(NameMark("Wood", dressed=in_pen("forest", LOOP)), "full")
    game.do(NameMark("Wood")).refuses(MendMark(2, in_pen("forest", LOOP)), "full")


def test_a_mend_reaches_back_at_any_time():
    game = drawn().play().do(MendMark(1, in_pen("wall", *DOODLE)))
    assert scene_of(game.table, Viewpoint(turn=0)).marks[0].strokes == in_pen("wall", *DOODLE)
    later = Played(year_opening(after=game.do(MendMark(1, (stamp(),))).table))
    assert later.table.world.mark(1).sketch == in_pen("wall", *DOODLE)
    assert later.do(MendMark(1, DOODLE)).table.world.mark(1).strokes == DOODLE


def test_lines_go_to_the_sketch_and_come_back_at_any_size():
    game = drawn().do(MendMark(1, (stamp(),)), MendMark(1, (stamp(name="castle"),)))
    assert game.table.world.mark(1).sketch == DOODLE
    mark = game.do(MendMark(1, sized(DOODLE, 3))).table.world.mark(1)
    assert (mark.strokes, mark.sketch) == (sized(DOODLE, 3), ())


@pytest.mark.parametrize(
    ("strokes", "saying"),
    [
        ((), "not erasing"),
        ((DOODLE[0], stamp()), "not erasing"),
        (DOODLE, "not erasing"),
        ((*DOODLE, LOOP, stamp()), "To add to it"),
        ((*DOODLE, stamp(), stamp(600)), "To add to it"),
        ((DOODLE[0].moved((0, 1, -1, 0, 1000, 0)), DOODLE[1], stamp()), "To add to it"),
        ((*sized(DOODLE, 0.001), stamp()), "To add to it"),
        ((stamp(3000),), "where it is"),
    ],
)
def test_mending_neither_erases_nor_draws_nor_moves(strokes, saying):
    drawn((*DOODLE, stamp())).refuses(MendMark(1, strokes), saying)


def test_several_stamps_can_take_over_from_one_that_stands_in_for_a_line():
    game = drawn(DOODLE).do(MendMark(1, (stamp(),)), MendMark(1, (stamp(), stamp(600))))
    assert (len(game.table.world.mark(1).strokes), game.table.world.mark(1).sketch) == (2, DOODLE)


def test_a_bare_spot_can_become_a_stamp_but_a_change_without_ink_cannot():
    game = Played(ages_opening()).do(NameMark("Here", spot=(540, 510)), NameMark("", 1, change="ruined"))
    game.refuses(MendMark(1, DOODLE), "To add to it")
    game.refuses(MendMark(2, (stamp(),)), "no drawing")
    mark = game.do(MendMark(1, (stamp(),))).table.world.mark(1)
    assert (mark.strokes, mark.spot) == ((stamp(),), None)


@pytest.mark.parametrize("mended", [1, 2, 3])
def test_the_copies_of_a_place_that_moved_are_mended_together(mended):
    game = drawn().do(*[NameMark("", 1, change="moves", shift=(300, 0))] * 2)
    lines = [mark.strokes for mark in game.table.world.marks]
    game.do(MendMark(mended, (stamp(240 + 300 * mended),)))
    assert [mark.strokes for mark in game.table.world.marks] == [(stamp(x),) for x in (540, 840, 1140)]
    assert [mark.sketch for mark in game.table.world.marks] == lines
    game.do(NameMark("", 1, change="moves", shift=(300, 0)), MendMark(1, DOODLE))
    assert [len(mark.strokes) for mark in game.table.world.marks] == [2] * 4
    assert not any(mark.sketch for mark in game.table.world.marks)


def test_a_copy_of_two_drawings_follows_a_mend_of_either():
    game = drawn().do(AddInk((LOOP,)), NameMark("", 1, change="grows"), NameMark("", 1, change="moves", shift=(9, 0)))
    game.do(MendMark(2, in_pen("wall", LOOP)), MendMark(1, (stamp(),)))
    assert [stroke.pen for stroke in game.table.world.mark(3).strokes] == ["stamp", "wall"]


def test_a_veil_takes_the_sketch_and_refuses_a_mend():
    game = drawn(dressed=(stamp(),)).do(VeilMark(1))
    assert game.table.world.mark(1).sketch == ()
    game.refuses(MendMark(1, DOODLE), "veiled")
    assert game.do(LiftMarkVeil(1)).table.world.mark(1).sketch == DOODLE


@pytest.mark.parametrize("veiled", [1, 2])
@pytest.mark.parametrize("mended", [1, 2])
@pytest.mark.parametrize("into", ["river", "stamp"])
def test_a_stamped_copy_is_veiled_with_its_original_however_either_was_mended(veiled, mended, into):
    game = drawn().do(AddInk(tuple(stroke.moved((1, 0, 0, 1, 60, 0)) for stroke in DOODLE)), NameMark("Another"))
    unseeded = (replace(stroke, seed=0) for stroke in game.table.world.mark(mended).strokes)
    game.do(MendMark(mended, (stamp(),) if into == "stamp" else in_pen(into, *unseeded)), VeilMark(veiled))
    assert all(mark.fog for mark in game.table.world.marks)


def test_going_closer_leaves_the_sketch_behind():
    table, area = drawn(dressed=(stamp(),)).do(FinishEarly()).table, Box(0, 0, 1280, 720)
    (mark,) = engine.fold(closer_map(table, redrawn(scene_of(table), area, "village"), area)).world.marks
    assert mark.strokes
    assert not mark.sketch


@pytest.mark.parametrize("seed", range(20))
def test_no_run_of_mends_loses_a_line_or_adds_one(seed):
    chance, lines = Random(seed), (*DOODLE, dot(520, 500), dot(560, 530))
    game = drawn(lines).do(NameMark("", 1, change="moves", shift=(70.3, 11.7)))
    for _ in range(60):
        mark = chance.choice(game.table.world.marks)
        strokes = [replace(s, pen=chance.choice(["pen", "road"])) for s in mark.lines if chance.random() < 0.8]
        strokes += [stamp(chance.uniform(500, 600)) for _ in range(chance.randrange(3))]
        strokes += [LOOP] * (chance.random() < 0.1)
        chance.shuffle(strokes)
        with suppress(Refusal):
            game.do(MendMark(mark.id, sized(tuple(strokes), chance.choice([1, 0.9, 1.1])) if strokes else ()))
        for mark in game.table.world.marks:
            assert sorted(line.seed for line in mark.lines) == sorted(line.seed for line in lines)
            assert not mark.sketch or any(stroke.pen == "stamp" for stroke in mark.strokes)
    assert len(game.events) > 20
    assert game.reopened().table.world.marks == game.table.world.marks
