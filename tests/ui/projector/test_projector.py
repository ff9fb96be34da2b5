"""The projector and table mode."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QFontMetricsF, QGuiApplication
from PySide6.QtWidgets import QAbstractButton

from indelible.cards.decks import bundled_decks
from indelible.games.three_ages.state import current_card
from indelible.render.fonts import SERIF, font
from indelible.ui.projector import displays
from indelible.ui.widgets.card_face import CardPassage
from tests.ui.hand import settle
from tests.ui.tables import LONGEST, ages, year


def projector(hand, size=(1920, 1080)):
    hand.press("Shift+F5")
    screen = hand.window.handlers.displays.projector
    screen.resize(*size)
    hand.activate()
    return screen


def capitals(card):
    return QFontMetricsF(font(SERIF, card.size)).tightBoundingRect("H").height()


def test_the_longest_card_reads_from_the_sofa_then_shrinks_to_the_chosen_text(sit):
    hand = sit(year("choose", options=LONGEST))
    screen = projector(hand)
    assert capitals(screen.large_card.card) >= 28
    assert screen.mirror.rect().contains(screen.large_card.geometry())
    hand.click(LONGEST[1].text)
    assert not screen.large_card.isVisible()
    assert [passage.text for passage in screen.side_column.showing.face.passages] == [LONGEST[1].text]


def test_every_card_of_three_ages_reads_from_the_sofa_and_leaves_the_map_clear(sit):
    hand = sit(ages("mark"))
    screen = projector(hand)
    column = screen.side_column
    assert not screen.large_card.isVisible()
    assert column.showing.face.passages[0].text == current_card(hand.table).prompt
    for card in (card for deck in bundled_decks("three-ages").values() for card in deck.cards):
        main, *rest = (card.prompt or card.vibe, *card.questions, *card.prompts)
        passages = (CardPassage(main), *(CardPassage(text, "item", "later") for text in rest))
        column.show_content(column.showing._replace(face=column.showing.face._replace(passages=passages)))
        assert capitals(column.card(column.fitting_scale())) >= 28


def test_the_card_makes_way_for_the_first_stroke(sit):
    hand = sit(year("choose"))
    screen = projector(hand)
    assert "The first thing happens." in screen.large_card.accessibleName()
    hand.draw()
    assert not screen.large_card.isVisible()


def test_text_size_is_adjustable(sit):
    hand = sit(year("choose"))
    screen = projector(hand)
    size = screen.large_card.card.size
    hand.press("Ctrl+Shift+Down", "Ctrl+Shift+Down")
    assert screen.large_card.card.size == round(size * 0.8)


def test_it_shows_the_turn_and_the_books_and_has_no_controls(sit):
    hand = sit(year("draw", 9).play(lambda table: table.play.running and not table.play.mid_turn))
    screen = projector(hand)
    hand.click("East")
    column, strip, play = screen.side_column.showing, screen.strip.showing, hand.table.play
    assert (screen.line.text(), column.face) == (hand.line, None)
    assert [value for _, value in column.dice] == [project.die for project in play.running]
    assert [tray.names for tray in strip.trays] == [play.abundances, play.scarcities]
    assert [player.contempt for player in strip.players] == [0, 1, 0]
    assert not screen.findChildren(QAbstractButton)


def test_the_pause_covers_both_screens(sit):
    hand = sit(year("choose"))
    screen = projector(hand)
    hand.click("Pause", "Veil (hide)")
    picture = screen.grab().toImage()
    assert len({picture.pixel(x, y) for x in range(0, 1920, 40) for y in range(0, 400, 20)}) == 1
    hand.click("Go on")
    assert not screen.cover_overlay.isVisible()


def test_a_4_by_3_projector_shows_the_laptops_place_or_holds_the_whole_map(sit, qtbot):
    hand = sit(ages("draw", 4), (1280, 800))
    mirror, canvas = projector(hand, (1024, 768)).mirror, hand.page.canvas
    hand.press(*["Ctrl+="] * 4)
    centre = pytest.approx(canvas.view.area.centre, abs=2)
    qtbot.waitUntil(lambda: mirror.view.area.centre == centre and mirror.view.area.width < 3000)
    hand.menu("Projector", "Follow")
    qtbot.waitUntil(lambda: mirror.view.area.width >= 3840)


def test_on_one_screen_the_same_key_gives_large_type(sit):
    hand = sit(year("choose", options=LONGEST))
    hand.press("F5")
    hand.window.showNormal()
    hand.window.resize(1920, 1080)
    settle()
    large = hand.page.large_card
    assert (hand.window.handlers.displays.projector, large.isVisible()) == (None, True)
    assert capitals(large.card) >= 28
    hand.click(large, at=QPoint(100, round(large.card.places[-1][0]) + 10))
    assert hand.table.play.turns[0].choice == 1
    hand.press("F5")
    assert not hand.page.table_mode


def test_it_survives_the_cable_being_pulled_and_resumes(sit, monkeypatch, qtbot):
    hand = sit(year())
    app, tv = QGuiApplication.instance(), QGuiApplication.primaryScreen()
    monkeypatch.setattr(displays, "other_screens", lambda page: [tv])
    hand.press("F5")
    hand.activate()
    shown = hand.window.handlers.displays
    assert shown.projector.isFullScreen()
    monkeypatch.setattr(displays, "other_screens", lambda page: [])
    shown.unplugged(tv)
    hand.click("Draw a card")
    assert shown.projector is None
    monkeypatch.setattr(displays, "other_screens", lambda page: [tv])
    app.screenAdded.emit(tv)
    qtbot.waitUntil(lambda: shown.projector is not None)
    assert shown.projector.line.text() == hand.line
