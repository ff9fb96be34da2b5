"""Reads a deck from a file, a folder or pasted text. Tables, trees and prose give drafts, which `recognise` checks."""

from indelible.cards.reading.report import DeckReport, Problem, as_json, as_text
from indelible.cards.reading.sources import SUFFIXES, read_deck, read_pasted

__all__ = ["SUFFIXES", "DeckReport", "Problem", "as_json", "as_text", "read_deck", "read_pasted"]
