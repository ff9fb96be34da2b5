import numpy as np
import pytest

from indelible.export.encoding.pixels import as_pillow
from indelible.export.formats import gif
from indelible.export.layout.film import DRAWING, Film, FilmFrame
from indelible.export.layout.map_layout import map_layout_of
from indelible.export.options import Options
from indelible.games.commands import NameMark
from indelible.games.viewpoint import Viewpoint
from tests.export.worlds import FLOODED, TOWN, bar, colour_at, draw, export, like, pixels, run, saga, until_turn, valley
from tests.games.tables import Played, year_opening

pytestmark = pytest.mark.usefixtures("qapp")


def frames(path):
    """As ImageMagick decodes them, without the caption."""
    run("convert", path, "-coalesce", f"PNG24:{path.parent}/frame-%03d.png")
    return [pixels(frame)[:270] for frame in sorted(path.parent.glob("frame-*.png"))]


def test_marks_appear_in_the_order_they_were_drawn_and_stay(tmp_path):
    film = frames(export(valley().table, tmp_path, "film.gif", width=480, names=False))[1:]
    sites = (1400, 600, "#2b2118"), (3500, 1900, "#a8432b"), (1400, 760, "#6d4677")
    shown = [[like(colour_at(frame, x, y), colour) for frame in film] for x, y, colour in sites]
    assert all(each == sorted(each) for each in shown)
    assert 0 < shown[0].index(True) < shown[1].index(True) < shown[2].index(True)


def test_the_film_opens_and_closes_on_the_finished_map(tmp_path):
    table = valley("three-ages").table
    first, *_, last = frames(export(table, tmp_path, "film.gif", width=480))
    assert np.array_equal(first, last)
    assert (np.abs(last - pixels(export(table, tmp_path, "map.png", width=480))).max(axis=2) > 30).mean() < 0.001


def test_the_film_can_stop_at_a_turn(tmp_path):
    film = frames(export(valley().table, tmp_path, "film.gif", width=480, view=Viewpoint(turn=1)))
    assert not any(like(colour_at(frame, 1400, 760), "#6d4677") for frame in film)


def test_a_film_too_large_to_post_is_made_smaller(tmp_path, monkeypatch):
    table = valley().table
    limit = export(table, tmp_path, "film.gif").stat().st_size * 0.6
    monkeypatch.setattr(gif, "MOST_BYTES", limit)
    assert export(table, tmp_path, "film.gif").stat().st_size <= limit


def test_ruins_ghosts_and_the_sea_arrive_at_their_turns(qapp):
    """Each finished turn of the film is the picture of that turn, and of no other."""
    film = Film(saga(), Options(names=False), 480)
    held = [frame for frame in film.frames() if isinstance(frame, FilmFrame) and frame.milliseconds != DRAWING]
    shown = [np.asarray(as_pillow(frame.image))[:270].astype(int) for frame in held[-8:]]
    for frame, before, turn in zip(shown[1:], shown, [*range(2, 8), None], strict=False):
        options = Options(480, names=False, view=Viewpoint(turn=turn))
        picture = np.asarray(as_pillow(map_layout_of(saga(), options).image()))
        wrong, early = ((np.abs(one - picture).max(axis=2) > 30) for one in (frame, before))
        for x, y in {2: [(900, 1400)], 3: [TOWN], 4: [TOWN], 5: [FLOODED], None: [(2000, 1550)]}.get(turn, []):
            around = np.s_[y // 8 - 8 : y // 8 + 8, x // 8 - 8 : x // 8 + 8]
            assert wrong[around].sum() < 4 < early[around].sum(), turn


def test_what_ends_as_a_ghost_has_its_own_colour_until_then(tmp_path):
    played = Played(year_opening())
    wall = draw(played, "Red Wall", bar(1400, 600, "rust"))
    played.play(until_turn(1)).do(NameMark("", wall.id, change="gone"))
    film = frames(export(played.table, tmp_path, "film.gif", width=480, names=False))
    assert [like(colour_at(film[n], 1400, 600), "#a8432b") for n in (1, -1)] == [True, False]
