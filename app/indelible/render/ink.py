"""Paints strokes. Plain pen lines are outlined afresh, many at once; the rest are worked out once and remembered."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from threading import Lock
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from indelible.drawing.geometry.lines import (
    Floats,
    Lines,
    Spots,
    Whole,
    boxes,
    firsts_of,
    places,
    thinned,
    touching,
    travelled,
)
from indelible.drawing.geometry.nib import curved, outlines, pen_lines
from indelible.drawing.pens import looks
from indelible.drawing.pens.coats import PAPER, Coat
from indelible.drawing.pens.setting import Setting
from indelible.drawing.style import MapStyle
from indelible.render.brush import Brush, Colour, Steps
from indelible.world.marks import Paper
from indelible.world.palette import GLOW, PAPERS, ink_colour, tint_colour
from indelible.world.stroke import POINT_BYTES, Ink, Stroke

GLOW_REACH = 11.0
_GLOWS = ((GLOW_REACH, 0.2), (5.5, 0.42))
_GLOWING_AT_ONCE = 16
# Points outlined in one go: enough to make up for numpy's overheads, few enough for one step.
_BATCH = 4_000
# Qt's rasteriser slows down, and in the end gives up, on a polygon with too many edges across one row of pixels.
# So a line that is many times longer than it is across is cut shorter.
_PIECE = 1_500
_TANGLED, _TANGLED_PIECE, _TANGLED_LENGTH = 8, 100, 1_500.0
_REMEMBERED_BYTES = 8_000_000


class _Fill(NamedTuple):
    """A coat, ready to be filled."""

    at: NDArray[np.complex64]
    firsts: Whole
    counts: Whole
    boxes: Floats
    ink: str
    opacity: float
    together: bool


class _FillCache:
    """The fills that were used last, up to a number of bytes."""

    def __init__(self) -> None:
        self._fills: OrderedDict[Hashable, list[_Fill]] = OrderedDict()
        self._bytes = 0
        self._lock = Lock()

    def recall(self, key: Hashable) -> list[_Fill] | None:
        with self._lock:
            if key in self._fills:
                self._fills.move_to_end(key)
            return self._fills.get(key)

    def keep(self, key: Hashable, fills: list[_Fill]) -> None:
        with self._lock:
            if self._fills.setdefault(key, fills) is fills:
                self._bytes += self._size(fills)
            while self._bytes > _REMEMBERED_BYTES and len(self._fills) > 1:
                self._bytes -= self._size(self._fills.popitem(last=False)[1])

    @staticmethod
    def _size(fills: list[_Fill]) -> int:
        return 500 + sum(800 + fill.at.nbytes + 48 * len(fill.counts) for fill in fills)


_cache = _FillCache()


def ink_steps(brush: Brush, strokes: Iterable[tuple[Stroke, float] | None], style: MapStyle) -> Steps:
    """Paints strokes in order, each at its opacity. None stands for time that went on finding them."""
    batch: list[Stroke] = []
    colours: list[Colour] = []
    size, paper, setting = 0, style.paper, Setting(style)
    for found in strokes:
        if found is None:
            yield
            continue
        stroke, opacity = found
        if stroke.pen == "pen":
            batch.append(stroke)
            colours.append((ink_colour(stroke.ink, paper), opacity))
            size += len(stroke.packed)
            if size < _BATCH * POINT_BYTES:
                continue
        if batch:
            yield from _pen_steps(brush, pen_lines(batch), colours)
            batch, colours, size = [], [], 0
        if stroke.pen != "pen":
            yield from coat_steps(brush, (stroke, style), partial(looks.coats_in, stroke, setting), paper, opacity)
    if batch:
        yield from _pen_steps(brush, pen_lines(batch), colours)


def coat_steps(brush: Brush, key: Hashable, coats: Callable[[], Iterable[Coat]], paper: Paper, opacity: float) -> Steps:
    """Paints `coats()`, which is remembered under `key`. A coat that lets the paper through is thinned with water."""
    fills = _cache.recall(key) or _cache.recall((key, brush.tolerance))
    if fills is None:
        fills = []
        for coat in coats():
            yield
            for lines in [coat.lines] if coat.form != "lines" else _in_batches(coat.lines):
                if len(lines.at):
                    fills.append(_fill(coat._replace(lines=lines), brush.tolerance))
                    yield
        # Only lines are outlined more finely close up, so a wash serves every zoom.
        _cache.keep(key if fills and all(fill.together for fill in fills) else (key, brush.tolerance), fills)
    for fill in fills:
        seen = touching(fill.boxes, brush.area)
        if not len(seen):
            continue
        colour = _pigment(fill, paper), fill.opacity * opacity
        at, firsts, counts = fill.at.astype(np.complex128), fill.firsts[seen], fill.counts[seen]
        if fill.together:
            brush.region(at, firsts, counts, colour)
            yield
        else:
            yield from brush.polygons(at, firsts, counts, fill.boxes[seen], [colour] * len(seen))


def _pigment(fill: _Fill, paper: Paper) -> str:
    if fill.ink == PAPER:
        return PAPERS[paper]
    if fill.ink.startswith("#"):
        return fill.ink
    return (ink_colour if fill.opacity == 1 else tint_colour)(cast(Ink, fill.ink), paper)


def glow_steps(brush: Brush, strokes: Sequence[Stroke]) -> Steps:
    """The gold beneath wet ink."""
    for first in range(0, len(strokes), _GLOWING_AT_ONCE):
        lines = looks.spines(strokes[first : first + _GLOWING_AT_ONCE])
        for batch in _in_batches(lines):
            yield
            pieces = _in_pieces(thinned(curved(batch, brush.tolerance), brush.tolerance * 3))[0]
            for reach, opacity in _GLOWS:
                at, counts = outlines(pieces._replace(radius=pieces.radius + reach), brush.tolerance * 2)
                yield from _seen_steps(brush, at, counts, [(GLOW, opacity)] * len(counts))


def _pen_steps(brush: Brush, lines: Lines, colours: list[Colour]) -> Steps:
    at, counts, owners = _outlined(lines, brush.tolerance)
    yield
    yield from _seen_steps(brush, at, counts, [colours[owner] for owner in owners.tolist()])


def _seen_steps(brush: Brush, at: Spots, counts: Whole, colours: list[Colour]) -> Steps:
    around = boxes(at, counts)
    seen = touching(around, brush.area)
    yield from brush.polygons(at, firsts_of(counts)[seen], counts[seen], around[seen], [colours[n] for n in seen])


def _outlined(lines: Lines, tolerance: float) -> tuple[Spots, Whole, Whole]:
    """Polygons, how many points each has, and which line each belongs to."""
    pieces, owners = _in_pieces(thinned(curved(lines, tolerance), tolerance * 1.5))
    return *outlines(pieces, tolerance), owners


def _in_pieces(lines: Lines) -> tuple[Lines, Whole]:
    """Long lines as shorter ones that share their ends, and which line each came from."""
    owners = np.arange(len(lines.counts))
    far = travelled(lines.at)
    lengths = far[lines.lasts] - far[lines.firsts]
    if lengths.max() < _TANGLED_LENGTH and lines.counts.max() <= _TANGLED_PIECE:
        return lines, owners
    around = boxes(lines.at, lines.counts)
    tangled = lengths > _TANGLED * (around[:, 2:] - around[:, :2]).sum(axis=1)
    short = (lines.counts * _TANGLED_LENGTH / (lengths + 1)).clip(1, _TANGLED_PIECE).astype(np.intp)
    longest = np.where(tangled, short, _PIECE)
    pieces = np.maximum(lines.counts - 2, 0) // longest + 1
    owners = owners.repeat(pieces)
    skipped = places(pieces) * longest[owners]
    counts = np.minimum(lines.counts[owners] - skipped, longest[owners] + 1)
    source = (lines.firsts[owners] + skipped).repeat(counts) + places(counts)
    return Lines(lines.at[source], lines.radius[source], counts), owners


def _in_batches(lines: Lines) -> Iterator[Lines]:
    batches = lines.firsts // _BATCH
    for batch in dict.fromkeys(batches.tolist()):
        yield lines.chosen(batches == batch)


def _fill(coat: Coat, tolerance: float) -> _Fill:
    at, counts = _outlined(coat.lines, tolerance)[:2] if coat.form == "lines" else (coat.lines.at, coat.lines.counts)
    firsts = firsts_of(counts)
    return _Fill(
        at.astype(np.complex64), firsts, counts, boxes(at, counts), coat.ink, coat.opacity, coat.form == "region"
    )
