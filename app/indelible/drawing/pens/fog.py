"""The wisp that stands where a veiled Mark was. It is made from the Mark's box alone, so it gives nothing away."""

import numpy as np

from indelible.drawing.geometry.lines import joined, rows
from indelible.drawing.geometry.nib import tapered
from indelible.drawing.pens.coats import Coat, chance, waver
from indelible.world.stroke import Box

_SMALLEST, _LARGEST = 60.0, 330.0


def fog_box(box: Box) -> Box:
    x, y = box.centre
    across = min(max(abs(box.width) * 0.6, _SMALLEST * 1.3), _LARGEST)
    down = min(max(abs(box.height) * 0.5, across * 0.5), across * 0.7)
    return Box(x - across, y - down, x + across, y + down)


def fog_coats(box: Box) -> list[Coat]:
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
