"""The first edition's mountain pen: a range of peaks seen from the south, lit from the west."""

import numpy as np

from indelible.drawing.geometry.lines import Floats, Spots, Whole, cut, joined, rows, unit
from indelible.drawing.pens.coats import Coat, chance
from indelible.drawing.pens.course import course, eased
from indelible.drawing.pens.occlusion import clearance, first_in_each, neighbours
from indelible.world.stroke import Stroke

_MOST_PEAKS = 240
# Points on each slope, and strokes of hatching on each peak.
_SLOPE = 12
_HATCHES = 8


def ridge(stroke: Stroke) -> list[Coat]:
    w = stroke.width
    feet, heights, keys = _sites(stroke)

    def luck(salt: int, count: int = 1) -> Floats:
        """From -1 to 1: a row for each peak."""
        return 2 * chance(stroke.seed + salt, keys[:, None] * 64 + np.arange(count)) - 1

    foot, height = feet[:, None], heights[:, None]
    half = height * (0.92 + 0.14 * luck(1)) + 1.2 * w
    across = np.linspace(-1, 1, 2 * _SLOPE + 1)
    # Hollow slopes, with a crag or a shoulder at every third point.
    crags = luck(2, 9) @ np.array([np.interp(across, np.linspace(-1, 1, 9), row) for row in np.eye(9)])
    rise = (1 - np.abs(across)) ** 1.18 + (0.085 * crags + 0.016 * luck(3, len(across))) * np.sin(
        np.abs(across) * np.pi
    ) ** 0.5
    rise[:, _SLOPE] -= 0.025
    skyline = foot + half * across - 1j * height * rise

    down = np.linspace(0, 1, _SLOPE + 1)
    zigzag = (np.array([0, -0.07, 0.09, -0.02, 0.16]) + luck(4, 5) * np.array([0, 0.05, 0.07, 0.09, 0.12])) * half
    spur = skyline[:, [_SLOPE]] + 1j * height * down * 1.02
    spur += zigzag @ np.array([np.interp(down, np.linspace(0, 1, 5), row) for row in np.eye(5)])

    # Hatching falls from the shaded slope toward the spur.
    share = (np.arange(_HATCHES) + 1.1 + 0.2 * luck(5, _HATCHES)) / (_HATCHES + 2.2)
    tops = _along(skyline[:, _SLOPE:], share) + 0.7j * w
    fall = _along(spur, np.minimum(share + 0.36, 1)) - tops
    fall = unit(unit(fall) + 0.9j) * height * (0.4 - 0.3 * np.abs(share - 0.35) * 1.6) * (1 + 0.22 * luck(6, _HATCHES))
    hatching = (tops[..., None] + fall[..., None] * np.linspace(0, 1, 4)).reshape(len(feet), -1)
    shade = np.hstack([skyline[:, _SLOPE:], (skyline[:, -1:] + spur[:, -1:]) / 2 - 0.07j * height, spur[:, :0:-1]])

    def above(at: Spots, peak: Whole) -> Floats:
        place = ((at.real - feet.real[peak]) / half[peak, 0] + 1) * _SLOPE
        left = place.clip(0, 2 * _SLOPE - 1).astype(np.intp)
        low, high = skyline.imag[peak, left], skyline.imag[peak, left + 1]
        gap: Floats = low + (high - low) * (place - left).clip(0, 1) - at.imag
        return np.where(np.abs(place - _SLOPE) > _SLOPE, np.maximum(gap, 2 * w), gap)

    pairs = neighbours(feet, half[:, 0], heights)
    weight = w * (0.22 + 0.013 * height / w)
    spur = spur[:, :-2]
    sparse = (np.arange(_HATCHES) % 2 == 1) & (height < 11 * w)
    lines = [
        cut(rows(skyline, weight * (1.05 - 0.8 * across**2)), clearance(skyline, pairs, above).ravel() - 0.3 * w),
        cut(
            rows(spur, weight * np.linspace(0.75, 0.2, spur.shape[1])), clearance(spur, pairs, above).ravel() - 0.9 * w
        ),
        cut(
            rows(hatching.reshape(-1, 4), w * np.array([0.17, 0.18, 0.14, 0.07])),
            np.where(sparse.repeat(4, axis=1), -1, clearance(hatching, pairs, above) - 0.9 * w).ravel(),
        ),
    ]
    # The shade stops at the skyline of whatever stands in front, and never rises above its own.
    shade = _finer(shade)
    shade += 1j * np.minimum(clearance(shade, pairs, above), 0)
    shade += 1j * np.maximum(above(shade, np.arange(len(feet))[:, None]), 0)
    return [
        Coat(rows(shade), "earth" if stroke.ink == "ink" else stroke.ink, 0.27, "patches"),
        Coat(joined(lines), stroke.ink),
    ]


def _sites(stroke: Stroke) -> tuple[Spots, Floats, Whole]:
    """The middle of each peak's foot, its height, and a number that it keeps while the line grows."""
    w, path = stroke.width, eased(course(stroke, 2, closes=False), 2)
    spacing = max(7.4 * w, path.length / _MOST_PEAKS)
    keys = np.arange(int(path.length / spacing) + 1)
    far = (keys + 0.6 * chance(stroke.seed + 7, keys) - 0.3) * spacing
    # Every second one is a summit on the line; the rest are foothills on either side by turns.
    side = np.array([0, 1, 0, -1])[keys % 4]
    size = chance(stroke.seed + 8, keys)
    toward_end = np.minimum(np.minimum(far, path.length - far) / (22 * w), 1).clip(0) if len(keys) > 2 else 1
    heights = w * np.where(side, 8.5 + 4.5 * size, 14.5 + 8 * size) * (0.66 + 0.34 * toward_end)
    right = np.interp(far, path.far, path.right)
    aside = side * (6.5 + 3 * chance(stroke.seed + 9, keys)) + 4 * chance(stroke.seed + 10, keys) - 2
    # A range that runs north and south needs more room to either side, since peaks are wider than they are deep.
    feet = path.point(far) + w * aside * (right + 0.35 * right.real) + 0.42j * heights
    kept = first_in_each((feet - path.at[0]) / (5 * w))
    return feet[kept], heights[kept], keys[kept]


def _along(lines: Spots, shares: Floats) -> Spots:
    """The points at these shares of the way through each row."""
    place = shares * (lines.shape[1] - 1)
    before = np.minimum(place.astype(np.intp), lines.shape[1] - 2)
    low, high = np.take_along_axis(lines, before, 1), np.take_along_axis(lines, before + 1, 1)
    found: Spots = low + (high - low) * (place - before)
    return found


def _finer(shade: Spots) -> Spots:
    """With many points along its foot, which is the edge that other peaks cut into."""
    foot = np.linspace(shade[:, _SLOPE : _SLOPE + 2], shade[:, _SLOPE + 1 : _SLOPE + 3], 8, endpoint=False, axis=-1)
    return np.hstack([shade[:, :_SLOPE], foot.reshape(len(shade), -1), shade[:, _SLOPE + 2 :]])
