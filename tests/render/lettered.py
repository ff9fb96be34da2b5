"""A small map of each kind, with names on its sites, lines and regions."""

from msgspec.structs import replace

from indelible.drawing.stamps import stamped
from indelible.world.scene import Die
from tests.drawing.ground.crude import blank, box, crude, drawn, plus


def _named(scene, drawings):
    scene = drawn(scene, *drawings.values())
    marks = (replace(mark, name=name) for mark, name in zip(scene.marks, drawings, strict=True))
    return replace(scene, marks=tuple(marks))


def world():
    drawings = {
        "The Grey Sea": crude("coast", (2900, 20), (2600, 1100), (3000, 2140)),
        "Ammerland": crude("border", (20, 1450), (1100, 1400), (1300, 2140)),
        "The Cold Shoulders": crude("ridge", (300, 450), (1400, 350)),
        "Slow Mercy": crude("river", (900, 800), (1800, 1050), (2600, 1100)),
        "Mournwood": box("forest", 1600, 1450, 2400, 1950),
        "Kettle’s Rest": stamped("castle", 2100, 500),
        "Old Watchtower": stamped("tower", 400, 1000),
        "The Last Wolf": stamped("wolf", 1250, 1200),
    }
    return plus(plus(_named(blank(), drawings), changes=7, change="ruined"), changes=8, change="gone")


def village():
    drawings = {
        "Millpond": box("coast", 400, 1250, 1200, 1850),
        "Drovers’ Way": crude("path", (60, 900), (3780, 700)),
        "The Long Field": box("field", 2500, 1200, 3400, 1800),
        "Widow’s Mill": stamped("windmill", 1800, 1400),
        "The Paddock": box("fence", 700, 200, 1400, 560),
    }
    return _named(blank("village", dice=(Die(1, 4, 3),)), drawings)


def city():
    drawings = {
        "Salt Canal": crude("canal", (60, 1750), (3780, 1650)),
        "Lamp Avenue": crude("avenue", (200, 1200), (3600, 1200)),
        "The Shambles": box("oldtown", 400, 300, 1300, 850),
        "Heron Park": box("park", 2600, 250, 3500, 850),
        "The Citadel": stamped("castle", 1950, 550),
    }
    return _named(blank("city", paper="plain"), drawings)


def stars():
    drawings = {
        "The Far Reach": crude("border", (2500, 60), (2400, 1000), (3780, 1200)),
        "Ember": stamped("sun", 700, 600),
        "Vesper": stamped("planet", 1700, 500),
        "Smugglers’ Thread": crude("lane", (400, 1500), (1900, 1200)),
        "Widow’s Veil": box("nebula", 2400, 1450, 3300, 1900),
    }
    return _named(blank("stars", paper="night"), drawings)
