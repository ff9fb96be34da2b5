"""CSV and TSV, with any separator."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, takewhile

from indelible.cards.reading import tables
from indelible.cards.reading.report import Findings
from indelible.cards.reading.tables import MAX_CELLS, TOO_MANY_CELLS, SheetRow
from indelible.refusal import require

_SEPARATORS = "\t;,|"
_SAMPLE = 100
_MAX_BAD_QUOTES = 1_000
# People type "Bright, Seed" or "7H, a bell rings" without meaning a table. Programs leave out the space, or quote.
_CSV_COMMA = re.compile(r'(?!\D*\d,\d{3})[^,]*,\S|.*, "[^"]*"(?:,|$)')


def separator_of(lines: list[str], *, expected: bool) -> str | None:
    """The separator that makes a table of cards of these lines, if any does. A .csv file is `expected` to be one."""
    sample = [line[:5_000] for line in islice(filter(str.strip, lines), 4 * _SAMPLE)]
    scores = {}
    for separator in _SEPARATORS:
        rows = [row for row in islice(rows_of(sample, separator, Findings()), _SAMPLE) if row.filled]
        wide = [row for row in rows if len(row.filled) > 1]
        cards = sum(row.has_label for row in wide)
        typed = separator == "," and not expected and not any(map(_CSV_COMMA.match, sample))
        # In typed text, a line below the first card that happens to look like a header is not one.
        top = takewhile(lambda row: not row.has_label, wide[:10]) if typed else wide[:10]
        headed = any(map(tables.is_header, top))
        headed = headed or any(tables.groups_of(row) or tables.is_transposed(row) for row in wide[:10])
        if headed and (2 * len(wide) > len(rows) or expected):
            scores[separator] = _SAMPLE + cards
        elif 2 * cards > len(rows) and not typed:
            scores[separator] = cards
    return max(scores, key=lambda separator: scores[separator], default=None)


def rows_of(lines: list[str], separator: str, findings: Findings) -> Iterator[SheetRow]:
    """Rows are numbered as a spreadsheet shows them. A stray quotation mark spoils only its own line."""
    require(sum(line.count(separator) for line in lines) <= MAX_CELLS, TOO_MANY_CELLS)
    start = number = bad_quotes = 0
    while start < len(lines):
        first = start
        rest = (lines[index] + "\n" for index in range(first, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                start, number = first + reader.line_num, number + 1
                yield SheetRow(f"row {number}", cells)
        except csv.Error:
            line, start, number, bad_quotes = lines[start], start + 1, number + 1, bad_quotes + 1
            require(bad_quotes <= _MAX_BAD_QUOTES, "The quotation marks in this table do not pair up.")
            if line.count('"') % 2:
                findings.error(findings.at(f"row {number}"), "a quotation mark is never closed.")
            yield SheetRow(f"row {number}", _split_leniently(line, separator))


def _split_leniently(line: str, separator: str) -> list[str]:
    """Quotation marks wrap a cell only if they wrap all of it."""
    escaped = re.escape(separator)
    cells = re.findall(rf' *+(?:"((?:[^"]|"")*+)" *+|([^{escaped}]*+)){escaped}', line + separator)
    return [wrapped.replace('""', '"') or bare for wrapped, bare in cells]
