"""Small scenes that between them show every role of the style file."""

from typing import get_args

from msgspec.structs import replace

from indelible.drawing.catalogue import KINDS
from indelible.drawing.pens.globes import GLOBES
from indelible.drawing.pens.registry import PENS
from indelible.drawing.stamps import stamped
from indelible.world.marks import Locator, Mark, Paper, WiderMark
from indelible.world.scene import Die
from indelible.world.season import Season
from indelible.world.stroke import Box
from tests.render.doodles import doodle
from tests.render.drawn import ring, scene_of, stroke

LOOP = [(60, 70), (430, 60), (455, 330), (300, 460), (75, 420), (56, 110)]


def _ruined(one, **more):
    return scene_of(marks=(Mark(1, "", (one,)), Mark(2, "", (), changes=1, change="ruined")), **more)


def _pens(paper):
    for pen in PENS:
        kind = "village" if pen in ("path", "fence") else next((k for k in KINDS if pen in KINDS[k].pens), "world")
        yield scene_of(stroke(LOOP, pen, width=4, seed=7), kind=kind, paper=paper, scatter=False)
    yield scene_of(stroke(LOOP, "wall"), stroke(ring(400, 300, 250), "wash"), kind="city", paper=paper)
    harbour = stroke(ring(720, 300, 230), "coast"), stroke(LOOP, "oldtown", width=4), stamped("castle", 250, 250, 90)
    harbour += (stamped("willow", 100, 520, 90),)
    yield scene_of(*harbour, kind="city", paper=paper, sheet=Box(0, 0, 1400, 1000))
    for one in stroke(LOOP, "forest"), stroke(LOOP, "oldtown"), stroke(LOOP, "river"), stamped("castle", 300, 300, 300):
        yield _ruined(one, paper=paper)


def _waters(paper):
    island = stroke(ring(300, 300, 230), "coast", seed=2)
    river, road = stroke([(300, 130), (300, 560)], "river"), stroke([(120, 300), (780, 300)], "road")
    yield scene_of(island, river, road, stroke(ring(300, 470, 120), "wash", ink="gold"), paper=paper)
    yield scene_of(stroke([(300, 280), (420, 300)], "coast"), paper=paper)
    yield scene_of(river, stroke([(20, 60), (780, 60)], "canal", ink="rust"), kind="city", paper=paper)
    lakes = [stroke(ring(x, 300, radius), "coast") for x, radius in ((520, 110), (340, 150))]
    yield scene_of(river, *lakes, kind="city", paper=paper)
    yield scene_of(stroke(ring(300, 300, 150), "border"), kind="village", paper=paper, sheet=Box(0, 0, 1600, 1200))
    founded = Mark(1, "", (stroke(ring(250, 300, 150), "border"),))
    grown = Mark(2, "", (stroke(ring(450, 300, 200), "border"),), changes=1, change="grows")
    yield scene_of(marks=(founded, grown, Mark(3, "", (stroke(ring(650, 150, 100), "ruin"),))), paper=paper)


def _without_countryside(paper):
    """Floors, realms and water as they are where no landscape colours them."""
    pens = "hills", "forest", "marsh", "desert", "border"
    loops = (stroke(ring(140 + 260 * (n % 3), 150 + 290 * (n // 3), 110), pen) for n, pen in enumerate(pens))
    yield scene_of(*loops, kind="city", paper=paper)
    yield scene_of(stroke(ring(300, 300, 150), "coast"), kind="stars", paper=paper)


def _drawings(paper):
    stamps = stamped("sun", 200, 200, 150), stamped("rocket", 500, 200, 150), stroke(ring(400, 650, 260))
    stamps += (stamped("black-hole", 800, 200, 150),)
    yield scene_of(*stamps, kind="stars", paper=paper, sheet=Box(0, 0, 1920, 1440))
    globes = (stamped(name, 100 + 200 * (n % 4), 100 + 200 * (n // 4), 180) for n, name in enumerate(GLOBES))
    yield scene_of(*globes, kind="stars", paper=paper)
    houses = (doodle("house", 140 + 260 * (n % 3), 160 + 280 * (n // 3), seed=n) for n in range(6))
    yield scene_of(marks=tuple(Mark(n, "", house) for n, house in enumerate(houses, 1)), paper=paper)
    marks = (
        Mark(1, "Greenwood", (stroke(LOOP, "forest", ink="moss"),)),
        Mark(2, "Keep", (stamped("castle", 250, 250, 120),)),
        Mark(3, "", (stamped("castle", 650, 450, 120),), changes=2, change="moves"),
        Mark(4, "", (), fog=(550, 50, 750, 200)),
    )
    yield scene_of(marks=marks, paper=paper)


def _works(paper):
    """A boat, and the sites of running projects."""
    strokes = stamped("ship", 650, 450, 150), stamped("barn", 200, 200, 200), stamped("goat", 550, 180, 150)
    wall, dice = stroke([(80, 450), (450, 480)], "wall"), (Die(1, 2, 3), Die(2, 3, 1), Die(3, 4, 2))
    yield scene_of(
        *strokes, wall, paper=paper, dice=dice, unfinished=frozenset(die.mark for die in dice if die.project <= 3)
    )


def _names(paper):
    locator = Locator((0.1, 0.2, 0.5, 0.5), marks=(WiderMark((stroke(LOOP, "road"),)),))
    lake = Mark(1, "Mere", (stroke(ring(900, 700, 420), "coast", ink="sea"),))
    yield scene_of(marks=(lake,), kind="village", paper=paper, locator=locator, sheet=Box(0, 0, 2400, 1600))
    realm = Mark(1, "Varn", (stroke(ring(400, 300, 250), "border", ink="rust"),))
    yield scene_of(marks=(realm,), paper=paper)
    huddle = (Mark(n + 1, "A long name", (stroke([(400 + n, 300), (405 + n, 305)]),)) for n in range(30))
    yield scene_of(marks=tuple(huddle), paper=paper)


def _piled_up():
    lines = [stroke([(125, 130 + n / 10), (235, 130)], "journey") for n in range(210)]
    return scene_of(stroke(ring(180, 190, 45), "forest"), *lines)


def _seasons():
    """For the roles that show in only one."""
    shown = [*_pens("parchment"), *_drawings("parchment"), next(_waters("parchment"))]
    return [replace(scene_of(kind="village"), season=Season("autumn"))] + [
        replace(each, season=Season(name, frost=name == "winter")) for name in ("spring", "winter") for each in shown
    ]


def scenes():
    """Each scene on parchment and at night. Plain paper has no role of its own."""
    papers = [paper for paper in get_args(Paper) if paper != "plain"]
    makers = _pens, _waters, _without_countryside, _drawings, _works, _names
    return [*(s for make in makers for paper in papers for s in make(paper)), _piled_up(), *_seasons()]
