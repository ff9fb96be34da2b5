"""Where a realm has its band of colour."""

import shapely

from indelible.drawing.geometry.areas import even_odd
from indelible.drawing.geometry.lines import split_rings
from indelible.drawing.ground.ground import ground_of
from indelible.drawing.ground.piece import Depth
from indelible.world.marks import Mark
from indelible.world.scene import Scene
from tests.drawing.ground.crude import box, crude

ISLAND, BORDER = box("coast", 300, 200, 3500, 2000), box("border", 800, 600, 2400, 1600)


def band(*strokes):
    scene = Scene(marks=tuple(Mark(n, "", (one,)) for n, one in enumerate((ISLAND, *strokes, BORDER), 1)))
    [tint] = [piece for piece in ground_of(scene).pieces(scene.sheet) if piece.depth == Depth.WASH]
    *_, widest = tint.coats()
    return even_odd(split_rings(widest.lines.at, widest.lines.counts))


def test_a_river_stands_for_the_edge_that_follows_it():
    middle = shapely.Point(1600, 600)
    assert band().distance(middle) < 40
    assert band(crude("river", (900, 600), (2300, 600))).distance(middle) > 200


def test_a_river_that_crosses_the_edge_leaves_it_whole():
    assert band(crude("river", (1600, 400), (1600, 1200))).area > 0.99 * band().area


def test_a_realms_own_lake_has_no_band():
    assert band(box("coast", 1400, 950, 1800, 1250)).distance(shapely.Point(1600, 1100)) > 350
