"""The coats of a stamp, and the paper that backs it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.affinity import translate

from indelible.drawing.geometry.areas import NOWHERE, even_odd, line_of, only_area, points_of, polygons_in, rings_of
from indelible.drawing.geometry.lines import NO_LINES, TINY, Lines, Points, rows, to_points, travelled
from indelible.drawing.geometry.nib import tapered
from indelible.drawing.geometry.noise import smooth_noise
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.globes import GLOBES, globe_coats
from indelible.drawing.pens.starlight import SUNS, black_hole_coats, sun_coats
from indelible.drawing.stamps import find_stamp
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Ink, Stroke

LARGEST_BACKED_STAMP = 450.0
_SNOWED_ON = ("settlements", "districts", "buildings")
_DECIDUOUS = ("fruit-tree", "willow", "great-tree", "blossom", "bush")
_TREES = (*_DECIDUOUS, "cypress", "stump")
# In halves of a stamp's width.
_SNOW_DEPTH, _SHADE_DEPTHS = 0.3, (0.48, 0.28, 0.12)


class StampShapes(NamedTuple):
    """A stamp's geometry on the map."""

    tints: Lines
    solids: Lines
    lines: Lines
    # The ink of its tints.
    accent: Ink


def stamp_shapes(stroke: Stroke) -> StampShapes:
    """Scales and turns a stamp into place. An unknown stamp is a circle."""
    centre, edge = to_points(stroke.points)
    pose = edge - centre
    # A large stamp gets a heavier line and a small one a finer, but not in proportion.
    radius = max(min(0.42 * stroke.width * min(abs(pose) / 70, 8) ** 0.4, 0.06 * abs(pose)), 0.25)
    stamp = find_stamp(stroke.stamp)
    if stamp is None:
        circle = rows(centre + 0.7 * pose * np.exp(1j * np.linspace(0, 2 * np.pi, 49)), radius)
        return StampShapes(NO_LINES, NO_LINES, circle, stroke.ink)
    at = centre + pose * to_points(np.concatenate([line.points for line in stamp.lines]))
    counts = np.array([len(line.points) for line in stamp.lines])
    weights = np.array([line.weight for line in stamp.lines])
    fills = np.array([line.fill for line in stamp.lines])
    swell = 1 + 0.16 * smooth_noise(stroke.seed, travelled(at) / (abs(pose) * 0.45 + TINY))
    lines = Lines(at, radius * weights.repeat(counts) * swell, counts)
    return StampShapes(
        lines.chosen(fills == "tint"),
        lines.chosen(fills == "solid"),
        tapered(lines.chosen(weights > 0), tip=0.62),
        stamp.accent if stroke.ink == "ink" else stroke.ink,
    )


def stamp_coats(stroke: Stroke, style: MapStyle) -> list[Coat]:
    """Draws a stamp: its backing, its tints, its solid parts and its lines. On a star chart it is lit."""
    shapes, starlit = stamp_shapes(stroke), style.kind == "stars"
    if starlit and stroke.stamp in SUNS:
        return sun_coats(stroke, shapes.accent, style)
    if starlit and stroke.stamp == "black-hole":
        return black_hole_coats(stroke, shapes.accent, style)
    if starlit and stroke.stamp in GLOBES:
        return list(globe_coats(stroke, shapes.accent, style))
    if starlit:
        return _lit_coats(stroke, shapes, style)
    tint = "stamp_leaves" if stroke.stamp in _DECIDUOUS else "stamp_tint"
    return [
        *_backing(stroke, style),
        coat(shapes.tints, style.paint(tint, shapes.accent), "patches"),
        *_snow(stroke, style),
        Coat(shapes.solids, stroke.ink, form="patches"),
        Coat(shapes.lines, stroke.ink),
    ]


