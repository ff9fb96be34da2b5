"""Reads a mouse, a trackpad, a stylus and fingers as the same few gestures."""

import math
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import cast

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import (
    QEventPoint,
    QGuiApplication,
    QInputDevice,
    QInputEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPointingDevice,
    QTabletEvent,
    QTouchEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from indelible.ui.canvas.input.move_merger import MoveMerger
from indelible.ui.canvas.smoothing import Device, Sample

MouseButton = Qt.MouseButton
EventType = QEvent.Type

# One click of a wheel is 120 steps.
ZOOM_PER_CLICK = 1.25
PAN_PER_CLICK = 80
# Touches are a resting hand for this long after the stylus was last near.
STYLUS_SECONDS = 1.0
# In points: a touch wider than this is a palm.
PALM = 64
# A second finger that lands before the first has gone this far begins a pinch. Later, it is an accident.
PINCH_GRACE = 48
# A move that is waiting must come before these, as before any other input.
_ENDINGS = (EventType.Leave, EventType.Hide, EventType.WindowDeactivate)


def distance(a: QPointF, b: QPointF) -> float:
    return math.hypot(a.x() - b.x(), a.y() - b.y())


class Gestures(QObject):
    # Each carries a Sample. `grabbed` is a press that can only pan, and `eraser_pressed` one with a stylus's eraser.
    pressed = Signal(object)
    grabbed = Signal(object)
    moved = Signal(object)
    released = Signal(object)
    eraser_pressed = Signal()
    # What was pressed turned out to be a palm, or the start of a pinch.
    cancelled = Signal()
    panned = Signal(QPointF)
    zoomed = Signal(float, QPointF)

    def __init__(self, parent: QWidget, needs_every_move: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._needs_every_move, self._merger = needs_every_move, MoveMerger(self)
        # What is pressed. Other devices are ignored until it is released.
        self._down: Device | None = None
        self._button = MouseButton.NoButton
        self._last = Sample(QPointF())
        self._clicked: Sample | None = None
        self._stylus_seen = -math.inf
        self._finger = 0
        self._travel = 0.0
        # Where each finger of a pinch last was.
        self._pinch: dict[int, QPointF] = {}
        # Set once a touch is known not to be drawing, until every finger has lifted.
        self._not_drawing = False

    def reset(self) -> None:
        """Forgets what is pressed. A window that has lost the pointer may never hear of the release."""
        self._down = None

    def handle(self, event: QEvent) -> bool:
        """Emits the gesture that an event is part of. Returns False if it is part of none."""
        if event.type() in _ENDINGS or (isinstance(event, QInputEvent) and not self._may_merge(event)):
            self._merger.flush()
        if isinstance(event, QMouseEvent):
            self._mouse(event)
        elif isinstance(event, QTabletEvent):
            self._stylus(event)
        elif isinstance(event, QWheelEvent):
            self._wheel(event)
        elif isinstance(event, QNativeGestureEvent):
            self._trackpad(event)
        elif isinstance(event, QTouchEvent) and event.deviceType() == QInputDevice.DeviceType.TouchScreen:
            self._touch(event)
        else:
            return False
        event.accept()
        return True

    def _may_merge(self, event: QInputEvent) -> bool:
        # Only the system's events queue up.
        return event.type() == EventType.MouseMove and event.spontaneous() and not self._needs_every_move()

    def _press(self, sample: Sample, button: MouseButton) -> None:
        if self._down == sample.device and button == self._button:
            self._release(self._last)
        if self._down is None and button in (MouseButton.LeftButton, MouseButton.MiddleButton, MouseButton.RightButton):
            self._down, self._button, self._last = sample.device, button, sample
            (self.pressed if button == MouseButton.LeftButton else self.grabbed).emit(sample)

    def _move(self, sample: Sample, buttons: MouseButton) -> None:
        if self._down == sample.device and not buttons & self._button:
            # It was let go somewhere that the window could not see.
            self._release(self._last)
        if self._down in (None, sample.device):
            self._last = sample
            self.moved.emit(sample)

    def _release(self, sample: Sample) -> None:
        if self._down == sample.device:
            self._down = None
            self.released.emit(sample)

    def _cancel_finger(self) -> None:
        self._not_drawing = True
        if self._down == "finger":
            self._down = None
            self.cancelled.emit()

    def _clicked_just_now(self, event: QMouseEvent) -> bool:
        hints, first = QGuiApplication.styleHints(), self._clicked
        return bool(
            first
            and event.timestamp() - first.milliseconds <= hints.mouseDoubleClickInterval()
            and distance(first.at, event.position()) <= 2 * hints.mouseDoubleClickDistance()
        )

    def _mouse(self, event: QMouseEvent) -> None:
        if event.deviceType() == QInputDevice.DeviceType.TouchScreen:
            return  # A mouse event that the system synthesised from a touch that has been handled.
        sample = Sample(event.position(), "mouse", None, event.timestamp(), _shifted(event))
        if event.type() == EventType.MouseButtonDblClick and not self._clicked_just_now(event):
            return  # A double click's first half pressed a control that has since gone from over the map.
        if event.type() == EventType.MouseButtonPress:
            self._clicked = sample
        if self._may_merge(event):
            self._merger.add(partial(self._move, sample, event.buttons()))
        elif event.type() == EventType.MouseMove:
            self._move(sample, event.buttons())
        elif event.type() != EventType.MouseButtonRelease:
            self._press(sample, event.button())
        elif event.button() == self._button:
            self._release(sample)

    def _stylus(self, event: QTabletEvent) -> None:
        self._stylus_seen = monotonic()
        self._cancel_finger()
        sample = Sample(event.position(), "stylus", event.pressure(), event.timestamp(), _shifted(event))
        if event.type() == EventType.TabletMove:
            self._move(sample, event.buttons())
        elif event.type() == EventType.TabletRelease:
            if event.button() == self._button:
                self._release(sample)
        elif event.pointerType() == QPointingDevice.PointerType.Eraser:
            self.eraser_pressed.emit()
        else:
            self._press(sample, event.button())

    def _wheel(self, event: QWheelEvent) -> None:
        steps, modifiers = QPointF(event.angleDelta()) / 120, event.modifiers()
        if modifiers & Qt.KeyboardModifier.ControlModifier:
            clicks = steps.y() or event.pixelDelta().y() / PAN_PER_CLICK
            self.zoomed.emit(ZOOM_PER_CLICK ** min(max(clicks, -20), 20), event.position())
            return
        by = steps * PAN_PER_CLICK if event.pixelDelta().isNull() else QPointF(event.pixelDelta())
        sideways = modifiers & Qt.KeyboardModifier.ShiftModifier and not by.x()
        self.panned.emit(QPointF(by.y(), 0) if sideways else by)

    def _trackpad(self, event: QNativeGestureEvent) -> None:
        if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            # Qt hands a native gesture to the widget with its position still in the window's coordinates.
            at = cast(QWidget, self.parent()).mapFromGlobal(event.globalPosition())
            self.zoomed.emit(max(1 + event.value(), 0.1), at)
        elif event.gestureType() == Qt.NativeGestureType.PanNativeGesture:
            self.panned.emit(event.delta())

    def _touch(self, event: QTouchEvent) -> None:
        if event.type() == EventType.TouchBegin:
            self._not_drawing, self._pinch = False, {}
        if event.type() == EventType.TouchCancel or monotonic() - self._stylus_seen < STYLUS_SECONDS:
            self._cancel_finger()
            return
        fingers = {point.id(): point for point in event.points() if not _is_palm(point)}
        touching = {id: point.position() for id, point in fingers.items() if point.state() != point.State.Released}
        if self._down == "finger":
            if self._finger not in fingers or (len(touching) > 1 and self._travel < PINCH_GRACE):
                self._cancel_finger()
            else:
                self._drag_finger(Sample(fingers[self._finger].position(), "finger", None, event.timestamp()))
                if self._finger not in touching:
                    self._not_drawing = True
                    self._release(self._last)
                return
        if len(touching) == 1 and not self._not_drawing:
            [(self._finger, at)], self._travel = touching.items(), 0
            self._press(Sample(at, "finger", None, event.timestamp()), MouseButton.LeftButton)
        elif touching and self._down is None:
            self._not_drawing = True
            self._follow_pinch(touching)

    def _drag_finger(self, sample: Sample) -> None:
        self._travel += distance(sample.at, self._last.at)
        self._move(sample, MouseButton.LeftButton)

    def _follow_pinch(self, touching: dict[int, QPointF]) -> None:
        before, self._pinch = self._pinch, touching
        if len(touching) == 2 and before.keys() == touching.keys():
            (was_a, was_b), (a, b) = before.values(), touching.values()
            self.panned.emit((a + b - was_a - was_b) / 2)
            if min(distance(a, b), distance(was_a, was_b)) > 1:
                self.zoomed.emit(distance(a, b) / distance(was_a, was_b), (a + b) / 2)


def _shifted(event: QInputEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


def _is_palm(point: QEventPoint) -> bool:
    size = point.ellipseDiameters()
    return max(size.width(), size.height()) > PALM
