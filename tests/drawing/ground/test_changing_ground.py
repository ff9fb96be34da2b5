"""Rough coasts, realms and areas, played through the real commands with every change, veil and take-back."""

from contextlib import suppress
from functools import cache
from itertools import combinations
from random import Random
from typing import get_args

import numpy as np
import pytest
import shapely
from msgspec.structs import replace

from indelible.drawing.geometry.areas import enclosed, inside
from indelible.drawing.ground.coasts import Coasts
from indelible.drawing.ground.ground import Ground
from indelible.drawing.ground.shoreline import shore_of
from indelible.games.commands import NameMark, UndoMark
from indelible.games.core.ink import AddInk, ClearInk, LiftMarkVeil, VeilMark
from indelible.games.core.sheet import ChooseKind
from indelible.games.core.turns import TakeBack
from indelible.games.viewpoint import scene_of
from indelible.refusal import Refusal
from indelible.world.marks import INKLESS, Change, Kind
from indelible.world.stroke import bounds
from tests.drawing.ground.crude import any_stroke, crude
from tests.games.tables import Played, next_commands, year_opening

PENS = ("coast", "coast", "coast", "border", "border", "border", "forest", "river", "stamp", "ruin", "flood")
GRID = (np.linspace(20, 3820, 60) + 1j * np.linspace(20, 2140, 34)[:, None]).ravel()
SEEDS = range(20)


def stroke_near(chance, mark, pens):
    """Mostly a rough loop on or round an earlier Mark, since strokes that lie apart test little."""
    pen = chance.choice(pens)
    if not (mark and mark.strokes) or pen == "stamp" or chance.random() < 0.25:
        return any_stroke(chance, (pen,))
    box = bounds(mark.strokes)
    radius = min(max(box.width, box.height, 300) * chance.choice([0.2, 0.3, 0.7]), 1200)
    turns = np.linspace(0, 6.2, chance.randint(6, 9)) * chance.choice([-1, 1])
    at = complex(*box.centre) + radius * (np.exp(1j * turns) + complex(chance.gauss(0, 0.3), chance.gauss(0, 0.3)))
    return crude(pen, *zip(at.real, at.imag, strict=True), seed=chance.getrandbits(32))


def any_commands(chance, table):
    marks, roll = table.world.marks, chance.random()
    mark, change = chance.choice(marks or [None]), chance.choice((*get_args(Change), "grows", "grows"))
    if len(marks) < 3 or roll < 0.4:
        return [AddInk((stroke_near(chance, mark, PENS if len(marks) > 1 else ("coast",)),)), NameMark("Somewhere")]
    if roll < 0.5:
        mark = chance.choice([mark, marks[-1]])
        return [LiftMarkVeil(mark.id) if mark.fog else VeilMark(mark.id)]
    if roll < 0.6:
        return chance.choice([[UndoMark()], [TakeBack()], next_commands(table, chance)])
    if change == "moves":
        return [NameMark("", mark.id, change=change, shift=(chance.gauss(0, 300), chance.gauss(0, 300)))]
    pens = tuple(stroke.pen for stroke in mark.strokes if stroke.pen in PENS) or PENS
    ink = [] if change in INKLESS else [AddInk((stroke_near(chance, mark, pens),))]
    return [*ink, NameMark(f"Name {len(marks)}", mark.id, change=change)]


@cache
def grounds(seed):
    """The ground after each thing that the table does."""
    game, chance = Played(year_opening()).do(ChooseKind(get_args(Kind)[seed % 3 % 2])), Random(seed)
    found = []
    for _ in range(26):
        with suppress(Refusal):
            game.do(*any_commands(chance, game.table))
        if game.table.world.wet:
            game.do(ClearInk())
        found.append(Ground(scene_of(game.table), found[-1] if found else None))
    return found


def standing_loops(ground):
    """The inside of each closed coast that stands, and whether it was stored as water."""
    scene = ground.scene
    for mark in scene.marks:
        for coast in mark.strokes if scene.places.state(mark.id) != "ghost" else ():
            if coast.pen == "coast" and (at := shore_of(coast, scene.kind))[0] == at[-1]:
                clockwise = shapely.is_ccw(shapely.linearrings(at.real, at.imag))
                if (area := enclosed(at)).geom_type == "Polygon":
                    yield mark, area, (coast.water == "right") == clockwise


