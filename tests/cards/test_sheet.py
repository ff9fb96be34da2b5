import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from indelible.cards.ages import END_OF_AGE, AgeCard, AgeDeck
from indelible.cards.decks import bundled_ages, bundled_oracle
from indelible.cards.effects import Effect
from indelible.cards.oracle import Option, Oracle, OracleCard
from indelible.cards.reading import read_deck, read_pasted
from indelible.cards.sheet import write_sheet
from indelible.refusal import Refusal
from tests.cards.reading.kept import table

AWKWARD = [
    "=1+1",
    "+44",
    "-",
    "@home",
    "<b>bold</b> &amp; *starred*",
    "One. OR Two.",
    "two\nlines",
    "007",
    "or",
    "none",
]
AWKWARD += ["<r>rich</r>", "_x0041_", "Spring", "7H", "Credit", "http://example.invalid", "a | b"]


def there_and_back(deck, folder):
    write_sheet(deck, folder / "deck.xlsx")
    reading = read_deck(folder / "deck.xlsx")
    assert not reading.failed, reading.problems[0]
    return reading.deck


def decks_saying(text):
    ending = AgeCard("z", "bleak", END_OF_AGE, vibe=text, prompts=(text,) * 3)
    yield AgeDeck("=Ours", (AgeCard("a", "bright", "dig up", text, (text, text), tags=("a, b", "c")), ending), text)
    yield Oracle("Winter", (OracleCard("7", "clubs", (Option(text, tags=("war",)), Option(text, ()))),), text)


@pytest.mark.parametrize("deck", [bundled_ages, bundled_oracle])
def test_a_bundled_deck_comes_back_unchanged(deck, tmp_path):
    assert there_and_back(deck(), tmp_path) == deck()


@pytest.mark.parametrize("text", AWKWARD)
def test_awkward_words_stay_text(text, tmp_path):
    for deck in decks_saying(text):
        assert there_and_back(deck, tmp_path) == deck


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"]), min_size=1).filter(str.strip))
def test_any_words_come_back(tmp_path, text):
    for deck in decks_saying(text):
        assert there_and_back(deck, tmp_path) == deck


def test_effects_come_back_with_their_fallbacks_and_with_booklet_choices(tmp_path):
    salt = Effect("resource", pool="abundance", remove=True, name="Salt: coarse; (wet)")
    effects = (Effect("dice", "all", -2, otherwise=(salt, Effect("grant"))), Effect("start", weeks=1))
    deck = Oracle("Ours", (OracleCard("A", "hearts", (Option(), Option(effects=effects), Option("Three.", ()))),))
    assert there_and_back(deck, tmp_path) == deck


def test_unfinished_cards_come_back(tmp_path):
    ending = AgeCard("b", "bleak", END_OF_AGE, vibe="It ends.", prompts=("Mark it.", "", ""))
    deck = AgeDeck("Ours", (AgeCard("a", "bright", "Seed", questions=("Who?",)), ending))
    assert there_and_back(deck, tmp_path) == deck


def test_the_sheet_can_be_saved_again_as_csv_and_its_effects_are_checked(tmp_path):
    write_sheet(bundled_oracle(), tmp_path / "deck.xlsx")
    with CalamineWorkbook.from_path(tmp_path / "deck.xlsx") as book:
        text = table(book.get_sheet_by_index(0, load_merged_cells=False).to_python(), ";")
    assert read_pasted(text).deck == bundled_oracle()
    assert "effects that cannot be read" in read_pasted(text.replace("No effect", "Win", 1)).problems[0].message


def test_a_failed_write_is_refused(tmp_path):
    with pytest.raises(Refusal, match="Could not write"):
        write_sheet(bundled_ages(), tmp_path / "gone" / "deck.xlsx")
