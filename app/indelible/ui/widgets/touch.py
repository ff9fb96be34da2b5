"""Scrolling with a finger."""

from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QInputDevice, QMouseEvent, QScrollEvent, QScrollPrepareEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QPlainTextEdit,
    QScroller,
    QScrollerProperties,
    QWidget,
)

AreaT = TypeVar("AreaT", bound=QAbstractScrollArea)
FAR_AWAY = QPointF(-100_000, -100_000)


def scroll_by_finger(area: AreaT) -> AreaT:
    """Lets a finger drag and flick the area. A tap still clicks, and a mouse still selects."""
    if isinstance(area, QAbstractItemView):
        area.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    # QScroller would also follow two fingers on a Mac's trackpad, which already scroll.
    if not any(device.type() == QInputDevice.DeviceType.TouchScreen for device in QInputDevice.devices()):
        return area
    QScroller.grabGesture(area.viewport(), QScroller.ScrollerGestureType.TouchGesture)
    # Each grab returns a new gesture number, for which PySide makes a class and keeps it for good.
    getattr(Qt.GestureType, "_sbk_missing_", {}).clear()
    scroller = QScroller.scroller(area.viewport())
    properties, metric = scroller.scrollerProperties(), QScrollerProperties.ScrollMetric
    for overshoot in (metric.HorizontalOvershootPolicy, metric.VerticalOvershootPolicy):
        properties.setScrollMetric(overshoot, QScrollerProperties.OvershootPolicy.OvershootAlwaysOff)
    scroller.setScrollerProperties(properties)
    scroller.stateChanged.connect(_SwipeIsNoClick(area).watch)
    if isinstance(area, QPlainTextEdit):
        area.viewport().installEventFilter(_LinesAsPixels(area))
    return area


class _SwipeIsNoClick(QObject):
    """Qt also makes a mouse drag of a swipe. What it began on moves with the finger, and so would be clicked."""

    def watch(self, state: QScroller.State) -> None:
        area = self.parent()
        if state == QScroller.State.Dragging and isinstance(area, QWidget):
            area.window().windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.TouchBegin:
            watched.removeEventFilter(self)
        if not isinstance(event, QMouseEvent) or event.deviceType() != QInputDevice.DeviceType.TouchScreen:
            return False
        if event.type() == QEvent.Type.MouseButtonRelease:
            watched.removeEventFilter(self)
            elsewhere = QMouseEvent(
                event.type(), FAR_AWAY, FAR_AWAY, event.button(), event.buttons(), event.modifiers()
            )
            QApplication.sendEvent(watched, elsewhere)
        return True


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
