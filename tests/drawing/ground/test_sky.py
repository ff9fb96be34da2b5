import numpy as np
import pytest
import shapely

from indelible.drawing.geometry.areas import line_of
from indelible.drawing.ground.claims import inside_of, line_of_border
from tests.drawing.ground.crude import crude
from tests.render.drawn import pixels, ring, scene_of, stroke

BOX = (0, 0), (1200, 0), (1200, 800), (0, 800), (0, 0)


def test_a_border_among_the_stars_has_no_corners_and_keeps_what_it_ringed():
    border = crude("border", *BOX)
    at = line_of_border(border, "stars")
    steps = np.diff(np.append(at, at[1]))
    assert np.abs(np.angle(steps[1:] / steps[:-1])).max() < 0.1
    assert inside_of(border, "stars").area.area == pytest.approx(1200 * 800, rel=0.05)
    assert line_of(at).hausdorff_distance(shapely.LineString(BOX)) < 90


@pytest.mark.usefixtures("qapp")
def test_a_nebula_is_brightest_at_its_core():
    cloud = stroke(ring(400, 300, 240), "nebula", seed=3)
    light = pixels(scene_of(cloud, kind="stars", paper="night", scatter=False))[..., :3].mean(axis=2)
    assert light[270:330, 370:430].mean() > 1.4 * light[270:330, 200:260].mean()
