"""The Oracle of The Quiet Year: an entry for each playing card."""

from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta, Struct

from indelible.cards.effects import Effects
from indelible.cards.limits import CardText, Tags
from indelible.world.words import Name

Rank = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
Suit = Literal["hearts", "diamonds", "clubs", "spades"]
RANKS: tuple[Rank, ...] = get_args(Rank)
SUITS: tuple[Suit, ...] = get_args(Suit)
SEASONS: dict[Suit, str] = {"hearts": "Spring", "diamonds": "Summer", "clubs": "Autumn", "spades": "Winter"}
SYMBOLS: dict[Suit, str] = {"hearts": "♥", "diamonds": "♦", "clubs": "♣", "spades": "♠"}
MAX_OPTIONS = 6


class Face(NamedTuple):
    """A playing card."""

    rank: Rank
    suit: Suit

    @property
    def season(self) -> str:
        return SEASONS[self.suit]

    def __str__(self) -> str:
        rank = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}.get(self.rank, self.rank)
        return f"{rank} of {self.suit}"


FACES = tuple(Face(rank, suit) for suit in SUITS for rank in RANKS)
KING_OF_SPADES = Face("K", "spades")


class Option(Struct, frozen=True, omit_defaults=True):
    """One choice on a card. With no text, the table reads it from its booklet."""

    text: CardText = ""
    # None until someone has picked them; empty when the choice has no effects.
    effects: Effects | None = None
    tags: Tags = ()


class OracleCard(Struct, frozen=True):
    rank: Rank
    suit: Suit
    options: Annotated[tuple[Option, ...], Meta(min_length=1, max_length=MAX_OPTIONS)]

    @property
    def face(self) -> Face:
        return Face(self.rank, self.suit)


class Oracle(Struct, frozen=True, tag_field="game", tag="quiet-year"):
    name: Name
    cards: Annotated[tuple[OracleCard, ...], Meta(max_length=len(FACES))]
    credit: CardText = ""
    version: int = 1

    def entry(self, face: Face) -> OracleCard:
        """A card that this Oracle lacks falls back to the booklet, where an entry has up to two choices."""
        for card in self.cards:
            if card.face == face:
                return card
        return OracleCard(*face, (Option(),) if face == KING_OF_SPADES else (Option(), Option()))

    def with_entry(self, entry: OracleCard) -> "Oracle":
        cards = [card for card in self.cards if card.face != entry.face] + [entry]
        return Oracle(self.name, tuple(sorted(cards, key=lambda card: FACES.index(card.face))), self.credit)


BOOKLET = Oracle("The published booklet", ())
