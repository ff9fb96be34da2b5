from indelible.drawing.labels.survey import subject_of
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Stroke, pack
from tests.drawing.ground.crude import box, crude


def test_a_ring_of_cliff_is_named_within_and_a_line_of_it_along():
    ring, line = box("cliff", 500, 500, 800, 800), crude("cliff", (500, 500), (900, 300), (1300, 500))
    assert [subject_of((stroke,), MapStyle("world", "parchment")).kind for stroke in (ring, line)] == ["region", "line"]


def test_a_ruin_with_a_hole_in_it_can_be_named():
    outline = [(0, 0), (900, 0), (900, 900), (0, 900), (0, 0)]
    hole = [(300, 300), (300, 600), (600, 600), (600, 300), (300, 300)]
    ruin = Stroke(pack(outline + hole), pen="ruin", rings=(5, 5), exact=True)
    assert subject_of((ruin,), MapStyle("village", "parchment")).box.width >= 900
