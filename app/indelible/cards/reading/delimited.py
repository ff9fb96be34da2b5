"""CSV and its kin, with any separator."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from indelible.cards.reading.drafts import Findings
from indelible.cards.reading.tables import MAX_CELLS, TOO_MANY_CELLS, Row, groups_of, is_header, label_in, lists_cards
from indelible.refusal import require

_SEPARATORS = "\t;,|"
_SAMPLE = 100
_MAX_BAD_QUOTES = 1_000


def separator_of(lines: list[str], *, expected: bool) -> str | None:
    """The separator that makes a table of cards of these lines, if any does. A .csv file is `expected` to be one."""
    sample = [line[:5_000] for line in islice(filter(str.strip, lines), 4 * _SAMPLE)]
    scores = {}
    for separator in _SEPARATORS:
        rows = [row for row in islice(_rows(sample, separator, Findings()), _SAMPLE) if row.filled]
        wide = [row for row in rows if len(row.filled) > 1]
        cards = sum(any(map(label_in, row.cells)) for row in wide)
        # People type "Bright, Seed" or "7H, a bell rings" without meaning a table. Programs leave out the space.
        typed = separator == "," and not expected and not any(re.search(r',(?:\S| ")', line) for line in sample)
        headed = any(is_header(row) or groups_of(row) or lists_cards(row) for row in wide[:10])
        if headed and (2 * len(wide) > len(rows) or expected):
            scores[separator] = _SAMPLE + cards
        elif 2 * cards > len(rows) and not typed:
            scores[separator] = cards
    return max(scores, key=lambda separator: scores[separator], default=None)


def rows_of(lines: list[str], separator: str, findings: Findings) -> list[Row]:
    require(sum(line.count(separator) for line in lines) <= MAX_CELLS, TOO_MANY_CELLS)
    return list(_rows(lines, separator, findings))


def _rows(lines: list[str], separator: str, findings: Findings) -> Iterator[Row]:
    """Rows are numbered as a spreadsheet shows them. A stray quotation mark spoils only its own line."""
    start = number = bad_quotes = 0
    while start < len(lines):
        first = start
        rest = (lines[index] + "\n" for index in range(first, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                start, number = first + reader.line_num, number + 1
                yield Row(f"row {number}", cells)
        except csv.Error:
            line, start, number, bad_quotes = lines[start], start + 1, number + 1, bad_quotes + 1
            require(bad_quotes <= _MAX_BAD_QUOTES, "The quotation marks in this table do not pair up.")
            if line.count('"') % 2:
                findings.error(findings.at(f"row {number}"), "a quotation mark is never closed.")
            yield Row(f"row {number}", _loosely(line, separator))


def _loosely(line: str, separator: str) -> list[str]:
    """Quotation marks wrap a cell only if they wrap all of it."""
    mark = re.escape(separator)
    cells = re.findall(rf' *+(?:"((?:[^"]|"")*+)" *+|([^{mark}]*+)){mark}', line + separator)
    return [wrapped.replace('""', '"') or bare for wrapped, bare in cells]
