"""Redraws a Mark's stamps, plain lines and washes. Small drawings are symbols, so they grow less than the ground."""

from collections.abc import Iterator

import numpy as np
import shapely
from msgspec.structs import replace

from indelible.drawing.closer.fates import Fates
from indelible.drawing.closer.zoom import Zoom, following
from indelible.drawing.geometry.areas import even_odd, rings_of
from indelible.drawing.geometry.lines import pairs, split_rings, to_points
from indelible.drawing.stamps import usual_size
from indelible.worker import checkpoint
from indelible.world.marks import FIRST_SHEET, Mark
from indelible.world.stroke import MAX_POINTS, MAX_WIDTH, Box, Stroke, bounds, pack

# A small drawing grows by no more than this.
MOST_GROWTH = 1.6
_MOST_DOT_GROWTH = 3.0
# In the wider map's units.
_LARGEST_SYMBOL = 300.0
# In the new sheet's units: a wash is cut this far outside it, and a stamp is kept this far inside.
_WASH_MARGIN, _INSET = 120.0, 50.0


def closer_symbols(mark: Mark, zoom: Zoom, fates: Fates) -> Iterator[Stroke]:
    """Those that show on the new sheet, in their order."""
    drawing = tuple(stroke for stroke in mark.strokes if stroke.pen in ("pen", "dotted", "wash"))
    middle = _middle_of_symbol(mark.id, drawing, zoom, fates)
    for stroke in mark.strokes:
        if stroke.pen == "stamp":
            yield from _stamp(stroke, mark.id, zoom, fates)
        elif stroke.pen in ("pen", "dotted", "wash") and middle is not None:
            growth = min(zoom.scale, MOST_GROWTH)
            shift = zoom.point(middle) - growth * middle
            yield stroke.moved((growth, 0, 0, growth, shift.real, shift.imag))
        elif stroke.pen == "wash":
            yield from _wash(stroke, zoom)
        elif stroke.pen in ("pen", "dotted"):
            yield from _line(stroke, zoom)
        checkpoint()


def _middle_of_symbol(mark: int, drawing: tuple[Stroke, ...], zoom: Zoom, fates: Fates) -> complex | None:
    """The middle of a drawing that is small and lies here. A wash alone is ground, and so is anything half harmed."""
    if all(stroke.pen == "wash" for stroke in drawing):
        return None
    box = bounds(drawing)
    if max(box.width, box.height) >= min(zoom.area.height, _LARGEST_SYMBOL) or not zoom.holds(complex(*box.centre)):
        return None
    return complex(*box.centre) if fates.is_alike(mark, Box(*zoom.moved(shapely.box(*box)).bounds)) else None


def _line(stroke: Stroke, zoom: Zoom) -> list[Stroke]:
    """A plain line or a dot, at the ground's scale."""
    box = bounds((stroke,))
    # A dot has only its width to be seen by.
    most = _MOST_DOT_GROWTH if max(box.width, box.height) < stroke.width else MOST_GROWTH**0.5
    width = min(stroke.width * min(max(zoom.scale, 1), most), MAX_WIDTH)
    if box.clipped(zoom.area) == box:
        corner = zoom.point(0)
        return [replace(stroke.moved((zoom.scale, 0, 0, zoom.scale, corner.real, corner.imag)), width=width)]
    lines = zoom.lines(to_points(stroke.points)) if zoom.meets(box) else []
    return [following(replace(stroke, width=width), line) for line in lines]


def _wash(stroke: Stroke, zoom: Zoom) -> Iterator[Stroke]:
    if zoom.meets(bounds((stroke,))):
        for part in zoom.polygons(even_odd(split_rings(to_points(stroke.points), stroke.rings)), _WASH_MARGIN):
            rings = rings_of(part.simplify(1).segmentize(24))
            if len(rings.at) > MAX_POINTS:
                yield following(stroke, part.exterior)
            else:
                lengths = tuple(rings.counts.tolist()) if len(rings.counts) > 1 else ()
                yield replace(stroke, packed=pack(pairs(rings.at)), rings=lengths)


def _stamp(stroke: Stroke, mark: int, zoom: Zoom, fates: Fates) -> list[Stroke]:
    """A stamp, grown to about its usual size on that kind of map."""
    centre, edge = to_points(stroke.points)
    if not zoom.holds(centre, 0.5 * abs(edge - centre)):
        return []
    growth = min(zoom.scale, 1.15 * usual_size(stroke.stamp, zoom.kind) / usual_size(stroke.stamp, zoom.before.kind))
    # One at the edge of the part is brought in far enough to show whole, unless that would beach or drown it.
    at, inner = zoom.point(centre), FIRST_SHEET.grown(-min(abs(edge - centre) * growth + _INSET, 500))
    inward = complex(min(max(at.real, inner.left), inner.right), min(max(at.imag, inner.top), inner.bottom))
    if inward != at and fates.is_open(mark, at, inward):
        at = inward
    elif not zoom.holds(centre):
        return []
    return [replace(stroke, packed=pack(pairs(at + np.array([0, (edge - centre) * growth]))))]
