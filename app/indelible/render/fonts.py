"""The two bundled typefaces, so that a map looks the same on every computer."""

import ctypes
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase, QGuiApplication

from indelible.render.qt_logging import silence_qt_logging

SERIF = "EB Garamond"
SANS = "Atkinson Hyperlegible"


def start_headless() -> None:
    """Starts a Qt application that needs no display, if there is none, and loads the fonts."""
    if QGuiApplication.instance() is None:
        # On Windows the offscreen platform sees none of the system's fonts, and the usual one needs no display.
        os.environ["QT_QPA_PLATFORM"] = "windows" if sys.platform == "win32" else "offscreen"
        allow_for_wine()
        QGuiApplication(["indelible"])
    load_fonts()


def allow_for_wine() -> None:
    """Stops Qt reading the desktop's settings under Wine. Call it before Qt starts.

    Qt asks Windows for the desktop's colours through UISettings, and aborts if Wine lacks that.
    """
    if sys.platform == "win32":
        if hasattr(ctypes.windll.ntdll, "wine_get_version"):
            QGuiApplication.setDesktopSettingsAware(False)


@cache
def load_fonts() -> None:
    """Registers the bundled typefaces with Qt, once."""
    silence_qt_logging()
    for package in ("fontpkg_eb_garamond", "fontpkg_atkinson_hyperlegible"):
        # Found, not imported: importing them costs start-up time and gives nothing we need.
        spec = find_spec(package)
        for folder in (spec and spec.submodule_search_locations) or ():
            for file in sorted(Path(folder, "files").glob("*.ttf")):
                QFontDatabase.addApplicationFont(str(file))


def font(family: str, pixels: float, *, bold: bool = False, italic: bool = False) -> QFont:
    """A font of a family, `pixels` to the em."""
    load_fonts()
    face = QFont(family)
    face.setPixelSize(max(1, round(pixels)))
    face.setBold(bold)
    face.setItalic(italic)
    return face
