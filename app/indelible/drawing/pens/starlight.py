"""The glow round a sun on a star chart."""

import numpy as np

from indelible.drawing.geometry.lines import rows, to_points
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.style import Paint
from indelible.world.stroke import Stroke

SUNS = frozenset({"sun", "star", "twinkle", "dwarf-star", "red-star", "binary-star", "pulsar", "supernova"})
# How far the light reaches, in halves of the stamp's width.
LIGHT_REACH = 2.2
_DISCS = 16
# The outermost disc's opacity, as a share of the innermost's.
_FAINTEST = 0.28
_ROUND = np.exp(2j * np.pi * np.arange(48) / 48)


def sun_glow(stroke: Stroke, paint: Paint) -> list[Coat]:
    """Nested discs under a sun's stamp, which grow stronger toward the middle. A PDF cannot hold a blur."""
    centre, edge = to_points(stroke.points)
    radii = abs(edge - centre) * (0.6 + (LIGHT_REACH - 0.6) * np.linspace(1, 0, _DISCS) ** 1.7)
    return [
        coat(rows(centre + radius * _ROUND), paint.scaled(share), "patches", faint=True)
        for radius, share in zip(radii, np.linspace(_FAINTEST, 1, _DISCS).tolist(), strict=True)
    ]
