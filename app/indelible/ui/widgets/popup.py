"""A button that opens a short list."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from indelible.ui.widgets.theme import styled
from indelible.world.words import excerpt

T = TypeVar("T")


def menu_text(text: str) -> str:
    """A menu reads & as a mnemonic."""
    return text.replace("&", "&&")


def offer(under: QWidget, choices: Mapping[T, str], on_choice: Callable[[T], object]) -> None:
    # The button may be rebuilt while its list is open.
    menu = styled(QMenu(under.window()))
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for choice, label in choices.items():
        menu.addAction(menu_text(excerpt(label, 60))).triggered.connect(
            lambda _=False, choice=choice: on_choice(choice)
        )
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))
