"""How a wash looks: thin colour that pools toward its edge and dries unevenly."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.lines import Lines, joined, pairs, thinned, to_points
from indelible.drawing.geometry.nib import shortened
from indelible.drawing.geometry.noise import hashed_random, smooth_noise
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.course import span
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Stroke

# The most layers of blooms, and the size of wash that earns each.
_BLOOM_LAYERS, _BLOOM_ROOM = 3, 400
# How far in from the edge each layer of pooled colour reaches.
_POOL_DEPTHS = (3.0, 8.0, 16.0, 28.0, 46.0)
_LONGEST = 400_000.0
_MAX_POINTS = 12_000
# Rings this many times longer than they are across get no edge or blooms.
_TANGLED = 40


def watercolour(stroke: Stroke, style: MapStyle) -> Iterator[Coat]:
    """Draws a wash: an even tint, darker layers along its edge, and blooms on a large one."""
    rings = _rings(stroke)
    yield coat(rings, style.paint("wash", stroke.ink), "region")
    shape = _shape(rings)
    if shape is None or shape.is_empty:
        return
    origin, size = complex(rings.at[0]), span(rings.at)
    inner, depth = shape, 0.0
    for reach, paint in zip(_POOL_DEPTHS, style.paint("wash_edge", stroke.ink).layers, strict=True):
        if depth > size / 20:
            break
        inner = shapely.buffer(shapely.simplify(inner, reach / 12, preserve_topology=False), depth - reach, quad_segs=4)
        depth = reach
        edge = _outlines(shapely.segmentize(inner, max(16, size / 200)))
        # The pool is deeper in some places than others, but never crosses the edge.
        along = (edge.at - origin) / 55
        wobble = smooth_noise(stroke.seed, along.real + along.imag) + 1j * smooth_noise(
            stroke.seed + 1, along.real - along.imag
        )
        yield coat(joined([rings, edge._replace(at=edge.at + 0.45 * reach * wobble)]), paint, "region")
    for layer in range(min(int(size / _BLOOM_ROOM), _BLOOM_LAYERS)):
        blooms = _blooms(shape, stroke.seed + 10 * layer + 2)
        yield coat(_outlines(shapely.intersection(blooms, shape)), style.paint("wash_bloom", stroke.ink), "region")


def _blooms(shape: BaseGeometry, seed: int) -> BaseGeometry:
    """Ragged, separate patches over a shape's box, where more colour has settled."""
    left, top, right, bottom = shape.bounds
    size = max(right - left, bottom - top)
    apart = max(min(size / 1.6, 620), size / 8, 1)
    corner = complex(left, top) - apart * complex(*hashed_random(seed, [0, 1]))
    across, down = np.arange((right - corner.real) / apart), np.arange((bottom - corner.imag) / apart)
    cells = (across + 1j * down[:, None]).reshape(-1, 1)
    keys = np.arange(len(cells))[:, None]
    turn = np.arange(96) / 96
    ragged = sum(
        height * smooth_noise(seed + n, keys * 100 + turn * n) for n, height in ((5, 0.3), (13, 0.13), (37, 0.05))
    )
    radius = (0.2 + 0.13 * hashed_random(seed + 1, keys)) * (
        1 + ragged * np.minimum(np.minimum(turn, 1 - turn) * 12, 1)
    )
    edges = corner + apart * (cells + 0.5 + 0.5j + radius * np.exp(2j * np.pi * (turn + hashed_random(seed + 2, keys))))
    return shapely.MultiPolygon([shapely.Polygon(edge) for edge in pairs(edges)])


def _rings(stroke: Stroke) -> Lines:
    """A wash's rings, simplified if they are very long or have very many points."""
    at = to_points(stroke.points)
    rings = Lines(at, np.zeros(len(at)), np.array(stroke.rings or [len(at)]))
    rings = shortened(rings, _LONGEST / min(len(rings.counts), 4))
    tolerance = 0.1
    while len(rings.at) > _MAX_POINTS and tolerance < 1e5:
        rings, tolerance = thinned(rings, tolerance), tolerance * 4
    return rings


def _shape(rings: Lines) -> BaseGeometry | None:
    """The area that the rings enclose, even-odd. None if they are so tangled that it would take too long."""
    whole = rings.counts >= 3
    if not whole.any():
        return None
    at, counts = rings.at[whole.repeat(rings.counts)], rings.counts[whole]
    loops = shapely.MultiLineString([pairs(np.append(ring, ring[0])) for ring in np.split(at, counts.cumsum()[:-1])])
    if loops.length > _TANGLED * max(span(at), 1):
        return None
    return shapely.build_area(shapely.node(loops))


def _outlines(shape: BaseGeometry) -> Lines:
    rings = shapely.get_rings(shapely.get_parts(shape))
    at = to_points(shapely.get_coordinates(rings))
    return Lines(at, np.zeros(len(at)), shapely.get_num_coordinates(rings).astype(np.intp))
