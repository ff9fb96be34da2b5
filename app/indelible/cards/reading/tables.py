"""Finds cards in rows and columns, whether they came from a CSV file, a workbook or a Markdown table."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from indelible.cards.limits import MAX_CARDS
from indelible.cards.reading.drafts import TOO_MANY_CARDS, Draft, Field, Findings
from indelible.cards.reading.headers import NAMING, WORDING, Header, Role, header_of
from indelible.cards.reading.labels import LONGEST, UNKNOWN, Label, hint_in, known_verb, label_of, words_of
from indelible.cards.reading.records import draft_of
from indelible.cards.reading.wording import ends_sentence, is_or, is_prose, plain, quoted
from indelible.refusal import require

MAX_CELLS = 2_000_000
TOO_MANY_CELLS = f"The table spans more than {MAX_CELLS:,} cells, which is far more than a deck needs."
_SAMPLE = 200
# Side by side, these number the choices, and are not ranks.
_NUMBERINGS = ({"a", "b"}, {"1", "2"}, {"one", "two"})


class Row(NamedTuple):
    place: str
    cells: Sequence[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    def cell(self, index: int) -> str:
        return self.cells[index].strip() if index < len(self.cells) else ""


class _Column(NamedTuple):
    header: Header
    # In a grid, the season or Tone that the column stands under.
    group: Label = UNKNOWN


def read_table(rows: list[Row], context: Label, findings: Findings) -> None:
    rows = [row for row in rows if any(row.cells) and row.filled]
    require(len(rows) * max((len(row.cells) for row in rows), default=0) <= MAX_CELLS, TOO_MANY_CELLS)
    if any(len(row.cells) > _SAMPLE for row in rows):
        rows = _without_blank_columns(rows)
    if len(rows) > MAX_CARDS:
        cards = (row for row in rows if len(row.filled) > 1 and any(map(label_in, row.cells)))
        require(not any(islice(cards, MAX_CARDS + _SAMPLE, None)), TOO_MANY_CARDS)
    if any(lists_cards(row) for row in rows[:10]):
        turned = zip_longest(*(row.cells for row in rows if len(row.filled) > 1), fillvalue="")
        rows = [Row(f"column {number}", cells) for number, cells in enumerate(turned, 1) if any(cells)]
    for columns, body in _blocks(rows, findings):
        context = _read_block(_by_content(columns, body), body, context, findings)


def _without_blank_columns(rows: list[Row]) -> list[Row]:
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    return [Row(row.place, [row.cells[index] for index in used if index < len(row.cells)]) for row in rows]


def label_in(cell: str) -> Label | None:
    return label_of(plain(cell)) if 0 < len(cell) <= LONGEST else None


def is_header(row: Row) -> bool:
    """Names of columns, and nothing that names a card."""
    cells = [plain(cell) for cell in row.filled[:_SAMPLE] if len(cell) <= LONGEST]
    roles = [role for cell in cells if (role := header_of(cell).role)]
    if not roles or len(row.filled) < 2 or any(ends_sentence(cell) and is_prose(cell) for cell in row.filled):
        return False
    names = {cell.casefold() for cell in cells}
    if any(label_of(cell) for cell in names.difference(*(pair for pair in _NUMBERINGS if pair <= names))):
        return False
    return len(roles) > 1 or roles[0] in NAMING


def groups_of(row: Row) -> list[Label] | None:
    """The season or Tone over each column, if this row heads a grid. A merged cell covers the blanks after it."""
    if len(row.cells) > _SAMPLE or any(is_prose(cell) or ends_sentence(cell) for cell in row.cells):
        return None
    if any((label := label_in(cell)) and label.rank and not label.suit for cell in row.cells):
        return None
    groups: list[Label] = []
    for cell in row.cells:
        groups.append(hint_in(cell) if cell.strip() or not groups else groups[-1])
    if len({group.suit for group in groups} - {None}) > 1 or len({group.tone for group in groups} - {None}) > 1:
        named = [cell for cell in row.filled if any(hint_in(cell))]
        return groups if all(label_in(cell) or header_of(cell).role for cell in named) else None
    return None


def lists_cards(row: Row) -> bool:
    """A row that names card after card belongs to a table lying on its side."""
    labels = [label for cell in row.cells[:_SAMPLE] if (label := label_in(cell))]
    ranks, tones = {label.rank for label in labels} - {None}, [label for label in labels if label.tone]
    sideways = len(ranks) > 4 or (len(tones) > 3 and header_of(row.filled[0]).role is Role.TONE)
    return sideways and len(labels) >= len(row.filled) - 2


def _blocks(rows: list[Row], findings: Findings) -> Iterator[tuple[list[_Column], list[Row]]]:
    """Each header, with the rows under it. The first block may have no header."""
    columns: list[_Column] = []
    body: list[Row] = []
    exact = False
    for row in rows:
        if not columns and _describes_deck(row, findings):
            continue
        groups = None if exact else groups_of(row)
        if exact or not (groups or is_header(row)):
            body.append(row)
            continue
        above = [] if body else [column.group for column in columns]
        if body:
            yield columns, body if columns else _without_titles(body, findings)
        groups = groups or above + above[-1:] * len(row.cells)
        columns = [
            _Column(header_of(plain(cell)), groups[index] if index < len(groups) else UNKNOWN)
            for index, cell in enumerate(row.cells)
        ]
        if any(map(any, groups)):
            # The corner of a grid may be named for either of its sides.
            columns = [_Column(Header(" ")) if _is_corner(column) else column for column in columns]
        body, exact = [], _is_ours(columns)
    yield columns, body


def _without_titles(rows: list[Row], findings: Findings) -> list[Row]:
    """Above the first header, only a row that names a card, a season or a Tone matters."""
    named = [row for row in rows if _section(row) or any(label_in(cell) for cell in row.cells if not cell.isdecimal())]
    places = {row.place for row in named}
    for row in rows:
        if row.place not in places and any(map(ends_sentence, row.filled)):
            _leave_out(row, findings)
    return named


def _leave_out(row: Row, findings: Findings) -> None:
    findings.warn(findings.at(row.place), f"{quoted(row.filled[0])} is not a card, so it was left out.")


def _is_corner(column: _Column) -> bool:
    return column.header.role in (Role.SUIT, Role.TONE) and not any(column.group)


def _is_ours(columns: list[_Column]) -> bool:
    return any(column.header.role and "indelible" in words_of(column.header.name) for column in columns)


def _describes_deck(row: Row, findings: Findings) -> bool:
    if len(row.filled) != 2:
        return False
    key, value = row.filled
    if key == "Deck name":
        findings.name = value
    elif key == "Credit":
        findings.credit = value
    return key in ("Deck name", "Credit")


def _by_content(columns: list[_Column], body: list[Row]) -> list[_Column]:
    """Where a column's name says nothing, what it holds may."""
    rows = [row for row in body[:_SAMPLE] if len(row.filled) > 1] or body[:_SAMPLE]
    named = [row for row in rows if any(map(label_in, row.cells))]
    width = min(_SAMPLE, max((len(row.cells) for row in body), default=0))
    headless = not columns
    last = columns[-1].group if columns else UNKNOWN
    columns = columns + [_Column(Header(""), last)] * (width - len(columns))
    roles = {column.header.role for column in columns}
    worded = any(role in WORDING for role in roles)
    for index, (header, group) in enumerate(columns):
        cells = [cell for row in named or rows if (cell := plain(row.cell(index)))]
        if header.role or not cells:
            continue
        role = _role_of(cells, roles)
        if role is None and any(group):
            role = Role.TEXT
        elif role is None and not worded and not all(map(str.isdecimal, cells)):
            role = Role.TEXT if headless or _mostly(cells, is_prose) else None
        elif role is None and not header.name and index and columns[index - 1].header.role in WORDING:
            # Under a merged header, as in "Questions" over three columns.
            before = columns[index - 1].header
            if before.plural and not before.place:
                columns[index] = _Column(before, group)
                continue
        roles.add(role)
        columns[index] = _Column(Header(header.name, role), group)
    return columns


