import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from indelible import __version__
from indelible.games.catalogue import GAMES, NOT_AFFILIATED
from indelible.ui.shell.about import About
from indelible.ui.widgets.theme import apply_theme


@pytest.fixture
def about(qtbot):
    apply_theme()
    parent = QWidget()
    qtbot.addWidget(parent)
    about = About(parent)
    about.show()
    yield about


def test_it_opens_on_the_version_and_the_credits_and_blocks_nothing(about):
    page = about.reader.toPlainText()
    assert all(game.name in page and game.credit in page for game in GAMES.values())
    assert NOT_AFFILIATED in page
    assert "language model" in page
    assert f"Version {__version__}" in [label.text() for label in about.findChildren(QLabel)]
    assert not about.isModal()


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("Qt and PySide6", "GNU LESSER GENERAL PUBLIC LICENSE"),
        ("Qt and PySide6", "GNU GENERAL PUBLIC LICENSE"),
        ("EB Garamond", "SIL OPEN FONT LICENSE"),
        ("Atkinson Hyperlegible", "Braille Institute"),
        ("Material Design Icons", "TERMS AND CONDITIONS FOR USE"),
        ("Shapely and GEOS", "Version 2.1, February 1999"),
    ],
)
def test_clicking_a_topic_shows_its_licence(about, qtbot, topic, words):
    (item,) = about.topics.findItems(topic, Qt.MatchFlag.MatchExactly)
    qtbot.mouseClick(about.topics.viewport(), Qt.MouseButton.LeftButton, pos=about.topics.visualItemRect(item).center())
    assert words in about.reader.toPlainText()


def test_the_next_topic_is_read_from_its_top(about, qtbot):
    qtbot.keyClick(about.topics, Qt.Key.Key_Down)
    about.reader.verticalScrollBar().setValue(300)
    qtbot.keyClick(about.topics, Qt.Key.Key_Down)
    assert about.reader.toPlainText().startswith("EB Garamond")
    assert about.reader.verticalScrollBar().value() == 0


def test_closing_it_leaves_nothing_behind(about, qtbot):
    with qtbot.waitSignal(about.destroyed):
        qtbot.mouseClick(about.done_button, Qt.MouseButton.LeftButton)
