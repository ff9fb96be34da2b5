"""Makes the shortcuts work on any keyboard layout.

Qt matches a shortcut by the character that a key types. The digit row of AZERTY types no digits, and a Russian or
Arabic layout no Latin letters, so such keys are read by their place on a US keyboard instead.
"""

import unicodedata
from collections.abc import Iterable

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QAction, QGuiApplication, QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QWidget

from indelible.ui.shell.photos import files_in, picture_in

Modifier = Qt.KeyboardModifier
CTRL, ALT, SHIFT, META = Modifier.ControlModifier, Modifier.AltModifier, Modifier.ShiftModifier, Modifier.MetaModifier

# A PC keyboard's scan codes, from the first of each row.
_PC_ROWS = {2: "1234567890-=", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL", 44: "ZXCVBNM,./"}
_PC = {code: character for first, row in _PC_ROWS.items() for code, character in enumerate(row, first)}
# macOS numbers its keys from 0 in this order.
_MAC = {code: key for code, key in enumerate("ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ K  ,/NM.") if key != " "}
# X11 and Wayland add this to each scan code.
_XKB_OFFSET = 8
# The bit for AltGr in the native modifiers that Qt reports on Windows.
_WINDOWS_RIGHT_ALT = 0x40
# These Arabic keys type two letters, so on Linux the input method takes them before Qt looks for a shortcut.
_LIGATURES = {"لا": Qt.Key.Key_B, "لآ": Qt.Key.Key_B, "لأ": Qt.Key.Key_G, "لإ": Qt.Key.Key_T}


def place_of(event: QKeyEvent, platform: str) -> str:
    """What the key types on a US keyboard, or nothing if no shortcut of ours could be there."""
    if platform == "cocoa":
        # A is key 0, which is also the number of an event that no keyboard sent.
        code = event.nativeVirtualKey()
        return _MAC.get(code, "") if code or event.spontaneous() else ""
    return _PC.get(event.nativeScanCode() - (0 if platform == "windows" else _XKB_OFFSET), "")


def _typed(event: QKeyEvent) -> str:
    """Qt numbers a key by its character, if it has one."""
    return chr(event.key()) if 0 < event.key() <= 0x10FFFF else ""


def _is_foreign(character: str) -> bool:
    """Of a script other than Latin. Thai and Hindi have marks, not letters, on some keys."""
    if not character or unicodedata.category(character)[0] not in "LM":
        return False
    return not unicodedata.name(character, "").startswith("LATIN")


def _types_a_symbol(event: QKeyEvent, platform: str) -> bool:
    """Windows reports AltGr as Ctrl+Alt, and a Mac's Option key types as AltGr does."""
    if platform == "windows":
        return bool(event.nativeModifiers() & _WINDOWS_RIGHT_ALT and event.text() and event.modifiers() & CTRL)
    return platform == "cocoa" and not event.modifiers() & (CTRL | META)


class AnyLayout(QObject):
    """Watches whichever widget has the keyboard, in the window and its dialogs."""

    def __init__(self, window: QMainWindow, entries: Iterable[QAction]) -> None:
        super().__init__(window)
        self._window = window
        self._entries = {keys[0].toCombined(): entry for entry in entries for keys in entry.shortcuts()}  # type: ignore[index]
        self.platform = QGuiApplication.platformName()
        # Greek and Hebrew have punctuation where Q is, as Dvorak has. Only the other keys tell them apart.
        self._foreign_layout = False
        window.installEventFilter(self)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._watch)

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        if new is not None and self._window in (new.window(), (new.window().parentWidget() or new).window()):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QInputMethodEvent) and (key := _LIGATURES.get(event.commitString())):
            held = QGuiApplication.queryKeyboardModifiers()
            if held & CTRL:
                self._press(watched, QKeyCombination(held, key), repeated=False)
                return True
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        asking = event.type() == QEvent.Type.ShortcutOverride
        if asking and event.modifiers() == ALT | Modifier.KeypadModifier and _typed(event).isdigit():
            # Alt+0233 types é on Windows, and Qt would match each digit to a shortcut.
            event.accept()
            return True
        if chord := self._read_chord(event):
            # Accepting the question keeps Qt from matching the typed character, and brings the key press here.
            event.accept()
            if not asking:
                self._press(watched, chord, event.isAutoRepeat())
            return True
        if asking and event.matches(QKeySequence.StandardKey.Paste) and _a_picture_is_copied():
            # A text field would claim Paste, and then have nothing to paste.
            event.ignore()
            return True
        return False

    def _read_chord(self, event: QKeyEvent) -> QKeyCombination | None:
        """The shortcut that a key press stands for, if that is not what it types."""
        place, typed, held = place_of(event, self.platform), _typed(event), event.modifiers()
        if not place:
            return None
        # With Shift, Hebrew types Latin capitals.
        if place.isalpha() and typed.isalpha() and not held & SHIFT:
            self._foreign_layout = _is_foreign(typed)
        if not held & (CTRL | ALT | META) or held & Modifier.KeypadModifier or _types_a_symbol(event, self.platform):
            return None
        chord = QKeyCombination(held, Qt.Key(ord(place)))
        if place.isdigit():
            by_place = not held & SHIFT and chord.toCombined() in self._entries
            # Windows gives the digit as the key, but a field would still type the symbol that comes with it.
            return chord if by_place and (typed != place or event.text() not in ("", place)) else None
        if place.isalpha():
            other_letter = typed.isalpha() and typed != place
            return chord if _is_foreign(typed) or (self._foreign_layout and typed and not other_letter) else None
        if typed == place:
            return None
        taken = event.keyCombination().toCombined() in self._entries or (typed.isascii() and typed.isalpha())
        return chord if not taken and chord.toCombined() in self._entries else None

    def _press(self, receiver: QObject, chord: QKeyCombination, repeated: bool) -> None:
        """In Qt's own order: a field that claims the keys, then an action, then a menu's underlined letter."""

        def sent(kind: QEvent.Type) -> bool:
            event = QKeyEvent(kind, chord.key(), chord.keyboardModifiers(), "", repeated)
            event.ignore()
            QApplication.sendEvent(receiver, event)
            return event.isAccepted()

        bar, here = self._window.menuBar(), not isinstance(QApplication.activeWindow(), QDialog)
        entry = self._entries.get(chord.toCombined())
        menus = [menu for menu in bar.actions() if QKeySequence.mnemonic(menu.text()) == QKeySequence(chord)]
        if sent(QEvent.Type.ShortcutOverride):
            sent(QEvent.Type.KeyPress)
        elif (
            entry and entry.isEnabled() and (here or entry.shortcutContext() == Qt.ShortcutContext.ApplicationShortcut)
        ):
            if entry.autoRepeat() or not repeated:
                entry.trigger()
        elif menus and here:
            bar.setActiveAction(menus[0])
        else:
            sent(QEvent.Type.KeyPress)


def _a_picture_is_copied() -> bool:
    """Cells copied from a spreadsheet come as words and as a picture, and in a field the words are meant."""
    data = QGuiApplication.clipboard().mimeData()
    return data is not None and (bool(files_in(data)) or not data.hasText()) and picture_in(data) is not None
