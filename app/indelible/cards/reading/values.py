"""The tree that every data format is parsed into, and the limits on its size."""

from typing import Any, TypeAlias

from indelible.cards.limits import MAX_CARDS
from indelible.cards.reading.wording import text_of
from indelible.refusal import require

MAX_BYTES = 10_000_000
MAX_DEPTH = 32
MAX_VALUES = 50 * MAX_CARDS
TOO_DEEP = f"The file is nested more than {MAX_DEPTH} levels deep, which no deck needs."
TOO_MANY_VALUES = f"The file has more than {MAX_VALUES:,} values, and a deck holds at most {MAX_CARDS:,} cards."


class MultiDict(dict[str, Any]):
    """A parsed object. `pairs` keeps a repeated key, so that a doubled card can be reported."""

    def __init__(self, pairs: list[tuple[str, Any]], original: object = None) -> None:
        super().__init__(pairs)
        self.pairs, self.original = pairs, original


DataNode: TypeAlias = "str | list[DataNode] | MultiDict"


class SizeLimit:
    """Counts values and text as they are expanded, since a few aliases or variables can repeat them without end."""

    _values = _characters = 0

    def count(self, values: int = 1, *, text: str = "", depth: int = 0) -> None:
        self._values += values
        self._characters += len(text)
        require(depth <= MAX_DEPTH, TOO_DEEP)
        require(self._values <= MAX_VALUES, TOO_MANY_VALUES)
        require(self._characters <= MAX_BYTES, "The file repeats its text until it is over 10 MB, too much for a deck.")

    def tree_of(self, value: object, depth: int = 0, key: str = "") -> DataNode:
        """Numbers become text, and null and false become empty text."""
        self.count(text=key + value if isinstance(value, str) else key, depth=depth)
        if isinstance(value, dict):
            pairs = value.pairs if isinstance(value, MultiDict) else value.items()
            return MultiDict([(text_of(name), self.tree_of(item, depth + 1, name)) for name, item in pairs], value)
        if isinstance(value, list):
            return [self.tree_of(item, depth + 1) for item in value]
        return "" if value is None or value is False else text_of(value)


def as_list(node: DataNode) -> list[DataNode]:
    return node if isinstance(node, list) else [node]


def is_flat(node: DataNode) -> bool:
    """Whether a value is a text, or holds only texts."""
    return all(isinstance(child, str) for child in _children(node))


def texts_in(node: DataNode) -> list[str]:
    """Every text inside a value, in order."""
    return [node] if isinstance(node, str) else [text for child in _children(node) for text in texts_in(child)]


def _children(node: DataNode) -> list[DataNode]:
    return [value for _, value in node.pairs] if isinstance(node, MultiDict) else as_list(node)
