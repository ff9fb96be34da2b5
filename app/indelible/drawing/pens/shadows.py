"""The shadow that a stamp or a doodle stands on. The light is from the north-west."""

import numpy as np

from indelible.drawing.geometry.lines import Points, rows, to_points
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.extents import extents
from indelible.drawing.pens.stamp import LARGEST_BACKED_STAMP, stamp_hull
from indelible.drawing.stamps import find_stamp
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Box, Stroke

_ROLES = {"ground": "ground_shadow", "water": "hull_shadow"}
# A little squarer than a circle, so that it shows beyond the corners of a house.
_ROUND = np.exp(2j * np.pi * np.arange(28) / 28)
_POOL = _ROUND / (np.abs(_ROUND.real) ** 2.4 + np.abs(_ROUND.imag) ** 2.4) ** (1 / 2.4)
# The size of the innermost layer, against the outermost.
_CORE = 0.62
# A doodle stands if its lowest tenth is this wide against its lowest third. A circle's is 0.64.
_FLAT_FOOTED = 0.72


def stamp_shadow(stroke: Stroke, style: MapStyle) -> list[Coat]:
    """A stamp's shadow on the ground, or the dark water under a hull."""
    stamp, (centre, edge) = find_stamp(stroke.stamp), to_points(stroke.points)
    if not stamp or stamp.footing not in _ROLES or abs(edge - centre) > LARGEST_BACKED_STAMP:
        return []
    at = centre + (edge - centre) * stamp_hull(stroke.stamp)
    return _pool(at, Box(*extents([stroke])[0]), _ROLES[stamp.footing], style)


def doodle_shadow(doodle: tuple[Stroke, ...], style: MapStyle) -> list[Coat]:
    """The shadow of a doodle that has a base or feet. A round one may be a sun or a pond, and has none."""
    at = np.concatenate([to_points(stroke.points) for stroke in doodle])
    if np.ptp(_lowest(at, 0.1)) < _FLAT_FOOTED * np.ptp(_lowest(at, 1 / 3)):
        return []
    sides = extents(doodle)
    return _pool(at, Box(*sides[:, :2].min(axis=0), *sides[:, 2:].max(axis=0)), "ground_shadow", style)


def _lowest(at: Points, share: float) -> Points:
    """How far across each point is, in the lowest `share` of a drawing."""
    return np.asarray(at.real[at.imag >= at.imag.max() - share * np.ptp(at.imag)])


def _pool(at: Points, room: Box, role: str, style: MapStyle) -> list[Coat]:
    """Rings of shade under a drawing's foot, drawn out to the south-east by its height, and kept within `room`."""
    layers = style.paint(role).layers
    if style.kind == "stars" or not any(layer.shows for layer in layers):
        return []
    foot, height = _lowest(at, 0.3), float(np.ptp(at.imag))
    # A crown or a roof shades more than its trunk or its walls cover.
    left, right = (0.7 * end(foot) + 0.3 * end(at.real) for end in (np.min, np.max))
    depth = 0.11 * (right - left) + 0.08 * height
    west, east = max(left - 0.07 * height, room.left), min(right + 0.4 * height, room.right)
    south = min(at.imag.max() + 0.52 * depth, room.bottom)
    north = max(at.imag.max() - 1.7 * depth, room.top)
    rim = complex(west + east, north + south) / 2 + ((east - west) * _POOL.real + 1j * (south - north) * _POOL.imag) / 2
    darkest = complex((west + east) / 2, at.imag.max() - 0.2 * depth)
    sizes = np.linspace(1, _CORE, len(layers))
    return [
        coat(rows(darkest + size * (rim - darkest)), layer, "patches")
        for size, layer in zip(sizes, layers, strict=True)
        if layer.shows
    ]
