"""A row of a table, and what kind of row it is: a header, the top of a grid, or the title of a section."""

from collections.abc import Sequence
from typing import NamedTuple

from indelible.cards.limits import MAX_CARDS
from indelible.cards.reading.headers import LABEL_ROLES, Role, header_of
from indelible.cards.reading.labels import MAX_LABEL, CardLabel, hint_in, label_of
from indelible.cards.reading.wording import ends_sentence, is_prose, plain

MAX_LINES = 20 * MAX_CARDS
MAX_CELLS = 2_000_000
TOO_MANY_LINES = f"There are more than {MAX_LINES:,} lines, and a deck holds at most {MAX_CARDS:,} cards."
TOO_MANY_CELLS = f"The table spans more than {MAX_CELLS:,} cells, which is far more than a deck needs."
# How many rows or columns are looked at to tell a table's shape.
SAMPLE = 200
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


def _label_in(cell: str) -> CardLabel | None:
    return label_of(plain(cell)) if 0 < len(cell) <= MAX_LABEL else None


def is_header(row: SheetRow) -> bool:
    """Whether the row holds names of columns, and no card's label."""
    names = [plain(cell) for cell in row.filled[:SAMPLE] if len(cell) <= MAX_LABEL]
    roles = [role for name in names if (role := header_of(name).role)]
    if not roles or len(row.filled) < 2 or _holds_card(row, names):
        return False
    return len(roles) > 1 or roles[0] in LABEL_ROLES


def _holds_card(row: SheetRow, names: list[str]) -> bool:
    if any(ends_sentence(cell) and is_prose(cell) for cell in row.filled):
        return True
    folded = {name.casefold() for name in names}
    numberings = [pair for pair in _NUMBERINGS if pair <= folded]
    return any(map(label_of, folded.difference(*numberings)))


def groups_of(row: SheetRow) -> list[CardLabel] | None:
    """The season or Tone over each column, if this row heads a grid. A merged cell covers the blanks after it."""
    if len(row.cells) > SAMPLE or not all(map(_may_head_grid, row.filled)):
        return None
    groups: list[CardLabel] = []
    for cell in row.cells:
        groups.append(hint_in(cell) if cell.strip() or not groups else groups[-1])
    suits = {group.suit for group in groups} - {None}
    tones = {group.tone for group in groups} - {None}
    return groups if len(suits) > 1 or len(tones) > 1 else None


def _may_head_grid(cell: str) -> bool:
    """False for a sentence, a bare rank, or words that only mention a season or a Tone."""
    if is_prose(cell) or ends_sentence(cell):
        return False
    if label := _label_in(cell):
        return bool(label.suit or not label.rank)
    return not any(hint_in(cell)) or bool(header_of(cell).role)


def is_transposed(row: SheetRow) -> bool:
    """Whether the row names card after card, as in a table with a column for each card."""
    labels = [label for cell in row.cells[:SAMPLE] if (label := _label_in(cell))]
    ranks = {label.rank for label in labels} - {None}
    tones = [label for label in labels if label.tone]
    sideways = len(ranks) > 4 or (len(tones) > 3 and header_of(row.filled[0]).role is Role.TONE)
    return sideways and len(labels) >= len(row.filled) - 2


def section_of(row: SheetRow) -> CardLabel | None:
    """The season or Tone that a row gives to the rows below it, if it holds nothing else."""
    cells = row.filled
    if len(cells) > 2 or any(map(ends_sentence, cells)):
        return None
    labels = list(map(_label_in, cells))
    if all(label and not label.rank for label in labels):
        return labels[0]
    if len(cells) > 1 or labels[0] or is_prose(cells[0]):
        return None
    hint = hint_in(cells[0])
    return hint if any(hint) else None


def is_title(row: SheetRow) -> bool:
    """Whether a row above the first header names no card, season or Tone."""
    return not section_of(row) and not any(_label_in(cell) for cell in row.cells if not cell.isdecimal())
