"""What goes into the app bundle, and what stays out."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path, PurePath

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import copy_metadata

from indelible.export.dispatch import FORMATS
from indelible.ui.shell.licences import notices

ROOT = Path(__file__).resolve().parents[1]
# As PyInstaller lists a file: its place in the bundle, where it comes from, and its kind.
Entry = tuple[str, str, str]

UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtOpenGL"),
    # Pillow only reads and encodes pictures for us. Qt sets the type.
    *("PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk", "PIL.ImageQt", "PIL.ImageTk"),
    *("tkinter", "ssl", "_ssl", "_hashlib", "readline", "curses", "unittest", "pydoc", "setuptools"),
]
QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland(-generic)?|offscreen|windows|cocoa)\."
    r"|imageformats/(lib)?q(jpeg|webp|gif|tiff|macheif)\."
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/libqxdgdesktopportal"
    r"|wayland-shell-integration/libxdg-shell"
    r"|wayland-decoration-client/"
)
# PyInstaller leaves these to the system, to match its graphics drivers. We load no driver, so ours are safe.
ALSO_CARRIED = re.compile(r"lib(EGL|GL|GLX|GLdispatch|xcb)\.so")


def lazy_modules() -> list[str]:
    return [f"indelible.export.formats.{module}" for module in FORMATS.values()]


def data_files() -> list[tuple[str, str]]:
    """Fonts keep their packages' folders, where the app finds them as it does when installed."""
    files = [(str(ROOT / "resources"), "indelible/resources")]
    for package, folder, pattern in (
        ("fontpkg_eb_garamond", "files", "*.ttf"),
        ("fontpkg_atkinson_hyperlegible", "files", "*.ttf"),
        ("qtawesome", "fonts", "materialdesignicons6-*"),
    ):
        files.append((str(Path(find_spec(package).origin).parent / folder / pattern), f"{package}/{folder}"))
    return files + [each for notice in notices() for package in notice.packages for each in copy_metadata(package)]


def oldest_macos() -> str:
    """The oldest macOS that every wheel in the bundle runs on, by their tags."""
    packages = ["pyside6-essentials", *(package for notice in notices() for package in notice.packages)]
    tags = "".join(distribution(package).read_text("WHEEL") or "" for package in packages)
    major, minor = max((int(major), int(minor)) for major, minor in re.findall(r"macosx_(\d+)_(\d+)", tags))
    return f"{major}.{minor}"


def trimmed(entries: list[Entry]) -> list[Entry]:
    """Drops the plugins that we never load, and then every library that only they needed."""
    entries = [entry for entry in entries if not _unused(PurePath(entry[0]).as_posix())]
    if sys.platform == "darwin":
        # A framework is a tree of links that signing checks, so libraries are not pruned there.
        return entries
    libraries = {PurePath(entry[0]).name.lower(): entry for entry in entries if _is_library(entry)}
    waiting = [entry for entry in entries if entry[2] in ("BINARY", "EXTENSION") and not _is_library(entry)]
    needed: dict[str, Entry] = {}
    while waiting:
        for name, path in get_imports(waiting.pop()[1]):
            carried = (name, path, "BINARY") if path and ALSO_CARRIED.match(name) else None
            if name.lower() not in needed and (library := libraries.get(name.lower(), carried)):
                needed[name.lower()] = library
                waiting.append(library)
    unneeded = libraries.keys() - needed.keys()
    kept = [entry for entry in entries if PurePath(entry[0]).name.lower() not in unneeded]
    return kept + [library for name, library in needed.items() if name not in libraries]


def _unused(place: str) -> bool:
    if place.startswith("PySide6/") and "/plugins/" in place:
        return not QT_PLUGINS.search(place)
    return place.startswith("PySide6/") and "/translations/" in place


def _is_library(entry: Entry) -> bool:
    """One that is there only because something links to it. Plugins and Python itself are opened by name."""
    place = PurePath(entry[0])
    return entry[2] == "BINARY" and "plugins" not in place.parts and not re.match(r"(lib)?python\d", place.name)


def all_notices(entries: list[Entry]) -> str:
    sections = [(notice.name, [notice.says, *notice.licences()]) for notice in notices()]
    for package in _debian_packages(entries):
        text = Path("/usr/share/doc", package, "copyright").read_text(encoding="utf-8")
        sections.append((f"{package}, from Debian (source: apt-get source {package})", [text]))
    return "".join(f"{'=' * 80}\n{name}\n{'=' * 80}\n\n" + "\n\n".join(texts) + "\n\n" for name, texts in sections)


def _debian_packages(entries: list[Entry]) -> list[str]:
    """Those that the system's libraries in the bundle came from."""
    system = [f"*/{Path(source).name}" for _, source, _ in entries if re.match(r"(/usr)?/lib(64)?/.*lib.*\.so", source)]
    if not system:
        return []
    if not shutil.which("dpkg-query"):
        print("NOTICES.txt lacks the notices of this system's own libraries. Add them before you share the bundle.")
        return []
    owners = subprocess.run(["dpkg-query", "--search", *system], capture_output=True, text=True).stdout
    return sorted(set(re.findall(r"^([\w.+-]+):", owners, re.MULTILINE)))