def _role_of(cells: list[str], taken: set[Role | None]) -> Role | None:
    if _mostly(cells, lambda cell: bool(label_of(cell))) and not {Role.RANK, Role.SUIT} <= taken:
        if all(cell.isdecimal() for cell in cells):
            return Role.NUMBER if all(map(label_of, cells)) else Role.ID
        if _mostly(cells, lambda cell: bool((label := label_of(cell)) and (label.rank or label.verb))):
            return Role.CARD
        return Role.TONE if any(hint_in(cell).tone for cell in cells) else Role.SUIT
    if Role.VERB not in taken and not any(map(is_prose, cells)):
        if any(map(known_verb, cells)):
            return Role.VERB
        if any(hint_in(cell).tone for cell in cells) and _mostly(cells, lambda cell: bool(hint_in(cell).tone)):
            return Role.CARD
        if Role.TONE in taken and not any(cell.isdecimal() or ends_sentence(cell) for cell in cells):
            return None if taken & {Role.KIND, Role.TEXT} else Role.VERB
    return None


def _mostly(cells: list[str], test: Callable[[str], bool]) -> bool:
    return 2 * sum(map(test, cells)) > len(cells)


def _read_block(columns: list[_Column], body: list[Row], context: Label, findings: Findings) -> Label:
    """Returns the context as the block leaves it, since a season's title comes before its header."""
    exact = _is_ours(columns)
    groups = list(dict.fromkeys(column.group for column in columns if any(column.group))) or [UNKNOWN]
    merged = {index: "" for index, column in enumerate(columns) if _is_merged(column, index, body)}
    latest: dict[Label, Draft] = {}
    for row in body:
        where = findings.at(row.place)
        if not exact and (section := _section(row)):
            context, latest = section, {}
            continue
        continues = not any(row.cell(index) for index, column in enumerate(columns) if column.header.role in NAMING)
        for index in merged:
            merged[index] = row.cell(index) or merged[index]
        cells = [merged.get(index, cell) for index, cell in enumerate(row.cells)]
        for group in groups:
            fields = [
                Field(column.header, cell)
                for column, cell in zip(columns, cells, strict=False)
                if cell.strip() and column.group in (group, UNKNOWN)
            ]
            stray = [each.text for each in fields if not each.header.role and not each.header.name]
            fields = [each for each in fields if each.header.role or each.header.name]
            draft = draft_of(fields, group.over(context), where, findings, exact=exact)
            if not draft.having(*WORDING) and not draft.label.face and not draft.label.verb:
                if latest or any(map(ends_sentence, row.filled)):
                    _leave_out(row, findings)
            elif continues and group in latest and _has_rank_or_verb(columns):
                _continue(latest[group], draft, findings)
            elif not latest and not _names_a_card(draft, row, columns):
                if any(map(ends_sentence, row.filled)):
                    _leave_out(row, findings)
            else:
                findings.add(draft)
                latest[group] = draft
                if any(not is_or(text) and not text.isdecimal() for text in stray):
                    findings.error(where, "there are words under no heading. Name their column, or quote the text.")
    return context


