"""What the name of a column or a key means."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from indelible.cards.reading.labels import MAX_LABEL, by_word, hint_in, words_of


class Role(Enum):
    """Each value lists the words that name the role. In a name with several ("option text"), the first role wins."""

    EFFECTS = "effect mechanic"
    TAGS = "tag cw warning trigger"
    ALTERNATE = "alternate alternative alt or other otherwise else"
    QUESTION = "question q followup follow ask frage pregunta"
    OPTION = "option opt choice either side choix opcion wahl"
    TEXT = (
        "text prompt event description desc body content entry entries wording words mark instruction "
        "happens main texte texto ereignis"
    )
    VIBE = "vibe flavour flavor"
    ID = "id uuid index idx key code slug row"
    SUIT = "suit suite season farbe jahreszeit couleur saison palo"
    RANK = "rank value face pip wert rang valeur valor"
    TONE = "tone mood"
    VERB = "verb"
    # These may say which card it is, or may be a row number, a title or anything else.
    KIND = "type kind category action"
    NUMBER = "number num no nr week"
    NAME = "name title label"
    CARD = "card karte carte carta"


# Text in the order in which it is read on a card, and labels with the most reliable first.
TEXT_ROLES = (Role.VIBE, Role.TEXT, Role.OPTION, Role.QUESTION, Role.ALTERNATE)
LABEL_ROLES = (Role.RANK, Role.SUIT, Role.TONE, Role.VERB, Role.CARD, Role.KIND, Role.NUMBER, Role.NAME, Role.ID)

_ROLES = by_word({role: role.value for role in Role})
_ORDINALS = by_word({1: "a i one first st primary left top", 2: "b ii two second nd secondary right bottom"})
_ORDINALS |= by_word({3: "c iii three third rd tertiary", 4: "d four fourth"})
# After a word for text, these say that the value is about the text: a "prompt title" is a title.
_ABOUT_TEXT = {"name", "title", "label", "id", "key", "number", "type", "kind", "category"}
_IGNORED = {"the", "of", "and", "playing", "oracle", "end", "age", "what", "up", "if", "any", "optional", "indelible"}


class ColumnHeader(NamedTuple):
    name: str
    role: Role | None = None
    position: int = 0  # The 2 of "Option 2" or "Choice B", or 0.
    plural: bool = False  # Several texts may share the cell: "Questions".


@lru_cache(maxsize=1024)
def header_of(name: str) -> ColumnHeader:
    """What a name means. It has a role only if all its words are known."""
    if name.strip() == "#":
        return ColumnHeader(name, Role.ID)
    if len(name) > MAX_LABEL or name.rstrip().endswith("?"):
        return ColumnHeader(name)
    words = _words_in(name)
    roles, position, plural = [], 0, False
    for word in words:
        if not (part := _header_word(word)):
            return ColumnHeader(name)
        roles.append(part.role)
        position, plural = part.position or position, part.plural or plural
    return ColumnHeader(name, _main_role(set(roles), words, position), position, plural)


def _words_in(name: str) -> list[str]:
    """The words of a name, without fillers, seasons, Tones or a remark in brackets."""
    words = words_of(re.sub(r"(?<=[a-z])(?=[A-Z])|\((?!\w\))[^)]*\)", " ", name))
    return [word for word in words if word not in _IGNORED and not any(hint_in(word))]


def _header_word(word: str) -> ColumnHeader | None:
    if word in _ORDINALS:
        return ColumnHeader(word, position=_ORDINALS[word])
    if word.isdecimal() and len(word) < 3:
        return ColumnHeader(word, position=int(word))
    if role := _ROLES.get(word) or _ROLES.get(word.removesuffix("s")):
        return ColumnHeader(word, role, plural=word not in _ROLES)
    if word[:-1] in _ROLES and word[-1] in "ab":
        return ColumnHeader(word, _ROLES[word[:-1]], _ORDINALS[word[-1]])
    return None


def _main_role(roles: set[Role | None], words: list[str], position: int) -> Role | None:
    ranked = [role for role in Role if role in roles]
    if not ranked:
        return Role.OPTION if position else None
    if ranked[0] is Role.ALTERNATE and len(ranked) > 1 and "or" in words[1:-1]:
        return ranked[1]  # "Prompt or Vibe"
    if ranked[0] is Role.TEXT and words[-1] in _ABOUT_TEXT and "or" not in words:
        return _ROLES[words[-1]]
    return ranked[0]
