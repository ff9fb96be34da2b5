"""The fog that stands where a veiled Mark was. It is made from the Mark's box alone, so it gives nothing away."""

import numpy as np

from indelible.drawing.geometry.lines import cut, rows
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Box

# Limits on half the fog's width.
_SMALLEST, _LARGEST = 60.0, 330.0


def fog_box(box: Box) -> Box:
    """The box that the fog covers. Its size is clamped, so it says little about the Mark's."""
    x, y = box.centre
    across = min(max(abs(box.width) * 0.6, _SMALLEST * 1.3), _LARGEST)
    down = min(max(abs(box.height) * 0.5, across * 0.5), across * 0.7)
    return Box(x - across, y - down, x + across, y + down)


def fog_coats(box: Box, style: MapStyle) -> list[Coat]:
    """Draws a patch of fine net with a stitched hem, which no terrain or stamp resembles."""
    cloud = fog_box(box)
    centre, across, down = complex(*cloud.centre), cloud.width / 2, cloud.height / 2
    turn = np.linspace(0, 2 * np.pi, 181)
    lobes = 2 * round(4 + across / 60)
    hem = np.exp(1j * turn) * (0.86 + 0.11 * np.abs(np.sin(turn * lobes / 2)))
    hem = centre + hem.real * across + 1j * hem.imag * down
    offsets = np.arange(-1, 1, 15 / across)[1:, None]
    chords = (offsets + 1j * np.sqrt(1 - offsets**2) * np.array([-1, 1])) * 0.8
    net = np.concatenate([chords * (1 + 1j), chords * (1 - 1j)]) / 2**0.5
    thread, stitch = style.paint("fog_net"), style.paint("fog_hem")
    stitches = cut(rows(hem, stitch.weight), np.cos(turn * 2 * lobes + np.pi) + 0.55)
    return [
        coat(rows(hem), style.paint("fog"), "patches"),
        coat(rows(centre + net.real * across + 1j * net.imag * down, thread.weight), thread),
        coat(stitches, stitch),
    ]