def _has_rank_or_verb(columns: list[_Column]) -> bool:
    return any(column.header.role in NAMING and column.header.role is not Role.SUIT for column in columns)


def _names_a_card(draft: Draft, row: Row, columns: list[_Column]) -> bool:
    """Above the first card of a table with no header, a row that names no card is a title."""
    headed = any(column.header.name for column in columns)
    return headed or any(map(label_in, row.cells)) or (any(draft.label) and not _has_rank_or_verb(columns))


def _section(row: Row) -> Label | None:
    """A row that holds only a season or a Tone heads the rows below it."""
    if len(row.filled) > 2 or any(map(ends_sentence, row.filled)):
        return None
    labels = [label_in(cell) for cell in row.filled]
    if all(label and not label.rank for label in labels):
        return labels[0]
    hint = hint_in(row.filled[0])
    return hint if len(labels) == 1 and not labels[0] and any(hint) and not is_prose(row.filled[0]) else None


def _is_merged(column: _Column, index: int, body: list[Row]) -> bool:
    """Whether a season, Tone or Verb is written once for a run of rows, as merged cells are saved."""
    if column.header.role not in (Role.SUIT, Role.TONE, Role.VERB):
        return False
    cells = [row.cell(index).casefold() for row in body]
    repeats = any(cell and cell == below for cell, below in pairwise(cells))
    return not repeats and cells.count("") >= max(2, len(cells) // 5)


def _continue(card: Draft, more: Draft, findings: Findings) -> None:
    """A row with words but no card of its own: the card above was merged down over it."""
    fields = more.having(*WORDING)
    if more.label.tone and more.having(Role.TEXT, Role.VIBE) and more.having(Role.QUESTION):
        findings.add(more)
    elif not all(is_or(each.text) for each in fields):
        card.fields += fields
        findings.warn(more.where, "no card is named, so the words were read as part of the card above.")
