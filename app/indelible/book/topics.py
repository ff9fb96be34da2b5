"""The shapes in which the present is worded. A format only sets them."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from indelible.book.chapters import Passage, lead_of
from indelible.book.mentions import Span, Target


class Fact(NamedTuple):
    """One line about a topic."""

    # Such as "Held by", or the question that the words answer. It may be empty.
    label: str
    spans: tuple[Span, ...]
    # "said" is what a player typed, and "card" what a card said. A "fact" follows from the map or the rules.
    kind: Literal["fact", "said", "card"] = "fact"
    # Where the history tells it.
    passage: Passage | None = None

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def lead(self) -> str:
        """The label, ready for the text to follow."""
        return lead_of(self.label, self.text)

    @property
    def sentence(self) -> str:
        return f"{self.lead} {self.text}".strip()


class Topic(NamedTuple):
    """A place, a person, a loose end or a chapter, and what there is to say of it."""

    title: str
    facts: list[Fact]
    # What the title names, if that has an entry of its own.
    target: Target | None = None
    # What sort of thing it is, such as "Town, ruined" or "Faction".
    about: str = ""
    # The places to show for it, each by the number of its first Mark.
    places: tuple[int, ...] = ()


class Section(NamedTuple):
    # Its address.
    key: str
    title: str
    topics: list[Topic]


def joined(parts: Iterable[Iterable[Span]]) -> tuple[Span, ...]:
    """As a list in a sentence: "A, B and C"."""
    *most, last = [tuple(part) for part in parts] or [()]
    commas = [span for part in most for span in (*part, Span(", "))]
    return (*commas[:-1], *[Span(" and ")] * bool(most), *last)
