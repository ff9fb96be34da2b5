"""Says where in the history a topic's facts were told, for the formats that link to it."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from indelible.book.book import Book
from indelible.book.chapters import Passage
from indelible.book.topics import Fact


class Run(NamedTuple):
    """Facts that follow one another, and come from one passage or from none."""

    passage: Passage | None
    # The words that link to the passage, such as "Spring, week 3".
    when: str
    facts: list[Fact]


class Datelines:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._chapters = {passage.key: n for n, chapter in enumerate(book.chapters) for passage in chapter.passages}

    def chapter_of(self, passage: Passage) -> int:
        """The position in the book of its chapter."""
        return self._chapters[passage.key]

    def runs(self, facts: Iterable[Fact]) -> list[Run]:
        return [self._run(*run) for _, run in groupby(facts, lambda fact: fact.passage and fact.passage.key)]

    def _run(self, first: Fact, *rest: Fact) -> Run:
        if not first.passage:
            return Run(None, "", [first, *rest])
        if first.kind == "fact" and first.label:
            # Its label is a date already.
            return Run(first.passage, first.label, [first._replace(label=""), *rest])
        chapter = self._book.chapters[self.chapter_of(first.passage)]
        when = (
            f"{chapter.name}, {first.passage.heading.lower()}"
            if len(chapter.passages) > 1 or first.passage.is_turn
            else chapter.name
        )
        return Run(first.passage, when, [first, *rest])
