"""The shadow that a stamp or a doodle stands on. The light is from the north-west."""

import numpy as np

from indelible.drawing.geometry.lines import Floats, Points, around, rows, to_points
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.extents import extents
from indelible.drawing.pens.stamp import LARGEST_BACKED_STAMP, stamp_hull
from indelible.drawing.stamps import find_stamp
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Box, Stroke

_ROLES = {"ground": "ground_shadow", "water": "hull_shadow"}
_ROUND = np.exp(2j * np.pi * np.arange(28) / 28)
# Squarer than a circle, to show beyond the corners of a house. A doodle leaves little room, so a slab is more so.
_OVAL, _SLAB = (
    _ROUND / (np.abs(_ROUND.real) ** n + np.abs(_ROUND.imag) ** n) ** (1 / n)
    for n in (2.7, np.where(_ROUND.imag > 0, 5, 2.2))
)
# A doodle stands if its lowest tenth is this wide against its lowest third. A circle's is 0.64.
_FLAT_FOOTED = 0.72


def stamp_shadow(stroke: Stroke, style: MapStyle) -> list[Coat]:
    """A stamp's shadow on the ground, or the dark water under a hull."""
    stamp, (centre, edge) = find_stamp(stroke.stamp), to_points(stroke.points)
    if not stamp or stamp.footing not in _ROLES or abs(edge - centre) > LARGEST_BACKED_STAMP:
        return []
    at = centre + (edge - centre) * stamp_hull(stroke.stamp)
    return _pool(at, _OVAL, Box(*extents([stroke])[0]), _ROLES[stamp.footing], style)


def doodle_shadow(doodle: tuple[Stroke, ...], style: MapStyle, *, on_legs: bool = False) -> list[Coat]:
    """The shadow of a doodle that has a base or feet. A round one may be a sun or a pond, and has none.

    One `on_legs` or on a narrow foot hides little of its shadow, so that is shallower.
    """
    at = np.concatenate([to_points(stroke.points) for stroke in doodle])
    if np.ptp(_lowest(at, 0.1)) < _FLAT_FOOTED * np.ptp(_lowest(at, 1 / 3)):
        return []
    room = around(extents(doodle))
    on_legs = on_legs or bool(np.ptp(_lowest(at, 0.1)) < 0.55 * np.ptp(at.real))
    if on_legs:
        room = room._replace(top=at.imag.max() - 2 * (room.bottom - at.imag.max()))
    return _pool(at, _OVAL if on_legs else _SLAB, room, "ground_shadow", style)


def _lowest(at: Points, share: float) -> Floats:
    """How far across each point is, in the lowest `share` of a drawing."""
    return np.asarray(at.real[at.imag >= at.imag.max() - share * np.ptp(at.imag)])


def _pool(at: Points, shape: Points, room: Box, role: str, style: MapStyle) -> list[Coat]:
    """Rings of shade under a drawing's foot, drawn out to the south-east by its height, and kept within `room`."""
    layers = style.paint(role).layers
    if style.kind == "stars" or not any(layer.shows for layer in layers):
        return []
    foot, height = _lowest(at, 0.3), float(np.ptp(at.imag))
    # A crown or a roof shades more than its trunk or its walls cover.
    left, right = (0.7 * end(foot) + 0.3 * end(at.real) for end in (np.min, np.max))
    depth = 0.11 * (right - left) + 0.08 * height
    ground = float(at.imag.max())
    rim = Box(left - 0.06 * height, ground - 1.8 * depth, right + 0.42 * height, ground + 0.62 * depth).clipped(
        room.grown(-1)
    )
    north, east, south = 0.4 * ground + 0.6 * rim.top, (right + rim.right) / 2 - 2, (ground + rim.bottom) / 2 - 1
    core = Box(left + 0.12 * (right - left), north, east, south).clipped(rim)
    wests, norths, easts, souths = np.linspace(rim, core, len(layers)).T[:, :, None]
    rings = (wests + easts + (easts - wests) * shape.real + 1j * (norths + souths + (souths - norths) * shape.imag)) / 2
    return [coat(rows(ring), layer, "patches") for ring, layer in zip(rings, layers, strict=True) if layer.shows]
