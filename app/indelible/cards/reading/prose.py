"""Finds cards in plain text and Markdown, which may also hold tables."""

import re
from itertools import groupby

from indelible.cards.reading.drafts import Findings
from indelible.cards.reading.labels import Label, hint_in, label_of
from indelible.cards.reading.lines import lines_of
from indelible.cards.reading.prose_ages import read_ages
from indelible.cards.reading.prose_oracle import opening, read_oracle
from indelible.cards.reading.tables import MAX_CELLS, TOO_MANY_CELLS, Row, read_table
from indelible.cards.reading.wording import is_prose, quoted
from indelible.refusal import require

_UNDER_HEADER = re.compile(r"(?=.*\|)(?=.*-)[-:|+ \t]+")
_TONE_FIRST = re.compile(r"\W*(?:[\w ]{1,20}[^\w ] ?|\w+ |end of age )?\W?(?:bright|twilight|bleak)\b", re.I)
_SAMPLE = 2_000


def has_table(lines: list[str]) -> bool:
    return any(len(line) < 5_000 and _UNDER_HEADER.fullmatch(line) for line in lines)


def read_prose(text: list[str], context: Label, findings: Findings) -> None:
    numbered = list(enumerate(text, 1))
    if has_table(text):
        _read_tables(numbered, context, findings)
        return
    lines = lines_of(numbered)
    if lines and lines[0].heading and not any(hint_in(lines[0].text)) and not label_of(lines[0].text):
        findings.name = lines[0].text
    sample = lines[:_SAMPLE]
    tones = sum(bool(_TONE_FIRST.match(line.text)) for line in sample)
    suits = sum(bool((found := opening(line)) and found.label.suit) for line in sample)
    if tones > suits or (context.tone and not suits and not context.suit):
        read_ages(lines, context, findings)
    else:
        read_oracle(lines, context, findings)


def _read_tables(numbered: list[tuple[int, str]], context: Label, findings: Findings) -> None:
    """Headings between the tables give their season or Tone."""
    require(sum(line.count("|") for _, line in numbered) <= MAX_CELLS, TOO_MANY_CELLS)
    for tabular, run in groupby(numbered, key=lambda each: "|" in each[1]):
        if tabular:
            rows = [Row(f"line {n}", _cells(line)) for n, line in run if not has_table([line])]
            read_table(rows, context, findings)
            continue
        for line in lines_of(list(run)):
            if not is_prose(line.text) and any(said := label_of(line.text) or hint_in(line.text)):
                context = said
            elif line.heading:
                findings.name = findings.name or line.text
            else:
                findings.warn(findings.at(line.place), f"{quoted(line.text)} is outside the tables, and was left out.")


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))]
