"""Decides which game the drafts are for, and makes the deck."""

from indelible.cards.ages import AgeDeck
from indelible.cards.decks import Deck
from indelible.cards.limits import MAX_CARD_TEXT
from indelible.cards.oracle import FACES, Oracle
from indelible.cards.reading.age_cards import age_cards
from indelible.cards.reading.labels import CardLabel
from indelible.cards.reading.oracle_cards import oracle_cards
from indelible.cards.reading.report import DeckReport, Findings, Problem
from indelible.refusal import require
from indelible.world.words import MAX_NAME, one_line

_WHAT_A_DECK_NEEDS = (
    "No cards were found. A deck for The Quiet Year needs a playing card (such as 7H or Spring 7) and its text for "
    "each entry. A deck for Three Ages needs a Tone (Bright, Twilight or Bleak), a Verb and a prompt for each card."
)
_HAS_CODE = "This is a program: there is code in the words of its cards. Have it save its cards as JSON."


def recognise(findings: Findings, fallback_name: str) -> DeckReport:
    drafts = findings.drafts
    require(any(draft.is_card for draft in drafts), _WHAT_A_DECK_NEEDS)
    require(2 * sum(draft.has_code for draft in drafts) <= len(drafts), _HAS_CODE)
    name = one_line((findings.name or fallback_name)[:MAX_NAME]) or "Imported deck"
    credit = findings.credit[:MAX_CARD_TEXT]
    deck: Deck
    if _is_three_ages([draft.label for draft in drafts]):
        deck = AgeDeck(name, age_cards(drafts, findings), credit)
    else:
        deck = Oracle(name, oracle_cards(drafts, findings), credit)
    if not deck.cards:
        return DeckReport(None, (*findings.problems(), Problem("error", _WHAT_A_DECK_NEEDS)))
    return DeckReport(deck, (*findings.problems(), *_missing_cards(deck)))


def _is_three_ages(labels: list[CardLabel]) -> bool:
    ages, playing = sum(map(_is_age_card, labels)), sum(map(_is_playing_card, labels))
    if ages != playing:
        return ages > playing
    return any(label.tone for label in labels) or not any(label.face for label in labels)


def _is_age_card(label: CardLabel) -> bool:
    return bool(label.verb or (label.tone and not label.rank))


def _is_playing_card(label: CardLabel) -> bool:
    return bool(label.face or ((label.suit or label.rank) and not label.verb))


def _missing_cards(deck: Deck) -> list[Problem]:
    if not isinstance(deck, Oracle):
        return []
    present = {card.face for card in deck.cards}
    missing = [face for face in FACES if face not in present]
    return [Problem("warning", f"No entry for the {face}.", is_missing_card=True) for face in missing]
