"""Sets a name in type: breaks it into lines, measures it, and shapes its letters, in any script."""

import unicodedata
from functools import cache, lru_cache
from math import ceil

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QTextLayout, QTextOption

from indelible.drawing.labels.label import MEASURE, LabelFace, LabelLine, MeasuredName
from indelible.render.fonts import SANS, SERIF, font
from indelible.world.words import one_line, runs_right_to_left

# Type is set once, unhinted, at this many pixels to the em, and scaled to where it is needed.
EM = 64
# In ems: the least room above and below a baseline, and at each end of a line.
ASCENT, DESCENT, OVERHANG = 0.74, 0.28, 0.06
TRACKING = 0.2
# Garamond's regular weight is too fine for a map seen across a room.
WEIGHT = 560
# Faces that sit well beside it, used where they are installed. Otherwise the system chooses.
COMPANIONS = ("Noto Naskh Arabic", "Noto Serif Hebrew", "Noto Serif Devanagari", "Noto Serif Thai", "Noto Serif CJK SC")


@lru_cache(maxsize=20_000)
def set_name(text: str, face: LabelFace, measure: float) -> MeasuredName:
    """Breaks a name into lines of about `measure` ems at most, and measures them."""
    text = unicodedata.normalize("NFC", one_line(text))
    separable = all(map(_is_separable, text))
    if not separable:
        # Other scripts have neither capitals nor italics, and a mechanical slant only mars them.
        face = "sans" if face.startswith("sans") else "roman"
    capitals = face.endswith("capitals")
    if capitals:
        text = text.upper()
    metrics = QFontMetricsF(_font(face, separable))
    rows = _wrapped(text, _font(face, separable), metrics.horizontalAdvance(text) / EM, measure)
    lines, height, width = [], 0.0, 0.0
    for row in rows:
        ink = metrics.tightBoundingRect(row)
        advance = metrics.horizontalAdvance(row) / EM - (TRACKING if capitals else 0)
        spare = 0 if separable else 0.06
        baseline = height + max(ASCENT, spare - ink.top() / EM)
        height = baseline + max(0.12 if capitals else DESCENT, spare + ink.bottom() / EM)
        lines.append(LabelLine(row, advance, baseline))
        overhang = max(OVERHANG, -ink.left() / EM, ink.right() / EM - advance) if separable else 2 * OVERHANG
        width = max(width, advance + 2 * overhang)
        height += 0.25 if capitals and len(lines) < len(rows) else 0
    return MeasuredName(tuple(lines), face, width, height, separable, runs_right_to_left(text))


def shaped(line: LabelLine, measured: MeasuredName) -> tuple[QTextLayout, QPointF]:
    """Lays out one line for drawing. Also returns the shift that puts the left end of its baseline at the origin."""
    typeface = _font(measured.face, measured.supple)
    if measured.spacing:
        typeface = QFont(typeface)
        typeface.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, typeface.letterSpacing() + measured.spacing * EM)
    layout = QTextLayout(line.text, typeface)
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setTextDirection(
        Qt.LayoutDirection.RightToLeft if measured.right_to_left else Qt.LayoutDirection.LeftToRight
    )
    option.setWrapMode(QTextOption.WrapMode.NoWrap)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    row = layout.createLine()
    row.setLineWidth(line.width * EM)
    layout.endLayout()
    return layout, QPointF(0, -row.ascent())


def _wrapped(text: str, face: QFont, width: float, measure: float) -> list[str]:
    """Wraps text into as few lines as fit `measure`, all of about one length."""
    if width <= measure:
        return [text]
    count = ceil(width / measure)
    for slack in (1.05, 1.2, 1.4):
        rows, widest = _break_lines(
            text, face, min(width / count * slack, measure * 1.15), QTextOption.WrapMode.WordWrap
        )
        if len(rows) <= count:
            break
    # A word is cut only when it would not fit the widest line.
    if widest > 1.2 * max(measure, MEASURE):
        rows, _ = _break_lines(text, face, measure, QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    return rows


def _break_lines(text: str, face: QFont, measure: float, mode: QTextOption.WrapMode) -> tuple[list[str], float]:
    """Has Qt break text into lines at `measure`. Also returns the widest one's width, in ems."""
    layout = QTextLayout(text, face)
    option = QTextOption()
    option.setWrapMode(mode)
    layout.setTextOption(option)
    # Qt counts in UTF-16.
    units = text.encode("utf-16-le", "surrogatepass")
    rows, widest = [], 0.0
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(measure * EM)
        start = 2 * line.textStart()
        rows.append(units[start : start + 2 * line.textLength()].decode("utf-16-le", "surrogatepass").strip())
        widest = max(widest, line.naturalTextWidth() / EM)
    layout.endLayout()
    return rows, widest


def _is_separable(letter: str) -> bool:
    """Whether a character is Latin, Greek or Cyrillic, or their punctuation, and so never joins its neighbours."""
    return (letter < "\u0530" or "\u1e00" <= letter < "\u2000" or "\u2010" <= letter < "\u2027") and not (
        unicodedata.combining(letter)
    )


@cache
def _font(face: LabelFace, separable: bool) -> QFont:
    family = SANS if face.startswith("sans") else SERIF
    typeface = font(family, EM, italic=face.endswith("italic"))
    typeface.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    typeface.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    typeface.setVariableAxis(QFont.Tag("wght"), WEIGHT)
    if not separable:
        installed = QFontDatabase.families()
        typeface.setFamilies([family, *(other for other in COMPANIONS if other in installed)])
    typeface.setFeature(QFont.Tag("lnum"), 1)
    if face.endswith("capitals"):
        typeface.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, TRACKING * EM)
    return typeface
