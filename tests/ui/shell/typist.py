"""Presses every shortcut on each X layout named, and prints what went wrong as JSON: python -m ...typist LAYOUT..."""

import json
import subprocess
import sys

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence, QSinglePointEvent
from PySide6.QtWidgets import QApplication
from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext.xtest import fake_input

from indelible.ui.shell.actions import ACTIONS, Standard, sequences
from indelible.ui.shell.app import open_window
from tests.ui.hand import Hand, settle
from tests.ui.tables import year

Modifier = Qt.KeyboardModifier
HELD = {Modifier.ControlModifier: "Control_L", Modifier.AltModifier: "Alt_L", Modifier.ShiftModifier: "Shift_L"}
DEAD_KEYS = range(0xFE50, 0xFE90)
# A field has its own use for these.
EDITING = ("undo", "redo", "paste")


class Pointer(QObject):
    across = None

    def eventFilter(self, watched, event):
        if isinstance(event, QSinglePointEvent) and event.spontaneous():
            Pointer.across = round(event.globalPosition().x())
        return False


class Keyboard:
    def __init__(self, layout):
        subprocess.run(["setxkbmap", "-option", "", "-layout", layout], check=True)
        self.x = Display()
        self.x.change_keyboard_control(auto_repeat_mode=X.AutoRepeatModeOff)

    def codes(self, character):
        """The keys that have it printed on them, each with the Shift that it needs."""
        shift = self.code("Shift_L")
        found = self.x.keysym_to_keycodes(ord(character.lower()))
        return [[shift] * level + [code] for code, level in found if level < 2 and code < 62][:1]

    def code(self, name):
        return self.x.keysym_to_keycode(
            XK.string_to_keysym({"Backspace": "BackSpace", "Esc": "Escape"}.get(name, name))
        )

    def press(self, codes):
        for kind, order in (X.KeyPress, codes), (X.KeyRelease, codes[::-1]):
            for code in order:
                fake_input(self.x, kind, code)
            self.catch_up()

    def catch_up(self):
        """Events arrive in order, so once the app has seen the pointer move, it has seen the keys."""
        across = 2 if Pointer.across == 1 else 1
        fake_input(self.x, X.MotionNotify, x=across, y=760)
        self.x.sync()
        while Pointer.across != across:
            settle()
        settle()


class Typist:
    """Presses the key with that character on it, and failing that the one where a US keyboard has it."""

    def __init__(self, layout, places):
        self.keyboard, self.places = Keyboard(layout), places
        self.keyboard.press([self.keyboard.code("Shift_L")])

    def ways(self, keys):
        chord = QKeySequence(keys)[0]
        held = [self.keyboard.code(name) for bit, name in HELD.items() if chord.keyboardModifiers() & bit]
        name = QKeySequence(chord.key()).toString()
        if len(name) > 1:
            return [[*held, self.keyboard.code(name)]]
        printed, by_place = self.keyboard.codes(name), self.places[name]
        by_place = [codes for codes in by_place if self.keyboard.x.keycode_to_keysym(codes[-1], 0) not in DEAD_KEYS]
        found = by_place if name.isdigit() else (printed or by_place) if name.isalpha() else printed + by_place
        return [list(dict.fromkeys(held + codes)) for codes in found]

    def press(self, *chords):
        for keys in chords:
            self.keyboard.press(self.ways(keys)[0])


def unreached(typist, heard, skipped=()):
    """Each chord of a letter, a digit or a named key must work. Of an action's others, it is enough that one does."""

    def works(action, way):
        heard.clear()
        typist.keyboard.press(way)
        return heard == [action.key]

    for action in ACTIONS:
        if not action.keys or action.key in skipped:
            continue
        chords = [QKeySequence(key).toString() for key in action.keys]
        if isinstance(action.keys[0], Standard):
            chords[0] = sequences(action)[0].toString()
        working = {keys for keys in chords if any(works(action, way) for way in typist.ways(keys))}
        yield from (keys for keys in chords if keys not in working and (keys[-1].isalnum() or not working))


def faults(hand, typist, heard):
    hand.page.setFocus()
    # Any letter shows which script the layout has.
    typist.keyboard.press(typist.places["H"][0])
    yield from unreached(typist, heard)
    hand.draw()
    field = QApplication.focusWidget()
    yield from (f"{keys} while naming" for keys in unreached(typist, heard, EDITING))
    if field.text():
        yield f"shortcuts typed {field.text()}"
    hand.type("Tor")
    typist.press("Ctrl+A", "Ctrl+X", "Ctrl+V", "Ctrl+V")
    if field.text() != "TorTor":
        yield f"cutting and pasting gave {field.text()}"
    field.clear()
    hand.page.map_area.name_box.clear()
    settle()
    typist.press("Alt+T")
    if not (menu := QApplication.activePopupWidget()) or menu.title() != "&Table":
        yield "Alt+T"
    typist.press("Escape", "Escape")


def main(layouts):
    window = open_window(None)
    window.begin(year().events)
    window.showNormal()
    window.setGeometry(0, 0, 1366, 768)
    hand, heard = Hand(window), []
    while not window.isActiveWindow():
        hand.activate()
    window.menus.trigger = heard.append
    QApplication.instance().installEventFilter(Pointer(window))
    us = Keyboard("us")
    places = {chr(code): us.codes(chr(code)) for code in range(33, 127)}
    print(json.dumps({layout: list(faults(hand, Typist(layout, places), heard)) for layout in layouts}))
    window.close()


if __name__ == "__main__":
    main(sys.argv[1:])
