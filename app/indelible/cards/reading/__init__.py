"""Reads a deck from whatever its owner keeps it in.

One reader per shape (tables, trees, prose) turns a file into drafts, and `recognise` turns drafts into a deck.
"""

from indelible.cards.reading.report import Problem, Reading, as_json, as_text
from indelible.cards.reading.sources import SUFFIXES, read_deck, read_pasted

__all__ = ["SUFFIXES", "Problem", "Reading", "as_json", "as_text", "read_deck", "read_pasted"]
