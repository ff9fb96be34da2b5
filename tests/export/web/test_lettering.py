from indelible.export.progress import finish
from indelible.export.web.lettering import Outlines
from indelible.games.viewpoint import scene_of
from indelible.render.names import lay_out_steps
from tests.export.worlds import Markup, bar, draw
from tests.games.tables import Played, year_opening


def test_a_name_is_outlines_that_are_stored_once(qapp):
    played = Played(year_opening())
    draw(played, "Dragon Peak", bar(1000, 1000))
    scene, outlines = scene_of(played.table), Outlines()
    lettering = finish(lay_out_steps(scene, 1, every=True))
    first = finish(outlines.markup(lettering, scene.sheet))
    stored = dict(outlines.paths)
    used = {attributes["href"] for tag, attributes in Markup(first).tags if tag == "use"}
    assert used == {f"#{name}" for name in stored.values()} != set()
    assert finish(outlines.markup(lettering, scene.sheet)) == first
    assert outlines.paths == stored
