"""Makes Chinese and Japanese searchable in Qt's PDFs.

Qt names each glyph by the lowest code point that uses it, and for common characters such as 山 that is a dictionary
radical which nobody types. Its tables are not compressed, and the mended ones are the same length.
"""

import re
from collections.abc import Iterator

from PySide6.QtGui import QTextLayout

from indelible.export.layout.paragraph import typeface

_RADICALS, _IDEOGRAPHS = range(0x2E80, 0x2FE0), range(0x3400, 0xA000)
_TABLE = re.compile(rb"beginbfrange.*?endbfrange", re.DOTALL)
# A letter's code ends a line or stands in brackets; the glyph numbers before it must be left alone.
_LETTERS = re.compile(rb"\[.*?\]|<[0-9A-F]{4}>$", re.MULTILINE)
_RADICAL = re.compile(rb"<(2[EF][0-9A-F]{2})>")


def without_radicals(pdf: bytes) -> bytes:
    if not any(_RADICAL.search(table) for table in _TABLE.findall(pdf)):
        return pdf
    meant = _look_alikes()

    def mend_letter(found: re.Match[bytes]) -> bytes:
        code = int(found[1], 16)
        return b"<%04X>" % meant.get(code, code)

    return _TABLE.sub(lambda table: _LETTERS.sub(lambda codes: _RADICAL.sub(mend_letter, codes[0]), table[0]), pdf)


def _look_alikes() -> dict[int, int]:
    """Each radical, and the character that shares its glyph in the font which this computer uses for them."""
    layout = QTextLayout("山", typeface(italic=False))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    face = layout.glyphRuns()[0].rawFont()

    def glyphs(codes: range) -> Iterator[tuple[int, int]]:
        return zip(face.glyphIndexesForString("".join(map(chr, codes))), codes, strict=False)

    characters = dict(glyphs(_IDEOGRAPHS))
    return {code: characters[glyph] for glyph, code in glyphs(_RADICALS) if glyph and glyph in characters}
