"""The ranks of settlement, and the scale of what stands round them."""

from typing import get_args

import numpy as np
import pytest
from msgspec.structs import replace

from indelible.drawing.catalogue import RANKS, SMALLEST_STAMP
from indelible.drawing.dressing.names import told_by
from indelible.drawing.ground.rivers import lone_river
from indelible.drawing.pens.scenery.roads import way_half_width
from indelible.drawing.pens.stamp import stamp_hull
from indelible.drawing.ranks import outgrown_in, promoted, rank_above, settlement_in
from indelible.drawing.stamps import all_stamps, stamped, usual_size
from indelible.drawing.style import MapStyle
from indelible.render.painter import MapPainter
from indelible.world.marks import Kind, Mark
from indelible.world.places import Places
from tests.render.drawn import pixels, scene_of, stroke

VILLAGE = stamped("village", 400, 300, 200, "sea", turn=10)
TOWN = promoted(VILLAGE, "town", "world")
GROWN = Mark(1, "", (VILLAGE,)), Mark(2, "", (TOWN,), changes=1, change="grows")


def measured(id, kind="world"):
    hull = stamp_hull(id) * usual_size(id, kind) / 2
    return np.ptp(hull.real), np.ptp(hull.imag)


@pytest.mark.parametrize("kind", get_args(Kind))
def test_each_rank_is_low_and_is_wider_and_higher_than_the_last(kind):
    sizes = np.array([measured(rank, kind) for rank in RANKS])
    assert (sizes[1:] > 1.1 * sizes[:-1]).all() and (sizes[:, 1] < 0.65 * sizes[:, 0]).all()


def test_a_capital_is_lower_than_a_mountain():
    assert measured("capital")[1] < measured("mountain")[1]


@pytest.mark.parametrize("kind", get_args(Kind))
def test_no_new_stamp_is_too_small_to_read(kind):
    assert min(usual_size(stamp.id, kind) for stamp in all_stamps()) >= SMALLEST_STAMP


@pytest.mark.parametrize("kind", ["world", "village"])
def test_a_road_is_thinner_than_all_but_the_head_of_a_river(kind):
    river, road = (stroke([(300, 300), (1500, 400)], pen) for pen in ("river", "road"))
    radius = lone_river(river, kind).radius
    assert way_half_width(road, MapStyle(kind)) < radius[len(radius) // 5 :].min()


@pytest.mark.parametrize("rank", RANKS)
def test_each_is_found_by_its_word(rank):
    assert told_by(f"The Salt {rank.title()}", "click", "world").stamp == rank


def test_only_the_ranks_below_a_capital_have_one_above():
    assert [rank_above(id) for id in (*RANKS, "castle")] == [*RANKS[1:], None, None]


def test_a_promoted_stamp_keeps_its_spot_ink_and_turn():
    (centre, edge), (new_centre, new_edge) = VILLAGE.points[:, :2], TOWN.points[:, :2]
    assert (TOWN.stamp, TOWN.ink) == ("town", "sea") and (centre == new_centre).all()
    assert new_edge - centre == pytest.approx(1.25 * (edge - centre), abs=0.01)


def test_a_place_of_several_settlements_has_no_rank():
    assert settlement_in([VILLAGE, TOWN, stamped("cottage", 600, 300)]) == TOWN
    assert settlement_in([VILLAGE, stamped("town", 700, 300)]) is None


def test_only_the_same_place_on_the_same_spot_outgrows_a_stamp():
    assert outgrown_in(Places(GROWN)) == {1: {VILLAGE}}
    assert outgrown_in(Places([Mark(1, "", (VILLAGE, TOWN))])) == {1: {VILLAGE}}
    assert not outgrown_in(Places([GROWN[0], Mark(2, "", (TOWN,))]))
    assert not outgrown_in(Places([GROWN[0], replace(GROWN[1], strokes=(stamped("town", 700, 300),))]))
    assert not outgrown_in(Places([GROWN[0], replace(GROWN[1], strokes=(), fog=(0, 0, 99, 99))]))


def test_a_village_that_has_grown_is_painted_as_a_town_alone(qapp):
    grown, before = scene_of(marks=GROWN, scatter=False), MapPainter(scene_of(marks=GROWN[:1], scatter=False))
    assert (pixels(grown) == pixels(scene_of(TOWN, scatter=False))).all()
    assert MapPainter(grown, before).added_on_top(before) is None
