"""Little things drawn with the plain pen, each in one stroke, for a map of as many strokes as were asked for."""

import numpy as np
import shapely

from indelible.drawing.geometry.lines import Points, pairs
from indelible.drawing.starts.landforms import Heights
from indelible.drawing.starts.sketch import Sketch
from indelible.world.stroke import Ink, Stroke, pack

POINTS = 60
_ALONG = np.linspace(0, 1, POINTS)


def _through(*corners: complex) -> Points:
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
}
# Crowded doodles overlap, like an engraver's shading, before they shrink to specks.
_SMALLEST, _LARGEST = 38, 66
_BOLDEST = 2.8


def _doodled(
    chance: "np.random.Generator", shape: str, spots: Points, sizes: Heights, ink: Ink, width: float
) -> list[Stroke]:
    """One at each spot, and no two quite alike."""
    lean, squash, phase = chance.uniform(-1, 1, (3, len(spots), 1))
    path = _SHAPES[shape].real + 1j * _SHAPES[shape].imag * (1 + 0.12 * squash)
    path = path * np.exp(0.05j * lean) + 0.008 * np.exp(1j * (14 * _ALONG + 3 * phase))
    return [Stroke(pack(row), ink, width) for row in pairs(spots[:, None] + sizes[:, None] * path)]


def doodles(sketch: Sketch, count: int) -> list[tuple[complex, Stroke]]:
    """So many doodles over all the land and sea, each with its spot. The more there are, the finer they are."""
    chance, (spots, apart) = sketch.random, _scattered(sketch, count)
    ashore = shapely.contains_xy(sketch.land, spots.real, spots.imag)
    hilly = np.sin(spots.real / 310) + np.sin(spots.imag / 230 + spots.real / 700) > 0.6
    shapes = np.select([~ashore, chance.random(count) < 0.03, hilly], ["wave", "hut", "hill"], "grass")
    size = min(max(1.05 * apart, _SMALLEST), _LARGEST)
    width = round(min(max(apart / 22, 0.8), _BOLDEST), 1)
    inks: dict[str, Ink] = {"wave": "sea", "hut": "ink", "hill": "earth", "grass": "moss"}
    found: list[tuple[complex, Stroke]] = []
    for shape, ink in inks.items():
        at = spots[shapes == shape]
        sizes = size * chance.uniform(0.8, 1.1, len(at)) * {"hut": 0.6, "grass": 0.72, "hill": 1.2}.get(shape, 1)
        found += zip(at.tolist(), _doodled(chance, shape, at, sizes, ink, width), strict=True)
    return found


def _scattered(sketch: Sketch, count: int) -> tuple[Points, float]:
    """Spots on a loose lattice, and how far apart they are."""
    box = sketch.sheet.grown(-_LARGEST)
    apart = min(float(np.sqrt(box.width * box.height / count)), 84)
    rows = int(box.height / apart / 0.8) + 1
    columns = max(int(box.width / apart / 1.25), -(-count // rows))
    down, across = np.divmod(np.sort(sketch.random.permutation(rows * columns)[:count]), columns)
    across, down = (
        across + down % 2 / 2 + sketch.random.uniform(-0.2, 0.2, count),
        down + sketch.random.uniform(0.3, 0.7, count),
    )
    return box.left + across * box.width / columns + 1j * (box.top + down * box.height / rows), apart
