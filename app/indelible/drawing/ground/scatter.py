"""Fills empty ground with tufts, waves, bushes or stars. Each has a fixed position, and gives way to any ink."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from indelible.drawing.geometry.areas import corners_of
from indelible.drawing.geometry.lines import Flags, Floats, Ints, Points, cut, joined, rows
from indelible.drawing.geometry.noise import hashed_random, smooth_noise
from indelible.drawing.grid import Grid
from indelible.drawing.ground.countryside import country_coats
from indelible.drawing.ground.drawings import CELL, cells_of
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.scenery.shapes import ribbons
from indelible.drawing.style import MapStyle
from indelible.world.marks import Kind
from indelible.world.stroke import Box

# The distance between points, and how far one's ink can lie from it.
_SPACING: dict[Kind, float] = {"world": 118, "village": 112, "city": 104, "stars": 70}
REACH = 62.0
_WAVE_SPACING = 165.0
# The role of each colour of star, and the range of random numbers that picks it.
_STARS = {"dim_star": (0, 0.5), "white_star": (0.5, 0.8), "blue_star": (0.8, 0.92), "yellow_star": (0.92, 1)}
_GALAXY = ("galaxy_blue", "galaxy_violet", "galaxy_azure")


class ScatterPoints(NamedTuple):
    """The points where scatter may stand."""

    at: Points
    # The column and row of each, as one number.
    keys: Ints


@lru_cache(4)
def scatter_points(sheet: Box, kind: Kind, *, at_sea: bool = False) -> ScatterPoints:
    """The scatter's points on a jittered lattice over a sheet, for land or for the sea."""
    spacing = _WAVE_SPACING if at_sea else _SPACING[kind]
    left, top, right, bottom = np.array(sheet) // spacing
    cells = (np.arange(left - 2, right + 3) + 1j * np.arange(top - 2, bottom + 3)[:, None]).ravel()
    keys = (cells.real * 1_009 + cells.imag * 7).astype(np.intp) + (cells.real * cells.imag).astype(np.intp) * 31
    at = (cells + 0.1 + 0.1j + 0.8 * (hashed_random(1, keys) + 1j * hashed_random(2, keys))) * spacing
    # They gather in drifts, with bare stretches between.
    drift = smooth_noise(3, (at.real + 0.5 * at.imag) / 520) + smooth_noise(4, (at.imag - 0.5 * at.real) / 430)
    kept = hashed_random(5, keys) < (0.46 if at_sea or kind == "world" else 0.6) + 0.26 * drift
    return ScatterPoints(at[kept], keys[kept])


def clear_of(at: Points, ink_cells: Ints) -> Flags:
    """Which points have none of the `ink_cells` as their own square or among the eight around it."""
    around = (np.arange(-1, 2) + 1j * np.arange(-1, 2)[:, None]).ravel() * CELL
    cells, ink_cells = cells_of(at[:, None] + around), np.append(np.sort(ink_cells), 2**30)
    return np.asarray((ink_cells[ink_cells.searchsorted(cells)] != cells).all(axis=1))


def _pointed_outline(spine: Points, radius: Floats | float) -> Points:
    """For each row of points, the outline of a stroke that is pointed at both ends."""
    ahead = np.gradient(spine, axis=-1)
    aside = ahead / np.abs(ahead) * 1j * radius * np.sin(np.linspace(0.25, np.pi - 0.1, spine.shape[-1])) ** 0.7
    return np.concatenate([spine + aside, (spine - aside)[..., ::-1]], axis=-1)


