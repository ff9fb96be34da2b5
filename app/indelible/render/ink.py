"""Paints strokes by themselves. Plain pen lines are outlined afresh, many at once; the rest are remembered."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from indelible.drawing.geometry.curves import respaced
from indelible.drawing.geometry.lines import Spots, Whole, boxes, firsts_of, rows, thinned, touching
from indelible.drawing.geometry.nib import curved, outlines, pen_lines
from indelible.drawing.geometry.outlining import BATCH, in_batches, in_pieces, outlined
from indelible.drawing.ground.piece import Finish
from indelible.drawing.pens import looks
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.plain import TINT, closed_shapes, plain_lines, tint_ink
from indelible.drawing.pens.setting import Setting
from indelible.drawing.style import MapStyle
from indelible.render.brush import Brush, Colour, Steps
from indelible.render.fills import coat_steps, colour_of
from indelible.world.palette import GLOW
from indelible.world.stroke import POINT_BYTES, Stroke

GLOW_REACH = 11.0
_GLOWS = ((GLOW_REACH, 0.2), (5.5, 0.42))
_GLOWING_AT_ONCE = 16
_BEADS, _BEADS_APART = ((GLOW_REACH, 0.35), (6.0, 0.95)), 44.0


def ink_steps(brush: Brush, strokes: Iterable[tuple[Stroke, Finish] | None], style: MapStyle) -> Steps:
    """Paints strokes in order, each with its finish. None stands for time that went on finding them."""
    batch: list[Stroke] = []
    finishes: list[Finish] = []
    size = 0
    for found in strokes:
        if found is None:
            yield
            continue
        stroke, finish = found
        if plain := stroke.pen == "pen" and not finish.ruined:
            batch.append(stroke)
            finishes.append(finish)
            size += len(stroke.packed)
            if size < BATCH * POINT_BYTES:
                continue
        if batch:
            yield from _plain_steps(brush, batch, finishes, style)
            batch, finishes, size = [], [], 0
        if not plain:
            # The first edition has no ruins.
            setting = Setting(style._replace(edition=2), ruined=True) if finish.ruined else Setting(style)
            coats = partial(looks.coats_in, stroke, setting)
            yield from coat_steps(brush, (stroke, setting.style, finish.ruined), coats, style.paper, finish)
    if batch:
        yield from _plain_steps(brush, batch, finishes, style)


def glow_steps(brush: Brush, strokes: Sequence[Stroke], style: MapStyle) -> Steps:
    """The gold beneath wet ink. Terrain that the ground paints gets beads over it instead, which hide less."""
    if style.edition > 1:
        for stroke in (stroke for stroke in strokes if stroke.pen not in looks.SYMBOLS):
            beads = partial(_beads, stroke, style)
            yield from coat_steps(brush, ("beads", stroke, style), beads, style.paper, Finish())
        strokes = [stroke for stroke in strokes if stroke.pen in looks.SYMBOLS]
    for first in range(0, len(strokes), _GLOWING_AT_ONCE):
        lines = looks.spines(strokes[first : first + _GLOWING_AT_ONCE], style)
        for batch in in_batches(lines):
            yield
            pieces = in_pieces(thinned(curved(batch, brush.tolerance), brush.tolerance * 3))[0]
            for reach, opacity in _GLOWS:
                at, counts = outlines(pieces._replace(radius=pieces.radius + reach), brush.tolerance * 2)
                yield from _seen_steps(brush, at, counts, [(GLOW, opacity)] * len(counts))


def _beads(stroke: Stroke, style: MapStyle) -> list[Coat]:
    lines = looks.spines([stroke], style)
    at = np.concatenate([respaced(line, _BEADS_APART) for line in np.split(lines.at, lines.firsts[1:])])
    rounds = np.exp(2j * np.pi * np.arange(12) / 12)
    return [Coat(rows(at[:, None] + rounds * reach), GLOW, opacity, "patches") for reach, opacity in _BEADS]


def _plain_steps(brush: Brush, strokes: list[Stroke], finishes: list[Finish], style: MapStyle) -> Steps:
    lines = pen_lines(strokes) if style.edition == 1 else plain_lines(strokes)
    if style.edition > 1 and (closed := closed_shapes(lines, style.kind)).any():
        tints = [
            colour_of(tint_ink(strokes[n].ink, style.paper), TINT, style.paper, finishes[n])
            for n in closed.nonzero()[0]
        ]
        shapes = lines.chosen(closed)
        yield from _seen_steps(brush, shapes.at, shapes.counts, tints)
    colours = [colour_of(one.ink, 1.0, style.paper, finish) for one, finish in zip(strokes, finishes, strict=True)]
    at, counts, owners = outlined(lines, brush.tolerance)
    yield
    yield from _seen_steps(brush, at, counts, [colours[owner] for owner in owners.tolist()])


def _seen_steps(brush: Brush, at: Spots, counts: Whole, colours: list[Colour]) -> Steps:
    around = boxes(at, counts)
    seen = touching(around, brush.area)
    yield from brush.polygons(at, firsts_of(counts)[seen], counts[seen], around[seen], [colours[n] for n in seen])
