"""Scrolling with a finger."""

import sys
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF
from PySide6.QtGui import QScrollEvent, QScrollPrepareEvent
from PySide6.QtWidgets import QAbstractItemView, QAbstractScrollArea, QPlainTextEdit, QScroller, QScrollerProperties

AreaT = TypeVar("AreaT", bound=QAbstractScrollArea)


def scroll_by_finger(area: AreaT) -> AreaT:
    """Lets a finger drag and flick the area. A tap still clicks, and a mouse still selects."""
    if isinstance(area, QAbstractItemView):
        area.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    # A Mac has no touch screen, and QScroller would follow two fingers on its trackpad, which already scroll.
    if sys.platform == "darwin":
        return area
    QScroller.grabGesture(area.viewport(), QScroller.ScrollerGestureType.TouchGesture)
    scroller = QScroller.scroller(area.viewport())
    properties, metric = scroller.scrollerProperties(), QScrollerProperties.ScrollMetric
    for overshoot in (metric.HorizontalOvershootPolicy, metric.VerticalOvershootPolicy):
        properties.setScrollMetric(overshoot, QScrollerProperties.OvershootPolicy.OvershootAlwaysOff)
    scroller.setScrollerProperties(properties)
    if isinstance(area, QPlainTextEdit):
        area.viewport().installEventFilter(_LinesAsPixels(area))
    return area


class _LinesAsPixels(QObject):
    """A QPlainTextEdit's scroll bar counts lines, so each pixel of a drag would move it a whole line."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QScrollPrepareEvent | QScrollEvent):
            return False
        field = self.parent()
        assert isinstance(field, QPlainTextEdit)
        bar, line = field.verticalScrollBar(), field.fontMetrics().lineSpacing()
        if isinstance(event, QScrollEvent):
            bar.setValue(round(event.contentPos().y() / line))
        else:
            event.setViewportSize(field.viewport().size())
            event.setContentPosRange(QRectF(0, 0, 0, bar.maximum() * line))
            event.setContentPos(QPointF(0, bar.value() * line))
            event.setAccepted(bar.maximum() > 0)
        return True
