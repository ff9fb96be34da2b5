"""Paints coats, and caches them as polygons that are ready to fill."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from indelible.drawing.geometry.lines import Floats, Ints, Lines, boxes, firsts_of, touching
from indelible.drawing.geometry.outlining import in_batches, outlined
from indelible.drawing.ground.piece import Finish
from indelible.drawing.pens.coats import PAPER, Coat
from indelible.drawing.style import Paint
from indelible.render.brush import Brush, Colour, qcolour
from indelible.worker import checkpoint
from indelible.world.palette import Palette
from indelible.world.stroke import Ink

_CACHE_BYTES = 14_000_000
# How much of a drained colour goes to grey, and how far it fades toward the paper.
_TO_GREY, _TO_PAPER = 0.78, 0.16
# How much red, green and blue each add to brightness.
_LUMA = (0.3, 0.59, 0.11)


class _ReadyCoat(NamedTuple):
    """A coat, ready to be filled."""

    at: NDArray[np.complex64]
    firsts: Ints
    counts: Ints
    boxes: Floats
    ink: str
    opacity: float
    even_odd: bool
    faint: bool


# Lines stay coats until the zoom is known, since they are outlined more finely close up.
_Layers = list[_ReadyCoat | Coat]


class _FillCache:
    """A least-recently-used cache of coats, limited by their size in bytes."""

    def __init__(self) -> None:
        self._layers: OrderedDict[Hashable, tuple[_Layers, int]] = OrderedDict()
        self._bytes = 0

    def get(self, key: Hashable) -> _Layers | None:
        if found := self._layers.get(key):
            self._layers.move_to_end(key)
        return found[0] if found else None

    def put(self, key: Hashable, layers: _Layers) -> None:
        size = 500 + sum(
            800 + (24 * len(layer.lines.at) if isinstance(layer, Coat) else layer.at.nbytes + 48 * len(layer.counts))
            for layer in layers
        )
        if self._layers.setdefault(key, (layers, size))[0] is layers:
            self._bytes += size
        while self._bytes > _CACHE_BYTES and len(self._layers) > 1:
            self._bytes -= self._layers.popitem(last=False)[1][1]


_cache = _FillCache()


def paint_coats(
    brush: Brush, key: Hashable, coats: Callable[[], Iterable[Coat]], palette: Palette, finish: Finish
) -> None:
    """Paints `coats()`, which is called only if nothing is cached under `key`."""
    layers = _cache.get(key)
    if layers is None:
        layers = []
        for coat in coats():
            if len(coat.lines.at) and coat.opacity:
                layers.append(coat if coat.form == "lines" else _ready(coat, coat.lines))
            checkpoint()
        _cache.put(key, layers)
    for number, layer in enumerate(layers):
        if layer.ink == PAPER and finish.see_through:
            continue
        fills = [layer] if isinstance(layer, _ReadyCoat) else _outlines(layer, (key, number), brush.tolerance)
        for fill in fills:
            seen = touching(fill.boxes, brush.area)
            if not len(seen):
                continue
            colour = colour_of(fill.ink, fill.opacity, palette, finish)
            at, firsts, counts = fill.at.astype(np.complex128), fill.firsts[seen], fill.counts[seen]
            if fill.even_odd:
                brush.region(at, firsts, counts, colour, smooth=not fill.faint)
            elif fill.faint:
                for row in range(len(seen)):
                    brush.region(at, firsts[row : row + 1], counts[row : row + 1], colour, smooth=False)
            else:
                brush.polygons(at, firsts, counts, [colour] * len(seen))


def _outlines(coat: Coat, key: Hashable, tolerance: float) -> list[_ReadyCoat]:
    """Outlines a coat of lines for one zoom, or takes that from the cache."""
    fills = _cache.get((key, tolerance))
    if fills is None:
        fills = []
        for lines in in_batches(coat.lines):
            at, counts, _ = outlined(lines, tolerance)
            fills.append(_ready(coat, Lines(at, lines.radius, counts)))
            checkpoint()
        _cache.put((key, tolerance), fills)
    return cast(list[_ReadyCoat], fills)


def _ready(coat: Coat, polygons: Lines) -> _ReadyCoat:
    at, _, counts = polygons
    even_odd = coat.form == "region"
    return _ReadyCoat(
        at.astype(np.complex64),
        firsts_of(counts),
        counts,
        boxes(at, counts),
        coat.ink,
        coat.opacity,
        even_odd,
        coat.faint,
    )


@lru_cache(1_024)
def colour_of(ink: str, opacity: float, palette: Palette, finish: Finish) -> Colour:
    """The colour and opacity to fill a coat with. An ink that is not opaque is painted in its tint."""
    if ink == PAPER:
        return palette.background, opacity * finish.opacity
    colour = ink if ink.startswith("#") else (palette.ink if opacity == 1 else palette.tint)(cast(Ink, ink))
    if finish.drained and not palette.has_one_ink:
        own, bare = (np.array(QColor(name).getRgb()[:3]) for name in (colour, palette.background))  # type: ignore[index]
        # The grey takes the paper's cast, so that it is sepia on parchment.
        grey = own @ _LUMA + (bare - bare.mean()) * 0.7
        own = own + (grey - own) * _TO_GREY
        colour = QColor(*(own + (bare - own) * _TO_PAPER).clip(0, 255).astype(int).tolist()).name()
    return colour, opacity * finish.opacity


def solid_colour(paint: Paint, palette: Palette) -> QColor:
    """A paint's colour at full opacity, for what is drawn with Qt's own pens."""
    return QColor(colour_of(paint.colour, 1.0, palette, Finish())[0])


def translucent_colour(paint: Paint, palette: Palette) -> QColor:
    """A paint's colour with its opacity, for what is drawn with Qt's own pens."""
    return qcolour(colour_of(paint.colour, paint.opacity, palette, Finish()))
