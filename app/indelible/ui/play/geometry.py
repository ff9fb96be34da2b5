"""Where the parts of the play page go. The map comes first, and the rest share what it leaves."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize

from indelible.ui.canvas.view import MARGIN

# The laptop that sizes are given for, and what a title bar and a menu take from its height.
LAPTOP_WIDTH, LAPTOP_HEIGHT, WINDOW_CHROME = 1366, 768, 43
SHEET_ASPECT = 16 / 9
# The sheet's share of the screen, with a little to spare.
SHARE, TABLE_MODE_SHARE = 0.555, 0.604
HEADER, STRIP, STRIP_ROW, TIMELINE, EDGE, GAP = 48, 90, 41, 44, 6, 4
LEAST_SIDE, TABLE_MODE_LEAST_SIDE, MOST_SIDE = 260, 192, 320
LEAST_RAIL = 400
TABLE_MODE_ZOOM = 1.15


class PageGeometry(NamedTuple):
    header: QRect
    rail: QRect
    canvas: QRect
    side: QRect
    strip: QRect
    timeline: QRect


def zoom_for(size: QSize, table_mode: bool, text_size: int) -> float:
    """How much larger than on the laptop type and controls are. It moves in steps, as each one rebuilds widgets."""
    height = size.height() + (0 if table_mode else WINDOW_CHROME)
    larger = max(1.0, min(size.width() / LAPTOP_WIDTH, height / LAPTOP_HEIGHT))
    zoom = larger * TABLE_MODE_ZOOM * text_size / 100 if table_mode else 1 + (larger - 1) * 0.6
    return max(1.0, round(zoom * 20) / 20)


def page_geometry(size: QSize, rail: int, zoom: float, table_mode: bool) -> PageGeometry:
    width, height = size.width(), size.height()
    header, strip, timeline = (round(part * zoom) for part in (HEADER, STRIP, TIMELINE))
    share = TABLE_MODE_SHARE * height if table_mode else SHARE * (height + WINDOW_CHROME)
    tallest = height - header - strip - 2 * MARGIN
    sheet = min(math.sqrt(share * width * SHEET_ASPECT), tallest * SHEET_ASPECT)
    least = (TABLE_MODE_LEAST_SIDE if table_mode else LEAST_SIDE) * zoom
    side = int(min(max(width - rail - 2 * MARGIN - sheet - EDGE - GAP, least), MOST_SIDE * zoom, width * 0.31))
    across = width - rail - side - EDGE - GAP
    # On a screen taller than 16:9, the strip takes another row from the empty band.
    if tallest - (across - 2 * MARGIN) / SHEET_ASPECT >= STRIP_ROW * zoom:
        strip += round(STRIP_ROW * zoom)
    down = height - header - strip
    # On a short screen the tools need all of the height, and the strip begins beside them.
    tools, left = (down, EDGE) if down >= LEAST_RAIL else (down + strip, rail)
    return PageGeometry(
        header=QRect(0, 0, width, header),
        rail=QRect(0, header, rail, tools),
        canvas=QRect(rail, header, across, down),
        side=QRect(rail + across + GAP, header + 2, side, height - header - 2 - timeline),
        strip=QRect(left, header + down + 2, rail + across - left, strip - 4),
        timeline=QRect(rail + across + GAP, height - timeline, side, timeline),
    )
