"""CSV and TSV, with any separator."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, takewhile

from indelible.cards.reading.report import Findings
from indelible.cards.reading.rows import MAX_CELLS, TOO_MANY_CELLS, SheetRow, groups_of, is_header, is_transposed
from indelible.refusal import require

_SEPARATORS = "\t;,|"
_SAMPLE = 100
_MAX_BAD_QUOTES = 1_000
# People type "Bright, Seed" or "7H, a bell rings" without meaning a table. Programs leave out the space, or quote.
_CSV_COMMA = re.compile(r'(?!\D*\d,\d{3})[^,]*,\S|.*, "[^"]*"(?:,|$)')


def separator_of(lines: list[str], *, expected: bool) -> str | None:
    """The separator that makes a table of cards of these lines, if any does. A .csv file is `expected` to be one."""
    sample = [line[:5_000] for line in islice(filter(str.strip, lines), 4 * _SAMPLE)]
    scores = {separator: _score(sample, separator, expected=expected) for separator in _SEPARATORS}
    best = max(scores, key=lambda separator: scores[separator])
    return best if scores[best] else None


def _score(lines: list[str], separator: str, *, expected: bool) -> int:
    """How well a separator makes a table: 0 for not at all, and more with a header than with any number of cards."""
    rows = [row for row in islice(rows_of(lines, separator, Findings()), _SAMPLE) if row.filled]
    wide = [row for row in rows if len(row.filled) > 1]
    cards = sum(row.has_label for row in wide)
    is_typed = not expected and _has_typed_commas(lines, separator)
    if _has_header(wide[:10], is_typed=is_typed) and (expected or 2 * len(wide) > len(rows)):
        return _SAMPLE + cards
    return cards if 2 * cards > len(rows) and not is_typed else 0


def _has_typed_commas(lines: list[str], separator: str) -> bool:
    return separator == "," and not any(map(_CSV_COMMA.match, lines))


def _has_header(rows: list[SheetRow], *, is_typed: bool) -> bool:
    # In typed text, a line below the first card that happens to look like a header is not one.
    top = takewhile(lambda row: not row.has_label, rows) if is_typed else rows
    return any(map(is_header, top)) or any(groups_of(row) or is_transposed(row) for row in rows)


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
