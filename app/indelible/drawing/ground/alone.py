"""Strokes drawn with no ground around them: as a swatch, a ghost or a line being drawn."""

from collections.abc import Iterable, Sequence

import numpy as np

from indelible.drawing.catalogue import GROUND_PENS
from indelible.drawing.geometry.areas import NOWHERE
from indelible.drawing.geometry.lines import Lines, Points, joined, rows, to_points
from indelible.drawing.geometry.nib import LONGEST, pen_lines, shortened
from indelible.drawing.ground.claims import line_of_border
from indelible.drawing.ground.crowding import is_too_long, sketch_coats
from indelible.drawing.ground.frontiers import frontier_coats
from indelible.drawing.ground.piece import Finish
from indelible.drawing.ground.rivers import course_of, dry_bed_coats, lone_river, river_coats
from indelible.drawing.ground.sea import lone_coast
from indelible.drawing.ground.shoreline import shore_of, size_of
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.disaster import scorch_coats
from indelible.drawing.pens.registry import spec_of
from indelible.drawing.pens.scenery.outline import traced
from indelible.drawing.pens.shadows import stamp_shadow
from indelible.drawing.pens.stamp import stamp_shapes, untinted_coats
from indelible.drawing.pens.surroundings import Surroundings
from indelible.drawing.pens.symbols import symbol_coats
from indelible.drawing.pens.watercolour import watercolour
from indelible.drawing.style import MapStyle
from indelible.world.marks import Kind
from indelible.world.stroke import SYMBOLS, Stroke


def coats_alone(stroke: Stroke, surroundings: Surroundings) -> Iterable[Coat]:
    """Draws a stroke of any pen, without fitting it to other terrain."""
    style = surroundings.style
    if stroke.pen in SYMBOLS:
        return symbol_coats(stroke, surroundings)
    if stroke.pen not in GROUND_PENS:
        return spec_of(stroke.pen).draw(stroke, surroundings)
    if is_too_long(stroke):
        return sketch_coats([stroke], style)
    match stroke.pen:
        case "ruin":
            return scorch_coats(stroke, NOWHERE, style)
        case "flood" if not surroundings.ruined:
            water = coat(rows(shore_of(stroke, style.kind)), style.paint("deep_water"), "patches")
            return water, *lone_coast(stroke, style)
        case "coast" | "flood":
            return lone_coast(stroke, style, water=not surroundings.ruined)
        case "border":
            return frontier_coats([line_of_border(stroke, style.kind)], stroke.ink, size_of(stroke), style)
        case "wash":
            return watercolour(stroke, style)
    river = lone_river(stroke, style.kind)
    return dry_bed_coats(river, style) if surroundings.ruined else river_coats(river, NOWHERE, style)


def finished_coats(stroke: Stroke, style: MapStyle, finish: Finish) -> Iterable[Coat]:
    """Draws a stroke alone, as its finish has it. A stamp stands on its shadow, unless it is a ghost."""
    surroundings = Surroundings(style, ruined=finish.ruined)
    if stroke.pen != "stamp":
        return coats_alone(stroke, surroundings)
    shadow = [] if finish.see_through else stamp_shadow(stroke, style)
    if finish.unfinished and not finish.ruined:
        return shadow + untinted_coats(stroke, style)
    return shadow + symbol_coats(stroke, surroundings)


def line_alone(stroke: Stroke, kind: Kind) -> Points:
    """The line that the ink of one of the `GROUND_PENS` follows, apart from the wash."""
    match stroke.pen:
        case "coast" | "flood":
            return shore_of(stroke, kind)
        case "border":
            return line_of_border(stroke, kind)
        case "ruin":
            return traced(stroke).at
    return course_of(stroke, kind)


def glow_lines(strokes: Sequence[Stroke], kind: Kind) -> Lines:
    """The lines that glow while the strokes are wet: a stamp's own, the edge of a wash, and else the hand's path."""
    plain = [stroke for stroke in strokes if stroke.pen != "stamp" and stroke.pen not in GROUND_PENS]
    parts = [pen_lines(plain)] if plain else []
    for stroke in strokes:
        if stroke.pen == "stamp":
            lines = stamp_shapes(stroke).lines
            parts.append(lines.chosen(lines.counts > 2))
        elif stroke.pen == "wash":
            at = to_points(stroke.points)
            rings = Lines(at, np.zeros(len(at)), np.array(stroke.rings or [len(at)]))
            at = np.insert(at, rings.lasts + 1, at[rings.firsts])
            parts.append(shortened(Lines(at, np.zeros(len(at)), rings.counts + 1), LONGEST))
        elif stroke.pen in GROUND_PENS:
            parts.append(rows(line_alone(stroke, kind)))
    return joined(parts)
