"""Works out what each column of a table holds, from its name or else from its cells."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from indelible.cards.reading.headers import TEXT_ROLES, ColumnHeader, Role, header_of
from indelible.cards.reading.labels import CardLabel, hint_in, known_verb, label_of, words_of
from indelible.cards.reading.rows import SAMPLE, SheetRow
from indelible.cards.reading.wording import ends_sentence, is_prose, plain


class SheetColumn(NamedTuple):
    header: ColumnHeader
    group: CardLabel = CardLabel()  # In a grid, the season or Tone that the column stands under.


def named_columns(row: SheetRow, groups: list[CardLabel]) -> list[SheetColumn]:
    """The columns under a header. If `groups` are too few, the last covers the remaining columns."""
    groups = groups + (groups[-1:] or [CardLabel()]) * (len(row.cells) - len(groups))
    is_grid = any(map(any, groups))
    columns = []
    for cell, group in zip(row.cells, groups, strict=False):
        header = header_of(plain(cell))
        # The corner of a grid may be named for either of its sides.
        is_corner = is_grid and not any(group) and header.role in (Role.SUIT, Role.TONE)
        columns.append(SheetColumn(ColumnHeader(" ") if is_corner else header, group))
    return columns


def is_own_export(columns: list[SheetColumn]) -> bool:
    return any(column.header.role and "indelible" in words_of(column.header.name) for column in columns)


def is_merged(column: SheetColumn, index: int, body: list[SheetRow]) -> bool:
    """Whether a season, Tone or Verb is written once for a run of rows, as merged cells are saved."""
    if column.header.role not in (Role.SUIT, Role.TONE, Role.VERB):
        return False
    cells = [row.cell(index).casefold() for row in body]
    repeats = any(cell and cell == below for cell, below in pairwise(cells))
    return not repeats and cells.count("") >= max(2, len(cells) // 5)


def inferred_columns(named: list[SheetColumn], body: list[SheetRow]) -> list[SheetColumn]:
    """Every column of the body. One whose name gave no role gets it from its cells."""
    columns, rows = _widened(named, body), _typical_rows(body)
    taken = {column.header.role for column in columns}
    has_text = not taken.isdisjoint(TEXT_ROLES)
    for index, (header, group) in enumerate(columns):
        if header.role or not (cells := _cells_at(index, rows)):
            continue
        role = _label_role(cells, taken) or _verb_role(cells, taken)
        if role is None and _holds_text(cells, group, has_header=bool(named), has_text=has_text):
            role = Role.TEXT
        if role is None and _is_under_merged_header(columns, index):
            columns[index] = SheetColumn(columns[index - 1].header, group)
        else:
            columns[index] = SheetColumn(ColumnHeader(header.name, role), group)
            taken.add(role)
    return columns


def _widened(columns: list[SheetColumn], body: list[SheetRow]) -> list[SheetColumn]:
    width = min(SAMPLE, max((len(row.cells) for row in body), default=0))
    unnamed = SheetColumn(ColumnHeader(""), columns[-1].group if columns else CardLabel())
    return columns + [unnamed] * (width - len(columns))


def _typical_rows(body: list[SheetRow]) -> list[SheetRow]:
    rows = [row for row in body[:SAMPLE] if len(row.filled) > 1] or body[:SAMPLE]
    return [row for row in rows if row.has_label] or rows


def _cells_at(index: int, rows: list[SheetRow]) -> list[str]:
    return [cell for row in rows if (cell := plain(row.cell(index)))]


def _label_role(cells: list[str], taken: set[Role | None]) -> Role | None:
    """The role of a column of cards, numbers, seasons or Tones."""
    if {Role.RANK, Role.SUIT} <= taken or not _mostly(cells, label_of):
        return None
    if all(map(str.isdecimal, cells)):
        return Role.NUMBER if all(map(label_of, cells)) else Role.ID
    if _mostly(cells, lambda cell: (label := label_of(cell)) and (label.rank or label.verb)):
        return Role.CARD
    return Role.TONE if any(hint_in(cell).tone for cell in cells) else Role.SUIT


def _verb_role(cells: list[str], taken: set[Role | None]) -> Role | None:
    """The role of a column of Verbs, with or without their Tones."""
    if Role.VERB in taken or any(map(is_prose, cells)):
        return None
    if any(map(known_verb, cells)):
        return Role.VERB
    if _mostly(cells, lambda cell: hint_in(cell).tone):
        return Role.CARD
    if Role.TONE not in taken or taken & {Role.KIND, Role.TEXT}:
        return None
    return None if any(cell.isdecimal() or ends_sentence(cell) for cell in cells) else Role.VERB


def _holds_text(cells: list[str], group: CardLabel, *, has_header: bool, has_text: bool) -> bool:
    if any(group):
        return True
    if has_text or all(map(str.isdecimal, cells)):
        return False
    return not has_header or _mostly(cells, is_prose)


def _is_under_merged_header(columns: list[SheetColumn], index: int) -> bool:
    """Whether the name to the left covers this column too, as "Questions" may cover three."""
    if index == 0 or columns[index].header.name:
        return False
    left = columns[index - 1].header
    return left.role in TEXT_ROLES and left.plural and not left.position


def _mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(1 for cell in cells if test(cell)) > len(cells)
