"""A deck as a spreadsheet, which imports back unchanged."""

import io
from pathlib import Path

import xlsxwriter

from indelible.cards.ages import AgeDeck
from indelible.cards.decks import Deck
from indelible.cards.notation import BOOKLET_TEXT, effects_as_text
from indelible.cards.oracle import FACES, Oracle
from indelible.files import written_whole

_NARROW = {"Season": 10, "Rank": 7, "Tone": 10, "Verb": 14}


def write_sheet(deck: Deck, path: Path) -> None:
    """Writes an .xlsx file. A column named for Indelible tells the reader to take every text exactly as it is."""
    header, *cards = _oracle_rows(deck) if isinstance(deck, Oracle) else _age_rows(deck)
    about = [["Deck name", deck.name], *([["Credit", deck.credit]] if deck.credit else []), []]
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Cards")
        # Formatted as text, so that a cell which starts with = is no formula even after it is edited.
        unwrapped = book.add_format({"num_format": "@"})
        wrapped = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        bold = book.add_format({"num_format": "@", "bold": True, "bg_color": "#f3ead3", "bottom": 1})
        for column, name in enumerate(header):
            width = _NARROW.get(name, 24 if name.startswith(("Tags", "Indelible")) else 44)
            sheet.set_column(column, column, width, wrapped)
        for row, cells in enumerate([*about, header, *cards]):
            style = unwrapped if row < len(about) else bold if row == len(about) else wrapped
            for column, text in enumerate(cells):
                if text.startswith("<r>") and text.endswith("</r>"):
                    # XlsxWriter would take this for its own markup, unless it comes in pieces.
                    sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
                elif text:
                    sheet.write_string(row, column, text, style)
        sheet.freeze_panes(len(about) + 1, 2)
    with written_whole(path) as draft:
        draft.write_bytes(packed.getvalue())


def _oracle_rows(oracle: Oracle) -> list[list[str]]:
    """Every playing card has a row, so that a missing one can be typed in."""
    cards = {card.face: card.options for card in oracle.cards}
    places = range(1, max([2, *map(len, cards.values())]) + 1)
    rows = [["Season", "Rank", *(f"{name} {n}" for n in places for name in ("Choice", "Indelible effects", "Tags"))]]
    for face in FACES:
        rows.append([face.season, face.rank])
        for option in cards.get(face, ()):
            rows[-1] += [option.text or BOOKLET_TEXT, effects_as_text(option.effects), _listed(option.tags)]
    return rows


def _age_rows(deck: AgeDeck) -> list[list[str]]:
    most = max([3, *(len(card.questions) for card in deck.cards)])
    questions = [f"Question {n}" for n in range(1, most + 1)]
    prompts = [f"End prompt {n}" for n in (1, 2, 3)]
    rows = [["Tone", "Verb", "Prompt", *questions, "Vibe", *prompts, "Tags", "Indelible ID"]]
    for card in deck.cards:
        words = [card.prompt, *_padded(card.questions, most), card.vibe, *_padded(card.prompts, 3)]
        rows.append([card.tone.title(), card.verb, *words, _listed(card.tags), card.id])
    return rows


def _padded(texts: tuple[str, ...], length: int) -> list[str]:
    return [*texts, *[""] * (length - len(texts))]


def _listed(tags: tuple[str, ...]) -> str:
    return "".join(f"{tag}\n" for tag in tags) if any("," in tag or ";" in tag for tag in tags) else ", ".join(tags)
