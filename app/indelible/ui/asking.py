"""Choosing a file: the only modal dialogs in the app."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

SESSIONS = "Indelible games (*.indelible);;All files (*)"
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff", ".gif")
PICTURES = f"Pictures ({' '.join(f'*{suffix}' for suffix in PICTURE_SUFFIXES)});;All files (*)"


def file_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    chosen, _ = QFileDialog.getOpenFileName(parent, title, str(Path.home()), kinds)
    return Path(chosen) if chosen else None


def file_to_save(parent: QWidget, title: str, suggested: Path, kinds: str) -> Path | None:
    """The dialog has already asked before overwriting the file that it returns."""
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(suggested), kinds)
    return Path(chosen) if chosen else None
