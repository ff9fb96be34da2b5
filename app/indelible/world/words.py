"""What players type: its limits, which guard commands and stored events alike, and small ways of wording it."""

import unicodedata
from typing import Annotated

from msgspec import Meta

MAX_NAME = 120
MAX_TEXT = 10_000

Name = Annotated[str, Meta(max_length=MAX_NAME)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]

# Spaces, format characters and lone accents take no ink, nor do the Hangul fillers and the blank Braille cell.
_UNSEEN_CATEGORIES = frozenset({"Cc", "Cf", "Me", "Mn", "Zl", "Zp", "Zs"})
_UNSEEN_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\ufffc"


def one_line(text: str) -> str:
    """A name as it is kept: no line breaks, control characters or spare spaces."""
    return " ".join("".join(" " if c < " " or "\x7f" <= c <= "\x9f" else c for c in text).split())


def visible_name(text: str) -> str:
    """A name as it is kept, or nothing if none of it would show."""
    shows = any(unicodedata.category(c) not in _UNSEEN_CATEGORIES and c not in _UNSEEN_LETTERS for c in text)
    return one_line(text) if shows else ""


def runs_right_to_left(text: str) -> bool:
    """Whether the first letter that has a direction runs right to left."""
    return next((way != "L" for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL")), False)


def listed(things: list[str]) -> str:
    """As in a sentence: "North, East and South"."""
    return " and ".join(filter(None, (", ".join(things[:-1]), *things[-1:])))


def excerpt(text: str, letters: int) -> str:
    return text if len(text) <= letters else f"{text[: letters - 1].rstrip()}…"


def count_of(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def folded(text: str) -> str:
    """For matching without regard to case, accents or the shape of an apostrophe."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in plain if not unicodedata.combining(letter))
