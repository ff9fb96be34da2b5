"""Sheets of noise that repeat without a seam. They are tied to the map, and the same on every run."""

from functools import cache
from hashlib import shake_128

import numpy as np
from numpy.typing import NDArray

from indelible.drawing.landscape.cover import CELL, TILE, Grid

# The side of the finest pixel, in map units.
FINEST = 4
# After how many tiles the fine and the broad sheets repeat.
_FINE_TILES, _BROAD_TILES = 3, 7


def lit(height: Grid, step: float) -> Grid:
    """How steeply each point faces a light in the north-west. The edges are dropped."""
    east, south = height[1:-1, 2:] - height[1:-1, :-2], height[2:, 1:-1] - height[:-2, 1:-1]
    east *= 0.4 / step
    south *= 0.3 / step
    east += south
    return east


def cut(sheet: Grid, left: int, top: int, width: int, height: int) -> Grid:
    """A rectangle of each layer of a sheet, which must not be written to."""
    side = sheet.shape[-1]
    left, top = left % side, top % side
    if max(left + width, top + height) <= side:
        return sheet[:, top : top + height, left : left + width]
    return sheet.take(np.arange(top, top + height), 1, mode="wrap").take(np.arange(left, left + width), 2, mode="wrap")


@cache
def broad() -> Grid:
    """Four layers with a value for each cell: swells, spurs, damp patches, and the fraying of edges."""
    side = _BROAD_TILES * TILE // CELL
    swells, spurs, damp, fray = (_spectrum(seed, side) for seed in range(4))
    return np.stack(
        [
            _noise(swells, CELL, 620, 260),
            0.8 - np.hypot(_noise(spurs, CELL, 380), 0.2),
            _noise(damp, CELL, 1_300, 520, 190),
            _noise(fray, CELL, 260, 110, 55),
        ]
    )


@cache
def fine(step: int) -> Grid:
    """Two layers with a value every `step` map units: the light on ridged ground, and the grain of pigment."""
    if step > FINEST:
        finer = fine(step // 2)
        return (finer[:, ::2, ::2] + finer[:, 1::2, ::2] + finer[:, ::2, 1::2] + finer[:, 1::2, 1::2]) / 4
    spectrum = _spectrum(4, _FINE_TILES * TILE // FINEST)
    height = -np.abs(_noise(spectrum, FINEST, 330))
    # Lesser ridges grow on the greater ones, and leave the valleys smooth.
    high = (1 + height / 2).clip(0.25, 1)
    for wavelength, share in (140, 0.5), (58, 0.2):
        height -= share * high * (np.abs(_noise(spectrum, FINEST, wavelength)) - 0.8)
    light = lit(np.pad(height, 1, "wrap"), FINEST)
    # A finer grain would be slow to compress.
    return np.stack([light / light.std(), _noise(spectrum, FINEST, 80, 24, falling=1.1)])


def _spectrum(seed: int, side: int) -> NDArray[np.complex64]:
    """Half of the spectrum of white noise. It is hashed, because numpy's generators may change."""
    random = np.frombuffer(shake_128(bytes([seed])).digest(side * (side + 2)), np.int8)
    return random.astype(np.float32).view(np.complex64).reshape(side, -1)


def _noise(spectrum: NDArray[np.complex64], step: int, *wavelengths: float, falling: float = 0.55) -> Grid:
    """Noise with a deviation of 1, made of these wavelengths. Each is `falling` times as strong as the one before."""
    side = len(spectrum)
    down, across = (frequencies(side, step).astype(np.float32) for frequencies in (np.fft.fftfreq, np.fft.rfftfreq))
    # Higher frequencies have no part in it, and leaving them out saves most of the work.
    across = across[across * min(wavelengths) < 3]
    gain = np.zeros((side, len(across)), np.float32)
    for number, wavelength in enumerate(wavelengths):
        squared = np.minimum((down[:, None] ** 2 + across**2) * wavelength**2, 20)
        gain += falling**number * wavelength * squared * np.exp(-squared)
    noise = np.fft.irfft2(spectrum[:, : len(across)] * gain, (side, side))
    # Its mean is 0, so this is its deviation, found with no copies.
    noise /= np.linalg.norm(noise) / side
    return np.asarray(noise, np.float32)
