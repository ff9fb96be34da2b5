"""On rough maps and for any part, the closer map agrees with the wider one."""

from functools import cache
from random import Random

import numpy as np
import pytest
import shapely

from indelible.drawing.closer.framing import around, framed
from indelible.drawing.closer.redraw import redrawn
from indelible.drawing.ground.ground import Ground, ground_of
from indelible.world.marks import FIRST_SHEET
from indelible.world.stroke import Box, bounds
from tests.drawing.ground.crude import any_stroke, any_turn, blank, box, drawn

SEEDS = range(12)
# In the wider map's units: nearer than this to a shore or a frontier, the two maps may differ.
MARGIN = 5


@cache
def rough_map(seed):
    chance, scene = Random(seed), blank()
    if seed % 3:
        scene = drawn(scene, box("coast", 400, 300, chance.uniform(1800, 3500), 1900, seed=seed))
    for _ in range(14):
        scene = any_turn(chance, scene)
        pens = chance.choice([("flood", "ruin"), ("stamp",), ("stamp", "forest", "pen"), ("border",)])
        scene = drawn(scene, any_stroke(chance, pens)) if chance.random() < 0.8 else scene
    return scene


@cache
def parts(seed):
    """The wider ground, and a few parts with the ground of each."""
    chance, scene, found = Random(seed), rough_map(seed), []
    inked = [mark for mark in scene.marks if mark.strokes]
    for _ in range(3):
        x, y = bounds(chance.choice(inked).strokes).centre
        area = framed(Box(x, y, x, y).grown(chance.choice([50, 200, 500, 1200])), FIRST_SHEET)
        found.append((area, Ground(redrawn(scene, area, chance.choice(["village", "city"])))))
    return ground_of(scene), found


def samples(area):
    """The same points on both maps."""
    x, y = np.meshgrid(np.linspace(0.01, 0.99, 32), np.linspace(0.01, 0.99, 18))
    return [shapely.points(b.left + b.width * x.ravel(), b.top + b.height * y.ravel()) for b in (area, FIRST_SHEET)]


def clear_of(shapes, points):
    edges = shapely.GeometryCollection([shape.boundary for shape in shapes if shape])
    return ~shapely.dwithin(edges, points, MARGIN)


def realms_of(ground):
    """Each realm's colour and land, by place."""
    claims = ground.realms.claims.items()
    return {place: (ground.ink_of(mark), area) for mark, place in claims if (area := ground.area_of(mark))}


def holders(ground, points):
    held = np.full(len(points), "", object)
    for place, (ink, area) in realms_of(ground).items():
        first = next(mark for mark in ground.scene.places.of(place).marks if mark.fog is None)
        held[shapely.intersects(area, points)] = f"{first.id} {ink}"
    return held


@pytest.mark.parametrize("seed", SEEDS)
def test_water_and_land_lie_where_they_did(seed):
    wider, closer = parts(seed)
    for area, near in closer:
        there, here = samples(area)
        differs = shapely.intersects(wider.water, there) != shapely.intersects(near.water, here)
        assert not (differs & clear_of([wider.water], there)).any(), area


@pytest.mark.parametrize("seed", SEEDS)
def test_each_point_has_the_same_realm_in_the_same_colour(seed):
    wider, closer = parts(seed)
    for area, near in closer:
        there, here = samples(area)
        clear = clear_of([wider.water, *(land for _, land in realms_of(wider).values())], there)
        assert holders(near, here)[clear].tolist() == holders(wider, there)[clear].tolist(), area


@pytest.mark.parametrize("seed", SEEDS)
def test_each_place_is_in_the_same_condition(seed):
    wider, closer = parts(seed)
    for area, near in closer:
        for place in near.scene.places:
            was = wider.harms.condition_of(wider.scene.places.of(place.id))
            assert near.harms.condition_of(place) == was, (area, place.id)


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_the_chosen_place_is_always_there(seed):
    scene = rough_map(seed)
    for place in (place for place in scene.places if place.present):
        near = redrawn(scene, around(place, FIRST_SHEET), "village", place.id)
        [shown, *_] = near.places.of(place.present[0].id).present
        seen = (bounds(shown.strokes) if shown.strokes else Box(*shown.spot * 2)).clipped(FIRST_SHEET)
        assert min(seen.width, seen.height) >= 0, place.id
