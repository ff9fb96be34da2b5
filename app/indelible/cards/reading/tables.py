"""Finds cards in rows and columns, whether they came from a CSV file, a workbook or a Markdown table."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from indelible.cards.limits import MAX_CARDS
from indelible.cards.reading.drafts import CardDraft, CardField, draft_of
from indelible.cards.reading.headers import LABEL_ROLES, TEXT_ROLES, ColumnHeader, Role, header_of
from indelible.cards.reading.labels import MAX_LABEL, CardLabel, hint_in, known_verb, label_of, words_of
from indelible.cards.reading.report import Findings, check_card_count
from indelible.cards.reading.wording import ends_sentence, is_or, is_prose, plain, quoted
from indelible.refusal import require

MAX_LINES = 20 * MAX_CARDS
MAX_CELLS = 2_000_000
TOO_MANY_LINES = f"There are more than {MAX_LINES:,} lines, and a deck holds at most {MAX_CARDS:,} cards."
TOO_MANY_CELLS = f"The table spans more than {MAX_CELLS:,} cells, which is far more than a deck needs."
_SAMPLE = 200
# The rows above the header in our own export, and what each gives.
_DECK_ROWS = {"Deck name": "name", "Credit": "credit"}
# Side by side, these number the choices, and are not ranks.
_NUMBERINGS = ({"a", "b"}, {"1", "2"}, {"one", "two"})


class SheetRow(NamedTuple):
    location: str
    cells: Sequence[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    @property
    def has_label(self) -> bool:
        return any(map(_label_in, self.cells))

    def cell(self, index: int) -> str:
        return self.cells[index].strip() if index < len(self.cells) else ""


class _SheetColumn(NamedTuple):
    header: ColumnHeader
    group: CardLabel = CardLabel()  # In a grid, the season or Tone that the column stands under.


def read_table(rows: list[SheetRow], context: CardLabel, findings: Findings) -> None:
    rows = [row for row in rows if any(row.cells) and row.filled]
    require(len(rows) * max((len(row.cells) for row in rows), default=0) <= MAX_CELLS, TOO_MANY_CELLS)
    if any(len(row.cells) > _SAMPLE for row in rows):
        used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
        rows = [SheetRow(location, [cells[index] for index in used if index < len(cells)]) for location, cells in rows]
    if len(rows) > MAX_CARDS:
        cards = (row for row in rows if len(row.filled) > 1 and row.has_label)
        check_card_count(len(list(islice(cards, _SAMPLE, _SAMPLE + MAX_CARDS + 1))))
    if any(is_transposed(row) for row in rows[:10]):
        transposed = zip_longest(*(row.cells for row in rows if len(row.filled) > 1), fillvalue="")
        rows = [SheetRow(f"column {number}", cells) for number, cells in enumerate(transposed, 1) if any(cells)]
    for columns, body in _blocks(rows, findings):
        context = _read_block(_by_content(columns, body), body, context, findings)


def _label_in(cell: str) -> CardLabel | None:
    return label_of(plain(cell)) if 0 < len(cell) <= MAX_LABEL else None


def is_header(row: SheetRow) -> bool:
    """Whether the row holds names of columns, and no card's label."""
    cells = [plain(cell) for cell in row.filled[:_SAMPLE] if len(cell) <= MAX_LABEL]
    roles = [role for cell in cells if (role := header_of(cell).role)]
    if not roles or len(row.filled) < 2 or any(ends_sentence(cell) and is_prose(cell) for cell in row.filled):
        return False
    names = {cell.casefold() for cell in cells}
    if any(label_of(cell) for cell in names.difference(*(pair for pair in _NUMBERINGS if pair <= names))):
        return False
    return len(roles) > 1 or roles[0] in LABEL_ROLES


def groups_of(row: SheetRow) -> list[CardLabel] | None:
    """The season or Tone over each column, if this row heads a grid. A merged cell covers the blanks after it."""
    if len(row.cells) > _SAMPLE or any(is_prose(cell) or ends_sentence(cell) for cell in row.cells):
        return None
    if any((label := _label_in(cell)) and label.rank and not label.suit for cell in row.cells):
        return None
    groups: list[CardLabel] = []
    for cell in row.cells:
        groups.append(hint_in(cell) if cell.strip() or not groups else groups[-1])
    several = len({group.suit for group in groups} - {None}) > 1 or len({group.tone for group in groups} - {None}) > 1
    named = [cell for cell in row.filled if any(hint_in(cell))]
    return groups if several and all(_label_in(cell) or header_of(cell).role for cell in named) else None


