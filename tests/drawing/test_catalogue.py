from typing import get_args

import pytest

from indelible.drawing.catalogue import KINDS, all_pens, stamp_size
from indelible.world.marks import Kind
from indelible.world.stroke import Pen


@pytest.mark.parametrize("kind", get_args(Kind))
def test_every_pen_is_offered_on_every_kind(kind):
    pens = all_pens(kind)
    assert {info.pen for info in pens} == set(get_args(Pen)) - {"pen", "wash", "stamp"}
    assert tuple(info.pen for info in pens[: len(KINDS[kind].pens)]) == KINDS[kind].pens


def test_in_a_world_a_wolf_is_smaller_than_a_town_and_a_town_than_a_mountain():
    assert stamp_size("world", "creatures") < stamp_size("world", "settlements") < stamp_size("world", "land")
