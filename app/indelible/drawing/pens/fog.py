"""The fog that stands where a veiled Mark was. It is made from the Mark's box alone, so it gives nothing away."""

import numpy as np

from indelible.drawing.geometry.lines import cut, joined, rows
from indelible.drawing.geometry.nib import tapered
from indelible.drawing.pens.coats import Coat, chance, waver
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Box

_SMALLEST, _LARGEST = 60.0, 330.0


def fog_box(box: Box) -> Box:
    x, y = box.centre
    across = min(max(abs(box.width) * 0.6, _SMALLEST * 1.3), _LARGEST)
    down = min(max(abs(box.height) * 0.5, across * 0.5), across * 0.7)
    return Box(x - across, y - down, x + across, y + down)


def fog_coats(box: Box, style: MapStyle) -> list[Coat]:
    return _wisp(box) if style.edition == 1 else _gauze(box)


def _gauze(box: Box) -> list[Coat]:
    """A patch of fine net with a stitched hem, which no terrain and no stamp resembles."""
    cloud = fog_box(box)
    centre, across, down = complex(*cloud.centre), cloud.width / 2, cloud.height / 2
    turn = np.linspace(0, 2 * np.pi, 181)
    lobes = 2 * round(4 + across / 60)
    hem = np.exp(1j * turn) * (0.86 + 0.11 * np.abs(np.sin(turn * lobes / 2)))
    hem = centre + hem.real * across + 1j * hem.imag * down
    offsets = np.arange(-1, 1, 15 / across)[1:, None]
    chords = (offsets + 1j * np.sqrt(1 - offsets**2) * np.array([-1, 1])) * 0.8
    net = np.concatenate([chords * (1 + 1j), chords * (1 - 1j)]) / 2**0.5
    stitches = cut(rows(hem, 1.7), np.cos(turn * 2 * lobes + np.pi) + 0.55)
    return [
        Coat(rows(hem), "plum", 0.11, "patches"),
        Coat(rows(centre + net.real * across + 1j * net.imag * down, 0.8), "plum", 0.3),
        Coat(stitches, "plum", 0.75),
    ]


def _wisp(box: Box) -> list[Coat]:
    cloud = fog_box(box)
    centre, across, down = complex(*cloud.centre), cloud.width / 2, cloud.height / 2
    seed = int(abs(centre)) % 1000
    along = np.linspace(-1, 1, 40)
    heights = np.array([-0.52, -0.17, 0.18, 0.53])[:, None]
    keys = np.arange(4)[:, None]
    x = along * np.array([0.45, 0.68, 0.72, 0.42])[:, None] + 0.3 * (chance(seed, keys) - 0.5)
    y = heights + 0.07 * np.sin(x * 7 + keys * 1.3) + 0.03 * waver(seed, x * 3 + keys * 9)
    drifts = centre + x * across + 1j * y * down
    body = np.sqrt(np.maximum(1 - along**2, 0.02)) * down
    haze = [rows(drifts, body * share) for share in np.linspace(0.08, 0.36, 7)]
    return [Coat(joined(haze), "ink", 0.018), Coat(tapered(rows(drifts, 1.5 + across / 300)), "ink", 0.26)]
