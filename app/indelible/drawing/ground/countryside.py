"""The scatter of a city map: the quiet country round the town, seen from above."""

from collections.abc import Iterator

import numpy as np

from indelible.drawing.geometry.lines import Ints, Points, rows
from indelible.drawing.geometry.noise import hashed_random, smooth_noise
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.scenery.shapes import bars, circle
from indelible.drawing.style import MapStyle

_BUSH = circle(15) * np.tile([0.84, 1.02, 1.02], 5)
_CLUMP = np.array([0, 15 + 6j, -5 + 15j])
_FURROWS = np.arange(-2, 3)
_GRASS = np.array([-9 + 2j, -3 - 2j, 3 + 1j, 9 - 1j])


def country_coats(at: Points, keys: Ints, style: MapStyle) -> Iterator[Coat]:
    """Draws a few bushes, some furrows or a little grass at each point. Each sort gathers in its own stretches."""
    x, y = at.real, at.imag
    sort = hashed_random(6, keys) + 0.22 * (smooth_noise(7, (x - y) / 610) + smooth_noise(8, (x + y) / 540))
    bushy, ploughed = sort < 0.16, sort > 0.8
    grass = (at[~bushy & ~ploughed, None] + _GRASS).ravel()
    lean = np.resize(_GRASS.real / 3 - 8j, len(grass))
    yield coat(bars(grass, grass + lean, 1.1, 0.3), style.paint("country_grass"), "patches")

    heading = np.exp(1j * (smooth_noise(9, x / 1_100) + smooth_noise(10, y / 900)))[ploughed, None]
    middles = at[ploughed, None] + 9j * heading * _FURROWS
    half = heading * (16 + 14 * hashed_random(11, keys[ploughed, None] * 5 + _FURROWS))
    furrow = style.paint("country_furrow")
    yield coat(bars(middles - half, middles + half, furrow.weight), furrow, "patches")

    each = keys[bushy, None] * 3 + np.arange(3)
    grown = hashed_random(12, each) < (1, 0.6, 0.4)
    bushes = (at[bushy, None] + _CLUMP * np.exp(7j * hashed_random(13, each[:, :1])))[grown][:, None]
    crowns = _BUSH * (7 + 4 * hashed_random(14, each[grown]))[:, None]
    yield coat(rows(bushes + crowns + 2 + 2.5j), style.paint("bush_shadow"), "patches")
    yield coat(rows(bushes + crowns), style.paint("bush"), "patches")
