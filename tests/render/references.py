"""Small reference pictures, which pin how the map looks.

`python -m tests.render.references` writes those that are missing. To change a look on purpose, delete its picture
first. Those under `version-2` are of files in that format.
"""

from functools import partial
from pathlib import Path
from typing import get_args

import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageFilter

from indelible.drawing.catalogue import KINDS, pen_info
from indelible.drawing.pens.registry import PENS
from indelible.drawing.stamps import stamped
from indelible.games.viewpoint import scene_of as scene_of_table
from indelible.render.fonts import start_headless
from indelible.render.names import lay_out_names
from indelible.render.painter import MapPainter
from indelible.session.storage.reading import read_table
from indelible.world.marks import Mark, Paper
from indelible.world.stroke import Box, Ink
from tests.drawing.ground import evenings
from tests.render import lettered
from tests.render.doodles import DOODLES, doodle
from tests.render.drawn import painted, ring, scene_of, stroke

FOLDER = Path(__file__).parent / "references"
FIXTURES = Path(__file__).parents[1] / "session" / "fixtures" / "version-2"
STAMPS = ("castle", "volcano", "wolf", "ship", "compass", "windmill")

# Antialiasing moves an edge by a fraction of a pixel, which a blur of each radius spreads below so many levels of 255.
# The narrow blur sees a line that moved, and the wide one a faint change in a wash.
BLURS = {1.2: 16, 6: 3}
# The share of a picture that may differ by more.
ALLOWED = 0.006
# One name is far less than that share, so a lettered map must also match everywhere: within these levels, at this blur.
NAME_BLUR, NAME_LEVELS = 1.5, 23


def _ground_pen(pen):
    x = np.linspace(60, 1540, 160)
    line = np.column_stack([x, 200 + 60 * np.sin(x / 130)])
    ink = pen_info(pen, "world").ink
    shore = replace(stroke(line, pen, ink=ink, seed=7), water="right" if pen == "coast" else None)
    strokes = shore, stroke(ring(800, 600, 170), pen, seed=8, ink="rust")
    return scene_of(*strokes, sheet=Box(0, 0, 1600, 900), scatter=False)


def _fog():
    boxes = (80, 30, 400, 210), (440, 150, 760, 330), (200, 390, 520, 570)
    line = Mark(1, "", (stroke([(60, 120), (740, 480)]),))
    return scene_of(marks=(line, *(Mark(n, "", (), fog=box) for n, box in enumerate(boxes, 2))))


