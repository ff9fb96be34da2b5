"""Parses JSON and TOML into one kind of tree, forgiving what people and scripts leave in such files."""

import json
import re
import tomllib
from dataclasses import dataclass
from typing import TypeAlias, cast

import msgspec

from indelible.cards.ages import AgeDeck
from indelible.cards.library import VERSION
from indelible.cards.limits import MAX_CARDS
from indelible.cards.oracle import Oracle
from indelible.cards.reading.drafts import TOO_MANY_CARDS
from indelible.refusal import Refusal, require

MAX_DEPTH = 32
_MAX_VALUES = 50 * MAX_CARDS
_TOO_DEEP = f"The file is nested more than {MAX_DEPTH} levels deep, which no deck needs."
_TOO_MANY_VALUES = f"The file has more than {_MAX_VALUES:,} values, and a deck holds at most {MAX_CARDS:,} cards."

_OPENING = re.compile(
    r"""(?:\s++|//[^\n]*+|/\*.*?\*/)*+
    (?:(?:export\ default|(?:export\ )?(?:const|let|var)\ \w+\ ?=|module\.exports\ ?=)\s*)?
    (?=\{|\[\s*(?:[\[{"'\]]|//|\d+\s*,|$))""",
    re.S | re.X,
)
_LOOSE = re.compile(
    r"""("(?:[^"\\]|\\.)*+"?)|'((?:[^'\\\n]|\\.)*+)'|//[^\n]*+|/\*.*?(?:\*/|\Z)|,(?=\s*+[\]}])|(\w++)(\s*+:)?|;\s*+\Z""",
    re.S,
)


@dataclass
class Pairs:
    """An object. Unlike a dict it keeps a repeated key, which is how a doubled card shows."""

    items: list[tuple[str, "Node"]]
    original: object


# Every number is text here, and so is null, which is empty.
Node: TypeAlias = "str | list[Node] | Pairs"


class _Object(dict[str, object]):
    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def is_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def is_toml(text: str) -> bool:
    return bool(re.search(r"^\[\[[\w.]+\]\]", text, re.M) and re.search(r"^\w+ ?= ?[\"'\[]", text, re.M))


def parse_json(text: str) -> object:
    opening = _OPENING.match(text)
    start = opening.end() if opening else 0
    text = "\n" * text.count("\n", 0, start) + text[start:]
    try:
        try:
            return _documents(text)
        except json.JSONDecodeError:
            return _documents(_LOOSE.sub(_tightened, text))
    except json.JSONDecodeError as error:
        raise Refusal(f"The JSON is broken at line {error.lineno}: {error.msg.removesuffix(' at').lower()}.") from error
    except RecursionError as error:
        raise Refusal(_TOO_DEEP) from error
    except ValueError as error:
        raise Refusal("The JSON holds a number that is too long to read.") from error


def _documents(text: str) -> object:
    """One value, or a list if several follow each other, as in JSON Lines."""
    count = 0

    def counted(pairs: list[tuple[str, object]]) -> _Object:
        nonlocal count
        count += 1 + len(pairs)
        require(count <= _MAX_VALUES, _TOO_MANY_VALUES)
        return _Object(pairs)

    decoder, gap = json.JSONDecoder(object_pairs_hook=counted, strict=False), re.compile(r"[\s,]*")
    documents: list[object] = []
    position = 0
    while (found := gap.match(text, position)) and (found.end() < len(text) or not documents):
        document, position = decoder.raw_decode(text, found.end())
        documents.append(document)
        require(len(documents) <= MAX_CARDS, TOO_MANY_CARDS)
    return documents[0] if len(documents) == 1 else documents


def _tightened(found: re.Match[str]) -> str:
    """Drops comments and trailing commas, and puts double quotes on bare keys and single-quoted texts."""
    text, single, word, colon = found.groups()
    if single is not None:
        return '"' + re.sub(r'(?<!\\)"', r'\\"', single.replace("\\'", "'")) + '"'
    if word:
        return f'"{word}"{colon}' if colon else {"None": "null", "True": "true", "False": "false"}.get(word, word)
    return text or "\n" * found[0].count("\n")


def parse_toml(text: str) -> object:
    require(text.count("[[cards]]") <= MAX_CARDS, TOO_MANY_CARDS)
    require(text.count(",") <= _MAX_VALUES, _TOO_MANY_VALUES)
    require(not re.search(rf"""(?:\.(?:[\w-]++|"\w*+")){{{MAX_DEPTH}}}""", text), _TOO_DEEP)
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise Refusal(_TOO_DEEP) from error
    except ValueError as error:
        raise Refusal(f"The TOML is broken: {str(error)[:200]}.") from error


def tree_of(document: object) -> Node:
    count = 0

    def grown(value: object, depth: int) -> Node:
        nonlocal count
        count += 1
        require(depth <= MAX_DEPTH, _TOO_DEEP)
        require(count <= _MAX_VALUES, _TOO_MANY_VALUES)
        if isinstance(value, dict):
            pairs = value.pairs if isinstance(value, _Object) else value.items()
            return Pairs([(_sound(key), grown(item, depth + 1)) for key, item in pairs], value)
        if isinstance(value, list):
            return [grown(item, depth + 1) for item in value]
        if isinstance(value, float) and value.is_integer():
            return str(int(value))
        return "" if value is None or value is False else _sound(str(value))

    return grown(document, 0)


def _sound(text: str) -> str:
    """An escape can spell half a character, which could never be saved."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def is_ours(document: object) -> bool:
    """Whether this is a deck as the library or the bundled files hold it."""
    for kind in (AgeDeck, Oracle):
        try:
            deck = cast(AgeDeck | Oracle, msgspec.convert(document, kind))
        except (msgspec.ValidationError, UnicodeError):
            continue
        require(deck.version <= VERSION, "This deck was saved by a newer Indelible.")
        return True
    return False