_BLADES = _pointed_outline(
    np.array([[-5, -7 - 5j, -12 - 9j], [-1.5, -2 - 8j, -4.5 - 16j], [2, 3 - 7j, 6 - 13j], [5, 8 - 3j, 13 - 5j]]), 1.25
)
_ACROSS = np.linspace(-1, 1, 13)
_WAVE = _pointed_outline(28 * _ACROSS + 6j * np.abs(np.sin(_ACROSS * 1.5 * np.pi + np.pi / 2)), 1.6)
_ROUND = np.exp(2j * np.pi * np.arange(8) / 8)
_LEAF = np.array([-6.5, -2.5 - 3j, 2 - 2.6j, 6, 2 + 2.6j, -2.5 + 3j])
_CREST = 36 * _ACROSS + 3j - 1j * np.sin(np.pi * ((_ACROSS + 1) / 2) ** 1.5) ** 2 * 8
# The lines of shade in the lee of a drift.
_LEE = np.array([[8, 30], [-2, 36], [12, 27]]) @ np.array([1 - _ACROSS[::3], 1 + _ACROSS[::3]]) / 2 + [
    [4j],
    [8j],
    [12j],
]
# The pole round which a star chart's graticule is drawn, how far apart its parallels are, and its meridians in radians.
_POLE, _PARALLELS, _MERIDIANS = 1_920 - 2_400j, 400.0, np.pi / 24


def wave_coats(points: ScatterPoints, shown: Flags, style: MapStyle) -> Iterator[Coat]:
    """Draws a wave or two at each point that is `shown`."""
    at, keys = points.at[shown, None], points.keys[shown, None]
    waves = at + _WAVE * (0.85 + 0.4 * hashed_random(6, keys))
    seconds = (at + 17 + 13j + _WAVE * 0.75)[hashed_random(7, keys[:, 0]) < 0.5]
    yield coat(rows(np.concatenate([waves, seconds])), style.paint("wave"), "patches")


def scatter_coats(points: ScatterPoints, shown: Flags, style: MapStyle) -> Iterator[Coat]:
    """Draws tufts and pebbles, a city's countryside or stars at the points that are `shown`."""
    at, keys = points.at[shown, None], points.keys[shown, None]
    random = hashed_random(6, keys)
    if style.kind == "city":
        yield from country_coats(at[:, 0], keys[:, 0], style)
    elif style.kind == "stars":
        stars = _ROUND * (1.7 + 2.6 * random**4)
        bright = random[:, 0] > 0.965
        paint = style.paint("star_rays")
        yield coat(rows(at[bright] + _ROUND * np.array([15, 2.6] * 4) * paint.weight), paint, "patches")
        hue = hashed_random(7, keys[:, 0])
        for role, (low, high) in _STARS.items():
            paint = style.paint(role)
            yield coat(rows((at + stars * paint.weight)[(hue >= low) & (hue < high)]), paint, "patches")
    else:
        size = (0.8 + 0.4 * random) * (1.45 if style.kind == "village" else 1)
        stony = hashed_random(7, keys[:, 0]) < 0.2
        blades = (at[:, None] + size[:, None] * _BLADES)[~stony]
        grown = hashed_random(8, keys[~stony] * 4 + np.arange(4)) < 0.85
        yield coat(rows(blades[grown]), style.paint("tuft"), "patches")
        specks = (at + size * np.array([-9 + 1j, 2 - 4j, 10 + 3j]))[stony].reshape(-1, 1)
        yield coat(rows(specks + 1.9 * _ROUND), style.paint("pebbles"), "patches")
        yield from _fallen(at, keys, size, style)


def _fallen(at: Points, keys: Ints, size: Floats, style: MapStyle) -> Iterator[Coat]:
    """Draws what a season leaves on open ground: leaves, or drifts of snow."""
    for salt, role in (10, "fallen_leaf"), (14, "fallen_golden_leaf"):
        if (paint := style.paint(role)).shows:
            away, turn, heading = (hashed_random(salt + n, keys * 2 + np.arange(2)) for n in range(3))
            spots = at + size * (14 + 14 * away) * np.exp(2j * np.pi * turn)
            leaves = spots[..., None] + (size * np.exp(2j * np.pi * heading))[..., None] * _LEAF * 0.8
            yield coat(
                rows(leaves[hashed_random(salt + 3, keys[:, 0]) < 0.45].reshape(-1, len(_LEAF))), paint, "patches"
            )
    if (paint := style.paint("drift")).shows:
        kept = hashed_random(18, keys[:, 0]) < 0.62
        at, keys, size = at[kept], keys[kept], size[kept]
        span = np.minimum(size * (0.8 + 0.4 * hashed_random(9, keys)), 1.6)
        lee = (at[:, None] + span[:, None] * _pointed_outline(_LEE, 0.45 * paint.weight)).reshape(-1, 2 * _LEE.shape[1])
        yield coat(
            joined([rows(at + span * _pointed_outline(_CREST, 0.8 * paint.weight)), rows(lee)]), paint, "patches"
        )


