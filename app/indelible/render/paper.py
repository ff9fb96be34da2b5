"""The sheet itself. Its toning and flecks are few and smooth, so they cost little to paint or to compress."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QLinearGradient

from indelible.render.brush import Brush, Colour, Steps, meet, qcolour, rect, touching
from indelible.world.coats import chance
from indelible.world.lines import Floats, Spots, boxes
from indelible.world.marks import Paper
from indelible.world.palette import PAPERS
from indelible.world.stroke import Box

_EDGES: dict[Paper, Colour] = {"parchment": ("#a9762e", 0.2), "night": ("#03040c", 0.42)}
_FLECKS: dict[Paper, Colour] = {"parchment": ("#8a6a3a", 0.13), "night": ("#c8d2ff", 0.26)}
_EDGE_DEPTH = 190.0
# There is one fleck somewhere in each square of this side.
_FLECK_CELL = 120.0
_CORNERS = 6


def sheet_steps(brush: Brush, sheet: Box, paper: Paper) -> Steps:
    brush.painter.fillRect(rect(brush.area), QColor(PAPERS[paper]))
    if paper in _EDGES:
        _tone_edges(brush, sheet, _EDGES[paper])
        at, around = _flecks(sheet, fibres=paper == "parchment")
        seen = touching(around, brush.area)
        counts = np.full(len(seen), _CORNERS)
        yield from brush.polygons(at, seen * _CORNERS, counts, around[seen], [_FLECKS[paper]] * len(seen))
    yield


def _tone_edges(brush: Brush, sheet: Box, colour: Colour) -> None:
    whole, inner = sheet.grown(2 / brush.scale), sheet.grown(-_EDGE_DEPTH)
    for strip, edge, clear in (
        (whole._replace(right=inner.left), QPointF(sheet.left, 0), QPointF(inner.left, 0)),
        (whole._replace(left=inner.right), QPointF(sheet.right, 0), QPointF(inner.right, 0)),
        (whole._replace(bottom=inner.top), QPointF(0, sheet.top), QPointF(0, inner.top)),
        (whole._replace(top=inner.bottom), QPointF(0, sheet.bottom), QPointF(0, inner.bottom)),
    ):
        if meet(strip, brush.area):
            fade = QLinearGradient(edge, clear)
            for share in (0, 0.12, 0.3, 0.6, 1):
                fade.setColorAt(share, qcolour((colour[0], colour[1] * (1 - share) ** 3)))
            brush.painter.fillRect(rect(strip), fade)


@lru_cache(2)
def _flecks(sheet: Box, fibres: bool) -> tuple[Spots, Floats]:
    """Fibres, or the faintest stars. They are tied to the map, so adding paper leaves them where they were."""
    left, top, right, bottom = np.array(sheet) // _FLECK_CELL
    cells = (np.arange(left, right + 1) + 1j * np.arange(top, bottom + 1)[:, None]).reshape(-1, 1)
    x, y, size, turn = (chance(salt, cells.real * 10_007 + cells.imag) for salt in range(4))
    shape = np.exp(2j * np.pi * np.arange(_CORNERS) / _CORNERS)
    if fibres:
        shape = shape.real * (1.5 + 11 * size**3) + 1j * (0.9 * shape.imag + 3 * (size * shape.real) ** 2)
    else:
        shape = shape * (0.8 + 1.3 * size**3)
    at = ((cells + x + 1j * y) * _FLECK_CELL + shape * np.exp(2j * np.pi * turn)).ravel()
    return at, boxes(at, np.full(len(cells), _CORNERS))
