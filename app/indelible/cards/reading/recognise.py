"""Decides which game the drafts are for, and makes its deck."""

from indelible.cards.ages import AgeDeck
from indelible.cards.decks import Deck
from indelible.cards.limits import MAX_CARD_TEXT
from indelible.cards.oracle import Oracle
from indelible.cards.reading.drafts import Findings
from indelible.cards.reading.recognise_ages import age_cards
from indelible.cards.reading.recognise_oracle import oracle_cards
from indelible.cards.reading.report import Reading
from indelible.refusal import require
from indelible.world.words import MAX_NAME, one_line

WHAT_A_DECK_NEEDS = (
    "No cards were found. A deck for The Quiet Year needs a playing card (such as 7H or Spring 7) and its text for "
    "each entry. A deck for Three Ages needs a Tone (Bright, Twilight or Bleak), a Verb and a prompt for each card."
)


def recognise(findings: Findings, fallback_name: str) -> Reading:
    labels = [draft.label for draft in findings.drafts]
    ages = sum(bool(label.tone and (label.verb or not label.rank)) or bool(label.verb) for label in labels)
    playing = sum(bool(label.face or ((label.suit or label.rank) and not label.verb)) for label in labels)
    faces = sum(bool(label.face) for label in labels)
    require(any(draft.is_card for draft in findings.drafts), WHAT_A_DECK_NEEDS)
    name = one_line((findings.name or fallback_name)[:MAX_NAME]) or "Imported deck"
    credit = findings.credit[:MAX_CARD_TEXT]
    deck: Deck
    if ages > playing or (ages == playing and (not faces or any(label.tone for label in labels))):
        deck = AgeDeck(name, age_cards(findings.drafts, findings), credit)
    else:
        deck = Oracle(name, oracle_cards(findings.drafts, findings), credit)
    if not deck.cards:
        findings.error("", WHAT_A_DECK_NEEDS)
    return Reading(deck if deck.cards else None, findings.problems())
