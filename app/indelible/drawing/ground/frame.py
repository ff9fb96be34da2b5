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
    """A chart's scale bars, a village's sketched rule, a survey's double rule or an instrument's ticks."""
    corners = corners_of(sheet)
    ahead = _DIAMOND[:, None]
    lengths = np.abs(np.roll(corners, -1) - corners)

    def bars(outer: float, inner: float, every: float = 0, long: float = 0) -> Points:
        """Between two depths from the edge: whole sides, or a bar of length `long` at `every` so far."""
        found = []
        for corner, way, length in zip(corners, ahead, lengths, strict=True):
            starts = np.arange(every, length - every / 2, every) - long / 2 if every else np.array([outer])
            ends = starts + long if every else np.array([length - inner])
            found.append(
                corner
                + way
                * np.column_stack([starts + 1j * outer, ends + 1j * outer, ends + 1j * inner, starts + 1j * inner])
            )
        return np.concatenate(found)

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
