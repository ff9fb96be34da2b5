"""A private X screen with a pointer, a keyboard and an eye on its pixels. It knows nothing of what it runs."""

import os
import struct
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import numpy as np
from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext.xtest import fake_input

WIDTH, HEIGHT = 1920, 1080
# Every window fills the first 1920×1080 of the screen, and the projector's fills the second.
RULES = f"""<openbox_config xmlns="http://openbox.org/3.4/rc"><applications>
<application type="normal"><decor>no</decor><maximized>no</maximized>
<position force="yes"><x>0</x><y>0</y></position><size><width>{WIDTH}</width><height>{HEIGHT}</height></size>
</application>
<application title="*projector"><focus>no</focus>
<position force="yes"><x>{WIDTH}</x><y>0</y></position><size><width>{WIDTH}</width><height>{HEIGHT}</height></size>
</application>
</applications></openbox_config>"""
# Both programs show nothing but their drawing here.
DRAWING = np.s_[200:900:5, 200:1400]


class Desk:
    def __init__(self, folder, display):
        self.folder = folder
        self._x = Display(display)
        self.env = environment(folder) | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "GDK_BACKEND": "x11"}
        # The server's own frame buffer, so that looking costs it nothing. An XWD header comes before the pixels.
        dump = np.memmap(folder / "Xvfb_screen0", np.uint8, "r")
        height, row_bytes = struct.unpack_from(">I24xI", dump, 20)
        self.pixels = np.asarray(dump[-height * row_bytes :]).view(np.uint32).reshape(height, -1)

    @contextmanager
    def running(self, *command):
        with _running(command, env=self.env) as process:
            yield process

    def move(self, x, y):
        self._send(X.MotionNotify, x=x, y=y)

    @contextmanager
    def pressing(self, button):
        self._send(X.ButtonPress, button)
        yield
        self._send(X.ButtonRelease, button)

    def click(self, button):
        with self.pressing(button):
            pass

    @contextmanager
    def holding(self, key):
        code = self._x.keysym_to_keycode(XK.string_to_keysym(key))
        self._send(X.KeyPress, code)
        yield
        self._send(X.KeyRelease, code)

    def tap(self, key):
        with self.holding(key):
            pass

    def _send(self, kind, detail=0, **place):
        fake_input(self._x, kind, detail, **place)
        self._x.flush()

    def reaction(self, area, act, patience):
        """Milliseconds from `act` to the first change in `area`, or None if `patience` seconds bring none."""
        watched = self.pixels[area]
        before, began = watched.tobytes(), perf_counter()
        act()
        while (waited := perf_counter() - began) < patience:
            if watched.tobytes() != before:
                return 1000 * waited
            sleep(0.0001)
        return None

    def last_change(self, quiet, area=DRAWING, once_drawn=None):
        """Waits until `area` has shown the same drawing for `quiet` seconds, and returns when that appeared."""
        watched = self.pixels[area]
        shown, since = watched.copy(), perf_counter()
        give_up = since + 120
        while perf_counter() - since < quiet or not _drawn(shown):
            if perf_counter() > give_up:
                raise SystemExit("No drawing came to rest on the screen.")
            sleep(0.005)
            if not np.array_equal(watched, shown):
                shown, since = watched.copy(), perf_counter()
            if once_drawn and _drawn(shown):
                once_drawn()
                once_drawn = None
        return since

    def wait_until_bare(self):
        """So that one program's last picture is not taken for the next one's first."""
        give_up = perf_counter() + 10
        while _drawn(self.pixels[DRAWING]):
            if perf_counter() > give_up:
                raise SystemExit("A closed window stayed on the screen.")
            sleep(0.01)

    def photograph(self, path):
        from PIL import Image

        Image.frombytes("RGB", self.pixels.shape[::-1], self.pixels.tobytes(), "raw", "BGRX").save(path)


def _drawn(pixels):
    """Soft-edged ink has many shades, and an empty window has few."""
    return len(np.unique(pixels[::4])) > 20


def environment(home):
    """Neither program sees the user's settings, or waits for a desktop's services."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "WAYLAND_", "QT_"))}
    ours = {"HOME": str(home), "INDELIBLE_HOME": str(home / "indelible"), "LC_ALL": "C.UTF-8", "NO_AT_BRIDGE": "1"}
    return kept | ours | {"DBUS_SESSION_BUS_ADDRESS": "disabled:"}


@contextmanager
def _running(command, **how):
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **how)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def new_desk(displays=1):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        hear, tell = os.pipe()
        screen = ["-screen", "0", f"{displays * WIDTH}x{HEIGHT}x24", "-fbdir", folder, "-nocursor"]
        command = ["Xvfb", "-displayfd", str(tell), "-nolisten", "tcp", *screen]
        server = stack.enter_context(_running(command, pass_fds=[tell]))
        # Asked nicely first, so that it clears its socket away.
        stack.callback(lambda: (server.terminate(), server.wait()))
        os.close(tell)
        with os.fdopen(hear) as pipe:
            desk = Desk(folder, f":{pipe.readline().strip()}")
        (folder / "rules.xml").write_text(RULES)
        stack.enter_context(desk.running("openbox", "--config-file", folder / "rules.xml"))
        sleep(0.5)
        yield desk
