"""Small maps, and their pixels."""

import numpy as np
from PySide6.QtGui import QImage, QPainter

from indelible.drawing.ground.piece import Finish
from indelible.drawing.style import MapStyle
from indelible.render.brush import brush_on
from indelible.render.ink import paint_each, paint_strokes
from indelible.render.painter import MapPainter
from indelible.world.marks import Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Stroke, pack

SHEET = Box(0, 0, 800, 600)


def stroke(points, pen="pen", **more):
    return Stroke(pack(points), pen=pen, **more)


def ring(x, y, radius, share=1.0, count=60):
    turn = np.linspace(0, 2 * np.pi * share, count)
    return np.column_stack([x + radius * np.cos(turn), y + radius * np.sin(turn)])


def scene_of(*strokes, **more):
    """A Mark for each stroke, on plain paper."""
    marks = tuple(Mark(number, "", (one,)) for number, one in enumerate(strokes, 1))
    return Scene(**{"sheet": SHEET, "paper": "plain", "marks": marks, **more})


def array(image):
    """Rows of red, green, blue and alpha."""
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4).astype(int)


def painted(draw, area=SHEET, scale=1.0):
    image = QImage(round(area.width * scale), round(area.height * scale), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-area.left, -area.top)
        draw(painter)
    return array(image)


def pixels(scene, area=SHEET, scale=1.0, paper=True):
    return painted(lambda painter: MapPainter(scene).paint(painter, area, paper=paper), area, scale)


def cover(*strokes, scale=1.0):
    """How much of the strokes' own ink lies on each pixel, from 0 to 1. The sea, scatter and frame are left out."""
    scene = scene_of(*strokes)
    map_painter = MapPainter(scene)

    def draw(painter):
        map_painter.paint_washes(painter, SHEET, scene.marks)
        map_painter.paint_ink(painter, SHEET, scene.marks)

    return painted(draw, scale=scale)[..., 3] / 255


def line_cover(one, scale=1.0):
    """As `cover`, for a plain line without the colour inside it."""

    def draw(painter):
        with brush_on(painter) as brush:
            paint_each(brush, [(one, Finish())], MapStyle(paper="plain"))

    return painted(draw, scale=scale)[..., 3] / 255


def cover_alone(*strokes):
    """As `cover`, for strokes that are on no map, as in a swatch."""
    return painted(lambda painter: paint_strokes(painter, strokes, MapStyle(paper="plain")))[..., 3] / 255
