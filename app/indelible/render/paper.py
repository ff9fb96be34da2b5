"""Paints the paper: its colour, darker edges and flecks. They are few and flat, so they compress well."""

from functools import cache, lru_cache

import numpy as np
from PySide6.QtGui import QColor, QPainter

from indelible.drawing.geometry.lines import Floats, Points, boxes, touching
from indelible.drawing.geometry.noise import hashed_random
from indelible.drawing.ground.piece import Finish
from indelible.drawing.style import MapStyle, Paint
from indelible.render.brush import Brush, meet, rect
from indelible.render.fills import colour_of, solid_colour
from indelible.worker import checkpoint
from indelible.world.palette import Palette
from indelible.world.stroke import Box

_EDGE_DEPTH, _EDGE_BANDS = 240.0, 20
# There is one fleck somewhere in each square of this side.
_FLECK_CELL = 120.0
_CORNERS = 6


def paint_sheet(brush: Brush, sheet: Box, style: MapStyle) -> None:
    _paint_tone(brush, sheet, style)
    checkpoint()
    for role in ("paper_fibre", "paper_speck"):
        if (paint := style.paint(role)).shows:
            at, around = _flecks(sheet, fibres=role == "paper_fibre")
            seen = touching(around, brush.area)
            colour = colour_of(paint.colour, paint.opacity, style.palette, Finish())
            brush.polygons(at, seen * _CORNERS, np.full(len(seen), _CORNERS), [colour] * len(seen))


def _paint_tone(brush: Brush, sheet: Box, style: MapStyle) -> None:
    """Fills the paper, and darkens its edges in flat bands. A gradient is slower, and gives odd hues."""
    painter = brush.painter
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillRect(rect(brush.area), QColor(style.palette.background))
    for depth, beyond, colour in _edge_bands(style.palette, style.paint("paper_edge")):
        inner, outer = sheet.grown(-depth), sheet.grown(2 / brush.scale - beyond)
        strips = [
            outer._replace(right=inner.left),
            outer._replace(left=inner.right),
            outer._replace(bottom=inner.top),
            outer._replace(top=inner.bottom),
        ]
        for strip in strips:
            if meet(strip, brush.area):
                painter.fillRect(rect(strip), colour)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


@cache
def _edge_bands(palette: Palette, paint: Paint) -> list[tuple[float, float, QColor]]:
    """The bands from the inside out: how far each one's inner and outer sides are from the edge, and its colour."""
    if not paint.shows:
        return []
    ends = QColor(palette.background), solid_colour(paint, palette)
    middle, edge = (np.array(colour.getRgb()[:3]) for colour in ends)  # type: ignore[index]
    shares = np.linspace(0, 1, _EDGE_BANDS + 1)
    depths = (_EDGE_DEPTH * (1 - shares**0.4)).tolist()
    colours = np.rint(middle + (edge - middle) * paint.opacity * shares[1:, None]).astype(int).tolist()
    return [(depths[n], depths[n + 1], QColor(*colour)) for n, colour in enumerate(colours)]


@lru_cache(2)
def _flecks(sheet: Box, fibres: bool) -> tuple[Points, Floats]:
    """The polygons of fibres or round specks, and their boxes. Adding paper leaves them where they were."""
    left, top, right, bottom = np.array(sheet) // _FLECK_CELL
    cells = (np.arange(left, right + 1) + 1j * np.arange(top, bottom + 1)[:, None]).reshape(-1, 1)
    x, y, size, turn = (hashed_random(salt, cells.real * 10_007 + cells.imag) for salt in range(4))
    shape = np.exp(2j * np.pi * np.arange(_CORNERS) / _CORNERS)
    if fibres:
        shape = shape.real * (1.5 + 11 * size**3) + 1j * (0.9 * shape.imag + 3 * (size * shape.real) ** 2)
    else:
        shape = shape * (0.8 + 1.3 * size**3)
    at = ((cells + x + 1j * y) * _FLECK_CELL + shape * np.exp(2j * np.pi * turn)).ravel()
    return at, boxes(at, np.full(len(cells), _CORNERS))
