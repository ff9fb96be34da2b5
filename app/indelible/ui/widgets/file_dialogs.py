"""Choosing a file: the only modal dialogs in the app."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget
from shiboken6 import isValid

from indelible.ui.widgets.theme import styled

SESSIONS = "Indelible games (*.indelible);;All files (*)"
_HEIC_SUFFIXES = (".heic", ".heif") if sys.platform == "darwin" else ()
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", *_HEIC_SUFFIXES, ".avif", ".webp", ".bmp", ".tif", ".tiff", ".gif")
PICTURES = f"Pictures ({' '.join(f'*{suffix}' for suffix in PICTURE_SUFFIXES)});;All files (*)"


def documents() -> Path:
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return folder if folder.is_dir() else Path.home()


@contextmanager
def _styled_child(parent: QWidget) -> Iterator[QWidget]:
    """Where the system has no dialog, Qt shows its own, which takes its style sheet from its parent."""
    child = styled(QWidget(parent))
    child.hide()
    try:
        yield child
    finally:
        if isValid(child):
            child.deleteLater()


def file_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    with _styled_child(parent) as owner:
        chosen, _ = QFileDialog.getOpenFileName(owner, title, str(documents()), kinds)
    return Path(chosen) if chosen else None


def file_to_save(parent: QWidget, title: str, suggested: Path, kinds: str, confirm: bool = True) -> Path | None:
    """With `confirm`, the dialog has already asked before overwriting the file that it returns."""
    options = QFileDialog.Option(0) if confirm else QFileDialog.Option.DontConfirmOverwrite
    with _styled_child(parent) as owner:
        chosen, _ = QFileDialog.getSaveFileName(owner, title, str(suggested), kinds, "", options)
    return Path(chosen) if chosen else None


def folder(parent: QWidget, title: str, start: Path) -> Path | None:
    with _styled_child(parent) as owner:
        chosen = QFileDialog.getExistingDirectory(owner, title, str(start))
    return Path(chosen) if chosen else None
