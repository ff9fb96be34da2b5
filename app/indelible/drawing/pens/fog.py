"""The mist that stands where a veiled Mark was. It is made from the fog's box alone, so it gives nothing away."""

import numpy as np

from indelible.drawing.geometry.lines import Points, rows
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Box

# Each bank's centre and its two radii, in halves of the box's width and height.
_BANKS = np.array([(-0.2, -0.5, 0.72, 0.46), (0.14, 0.0, 0.84, 0.46), (-0.18, 0.52, 0.8, 0.46)])
# Faint ovals inside one another give a bank a soft edge in any format, where a blur would need pixels.
_OVALS = np.linspace(1, 0.4, 10)
_CIRCLE = np.exp(2j * np.pi * np.arange(40) / 40)
_ALONG = np.linspace(-1, 1, 33)


def fog_coats(box: Box, style: MapStyle) -> list[Coat]:
    """Draws three low banks of mist that fade out toward the edge of the box, each with a wisp along it."""
    x, y, across, down = _BANKS.T[:, :, None]
    mist, wisp = style.paint("fog"), style.paint("fog_wisp")

    def in_banks(shape: Points) -> Points:
        """A shape from within the unit circle, fitted into each bank."""
        right, below = x + across * shape.real, y + down * shape.imag
        return np.asarray(complex(*box.centre) + (right * box.width + 1j * below * box.height) / 2)

    wave = 0.75 * _ALONG + 0.14j * np.sin(4 * _ALONG)
    ovals = [coat(rows(in_banks(size * _CIRCLE)), mist, "patches") for size in _OVALS]
    return [*ovals, coat(rows(in_banks(wave), wisp.weight * (1.15 - _ALONG**2)), wisp)]
