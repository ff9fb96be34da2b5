"""A small evening on each kind of map, drawn with a mouse."""

from indelible.drawing.stamps import stamped
from tests.drawing.ground.crude import blank, box, crude, drawn, plus, veiled


def world(paper="parchment"):
    scene = drawn(
        blank(paper=paper),
        crude("coast", (300, 300), (1500, 200), (2300, 600), (2100, 1700), (900, 1900), (250, 1100), (290, 400)),
        box("coast", 2800, 500, 3500, 1500),
        crude("river", (2120, 1100), (1400, 900), (800, 800)),
        crude("river", (1300, 400), (1500, 860)),
        crude("border", (350, 1300), (1200, 1250), (1500, 1750)),
        crude("road", (1700, 500), (1800, 1300), (3100, 1200)),
        stamped("castle", 3200, 800),
        stamped("wolf", 600, 600),
        stamped("ship", 2550, 1850),
        box("coast", 3000, 650, 3600, 950),
    )
    return veiled(plus(scene, stamped("wolf", 900, 1500), changes=8, change="moves"), 9)


def village():
    return drawn(
        blank("village"),
        crude("coast", (3800, 1200), (2900, 1700), (2000, 2100)),
        box("coast", 400, 1300, 1000, 1800),
        crude("river", (2100, 60), (2200, 900), (2700, 1700)),
        crude("path", (60, 900), (3780, 700)),
        box("wash", 2900, 1100, 3600, 1900),
    )


def city():
    return drawn(
        blank("city", paper="night"),
        crude("coast", (40, 1800), (1500, 1650), (3800, 1850)),
        crude("river", (2600, 50), (2500, 1650)),
        crude("canal", (2480, 800), (1300, 850), (1250, 1620)),
        crude("street", (100, 1200), (3700, 1250)),
    )


def stars():
    sector = crude("border", (2200, 60), (2100, 1100), (3780, 1400))
    return drawn(blank("stars", paper="night"), sector, box("border", 400, 400, 1400, 1200))
