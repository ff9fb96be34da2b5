"""The first edition's forest pen: a band of trees along a line, or a whole wood inside a loop."""

import numpy as np
import shapely

from indelible.drawing.geometry.lines import Floats, Spots, Whole, cut, joined, pairs, rows, spots, unit
from indelible.drawing.pens.coats import Coat, chance, waver
from indelible.drawing.pens.course import Course, course, eased, span
from indelible.drawing.pens.occlusion import clearance, first_in_each, neighbours
from indelible.world.stroke import Stroke

_MOST_TREES = 900
# In widths of the stroke: the distance between trees, half the breadth of a band, and the radius of a crown.
_APART, _BAND, _CROWN = 9.4, 7.0, 4.0
_ROW = 0.78
_POINTS = 37


def _broadleaf(lobes: int, phase: float) -> Spots:
    """A crown around the origin, from the top of its trunk and back again."""
    turn = np.linspace(0, 2 * np.pi, _POINTS)
    radius = 0.84 + 0.19 * np.abs(np.sin(turn * lobes / 2)) + 0.05 * np.sin(2 * turn + phase)
    return spots(np.column_stack([-radius * np.sin(turn), 0.94 * radius * np.cos(turn)]))


def _fir() -> Spots:
    side = np.array([0.92j, -0.84 + 0.95j, -0.36 + 0.22j, -0.64 + 0.26j, -0.22 - 0.48j, -0.42 - 0.44j, -1.5j])
    corners = np.concatenate([side, -side[-2::-1].conj()])
    crown: Spots = np.interp(np.linspace(0, len(corners) - 1, _POINTS), np.arange(len(corners)), corners)
    return crown


_CROWNS = np.array([_broadleaf(6, 0.5), _broadleaf(9, 2.5), _broadleaf(6, 4.0), _fir()])
_FIR = 3
_BEARINGS = 64
# How far each crown reaches in each direction, which is what it hides.
_REACHES = np.array(
    [
        np.interp(np.linspace(-np.pi, np.pi, _BEARINGS + 1), np.angle(crown), np.abs(crown), period=2 * np.pi)
        for crown in _CROWNS
    ]
)
_ARC = np.exp(1j * np.linspace(-0.15, 1.25, 5))
# Two strokes of shading on the side away from the light.
_SHADING = np.array(
    [[0.6 * _ARC, 0.3 * _ARC + 0.02]] * _FIR
    + [[np.linspace(0.1 + 0.3j, 0.36 + 0.72j, 5), np.linspace(0.04 - 0.36j, 0.24 + 0.02j, 5)]]
)


def forest(stroke: Stroke) -> list[Coat]:
    w, path = stroke.width, eased(course(stroke, 2), 3)
    centres, keys = _sites(path, w, stroke.seed)
    sizes = _CROWN * w * (0.84 + 0.34 * chance(stroke.seed + 3, keys))
    # Firs keep together, in stands.
    offset = (centres - path.at[0]) / (26 * w)
    stand = (
        waver(stroke.seed + 4, offset.real) + waver(stroke.seed + 5, offset.imag) + 1.6 * chance(stroke.seed + 6, keys)
    )
    kinds = np.where(stand > 1.25, _FIR, (chance(stroke.seed + 7, keys) * _FIR).astype(np.intp))
    centre = centres[:, None]
    pose = (sizes * np.exp(0.16j * (chance(stroke.seed + 8, keys) - 0.5)))[:, None]
    crowns = centre + pose * _CROWNS[kinds]
    trunks = centre + pose * (_CROWNS[kinds, :1] + np.linspace(0, 0.62j, 4))
    shading = centre + pose * _SHADING[kinds].reshape(len(kinds), -1)

    def outside(at: Spots, tree: Whole) -> Floats:
        away = at - centres[tree]
        bearing = ((np.angle(away) / (2 * np.pi) + 0.5) * _BEARINGS + 0.5).astype(np.intp)
        gap: Floats = np.abs(away) - sizes[tree] * _REACHES[kinds[tree], bearing]
        return gap

    near = neighbours(centres + 1.55j * sizes, sizes, 3 * sizes)
    clear = clearance(crowns, near, outside)
    heavier = w * (0.25 + 0.06 * (unit(_CROWNS[kinds]) * (0.7 - 0.7j)).real)
    lines = [
        cut(rows(crowns, heavier), clear.ravel() - 0.15 * w),
        cut(rows(trunks, w * np.linspace(0.28, 0.36, 4)), clearance(trunks, near, outside).ravel() - 0.4 * w),
        cut(
            rows(shading.reshape(-1, 5), w * np.array([0.07, 0.14, 0.16, 0.14, 0.07])),
            clearance(shading, near, outside).ravel() - 0.5 * w,
        ),
    ]
    # Colour that would lie behind another tree is drawn back toward its own.
    leaves = crowns + unit(crowns - centre) * np.maximum(np.minimum(clear, 0), -np.abs(crowns - centre))
    green = "moss" if stroke.ink == "ink" else stroke.ink
    return [
        Coat(rows(leaves[kinds != _FIR]), green, 0.36, "patches"),
        Coat(rows(leaves[kinds == _FIR]), green, 0.58, "patches"),
        Coat(joined(lines), stroke.ink),
    ]


def _sites(path: Course, w: float, seed: int) -> tuple[Spots, Whole]:
    """Where the crowns are, and a number that each keeps. They stand on a loose lattice tied to the line's start."""
    if span(path.at) < 3 * w:
        return path.at[:1], np.zeros(1, np.intp)
    at = path.at - path.at[0]
    apart = _APART * w
    if path.loop:
        apart = max(apart, float(np.sqrt(np.ptp(at.real) * np.ptp(at.imag) / (_ROW * _MOST_TREES * 1.3))))
        columns = np.arange(at.real.min() // apart - 1, at.real.max() // apart + 2)
        cells = (
            columns + 1j * np.arange(at.imag.min() // (apart * _ROW), at.imag.max() // (apart * _ROW) + 2)[:, None]
        ).ravel()
    else:
        band = (at[:, None] + path.right[:, None] * np.linspace(-_BAND, _BAND, 5) * w).ravel()
        row = np.round(band.imag / (apart * _ROW))
        cells = np.round(band.real / apart - row % 2 / 2) + 1j * row
        cells = cells[first_in_each(cells)]
        cells = cells[:: len(cells) // _MOST_TREES + 1]
    keys = (cells.real * 100_003 + cells.imag).astype(np.intp)
    astray = chance(seed, keys) + 1j * chance(seed + 1, keys) - (0.5 + 0.5j)
    sites = apart * (cells.real + cells.imag % 2 / 2 + 1j * _ROW * cells.imag + 0.5 * astray)
    kept = chance(seed + 2, keys) > (0.07 if len(keys) > 12 else 0)
    if path.loop:
        kept &= shapely.contains_xy(shapely.polygons(pairs(np.append(at, at[:2]))), sites.real, sites.imag)
    if not kept.any():
        return path.at.mean(keepdims=True), np.zeros(1, np.intp)
    return sites[kept] + path.at[0], keys[kept]
