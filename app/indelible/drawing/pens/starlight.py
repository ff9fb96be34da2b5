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
    arc, ray = half.real + 0.24j * half.imag, style.paint("sun_ray", accent)
    gas = np.array([np.append(outer * arc, 0.46 * arc[::-1]) for outer in (1.0, 0.84, 0.7)])
    return [
        coat(
            rows(centre + pose * np.linspace(1, 0.55, 8)[:, None] * _ROUND), style.paint("sun_glow", accent), "patches"
        ),
        coat(rows(centre + pose * np.array([[0.56], [0.5], [0.46]]) * _ROUND), ray, "patches"),
        coat(rows(centre - pose * gas), ray, "patches"),
        coat(rows(centre + pose * 0.42 * _ROUND), style.paint("black_hole"), "patches"),
        coat(rows(centre + pose * gas), ray, "patches"),
    ]


def _spikes(headings: Points, lengths: Floats, half_width: float) -> Points:
    """A triangle from the origin along each heading."""
    base = np.full(len(lengths), 1j * half_width)
    spikes: Points = headings[:, None] * np.column_stack([-base, lengths, base])
    return spikes
