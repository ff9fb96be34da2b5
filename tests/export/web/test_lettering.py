from indelible.export.web.lettering import Outlines
from indelible.games.viewpoint import scene_of
from indelible.render.names import lay_out_names
from indelible.world.marks import Locator, WiderMark
from indelible.world.scene import Scene
from tests.drawing.ground.crude import box
from tests.export.worlds import Markup, bar, draw
from tests.games.tables import Played, year_opening


def test_a_name_is_outlines_that_are_stored_once(qapp):
    played = Played(year_opening())
    draw(played, "Dragon Peak", bar(1000, 1000))
    scene, outlines = scene_of(played.table), Outlines()
    lettering = lay_out_names(scene, 1, every=True)
    first = outlines.markup(lettering, scene.sheet)
    stored = dict(outlines.paths)
    used = {attributes["href"] for tag, attributes in Markup(first).tags if tag == "use"}
    assert used == {f"#{name}" for name in stored.values()} != set()
    assert outlines.markup(lettering, scene.sheet) == first
    assert outlines.paths == stored


def test_the_locator_is_stored_once(qapp):
    locator = Locator((0, 0, 0.1, 0.15), marks=(WiderMark((box("coast", 500, 500, 3000, 1800),)),))
    scene, outlines = Scene(locator=locator), Outlines()
    views = [outlines.markup(lay_out_names(scene, 1, every=True), scene.sheet) for _ in range(2)]
    (name,) = outlines.images.values()
    assert all(f'href="#{name}"' in view and "data:" not in view for view in views)
