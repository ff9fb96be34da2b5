"""Colours the tiles of the landscape, caches their pixels, and paints them."""

from collections import OrderedDict
from itertools import product
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from indelible.drawing.landscape.cover import CELL, COUNTRYSIDE, TILE, Grid, Landscape, Tile
from indelible.drawing.landscape.survey import survey_of
from indelible.drawing.landscape.textures import FINEST, cut, fine
from indelible.drawing.style import MapStyle
from indelible.render.brush import Brush
from indelible.render.fills import translucent_colour
from indelible.worker import checkpoint

_CACHE_BYTES = 5_000_000
# A pixel of the landscape is at least this many of the device's.
_LEAST_PIXELS = 1.3
# The most pixels that an SVG or a PDF embeds for one map.
_MOST_EMBEDDED = 1_200_000
# How much light and shade come from the lie of the land, and how much from its ridges.
_SLOPE_LIGHT, _RIDGE_LIGHT = 1.8, 0.62

# Red, green, blue and opacity, each from 0 to 1.
_Pigment = tuple[float, float, float, float]
_Pixels = NDArray[np.uint32]


class _Palette(NamedTuple):
    """The landscape's roles, each under its name in the style file."""

    open_land: _Pigment
    town_land: _Pigment
    dry_land: _Pigment
    green_land: _Pigment
    wet_land: _Pigment
    high_land: _Pigment
    strand: _Pigment
    sea_depths: _Pigment
    slope_light: _Pigment
    slope_shade: _Pigment
    grain: _Pigment

    @classmethod
    def of(cls, style: MapStyle) -> "_Palette":
        return cls._make(translucent_colour(style.paint(role), style.palette).getRgbF() for role in cls._fields)


class _PixelCache:
    """A least-recently-used cache of coloured tiles, limited by their size in bytes."""

    def __init__(self) -> None:
        self._tiles: OrderedDict[tuple[Tile, MapStyle, _Palette, int], _Pixels] = OrderedDict()
        self._bytes = 0

    def pixels(self, tile: Tile, style: MapStyle, palette: _Palette, step: int) -> _Pixels:
        key = tile, style, palette, step
        if (pixels := self._tiles.pop(key, None)) is None:
            pixels = _coloured(tile, palette, step)
            self._bytes += pixels.nbytes
        self._tiles[key] = pixels
        while self._bytes > _CACHE_BYTES and len(self._tiles) > 1:
            self._bytes -= self._tiles.popitem(last=False)[1].nbytes
        return pixels


_cache = _PixelCache()


def paint_landscape(brush: Brush, landscape: Landscape, style: MapStyle) -> None:
    """Paints the tiles in the brush's area as one image, so that no seam can show between them."""
    palette, step = _Palette.of(style), _step_for(brush)
    if landscape.is_bare or not any(pigment[3] for pigment in palette):
        return
    # A little more than the area, since smoothing looks at the next pixel.
    area = brush.area.grown(step / 2).clipped(landscape.sheet)
    if area.width <= 0 or area.height <= 0:
        return
    left, top = (floor(edge / step) for edge in area[:2])
    right, bottom = (ceil(edge / step) for edge in area[2:])
    image = QImage(right - left, bottom - top, QImage.Format.Format_ARGB32_Premultiplied)
    whole, side = np.frombuffer(image.bits(), np.uint32).reshape(bottom - top, -1), TILE // step
    for row, column in product(range(top // side, ceil(bottom / side)), range(left // side, ceil(right / side))):
        pixels = _cache.pixels(landscape.tile(column, row), style, palette, step)
        x, y = column * side - left, row * side - top
        whole[max(y, 0) : y + side, max(x, 0) : x + side] = pixels[
            max(-y, 0) : bottom - top - y, max(-x, 0) : right - left - x
        ]
        checkpoint()
    brush.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    brush.painter.drawImage(QRectF(left * step, top * step, image.width() * step, image.height() * step), image)
    checkpoint()


def _step_for(brush: Brush) -> int:
    """The side of the landscape's pixels, in map units."""
    area, step = brush.area, FINEST
    least = _LEAST_PIXELS / brush.scale if brush.raster else (area.width * area.height / _MOST_EMBEDDED) ** 0.5
    while step < min(least, CELL):
        step *= 2
    return step


def _coloured(tile: Tile, palette: _Palette, step: int) -> _Pixels:
    """A tile's pixels, as premultiplied ARGB. Colours are laid cell by cell, and light and grain pixel by pixel."""
    survey, side = survey_of(tile), TILE // step
    land = survey.land * tile.is_land
    colour = np.zeros((4, *land.shape), np.float32)
    for pigment, share in (
        (palette.open_land if tile.kind in COUNTRYSIDE else palette.town_land, land),
        (palette.dry_land, survey.dryness * survey.land),
        (palette.green_land, survey.moisture * survey.land),
        (palette.wet_land, survey.marsh * survey.land),
        (palette.high_land, survey.height),
        (palette.strand, survey.strand * tile.wetness),
        (palette.sea_depths, survey.depth * tile.wetness),
    ):
        _lay(colour, pigment, share)
    layers = _enlarged(np.concatenate([colour, [survey.slope, survey.ruggedness]]), CELL // step)
    colour, (slope, ruggedness) = layers[:4], layers[4:]
    ridges, grain = cut(fine(step), tile.column * side, tile.row * side, side)
    # Pigment settles unevenly, and there is more grain where there is more of it.
    _lay(colour, palette.grain, (0.4 + 0.3 * grain).clip(0, 1) * colour[3])
    if ruggedness.any() or slope.any():
        light = np.tanh(_SLOPE_LIGHT * slope + _RIDGE_LIGHT * ruggedness * ridges)
        _lay(colour, palette.slope_light, light.clip(0, 1))
        _lay(colour, palette.slope_shade, (-light).clip(0, 1))
    red, green, blue, alpha = (colour * 255 + 0.5).astype(np.int32).view(np.uint32)
    return np.asarray(alpha << 24 | red << 16 | green << 8 | blue, np.uint32)


def _lay(colour: Grid, pigment: _Pigment, share: Grid) -> None:
    """Lays a share of a pigment over premultiplied colours, in place."""
    opacity = share * pigment[3]
    for channel, level in zip(colour, (*pigment[:3], 1.0), strict=True):
        channel += (level - channel) * opacity


def _enlarged(layers: Grid, times: int) -> Grid:
    """Interpolates layers of cells, and drops the border that makes them meet their neighbours'."""
    at = (np.arange((layers.shape[1] - 2) * times) + 0.5) / times + 0.5
    before, share = at.astype(np.intp), (at % 1).astype(np.float32)
    for _ in range(2):
        # Each pass works on whole rows, which is quickest, and in place.
        turned = np.ascontiguousarray(layers.swapaxes(1, 2))
        layers = np.diff(turned, axis=1).take(before, 1)
        layers *= share[:, None]
        layers += turned.take(before, 1)
    return layers
