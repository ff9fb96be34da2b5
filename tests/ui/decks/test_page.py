import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from indelible.cards import library
from indelible.cards.decks import bundled_ages
from indelible.cards.effects import Effect
from indelible.cards.oracle import FACES
from indelible.cards.reading import read_deck
from indelible.games.three_ages.dealing import shortfall
from indelible.games.three_ages.saved_arcs import all_arcs
from indelible.ui.decks.page import DecksPage
from tests.cards.reading.kept import SAMPLES
from tests.ui.decks.hands import named, press, type_in, words_on


@pytest.fixture
def page(qtbot):
    page = DecksPage()
    qtbot.addWidget(page)
    page.resize(1280, 690)
    page.show()
    return page


def own(game):
    return [entry.deck for entry in library.list_decks(game) if not entry.bundled]


def test_an_import_shows_what_is_doubled_and_missing_before_it_is_kept(page):
    page.offer(SAMPLES / "flawed" / "four-of-hearts-twice.csv")
    assert "4 of hearts is there twice" in words_on(page)
    assert "booklet: 6 of hearts" in words_on(page)
    assert not own("quiet-year")
    type_in(page, "Deck name", "Ours")
    press(page, "Keep what was read")
    assert [(deck.name, len(deck.cards)) for deck in own("quiet-year")] == [("Ours", 51)]


def test_what_is_not_a_deck_cannot_be_kept(page, qtbot):
    page.offer(SAMPLES / "flawed" / "not-a-deck.csv")
    qtbot.keyClick(page, Qt.Key.Key_Return)
    assert "No cards were found" in words_on(page)
    qtbot.keyClick(page, Qt.Key.Key_Escape)
    assert named(page, "Import a file")
    assert not own("quiet-year") + own("three-ages")


def test_pasted_text_is_previewed_and_checked_against_the_arc(page, qtbot):
    assert "can fill that arc" in words_on(page)
    press(page, "Paste text")
    named(page, "Cards to import")[0].insertPlainText("Bleak, Seed\nMark a well.\n- Who dug it?")
    qtbot.waitUntil(lambda: "1 card for Three Ages" in words_on(page))
    press(page, "Keep this deck")
    for_four = words_on(page)
    press(page, "Players: more")
    assert own("three-ages")[0].cards[0].prompt == "Mark a well."
    lacks = shortfall(own("three-ages")[0].cards, all_arcs()[0], 5)[0]
    assert lacks in words_on(page) and lacks not in for_four


def test_editing_a_bundled_deck_makes_one_copy_and_leaving_saves_it(page, qtbot):
    type_in(page, "Prompt", "Mark <b>this</b>.")
    press(page, "Bleak")
    with qtbot.waitSignal(page.closed):
        press(page, "Back")
    (copy,) = own("three-ages")
    assert (copy.cards[0].prompt, copy.cards[0].tone) == ("Mark <b>this</b>.", "bleak")
    assert copy.cards[1:] == bundled_ages().cards[1:]


def test_a_new_deck_is_written_card_by_card(page):
    press(page, "New deck for Three Ages (TWWY)", "Write the first card")
    type_in(page, "Deck name", "Tides")
    type_in(page, "Prompt", "The sea goes out.")
    type_in(page, "Question 1", "Mark the shore.")
    press(page, "End of Age", "Add a card")
    page.close()
    ((name, (card,)),) = [(deck.name, deck.cards) for deck in own("three-ages")]
    assert (name, card.vibe, card.prompts) == ("Tides", "The sea goes out.", ("Mark the shore.", "", ""))


def test_a_deleted_card_can_be_put_back(page):
    press(page, "Copy", "Delete this card", "Put back what was deleted")
    page.close()
    assert own("three-ages")[0].cards == bundled_ages().cards


def test_the_booklet_keeps_effects_itself(page):
    press(page, "The published booklet", "Add an effect", "Hold dice", "Back")
    first, second = library.list_decks("quiet-year")[1].deck.entry(FACES[0]).options
    assert (first.effects, second.effects) == (None, (Effect("hold"),))
    assert not own("quiet-year")


def test_no_field_takes_a_dropped_file_from_the_window(page):
    press(page, "The Salvaged Almanac", "Add a choice", "Paste text")
    assert not [each for each in page.findChildren(QWidget) if each.acceptDrops()]


def test_a_long_choice_is_shown_whole(page, qtbot):
    press(page, "The Salvaged Almanac")
    (field,) = named(page, "Choice 1")
    qtbot.waitUntil(lambda: field.document().firstBlock().lineCount() > 1 and not field.verticalScrollBar().maximum())


def test_deleting_asks_first(page):
    press(page, "Copy", "Delete", "Cancel")
    assert own("three-ages")
    press(page, "Delete", "Delete it")
    assert not own("three-ages")


def test_a_failed_save_is_said_and_the_edit_waits(page, home, qtbot):
    (home / "decks").write_text("A file is in the way.")
    type_in(page, "Prompt", "Mark it.")
    with qtbot.assertNotEmitted(page.closed):
        press(page, "Back")
    assert "Could not write" in words_on(page)
    (home / "decks").unlink()
    press(page, "Back")
    assert own("three-ages")[0].cards[0].prompt == "Mark it."


def test_both_exports(page, tmp_path, monkeypatch, qtbot):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "ours"), ""))
    press(page, "Spreadsheet", "The Salvaged Almanac", "Print")
    (menu,) = [menu for menu in page.findChildren(QMenu) if menu.isVisible()]
    qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[1]).center())
    assert read_deck(tmp_path / "ours.xlsx").deck == bundled_ages()
    assert (tmp_path / "ours.pdf").read_bytes().startswith(b"%PDF")
