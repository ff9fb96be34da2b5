"""Limits that the decks of both games share."""

from typing import Annotated

from msgspec import Meta

from indelible.world.words import Name

MAX_CARDS = 10_000
MAX_CARD_TEXT = 2_000
MAX_QUESTIONS = 12
MAX_TAGS = 20

CardText = Annotated[str, Meta(max_length=MAX_CARD_TEXT)]
# Content tags (death, illness, hunger…), by which a table screens cards without reading them.
Tags = Annotated[tuple[Name, ...], Meta(max_length=MAX_TAGS)]
