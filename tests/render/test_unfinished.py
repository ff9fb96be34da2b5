"""A project's new site looks unfinished until its die is gone."""

import numpy as np
import pytest
from msgspec.structs import replace

from indelible.drawing.ground.ground import Ground
from indelible.drawing.ground.piece import Depth
from indelible.drawing.stamps import stamped
from indelible.export.layout.film import DRAWING, Film
from indelible.export.options import Options
from indelible.games.commands import NameMark
from indelible.games.core.ink import AddInk, VeilMark
from indelible.games.core.turns import TakeBack
from indelible.games.quiet_year import rules
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.render.painter import MapPainter
from indelible.world.marks import Mark
from indelible.world.scene import Die, Scene
from indelible.world.stroke import Box
from tests.games.years import year_with
from tests.render.doodles import doodle
from tests.render.drawn import SHEET, array, pixels, ring, stroke

pytestmark = pytest.mark.usefixtures("qapp")

SITES = {
    "building": (stamped("barn", 400, 300),),
    "tiny": (stamped("barn", 400, 300, 10),),
    "turned": (stamped("tower", 400, 300, 300, turn=45),),
    "creature": (stamped("goat", 400, 300),),
    "doodle": doodle("house", 400, 300),
    "dot": (stroke([(400, 300)]),),
    "line": (stroke([(100, 300), (700, 320)]),),
    "wall": (stroke([(100, 300), (700, 320)], "wall", width=2),),
    "field": (stroke(ring(400, 300, 150), "field"),),
    "canal": (stroke([(100, 300), (700, 320)], "canal"),),
}


def under_way(strokes, **more):
    marks = (Mark(1, "", strokes),)
    return Scene(SHEET, marks=marks, kind="village", dice=(Die(1, 1, 3),), unfinished=frozenset({1}), **more)


def building(stamp="barn", weeks=2):
    year = year_with().week().event().talk().do(rules.ChooseAction("project"))
    return year.do(AddInk((stamped(stamp, 1000, 1000, 400),)), NameMark("The barn"), rules.StartProject(1, weeks))


@pytest.mark.parametrize("style", ["painted", "ink"])
@pytest.mark.parametrize("site", SITES)
def test_finishing_changes_the_picture_and_only_where_it_is_repainted(site, style):
    running = under_way(SITES[site], style=style)
    done = replace(running, dice=(), unfinished=frozenset())
    stale, before = (pixels(running) != pixels(done)).any(axis=2), MapPainter(running)
    assert stale.sum() > 100
    for left, top, right, bottom in np.array(MapPainter(done, before).changed_areas(before), int).clip(0):
        stale[top : bottom + 1, left : right + 1] = False
    assert not stale.any()


@pytest.mark.parametrize("site", SITES)
def test_the_works_keep_to_their_box(site):
    (works,) = (piece for piece in Ground(under_way(SITES[site])).pieces(SHEET) if piece.depth == Depth.SCAFFOLDING)
    at, inner = np.concatenate([coat.lines.at for coat in works.coats()]), works.box.grown(-4)
    assert Box(at.real.min(), at.imag.min(), at.real.max(), at.imag.max()).clipped(inner) == pytest.approx(
        (at.real.min(), at.imag.min(), at.real.max(), at.imag.max())
    )


def test_a_die_that_falls_repaints_nothing():
    running = under_way(SITES["building"])
    before = MapPainter(running)
    assert MapPainter(replace(running, dice=(Die(1, 1, 2),)), before).changed_areas(before) == []


def test_a_drawing_behind_scaffolding_is_not_painted_over_the_old_picture():
    running = under_way(SITES["building"])
    before, more = MapPainter(running), Mark(2, "", (stamped("goat", 480, 300),))
    assert MapPainter(replace(running, marks=(*running.marks, more)), before).added_on_top(before) is None


def test_the_timeline_shows_it_unfinished_in_the_weeks_that_its_project_ran():
    table = building().weeks(3).table
    assert [scene_of(table, Viewpoint(turn=week)).unfinished for week in range(1, 6)] == [set(), {1}, {1}, set(), set()]


def test_taking_the_project_back_takes_the_scaffolding_down():
    assert not scene_of(building().do(TakeBack()).table).unfinished


@pytest.mark.parametrize(("outcome", "left"), [("failed", {1}), ("abandoned", {1}), ("early", set())])
def test_work_that_was_given_up_stays_unfinished_until_something_becomes_of_it(outcome, left):
    year = building().event().do(rules.EndProject(1, outcome))
    assert scene_of(year.table).unfinished == left
    year.mark("", changes=1, change="grows")
    assert not scene_of(year.table).unfinished


def test_a_project_at_an_older_place_leaves_it_alone():
    year = building().weeks(2).event().talk().do(rules.ChooseAction("project"), rules.StartProject(1, 3))
    assert scene_of(year.table).dice and not scene_of(year.table).unfinished


def test_a_veiled_site_is_only_fog():
    barn, goat = (scene_of(building(stamp).do(VeilMark(1)).table) for stamp in ("barn", "goat"))
    area = Box(600, 600, 1400, 1400)
    assert not barn.unfinished
    assert (pixels(barn, area) == pixels(goat, area)).all()
    assert (pixels(barn, area) == pixels(replace(barn, dice=()), area)).all()


def test_the_film_raises_the_scaffolding_and_takes_it_down():
    table = building().weeks(3).table
    film = Film(table, Options(names=False, view=Viewpoint(season="summer")), 960)
    weeks = [array(frame.image)[215:290, 215:290] for frame in film.frames() if frame.milliseconds != DRAWING][-4:]
    # The barn's roof and door are red once it is finished.
    red = [int((week[..., 0] - week[..., 1] > 50).sum()) for week in weeks]
    assert max(red[:2]) < 0.5 * min(red[2:])
