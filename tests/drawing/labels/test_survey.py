from indelible.drawing.labels.survey import subject_of
from indelible.drawing.style import MapStyle
from tests.drawing.ground.crude import box, crude


def test_a_ring_of_cliff_is_named_within_and_a_line_of_it_along():
    ring, line = box("cliff", 500, 500, 800, 800), crude("cliff", (500, 500), (900, 300), (1300, 500))
    assert [subject_of((stroke,), MapStyle("world", "parchment")).kind for stroke in (ring, line)] == ["region", "line"]
