"""How each passage of the history reads: its headline, then the card, then the answer."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from indelible.book.book import Book
from indelible.book.chapters import DRAWN, Chapter, Passage, Statement
from indelible.book.mentions import Span, Target
from indelible.book.topics import Fact, joined

TITLE = "The history"
# A chapter is told in pictures if no more than this share of its turns have a card's words or the table's.
_FEW_WORDS = 0.25


class Account(NamedTuple):
    passage: Passage
    # What a turn changed or made. It is empty if the turn did neither.
    headline: tuple[Span, ...]
    facts: list[Fact]
    # The places to picture, with those of the headline first.
    places: tuple[int, ...]


def account_of(book: Book, passage: Passage) -> Account:
    headlined = passage.headlined
    answered = {(line.about, line.label) for line in passage.said}
    # A name that leads its own note needs no line of its own.
    lines = [
        line
        for line in passage.lines
        if line not in headlined and not (line.label == DRAWN and (line.about, line.text) in answered)
    ]
    facts = []
    for words, answer in _prompts(book, passage, lines):
        facts += [Fact("", (Span(words),), "card", passage)] * bool(words) + list(_facts(book, passage, answer))
    changed = [line for line in passage.lines if line.kind == "change"]
    places = dict.fromkeys((*(line.link for line in (*headlined, *changed) if line.link), *passage.places))
    return Account(passage, joined([_linked(line)] for line in headlined), facts, tuple(places))


def is_told_in_pictures(chapter: Chapter) -> bool:
    """As a year is that was played from the booklet, with nothing typed."""
    turns = [passage for passage in chapter.passages if passage.is_turn]
    return bool(turns) and sum(bool(turn.text or turn.said) for turn in turns) <= _FEW_WORDS * len(turns)


def _prompts(book: Book, passage: Passage, lines: list[Statement]) -> list[tuple[str, list[Statement]]]:
    """The card's words with the lines that answer them. Each prompt of an End of Age has its own."""
    opening, *prompts = passage.text.split("\n")
    asked: dict[int | None, str] = {
        place: event.asked
        for place in passage.places
        for event in book.places[place].life
        if event.passage is passage and event.asked in prompts
    }
    if not asked:
        return [(passage.text, lines)]
    answers = [(prompt, [line for line in lines if asked.get(line.about) == prompt]) for prompt in prompts]
    return [(opening, []), *answers, ("", [line for line in lines if line.about not in asked])]


def _facts(book: Book, passage: Passage, lines: Sequence[Statement]) -> Iterator[Fact]:
    """Lines from the rules that share a label become one list."""
    for (kind, label), run in groupby(lines, lambda line: (line.kind, line.label)):
        alike = list(run)
        if kind == "said":
            yield from (book.quoted(line, passage) for line in alike)
        elif kind == "change":
            yield from (Fact("", (_linked(line), Span(".")), passage=passage) for line in alike)
        else:
            yield Fact(label, joined([_linked(line)] for line in alike if line.text), passage=passage)


def _linked(line: Statement) -> Span:
    return Span(line.text, Target("place", line.link) if line.link else None)
