"""Planets and moons on a star chart, as spheres that are lit from the north-west."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from indelible.drawing.geometry.lines import Points, rows, to_points, unit
from indelible.drawing.geometry.noise import hashed_random
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.scenery.shapes import circle, closed, plane_noise
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Ink, Stroke


class _Patches(NamedTuple):
    """Marks of one sort on a globe. Sizes are in its radius."""

    role: str
    number: int
    size: float
    ragged: float = 0.4
    # Their width over their height.
    stretch: float = 1.0


class _Globe(NamedTuple):
    """One body of a stamp. Its place and radius are in halves of the stamp's width."""

    radius: float
    patches: tuple[_Patches, ...] = ()
    bands: int = 0
    # How far its ice reaches from each pole, in its radius.
    ice: float = 0.0
    air: bool = True
    ringed: bool = False
    # How far its day side reaches past its middle: 0 at the half, and below that a crescent.
    phase: float = 0.32
    at: complex = 0


_CLOUDS = _Patches("globe_cloud", 8, 0.085, 0.55, 4.5)
_CRATERS = (_Patches("globe_dark", 3, 0.42), _Patches("crater", 11, 0.16, 0))
GLOBES = {
    "planet": [_Globe(0.53, bands=7, ringed=True)],
    "world": [_Globe(0.84, (_Patches("globe_land", 5, 0.42, 0.5), _CLOUDS), ice=0.5)],
    "moon": [_Globe(0.82, _CRATERS, air=False, phase=-0.1)],
    "gas-giant": [_Globe(0.9, (_Patches("globe_storm", 1, 0.14, 0.05, 1.7),), bands=11)],
    "desert-planet": [_Globe(0.88, (_Patches("globe_dark", 7, 0.2, 0.5, 2.6), _Patches("globe_pale", 6, 0.1, 0.5, 4)))],
    "ice-planet": [_Globe(0.8, (_Patches("globe_cloud", 12, 0.36), _Patches("globe_dark", 7, 0.03, 0.8, 14)), ice=0.9)],
    "lava-planet": [_Globe(0.88, (_Patches("globe_crust", 13, 0.34), _Patches("globe_lights", 9, 0.022, 0.9, 10)))],
    "ocean-planet": [_Globe(0.86, (_Patches("globe_dark", 5, 0.4), _CLOUDS))],
    "jungle-planet": [_Globe(0.88, (_Patches("globe_dark", 11, 0.3, 0.55), _CLOUDS))],
    "city-planet": [_Globe(0.7, (_Patches("globe_dark", 6, 0.4), _Patches("globe_lights", 70, 0.028, 0)), at=0.2j)],
    "cratered-moon": [_Globe(0.9, _CRATERS, air=False)],
    "twin-moons": [_Globe(0.38, _CRATERS, air=False, at=0.52 - 0.5j), _Globe(0.62, _CRATERS, air=False, at=0.2j - 0.3)],
}
# What shines by itself, and so shows on the night side.
_SHINING = "globe_lights"
_AWAY_FROM_LIGHT = 0.8 + 0.6j
# The slope of the equator, and how far the near pole leans toward the eye.
_TILT, _LEAN = np.exp(-0.35j), 0.26
_ROUND = circle(64)
_HALF_ROUND = np.exp(1j * np.linspace(0, np.pi, 33))
_DUSK_LAYERS = 10
# The inner and outer radius of each ring, in the globe's.
_RINGS = ((1.24, 1.42), (1.3, 1.6), (1.66, 1.84))


def globe_coats(stroke: Stroke, accent: Ink, style: MapStyle) -> Iterator[Coat]:
    """Draws a stamp that is one of the `GLOBES`. Turning the stamp turns its surface, and not the light."""
    centre, edge = to_points(stroke.points)
    pose = edge - centre
    for number, globe in enumerate(GLOBES[stroke.stamp]):
        at, radius = centre + pose * globe.at, abs(pose) * globe.radius
        turn = unit(np.array([pose]))[0] * _TILT
        for role, shapes in _layers(globe, turn, stroke.seed + 17 * number):
            yield coat(rows(at + radius * shapes), style.paint(role, accent), "patches")
        rim = style.paint("globe_rim", accent)
        yield coat(rows(at + radius * closed(_ROUND), rim.weight * min(abs(pose), 200)), rim)
        if globe.ringed:
            yield coat(rows(at + radius * turn * _near_rings()), style.paint("globe_ring", accent), "patches")


