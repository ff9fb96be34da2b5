"""Everyone can read it: contrast, names for screen readers, and nothing clipped."""

import pytest
from PySide6.QtGui import QColor, QPalette, QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
)

from indelible.cards.twists import bundled_twists
from indelible.games.core.table import Agreement
from indelible.ui.play.card import CardWidget
from indelible.ui.shell.actions import ACTIONS, sequences
from indelible.ui.widgets.card_face import BACK, RED
from indelible.ui.widgets.controls import Button, Text
from indelible.ui.widgets.theme import DARK, LIGHT, MOOD_COLOURS, apply_theme, colours
from indelible.ui.widgets.typeset import fitted
from tests.ui.hand import settle
from tests.ui.tables import LONGEST, ages, year

LONG_NAMES = [f"{name} Wolfeschlegelsteinhausen-Featherstonehaugh" for name in "ABCDEF"]
# Under a title bar.
SMALLEST = (960, 500 - 32)
CONTROLS = (QAbstractButton, QLineEdit, QPlainTextEdit, QAbstractItemView)


def luminance(colour):
    r, g, b = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in QColor(colour).getRgbF()[:3])
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def contrast(one, other):
    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("c", [DARK, LIGHT])
def test_all_text_has_a_contrast_of_at_least_4_5(c):
    pairs = [(ink, ground) for ink in (c.text, c.muted, c.accent, c.warning) for ground in (c.frame, c.raised, c.hover)]
    pairs += [
        (c.text, c.abundance),
        (c.text, c.scarcity),
        (c.text, c.people),
        (c.faint_on_card, c.card_choice),
        (c.on_gold, c.gold),
        (c.card, BACK),
        (c.on_card, c.card_hover),
    ]
    pairs += [(ink, c.card) for ink in (c.on_card, c.faint_on_card, RED, *(mood[0] for mood in MOOD_COLOURS.values()))]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("light", [False, True])
@pytest.mark.parametrize("system", ["#000000", "#ffffff"])
def test_the_systems_theme_changes_nothing(qapp, light, system):
    qapp.setProperty("theme", None)
    qapp.setPalette(QPalette(QColor(system), QColor(system)))
    apply_theme(light)
    palette, role = qapp.palette(), QPalette.ColorRole
    assert colours() == (LIGHT if light else DARK)
    for ink, ground in ((role.WindowText, role.Window), (role.Text, role.Base), (role.ButtonText, role.Button)):
        assert contrast(palette.color(ink), palette.color(ground)) >= 4.5
    apply_theme()


def faults(hand):
    window, found = hand.window, []
    for widget in hand.all():
        name = widget.accessibleName() or widget.property("text")
        if isinstance(widget, CONTROLS) and widget.parentWidget() is not window.menuBar():
            found += [f"{widget} has no name"] * (not widget.accessibleName())
            found += [f"{name} is a small target"] * (min(widget.width(), widget.height()) < 40)
        if isinstance(widget, Text | Button):
            found += [f"{name} sticks out"] * (not widget.parentWidget().rect().contains(widget.geometry()))
            short = widget.hasHeightForWidth() and widget.height() < widget.heightForWidth(widget.width())
            found += [f"{name} is cut short"] * short
        if isinstance(widget, QScrollArea):
            found += ["something scrolls sideways"] * (widget.widget().width() > widget.viewport().width())
    return found + ["the window grew"] * (window.size().toTuple() != (1280, 720))


