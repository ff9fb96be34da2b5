import numpy as np
import pytest
import shapely

from indelible.drawing.geometry.areas import enclosed

# Part of a drowned road's edge, which runs back along itself.
DOUBLED_BACK = np.array([
    2186.5570696193613 + 172.21196987010865j, 2213.1492544659664 + 190.32405258887118j,
    2219.0716268998362 + 189.37885146506568j, 2234.599981783658 + 201.376132123251j,
    2221.621180436823 + 188.9719468174315j, 2210.0997157395213 + 190.81075406931834j,
])  # fmt: skip


def test_a_ring_that_runs_back_along_itself_encloses_a_valid_area():
    area = enclosed(DOUBLED_BACK)
    assert area.is_valid
    assert (area & shapely.box(2100, 100, 2300, 300)).area == pytest.approx(area.area)
