"""The area that a ruin or a flood covers, and the scorched ground that a ruin leaves."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import grown, only_area, rings_of
from indelible.drawing.geometry.lines import rows
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.exact import exact_area
from indelible.drawing.pens.scenery.context import PenContext
from indelible.drawing.pens.scenery.outline import natural_area, warped
from indelible.drawing.pens.surroundings import Surroundings
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Stroke

# In widths of the stroke: half the band that a line or a click covers, and how far in each layer of ash begins.
_BAND = 12
_LAYERS = (0, 2, 5, 10)
# In the same unit: the length and height of the waves along its edge.
_RAGS = ((34, 4.5), (11, 2.2), (4, 0.8))
_CINDER = np.exp(2j * np.pi * np.arange(5) / 5)


@lru_cache(512)
def disaster_area(stroke: Stroke) -> BaseGeometry:
    """What a loop encloses, or a band along a line, with a ragged edge."""
    if stroke.exact:
        return exact_area(stroke)
    area, start = natural_area(stroke, _BAND), complex(*stroke.points[0, :2])
    room = min(1, area.area**0.5 / (60 * stroke.width))
    for number, (wave, height) in enumerate(_RAGS, 1):
        area = warped(area, stroke.seed + 20 * number, start, wave * stroke.width, room * height * stroke.width)
    return only_area(area)


def scorch_coats(stroke: Stroke, water: BaseGeometry, style: MapStyle) -> Iterator[Coat]:
    """Draws ash that deepens toward the middle, and cinders."""
    area, ctx = disaster_area(stroke), PenContext(stroke, Surroundings(style))
    for inset, paint in zip(_LAYERS, style.paint("ash", stroke.ink).layers, strict=True):
        layer = grown(area, -inset * ctx.w) if inset else area
        yield coat(rings_of(layer - water), paint, "region", faint=inset > 0)
    at, keys = ctx.lattice(area - water, 5 * ctx.w, 4 * ctx.w, limit=1_500, loose=0.5)
    sizes = ctx.w * (0.15 + 0.4 * ctx.random(1, keys) ** 3)
    lumps = 0.6 + 0.8 * ctx.random(2, keys[:, None] + np.arange(len(_CINDER)))
    yield coat(rows(at[:, None] + sizes[:, None] * lumps * _CINDER), style.paint("cinder", stroke.ink), "patches")
