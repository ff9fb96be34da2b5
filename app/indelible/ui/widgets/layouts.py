"""Rows, columns and the surfaces that they sit on."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QAccessible, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from indelible.ui.widgets.controls import TARGET, magnify, paint_panel
from indelible.ui.widgets.theme import colours, styled
from indelible.ui.widgets.touch import scroll_by_finger

# As wide as the theme makes it.
SCROLL_BAR = 12
TITLE_BAR = 32
# None is a stretch, and a number is a gap of that many pixels.
Part = QWidget | QLayout | int | None
BoxLayoutT = TypeVar("BoxLayoutT", bound=QBoxLayout)


def fill(layout: BoxLayoutT, parts: Iterable[Part]) -> BoxLayoutT:
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
    return layout


def _spaced(layout: BoxLayoutT, spacing: int, margin: int) -> BoxLayoutT:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    return layout


def row(*parts: Part, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    return fill(_spaced(QHBoxLayout(), spacing, margin), parts)


def column(*parts: Part, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return fill(_spaced(QVBoxLayout(), spacing, margin), parts)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def flowing(widgets: Iterable[QWidget]) -> QWidget:
    holder = QWidget()
    flow = Flow(holder)
    for widget in widgets:
        flow.addWidget(widget)
    return holder


def in_pairs(widgets: Sequence[QWidget], spacing: int = 4) -> QGridLayout:
    """Two to a row, of equal width."""
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(spacing)
    for place, widget in enumerate(widgets):
        policy = widget.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        widget.setSizePolicy(policy)
        alone = place == len(widgets) - 1 and not place % 2
        grid.addWidget(widget, *divmod(place, 2), 1, 1 + alone)
    return grid


def discard(widget: QWidget) -> None:
    """Safe even from inside one of the widget's own signals."""
    widget.hide()
    widget.deleteLater()


class Flow(QLayout):
    """Lays its widgets out like words in a paragraph."""

    GAP = 6

    def __init__(self, parent: QWidget) -> None:
        self._items: list[QLayoutItem] = []
        super().__init__(parent)
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        width = sum(item.sizeHint().width() + self.GAP for item in self._items)
        return QSize(min(width, 640), self.heightForWidth(width))

    def minimumSize(self) -> QSize:
        return QSize(40, 0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in zip(self._items, self._places(rect.width()), strict=True):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> list[QRect]:
        places: list[QRect] = []
        x = y = tallest = 0
        for item in self._items:
            size = item.sizeHint().boundedTo(QSize(width, 10_000))
            if x and x + size.width() > width:
                x, y, tallest = 0, y + tallest + self.GAP, 0
            places.append(QRect(x, y, size.width(), size.height()))
            x, tallest = x + size.width() + self.GAP, max(tallest, size.height())
        return places


class TileGrid(QWidget):
    """Tiles of one height, in as many columns as it is told."""

    GAP = 3

    def __init__(self, tiles: Sequence[QWidget]) -> None:
        super().__init__()
        self._tiles, self._columns = tiles, 1
        self.row_height = magnify(TARGET) + self.GAP
        for tile in tiles:
            tile.setParent(self)

    def most_columns(self, width: int) -> int:
        return max(1, (width - SCROLL_BAR) // self.row_height)

    def height_in(self, columns: int) -> int:
        return math.ceil(len(self._tiles) / columns) * self.row_height

    def set_columns(self, columns: int) -> None:
        self._columns = columns
        self.setFixedHeight(self.height_in(columns))
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        step = (self.width() + self.GAP) // self._columns
        for place, tile in enumerate(self._tiles):
            down, across = divmod(place, self._columns)
            tile.setGeometry(
                across * step, down * self.row_height + self.GAP, step - self.GAP, self.row_height - self.GAP
            )


class Slot(QWidget):
    """Holds one layout's worth of widgets, which are replaced together."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = column()
        self._content: QWidget | None = None
        self._shows: object = self
        self.setLayout(self._layout)

    def keep_showing(self, shows: object, build: Callable[[], QLayout | QWidget | None]) -> bool:
        """Builds the content afresh only if what it shows has changed, and says whether it did."""
        if changed := shows != self._shows:
            self.hold(build())
            self._shows = shows
        return changed

    def hold(self, content: QLayout | QWidget | None) -> None:
        if self._content:
            self._layout.removeWidget(self._content)
            discard(self._content)
        self._content = holding(content) if isinstance(content, QLayout) else content
        if self._content:
            self._layout.addWidget(self._content)
            self._content.show()
        # Qt caches the size of a hidden widget, and does not drop that when its layout changes.
        self.updateGeometry()


class RoundedPanel(QWidget):
    """A rounded panel. `fill` and `edge` name fields of the theme's Colours."""

    def __init__(self, layout: QLayout | None = None, fill: str = "raised", edge: str = "") -> None:
        super().__init__()
        self._fill, self._edge = fill, edge
        if layout is not None:
            self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        with QPainter(self) as painter:
            paint_panel(painter, QRectF(self.rect()), getattr(c, self._fill), getattr(c, self._edge, ""), 12, 1)


class Floating(RoundedPanel):
    """A panel that lies over the map, and keeps clicks from reaching it."""

    accessible_role = QAccessible.Role.Grouping

    def __init__(self, parent: QWidget, layout: QLayout | None = None) -> None:
        super().__init__(layout, "frame", "hover")
        self.setParent(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.hide()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def fit(self, width: int) -> None:
        """Takes this width, and the height that its content then needs."""
        if (layout := self.layout()) is not None:
            layout.invalidate()
        self.resize(width, needed_height(self, width))


def needed_height(widget: QWidget, width: int) -> int:
    layout = widget.layout()
    assert layout is not None
    return layout.totalHeightForWidth(width) if layout.hasHeightForWidth() else layout.totalSizeHint().height()


def resize_to_fit(dialog: QWidget, wanted: QSize) -> None:
    """No larger than its screen, with room for a title bar, whose height Qt cannot know before it is shown."""
    dialog.resize(wanted.boundedTo(dialog.screen().availableSize() - QSize(0, TITLE_BAR)))


class ScrollArea(QScrollArea):
    """Scrolls up and down, and has no frame or background of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        # Unlike the one that Qt makes, this has no background.
        self.setViewport(QWidget())
        styled(self.verticalScrollBar())
        scroll_by_finger(self)

    def hold(self, content: QWidget) -> None:
        self.setWidget(content)
        content.setAutoFillBackground(False)


def scrolling(content: QWidget) -> QScrollArea:
    area = ScrollArea()
    area.hold(content)
    return area


def centred(content: QLayout, width: int, middle: bool = False) -> QWidget:
    """A page's content, no wider than `width`, at the top or in the middle."""
    inner = holding(content)
    inner.setMaximumWidth(width)
    across = row(None, inner, None, spacing=0)
    across.setStretch(1, 1000)
    page = column(*([None] if middle else []), across, None, spacing=0)
    page.setContentsMargins(20, 12, 20, 12)
    return holding(page)
