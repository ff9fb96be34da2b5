"""A canvas with the least of a window around it, and hands of every kind to use on it."""

import math
import threading
from contextlib import contextmanager

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import (
    QImage,
    QInputDevice,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPointingDevice,
    QTabletEvent,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from indelible import worker
from indelible.drawing.stamps import stamped
from indelible.drawing.washes import wash_loop
from indelible.render.painter import MapPainter
from indelible.ui.canvas.canvas import Canvas
from indelible.ui.canvas.view import off_grid, on_grid
from indelible.world.marks import Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Stroke, pack
from indelible.world.wet import Wet

LEFT, MIDDLE, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton, Qt.MouseButton.NoButton
PLAIN, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier
SIGNALS = (
    "stroke_began",
    "inked",
    "wet_moved",
    "mark_picked",
    "mark_hovered",
    "name_dragged",
    "hinted",
    "missed_paper",
)
_devices = {}


def circle(x, y, radius, count=40):
    turns = np.linspace(0, math.tau, count)
    return np.column_stack([x + radius * np.cos(turns), y + radius * np.sin(turns)])


def ring(number, x, y, name="", radius=120, **more):
    return Mark(number, name, (Stroke(pack(circle(x, y, radius)), width=12),), **more)


def village():
    """A little of everything, on two layers."""
    marks = (
        Mark(1, "The Mere", (wash_loop(circle(1200, 900, 420), "sea"),)),
        Mark(2, "Long Water", (Stroke(pack([(200, 300), (1900, 1000), (3600, 1900)]), "sea", 10, "river"),)),
        Mark(3, "Alders", (Stroke(pack(circle(2600, 700, 200)), "moss", pen="forest"),)),
        ring(4, 1500, 1100, "Fold", layer=1),
        Mark(5, "Home", (stamped("hut", 2200, 1400, 220),), layer=1),
    )
    return Scene(marks=marks)


class CanvasHarness(QWidget):
    """Answers the canvas as the real window does, and notes what it heard."""

    def __init__(self):
        super().__init__()
        self.canvas, self.name_box = Canvas(self), QLineEdit(self)
        self.canvas.setGeometry(0, 0, 800, 600)
        self.name_box.setGeometry(0, 600, 800, 30)
        self.scene, self.ink, self.clock, self.keys = Scene(), Wet(), 0, []
        self._touches, self.held = None, PLAIN
        self.heard = heard = {name: [] for name in SIGNALS}
        for name in SIGNALS:
            (owner,) = (part for part in (self.canvas, self.canvas.picker, self.canvas.editor) if hasattr(part, name))
            getattr(owner, name).connect(lambda *said, name=name: heard[name].append(said))
        self.canvas.editor.stroke_began.connect(self.name_box.setFocus)
        self.canvas.editor.inked.connect(self.add)
        self.canvas.editor.wet_moved.connect(self._move)

    @property
    def wet(self):
        return self.ink.strokes

    def keyPressEvent(self, event):
        self.keys.append(event.key())

    def put(self, scene=None, ink=None, **changes):
        self.scene, self.ink = replace(scene or self.scene, **changes), self.ink if ink is None else ink
        self.canvas.editor.show_map(self.scene, self.wet)

    def add(self, strokes):
        self.put(ink=self.ink.added(strokes))

    def _move(self, matrix):
        self.put(ink=self.ink.moved(matrix))

    def dry(self, name="", **more):
        self.put(ink=Wet(), marks=(*self.scene.marks, Mark(len(self.scene.marks) + 1, name, self.wet, **more)))

    def on_map(self, x, y):
        return self.canvas.view.to_map(QPointF(x, y))

    def on_screen(self, x, y):
        return self.canvas.view.to_widget(x, y).toTuple()

    def path(self, stroke):
        return np.array([self.on_screen(x, y) for x, y in stroke.points[:, :2].tolist()])

    def _send(self, event, after=8):
        self.clock += after
        event.setTimestamp(self.clock)
        QApplication.sendEvent(self.canvas, event)

    def _mouse(self, kind, at, button, buttons, after=8):
        at = QPointF(*at)
        self._send(QMouseEvent(kind, at, self.canvas.mapToGlobal(at), button, buttons, self.held), after)

    def press(self, at, button=LEFT):
        self._mouse(QEvent.Type.MouseButtonPress, at, button, button)

    def glide(self, *places, buttons=LEFT, after=8):
        for at in places:
            self._mouse(QEvent.Type.MouseMove, at, NONE, buttons, after)

    def hover(self, *places):
        self.glide(*places, buttons=NONE)

    def release(self, at, button=LEFT):
        self._mouse(QEvent.Type.MouseButtonRelease, at, button, NONE)

    def drag(self, *places, button=LEFT, after=8):
        self.press(places[0], button)
        self.glide(*places[1:], buttons=button, after=after)
        self.release(places[-1], button)

    def click(self, at):
        self.drag(at)

    def wheel(self, at, angle=(0, 0), pixels=(0, 0), held=PLAIN):
        at, phase = QPointF(*at), Qt.ScrollPhase.NoScrollPhase
        self._send(QWheelEvent(at, at, QPoint(*pixels), QPoint(*angle), NONE, held, phase, False))

    def trackpad_pinch(self, at, amount):
        at, kind = QPointF(*at), Qt.NativeGestureType.ZoomNativeGesture
        # As Qt delivers it: only the global position can be trusted.
        local, device = at + QPointF(56, 70), QPointingDevice.primaryPointingDevice()
        self._send(QNativeGestureEvent(kind, device, 2, local, local, self.canvas.mapToGlobal(at), amount, QPointF()))

    def stylus(self, kind, at, pressure, end=QPointingDevice.PointerType.Pen):
        if end not in _devices:
            able = QInputDevice.Capability.Position | QInputDevice.Capability.Pressure
            _devices[end] = QPointingDevice("stylus", 7, QInputDevice.DeviceType.Stylus, end, able, 1, 3)
        at, button = QPointF(*at), NONE if kind == QEvent.Type.TabletMove else LEFT
        held = LEFT if pressure else NONE
        self._send(QTabletEvent(kind, _devices[end], at, at, pressure, 0, 0, 0, 0, 0, PLAIN, button, held))

    def stylus_line(self, places, pressure=0.5, **more):
        self.stylus(QEvent.Type.TabletPress, places[0], pressure, **more)
        for at in places[1:]:
            self.stylus(QEvent.Type.TabletMove, at, pressure, **more)
        self.stylus(QEvent.Type.TabletRelease, places[-1], 0, **more)

    def touch(self, *fingers):
        """Each finger is its number, what it does ("press", "move", "stationary", "release") and where."""
        if "screen" not in _devices:
            _devices["screen"] = QTest.createTouchDevice()
        # One sequence throughout, since that is what remembers where a stationary finger is.
        touches = self._touches = self._touches or QTest.touchEvent(self.canvas, _devices["screen"], False)
        for number, does, *at in fingers:
            getattr(touches, does)(number, *([QPoint(*at), self.canvas] if at else []))
        touches.commit()


@contextmanager
def worker_held():
    """Keeps the worker from any job but those that the window waits for."""
    go_on, begun = threading.Event(), threading.Event()

    def hold():
        begun.set()
        while not go_on.wait(0.001):
            worker.checkpoint()

    worker.submit(hold, worker.Priority.PREVIEW)
    assert begun.wait(60)
    try:
        yield
    finally:
        go_on.set()


def frames_until_finished(surface):
    """What is on show after each pass of the event loop, until the picture is up to date."""
    while not surface.layer.finished:
        yield seen(surface, settled=False)
        QApplication.processEvents()
    yield seen(surface, settled=False)


def work_for(checkpoints):
    """Lets the worker start what has been asked for, and get about this far with it."""
    QApplication.processEvents()
    for _ in range(checkpoints):
        worker.call(lambda: None)


def pixels(picture):
    image = picture.convertToFormat(QImage.Format.Format_RGB32)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    return rows[:, : image.width(), :3].astype(int)


def seen(surface, settled=True):
    if settled:
        surface.settle()
    return pixels(surface.grab().toImage())


def on_the_glass(surface):
    """What the window really holds, which shows up any change that was never repainted."""
    surface.settle()
    QApplication.processEvents()
    return pixels(surface.screen().grabWindow(surface.window().winId(), *surface.rect().getRect()).toImage())


def inky(picture, x, y):
    return picture[round(y) - 1 : round(y) + 2, round(x) - 1 : round(x) + 2].sum(axis=2).min() < 480


def differing(one, other):
    """How many pixels differ by more than the rounding of a soft edge."""
    return int((np.abs(one - other).max(axis=2) > 24).sum())


def unlike_a_fresh_render(surface):
    """How many pixels of the paper differ from the scene painted from nothing. Names must be off."""
    shown, view, scene = seen(surface), surface.view, surface.state.scene
    paper = on_grid(scene.sheet, view.density).adjusted(1, 1, -1, -1) & view.window.adjusted(0, 0, -2, -2)
    fresh = QImage(paper.size(), QImage.Format.Format_RGB32)
    with QPainter(fresh) as painter:
        painter.translate(-paper.topLeft())
        painter.scale(view.density, view.density)
        MapPainter(scene).paint(painter, off_grid(paper, view.density))
    x, y, width, height = paper.translated(-view.window.topLeft()).getRect()
    return differing(shown[y : y + height, x : x + width], pixels(fresh))