def is_wet(ground, at):
    return inside(ground.water, at) if ground.water else np.zeros(len(at), bool)


def realms_of(ground):
    claims = ((ground.scene.places.of(mark.id).id, mark.id) for mark in ground.scene.marks if ground.ink_of(mark.id))
    return {place: (ground.area_of(mark), ground.ink_of(mark)) for place, mark in claims}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_dried_coast_is_never_guessed_again(seed):
    coasts = [s for ground in grounds(seed) for mark in ground.scene.marks for s in mark.strokes if s.pen == "coast"]
    assert coasts
    assert all(coast.water and coast.open_sea is not None for coast in coasts)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_lake_is_water_and_an_island_land_wherever_no_later_coast_lies_over_it(seed):
    for ground in grounds(seed):
        scene = ground.scene
        shores = Coasts(scene.sheet, scene.kind, scene.marks, scene.places).shores
        for mark, area, is_water in standing_loops(ground):
            at, place = GRID[inside(area.buffer(-3), GRID)], scene.places.of(mark.id).id
            for other in (n for n in shores if (n > place or n == mark.id) and scene.places.state(n) != "ghost"):
                for layer in (shore.layer for shore in shores[other] if shore.layer):
                    at = at[~inside((layer.raised if is_water else layer.sunk).buffer(3), at)]
            assert (is_wet(ground, at) == is_water).all(), mark.id


@pytest.mark.parametrize("seed", SEEDS)
def test_what_becomes_of_one_place_changes_no_water_outside_its_own_shores(seed):
    for before, after in zip(grounds(seed), grounds(seed)[1:], strict=False):
        scene = after.scene
        new = [mark for mark in scene.marks if mark.id not in before.scene.places]
        if len(new) == 1 and new[0].change and not any(stroke.open_sea for stroke in new[0].strokes):
            shores = Coasts(scene.sheet, scene.kind, scene.marks, scene.places).shores
            own = [shore for mark in scene.places.of(new[0].id).marks for shore in shores.get(mark.id, ())]
            reach = shapely.union_all([side for shore in own for side in (shore.land, shore.water)])
            at = GRID[~inside(reach.buffer(3), GRID)]
            assert (is_wet(before, at) == is_wet(after, at)).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_realms_never_overlap_and_each_has_one_shape_and_one_colour(seed):
    for ground in grounds(seed):
        realms = realms_of(ground)
        for one, other in combinations([area for area, _ in realms.values() if area], 2):
            assert (one & other).area < 1
        for mark in (mark.id for mark in ground.scene.marks if ground.ink_of(mark.id)):
            assert (ground.area_of(mark), ground.ink_of(mark)) == realms[ground.scene.places.of(mark).id]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_new_mark_gives_no_other_realm_land_or_another_colour(seed):
    for before, after in zip(grounds(seed), grounds(seed)[1:], strict=False):
        new = [mark for mark in after.scene.marks if mark.id not in before.scene.places]
        if len(new) == 1 and not new[0].fog:
            old, now = realms_of(before), realms_of(after)
            was_land = GRID[~is_wet(before, GRID)]
            for place in old.keys() - {after.scene.places.of(new[0].id).id}:
                held_then, held_now = (inside(each[place][0] or shapely.Polygon(), was_land) for each in (old, now))
                assert not (held_now & ~held_then).any()
                assert now[place][1] == old[place][1]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_veiled_mark_leaves_the_ground_as_if_it_had_drawn_nothing(seed):
    for ground in grounds(seed)[::3]:
        scene = ground.scene
        empty = (
            replace(mark, fog=None, change=mark.change and "renamed") if mark.fog else mark for mark in scene.marks
        )
        other = Ground(replace(scene, marks=tuple(empty)))
        assert (is_wet(other, GRID) == is_wet(ground, GRID)).all()
        assert (realms_of(other), other.harms) == (realms_of(ground), ground.harms)


@pytest.mark.parametrize("seed", SEEDS)
def test_all_of_the_last_map_can_be_drawn(seed):
    ground = grounds(seed)[-1]
    coats = [coat for piece in ground.pieces(ground.scene.sheet) for coat in piece.coats()]
    assert coats
    assert all(np.isfinite(coat.lines.at).all() for coat in coats)
