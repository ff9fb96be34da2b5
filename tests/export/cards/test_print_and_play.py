import re

import pytest
from PySide6.QtGui import QImage, QPainter

from indelible.cards.ages import AgeCard, AgeDeck
from indelible.cards.decks import bundled_oracle
from indelible.export.cards.print_and_play import write_cards
from indelible.export.cards.printed_card import HEIGHT, WIDTH, paint_card, printed_cards
from indelible.refusal import Refusal


@pytest.mark.parametrize(("paper", "points"), [("A4", (595, 842)), ("Letter", (612, 792))])
def test_fifty_two_cards_fill_six_pages(qapp, tmp_path, paper, points):
    write_cards(bundled_oracle(), tmp_path / "cards.pdf", paper)
    pdf = (tmp_path / "cards.pdf").read_bytes()
    pages = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", pdf)
    assert [(round(float(wide)), round(float(high))) for wide, high in pages] == [points] * 6
    assert b"Garamond" in pdf


def test_the_longest_words_stay_on_their_card(qapp):
    card = AgeCard("a", "bleak", "W" * 120, "word " * 400, ("why " * 500,) * 3)
    page = QImage(3 * WIDTH, 3 * HEIGHT, QImage.Format.Format_RGB32)
    page.fill("white")
    blank = page.copy()
    with QPainter(page) as painter:
        paint_card(painter, WIDTH, HEIGHT, printed_cards(AgeDeck("M" * 120, (card,)))[0])
    assert page != blank
    with QPainter(page) as painter:
        painter.fillRect(WIDTH + 6, HEIGHT + 6, WIDTH - 12, HEIGHT - 12, "white")
    assert page == blank


def test_an_empty_deck_is_refused(tmp_path):
    with pytest.raises(Refusal, match="no cards"):
        write_cards(AgeDeck("Empty", ()), tmp_path / "cards.pdf")
    assert not list(tmp_path.iterdir())