def is_transposed(row: SheetRow) -> bool:
    """A row that names card after card belongs to a table with a column for each card."""
    labels = [label for cell in row.cells[:_SAMPLE] if (label := _label_in(cell))]
    ranks, tones = {label.rank for label in labels} - {None}, [label for label in labels if label.tone]
    sideways = len(ranks) > 4 or (len(tones) > 3 and header_of(row.filled[0]).role is Role.TONE)
    return sideways and len(labels) >= len(row.filled) - 2


def _blocks(rows: list[SheetRow], findings: Findings) -> Iterator[tuple[list[_SheetColumn], list[SheetRow]]]:
    """Each header, with the rows under it. The first block may have no header."""
    columns: list[_SheetColumn] = []
    body: list[SheetRow] = []
    exact = False
    for row in rows:
        if not columns and len(row.filled) == 2 and row.filled[0] in _DECK_ROWS:
            setattr(findings, _DECK_ROWS[row.filled[0]], row.filled[1])
            continue
        groups = None if exact else groups_of(row)
        if exact or not (groups or is_header(row)):
            body.append(row)
            continue
        above = [] if body else [column.group for column in columns]
        for title in () if columns else filter(_is_title, body):
            _leave_out(title, findings)
        yield columns, [each for each in body if columns or not _is_title(each)]
        groups = groups or above + (above[-1:] or [CardLabel()]) * len(row.cells)
        columns = [_SheetColumn(header_of(plain(cell)), group) for cell, group in zip(row.cells, groups, strict=False)]
        for index, (header, group) in enumerate(columns if any(map(any, groups)) else ()):
            # The corner of a grid may be named for either of its sides.
            if header.role in (Role.SUIT, Role.TONE) and not any(group):
                columns[index] = _SheetColumn(ColumnHeader(" "))
        body, exact = [], _is_own_export(columns)
    yield columns, body


def _is_title(row: SheetRow) -> bool:
    """Above the first header, only a row that names a card, a season or a Tone matters."""
    return not _section(row) and not any(_label_in(cell) for cell in row.cells if not cell.isdecimal())


def _leave_out(row: SheetRow, findings: Findings, *, among_cards: bool = False) -> None:
    """A title above the cards needs no warning."""
    if among_cards or any(map(ends_sentence, row.filled)):
        findings.warn(findings.at(row.location), f"{quoted(row.filled[0])} is not a card, so it was left out.")


def _is_own_export(columns: list[_SheetColumn]) -> bool:
    return any(column.header.role and "indelible" in words_of(column.header.name) for column in columns)


def _by_content(columns: list[_SheetColumn], body: list[SheetRow]) -> list[_SheetColumn]:
    """Infers the role of each column whose name gave none from its cells."""
    rows = [row for row in body[:_SAMPLE] if len(row.filled) > 1] or body[:_SAMPLE]
    named = [row for row in rows if row.has_label]
    width = min(_SAMPLE, max((len(row.cells) for row in body), default=0))
    headless = not columns
    last = columns[-1].group if columns else CardLabel()
    columns = columns + [_SheetColumn(ColumnHeader(""), last)] * (width - len(columns))
    roles = {column.header.role for column in columns}
    worded = any(role in TEXT_ROLES for role in roles)
    for index, (header, group) in enumerate(columns):
        cells = [cell for row in named or rows if (cell := plain(row.cell(index)))]
        if header.role or not cells:
            continue
        role = _role_of(cells, roles)
        if role is None and any(group):
            role = Role.TEXT
        elif role is None and not worded and not all(map(str.isdecimal, cells)):
            role = Role.TEXT if headless or _mostly(cells, is_prose) else None
        elif role is None and not header.name and index and columns[index - 1].header.role in TEXT_ROLES:
            # Under a merged header, as in "Questions" over three columns.
            before = columns[index - 1].header
            if before.plural and not before.position:
                columns[index] = _SheetColumn(before, group)
                continue
        roles.add(role)
        columns[index] = _SheetColumn(ColumnHeader(header.name, role), group)
    return columns


