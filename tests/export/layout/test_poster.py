"""A poster's frame, compass and ghosts."""

import numpy as np
import pytest
import shapely

from indelible.drawing.ground.piece import Depth
from indelible.drawing.stamps import stamped
from indelible.export.layout.map_layout import map_layout_of
from indelible.export.options import Options
from indelible.games import engine
from indelible.games.commands import NameMark
from indelible.games.core.ink import AddInk
from indelible.games.viewpoint import Viewpoint
from indelible.sample.play import sample_events
from indelible.world.stroke import bounds
from tests.render.drawn import array
from tests.ui.tables import year


def with_stamp(played, stamp, x, name="", **change):
    return played.do(AddInk((stamped(stamp, x, 900, 300),))).do(NameMark(name, **change))


def picture(played, **view):
    return array(map_layout_of(played.table, Options(width=960, view=Viewpoint(**view))).image())


@pytest.mark.parametrize("frame", [False, True])
def test_there_is_one_frame_and_a_compass_only_with_the_larger(qapp, frame):
    layout = map_layout_of(year("tell").table, Options(width=600, frame=frame))
    slim = [piece for piece in layout.map_painter.ground.pieces(layout.area) if piece.depth == Depth.FRAME]
    assert (len(slim), layout.compass is not None) == (int(not frame), frame)


@pytest.mark.parametrize("kind", ["world", "village", "city", "stars"])
def test_the_compass_covers_no_name_and_no_stamp(qapp, kind):
    table = engine.fold(sample_events("quiet-year", turns=8, kind=kind))
    unsigned = [mark for mark in table.world.marks if all(stroke.stamp != "compass" for stroke in mark.strokes)]
    layout = map_layout_of(table, Options(width=1200, frame=True))
    assert (layout.compass is None) == (len(unsigned) < len(table.world.marks))
    if compass := layout.compass:
        boxes = [label.box for label in layout.lettering.labels]
        boxes += [bounds([stroke]) for mark in unsigned for stroke in mark.strokes if stroke.stamp]
        middle = shapely.Point(compass.at.real, compass.at.imag)
        assert shapely.distance(middle, shapely.box(*np.array(boxes).T)).min() > 0.9 * compass.radius


def test_a_table_that_drew_a_compass_gets_no_second(qapp):
    assert map_layout_of(with_stamp(year("tell"), "compass", 900).table, Options(width=600, frame=True)).compass is None


def test_without_ghosts_a_place_that_is_gone_leaves_no_ink_and_no_name(qapp):
    def gone(stamp, name):
        played = with_stamp(year("tell"), stamp, 900, name)
        return played.do(NameMark("", played.table.world.marks[-1].id, change="gone"))

    mill, wolf = gone("windmill", "Old Mill"), gone("wolf", "Grey Tom")
    middle = np.s_[195:255, 195:255]
    assert (picture(mill)[middle] != picture(wolf)[middle]).any()
    assert (picture(mill, ghosts=False)[middle] == picture(wolf, ghosts=False)[middle]).all()
    assert not map_layout_of(mill.table, Options(width=600, view=Viewpoint(ghosts=False))).lettering.labels
