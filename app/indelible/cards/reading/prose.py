"""Finds cards in plain text and Markdown, which may also hold tables."""

import re
from itertools import groupby

from indelible.cards.reading.labels import CardLabel, hint_in, known_verb, label_of
from indelible.cards.reading.lines import TextLine, lines_of
from indelible.cards.reading.prose_ages import read_ages
from indelible.cards.reading.prose_oracle import card_start, read_oracle
from indelible.cards.reading.report import Findings, NotADeck
from indelible.cards.reading.tables import MAX_CELLS, TOO_MANY_CELLS, SheetRow, is_header, read_table
from indelible.cards.reading.wording import ends_sentence, is_prose, quoted
from indelible.refusal import require

_UNDER_HEADER = re.compile(r"(?=.*\|)(?=.*-)[-:|+ \t]{1,5000}")
_TONE_FIRST = re.compile(r"\W*(?:[\w ]{1,20}[^\w ] ?|\w+ |end of age )?\W?(?:bright|twilight|bleak)\b", re.I)
_SAMPLE = 2_000
_ADVICE = "so any cards would be a guess. Put a line such as “7H” or “Bleak, Seed” above the words of each card."


def has_table(lines: list[str]) -> bool:
    """Whether there is a Markdown table of cards. A rule or a table of something else does not count."""
    rows = (SheetRow("", _cells(line[:5_000])) for line in lines if "|" in line)
    return any(map(_UNDER_HEADER.fullmatch, lines)) and any(row.has_label or is_header(row) for row in rows)


def read_prose(text: list[str], context: CardLabel, findings: Findings) -> None:
    lines = lines_of(list(enumerate(text, 1)))
    if lines and lines[0].heading and not any(hint_in(lines[0].text)) and not label_of(lines[0].text):
        findings.name = lines[0].text
    sample = lines[:_SAMPLE]
    tones = sum(bool(_TONE_FIRST.match(line.text)) for line in sample)
    suits = sum(bool((found := card_start(line)) and found.label.suit) for line in sample)
    is_ages, before = tones > suits or (context.tone and not suits and not context.suit), len(findings.drafts)
    (read_ages if is_ages else read_oracle)(lines, context, findings)
    if drafts := [draft for draft in findings.drafts[before:] if draft.is_card]:
        require(not _labels_follow_text(lines), f"The cards seem to be named below their words, {_ADVICE}")
        # Notes and stories mention a card or a Tone by chance. In a deck, much of the text belongs to the cards.
        used = sum(len(each.text) for draft in drafts for each in draft.fields)
        asks = not is_ages or any(known_verb(draft.label.verb or "") or len(draft.fields) > 1 for draft in drafts)
        if len(drafts) < 5 and (sum(len(line.text) for line in lines) > 200 + 3 * used or not (asks or context.tone)):
            raise NotADeck(f"Little of this text looks like cards, {_ADVICE}")


def _labels_follow_text(lines: list[TextLine]) -> bool:
    """Text above the first label and none below the last: read as usual, each card would get the next one's words."""
    labels = [None if line.text.isdecimal() else label_of(line.text) for line in lines]
    cards = [index for index, label in enumerate(labels) if label and (label.rank or label.verb)]
    ends = (cards[0], cards[-1]) if len(cards) > 1 and cards[-1] == len(lines) - 1 else (0,)
    return all(any(ends_sentence(line.text) for line in lines[max(0, at - 2) : at]) for at in ends)


def read_markdown_tables(text: list[str], context: CardLabel, findings: Findings) -> None:
    """Headings between the tables give their season or Tone."""
    require(sum(line.count("|") for line in text) <= MAX_CELLS, TOO_MANY_CELLS)
    for tabular, run in groupby(enumerate(text, 1), key=lambda each: "|" in each[1]):
        if tabular:
            rows = [SheetRow(f"line {n}", _cells(line)) for n, line in run if not _UNDER_HEADER.fullmatch(line)]
            read_table(rows, context, findings)
            continue
        for line in lines_of(list(run)):
            if not is_prose(line.text) and any(parsed := label_of(line.text) or hint_in(line.text)):
                context = parsed
            elif line.heading:
                findings.name = findings.name or line.text
            else:
                findings.warn(findings.at(line.location), f"{quoted(line.text)} is in no table, so it was left out.")


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))]