def _lit_coats(stroke: Stroke, shapes: StampShapes, style: MapStyle) -> list[Coat]:
    """Draws a stamp as a solid body with fine lines, shaded on the same side as the planets."""
    (centre, edge), line = to_points(stroke.points), style.paint("starlit_line", stroke.ink)
    shades = zip(_SHADE_DEPTHS, style.paint("starlit_shade").layers, strict=True)
    rims = [(_stamp_rim(stroke.stamp, depth * (-0.8 - 0.6j)), paint) for depth, paint in shades if paint.shows]
    return [
        *_backing(stroke, style, "starlit_hull"),
        coat(shapes.tints, style.paint("starlit_tint", shapes.accent), "patches"),
        coat(shapes.solids, line, "patches"),
        coat(shapes.lines._replace(radius=shapes.lines.radius * line.weight), line),
        *(coat(rim._replace(at=centre + (edge - centre) * rim.at), paint, "region") for rim, paint in rims),
    ]


def untinted_coats(stroke: Stroke, style: MapStyle) -> list[Coat]:
    """Draws a stamp as bare lines on its backing."""
    return [*_backing(stroke, style), coat(stamp_shapes(stroke).lines, style.paint("unfinished_line", stroke.ink))]


def _snow(stroke: Stroke, style: MapStyle) -> list[Coat]:
    """Snow along the top of anything that stands out of doors all winter."""
    paint, stamp = style.paint("roof_snow"), find_stamp(stroke.stamp)
    if not (paint.shows and stamp and (stamp.group in _SNOWED_ON or stamp.id in _TREES)):
        return []
    centre, edge = to_points(stroke.points)
    cap = _stamp_rim(stroke.stamp, 1j * _SNOW_DEPTH)
    return [coat(cap._replace(at=centre + (edge - centre) * cap.at), paint, "patches")]


@lru_cache(1_024)
def _stamp_rim(name: str, step: complex) -> Lines:
    """What a stamp's silhouette would uncover if it moved by `step`."""
    outline = _stamp_outline(name)
    body = even_odd(np.split(outline.at, outline.firsts[1:])) if len(outline.at) else NOWHERE
    return rings_of(only_area(body - translate(body, step.real, step.imag)))


def _backing(stroke: Stroke, style: MapStyle, role: str = "backing") -> list[Coat]:
    """The paper behind a stamp. A very large stamp is a backdrop, and gets none."""
    centre, edge = to_points(stroke.points)
    if abs(edge - centre) > LARGEST_BACKED_STAMP:
        return []
    outline = _stamp_outline(stroke.stamp)
    return [coat(outline._replace(at=centre + (edge - centre) * outline.at), style.paint(role), "patches")]


@lru_cache(1_024)
def stamp_hull(name: str) -> Points:
    """The convex hull of a stamp that is centred on the origin and reaches to 1."""
    stamp = find_stamp(name)
    if stamp is None:
        return np.asarray(0.7 * np.exp(1j * np.arange(7)))
    return points_of(line_of(to_points(np.concatenate([line.points for line in stamp.lines]))).convex_hull)


@lru_cache(1_024)
def _stamp_outline(name: str) -> Lines:
    """The silhouette of a stamp at unit size. Lines that enclose nothing add nothing to it."""
    stamp = find_stamp(name)
    if stamp is None:
        return NO_LINES
    main_lines = [
        line.points for line in stamp.lines if (line.weight > 0.5 or line.fill != "none") and len(line.points) > 1
    ]
    owners = np.arange(len(main_lines)).repeat([len(points) for points in main_lines])
    lines = shapely.simplify(
        shapely.linestrings(np.concatenate(main_lines), indices=owners), 0.025, preserve_topology=False
    )
    solids = np.asarray(shapely.polygons(shapely.get_exterior_ring(shapely.buffer(lines, 0.05, quad_segs=1))))
    # Most lines are detail inside an outline, and joining those is half of the work.
    inner = shapely.STRtree(solids).query(solids, "contains_properly")[1]
    # For many small shapes that overlap, this is quicker than a union.
    thick = shapely.buffer(shapely.GeometryCollection(list(np.delete(solids, inner))), 0)
    filled = shapely.union_all(shapely.polygons(shapely.get_exterior_ring(polygons_in(thick))))
    return rings_of(shapely.buffer(filled.simplify(0.012, preserve_topology=False), -0.058, join_style="mitre"))
