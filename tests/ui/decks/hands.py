"""Works the deck screens as a person would: by what their controls are called."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QWidget


def named(parent, name):
    return [each for each in parent.findChildren(QWidget) if each.isVisible() and each.accessibleName() == name]


def press(parent, *names):
    for name in names:
        QTest.mouseClick(named(parent, name)[-1], Qt.MouseButton.LeftButton)
        QTest.qWait(1)


def type_in(parent, name, text):
    field = named(parent, name)[0]
    field.selectAll()
    QTest.keyClicks(field, text)


def words_on(parent):
    return " ".join(label.text() for label in parent.findChildren(QLabel) if label.isVisible())
