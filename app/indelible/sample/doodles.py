"""Little things drawn with the plain pen, each in one stroke: huts, hills, grass and waves."""

import numpy as np
import shapely
from numpy.random import Generator
from shapely.geometry.base import BaseGeometry

from indelible.drawing.starts.landforms import Heights, Spots, coordinates
from indelible.sample.site_grid import CELL, SiteGrid
from indelible.world.stroke import Ink, Stroke, pack

POINTS = 60
_ALONG = np.linspace(0, 1, POINTS)


def _through(*corners: complex) -> Spots:
    """Evenly along these corners, with a point on each of them."""
    far = np.append(0, np.abs(np.diff(corners)).cumsum())
    return np.asarray(np.interp(np.arange(POINTS), (far / far[-1] * (POINTS - 1)).round(), corners))


_ROOF = (0.52 - 0.04j, -0.5j, -0.52 - 0.04j)
_DOOR = (-0.1 + 0.44j, -0.1 + 0.16j, 0.1 + 0.16j, 0.1 + 0.44j)
_MOUND = np.linspace(-0.5, 0.5, 20) + 0.17j - 0.38j * np.cos(np.linspace(-1.57, 1.57, 20)) ** 1.3
_SHAPES = {
    "hut": _through(-0.36 - 0.04j, -0.36 + 0.44j, *_DOOR, 0.36 + 0.44j, 0.36 - 0.04j, *_ROOF, 0.36 - 0.04j),
    "hill": _through(*_MOUND, 0.33 + 0.05j, 0.24 + 0.17j, 0.24 - 0.05j, 0.12 + 0.12j, 0.14 - 0.13j, 0.03 + 0.02j),
    "grass": _through(-0.3 - 0.05j, -0.14 + 0.16j, -0.13 - 0.16j, 0.16j, 0.08 - 0.22j, 0.12 + 0.16j, 0.3 - 0.07j),
    "wave": 1.3 * (_ALONG - 0.5) + 0.13j * np.abs(np.sin(3 * np.pi * _ALONG)),
    "slash": (_ALONG - 0.5) * (1 + 0.9j) + 0.05j * np.sin(np.pi * _ALONG),
    "backslash": (_ALONG - 0.5) * (-1 + 0.95j) - 0.05j * np.sin(np.pi * _ALONG),
}
# Crowded doodles overlap, like an engraver's shading, before they shrink to specks.
_SMALLEST, _LARGEST = 38, 66
_BOLDEST = 2.8


def doodled(chance: Generator, shape: str, spots: Spots, sizes: Heights, ink: Ink, width: float) -> list[Stroke]:
    """One at each spot, and no two quite alike."""
    lean, squash, phase = chance.uniform(-1, 1, (3, len(spots), 1))
    path = _SHAPES[shape].real + 1j * _SHAPES[shape].imag * (1 + 0.12 * squash)
    path = path * np.exp(0.05j * lean) + 0.008 * np.exp(1j * (14 * _ALONG + 3 * phase))
    return [Stroke(pack(row), ink, width) for row in coordinates(spots[:, None] + sizes[:, None] * path)]


def roofs(huts: Spots, sizes: Heights) -> BaseGeometry:
    return shapely.union_all(shapely.polygons(coordinates(huts[:, None] + sizes[:, None] * np.array(_ROOF))))


def texture(ground: SiteGrid, count: int) -> list[tuple[complex, Stroke]]:
    """So many doodles over all the open land and sea, each with its spot. The more there are, the finer they are."""
    chance = ground.chance
    spots, apart = _scattered(ground, count)
    cells = ground.cell(spots)
    hilly = (ground.noise(520) + 1.7 - ground.away_from("upland") / 190)[cells] > 0
    homely = (ground.away_from("town")[cells] < 160) & (
        chance.random(len(spots)) < (300 / count if count > 1_000 else 0)
    )
    shapes = np.select([~ground.land[cells], homely, hilly], ["wave", "hut", "hill"], "grass")
    size = min(max(1.05 * apart, _SMALLEST), _LARGEST)
    width = round(min(max(apart / 22, 0.8), _BOLDEST), 1)
    inks: dict[str, Ink] = {"wave": "sea", "hut": "ink", "hill": "earth", "grass": "moss"}
    found: list[tuple[complex, Stroke]] = []
    for shape, ink in inks.items():
        at = spots[shapes == shape]
        sizes = size * chance.uniform(0.8, 1.1, len(at)) * {"hut": 0.6, "grass": 0.72, "hill": 1.2}.get(shape, 1)
        found += zip(at.tolist(), doodled(chance, shape, at, sizes, ink, width), strict=True)
    return found


def _scattered(ground: SiteGrid, count: int) -> tuple[Spots, float]:
    """Spots on a loose lattice, and how far apart they are. A few gather in drifts, and keep clear of names."""
    chance, sheet = ground.chance, ground.spots[-1, -1] + CELL / 2 * (1 + 1j)
    clear = ~ground.taken if count < 3_000 else ~ground.inked & (ground.edge > CELL)
    apart = min(float(np.sqrt(clear.sum() * CELL**2 / max(count, 1))), 84)
    while True:
        rows = np.arange(0, sheet.imag / apart / 0.8)[:, None]
        lattice = apart * (1.25 * (np.arange(0, sheet.real / apart / 1.25) + rows % 2 / 2) + 0.8j * rows).ravel()
        spots = lattice + apart * 0.2 * (chance.uniform(-1, 1, len(lattice)) + 1j * chance.uniform(-1, 1, len(lattice)))
        reach = min(apart * 0.4, 30)
        spots = spots[np.all([clear[ground.cell(spots + side * reach)] for side in (-1, 1, 0.5j, -0.5j)], axis=0)]
        if len(spots) >= count:
            drift = (ground.noise(260) - 0.45 * ground.land)[ground.cell(spots)] + chance.normal(0, 0.5, len(spots))
            return spots[np.sort(drift.argsort()[:count])], apart
        apart *= 0.96
