"""Version 2 games in which a change made the ground wrong."""

from pathlib import Path

import pytest
import shapely

from indelible.drawing.ground.ground import Ground
from indelible.drawing.ground.piece import Depth
from indelible.games.viewpoint import scene_of
from indelible.session.storage.reading import read_table
from indelible.world.stroke import bounds


def ground_of_game(name):
    return Ground(scene_of(read_table(Path(__file__).parent / "games" / f"{name}.indelible")))


def named(ground, name):
    return next(place for place in ground.scene.places if place.name == name)


def middle(place):
    return bounds(place.marks[0].strokes).centre


def test_the_mainland_stays_land_when_the_sea_is_gone():
    assert ground_of_game("sea-is-gone").water is None


@pytest.mark.parametrize(("game", "lake"), [("island-grows", "Lake"), ("late-lake", "New lake")])
def test_a_lake_holds_water(game, lake):
    ground = ground_of_game(game)
    assert shapely.contains_xy(ground.water, *middle(named(ground, lake)))
    assert Depth.SKETCH not in {piece.depth for piece in ground.pieces(ground.scene.sheet)}


@pytest.mark.parametrize(("game", "realm"), [("world", "Kingdom of Contrary"), ("stars", "The Unshackled")])
def test_a_realm_that_grew_has_one_shape_and_one_colour(game, realm):
    ground = ground_of_game(game)
    founded, grown = (mark for mark in named(ground, realm).marks if mark.strokes)
    assert ground.ink_of(founded.id) == ground.ink_of(grown.id) == "rust"
    assert ground.area_of(founded.id).geom_type == "Polygon"
    assert shapely.contains_xy(ground.area_of(founded.id), *bounds(grown.strokes[:1]).centre)


def test_a_front_is_a_line():
    ground = ground_of_game("stars")
    front = named(ground, "The Guttering").id
    assert ground.lines_of(front)
    assert ground.area_of(front) is None


def test_a_towns_stamp_is_not_painted_in_its_own_streets_unless_it_is_at_sea():
    ground = ground_of_game("city")

    def stamps(name):
        marks = [ground.visible_marks[mark.id] for mark in named(ground, name).present]
        return [s.stamp for each in marks for s in each.geometry.symbols], [
            s.stamp for each in marks for s in each.mark.strokes if s.stamp
        ]

    assert stamps("Keelhouse") == (["stilt-house"], ["stilt-house", "town"])
    assert stamps("Murex Below") == (["town"], ["town"])
