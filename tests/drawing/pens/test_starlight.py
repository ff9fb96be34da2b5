import numpy as np
import pytest

from indelible.drawing.ground.alone import coats_alone
from indelible.drawing.pens.extents import extents
from indelible.drawing.pens.starlight import SUNS
from indelible.drawing.pens.surroundings import Surroundings
from indelible.drawing.stamps import find_stamp, stamped
from indelible.drawing.style import MapStyle
from indelible.world.marks import Mark
from tests.render.drawn import pixels, scene_of

pytestmark = pytest.mark.usefixtures("qapp")


def light_beside(stamp, kind="stars", ruined=False):
    """How much redder the paper is, just outside the stamp's square, than with no stamp."""
    marks = [Mark(1, "", (stamped(stamp, 400, 300, 140),))]
    marks += [Mark(2, "", (), changes=1, change="ruined")] * ruined
    drawn, bare = (pixels(scene_of(marks=some, kind=kind, paper="night", scatter=False)) for some in (tuple(marks), ()))
    return np.median((drawn - bare)[290:310, 490:500, 0])


def test_a_sun_lights_the_sky_around_it():
    assert light_beside("sun") > 10 and light_beside("red-star") > 10


@pytest.mark.parametrize("unlike", [{"stamp": "planet"}, {"kind": "world"}, {"ruined": True}])
def test_nothing_else_does(unlike):
    assert light_beside(**{"stamp": "sun", **unlike}) == 0


@pytest.mark.parametrize("stamp", sorted(SUNS))
def test_the_light_stays_within_the_strokes_extent(stamp):
    assert find_stamp(stamp)
    stroke = stamped(stamp, 0, 0, 300, turn=20)
    left, top, right, bottom = extents([stroke])[0]
    at = np.concatenate([coat.lines.at for coat in coats_alone(stroke, Surroundings(MapStyle("stars", "night")))])
    assert left <= at.real.min() and at.real.max() <= right and top <= at.imag.min() and at.imag.max() <= bottom
