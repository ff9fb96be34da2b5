import ctypes
import os
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from indelible.refusal import Refusal
from indelible.ui.shell.preflight import DRAWING, WINDOWS_ON, check_qt_can_start, explain_import_error

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere Qt brings all that it needs")
LACKS = "{}: cannot open shared object file: No such file or directory"


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    for name in "QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_SESSION_TYPE":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def x_server(tmp_path, monkeypatch):
    """Lets in only those who hold the key in XAUTHORITY."""
    key = tmp_path / "key"
    fields = b"", b"", b"MIT-MAGIC-COOKIE-1", os.urandom(16)
    key.write_bytes(b"\xff\xff" + b"".join(len(field).to_bytes(2) + field for field in fields))
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-auth", key]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        monkeypatch.setenv("XAUTHORITY", str(key))
        yield
        server.terminate()


def lacking(monkeypatch, *libraries):
    load = ctypes.CDLL

    def load_unless_lacking(name):
        if name in libraries or "platforms" in name:
            raise OSError(LACKS.format(libraries[0]))
        return load(name)

    monkeypatch.setattr(ctypes, "CDLL", load_unless_lacking)


def indelible(*words, before=""):
    script = f"import sys\n{before}\nfrom indelible.cli import main\nsys.exit(main())"
    return subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True, timeout=60)


def test_importing_it_loads_no_qt():
    script = "import sys, indelible.ui.shell.preflight; print('PySide6' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_without_a_display_the_app_says_so_instead_of_aborting():
    done = indelible()
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "no display" in done.stderr


def test_a_display_is_accepted_only_if_it_lets_us_in(x_server, monkeypatch):
    check_qt_can_start()
    monkeypatch.setenv("XAUTHORITY", os.devnull)
    with pytest.raises(Refusal, match="does not let this user in"):
        check_qt_can_start()


def test_a_display_with_a_senseless_name_is_named(monkeypatch):
    monkeypatch.setenv("DISPLAY", "nonsense")
    with pytest.raises(Refusal, match="The display nonsense"):
        check_qt_can_start()


def test_wayland_is_accepted_only_while_it_listens(monkeypatch):
    # Not tmp_path, which can be longer than a socket's name may be.
    with TemporaryDirectory() as folder:
        monkeypatch.setenv("XDG_RUNTIME_DIR", folder)
        monkeypatch.setenv("WAYLAND_DISPLAY", "ours")
        with socket.create_server(f"{folder}/ours", family=socket.AF_UNIX):
            check_qt_can_start()
        with pytest.raises(Refusal, match="The display ours"):
            check_qt_can_start()


def test_x_stands_in_for_a_wayland_that_has_gone(x_server, monkeypatch, tmp_path):
    monkeypatch.setenv("WAYLAND_DISPLAY", str(tmp_path / "gone"))
    check_qt_can_start()
    monkeypatch.setenv("QT_QPA_PLATFORM", "wayland")
    with pytest.raises(Refusal, match="gone"):
        check_qt_can_start()


def test_an_unknown_platform_is_refused_unless_another_follows(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "parchment;offscreen")
    check_qt_can_start()
    monkeypatch.setenv("QT_QPA_PLATFORM", "parchment")
    with pytest.raises(Refusal, match="no platform called parchment"):
        check_qt_can_start()


def test_every_missing_library_is_named_in_one_command(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    lacking(monkeypatch, "libxcb-cursor.so.0", "libxkbcommon-x11.so.0")
    with pytest.raises(Refusal, match=r"sudo apt install libxcb-cursor0 libxkbcommon-x11-0$"):
        check_qt_can_start()


@pytest.mark.parametrize("exporting", [False, True])
def test_a_missing_libegl_is_explained_by_the_window_and_by_export(exporting, tmp_path):
    game = str(tmp_path / "game.indelible")
    if exporting:
        assert indelible("sample", game, "--game", "quiet-year", "--turns", "1").returncode == 0
    no_egl = f"""
class NoEgl:
    def find_spec(name, *_):
        if name == "PySide6.QtGui":
            raise ImportError("{LACKS.format("libEGL.so.1")}")
sys.meta_path.insert(0, NoEgl)"""
    done = indelible(*(["export", game, str(tmp_path / "map.png")] if exporting else []), before=no_egl)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.endswith("sudo apt install libegl1\n")


def test_other_import_errors_keep_their_cause():
    assert "shapely is missing" in str(explain_import_error(ModuleNotFoundError("", name="shapely")))
    assert "GLIBC_2.34" in str(explain_import_error(ImportError("version `GLIBC_2.34' not found")))


def test_the_set_up_script_installs_every_package_that_we_may_ask_for():
    script = (Path(__file__).parents[3] / "packaging" / "setup.sh").read_text().replace('"', " ").split()
    assert set((DRAWING | WINDOWS_ON["xcb"] | WINDOWS_ON["wayland"]).values()) <= set(script)
