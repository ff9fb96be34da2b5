"""Finds cards in rows and columns, whether they came from a CSV file, a workbook or a Markdown table."""

from collections.abc import Iterator
from itertools import islice, zip_longest

from indelible.cards.limits import MAX_CARDS
from indelible.cards.reading.columns import SheetColumn, inferred_columns, is_merged, is_own_export, named_columns
from indelible.cards.reading.drafts import CardDraft, CardField, draft_of
from indelible.cards.reading.headers import LABEL_ROLES, TEXT_ROLES, Role
from indelible.cards.reading.labels import CardLabel
from indelible.cards.reading.report import Findings, check_card_count
from indelible.cards.reading.rows import (
    MAX_CELLS,
    SAMPLE,
    TOO_MANY_CELLS,
    SheetRow,
    groups_of,
    is_header,
    is_title,
    is_transposed,
    section_of,
)
from indelible.cards.reading.wording import ends_sentence, is_or, quoted
from indelible.refusal import require

# The rows above the header in our own export, and what each gives.
_DECK_ROWS = {"Deck name": "name", "Credit": "credit"}


def read_table(rows: list[SheetRow], context: CardLabel, findings: Findings) -> None:
    rows = [row for row in rows if any(row.cells) and row.filled]
    width = max((len(row.cells) for row in rows), default=0)
    require(len(rows) * width <= MAX_CELLS, TOO_MANY_CELLS)
    if width > SAMPLE:
        rows = _without_empty_columns(rows)
    if len(rows) > MAX_CARDS:
        _check_row_count(rows)
    if any(map(is_transposed, rows[:10])):
        rows = _transposed(rows)
    for columns, body in _blocks(rows, findings):
        context = _Block(inferred_columns(columns, body), body, findings).read(context)


def _without_empty_columns(rows: list[SheetRow]) -> list[SheetRow]:
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    return [SheetRow(location, [cells[index] for index in used if index < len(cells)]) for location, cells in rows]


def _check_row_count(rows: list[SheetRow]) -> None:
    """Refuses a table of far too many cards before the time is spent on reading them."""
    cards = (row for row in rows if len(row.filled) > 1 and row.has_label)
    check_card_count(len(list(islice(cards, SAMPLE, SAMPLE + MAX_CARDS + 1))))


def _transposed(rows: list[SheetRow]) -> list[SheetRow]:
    columns = zip_longest(*(row.cells for row in rows if len(row.filled) > 1), fillvalue="")
    return [SheetRow(f"column {number}", cells) for number, cells in enumerate(columns, 1) if any(cells)]


def _blocks(rows: list[SheetRow], findings: Findings) -> Iterator[tuple[list[SheetColumn], list[SheetRow]]]:
    """Each header, with the rows under it. The first block may have no header."""
    columns: list[SheetColumn] = []
    body: list[SheetRow] = []
    exact = False
    for row in rows:
        if not columns and _is_deck_row(row):
            setattr(findings, _DECK_ROWS[row.filled[0]], row.filled[1])
        elif not exact and (new_columns := _columns_under(row, [] if body else columns)):
            yield columns, body if columns else _without_titles(body, findings)
            columns, body, exact = new_columns, [], is_own_export(new_columns)
        else:
            body.append(row)
    yield columns, body


def _is_deck_row(row: SheetRow) -> bool:
    return len(row.filled) == 2 and row.filled[0] in _DECK_ROWS


def _columns_under(row: SheetRow, just_above: list[SheetColumn]) -> list[SheetColumn]:
    """The columns that a row names, if it is a header. It keeps the seasons or Tones of a header just above it."""
    if groups := groups_of(row):
        return named_columns(row, groups)
    return named_columns(row, [column.group for column in just_above]) if is_header(row) else []


def _without_titles(rows: list[SheetRow], findings: Findings) -> list[SheetRow]:
    for title in filter(is_title, rows):
        _leave_out(title, findings)
    return [row for row in rows if not is_title(row)]


