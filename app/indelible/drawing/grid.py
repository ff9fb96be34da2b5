"""The lettered and numbered squares by which an index points into the map."""

from math import ceil
from string import ascii_uppercase
from typing import NamedTuple

from indelible.world.stroke import Box

# Along the longer side of the sheet.
SQUARES = 12


class Grid(NamedTuple):
    """Each column's and row's name, start and end."""

    columns: list[tuple[str, float, float]]
    rows: list[tuple[str, float, float]]

    @classmethod
    def over(cls, sheet: Box) -> "Grid":
        """The grid whose cells fill a sheet and are as nearly square as can be."""
        side = max(sheet.width, sheet.height) / SQUARES

        def cut(start: float, length: float) -> list[tuple[float, float]]:
            count = max(ceil(length / side - 0.5), 1)
            return [(start + length * n / count, start + length * (n + 1) / count) for n in range(count)]

        return cls(
            [(ascii_uppercase[n], *ends) for n, ends in enumerate(cut(sheet.left, sheet.width))],
            [(str(n), *ends) for n, ends in enumerate(cut(sheet.top, sheet.height), 1)],
        )

    def reference(self, at: complex) -> str:
        """The square that holds a point, such as "C4". A point off the paper gets the nearest."""
        return _name_at(self.columns, at.real) + _name_at(self.rows, at.imag)


def _name_at(strips: list[tuple[str, float, float]], position: float) -> str:
    return next((name for name, _, end in strips if position < end), strips[-1][0])
