"""A hand at the laptop. Its events go in through the window, as real ones do, so a covered control cannot be hit."""

from itertools import count, pairwise
from random import Random
from time import sleep

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollArea, QWidget

from indelible.ui.play.beginning import Roll
from indelible.ui.shell.window import Window
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.topics import PresentTask

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


def is_preparing(window):
    if not isinstance(window, Window):
        return False
    page = window.play_page
    tasks = [page.controller.findChild(Roll), *page.findChildren(PresentTask)] if page else []
    return window.page_change.busy or any(task.busy for task in tasks)


def settle():
    """Also waits for a page that is being prepared, a start that is being rolled and a present being worked out."""
    quiet = 0
    while quiet < 3:
        quiet = 0 if any(map(is_preparing, QApplication.topLevelWidgets())) else quiet + 1
        sleep(0 if quiet else 0.002)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QCoreApplication.processEvents()


class Hand:
    def __init__(self, window):
        self.window = window
        self.clicks = 0
        self._chance = Random(0)
        self._numbers = count(1)

    @property
    def page(self):
        return self.window.play_page

    @property
    def table(self):
        return self.page.controller.table

    @property
    def step(self):
        return self.page.controller.prompt.step

    @property
    def line(self):
        return self.page.header.line.text()

    @property
    def hint(self):
        toast = self.page.map_area.toast
        return toast.words if toast.isVisible() else ""

    def all(self, kind=QWidget, within=None):
        return [widget for widget in (within or self.window).findChildren(kind) if widget.isVisible()]

    def find(self, name, kind=QAbstractButton, within=None):
        """By accessible name: the whole of it if one matches, or else its start."""
        widgets = self.all(kind, within)
        found = [w for w in widgets if w.accessibleName() == name] or [
            w for w in widgets if w.accessibleName().startswith(name)
        ]
        assert found, f"no {name!r} among {[w.accessibleName() for w in widgets]}"
        return found[0]

    def words(self, within=None):
        return "\n".join(label.text() for label in self.all(QLabel, within))

    def _aim(self, target, at=None):
        widget = self.find(target) if isinstance(target, str) else target
        parent = widget.parentWidget()
        while parent:
            if isinstance(parent, QScrollArea):
                parent.ensureWidgetVisible(widget)
            parent = parent.parentWidget()
        window = widget.window()
        point = widget.mapTo(window, at or widget.rect().center())
        hit = window.childAt(point)
        assert hit is widget or widget.isAncestorOf(hit), f"{widget.accessibleName()!r} is covered by {hit}"
        return window.windowHandle(), point

    def click(self, *targets, at=None):
        for target in targets:
            self.click_in_haste(target, at)
            settle()

    def click_in_haste(self, target, at=None):
        """Without waiting for what the click sets going."""
        handle, point = self._aim(target, at)
        QTest.mouseClick(handle, LEFT, PLAIN, point)
        self.clicks += 1

    def double_click(self, target):
        handle, point = self._aim(target)
        QTest.mouseDClick(handle, LEFT, PLAIN, point)
        settle()

    def press(self, *keys):
        for key in keys:
            chord = QKeySequence(key)[0]
            QTest.keyClick(self._focused(), chord.key(), chord.keyboardModifiers())
            settle()

    def type(self, text):
        for letter in text:
            if letter.isascii():
                QTest.sendKeyEvent(QTest.KeyAction.Click, self._focused(), Qt.Key(ord(letter.upper())), letter, PLAIN)
                continue
            # PySide 6.9 takes a single letter for a C char, and would send only its first byte.
            for kind in QEvent.Type.KeyPress, QEvent.Type.KeyRelease:
                QApplication.sendEvent(self._focused(), QKeyEvent(kind, Qt.Key.Key_unknown, PLAIN, letter))
        settle()

    def _focused(self):
        return QApplication.activePopupWidget() or QApplication.focusWidget() or self.window

    def fill(self, name, text):
        self.click(self.find(name, QWidget))
        self.press("Ctrl+A")
        self.type(text)

    def choose(self, label):
        """From the list that has just popped up."""
        menu = QApplication.activePopupWidget()
        action = next(action for action in menu.actions() if action.text().replace("&&", "&").startswith(label))
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
        self.activate()

    def menu(self, title, label):
        bar = self.window.menuBar()
        QTest.mouseClick(
            bar, LEFT, PLAIN, bar.actionGeometry(next(a for a in bar.actions() if a.text() == f"&{title}")).center()
        )
        settle()
        self.choose(label)

    def table_mode(self, size):
        """On a screen of this size."""
        self.press("F5")
        self.window.showNormal()
        self.window.resize(*size)
        self.activate()

    def activate(self):
        self.window.activateWindow()
        settle()

    def on_map(self, x, y):
        return self.page.canvas.view.to_widget(x, y).toPoint()

    def drag(self, widget, *points):
        handle, first = self._aim(widget, points[0])
        QTest.mousePress(handle, LEFT, PLAIN, first)
        for start, end in pairwise(points):
            for step in range(1, 5):
                QTest.mouseMove(handle, widget.mapTo(self.window, start + (end - start) * (step / 4)))
        QTest.mouseRelease(handle, LEFT, PLAIN, widget.mapTo(self.window, points[-1]))
        settle()

    def draw(self, x=None, y=None):
        at = self.on_map(x or self._chance.uniform(1700, 3500), y or self._chance.uniform(700, 1400))
        self.drag(self.page.canvas, at, at + QPoint(12, -16), at + QPoint(24, 0))

    def more(self, label):
        """Chooses from the name box's menu."""
        self.click("More to do with this drawing")
        self.choose(label)

    @property
    def wet(self):
        """The wet ink as the map shows it."""
        return self.page.canvas.state.wet

    def mark(self, name=None, x=None, y=None):
        self.draw(x, y)
        self.type(name or f"Place {next(self._numbers)}")
        self.press("Return")
        return self.table.world.marks[-1]

    def set_up(self, game, *names):
        self.click(game)
        for place, name in enumerate(names):
            self.press(*["Return"] * bool(place))
            self.type(name)
        self.click("Next", "Next")

    def take_step(self):
        """Does the one thing that the window asks for, with the controls that it shows."""
        page = self.page
        prompt, before = page.controller.prompt, self.table
        if page.moments.isVisible():
            self.click(page.moments)
            return
        if prompt.needs_mark:
            self.mark()
        elif page.side.gold.isVisible() and page.side.gold.label.startswith("Add this"):
            self.click(self.all(TextField, page.side)[0])
            self.type(f"Thing {next(self._numbers)}")
            self.press("Return")
        elif page.side.gold.isVisible():
            self.click(page.side.gold)
        elif prompt.step in ("tell", "action") and prompt.moves[0].label == "Discover something":
            self.click(self.find(self._chance.choice(("Discover", "Discuss", "Project")), within=page.side))
        elif prompt.step == "tell-card":
            self._tell_card(prompt.moves)
        else:
            move = self._chance.choice(prompt.moves)
            booklet = prompt.step == "choose" and move.label.startswith("Choice")
            self.click(self.find(f"The {self.table.play.turns[-1].face}" if booklet else move.label, within=page.side))
        assert self.table is not before or page.side.gold.isVisible(), f"stuck at: {self.line} ({self.hint})"

    def _tell_card(self, moves):
        command = self._chance.choice(moves).command
        if hasattr(command, "face"):
            suit = next(button for button in self.all(QAbstractButton) if command.face.suit.title() in button.text())
            self.click(suit, command.face.rank)
        else:
            self.click(command.tone.title(), command.verb)

    def play(self, until=lambda hand: False):
        while not until(self) and (not self.table.play.over or self.page.moments.isVisible()):
            self.take_step()
