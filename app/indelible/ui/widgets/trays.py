"""Trays: the labelled lists of names under the map. The laptop and the projector lay them out and paint them alike."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter

from indelible.render.fonts import SANS, SERIF, font
from indelible.ui.widgets.controls import paint_panel
from indelible.ui.widgets.theme import colours, paint_icon
from indelible.ui.widgets.typeset import TextBlock, elided, measured

ROW, TIGHT_ROW, GAP, PADDING = 41, 26, 6, 2
LONGEST_ITEM = 170


class Tray(NamedTuple):
    key: str
    label: str
    icon: str
    # A field of the theme's Colours.
    colour: str
    names: tuple[str, ...]
    # What pressing its label does; empty if nothing can be added.
    add: str = ""
    # Where room is short it shows only its latest names, and its label counts them all.
    optional: bool = False
    # What it says while it holds nothing, if there is room.
    empty: str = ""
    # The places of the names that have a flag before them, as factions do.
    flagged: frozenset[int] = frozenset()


class PlacedTray(NamedTuple):
    box: QRect
    label: QRect
    # By place in the tray's names.
    items: dict[int, QRect]


class TrayLayout(NamedTuple):
    type_size: int
    trays: tuple[PlacedTray, ...]
    height: int
    rows: int


def _label_size(type_size: int) -> int:
    return round(type_size * 0.74)


def _label_text(tray: Tray) -> str:
    return tray.label.upper() + f" · {len(tray.names)}" * (tray.optional and bool(tray.names))


def _label_width(tray: Tray, size: int) -> int:
    return measured(_label_text(tray), font(SANS, _label_size(size), bold=True), 4000)[0]


def _widths(tray: Tray, size: int, terse: bool) -> list[int]:
    """Of its label, then of each name. A `terse` label is its icon alone."""
    label = 0 if terse else _label_width(tray, size)
    names = (min(measured(name, font(SERIF, size), 4000)[0] + 1, LONGEST_ITEM * size // 19) for name in tray.names)
    items = (max(name + size, 2 * size + 2) + size * (place in tray.flagged) for place, name in enumerate(names))
    return [label + round(size * (2.9 if tray.add else 1.9)), *items]


def _flow(widths: Sequence[int], room: int) -> list[tuple[int, int]]:
    """The left edge and the row of each."""
    places, left, row = [], 0, 0
    for width in widths:
        if left and left + width > room:
            left, row = 0, row + 1
        places.append((left, row))
        left += width
    return places


def _narrowest(widths: Sequence[int], rows: int) -> int:
    low, high = max(widths), sum(widths)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if _flow(widths, middle)[-1][1] < rows else (middle + 1, high)
    return low


def _steps(height: int, zoom: float) -> Iterator[tuple[int, int, bool]]:
    """Ever more compact: the type size, the number of rows, and whether optional trays must show every name."""
    rows = max(1, int(height // (ROW * zoom) + 0.05))
    for size, whole in ((20, True), (18, True), (17, True), (18, False), (16, False), (15, False)):
        yield round(size * zoom), rows, whole
    for more in count(1):
        yield round(15 * min(zoom, 1.6)), rows + more, False


def lay_out_trays(trays: Sequence[Tray], width: int, height: int, zoom: float) -> TrayLayout:
    """Side by side in `width`. The layout is taller than `height` only if the most compact one is."""
    room = width - GAP * (len(trays) - 1) - 2 * PADDING * len(trays)
    for size, rows, whole in _steps(height, zoom):
        widths = [_widths(tray, size, terse=tray.optional and rows * ROW * zoom > height * 1.1) for tray in trays]
        needs = [_narrowest(w if whole or not t.optional else w[:1], rows) for t, w in zip(trays, widths, strict=True)]
        if sum(needs) <= room or rows >= max(map(len, widths), default=0):
            break
    row_height = max((height - 2 * PADDING) // rows, round(TIGHT_ROW * min(zoom, 1.6)))
    # Spare room goes to the names that have been left out, or else is shared. Without any, the trays are squeezed.
    weights = needs if whole or sum(needs) > room else [int(tray.optional) for tray in trays]
    weights = weights if any(weights) else needs
    placed, left = [], 0
    for tray, cells, need, weight in zip(trays, widths, needs, weights, strict=True):
        inner = need + (room - sum(needs)) * weight // sum(weights)
        box = QRect(left, 0, inner + 2 * PADDING, rows * row_height + 2 * PADDING)
        placed.append(_place(tray, cells, box, rows))
        left += box.width() + GAP
    return TrayLayout(size, tuple(placed), rows * row_height + 2 * PADDING, rows)


def _place(tray: Tray, widths: list[int], box: QRect, rows: int) -> PlacedTray:
    room, row_height = box.width() - 2 * PADDING, (box.height() - 2 * PADDING) // rows
    label, *items = (min(width, room) for width in widths)
    first = 0
    while tray.optional and _flow([label, *items[first:]], room)[-1][1] >= rows:
        first += 1
    # The label has the top row to itself if it can.
    places = _flow([room, *items[first:]], room)
    if places[-1][1] >= rows:
        places = _flow([label, *items[first:]], room)
    else:
        label = room
    rects = [
        QRect(box.x() + PADDING + left, PADDING + row * row_height, width, row_height)
        for (left, row), width in zip(places, [label, *items[first:]], strict=True)
    ]
    return PlacedTray(box, rects[0], dict(enumerate(rects[1:], first)))


def paint_tray(painter: QPainter, box: QRectF, tray: Tray) -> None:
    paint_panel(painter, box, getattr(colours(), tray.colour), radius=11)
    if tray.empty and not tray.names:
        size = min(box.height() * 0.21, box.width() / 8)
        words = TextBlock(tray.empty, font(SERIF, size, italic=True), box.width() - size)
        if words.height <= box.height() / 2 and size >= 15:
            words.paint(
                painter, box.left() + size / 2, box.top() + box.height() * 0.72 - words.height / 2, colours().text
            )


def paint_label(painter: QPainter, rect: QRectF, tray: Tray, size: int, lit: bool = False) -> None:
    c = colours()
    fits = _label_width(tray, size) + size * (2.8 if tray.add else 1.8) <= rect.width()
    words = TextBlock(_label_text(tray) * fits, font(SANS, _label_size(size), bold=True), 4000)
    left, top = rect.left() + size * 0.3, rect.center().y() - size / 2
    paint_icon(painter, QRectF(left, top, size, size), tray.icon, c.text)
    words.paint(painter, left + size * 1.25, rect.center().y() - words.height / 2, c.text)
    if tray.add:
        plus = QRectF(left + size * 1.5 + words.width, top, size, size)
        paint_icon(painter, plus, "plus-circle" if lit else "plus-circle-outline", c.accent if lit else c.text)


def paint_item(painter: QPainter, rect: QRectF, tray: Tray, place: int, size: int, lit: bool = False) -> None:
    c, face = colours(), font(SERIF, size)
    spare = max((rect.height() - size * 1.7) / 2, 1.5)
    item = rect.adjusted(2, spare, -2, -spare)
    paint_panel(painter, item, c.card_hover if lit else c.card, radius=5)
    flag = size * (place in tray.flagged)
    words = TextBlock(elided(tray.names[place], face, rect.width() - size - flag + 2), face, 4000)
    left, middle = item.center().x() - (words.width - flag) / 2, item.center().y()
    if flag:
        paint_icon(painter, QRectF(left - flag - 2, middle - flag / 2, flag, flag), "flag-outline", c.on_card)
    words.paint(painter, left, middle - words.height / 2, c.on_card)
