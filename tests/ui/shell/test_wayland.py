import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.session.games import eventually
from tests.tools import tool
from tests.ui.shell.desktops import run_module, running, x_display
from tests.ui.shell.wayland_table import HEIGHT, WIDTH

# With a closing animation, Weston 10 gives the keyboard to nobody once a window has gone.
PLAIN_DESKTOP = """[shell]
panel-position=none
background-color=0xff002244
startup-animation=none
close-animation=none
"""


def test_a_turn_an_export_and_the_projector_under_wayland(tmp_path):
    weston, xdotool = tool("weston"), tool("xdotool")
    (tmp_path / "weston.ini").write_text(PLAIN_DESKTOP)
    options = ["--backend=x11-backend.so", "--use-pixman", "--socket=table", f"--config={tmp_path / 'weston.ini'}"]
    outputs = ["--output-count=2", f"--width={WIDTH}", f"--height={HEIGHT}"]
    # A socket's path must be short, which those of tmp_path are not.
    with x_display(2 * WIDTH, HEIGHT) as display, TemporaryDirectory() as sockets:
        desktop = {"DISPLAY": display, "XDG_RUNTIME_DIR": sockets, "LC_ALL": "C.UTF-8"}

        def x(*words):
            return subprocess.run([xdotool, *words], env=os.environ | desktop, capture_output=True).stdout.split()

        with running(weston, *options, *outputs, env=os.environ | desktop):
            eventually(
                lambda: Path(sockets, "table").exists() and len(x("search", "--onlyvisible", "--class", "weston")) == 2
            )
            laptop, tv = sorted(x("search", "--class", "weston"), key=int)
            x("windowmove", tv, str(WIDTH), "0", "windowfocus", laptop, "mousemove", "100", "100")
            run_module("tests.ui.shell.wayland_table", tmp_path, **desktop, WAYLAND_DISPLAY="table", QT_QPA_PLATFORM="")
    with Image.open(tmp_path / "map.png") as exported:
        assert exported.width >= 1920
