import numpy as np
import pytest

from indelible.drawing.pens.extents import extents
from indelible.drawing.pens.globes import GLOBES
from indelible.drawing.pens.stamp import stamp_coats
from indelible.drawing.stamps import find_stamp, stamped
from indelible.drawing.style import MapStyle
from tests.render.drawn import pixels, scene_of

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize("turn", [0, 140])
@pytest.mark.parametrize("paper", ["parchment", "plain", "night"])
def test_a_globe_is_dark_in_the_south_east_however_it_is_turned(paper, turn):
    picture = pixels(scene_of(stamped("desert-planet", 400, 300, 300, turn=turn), kind="stars", paper=paper))[..., :3]
    assert picture[220:270, 310:360].mean() > 1.5 * picture[340:380, 450:490].mean()


@pytest.mark.parametrize("stamp", [*GLOBES, "black-hole"])
def test_a_globe_stays_within_the_strokes_extent(stamp):
    assert find_stamp(stamp)
    stroke = stamped(stamp, 0, 0, 1500)
    left, top, right, bottom = extents([stroke])[0]
    at = np.concatenate([coat.lines.at for coat in stamp_coats(stroke, MapStyle("stars", "night"))])
    assert left <= at.real.min() and at.real.max() <= right and top <= at.imag.min() and at.imag.max() <= bottom
