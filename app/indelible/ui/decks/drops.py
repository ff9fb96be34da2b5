"""A file dropped anywhere on the deck screens is an import."""

from PySide6.QtWidgets import QWidget


def pass_drops_on(parent: QWidget) -> None:
    """Text fields would otherwise take the drop from the window, and type the file's address into a card."""
    for widget in (parent, *parent.findChildren(QWidget)):
        widget.setAcceptDrops(False)
