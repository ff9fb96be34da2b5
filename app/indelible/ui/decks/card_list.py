"""A deck's cards as a list to pick from, or as tiles to look over. Only those in view are painted."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from indelible.cards.ages import AgeDeck
from indelible.cards.decks import Deck
from indelible.cards.oracle import FACES, SYMBOLS
from indelible.render.fonts import SANS, SERIF, font
from indelible.ui.widgets.controls import paint_panel
from indelible.ui.widgets.theme import colours, mood_look, paint_icon, styled
from indelible.ui.widgets.touch import scroll_by_finger
from indelible.ui.widgets.typeset import TextBlock, elided, fitted

ModelIndex = QModelIndex | QPersistentModelIndex
_ROW, _TILE = 54, QSize(230, 240)


class CardSummary(NamedTuple):
    """A card in brief. With no `words`, it is missing or still blank."""

    mood: str
    title: str
    words: str
    instead: str


def glances(deck: Deck) -> list[CardSummary]:
    if isinstance(deck, AgeDeck):
        texts = ((card.vibe, *card.prompts) if card.is_end else (card.prompt, *card.questions) for card in deck.cards)
        return [
            CardSummary(
                card.tone, f"{card.tone.title()} · {card.verb}", "\n• ".join(filter(None, words)), "No words yet"
            )
            for card, words in zip(deck.cards, texts, strict=True)
        ]
    return [
        CardSummary(
            face.season,
            f"{face.season} · {face.rank} {SYMBOLS[face.suit]}",
            "\n— or —\n".join(option.text for option in deck.entry(face).options if option.text),
            "Read from the booklet",
        )
        for face in FACES
    ]


class _Model(QAbstractListModel):
    cards: Sequence[CardSummary] = ()

    def rowCount(self, parent: ModelIndex | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.cards)

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if index.isValid() and role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            card = self.cards[index.row()]
            return f"{card.title}: {card.words or card.instead}"
        return None


class CardList(QListView):
    picked = Signal(int)

    def __init__(self, *, tiles: bool = False) -> None:
        super().__init__()
        scroll_by_finger(styled(self))
        self._model, self._tiles = _Model(self), tiles
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName("Cards")
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(24)
        if tiles:
            self.setFlow(QListView.Flow.LeftToRight)
            self.setWrapping(True)
            self.setResizeMode(QListView.ResizeMode.Adjust)
        self.selectionModel().currentChanged.connect(self._say_picked)

    @property
    def cards(self) -> Sequence[CardSummary]:
        return self._model.cards

    def show_cards(self, cards: Sequence[CardSummary]) -> None:
        """Keeps its place, unless the number of cards has changed."""
        if len(cards) == len(self.cards):
            self._model.cards = cards
            self.viewport().update()
        else:
            self._model.beginResetModel()
            self._model.cards = cards
            self._model.endResetModel()

    def go_to(self, place: int) -> None:
        self.setCurrentIndex(self._model.index(place))

    def keep_only(self, words: str) -> None:
        for place, card in enumerate(self.cards):
            text = f"{card.title} {card.words}".casefold()
            self.setRowHidden(place, not all(word in text for word in words.casefold().split()))

    def _say_picked(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked.emit(index.row())

    def item_size(self) -> QSize:
        if not self._tiles:
            return QSize(100, _ROW)
        room = self.width() - 20
        return QSize(room // max(1, room // _TILE.width()), _TILE.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()


class _Painter(QStyledItemDelegate):
    def __init__(self, view: CardList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return self._view.item_size()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        card, rect = self._view.cards[index.row()], QRectF(option.rect)
        painter.save()
        if self._view.isWrapping():
            _paint_tile(painter, rect.adjusted(4, 4, -4, -4), card)
        else:
            _paint_row(painter, rect.adjusted(0, 1, -2, -1), card, option.state)
        painter.restore()


def _paint_row(painter: QPainter, rect: QRectF, card: CardSummary, state: QStyle.StateFlag) -> None:
    c = colours()
    _, fill, symbol = mood_look(card.mood)
    chosen, under = bool(state & QStyle.StateFlag.State_Selected), bool(state & QStyle.StateFlag.State_MouseOver)
    paint_panel(painter, rect, c.hover if under else c.raised if chosen else "", c.accent if chosen else "")
    chip = QRectF(rect.left() + 8, rect.center().y() - 18, 28, 36)
    paint_panel(painter, chip, fill, radius=4)
    paint_icon(painter, chip.adjusted(5, 5, -5, -5), symbol, c.on_gold)
    left, room = rect.left() + 46, rect.width() - 52
    title, words = font(SANS, 13, bold=True), font(SERIF, 17, italic=not card.words)
    TextBlock(elided(card.title, title, room), title, 4000).paint(painter, left, rect.top() + 7, c.muted)
    line = elided(card.words[:200] or card.instead, words, room)
    TextBlock(line, words, 4000).paint(painter, left, rect.top() + 24, c.text if card.words else c.muted)


def _paint_tile(painter: QPainter, rect: QRectF, card: CardSummary) -> None:
    c = colours()
    ink, edge, symbol = mood_look(card.mood)
    if card.words:
        paint_panel(painter, rect, c.card)
        paint_panel(painter, rect.adjusted(5, 5, -5, -5), "", edge, 6, 1)
    else:
        ink = c.warning
        paint_panel(painter, rect, "", ink, line=1)
    inner = rect.adjusted(14, 12, -14, -12)
    painter.setClipRect(inner)
    paint_icon(painter, QRectF(inner.left(), inner.top() + 2, 18, 18), symbol, ink)
    title = font(SERIF, 18, bold=True)
    TextBlock(elided(card.title, title, inner.width() - 24), title, 4000).paint(
        painter, inner.left() + 24, inner.top(), ink
    )
    text = card.words[:1200] or f"Missing. {card.instead}."
    words = fitted(text, font(SERIF, 17, italic=not card.words), inner.width(), inner.height() - 28, 11)
    words.paint(painter, inner.left(), inner.top() + 28, c.on_card if card.words else c.muted)
