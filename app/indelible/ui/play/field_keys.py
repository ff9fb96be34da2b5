"""Which keys a text field at the table may keep, and which belong to the map or the menus."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from indelible.ui.canvas.canvas import Canvas
from indelible.ui.widgets.controls import ENTER

Standard = QKeySequence.StandardKey
Field = QLineEdit | QPlainTextEdit
EDITING = (Standard.Cut, Standard.Copy, Standard.Paste, Standard.SelectAll)


class FieldKeys(QObject):
    """Watches whichever field of the window has the keyboard, for as long as `page` lives."""

    def __init__(self, page: QWidget, canvas: Canvas) -> None:
        super().__init__(page)
        self._page, self._canvas = page, canvas
        self._composing = False
        # The field was clicked or typed in since it got the keyboard, so Undo and Redo are about its text.
        self._in_use = False
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._watch)

    def _watch(self, _old: QWidget | None, new: QWidget | None) -> None:
        self._composing, self._in_use = False, bool(QApplication.mouseButtons())
        if isinstance(new, Field) and new.window() is self._page.window():
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QInputMethodEvent):
            self._composing, self._in_use = bool(event.preeditString()), True
        elif isinstance(event, QKeyEvent) and isinstance(watched, Field):
            if event.type() == QEvent.Type.ShortcutOverride:
                return self._route_shortcut(event)
            self._in_use |= event.type() == QEvent.Type.KeyPress and bool(event.text()) and event.key() not in ENTER
            if event.key() == Qt.Key.Key_Space:
                return self._hold_space(watched, event)
        return False

    def _route_shortcut(self, event: QKeyEvent) -> bool:
        """An accepted override keeps the key from the menus, and Qt's fields accept Emacs keys such as Ctrl+E."""
        if _types_a_symbol(event):
            event.accept()
            return True
        if event.matches(Standard.Undo) or event.matches(Standard.Redo):
            for_menus = not self._in_use
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier and Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z:
            pressed, actions = QKeySequence(event.keyCombination()), self._page.window().findChildren(QAction)
            for_menus = not any(map(event.matches, EDITING)) and any(pressed in each.shortcuts() for each in actions)
        else:
            for_menus = False
        if for_menus:
            event.ignore()
        return for_menus

    def _hold_space(self, field: Field, event: QKeyEvent) -> bool:
        """Space drags the map until something is typed. After a dead key, it types that key's accent."""
        if event.type() == QEvent.Type.KeyRelease and not event.isAutoRepeat():
            self._canvas.editor.set_space_held(False)
        elif event.type() == QEvent.Type.KeyPress and not (_text(field) or self._composing or event.text().strip()):
            self._canvas.editor.set_space_held(True)
            return True
        return False


def _text(field: Field) -> str:
    return field.text() if isinstance(field, QLineEdit) else field.toPlainText()


def _types_a_symbol(event: QKeyEvent) -> bool:
    """AltGr+2 types @, and must not move a token."""
    text = event.text()
    with_alt = event.modifiers() & Qt.KeyboardModifier.AltModifier
    return bool(with_alt and text.isprintable() and text and not (text.isascii() and text.isalnum()))
