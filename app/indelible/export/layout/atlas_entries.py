"""Sets the atlas's entries, each with its pictures: the topics of the present, and the turns. Lengths are in points."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from indelible.book.book import Book
from indelible.book.chapters import Passage
from indelible.book.history import Account
from indelible.book.mentions import Target
from indelible.book.topics import Topic
from indelible.export.layout.atlas_pictures import AtlasPictures
from indelible.export.layout.atlas_text import (
    BODY,
    FAINT,
    GAP,
    INK,
    SMALL,
    FactSetter,
    Run,
    anchor_of,
    kept,
    lines_of,
    printed,
    ruled,
    runs_of,
)
from indelible.export.layout.columns import Block, Entry, beside
from indelible.export.layout.paragraph import Paragraph
from indelible.world.stroke import Box

_BETWEEN_ENTRIES, _BETWEEN_PICTURES = 15.0, 4.0
# The side of the picture of a place that has a story, and of one that has none.
_STORIED, _BARE = 72.0, 48.0
# For one to four pictures beside a turn: the side of each, and how many stand abreast.
_SIDE_PICTURES = ((82.0, 1), (58.0, 1), (54.0, 2), (54.0, 2))
# A plate's height, as a share of its width.
_PLATE = 0.62


class EntrySetter:
    def __init__(self, book: Book, pictures: AtlasPictures, measure: float) -> None:
        self._book, self._pictures, self._measure = book, pictures, measure

    def topic(self, topic: Topic) -> Entry:
        """A place or a person: the name, what it is and its square, and then all that is known."""
        place = self._book.place_named(topic.target)
        side = _STORIED if any(fact.kind != "fact" for fact in topic.facts) else _BARE
        pictured = place if self._pictures.shows_every_place else None
        measure = self._measure - (side + GAP) * bool(pictured)
        blocks = _head(Run(topic.title), 14, self._book.subtitle_of(topic), measure)
        blocks += FactSetter(measure, printed("earth"), BODY - 0.4, dated=True).blocks(topic.facts)
        blocks[0].anchors += [anchor_of(topic.target)] if topic.target else []
        if not pictured:
            return _finished(blocks)
        box = Box(self._measure - side, 0, self._measure, side)
        paint = partial(self._pictures.paint_place, place=pictured, box=box)
        return _finished(beside(blocks, Block(side, [paint], links=[(box, pictured.life[0].passage.key)])))

    def loose_ends(self, topics: list[Topic]) -> Iterator[Entry]:
        """Those of one sort share a heading."""
        facts = FactSetter(self._measure, printed("earth"), BODY - 0.4)
        for about, alike in groupby(topics, lambda topic: topic.about):
            heading = ruled(lines_of([Run(about)], 14, self._measure, printed("rust"), _BETWEEN_ENTRIES), self._measure)
            for topic in alike:
                title = Run(topic.title, anchor=anchor_of(topic.target) if topic.target else "")
                words = facts.blocks(topic.facts)
                for first in words[:1]:
                    first.before = 0.5
                yield [*heading, *kept(lines_of([title], 12.5, self._measure, INK, 5 if heading else 8)), *words]
                heading = []

    def turn(self, account: Account) -> Entry:
        """The words, with small pictures beside them. The chapter's map is the picture of what is no turn."""
        shown = account.places[: len(_SIDE_PICTURES) * account.passage.is_turn]
        side, abreast = _SIDE_PICTURES[max(len(shown) - 1, 0)]
        width = abreast * (side + _BETWEEN_PICTURES) - _BETWEEN_PICTURES
        measure, pictures = self._measure - (width + GAP) * bool(shown), Block(0)
        for count, place in enumerate(shown):
            y, x = (steps * (side + _BETWEEN_PICTURES) for steps in divmod(count, abreast))
            left = self._measure - width + x
            self._add_picture(pictures, account.passage, place, Box(left, y, left + side, y + side))
        return _finished(beside(self._dateline(account.passage, measure) + self._words(account, measure), pictures))

    def plate(self, account: Account) -> Entry:
        """A turn as one or two large pictures, with its few words as a caption."""
        shown, pictures = account.places[: 2 * account.passage.is_turn], Block(0, before=3, keep=True)
        for count, place in enumerate(shown):
            step = (self._measure + _BETWEEN_PICTURES) / len(shown)
            box = Box(count * step, 0, (count + 1) * step - _BETWEEN_PICTURES, _PLATE * self._measure)
            self._add_picture(pictures, account.passage, place, box)
        dateline = self._dateline(account.passage, self._measure)
        return _finished([*dateline, pictures, *self._words(account, self._measure)])

    def _dateline(self, passage: Passage, measure: float) -> list[Block]:
        size = SMALL + 0.6 if passage.is_turn else 14
        blocks = _head(Run(passage.heading, printed(passage.ink)), size, passage.byline, measure)
        blocks[0].anchors.append(passage.key)
        return blocks

    def _words(self, account: Account, measure: float) -> list[Block]:
        headline = kept(lines_of(runs_of(account.headline, None), 14, measure, INK, 2)) if account.headline else []
        return headline + FactSetter(measure, printed(account.passage.ink)).blocks(account.facts)

    def _add_picture(self, pictures: Block, passage: Passage, place: int, box: Box) -> None:
        pictures.parts.append(partial(self._pictures.paint_as_of, passage=passage, place=place, box=box))
        pictures.links.append((box, anchor_of(Target("place", place))))
        pictures.height = box.bottom


def _head(title: Run, size: float, aside: str, measure: float) -> list[Block]:
    """A ruled heading, with a few words at its right."""
    right = Paragraph.fitted(aside, SMALL, 0.7 * measure, italic=True, align="right")
    blocks = lines_of([title], size, measure - right.width - GAP)
    blocks[0].parts.append(partial(right.paint, x=measure - right.measure, y=0.95 * (size - right.size), colour=FAINT))
    return ruled(blocks, measure)


def _finished(blocks: list[Block]) -> Entry:
    blocks[0].before, blocks[-1].keep = _BETWEEN_ENTRIES, False
    return blocks
