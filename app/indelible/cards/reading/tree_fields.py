"""Turns the keys and values of one card's object into fields."""

import json
from collections.abc import Iterator

from indelible.cards.notation import BOOKLET_TEXT, NO_EFFECT
from indelible.cards.reading.drafts import CardField
from indelible.cards.reading.headers import TEXT_ROLES, ColumnHeader, Role, header_of
from indelible.cards.reading.values import DataNode, MultiDict, texts_in
from indelible.cards.reading.wording import is_prose


def fields_of(card: MultiDict, *, exact: bool) -> list[tuple[str, CardField]]:
    """The fields of a card and of the objects inside it, each with the card's key that it came from."""
    has_text = any(header_of(key).role in TEXT_ROLES and any(texts_in(value)) for key, value in card.pairs)
    return [
        (key, field)
        for key, value in card.pairs
        for field in _fields_under(header_of(key), value, has_text=has_text, exact=exact)
    ]


def _fields_under(header: ColumnHeader, value: DataNode, *, has_text: bool, exact: bool) -> Iterator[CardField]:
    if isinstance(value, str):
        yield CardField(header, value)
    elif header.role is Role.TAGS:
        yield _tags(header, value)
    elif header.role in TEXT_ROLES:
        yield from _nested_texts(header, value, exact=exact)
    elif objects := _objects_to_open(header, value, has_text=has_text):
        yield from (field for inner in objects for _, field in fields_of(inner, exact=exact))
    else:
        yield CardField(header, " ".join(texts_in(value)))


def _objects_to_open(header: ColumnHeader, value: list[DataNode] | MultiDict, *, has_text: bool) -> list[MultiDict]:
    """The objects whose keys count as the card's own. Those in a list do only if the card lacks its text."""
    if isinstance(value, MultiDict):
        return [value]
    if has_text or header.role is Role.EFFECTS:
        return []
    return [item for item in value if isinstance(item, MultiDict)]


def listed_fields(header: ColumnHeader, items: list[DataNode], *, exact: bool) -> Iterator[CardField]:
    """The fields of a list of choices or questions, numbered in order."""
    for position, item in enumerate(items, 1):
        numbered = header._replace(position=header.position or position, plural=False)
        yield from _choice(numbered, item if isinstance(item, MultiDict) else MultiDict([("text", item)]), exact=exact)


def _nested_texts(header: ColumnHeader, value: list[DataNode] | MultiDict, *, exact: bool) -> Iterator[CardField]:
    if isinstance(value, list):
        return listed_fields(header, value, exact=exact)
    if not header.plural:
        return _choice(header, value, exact=exact)
    named = [(header_of(name), item) for name, item in value.pairs]
    named.sort(key=lambda each: (each[0].role is Role.ALTERNATE, each[0].position))
    return listed_fields(header, [item for _, item in named], exact=exact)


def _choice(header: ColumnHeader, choice: MultiDict, *, exact: bool) -> Iterator[CardField]:
    """The fields of a choice or a question written as an object: its text, and perhaps its effects and tags."""
    words = []
    for key, value in choice.pairs:
        inner = header_of(key)._replace(position=header.position)
        if inner.role in TEXT_ROLES:
            words += texts_in(value)
        elif detail := _effects_or_tags(inner, value, exact=exact):
            yield detail
        elif not words and isinstance(value, str) and is_prose(value):
            words.append(value)
        elif inner.role is not Role.ID:
            yield CardField(ColumnHeader(key), " ".join(texts_in(value)))
    yield CardField(header, " ".join(words) or (BOOKLET_TEXT if exact else ""))


def _effects_or_tags(header: ColumnHeader, value: DataNode, *, exact: bool) -> CardField | None:
    if header.role is Role.EFFECTS and isinstance(value, list):
        lines = (json.dumps(effect.original, default=str) for effect in value if isinstance(effect, MultiDict))
        return CardField(header, "\n".join(lines) or (NO_EFFECT if exact else ""))
    return _tags(header, value) if header.role is Role.TAGS else None


def _tags(header: ColumnHeader, value: DataNode) -> CardField:
    return CardField(header, "".join(f"{tag}\n" for tag in texts_in(value)))