@pytest.mark.parametrize("game", ["ages", "year"])
def test_nothing_clips_at_1280_by_720_with_six_long_names_and_the_longest_card(sit, game):
    twists = bundled_twists("quiet-year")[:1]
    crowded = year("detail", names=LONG_NAMES, options=LONGEST, agreement=Agreement(no_suggestions=True), twists=twists)
    hand = sit(crowded if game == "year" else ages("beginning", players=6), (1280, 720))
    seen = set()
    while not hand.table.play.over or hand.step not in seen:
        if hand.step not in seen and not hand.page.moments.isVisible():
            seen.add(hand.step)
            assert faults(hand) == [], hand.step
            line = hand.page.header.line
            assert fitted(line.text(), line.face, line.width(), line.height(), 11).height <= line.height(), hand.step
            for card in hand.all(CardWidget):
                assert card.visibleRegion().boundingRect() == card.rect(), hand.step
        if hand.table.turn == 20:
            hand.page.moments.skip()
            hand.menu("Table", "Finish the game early") if not hand.table.play.over else None
        elif not hand.table.play.over:
            hand.take_step()
        else:
            hand.page.moments.skip()
    assert len(seen) >= 8


def test_no_screen_or_sheet_clips_or_has_a_nameless_control(launch, sit):
    hand = launch(size=(1280, 720))
    assert faults(hand) == []
    hand.set_up("Three Ages (TWWY)", *LONG_NAMES)
    for button in ("Design our own", "We will draw real cards", "Read them one by one", "Back", "Back"):
        hand.click(button)
        assert faults(hand) == [], button
    hand = sit(year("tell", 5, names=LONG_NAMES), (1280, 720))
    hand.draw()
    for action in ("agreement", "players", "layers", "names", "chronicle", "pause"):
        hand.window.menus.trigger(action)
        hand.activate()
        assert faults(hand) == [], action


def test_a_players_name_is_shown_as_typed(sit):
    hand = sit(year(names=("<b>Al</b>", "R&D")))
    assert hand.line.startswith("<b>Al</b>, ")
    for name in ("<b>Al</b>", "R&D"):
        seat = hand.find(name)
        assert seat.shortcut().isEmpty()
        assert QTextDocumentFragment.fromHtml(seat.toolTip()).toPlainText().startswith(name)
    hand.draw()
    hand.more("Drawn by <b>Al</b>")
    assert [action.text() for action in QApplication.activePopupWidget().actions()] == ["<b>Al</b>", "R&&D"]
    hand.choose("R&D")


def test_no_two_actions_share_a_shortcut_and_none_is_a_bare_letter(qapp):
    keys = [sequence.toString() for action in ACTIONS for sequence in sequences(action)]
    assert len(keys) == len(set(keys))
    assert [key for key in keys if len(key) == 1] == []


def test_the_menus_open_by_keyboard(sit):
    hand = sit(year())
    hand.press("Alt+T")
    hand.choose("Pass the turn")
    assert hand.table.active.name == "East"


def test_every_page_and_dialog_works_on_a_screen_of_960_by_500(launch, sit):
    def fits(window):
        window.resize(*SMALLEST)
        hand.activate()
        buttons = [b for b in hand.all(QAbstractButton, window) if b.window() is window and not scrolled(b)]
        assert window.size().toTuple() == SMALLEST
        assert [b.accessibleName() for b in buttons if b.visibleRegion().boundingRect() != b.rect()] == []
        assert [a for a in hand.all(QScrollArea, window) if a.widget().width() > a.viewport().width()] == []

    def scrolled(widget):
        return any(area.isAncestorOf(widget) for area in hand.all(QScrollArea))

    hand = launch(size=SMALLEST)
    fits(hand.window)
    hand.set_up("Three Ages (TWWY)", "North", "East")
    for button in ("Design our own", "Import or edit decks", "The Salvaged Almanac", "Back", "Back", "Back"):
        hand.click(button)
        fits(hand.window)
    hand = sit(year("tell", 5), SMALLEST)
    for action in ("agreement", "players", "layers", "names", "chronicle", "rules", "shortcuts", "pause"):
        hand.window.menus.trigger(action)
        fits(hand.window)
    hand.click("Veil (hide)")
    fits(hand.window)
    hand.click("Go on")
    for action in ("about", "export"):
        hand.window.menus.trigger(action)
        settle()
        (dialog,) = hand.all(QDialog)
        fits(dialog)
        dialog.close()
        hand.activate()
