"""Finds cards in plain text and Markdown, which may also hold tables."""

import re
from itertools import groupby

from indelible.cards.reading.card_starts import card_start
from indelible.cards.reading.drafts import CardDraft
from indelible.cards.reading.labels import CardLabel, hint_in, known_verb, label_of
from indelible.cards.reading.lines import TextLine, lines_of
from indelible.cards.reading.prose_ages import read_ages
from indelible.cards.reading.prose_oracle import read_oracle
from indelible.cards.reading.report import Findings, NotADeck
from indelible.cards.reading.rows import MAX_CELLS, TOO_MANY_CELLS, SheetRow, is_header
from indelible.cards.reading.tables import read_table
from indelible.cards.reading.wording import ends_sentence, is_prose, quoted
from indelible.refusal import require

_UNDER_HEADER = re.compile(r"(?=.*\|)(?=.*-)[-:|+ \t]{1,5000}")
_TONE_FIRST = re.compile(r"\W*(?:[\w ]{1,20}[^\w ] ?|\w+ |end of age )?\W?(?:bright|twilight|bleak)\b", re.I)
_SAMPLE = 2_000
# Notes and stories may name fewer cards than this by chance.
_SURELY_A_DECK = 5
_ADVICE = "so any cards would be a guess. Put a line such as “7H” or “Bleak, Seed” above the words of each card."


def has_table(lines: list[str]) -> bool:
    """Whether there is a Markdown table of cards. A rule or a table of something else does not count."""
    rows = (SheetRow("", _cells(line[:5_000])) for line in lines if "|" in line)
    return any(map(_UNDER_HEADER.fullmatch, lines)) and any(row.has_label or is_header(row) for row in rows)


def read_prose(text: list[str], context: CardLabel, findings: Findings) -> None:
    lines = lines_of(list(enumerate(text, 1)))
    if lines and _is_deck_name(lines[0]):
        findings.name = lines[0].text
    is_ages, before = _is_three_ages(lines[:_SAMPLE], context), len(findings.drafts)
    (read_ages if is_ages else read_oracle)(lines, context, findings)
    if drafts := [draft for draft in findings.drafts[before:] if draft.is_card]:
        require(not _labels_follow_text(lines), f"The cards seem to be named below their words, {_ADVICE}")
        if _are_chance_mentions(drafts, lines, needs_proof=is_ages and not context.tone):
            raise NotADeck(f"Little of this text looks like cards, {_ADVICE}")


def _is_deck_name(line: TextLine) -> bool:
    return line.heading and not any(hint_in(line.text)) and not label_of(line.text)


def _is_three_ages(lines: list[TextLine], context: CardLabel) -> bool:
    tones = sum(bool(_TONE_FIRST.match(line.text)) for line in lines)
    suits = sum(bool((start := card_start(line)) and start.label.suit) for line in lines)
    return tones > suits or bool(context.tone and not suits and not context.suit)


def _are_chance_mentions(drafts: list[CardDraft], lines: list[TextLine], *, needs_proof: bool) -> bool:
    """Whether a few cards hold little of the text or, with `needs_proof`, have no known Verb and no question."""
    if len(drafts) >= _SURELY_A_DECK:
        return False
    if needs_proof and not any(map(_has_verb_or_question, drafts)):
        return True
    in_cards = sum(len(each.text) for draft in drafts for each in draft.fields)
    return sum(len(line.text) for line in lines) > 200 + 3 * in_cards


def _has_verb_or_question(draft: CardDraft) -> bool:
    return bool(known_verb(draft.label.verb or "")) or len(draft.fields) > 1


def _labels_follow_text(lines: list[TextLine]) -> bool:
    """Whether there is text above the first label and none below the last, so each card would get the next's words."""
    cards = [index for index, line in enumerate(lines) if _names_card(line.text)]
    if len(cards) < 2 or cards[-1] != len(lines) - 1:
        return False
    return _follows_sentence(lines, cards[0]) and _follows_sentence(lines, cards[-1])


def _names_card(text: str) -> bool:
    label = label_of(text)
    return bool(label and (label.rank or label.verb)) and not text.isdecimal()


def _follows_sentence(lines: list[TextLine], index: int) -> bool:
    return any(ends_sentence(line.text) for line in lines[max(0, index - 2) : index])


def read_markdown_tables(text: list[str], context: CardLabel, findings: Findings) -> None:
    """Reads each table, with the season or Tone of the heading above it."""
    require(sum(line.count("|") for line in text) <= MAX_CELLS, TOO_MANY_CELLS)
    for tabular, run in groupby(enumerate(text, 1), key=lambda each: "|" in each[1]):
        if tabular:
            rows = [SheetRow(f"line {n}", _cells(line)) for n, line in run if not _UNDER_HEADER.fullmatch(line)]
            read_table(rows, context, findings)
        else:
            context = _read_between_tables(lines_of(list(run)), context, findings)


def _read_between_tables(lines: list[TextLine], context: CardLabel, findings: Findings) -> CardLabel:
    """Returns the context for the next table."""
    for line in lines:
        if not is_prose(line.text) and any(label := label_of(line.text) or hint_in(line.text)):
            context = label
        elif line.heading:
            findings.name = findings.name or line.text
        else:
            findings.warn(findings.at(line.location), f"{quoted(line.text)} is in no table, so it was left out.")
    return context


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))]
