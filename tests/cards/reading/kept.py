"""The sample decks, their right readings, and ways to write the same cards again."""

import csv
import io
import json
from pathlib import Path

import xlsxwriter

SAMPLES = Path(__file__).parent / "samples"
ORACLE = json.loads((SAMPLES / "oracle.expected.json").read_bytes())
AGES = json.loads((SAMPLES / "three-ages.expected.json").read_bytes())
SEASONS = {"hearts": "Spring", "diamonds": "Summer", "clubs": "Autumn", "spades": "Winter"}
RANK_NAMES = ["Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King"]


class Entry:
    def __init__(self, place, card):
        self.place, self.number = place + 1, place % 13 + 1
        self.rank, self.suit, self.season = card["rank"], card["suit"], SEASONS[card["suit"]]
        self.texts = [option["text"] for option in card["options"]]
        self.pair = [*self.texts, ""][:2]
        self.code = self.rank + self.suit[0].upper()
        self.symbol = self.rank + "♥♦♣♠"[place // 13]
        self.name = f"{RANK_NAMES[place % 13]} of {self.suit.title()}"


class Card:
    def __init__(self, card):
        self.tone, self.verb, self.is_end = card["tone"].title(), card["verb"], "vibe" in card
        self.lead, self.rest = card.get("prompt") or card["vibe"], card.get("questions") or card["prompts"]
        self.three = [*self.rest, ""][:3]


ENTRIES = [Entry(place, card) for place, card in enumerate(ORACLE)]
BY_SEASON = {season: [entry for entry in ENTRIES if entry.season == season] for season in SEASONS.values()}
BY_RANK = [ENTRIES[place::13] for place in range(13)]
CARDS = [Card(card) for card in AGES]


def table(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def markdown_table(header, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def workbook(sheets):
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return packed.getvalue()


def saved(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path
