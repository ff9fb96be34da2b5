"""A coast's stored water side. tests/session/storage/migration has the choice of sides for whole maps."""

import numpy as np
import pytest
import shapely
from msgspec.structs import replace

from indelible.drawing import water_sides
from indelible.drawing.ground.sea import lone_coast
from indelible.drawing.stamps import find_stamp, stamped
from indelible.drawing.style import MapStyle
from indelible.drawing.water_sides import choose_water_sides
from indelible.world.marks import World
from tests.drawing.ground.crude import blank, box, crude, flipped, plus, wet

CLOCKWISE = box("coast", 1200, 600, 2400, 1500)
SOUTHWARD = crude("coast", (1000, 0), (1000, 2160))
# Inside the loop and east of the line, and then outside and west.
POINTS = (1800, 1000), (100, 1000)


@pytest.mark.parametrize("kind", ["world", "village"])
@pytest.mark.parametrize(
    ("coast", "side", "water"),
    [
        (CLOCKWISE, "right", [True, False]),
        (CLOCKWISE, "left", [False, True]),
        (SOUTHWARD, "right", [False, True]),
        (SOUTHWARD, "left", [True, False]),
    ],
)
def test_water_lies_on_the_stored_side_and_flipping_swaps_it(kind, coast, side, water):
    coast = replace(coast, water=side)
    assert wet(plus(blank(kind), coast), *POINTS) == water
    assert wet(plus(blank(kind), flipped(coast)), *POINTS) == water[::-1]


@pytest.mark.parametrize("coast", [CLOCKWISE, SOUTHWARD])
def test_a_coast_whose_water_is_nowhere_divides_nothing(coast):
    assert wet(plus(blank(), replace(coast, water="nowhere")), *POINTS) == [False, False]


@pytest.mark.parametrize(("side", "joined"), [(None, True), ("nowhere", False)])
def test_a_coast_whose_water_is_nowhere_is_not_carried_on(side, joined):
    first, second = crude("coast", (1000, 0), (1000, 1000)), crude("coast", (1000, 1040), (1000, 2160))
    assert wet(plus(plus(blank(), replace(first, water=side)), second), *POINTS) == [False, joined]


@pytest.mark.parametrize(("side", "east"), [("left", True), ("right", False), ("nowhere", False)])
def test_a_lone_coast_has_its_fringe_on_the_stored_side(side, east):
    fringe = next(iter(lone_coast(replace(SOUTHWARD, water=side, width=1), MapStyle())))
    shore, outer = np.split(fringe.lines.at.real, 2)
    assert (outer.mean() > shore.mean()) == east


def test_every_stamp_that_is_at_home_in_water_exists():
    assert [name for name in water_sides._AT_SEA if not find_stamp(name)] == []


def test_coasts_make_no_water_if_the_rounds_run_out(monkeypatch):
    world = World(marks=plus(plus(blank(), CLOCKWISE), stamped("town", *POINTS[1])).marks)
    assert choose_water_sides(world, lambda coast: "pond") == {"pond": "right"}
    monkeypatch.setattr(water_sides, "_MOST_ROUNDS", 1)
    assert choose_water_sides(world, lambda coast: "pond") == {"pond": "nowhere"}


def test_coasts_make_no_water_if_their_geometry_fails(monkeypatch):
    def fail(*arguments):
        raise shapely.errors.GEOSException("TopologyException")

    monkeypatch.setattr(water_sides.Coasts, "add", fail)
    assert choose_water_sides(World(marks=plus(blank(), CLOCKWISE).marks), lambda coast: 1) == {1: "nowhere"}
