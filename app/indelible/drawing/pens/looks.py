"""Which coats each pen lays down, and how far from the hand's path they can reach."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from indelible.drawing.geometry.lines import TINY, Floats, Lines, firsts_of, joined, rows, spots, travelled
from indelible.drawing.geometry.nib import FATTEST, LONGEST, pen_lines, shortened, tapered
from indelible.drawing.pens.coats import Coat, waver
from indelible.drawing.pens.setting import Setting
from indelible.drawing.pens.starlight import LIGHT_REACH, SUNS, lit, shines
from indelible.drawing.style import MapStyle
from indelible.world.stroke import POINT_BYTES, Pen, Stroke, all_points

# Drawings, as against terrain.
SYMBOLS: frozenset[Pen] = frozenset({"pen", "dotted", "stamp"})
# These shape the ground, which draws them.
GROUND_PENS: frozenset[Pen] = frozenset({"coast", "river", "canal", "border", "wash"})
# In widths of the stroke, for the pens of the first edition and those that are not in the registry.
_REACH: dict[Pen, float] = {
    "pen": FATTEST + 0.4,
    "dotted": FATTEST + 0.4,
    "canal": 9,
    "coast": 30,
    "river": 20,
    "road": 2,
    "border": 16,
    "wall": 4,
    "ridge": 30,
    "forest": 23,
    "wash": 0,
    "stamp": 2,
}


@cache
def reach(pen: Pen) -> float:
    """How far a pen's ink can lie from the hand's path in either edition, in widths of the stroke."""
    if pen in SYMBOLS or pen in GROUND_PENS:
        return _REACH[pen]
    from indelible.drawing.pens.registry import spec_of

    return max(_REACH.get(pen, 0), spec_of(pen).reach)


def coats_in(stroke: Stroke, setting: Setting) -> Iterable[Coat]:
    """A stroke's coats in the edition that its setting names."""
    if setting.style.edition == 1:
        return coats(stroke)
    if stroke.pen in GROUND_PENS:
        from indelible.drawing.ground.alone import coats_alone

        return coats_alone(stroke, setting)
    if stroke.pen in SYMBOLS:
        from indelible.drawing.ground.drawings import stamp_backing
        from indelible.drawing.pens.symbols import symbol_coats

        backing = stamp_backing(stroke) if stroke.pen == "stamp" and not setting.ruined else []
        drawing = list(symbol_coats(stroke, setting))
        return lit(stroke, setting, backing, drawing) if shines(stroke, setting) else backing + drawing
    from indelible.drawing.pens.registry import spec_of

    return spec_of(stroke.pen).draw(stroke, setting)


def coats(stroke: Stroke) -> Iterable[Coat]:
    """The first edition's, which must never change."""
    # Imported here because a map of plain lines needs neither shapely nor the stamps.
    match stroke.pen:
        case "pen":
            return [Coat(pen_lines([stroke]), stroke.ink)]
        case "stamp":
            return stamp_coats(stroke)
        case "wash":
            from indelible.drawing.pens.watercolour import watercolour

            return watercolour(stroke)
        case "ridge":
            from indelible.drawing.pens.ridge import ridge

            return ridge(stroke)
        case "forest":
            from indelible.drawing.pens.forest import forest

            return forest(stroke)
        case _:
            from indelible.drawing.pens.terrain import PENS

            return PENS[stroke.pen](stroke) if stroke.pen in PENS else [Coat(pen_lines([stroke]), stroke.ink)]


def stamp_coats(stroke: Stroke) -> list[Coat]:
    from indelible.drawing.stamps import find_stamp

    centre, edge = spots(stroke.points)
    pose = edge - centre
    # A large stamp gets a heavier line and a small one a finer, but not in proportion.
    radius = max(min(0.42 * stroke.width * min(abs(pose) / 70, 8) ** 0.4, 0.06 * abs(pose)), 0.25)
    stamp = find_stamp(stroke.stamp)
    if stamp is None:
        return [Coat(rows(centre + 0.7 * pose * np.exp(1j * np.linspace(0, 2 * np.pi, 49)), radius), stroke.ink)]
    at = centre + pose * spots(np.concatenate([line.points for line in stamp.lines]))
    counts = np.array([len(line.points) for line in stamp.lines])
    weights = np.array([line.weight for line in stamp.lines])
    fills = np.array([line.fill for line in stamp.lines])
    swell = 1 + 0.16 * waver(stroke.seed, travelled(at) / (abs(pose) * 0.45 + TINY))
    lines = Lines(at, radius * weights.repeat(counts) * swell, counts)
    return [
        Coat(lines.chosen(fills == "tint"), stamp.accent if stroke.ink == "ink" else stroke.ink, 0.42, "patches"),
        Coat(lines.chosen(fills == "solid"), stroke.ink, form="patches"),
        Coat(tapered(lines.chosen(weights > 0), tip=0.62), stroke.ink),
    ]


def extents(strokes: Sequence[Stroke]) -> Floats:
    """A row of left, top, right and bottom for each stroke, which holds all its ink."""
    points = all_points(strokes)
    counts = np.array([len(stroke.packed) for stroke in strokes]) // POINT_BYTES
    firsts = firsts_of(counts)
    x, y = points[:, 0].copy(), points[:, 1].copy()
    found = np.column_stack([end.reduceat(axis, firsts) for end in (np.minimum, np.maximum) for axis in (x, y)])
    for row, stroke in enumerate(strokes):
        if stroke.pen == "stamp":
            centre, edge = stroke.points[:, :2]
            half = np.abs(edge - centre).sum() * (LIGHT_REACH if stroke.stamp in SUNS else 1.05)
            found[row] = *(centre - half), *(centre + half)
    # The constant is for a bend that bows out between two points.
    margins = np.array([reach(stroke.pen) * stroke.width + 4 for stroke in strokes])
    grown: Floats = found + margins[:, None] * np.array([-1.0, -1.0, 1.0, 1.0])
    return grown


def spines(strokes: Sequence[Stroke], style: MapStyle) -> Lines:
    """The lines that glow while the strokes are wet: a stamp's own, the edge of a wash, and else the hand's path."""
    shaped = GROUND_PENS if style.edition > 1 else {"wash"}
    drawn = [stroke for stroke in strokes if stroke.pen != "stamp" and stroke.pen not in shaped]
    found = [pen_lines(drawn)] if drawn else []
    for stroke in strokes:
        if stroke.pen == "stamp":
            lines = stamp_coats(stroke)[-1].lines
            found.append(lines.chosen(lines.counts > 2))
        elif stroke.pen == "wash":
            at = spots(stroke.points)
            rings = Lines(at, np.zeros(len(at)), np.array(stroke.rings or [len(at)]))
            at = np.insert(at, rings.lasts + 1, at[rings.firsts])
            found.append(shortened(Lines(at, np.zeros(len(at)), rings.counts + 1), LONGEST))
        elif stroke.pen in shaped:
            from indelible.drawing.ground.alone import line_alone

            found.append(rows(line_alone(stroke, style.kind)))
    return joined(found)
