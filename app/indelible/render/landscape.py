"""Colours the tiles of the landscape, caches their pixels, and paints them."""

from collections import OrderedDict
from itertools import product, starmap
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from indelible.drawing.landscape.cover import CELL, COUNTRYSIDE, TILE, Grid, Landscape, Tile
from indelible.drawing.landscape.survey import Survey, surveys_of
from indelible.drawing.landscape.textures import FINEST, cut, fine
from indelible.drawing.style import MapStyle
from indelible.render.brush import Brush
from indelible.render.fills import translucent_colour
from indelible.worker import checkpoint

_CACHE_BYTES = 5_000_000
# Tiles are worked out in squares of this many a side.
_BLOCK = 4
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

    def pixels(self, tiles: list[Tile], style: MapStyle, palette: _Palette, step: int) -> dict[Tile, _Pixels]:
        found = {}
        for tile in tiles:
            if (key := (tile, style, palette, step)) in self._tiles:
                self._tiles.move_to_end(key)
                found[tile] = self._tiles[key]
        new = [tile for tile in tiles if tile not in found]
        for tile, survey in zip(new, surveys_of(new), strict=True):
            checkpoint()
            found[tile] = pixels = _coloured(tile, survey, palette, step)
            if self._tiles.setdefault((tile, style, palette, step), pixels) is pixels:
                self._bytes += pixels.nbytes
            while self._bytes > _CACHE_BYTES:
                self._bytes -= self._tiles.popitem(last=False)[1].nbytes
        return found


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
    columns, rows = range(left // side, ceil(right / side)), range(top // side, ceil(bottom / side))
    for down, across in product(range(0, len(rows), _BLOCK), range(0, len(columns), _BLOCK)):
        tiles = list(starmap(landscape.tile, product(columns[across:][:_BLOCK], rows[down:][:_BLOCK])))
        for tile, pixels in _cache.pixels(tiles, style, palette, step).items():
            x, y = tile.column * side - left, tile.row * side - top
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


def _coloured(tile: Tile, survey: Survey, palette: _Palette, step: int) -> _Pixels:
    """A tile's pixels, as premultiplied ARGB. Colours are laid cell by cell, and light and grain pixel by pixel."""
    land, side = survey.land * tile.is_land, TILE // step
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
    ridges, grain = cut(fine(step), tile.column * side, tile.row * side, side, side)
    # Pigment settles unevenly, and there is more grain where there is more of it.
    _lay(colour, palette.grain, (0.4 + 0.3 * grain).clip(0, 1) * colour[3])
    if ruggedness.any() or slope.any():
        light = np.tanh(_SLOPE_LIGHT * slope + _RIDGE_LIGHT * ruggedness * ridges)
        _lay(colour, palette.slope_light, light.clip(0, 1))
        _lay(colour, palette.slope_shade, (-light).clip(0, 1))
    colour *= 255
    colour += 0.5
    red, green, blue, alpha = colour.astype(np.int32).view(np.uint32)
    return np.asarray(alpha << 24 | red << 16 | green << 8 | blue, np.uint32)


def _lay(colour: Grid, pigment: _Pigment, share: Grid) -> None:
    """Lays a share of a pigment over premultiplied colours, in place."""
    change = np.array([*pigment[:3], 1], np.float32)[:, None, None] - colour
    change *= share * pigment[3]
    colour += change


def _enlarged(layers: Grid, times: int) -> Grid:
    """Interpolates layers of cells, and drops the border that makes them meet their neighbours'."""
    shares = (np.arange(times, dtype=np.float32) + 0.5 * (1 + times % 2)) / times
    for _ in range(2):
        # Each pass works on whole rows, which is quickest.
        turned = np.ascontiguousarray(layers.swapaxes(1, 2))[:, :, None]
        between = (turned[:, 1:] - turned[:, :-1]) * shares[:, None]
        between += turned[:, :-1]
        layers = between.reshape(len(layers), -1, turned.shape[3])[:, times // 2 :][:, : (turned.shape[1] - 2) * times]
    return layers