def _role_of(cells: list[str], taken: set[Role | None]) -> Role | None:
    if _mostly(cells, label_of) and not {Role.RANK, Role.SUIT} <= taken:
        if all(cell.isdecimal() for cell in cells):
            return Role.NUMBER if all(map(label_of, cells)) else Role.ID
        if _mostly(cells, lambda cell: (label := label_of(cell)) and (label.rank or label.verb)):
            return Role.CARD
        return Role.TONE if any(hint_in(cell).tone for cell in cells) else Role.SUIT
    if Role.VERB not in taken and not any(map(is_prose, cells)):
        if any(map(known_verb, cells)):
            return Role.VERB
        if _mostly(cells, lambda cell: hint_in(cell).tone):
            return Role.CARD
        if Role.TONE in taken and not any(cell.isdecimal() or ends_sentence(cell) for cell in cells):
            return None if taken & {Role.KIND, Role.TEXT} else Role.VERB
    return None


def _mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(1 for cell in cells if test(cell)) > len(cells)


def _read_block(columns: list[_SheetColumn], body: list[SheetRow], context: CardLabel, findings: Findings) -> CardLabel:
    """Returns the context as the block leaves it, since a season's title comes before its header."""
    exact = _is_own_export(columns)
    groups = list(dict.fromkeys(column.group for column in columns if any(column.group))) or [CardLabel()]
    merged = {index: "" for index, column in enumerate(columns) if _is_merged(column, index, body)}
    label_roles = {column.header.role for column in columns}.intersection(LABEL_ROLES)
    has_rank_or_verb, headed = bool(label_roles - {Role.SUIT}), any(column.header.name for column in columns)
    latest: dict[CardLabel, CardDraft] = {}
    for row in body:
        where = findings.at(row.location)
        if not exact and (section := _section(row)):
            context, latest = section, {}
            continue
        continues = not any(row.cell(index) for index, (header, _) in enumerate(columns) if header.role in label_roles)
        for index in merged:
            merged[index] = row.cell(index) or merged[index]
        texts = [merged.get(index, cell) for index, cell in enumerate(row.cells)]
        cells = [(column, text) for column, text in zip(columns, texts, strict=False) if text.strip()]
        for group in groups:
            own = [(column.header, cell) for column, cell in cells if column.group == group or not any(column.group)]
            fields = [CardField(header, cell) for header, cell in own if header.role or header.name]
            stray = [cell for header, cell in own if not (header.role or header.name)]
            draft = draft_of(fields, group.filled_from(context), where, exact=exact)
            if not draft.having(*TEXT_ROLES) and not draft.label.face and not draft.label.verb:
                _leave_out(row, findings, among_cards=bool(latest))
            elif continues and group in latest and has_rank_or_verb:
                _continue(latest[group], draft, findings)
            elif not (latest or headed or row.has_label or (any(draft.label) and not has_rank_or_verb)):
                _leave_out(row, findings)  # Above the first card of a table with no header, this is a title.
            else:
                findings.add(draft)
                latest[group] = draft
                if any(not is_or(text) and not text.isdecimal() for text in stray):
                    findings.error(where, "there are words under no heading. Name their column, or quote the text.")
    return context


def _section(row: SheetRow) -> CardLabel | None:
    """A row that holds only a season or a Tone heads the rows below it."""
    if len(row.filled) > 2 or any(map(ends_sentence, row.filled)):
        return None
    labels = [_label_in(cell) for cell in row.filled]
    if all(label and not label.rank for label in labels):
        return labels[0]
    hint = hint_in(row.filled[0])
    return hint if len(labels) == 1 and not labels[0] and any(hint) and not is_prose(row.filled[0]) else None


def _is_merged(column: _SheetColumn, index: int, body: list[SheetRow]) -> bool:
    """Whether a season, Tone or Verb is written once for a run of rows, as merged cells are saved."""
    if column.header.role not in (Role.SUIT, Role.TONE, Role.VERB):
        return False
    cells = [row.cell(index).casefold() for row in body]
    repeats = any(cell and cell == below for cell, below in pairwise(cells))
    return not repeats and cells.count("") >= max(2, len(cells) // 5)


def _continue(card: CardDraft, more: CardDraft, findings: Findings) -> None:
    """Adds a row with text but no label to the card above, whose label was in a merged cell."""
    fields = more.having(*TEXT_ROLES)
    if more.label.tone and more.having(Role.TEXT, Role.VIBE) and more.having(Role.QUESTION):
        findings.add(more)
    elif not all(is_or(each.text) for each in fields):
        card.fields += fields
        findings.warn(more.where, "no card is named, so the words were read as part of the card above.")