def _leave_out(row: SheetRow, findings: Findings, *, among_cards: bool = False) -> None:
    """Warns of a row that is no card, unless it is a mere title above the cards."""
    if among_cards or any(map(ends_sentence, row.filled)):
        findings.warn(findings.at(row.location), f"{quoted(row.filled[0])} is not a card, so it was left out.")


class _Block:
    """The rows under one header. Each gives a card, or in a grid a card for each season or Tone."""

    def __init__(self, columns: list[SheetColumn], body: list[SheetRow], findings: Findings) -> None:
        self._columns, self._body, self._findings = columns, body, findings
        self._exact = is_own_export(columns)
        self._has_header = any(column.header.name for column in columns)
        self._label_columns = [index for index, column in enumerate(columns) if column.header.role in LABEL_ROLES]
        self._has_rank_or_verb = any(columns[index].header.role is not Role.SUIT for index in self._label_columns)
        self._merged = {index: "" for index, column in enumerate(columns) if is_merged(column, index, body)}
        self._latest: dict[CardLabel, CardDraft] = {}

    def read(self, context: CardLabel) -> CardLabel:
        """Adds the cards, and returns the context for the next block, since a season's title precedes its header."""
        groups = dict.fromkeys(column.group for column in self._columns if any(column.group)) or [CardLabel()]
        for row in self._body:
            if not self._exact and (section := section_of(row)):
                context, self._latest = section, {}
                continue
            cells = self._unmerged(row)
            for group in groups:
                self._read_card(row, self._fields(cells, group), group, context)
        return context

    def _unmerged(self, row: SheetRow) -> list[str]:
        """The row's cells, with a merged cell's text repeated from above."""
        for index in self._merged:
            self._merged[index] = row.cell(index) or self._merged[index]
        return [self._merged.get(index, cell) for index, cell in enumerate(row.cells)]

    def _fields(self, cells: list[str], group: CardLabel) -> list[CardField]:
        return [
            CardField(column.header, cell)
            for column, cell in zip(self._columns, cells, strict=False)
            if cell.strip() and (column.group == group or not any(column.group))
        ]

    def _read_card(self, row: SheetRow, fields: list[CardField], group: CardLabel, context: CardLabel) -> None:
        where = self._findings.at(row.location)
        draft = draft_of(list(filter(_is_named, fields)), group.filled_from(context), where, exact=self._exact)
        if not (draft.having(*TEXT_ROLES) or draft.label.face or draft.label.verb):
            _leave_out(row, self._findings, among_cards=bool(self._latest))
        elif group in self._latest and self._lacks_label(row):
            self._continue(self._latest[group], draft)
        elif self._is_title(row, draft):
            _leave_out(row, self._findings)
        else:
            self._findings.add(draft)
            self._latest[group] = draft
            if any(map(_is_stray, fields)):
                self._findings.error(where, "there are words under no heading. Name their column, or quote the text.")

    def _lacks_label(self, row: SheetRow) -> bool:
        return self._has_rank_or_verb and not any(map(row.cell, self._label_columns))

    def _is_title(self, row: SheetRow, draft: CardDraft) -> bool:
        """Whether the row is only words above the first card of a table with no header."""
        if self._latest or self._has_header or row.has_label:
            return False
        return self._has_rank_or_verb or not any(draft.label)

    def _continue(self, card: CardDraft, more: CardDraft) -> None:
        """Adds a row with text but no label to the card above, whose label was in a merged cell."""
        fields = more.having(*TEXT_ROLES)
        if more.label.tone and more.having(Role.TEXT, Role.VIBE) and more.having(Role.QUESTION):
            self._findings.add(more)
        elif not all(is_or(each.text) for each in fields):
            card.fields += fields
            self._findings.warn(more.where, "no card is named, so the words were read as part of the card above.")


def _is_named(field: CardField) -> bool:
    return bool(field.header.role or field.header.name)


def _is_stray(field: CardField) -> bool:
    return not (_is_named(field) or is_or(field.text) or field.text.isdecimal())
