"""The colours of the handles, frames and pointer that lie over the map, whatever its paper."""

from PySide6.QtGui import QColor

GOLD = "#e3ab3d"
EMBER = "#f0502a"
DARK = "#2b2118"


def tinted(colour: str, opacity: float) -> QColor:
    tint = QColor(colour)
    tint.setAlphaF(min(max(opacity, 0), 1))
    return tint
