"""What the name of a column or a key means."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from indelible.cards.reading.labels import LONGEST, UNKNOWN, hint_in, words_of


class Role(Enum):
    """Where a name has words of several roles ("option text"), the first role here wins."""

    EFFECTS = auto()
    TAGS = auto()
    ALTERNATE = auto()
    QUESTION = auto()
    OPTION = auto()
    TEXT = auto()
    VIBE = auto()
    ID = auto()
    SUIT = auto()
    RANK = auto()
    TONE = auto()
    VERB = auto()
    # These may say which card it is, or may be a row number, a title or anything else.
    KIND = auto()
    NUMBER = auto()
    NAME = auto()
    CARD = auto()


# In the order in which they are read on a card, and in which they are trusted.
WORDING = (Role.VIBE, Role.TEXT, Role.OPTION, Role.QUESTION, Role.ALTERNATE)
NAMING = (Role.RANK, Role.SUIT, Role.TONE, Role.VERB, Role.CARD, Role.KIND, Role.NUMBER, Role.NAME, Role.ID)

_WORDS = {
    Role.EFFECTS: "effect mechanic",
    Role.TAGS: "tag cw warning trigger",
    Role.ALTERNATE: "alternate alternative alt or other otherwise else",
    Role.QUESTION: "question q followup follow ask frage pregunta",
    Role.OPTION: "option opt choice either side choix opcion wahl",
    Role.TEXT: "text prompt event description desc body content entry entries wording words mark instruction "
    "happens main primary texte texto ereignis",
    Role.VIBE: "vibe flavour flavor",
    Role.ID: "id uuid index idx key code slug row",
    Role.SUIT: "suit suite season farbe jahreszeit couleur saison palo",
    Role.RANK: "rank value face pip wert rang valeur valor",
    Role.TONE: "tone mood",
    Role.VERB: "verb",
    Role.KIND: "type kind category action",
    Role.NUMBER: "number num no nr week",
    Role.NAME: "name title label",
    Role.CARD: "card karte carte carta",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_ORDINALS = {
    word: place
    for place, words in enumerate(
        ("a i one first st left top", "b ii two second nd right bottom", "c iii three third rd", "d four fourth"), 1
    )
    for word in words.split()
}
_FILLER = {"the", "of", "and", "playing", "oracle", "end", "age", "what", "up", "if", "any", "optional", "indelible"}


class Header(NamedTuple):
    name: str
    role: Role | None = None
    # The 2 of "Option 2" or "Choice B", or 0.
    place: int = 0
    # Several texts may share the cell: "Questions".
    plural: bool = False


@lru_cache(maxsize=1024)
def header_of(name: str) -> Header:
    if name.strip() == "#":
        return Header(name, Role.ID)
    if len(name) > LONGEST or name.rstrip().endswith("?"):
        return Header(name)
    words = words_of(re.sub(r"(?<=[a-z])(?=[A-Z])|\((?!\w\))[^)]*\)", " ", name))
    words = [word for word in words if word not in _FILLER and hint_in(word) == UNKNOWN]
    roles, place, plural = set(), 0, False
    for word in words:
        if word in _ORDINALS or (word.isdecimal() and len(word) < 3):
            place = _ORDINALS.get(word) or int(word)
        elif role := _ROLES.get(word) or _ROLES.get(word.removesuffix("s")):
            roles.add(role)
            plural = plural or word not in _ROLES
        elif word[:-1] in _ROLES and word[-1] in "ab":
            roles.add(_ROLES[word[:-1]])
            place = _ORDINALS[word[-1]]
        else:
            return Header(name)
    if len(roles) > 1 and "or" in words[1:-1]:
        roles.discard(Role.ALTERNATE)  # "Prompt or Vibe"
    if not roles:
        return Header(name, Role.OPTION if place else None, place)
    return Header(name, next(role for role in Role if role in roles), place, plural)
