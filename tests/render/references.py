"""Small reference pictures, which pin how the map looks.

`python -m tests.render.references` writes those that are missing. To change a look on purpose, delete its picture
first. Pictures under `version-1` show what released files look like, and are never remade.
"""

from functools import partial
from pathlib import Path
from typing import get_args

import numpy as np
from PIL import Image, ImageFilter

from indelible.drawing.catalogue import KINDS, pen_info
from indelible.drawing.pens.registry import PENS
from indelible.drawing.stamps import stamped
from indelible.games.viewpoint import scene_of as scene_of_table
from indelible.render.fonts import start_headless
from indelible.session.storage.reading import read_table
from indelible.world.marks import Mark, Paper
from indelible.world.stroke import Box, Ink
from tests.drawing.ground import evenings
from tests.render.drawn import pixels, ring, scene_of, stroke

FOLDER = Path(__file__).parent / "references"
FIXTURES = Path(__file__).parents[1] / "session" / "fixtures" / "version-1"
FIRST_PENS = ("pen", "coast", "river", "road", "border", "wall", "ridge", "forest")
FIRST_STAMPS = ("castle", "volcano", "wolf", "ship", "compass", "windmill")

# Antialiasing moves an edge by a fraction of a pixel, which a blur of each radius spreads below so many levels of 255.
# The narrow blur sees a line that moved, and the wide one a faint change in a wash.
BLURS = {1.2: 16, 6: 3}
# The share of a picture that may differ by more.
ALLOWED = 0.006


def _pen(pen):
    x = np.linspace(60, 740, 80)
    line = np.column_stack([x, 130 + 45 * np.sin(x / 90)])
    return scene_of(stroke(line, pen, seed=7), stroke(ring(400, 410, 125), pen, seed=8, ink="rust"))


def _washes():
    spots = [(110 + 190 * (n % 4), 170 + 260 * (n // 4)) for n in range(len(get_args(Ink)))]
    inks = zip(get_args(Ink), spots, strict=True)
    return scene_of(*(stroke(ring(*at, 105), "wash", ink=ink, seed=at[0]) for ink, at in inks))


def _stamps():
    return scene_of(*(stamped(id, 140 + 260 * (n % 3), 160 + 280 * (n // 3), 220) for n, id in enumerate(FIRST_STAMPS)))


def _paper(paper):
    lines = (stroke([(80, 70 * n), (720, 70 * n + 20)], ink=ink, width=12) for n, ink in enumerate(get_args(Ink), 1))
    return scene_of(*lines, stroke(ring(400, 300, 170), "wash", ink="sea"), paper=paper)


def _standing_and_ruined(strokes, **more):
    """The strokes on the left, and their ruins on the right."""
    moved = [one.moved((1, 0, 0, 1, 400, 0)) for one in strokes]
    marks = [Mark(n, "", (one,), edition=2) for n, one in enumerate([*strokes, *moved], 1)]
    ruins = [Mark(mark.id + len(moved), "", (), changes=mark.id, change="ruined") for mark in marks[len(moved) :]]
    return scene_of(marks=(*marks, *ruins), **more)


def _second_pen(pen, paper=None):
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


def _stored(folder, name):
    return scene_of_table(read_table(folder / f"{name}.indelible"))


SCENES = {
    **{f"version-1/{pen}": partial(_pen, pen) for pen in FIRST_PENS},
    "version-1/washes": _washes,
    "version-1/stamps": _stamps,
    **{f"version-1/paper-{paper}": partial(_paper, paper) for paper in get_args(Paper)},
    **{f"version-1/{name}": partial(_stored, FIXTURES, name) for name in ("three-ages", "quiet-year")},
    # Written by the first release's `indelible sample`.
    "version-1/sample": partial(_stored, FOLDER / "version-1", "sample"),
    **{f"pens/{pen}": partial(_second_pen, pen) for pen in (*PENS, "pen", "dotted")},
    **{f"pens/{pen}-night": partial(_second_pen, pen, "night") for pen in ("oldtown", "towers", "avenue")},
    "pens/ruined-drawings": _ruined_drawings,
    **{
        f"ground/{scene.__name__}": scene for scene in (evenings.world, evenings.village, evenings.city, evenings.stars)
    },
}


def picture(name, shift=0.0, oversample=1):
    """The scene without its names, whose shapes belong to the font engine. `shift` is in pixels."""
    scene = SCENES[name]()
    scale = min(0.5, 800 / scene.sheet.width)
    area = Box(*(edge + shift / scale for edge in scene.sheet))
    drawn = Image.fromarray(pixels(scene, area, scale * oversample)[..., :3].astype(np.uint8))
    return drawn.reduce(oversample)


def difference(name, drawn):
    """The share of the picture that is visibly unlike its reference."""
    unlike = False
    with Image.open(FOLDER / f"{name}.png") as kept:
        for radius, levels in BLURS.items():
            old, new = (np.asarray(one.filter(ImageFilter.GaussianBlur(radius)), int) for one in (kept, drawn))
            unlike = unlike | (np.abs(old - new).max(axis=2) > levels)
    return float(unlike[8:-8, 8:-8].mean())


if __name__ == "__main__":
    start_headless()
    for name in SCENES:
        if not (path := FOLDER / f"{name}.png").exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            picture(name).save(path, optimize=True)
