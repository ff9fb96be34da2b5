"""Excel and OpenDocument spreadsheets."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from indelible.cards.reading.rows import MAX_CELLS, MAX_LINES, TOO_MANY_CELLS, TOO_MANY_LINES, SheetRow
from indelible.cards.reading.wording import text_of
from indelible.refusal import Refusal, require

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
WORKBOOK_SIGNATURES = (_ZIP, _OLD_EXCEL)
_MAX_UNPACKED = 50_000_000
_MAX_SHEETS = 200
_MAX_LETTERS = 500_000_000
_NOT_A_WORKBOOK = "This is not an .xlsx, .xls or .ods spreadsheet. Copy the text of the cards and paste it instead."
_DAMAGED = "This is not a spreadsheet that can be read. It may be damaged, or locked with a password."

_ADDRESS = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br\s*=\s*["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]*(?<!/)>""")
_ROW_NUMBER = re.compile(rb"""<(?:\w+:)?row\s[^<>]*?\br\s*=\s*["'](\d{1,12})["'][^<>]*><(?:\w+:)?c(?![^<>]*\br\s*=)""")
_COUNT = re.compile(rb"""uniqueCount\s*=\s*["']\d{8}|text:c\s*=\s*["']\d{5}""")
_LONG_TEXT = re.compile(rb">[^<]{200,}+")
_OPEN_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>")
_REPEATED = re.compile(rb"""-repeated\s*=\s*["'](\d{1,12})""")


def sheets_of(data: bytes) -> list[tuple[str, list[SheetRow]]]:
    """The name and the rows of each worksheet."""
    if data.startswith(_ZIP):
        _check_size(data)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return list(_worksheets(book))
    except CalamineError as error:
        raise Refusal(_DAMAGED) from error
    except OverflowError as error:
        raise Refusal("A cell is formatted as a time, but its number is too large for one. Make it text.") from error
    except BaseException as error:
        # Some damaged .xls files make the Rust reader panic, and the class of that exception cannot be imported.
        if type(error).__name__ == "PanicException":
            raise Refusal(_DAMAGED) from error
        raise


def _worksheets(book: CalamineWorkbook) -> Iterator[tuple[str, list[SheetRow]]]:
    require(len(book.sheet_names) <= _MAX_SHEETS, f"The spreadsheet has more than {_MAX_SHEETS} sheets.")
    cells = 0
    for name in (about.name for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet):
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        cells += sheet.height * sheet.width
        require(cells <= MAX_CELLS, TOO_MANY_CELLS)
        require(sheet.height <= MAX_LINES, TOO_MANY_LINES)
        rows = enumerate(sheet.to_python(), (sheet.start or (0, 0))[0] + 1)
        yield name, [SheetRow(f"row {number}", list(map(text_of, row))) for number, row in rows]


def _check_size(data: bytes) -> None:
    """Calamine allocates every cell up to the farthest one, so a tiny file could ask for all the memory there is."""
    span = longest = 0
    for name, xml in _unpacked(data):
        span += max(_ods_spans(xml), default=0) if name == "content.xml" else _excel_span(xml)
        require(span <= MAX_CELLS and not _COUNT.search(xml), TOO_MANY_CELLS)
        if name.lower().endswith(("content.xml", "sharedstrings.xml")):
            longest = max([longest, *map(len, _LONG_TEXT.findall(xml))])
    # A text is stored once, however many cells repeat it.
    require(span * longest <= _MAX_LETTERS, "The spreadsheet could hold far more text than a deck can.")


def _unpacked(data: bytes) -> list[tuple[str, bytes]]:
    """The name and the content of each file in a zipped workbook."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            require(size <= _MAX_UNPACKED, "The spreadsheet unpacks to over 50 MB, which is too large for a deck.")
            has_sheets = any(name == "content.xml" or "workbook.xml" in name.lower() for name in archive.namelist())
            require(has_sheets, _NOT_A_WORKBOOK)
            return [(member.filename, archive.read(member)) for member in archive.infolist()]
    # zipfile raises RuntimeError for a password or an unknown compression, and ValueError for a bad offset or name.
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError) as error:
        raise Refusal(_DAMAGED) from error


def _excel_span(xml: bytes) -> int:
    addresses = _ADDRESS.findall(xml)
    last = max((letters.upper() for letters, _ in addresses), key=lambda letters: (len(letters), letters), default=b"A")
    width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last)))
    return int(width * max(map(int, [row for _, row in addresses] + _ROW_NUMBER.findall(xml)), default=0))


def _ods_spans(xml: bytes) -> Iterator[int]:
    """How far the table reaches after each cell that holds a value. Empty cells repeat to the edge of every sheet."""
    row = column = width = 0
    for found in _OPEN_TAG.finditer(xml):
        tag, attributes = found.groups()
        times = int(repeated[1]) if (repeated := _REPEATED.search(attributes)) else 1
        if tag == b"table":
            row = width = 0
        elif tag == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in attributes:
                width = max(width, column)
                yield row * width
