"""A game that is added as docs/architecture.md says can be set up and played in the window."""

import shutil

import pytest
from PySide6.QtWidgets import QAbstractButton

from indelible.bundled import resource
from indelible.games.catalogue import GAMES
from indelible.ui.games.cards_page import CardsPage
from indelible.ui.games.catalogue import WIDGETS, GameWidgets
from indelible.ui.games.panel import Panel
from indelible.ui.play import hints
from indelible.ui.sheets import rules
from indelible.ui.widgets.card_face import CardFace, CardPassage
from indelible.ui.widgets.controls import Text
from indelible.ui.widgets.layouts import column
from indelible.ui.widgets.text_view import TextView
from tests.games.test_third_game import TIDES, TOY
from tests.ui.tables import ages

HELP = {
    "rules.toml": '[tides]\n"A tide" = ["Turn a card, and draw what washes up."]',
    "hints.toml": '[tides]\nmark = "Driftwood will do."',
}


class TidesPanel(Panel):
    def face(self):
        table = self.controller.table
        if not table.play.mid_turn:
            return None
        tide = table.play.deck[table.turn - 1]
        return CardFace(tide, tide, "Night", (CardPassage("Something washes up."),))


class TidesCards(CardsPage):
    def __init__(self):
        super().__init__()
        self.setLayout(column(Text("The three tides are shuffled.")))

    def deal(self, chance):
        return TOY.deal(self.players, chance)


@pytest.fixture(autouse=True)
def registered(monkeypatch, tmp_path):
    monkeypatch.setitem(GAMES, TOY.key, TOY)
    monkeypatch.setitem(WIDGETS, TOY.key, GameWidgets(TidesPanel, TidesCards, "Comb a beach.", "Any two.", "Where?"))
    shutil.copytree(resource("help"), tmp_path / "help")
    for name, section in HELP.items():
        with (tmp_path / "help" / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{section}\n")
    for module in hints, rules:
        monkeypatch.setattr(module, "resource", tmp_path.joinpath)
    hints._hint_texts.cache_clear()
    yield
    hints._hint_texts.cache_clear()


def test_it_is_set_up_and_a_turn_is_played(launch):
    hand = launch()
    hand.set_up(TOY.name, "Ada", "Bo")
    assert "The three tides are shuffled." in hand.words()
    hand.click("Unroll the map")
    assert (hand.table.game, sorted(hand.table.play.deck)) == (TOY.key, sorted(TIDES))
    hand.click("Go on")
    assert (hand.line, "Driftwood will do." in hand.words()) == ("Draw what washes up.", True)
    hand.mark("A wreck")
    hand.click("Go on")
    assert ([mark.name for mark in hand.table.world.marks], hand.table.active.name) == (["A wreck"], "Bo")


def test_it_is_played_to_its_end_and_has_its_rules_and_its_chronicle(launch):
    hand = launch()
    hand.set_up(TOY.name, "Ada", "Bo")
    hand.click("Unroll the map")
    hand.press("F1")
    assert "draw what washes up" in hand.find("The rules", TextView).toPlainText()
    hand.press("Escape")
    hand.play()
    assert (hand.line, len(hand.table.world.marks)) == ("The sea is still.", len(TIDES))
    hand.press("F2")
    assert any("Tide 3" in view.toPlainText() for view in hand.all(TextView))


def test_it_can_follow_another_game_on_the_same_map(sit):
    hand = sit(ages("over"))
    marks = len(hand.table.world.marks)
    hand.window.set_up("three-ages", hand.table)
    hand.activate()
    hand.click(TOY.name, "Next", "Next", "Unroll the map")
    assert (hand.table.game, len(hand.table.world.marks)) == (TOY.key, marks)


def test_the_deck_library_lists_only_the_games_that_keep_decks_in_it(launch):
    hand = launch()
    hand.window.show_decks()
    hand.activate()
    names = [button.accessibleName() for button in hand.all(QAbstractButton)]
    expected = [f"New deck for {GAMES[game].name}" for game in ("three-ages", "quiet-year")]
    assert [name for name in names if name.startswith("New deck")] == expected
