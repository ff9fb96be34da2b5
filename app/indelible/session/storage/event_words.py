"""Finds and replaces the words in any event, by the types of its fields."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, inspect
from msgspec.structs import astuple, replace

from indelible.session.storage.rows import TimedEvent

T = TypeVar("T")

# The text fields that nobody types. Every other one counts as words, so a new event is covered without being listed.
IDENTIFIERS = frozenset(
    {
        "AgeCardDrawn.card",
        "ChapterBegan.chapter",
        "DeedUndone.kind",
        "InkDried.role",
        "MarkPlaced.role",
        "NoteDropped.key",
        "ProjectStarted.topic",
        "StepTaken.step",
        "Stroke.stamp",
        "VeilMark.notes",
        "VeilNote.key",
        "WriteNote.key",
    }
)
_PLACEHOLDER = re.compile(r"\[removed [0-9]+\]")


def placeholder(number: int) -> str:
    """What stands in a file for words that were removed from it."""
    return f"[removed {number}]"


def is_placeholder(text: str) -> bool:
    return _PLACEHOLDER.fullmatch(text) is not None


def words_in(value: object) -> list[str]:
    """Each text in an event, or in any part of one, in the order of its fields."""
    if isinstance(value, Struct):
        return [text for field in _word_fields(type(value)) for text in words_in(getattr(value, field))]
    if isinstance(value, dict):
        return words_in(tuple(value.items()))
    if isinstance(value, tuple | list | frozenset):
        return [text for part in value for text in words_in(part)]
    return [value] if isinstance(value, str) else []


def reworded(value: T, change: Callable[[str], str]) -> T:
    """An event, or any part of one, with each text put through `change`. What does not change is shared."""
    texts = words_in(value)
    return _rebuilt(value, change) if any(change(text) != text for text in texts) else value


def _rebuilt(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return change(value)
    if isinstance(value, Struct):
        return replace(value, **{field: reworded(getattr(value, field), change) for field in _word_fields(type(value))})
    parts = [reworded(part, change) for part in (value.items() if isinstance(value, dict) else value)]
    return getattr(value, "_make", type(value))(parts)


def same_but_for_removed_words(one: TimedEvent, other: TimedEvent) -> bool:
    """Whether two events are equal, or differ only where either has a placeholder."""
    if one == other:
        return True
    if one.time != other.time or reworded(one.event, _blank) != reworded(other.event, _blank):
        return False
    pairs = zip(words_in(one.event), words_in(other.event), strict=False)
    return all(ours == theirs or is_placeholder(ours) or is_placeholder(theirs) for ours, theirs in pairs)


def _blank(text: str) -> str:
    return text and placeholder(0)


@cache
def _word_fields(kind: type[Struct]) -> tuple[str, ...]:
    described = inspect.type_info(kind)
    assert isinstance(described, inspect.StructType)
    return tuple(field.name for field in _free_fields(described) if _can_hold_words(field.type))


def _free_fields(struct: inspect.StructType) -> list[inspect.Field]:
    return [field for field in struct.fields if f"{struct.cls.__name__}.{field.name}" not in IDENTIFIERS]


def _can_hold_words(described: object, inside: tuple[type, ...] = ()) -> bool:
    """A choice among fixed texts, such as a pen, cannot. `inside` stops the search in a type that contains itself."""
    if isinstance(described, inspect.StructType):
        fields = [] if described.cls in inside else _free_fields(described)
        return any(_can_hold_words(field, (*inside, described.cls)) for field in fields)
    if isinstance(described, inspect.StrType | inspect.AnyType):
        return True
    if isinstance(described, inspect.Type | inspect.Field):
        described = astuple(described)
    return isinstance(described, tuple) and any(_can_hold_words(part, inside) for part in described)