def sky_coats(sheet: Box, style: MapStyle) -> Iterator[Coat]:
    """Draws the background of a star chart."""
    yield from _galaxy(sheet, style)
    yield from _graticule(sheet, style)
    yield from _grid(sheet, style)


def _galaxy(sheet: Box, style: MapStyle) -> Iterator[Coat]:
    """Draws a band of haze and dust across the sky, which stays put as the sheet grows."""

    def band(x: Floats, aside: Floats) -> Points:
        return x + 1j * (1_700 - 0.34 * x + 150 * smooth_noise(1, x / 1_300) + aside)

    x = np.arange(sheet.left // 30, sheet.right // 30 + 2, dtype=np.float64) * 30
    for layer, half in enumerate(np.linspace(900, 90, 12).tolist()):
        top, bottom = (
            side * half * (1 + 0.3 * smooth_noise(3 + side, x / 640))
            + 70 * smooth_noise(10 + layer + 20 * side, x / 260)
            + 22 * smooth_noise(60 + layer + 20 * side, x / 75)
            for side in (-1, 1)
        )
        paint = style.paint(_GALAXY[layer % len(_GALAXY)]).scaled(0.78 + 0.04 * layer)
        yield coat(rows(np.append(band(x, top), band(x, bottom)[::-1])), paint, "patches", faint=True)
    keys = np.arange(sheet.left // 4, sheet.right // 4, dtype=np.intp)
    dust = band(keys.astype(np.float64) * 4, 620 * (hashed_random(2, keys) + hashed_random(3, keys) - 1))[:, None]
    yield coat(
        rows(dust + _ROUND[::2] * (1.5 + 2 * hashed_random(4, keys[:, None]) ** 3)),
        style.paint("galaxy_dust"),
        "patches",
    )


def _graticule(sheet: Box, style: MapStyle) -> Iterator[Coat]:
    """Draws parallels and meridians round a pole that lies north of the first sheet."""
    paint, furthest = style.paint("graticule"), np.abs(corners_of(sheet) - _POLE).max()
    if paint.shows:
        radii = np.arange(1, furthest / _PARALLELS + 1)[:, None] * _PARALLELS
        parallels = radii * np.exp(2j * np.pi * np.linspace(0, 1, 385))
        meridians = radii.T * np.exp(1j * np.arange(0, 2 * np.pi - 0.01, _MERIDIANS))[:, None]
        lines = joined([rows(_POLE + at, paint.weight) for at in (parallels, meridians)])
        x, y = lines.at.real, lines.at.imag
        within = np.minimum.reduce([x - sheet.left, sheet.right - x, y - sheet.top, sheet.bottom - y])
        yield coat(ribbons(cut(lines, within)), paint, "patches")


def _grid(sheet: Box, style: MapStyle) -> Iterator[Coat]:
    """Draws a star chart's grid, with a small cross where its lines meet. Its squares are those of the indexes."""
    x, y = (np.array([start for _, start, _ in strips[1:]]) for strips in Grid.over(sheet))
    line, cross = style.paint("chart_grid"), style.paint("chart_cross")
    down = x[:, None] + corners_of(Box(-line.weight, sheet.top, line.weight, sheet.bottom))
    across = 1j * y[:, None] + corners_of(Box(sheet.left, -line.weight, sheet.right, line.weight))
    yield coat(rows(np.concatenate([down, across])), line, "patches")
    arm = corners_of(Box(-13, -cross.weight, 13, cross.weight))
    meetings = (x + 1j * y[:, None]).reshape(-1, 1)
    yield coat(rows(np.concatenate([meetings + arm, meetings + arm * 1j])), cross, "patches")
