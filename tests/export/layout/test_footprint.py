from indelible.drawing.footprint import Footprint
from indelible.world.marks import FIRST_SHEET, Mark
from indelible.world.stroke import Stroke, pack


def test_an_island_drawn_with_its_sea_is_found_on_the_land():
    shore = [(1000, 500), (2800, 500), (2800, 1600), (1000, 1600), (1000, 500)]
    sea = Stroke(pack([(0, 0), (3840, 0), (3840, 2160), (0, 2160), *shore]), pen="wash", rings=(4, 5))
    heart = Footprint.of(Mark(1, "Fogland", (sea, Stroke(pack(shore), pen="coast")))).heart(FIRST_SHEET)
    assert 1000 < heart.real < 2800 and 500 < heart.imag < 1600
