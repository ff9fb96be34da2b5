"""Paints strokes by themselves. Plain pen lines are outlined afresh, many at once; the rest are remembered."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from indelible.drawing.geometry.curves import respaced
from indelible.drawing.geometry.lines import Ints, Points, around, boxes, firsts_of, rows, thinned, touching
from indelible.drawing.geometry.nib import curved, outlines
from indelible.drawing.geometry.outlining import BATCH, in_batches, in_pieces, outlined
from indelible.drawing.ground.alone import finished_coats, glow_lines
from indelible.drawing.ground.piece import Finish
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.colouring import colouring, colours_doodles
from indelible.drawing.pens.extents import extents
from indelible.drawing.pens.plain import plain_lines
from indelible.drawing.ranks import without_outgrown
from indelible.drawing.style import MapStyle
from indelible.render.brush import Brush, Colour, brush_on
from indelible.render.fills import colour_of, paint_coats
from indelible.world.palette import GLOW
from indelible.world.stroke import POINT_BYTES, SYMBOLS, Box, Stroke

GLOW_REACH = 11.0
_GLOWS = ((GLOW_REACH, 0.2), (5.5, 0.42))
_GLOWING_AT_ONCE = 16
_BEADS, _BEADS_APART = ((GLOW_REACH, 0.35), (6.0, 0.95)), 44.0


def paint_each(brush: Brush, strokes: Iterable[tuple[Stroke, Finish]], style: MapStyle) -> None:
    """Paints strokes in order, each with its finish, and with no ground around them."""
    batch: list[Stroke] = []
    finishes: list[Finish] = []
    size = 0
    for stroke, finish in strokes:
        if plain := stroke.pen == "pen" and not finish.ruined:
            batch.append(stroke)
            finishes.append(finish)
            size += len(stroke.packed)
            if size < BATCH * POINT_BYTES:
                continue
        if batch:
            _paint_plain(brush, batch, finishes, style)
            batch, finishes, size = [], [], 0
        if not plain:
            key = stroke, style, finish.ruined, finish.see_through, finish.unfinished
            paint_coats(brush, key, partial(finished_coats, stroke, style, finish), style.palette, finish)
    if batch:
        _paint_plain(brush, batch, finishes, style)


def paint_colouring(brush: Brush, strokes: tuple[Stroke, ...], washes: tuple[Stroke, ...], style: MapStyle) -> None:
    """Paints the backing, tints and hatching of plain lines that are no Mark yet."""
    coats = partial(colouring, strokes, washes, style)
    paint_coats(brush, ("colouring", hash(strokes), washes, style), coats, style.palette, Finish())


def paint_glow(brush: Brush, strokes: Sequence[Stroke], style: MapStyle) -> None:
    """Paints the gold beneath wet ink. Terrain gets beads over it instead, which hide less."""
    for stroke in (stroke for stroke in strokes if stroke.pen not in SYMBOLS):
        paint_coats(brush, ("beads", stroke, style), partial(_beads, stroke, style), style.palette, Finish())
    strokes = [stroke for stroke in strokes if stroke.pen in SYMBOLS]
    for first in range(0, len(strokes), _GLOWING_AT_ONCE):
        for batch in in_batches(glow_lines(strokes[first : first + _GLOWING_AT_ONCE], style.kind)):
            pieces = in_pieces(thinned(curved(batch, brush.tolerance), brush.tolerance * 3))[0]
            for reach, opacity in _GLOWS:
                at, counts = outlines(pieces._replace(radius=pieces.radius + reach), brush.tolerance * 2)
                _fill_visible(brush, at, counts, [(GLOW, opacity)] * len(counts))


def paint_strokes(painter: QPainter, strokes: Sequence[Stroke], style: MapStyle, *, glow: bool = False) -> None:
    """Paints strokes that are no Mark yet, each as it looks with nothing around it. Wet ink has a `glow`."""
    strokes = without_outgrown(strokes)
    with brush_on(painter) as brush:
        paint_each(brush, ((stroke, Finish()) for stroke in strokes if stroke.pen == "wash"), style)
        paint_colouring(brush, tuple(strokes), tuple(filter(colours_doodles, strokes)), style)
        if glow:
            paint_glow(brush, strokes, style)
        paint_each(brush, ((stroke, Finish()) for stroke in strokes if stroke.pen != "wash"), style)


def stroke_extent(strokes: Sequence[Stroke]) -> Box:
    """A box that holds all that `paint_strokes` can paint: ripples, trees and glow."""
    return around(extents(strokes)).grown(GLOW_REACH) if strokes else Box(0, 0, 0, 0)


def _beads(stroke: Stroke, style: MapStyle) -> list[Coat]:
    lines = glow_lines([stroke], style.kind)
    at = np.concatenate([respaced(line, _BEADS_APART) for line in np.split(lines.at, lines.firsts[1:])])
    rounds = np.exp(2j * np.pi * np.arange(12) / 12)
    return [Coat(rows(at[:, None] + rounds * reach), GLOW, opacity, "patches") for reach, opacity in _BEADS]


def _paint_plain(brush: Brush, strokes: list[Stroke], finishes: list[Finish], style: MapStyle) -> None:
    colours = [colour_of(one.ink, 1.0, style.palette, finish) for one, finish in zip(strokes, finishes, strict=True)]
    at, counts, owners = outlined(plain_lines(strokes), brush.tolerance)
    _fill_visible(brush, at, counts, [colours[owner] for owner in owners.tolist()])


def _fill_visible(brush: Brush, at: Points, counts: Ints, colours: list[Colour]) -> None:
    seen = touching(boxes(at, counts), brush.area)
    brush.polygons(at, firsts_of(counts)[seen], counts[seen], [colours[n] for n in seen])
