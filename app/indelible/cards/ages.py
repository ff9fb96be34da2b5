"""The cards of Three Ages."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from indelible.cards.limits import MAX_CARDS, CardText, Tags
from indelible.world.words import Name

Tone = Literal["bright", "twilight", "bleak"]
TONES: tuple[Tone, ...] = ("bright", "twilight", "bleak")
SEED = "Seed"
END_OF_AGE = "End of Age"


class AgeCard(Struct, frozen=True, omit_defaults=True):
    """An ordinary card has a prompt and questions. An End of Age has a Vibe and three prompts."""

    id: Name
    tone: Tone
    verb: Name
    prompt: CardText = ""
    questions: Annotated[tuple[CardText, ...], Meta(max_length=12)] = ()
    vibe: CardText = ""
    prompts: Annotated[tuple[CardText, ...], Meta(max_length=3)] = ()
    tags: Tags = ()

    def __post_init__(self) -> None:
        if self.is_end and len(self.prompts) != 3:
            raise ValueError("an End of Age card needs three prompts")

    @property
    def is_end(self) -> bool:
        return self.verb == END_OF_AGE

    @property
    def is_seed(self) -> bool:
        return self.verb == SEED


class AgeDeck(Struct, frozen=True, tag_field="game", tag="three-ages"):
    name: Name
    cards: Annotated[tuple[AgeCard, ...], Meta(max_length=MAX_CARDS)]
    credit: CardText = ""
    version: int = 1
