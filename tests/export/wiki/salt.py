"""A world with a realm and its towns, and a game played closer that takes in two of them."""

from random import Random

from indelible.drawing.closer.redraw import redrawn
from indelible.drawing.stamps import stamped
from indelible.games import engine
from indelible.games.catalogue import GAMES
from indelible.games.closer import closer_map
from indelible.games.core.cast import AddFigure
from indelible.games.core.opening import TableSet
from indelible.games.core.turns import FinishEarly
from indelible.games.viewpoint import scene_of
from indelible.world.stroke import Box
from tests.export.worlds import draw, ring
from tests.games.tables import PLAYERS, Played, ages_opening

PART = Box(1400, 800, 2360, 1340)


def world():
    played = Played(ages_opening())
    draw(played, "Orrin", ring("coast", 1900, 1080, 1750, 950))
    draw(played, "The League", ring("border", 1900, 1080, 700, 500))
    draw(played, "Murex", stamped("village", 1700, 1000))
    draw(played, "True Murex", stamped("village", 600, 1100))
    draw(played, "The Well", stamped("tower", 3200, 1100))
    played.do(AddFigure("Old Marn")).go_to("mark")
    draw(played, "Keelhouse", stamped("castle", 2000, 1100), note="Old Marn walked here from True Murex.")
    return played.do(FinishEarly())


def city(title="Keel Town", part=PART):
    wider = world().table
    events = closer_map(wider, redrawn(scene_of(wider), part, "city"), part)
    deal = GAMES["three-ages"].deal(2, Random(2))
    played = Played(engine.begin(TableSet(title, PLAYERS[:2]), deal, wider, closer=events))
    # A namesake of a place that lies outside the part.
    draw(played, "The Well", stamped("house", 600, 1500))
    played.go_to("mark")
    draw(played, "Quay Street", stamped("tent", 3000, 600), note="Keelhouse owns it, and Old Marn sweeps it.")
    return played