def _washes():
    spots = [(110 + 190 * (n % 4), 170 + 260 * (n // 4)) for n in range(len(get_args(Ink)))]
    inks = zip(get_args(Ink), spots, strict=True)
    return scene_of(*(stroke(ring(*at, 105), "wash", ink=ink, seed=at[0]) for ink, at in inks))


def _stamps():
    return scene_of(*(stamped(id, 140 + 260 * (n % 3), 160 + 280 * (n // 3), 220) for n, id in enumerate(STAMPS)))


def _doodles(paper):
    spots = [(130 + 260 * (n % 6), 150 + 290 * (n // 6)) for n in range(18)]
    drawn = [doodle(name, *spots[n], 200, "moss" if name == "tree" else "ink", n) for n, name in enumerate(DOODLES)]
    drawn += [(stamped(id, *at, 200),) for id, at in zip(STAMPS, spots[len(drawn) :], strict=True)]
    marks = tuple(Mark(n, "", strokes) for n, strokes in enumerate(drawn, 1))
    return scene_of(marks=marks, paper=paper, sheet=Box(0, 0, 1560, 880))


def _paper(paper):
    lines = (stroke([(80, 70 * n), (720, 70 * n + 20)], ink=ink, width=12) for n, ink in enumerate(get_args(Ink), 1))
    return scene_of(*lines, stroke(ring(400, 300, 170), "wash", ink="sea"), paper=paper)


def _standing_and_ruined(strokes, **more):
    """The strokes on the left, and their ruins on the right."""
    moved = [one.moved((1, 0, 0, 1, 400, 0)) for one in strokes]
    marks = [Mark(n, "", (one,)) for n, one in enumerate([*strokes, *moved], 1)]
    ruins = [Mark(mark.id + len(moved), "", (), changes=mark.id, change="ruined") for mark in marks[len(moved) :]]
    return scene_of(marks=(*marks, *ruins), **more)


def _pen(pen, paper=None):
    kind = next((info for info in KINDS.values() if pen in info.pens), KINDS["world"])
    ink = "ink" if pen == "pen" else pen_info(pen, kind.kind).ink
    loop = [(70, 90), (310, 70), (335, 260), (220, 350), (85, 310), (66, 130)]
    strokes = [stroke(points, pen, ink=ink, width=4, seed=7) for points in (loop, [(70, 520), (190, 470), (330, 500)])]
    return _standing_and_ruined(strokes, kind=kind.kind, paper=paper or kind.paper)


def _ruined_drawings():
    ids = ("castle", "ship", "wolf", "crown", "planet")
    stamps = [stamped(id, 105 + 190 * (n % 2), 105 + 190 * (n // 2), 160) for n, id in enumerate(ids)]
    hut = stroke([(230, 560), (230, 470), (295, 415), (360, 470), (360, 560), (240, 560)])
    return _standing_and_ruined([*stamps, hut])


def _in_ink(scene):
    return replace(scene(), style="ink")


def _stored(name):
    return scene_of_table(read_table(FIXTURES / f"{name}.indelible"))


LETTERED = {
    **{f"names/{scene.__name__}": scene for scene in (lettered.world, lettered.village, lettered.city, lettered.stars)},
    **{f"ink/{scene.__name__}": partial(_in_ink, scene) for scene in (lettered.world, lettered.city)},
    **{f"version-2/{name}": partial(_stored, name) for name in ("three-ages", "quiet-year", "redrawn")},
}
# Painted on bare paper, with no scatter or frame, and no land unless there is a sea.
BARE = {
    **{f"ground/{pen}": partial(_ground_pen, pen) for pen in ("coast", "river", "canal", "border")},
    **{f"papers/{paper}": partial(_paper, paper) for paper in get_args(Paper)},
    "pens/washes": _washes,
    "pens/stamps": _stamps,
    "pens/doodles": partial(_doodles, "parchment"),
    "pens/doodles-night": partial(_doodles, "night"),
    "pens/fog": _fog,
    **{f"pens/{pen}": partial(_pen, pen) for pen in (*PENS, "pen", "dotted")},
    **{f"pens/{pen}-night": partial(_pen, pen, "night") for pen in ("oldtown", "towers", "avenue")},
    "pens/ruined-drawings": _ruined_drawings,
}
EVENINGS = {f"ground/{one.__name__}": one for one in (evenings.world, evenings.village, evenings.city, evenings.stars)}
CONVERTED = {"converted/sample": lambda: scene_of_table(read_table(FOLDER / "version-1" / "sample.indelible"))}
SCENES = BARE | EVENINGS | CONVERTED | LETTERED


def lettering_of(scene):
    return lay_out_names(scene, 1, every=True)


def picture(name, shift=0.0, oversample=1, lettering=None):
    """The scene with its names, or with another `lettering`. `shift` is in pixels."""
    scene = SCENES[name]()
    scale = min(0.5, 800 / scene.sheet.width)
    area = Box(*(edge + shift / scale for edge in scene.sheet))

    def draw(painter):
        map_painter = MapPainter(scene)
        if name in BARE:
            map_painter.paint_paper(painter, area)
            if map_painter.ground.water:
                map_painter.paint_ground(painter, area)
            map_painter.paint_washes(painter, area, scene.marks)
            map_painter.paint_ink(painter, area, scene.marks)
        else:
            map_painter.paint(painter, area)
        if name in LETTERED:
            (lettering or lettering_of(scene)).paint(painter, area)

    return Image.fromarray(painted(draw, area, scale * oversample)[..., :3].astype(np.uint8)).reduce(oversample)


def _with_fog_of(reference, drawn, scene):
    """That release drew a veil in another way. `pens/fog` pins today's."""
    drawn, scale = drawn.copy(), drawn.width / scene.sheet.width
    for box in (Box(*mark.fog).grown(10) for mark in scene.marks if mark.fog and mark.drawn):
        patch = [round((edge - origin) * scale) for edge, origin in zip(box, scene.sheet[:2] * 2, strict=True)]
        drawn.paste(reference.crop(patch), patch)
    return drawn


def _blurred_pair(name, drawn, radius):
    with Image.open(FOLDER / f"{name}.png") as reference:
        if name.startswith("version-"):
            drawn = _with_fog_of(reference, drawn, SCENES[name]())
        return [np.asarray(one.filter(ImageFilter.GaussianBlur(radius)), np.int16) for one in (reference, drawn)]


def difference(name, drawn):
    """The share of the picture that is visibly unlike its reference."""
    unlike = False
    for radius, levels in BLURS.items():
        old, new = _blurred_pair(name, drawn, radius)
        unlike = unlike | (np.abs(old - new).max(axis=2) > levels)
    return float(unlike[8:-8, 8:-8].mean())


def worst_difference(name, drawn):
    """How many levels the picture is from its reference, where it is most unlike.

    Names are rounded to whole pixels, so a pixel is compared with the range of the nine round it in the other.
    """

    def beyond_range(one, other):
        near = [np.roll(other, (down, across), (0, 1)) for down in (-1, 0, 1) for across in (-1, 0, 1)]
        return np.maximum(np.min(near, axis=0) - one, one - np.max(near, axis=0))[8:-8, 8:-8].max()

    old, new = _blurred_pair(name, drawn, NAME_BLUR)
    return int(max(beyond_range(old, new), beyond_range(new, old)))


if __name__ == "__main__":
    start_headless()
    for name in SCENES:
        if not (path := FOLDER / f"{name}.png").exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            picture(name).save(path, optimize=True)
