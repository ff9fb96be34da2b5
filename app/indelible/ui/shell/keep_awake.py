"""Keeps the display awake while a game is open: a table can talk for ten minutes without touching anything."""

import ctypes
import os
import subprocess
import sys
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

NUDGE_MILLISECONDS = 20_000
_BUS = "indelible-awake"


class KeepAwake(QObject):
    """Does nothing until its first nudge, which keeps it off the way to the first map."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.timer = QTimer(self, interval=NUDGE_MILLISECONDS)
        self.timer.timeout.connect(self.nudge)
        self._holding = False
        self._caffeinate: subprocess.Popen[bytes] | None = None

    def hold(self) -> None:
        self.timer.start()

    def release(self) -> None:
        self.timer.stop()
        if self._caffeinate:
            self._caffeinate.terminate()
            self._caffeinate.wait()
        elif self._holding and sys.platform == "linux":
            from PySide6.QtDBus import QDBusConnection

            # The desktop drops an inhibition when its connection goes.
            QDBusConnection.disconnectFromBus(_BUS)
        self._holding, self._caffeinate = False, None

    def nudge(self) -> None:
        first, self._holding = not self._holding, True
        with suppress(OSError):
            if sys.platform == "win32":
                # Windows has two idle timers: one darkens the display, and the other puts the laptop to sleep.
                system_required, display_required = 0x1, 0x2
                ctypes.windll.kernel32.SetThreadExecutionState(system_required | display_required)
            elif sys.platform == "darwin":
                if first:
                    self._caffeinate = subprocess.Popen(["/usr/bin/caffeinate", "-di", "-w", str(os.getpid())])
            else:
                if first and "DBUS_SESSION_BUS_ADDRESS" in os.environ:
                    _ask_the_desktop()
                if QGuiApplication.platformName() == "xcb":
                    _reset_x_idle_time()


def _ask_the_desktop() -> None:
    # Imported here because only Linux needs it.
    from PySide6.QtDBus import QDBusConnection, QDBusMessage

    service = "org.freedesktop.ScreenSaver"
    message = QDBusMessage.createMethodCall(service, "/org/freedesktop/ScreenSaver", service, "Inhibit")
    message.setArguments(["Indelible", "A game is being played"])
    QDBusConnection.connectToBus(QDBusConnection.BusType.SessionBus, _BUS).send(message)


def _reset_x_idle_time() -> None:
    """For a bare X server, which has no desktop to ask."""
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    if display := x11.XOpenDisplay(None):
        x11.XResetScreenSaver(ctypes.c_void_p(display))
        x11.XCloseDisplay(ctypes.c_void_p(display))
