"""Converts between shapely's shapes and arrays of points, and wraps common operations on areas."""

from contextlib import suppress
from itertools import zip_longest
from typing import TypeVar, cast

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.lines import NO_LINES, Flags, Lines, Points, pairs, rows, to_points
from indelible.world.stroke import Box

NOWHERE: BaseGeometry = shapely.Polygon()
ShapeOrShapes = TypeVar("ShapeOrShapes", BaseGeometry, NDArray[np.object_])


def line_of(at: Points) -> BaseGeometry:
    """A shapely line through these points. A single point gives a line of no length."""
    return cast(BaseGeometry, shapely.linestrings(pairs(at if len(at) > 1 else at.repeat(2))))


def points_of(shape: BaseGeometry) -> Points:
    return to_points(shapely.get_coordinates(shape))


def polygons_in(shape: BaseGeometry) -> list[shapely.Polygon]:
    """A shape's polygons, without the stray lines and points that cutting can leave."""
    if isinstance(shape, shapely.Polygon):
        return [shape] if shape.area > 0 else []
    parts = shapely.get_parts(shape)
    parts = parts if isinstance(shape, shapely.MultiPolygon) else shapely.get_parts(parts)
    return list(parts[shapely.area(parts) > 0])


def only_area(shape: BaseGeometry, least: float = 0) -> BaseGeometry:
    """One shape made of those of its polygons whose area is over `least`."""
    if not least and isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return shape
    parts = [part for part in polygons_in(shape) if part.area > least]
    return cast(BaseGeometry, shapely.multipolygons(parts)) if parts else NOWHERE


def made_valid(shape: ShapeOrShapes) -> ShapeOrShapes:
    """Repairs polygons that cross themselves."""
    # One pass can leave parts that overlap by a rounding error, where a ring runs back along itself.
    for _ in range(2):
        shape = shapely.make_valid(shape, method="structure", keep_collapsed=False)
    return shape


def valid(area: BaseGeometry) -> BaseGeometry:
    """An area, repaired if need be. Cutting or joining valid shapes can, very rarely, give one that is not."""
    return area if area.is_valid else only_area(made_valid(area))


def enclosed(ring: Points) -> BaseGeometry:
    """The area that a ring encloses, however it crosses itself."""
    if len(ring) < 3:
        return NOWHERE
    return valid(shapely.Polygon(pairs(np.append(ring, ring[0]))))


def even_odd(rings: list[Points]) -> BaseGeometry:
    """The area that lies inside an odd number of the rings."""
    shapes = [enclosed(ring) for ring in rings]
    # Pairing them off keeps each shape small for as long as can be.
    while len(shapes) > 1:
        shapes = [only_area(a ^ b) for a, b in zip_longest(shapes[::2], shapes[1::2], fillvalue=NOWHERE)]
    return shapes[0] if shapes else NOWHERE


def rings_of(shape: BaseGeometry, radius: float = 0.0) -> Lines:
    """The outlines of an area and of its holes, as closed lines."""
    parts = polygons_in(shape)
    if not parts:
        return NO_LINES
    if len(parts) == 1 and not shapely.get_num_interior_rings(parts[0]):
        return rows(points_of(parts[0]), radius)
    rings = shapely.get_rings(parts)
    at = to_points(shapely.get_coordinates(rings))
    return Lines(at, np.full(len(at), radius), shapely.get_num_coordinates(rings).astype(np.intp))


def inside(shape: BaseGeometry, at: Points) -> Flags:
    """Which points lie in a shape or on its edge."""
    shapely.prepare(shape)
    return np.asarray(shapely.intersects_xy(shape, at.real, at.imag))


def box_of(shape: BaseGeometry) -> Box:
    return Box(0, 0, 0, 0) if shape.is_empty else Box(*shape.bounds)


def corners_of(box: Box) -> Points:
    """A box's corners, clockwise from the top left."""
    return np.array([complex(box[x], box[y]) for x, y in ((0, 1), (2, 1), (2, 3), (0, 3))])


def nearest(shape: BaseGeometry, to: complex) -> complex:
    """The point of a shape that is nearest to another point."""
    return complex(points_of(shapely.shortest_line(shape, shapely.Point(to.real, to.imag)))[0])


def grown(shape: BaseGeometry, by: float) -> BaseGeometry:
    """Buffers a shape, first simplifying it in proportion to the distance. A negative distance shrinks it."""
    rough = shapely.simplify(shape, abs(by) / 14, preserve_topology=False)
    return shapely.buffer(rough, by, quad_segs=5)


def within(shape: BaseGeometry, box: Box) -> BaseGeometry:
    """The part of an area that lies in a box."""
    # Much quicker than an intersection, but the result is not always valid, and GEOS refuses a ring that collapses.
    with suppress(shapely.errors.GEOSException):
        if (part := shapely.clip_by_rect(shape, *box)).is_valid:
            return only_area(part)
    return only_area(shapely.intersection(shape, shapely.box(*box)))
