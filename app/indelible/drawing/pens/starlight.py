"""On a star chart, suns give light and other stamps catch it. Without it they are the dullest things in the sky."""

import numpy as np

from indelible.drawing.geometry.lines import rows, to_points
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.surroundings import Surroundings
from indelible.world.stroke import Stroke

SUNS = frozenset({"sun", "star", "twinkle", "dwarf-star", "red-star", "binary-star", "pulsar", "supernova"})
# How far the light reaches, in halves of the stamp's width.
LIGHT_REACH = 2.2
_DISCS = 16
_ROUND = np.exp(2j * np.pi * np.arange(48) / 48)


def lit(stroke: Stroke, surroundings: Surroundings, backing: list[Coat], drawing: list[Coat]) -> list[Coat]:
    """A stamp's coats with its tint made bright, and beneath a sun's a glow. Discs, since a PDF holds no blur."""
    tint, *lines = drawing
    if stroke.stamp not in SUNS:
        return [
            *backing,
            tint._replace(opacity=0.72) if lines and surroundings.style.paper == "night" else tint,
            *lines,
        ]
    centre, edge = to_points(stroke.points)
    radii = abs(edge - centre) * (0.6 + (LIGHT_REACH - 0.6) * np.linspace(1, 0, _DISCS) ** 1.7)
    strength = 1.0 if surroundings.style.paper == "night" else 0.7
    glow = [
        Coat(rows(centre + radius * _ROUND), tint.ink, strength * opacity, "patches", faint=True)
        for radius, opacity in zip(radii, np.linspace(0.014, 0.05, _DISCS).tolist(), strict=True)
    ]
    return [*glow, *backing, tint._replace(opacity=0.92 * strength), *lines]
