"""Suns and black holes on a star chart, drawn as light. A PDF cannot hold a blur, so the light is layered."""

from typing import NamedTuple

import numpy as np

from indelible.drawing.geometry.lines import Floats, Points, rows, to_points
from indelible.drawing.geometry.noise import hashed_random
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.scenery.shapes import circle, closed
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Ink, Stroke


class _Sun(NamedTuple):
    """One body of a stamp. Lengths are in halves of the stamp's width."""

    radius: float
    # How many long rays it has, and their length.
    rays: int
    ray_length: float
    # The direction of its first ray.
    heading: complex = -1j
    at: complex = 0
    # How white its middle is, from 0 to 1.
    heat: float = 1.0


SUNS = {
    "sun": [_Sun(0.52, 8, 1.2)],
    "star": [_Sun(0.34, 5, 1.25)],
    "twinkle": [_Sun(0.28, 4, 1.35)],
    "dwarf-star": [_Sun(0.38, 4, 1.1)],
    "red-star": [_Sun(0.72, 0, 0, heat=0.3)],
    "binary-star": [_Sun(0.38, 4, 0.85, at=-0.36 + 0.26j), _Sun(0.23, 4, 0.55, at=0.56 - 0.44j)],
    "pulsar": [_Sun(0.22, 2, 1.6, heading=0.6 - 0.8j)],
    "supernova": [_Sun(0.36, 13, 1.5)],
}
# How far the light reaches, in halves of the stamp's width.
LIGHT_REACH = 2.2
_GLOW_DISCS, _CORE_DISCS, _STREAMERS = 16, 7, 22
# The outermost disc's opacity, as a share of the innermost's.
_FAINTEST = 0.14
_ROUND = circle(48)
# The radii of a black hole's rings.
_GAS, _BENT_LIGHT = np.array([0.48, 0.65, 0.82, 0.99]), np.array([0.42, 0.49, 0.56, 0.63])


def sun_coats(stroke: Stroke, accent: Ink, style: MapStyle) -> list[Coat]:
    """Draws a stamp that is one of the `SUNS`: a glow, a corona, rays, and a disc that is hottest in the middle."""
    centre, edge = to_points(stroke.points)
    pose, suns = edge - centre, SUNS[stroke.stamp]
    glow, ray, rim = (style.paint(role, accent) for role in ("sun_glow", "sun_ray", "sun_rim"))
    light, bodies = [], []
    for sun in suns:
        at, disc = centre + pose * sun.at, pose * sun.radius * _ROUND
        furthest = (LIGHT_REACH - abs(sun.at)) * (sun.radius / suns[0].radius)
        radii = sun.radius * 1.06 + (furthest - sun.radius * 1.06) * np.linspace(1, 0, _GLOW_DISCS) ** 2.2
        for radius, share in zip(radii, np.linspace(_FAINTEST, 1, _GLOW_DISCS).tolist(), strict=True):
            light.append(coat(rows(at + pose * radius * _ROUND), glow.scaled(share), "patches", faint=share < 0.6))
        keys = np.arange(_STREAMERS)
        turns = circle(_STREAMERS) * np.exp(0.25j * hashed_random(stroke.seed, keys))
        lengths = sun.radius + 0.12 + 0.4 * hashed_random(stroke.seed + 1, keys) ** 2
        streamers = _spikes(turns, lengths, 0.5 * sun.radius)
        light.append(coat(rows(at + pose * streamers), style.paint("corona", accent), "patches"))
        for share in (1, 0.8, 0.6) if sun.rays else ():
            rays = _spikes(sun.heading * circle(sun.rays), np.full(sun.rays, sun.ray_length * share), 0.1 * share)
            light.append(coat(rows(at + pose * rays), ray, "patches"))
        core = at + disc * (1 - np.linspace(0.25, 0.8, _CORE_DISCS)[:, None] ** 2)
        bodies += [
            coat(rows(at + disc), style.paint("sun_disc", accent), "patches"),
            coat(rows(core), style.paint("sun_core", accent).scaled(sun.heat), "patches"),
            coat(rows(at + closed(disc), rim.weight * min(abs(pose), 200)), rim),
        ]
    return light + bodies


def black_hole_coats(stroke: Stroke, accent: Ink, style: MapStyle) -> list[Coat]:
    """Draws a black disc in a ring of bent light, with the hot gas that circles it passing in front."""
    centre, edge = to_points(stroke.points)
    pose, half = (edge - centre) * np.exp(-0.3j), np.exp(1j * np.linspace(0, np.pi, 25))
    arc, ring = half.real + 0.3j * half.imag, style.paint("infall_ring", accent)
    weight = ring.weight * min(abs(pose), 200)

    def gas(side: int) -> list[Coat]:
        """The near or the far half."""
        band = centre + side * pose * np.append(_GAS[-1] * arc, _GAS[0] * arc[::-1])
        rings = rows(centre + side * pose * _GAS[:, None] * arc, weight)
        return [coat(rows(band), style.paint("infall", accent), "patches"), coat(rings, ring)]

    glow = rows(centre + pose * np.linspace(1, 0.6, 8)[:, None] * _ROUND)
    light = rows(centre + pose * _BENT_LIGHT[:, None] * closed(_ROUND), weight * np.linspace(2, 0.6, 4)[:, None])
    return [
        coat(glow, style.paint("sun_glow", accent).scaled(0.7), "patches"),
        *gas(-1),
        coat(rows(centre + pose * _BENT_LIGHT[-1] * _ROUND), style.paint("infall", accent), "patches"),
        coat(light, ring),
        coat(rows(centre + pose * 0.36 * _ROUND), style.paint("black_hole"), "patches"),
        *gas(1),
    ]


def _spikes(headings: Points, lengths: Floats, half_width: float) -> Points:
    """A triangle from the origin along each heading."""
    base = np.full(len(lengths), 1j * half_width)
    spikes: Points = headings[:, None] * np.column_stack([-base, lengths, base])
    return spikes
