"""Keeps Qt's harmless warnings off the terminal."""

from PySide6.QtCore import QLoggingCategory

_RULES = (
    # A note each time that it passes over Garamond for another script.
    "qt.text.font.db.info=false",
    # A damaged picture is refused or skipped, so its decoder need not complain as well.
    "qt.gui.imageio*=false",
)


def silence_qt_logging() -> None:
    """Qt keeps one set of rules, and each call replaces the last, so all of them are here."""
    QLoggingCategory.setFilterRules("\n".join(_RULES))