def _layers(globe: _Globe, turn: complex, seed: int) -> Iterator[tuple[str, Points]]:
    """The role and polygons of each layer of a globe of radius 1, in painting order."""
    if globe.air:
        yield "globe_air", _ROUND * np.array([[1.12], [1.08], [1.045]]) - 0.025 * _AWAY_FROM_LIGHT
    if globe.ringed:
        yield "globe_ring", -turn * _near_rings()
    yield "globe", _ROUND
    if globe.bands:
        bands = turn * _bands(globe.bands, seed)
        yield "globe_pale", bands[::2]
        yield "globe_dark", bands[1::2]
    marks = [(each.role, turn * _patches(each, seed + 3 * number)) for number, each in enumerate(globe.patches)]
    for role, shapes in marks:
        if role == "crater":
            yield "globe_pale", _clamped(shapes + 0.025 * _AWAY_FROM_LIGHT)
        if role != _SHINING:
            yield role, shapes
    if globe.ice:
        caps = np.array([[-1.35j], [1.65j]]) + globe.ice * _ROUND * (1 + 0.2 * plane_noise(seed, 2 * _ROUND))
        yield "globe_ice", turn * _wrapped(caps)
    yield "globe_sheen", -0.4 * _AWAY_FROM_LIGHT + _ROUND * np.linspace(0.58, 0.16, 6)[:, None]
    yield "night_side", _AWAY_FROM_LIGHT * _night_sides(globe.phase)
    yield from (mark for mark in marks if mark[0] == _SHINING)


def _clamped(at: Points) -> Points:
    """Draws in the points that lie outside the unit circle."""
    return at / np.maximum(np.abs(at), 1)


def _wrapped(flat: Points) -> Points:
    """Lays a flat drawing on the near side of the unit sphere, so that it is foreshortened toward the limb."""
    wrapped: Points = np.exp(1j * np.angle(flat)) * np.sin(np.minimum(np.abs(flat), np.pi / 2))
    return wrapped


def _patches(patches: _Patches, seed: int) -> Points:
    keys = np.arange(patches.number)[:, None]
    # A sunflower's spiral spreads them evenly.
    middles = 1.3 * np.sqrt((keys + 0.2) / (patches.number + 0.5)) * np.exp(1j * (2.4 * keys + seed % 7))
    middles = middles * np.exp(0.5j * hashed_random(seed, keys))
    ring = _ROUND if patches.ragged else _ROUND[::4]
    noise = plane_noise(seed, 0.7 * ring + 5 * keys) + 0.4 * plane_noise(seed + 1, 2.6 * ring + 5 * keys)
    shapes = ring * patches.size * (0.55 + 0.6 * hashed_random(seed + 1, keys)) * (1 + patches.ragged * noise)
    flat = middles + shapes.real * patches.stretch + 1j * shapes.imag
    return _wrapped(flat + 0.14j * patches.ragged * plane_noise(seed + 2, flat))


def _bands(count: int, seed: int) -> Points:
    """Belts of cloud along the lines of latitude."""
    keys = np.arange(count)[:, None]
    middles, half = (keys + 0.5) / count * 2 - 1.1, (0.35 + 0.6 * hashed_random(seed, keys)) / count
    across = 1.1 * _HALF_ROUND.real + 1j * _LEAN * _HALF_ROUND.imag
    flat = np.hstack([across + 1j * (middles - half), across[::-1] + 1j * (middles + half)])
    return _clamped(flat + 0.018j * plane_noise(seed, 3 * flat))


def _near_rings() -> Points:
    """The half of each ring that passes in front of the globe."""
    arc = _HALF_ROUND.real + 1j * _LEAN * _HALF_ROUND.imag
    return np.array([np.append(outer * arc, inner * arc[::-1]) for inner, outer in _RINGS])


def _night_sides(phase: float) -> Points:
    """Nested shadows for a light on the left, whose edges make the dusk."""
    limb = -1j * _HALF_ROUND
    bulges = (phase + np.linspace(-0.42, 0.3, _DUSK_LAYERS))[:, None]
    dusk = bulges * limb.real + 1j * limb.imag
    return np.hstack([np.broadcast_to(limb, dusk.shape), dusk[:, ::-1]])
