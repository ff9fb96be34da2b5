"""Qt aborts the whole process when it cannot open a window. This finds out first, and says what to do instead."""

import ctypes
import os
import re
import socket
import sys
from pathlib import Path

from indelible.refusal import Refusal

# The system's libraries that Qt links to, and the Debian package of each. Drawing needs the first set, even unseen.
DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
WINDOWS_ON = {
    "xcb": {
        "libX11-xcb.so.1": "libx11-xcb1",
        "libxcb-cursor.so.0": "libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4",
        "libxcb-image.so.0": "libxcb-image0",
        "libxcb-keysyms.so.1": "libxcb-keysyms1",
        "libxcb-randr.so.0": "libxcb-randr0",
        "libxcb-render-util.so.0": "libxcb-render-util0",
        "libxcb-render.so.0": "libxcb-render0",
        "libxcb-shape.so.0": "libxcb-shape0",
        "libxcb-shm.so.0": "libxcb-shm0",
        "libxcb-sync.so.1": "libxcb-sync1",
        "libxcb-util.so.1": "libxcb-util1",
        "libxcb-xfixes.so.0": "libxcb-xfixes0",
        "libxcb-xkb.so.1": "libxcb-xkb1",
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    },
    "wayland": {"libwayland-client.so.0": "libwayland-client0", "libwayland-cursor.so.0": "libwayland-cursor0"},
}
_INSTEAD = "Start Indelible from a desktop. The commands export, check, deck and sample need no display."


def check_qt_can_start() -> None:
    """Passes if any platform that Qt would try will work."""
    if sys.platform != "linux":
        return
    if not (platforms := _platforms()):
        raise Refusal(f"There is no display to open a window on. {_INSTEAD}")
    refusals = []
    for platform in platforms:
        try:
            _check(platform)
            return
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def explain_import_error(error: ImportError) -> Refusal:
    if isinstance(error, ModuleNotFoundError):
        return Refusal(f"The Python module {error.name} is missing. Install Indelible again to put it back.")
    # Name all that a window will need as well, so that one visit to the package manager is enough.
    return _explain(str(error), _platforms()[:1])


def _platforms() -> list[str]:
    """In the order that Qt tries them."""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return [name.partition(":")[0].lower() for name in chosen.split(";") if name]
    wayland = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    return ["wayland"] * bool(wayland) + ["xcb"] * bool(os.environ.get("DISPLAY"))


def _check(platform: str) -> None:
    # Not at the top: this module must load when Qt cannot, to say why.
    from PySide6.QtCore import QLibraryInfo

    folder = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms")
    # Wayland's plugin has had several names: libqwayland, libqwayland-generic, libqwayland-egl.
    kind = "wayland" if platform.startswith("wayland") else platform
    plugins = [file for file in folder.glob("libq*.so") if file.stem.partition("-")[0] == f"libq{kind}"]
    if not plugins:
        raise Refusal(f"Qt has no platform called {platform} here. Unset QT_QPA_PLATFORM, or install Indelible again.")
    try:
        # Qt is about to load the same file, so this costs next to nothing.
        ctypes.CDLL(str(max(plugins)))
    except OSError as error:
        raise _explain(str(error), [kind]) from error
    if kind == "xcb":
        _reach_x()
    elif kind == "wayland":
        _reach_wayland()


def _reach_x() -> None:
    if not (display := os.environ.get("DISPLAY")):
        raise Refusal(f"There is no X display to open a window on. {_INSTEAD}")
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: a bare X server resets when its last client leaves, and would turn Qt away meanwhile.
    if xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None))):
        raise Refusal(f"The display {display} does not answer, or does not let this user in. {_INSTEAD}")


def _reach_wayland() -> None:
    if "WAYLAND_SOCKET" in os.environ:
        # A connection handed down by the compositor, which can be used only once.
        return
    display = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), display)))
    except OSError as error:
        raise Refusal(f"The display {display} does not answer. {_INSTEAD}") from error


def _explain(failure: str, platforms: list[str]) -> Refusal:
    """The loader stops at the first library that it lacks, so look for the others too."""
    needed = DRAWING | {name: package for each in platforms for name, package in WINDOWS_ON.get(each, {}).items()}
    first = re.match(r"(\S+): cannot open shared object file", failure)
    if not first or first[1] not in needed:
        return Refusal(f"Something that Indelible needs cannot be loaded ({failure}). Try installing it again.")
    missing = [name for name in needed if name == first[1] or not _loads(name)]
    return Refusal(
        f"This system lacks {', '.join(missing)}, which Indelible needs. "
        f"On Debian or Ubuntu, run: sudo apt install {' '.join(needed[name] for name in missing)}"
    )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
