"""What a screen reader is told, beyond the names of the controls."""

from functools import cache

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleInterface, QShowEvent
from PySide6.QtWidgets import QAccessibleWidget, QWidget

from indelible.ui.widgets.controls import Text


def announce(source: QWidget, sentence: str, urgent: bool = False) -> None:
    """Has a screen reader say this, wherever the focus is. An urgent sentence interrupts what it is saying."""
    if sentence:
        event = QAccessibleAnnouncementEvent(source, sentence)
        if urgent:
            event.setPoliteness(QAccessible.AnnouncementPoliteness.Assertive)
        QAccessible.updateAccessibility(event)


class Message(Text):
    """Text that is announced when it is set or comes into sight. In the colour "warning" it is urgent."""

    def setText(self, text: str) -> None:
        super().setText(text)
        if self.isVisible():
            self._announce()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._announce()

    def _announce(self) -> None:
        announce(self, self.text(), urgent=self.colour == "warning")


class _WhileShown(QAccessibleWidget):
    """Empty while its widget is hidden, since a closed panel keeps its words, and they may be veiled later."""

    def text(self, kind: QAccessible.Text) -> str:
        return "" if self.state().invisible else super().text(kind)

    def childCount(self) -> int:
        return 0 if self.state().invisible else super().childCount()


@cache
def install_roles() -> None:
    """Gives each widget the role in its class's `accessible_role`. A Mac's screen reader skips one that has none."""
    QAccessible.installFactory(_interface_for)


def _interface_for(_class_name: str, widget: QObject) -> QAccessibleInterface | None:
    role = getattr(widget, "accessible_role", None)
    return _WhileShown(widget, role) if role and isinstance(widget, QWidget) else None
