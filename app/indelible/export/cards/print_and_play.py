"""A deck as pages of poker-size cards, with marks to cut along."""

from pathlib import Path
from typing import Literal

from PySide6.QtCore import QLineF, QMarginsF, QRectF
from PySide6.QtGui import QColor, QPageSize, QPainter, QPen

from indelible.cards.decks import Deck
from indelible.export.cards.printed_card import HEIGHT, WIDTH, paint_card, printed_cards
from indelible.export.encoding.pdf_file import PdfInMemory
from indelible.files import written_whole
from indelible.refusal import require
from indelible.render.fonts import start_headless

PaperSize = Literal["A4", "Letter"]
ACROSS = DOWN = 3
_PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
_RESOLUTION = 720
# In points. Letter leaves only a quarter of an inch above and below the cards.
_MARK_GAP, _MARK_LENGTH, _CROSS = 2, 14, 3


def write_cards(deck: Deck, path: Path, paper: PaperSize = "A4") -> None:
    cards = printed_cards(deck)
    require(cards, "This deck has no cards to print.")
    start_headless()
    pdf = PdfInMemory(deck.name, _RESOLUTION)
    writer = pdf.writer
    writer.setPageSize(QPageSize(_PAPERS[paper]))
    writer.setPageMargins(QMarginsF())
    block = QRectF(0, 0, ACROSS * WIDTH, DOWN * HEIGHT)
    block.moveCenter(QRectF(writer.pageLayout().fullRectPoints()).center())
    with QPainter(writer) as painter:
        painter.scale(_RESOLUTION / 72, _RESOLUTION / 72)
        for number, card in enumerate(cards):
            down, across = divmod(number % (ACROSS * DOWN), ACROSS)
            if not down and not across:
                if number:
                    writer.newPage()
                _paint_cut_marks(painter, block)
            paint_card(painter, block.left() + across * WIDTH, block.top() + down * HEIGHT, card)
    with written_whole(path) as draft:
        draft.write_bytes(bytes(pdf))


def _paint_cut_marks(painter: QPainter, block: QRectF) -> None:
    """Ticks in the margins, and a cross at each corner for when the margins have been cut away."""
    painter.setPen(QPen(QColor("black"), 0.35))
    xs = [block.left() + across * WIDTH for across in range(ACROSS + 1)]
    ys = [block.top() + down * HEIGHT for down in range(DOWN + 1)]
    near, far = _MARK_GAP, _MARK_GAP + _MARK_LENGTH
    for x in xs:
        painter.drawLines([QLineF(x, ys[0] - far, x, ys[0] - near), QLineF(x, ys[-1] + near, x, ys[-1] + far)])
    for y in ys:
        painter.drawLines([QLineF(xs[0] - far, y, xs[0] - near, y), QLineF(xs[-1] + near, y, xs[-1] + far, y)])
        for x in xs:
            painter.drawLines([QLineF(x - _CROSS, y, x + _CROSS, y), QLineF(x, y - _CROSS, x, y + _CROSS)])
