"""A short year for the web page's tests: a mill that changes twice, a ferry, a person and an afterword."""

from functools import cache
from random import Random

from indelible.games.commands import NameMark
from indelible.games.core.cast import AddFigure
from indelible.games.core.ink import CorrectMark
from indelible.games.core.players import WriteNote
from indelible.games.core.turns import FinishEarly
from tests.export.worlds import bar, draw, export, loop, until_turn
from tests.games.tables import Played, year_opening


class NorthEast(Random):
    """Keeps what the cards ask for out of the way of the places that the tests tap."""

    def uniform(self, low, high):
        return super().uniform(2800, high) if high > 2160 else super().uniform(low, 1000)


@cache
def ferry():
    played = Played(year_opening())
    played.chance = NorthEast(0)
    draw(played, "Still Water", loop(900, 600, 300))
    mill = draw(played, "The Mill", bar(1400, 600))
    played.do(CorrectMark.of(mill, note="It grinds by night."))
    draw(played, "Far Tower", bar(3650, 2050, "rust"))
    draw(played, "Fenn’s Ferry", bar(2600, 1400))
    draw(played, "", bar(2600, 1460))
    draw(played, "", bar(600, 1700))
    played.play(until_turn(2))
    draw(played, "Highkeep", bar(2000, 600, "plum"), changes=mill.id, change="becomes")
    played.play(until_turn(14))
    played.do(NameMark("", mill.id, change="ruined"), AddFigure("Odíle", "person", "Keeps Fenn’s Ferry."))
    played.play(until_turn(20)).do(FinishEarly())
    draw(played, "New Road", bar(1500, 1900))
    return played.do(WriteNote(played.table.afterword_key, "Odíle stayed on."))


def ferry_page(tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "ferry" / "world.html"
    return path if path.exists() else export(ferry().table, path.parent, path.name, width=960)
