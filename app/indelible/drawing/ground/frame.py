"""The slim frame along the sheet's edge."""

from collections.abc import Iterator

import numpy as np

from indelible.drawing.geometry.areas import corners_of
from indelible.drawing.geometry.lines import Points, rows
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Box

_DIAMOND = np.array([1, 1j, -1, -1j])


def frame_coats(sheet: Box, style: MapStyle) -> Iterator[Coat]:
    """Draws the frame. Each kind has its own: scale bars, a sketched rule, a double rule or ticks."""
    corners = corners_of(sheet)
    ahead = _DIAMOND[:, None]
    lengths = np.abs(np.roll(corners, -1) - corners)

    def bars(outer: float, inner: float, spacing: float = 0, bar_length: float = 0) -> Points:
        """Rectangles between two depths from the edge: whole sides, or one of `bar_length` at each `spacing`."""
        rectangles = []
        for corner, direction, length in zip(corners, ahead, lengths, strict=True):
            starts = (
                np.arange(spacing, length - spacing / 2, spacing) - bar_length / 2 if spacing else np.array([outer])
            )
            ends = starts + bar_length if spacing else np.array([length - inner])
            rectangles.append(
                corner
                + direction
                * np.column_stack([starts + 1j * outer, ends + 1j * outer, ends + 1j * inner, starts + 1j * inner])
            )
        return np.concatenate(rectangles)

    def filled(role: str, *parts: Points) -> Coat:
        return coat(rows(np.concatenate(parts)), style.paint(role), "patches")

    def corner_marks(depth: float, shape: Points) -> Points:
        marks: Points = corners[:, None] + ahead * (depth * (1 + 1j) + shape)
        return marks

    match style.kind:
        case "world":
            yield filled("frame_margin", bars(-2, 30))
            yield filled("frame_rule", bars(16, 19), bars(28, 30), bars(19, 28, 240, 120))
            yield filled("frame_rule", corner_marks(23, _DIAMOND * (1 + 1j) * 13))
            yield filled("frame_stud", corner_marks(23, _DIAMOND * 9))
        case "village":
            yield filled("frame_margin", bars(-2, 26))
            yield filled("village_frame_rule", bars(24, 27.5), corner_marks(26, _DIAMOND * 17))
            yield filled("village_frame_dashes", bars(13, 15.4, 30, 16))
        case "city":
            yield filled("frame_margin", bars(-2, 28))
            yield filled("frame_rule", bars(13, 19), bars(26, 28), bars(19, 26, 240, 2.4))
        case "stars":
            yield filled("star_frame_ticks", bars(20, 22), bars(22, 31, 60, 1.8), bars(22, 42, 480, 2.6))
            bracket = np.array([0, 110, 110 + 6j, 6j])
            yield filled("star_frame_corners", corner_marks(17, bracket), corner_marks(17, bracket.conj() * 1j))
