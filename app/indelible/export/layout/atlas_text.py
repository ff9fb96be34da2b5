"""Sets the book's facts as lines of type. Lengths are in points."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from indelible.book.mentions import Span, Target
from indelible.book.topics import Fact
from indelible.export.layout.columns import Block
from indelible.export.layout.paragraph import Align, Paragraph
from indelible.world.palette import Palette
from indelible.world.stroke import Ink
from indelible.world.words import runs_right_to_left

BODY, SMALL, GAP = 11.0, 9.4, 11.0
INK, FAINT, RULE, LINK = QColor("#2b2118"), QColor("#62574a"), QColor("#c4b79b"), QColor("#6b2f17")
# The space above a paragraph, and above one that follows closely from the last.
_APART, _CLOSE = 4.0, 1.0


class Run(NamedTuple):
    """Some words of a paragraph."""

    text: str
    # None is the paragraph's own.
    colour: QColor | None = None
    # Where they link to.
    anchor: str = ""


def printed(ink: Ink) -> QColor:
    return QColor(Palette("parchment").ink(ink))


def anchor_of(target: Target) -> str:
    return f"{target.kind}-{target.id}"


def paint_rule(painter: QPainter, line: QLineF, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    painter.setPen(QPen(RULE, 0.6, style))
    painter.drawLine(line)


def runs_of(spans: Iterable[Span], colour: QColor | None = LINK) -> list[Run]:
    """Each name links to its entry."""
    return [Run(span.text, colour, anchor_of(span.target)) if span.target else Run(span.text) for span in spans]


def lines_of(
    runs: Sequence[Run],
    size: float,
    measure: float,
    colour: QColor = INK,
    before: float = 0,
    *,
    italic: bool = False,
    right_to_left: bool = False,
) -> list[Block]:
    """A paragraph, of which no single line is left at the foot of a column or at the head of the next."""
    text = "".join(run.text for run in runs)
    align: Align = "right" if right_to_left else "left"
    paragraph = Paragraph(text, size, measure, italic=italic, align=align, right_to_left=right_to_left)
    blocks = [
        Block(
            paragraph.leading,
            [partial(paragraph.paint_line, number=number, x=0, y=0, colour=colour)],
            0 if number else before,
            keep=paragraph.count > 1 and number in (0, paragraph.count - 2),
        )
        for number in range(paragraph.count)
    ]
    for run in runs:
        start, end = paragraph.tint_next(run.text, run.colour)
        for number, box in paragraph.boxes(start, end) if run.anchor else ():
            blocks[number].links.append((box, run.anchor))
    return blocks


def kept(blocks: list[Block]) -> list[Block]:
    """So that they share a column with what follows."""
    for block in blocks:
        block.keep = True
    return blocks


def ruled(blocks: list[Block], measure: float) -> list[Block]:
    """A heading, with a rule under it."""
    last = blocks[-1]
    last.parts.append(partial(paint_rule, line=QLineF(0, last.height + 0.5, measure, last.height + 0.5)))
    last.height += 2
    return kept(blocks)


class FactSetter:
    """`colour` is that of the labels. If `dated`, words end with a link to the turn that they come from."""

    def __init__(self, measure: float, colour: QColor, size: float = BODY, dated: bool = False) -> None:
        self._measure, self._colour, self._size, self._dated = measure, colour, size, dated

    def blocks(self, facts: Sequence[Fact]) -> list[Block]:
        blocks: list[Block] = []
        for _, told in groupby(facts, lambda fact: fact.passage and fact.passage.key):
            together, before = list(told), _APART
            for kind, run in groupby(together, lambda fact: fact.kind):
                alike = list(run)
                if kind == "fact":
                    blocks += self._plain(alike, self._date(alike[-1], together), before)
                    before = _APART / 2
                for fact in alike if kind != "fact" else ():
                    set_out = self._card if kind == "card" else self._said
                    blocks += set_out(fact, self._date(fact, together), before)
                    before = _CLOSE if kind == "card" else _APART
        return blocks

    def _date(self, fact: Fact, together: list[Fact]) -> list[Run]:
        """For the last of a passage's facts, unless one of them says when."""
        if not (self._dated and fact.passage and fact.passage.is_turn and fact is together[-1]):
            return []
        when = fact.passage.heading.lower()
        if any(when in each.sentence.lower() for each in together):
            return []
        return [Run(" "), Run(f"({when})".replace(" ", "\u00a0"), FAINT, fact.passage.key)]

    def _plain(self, facts: list[Fact], date: list[Run], before: float) -> list[Block]:
        """What follows from the map or the rules runs on as one paragraph."""
        runs = [
            run
            for fact in facts
            for run in (Run(" "), *self._lead(fact), *runs_of(fact.spans, None), Run(_stop(fact.sentence)))
        ]
        return lines_of(runs[1:] + date, self._size - 0.6, self._measure, INK, before)

    def _card(self, fact: Fact, date: list[Run], before: float) -> list[Block]:
        return kept(self._paragraphs(runs_of(fact.spans) + date, FAINT, max(before, _APART), italic=True))

    def _said(self, fact: Fact, date: list[Run], before: float) -> list[Block]:
        """A short label runs in. A question has a line to itself, and so has a label that runs the other way."""
        runs, right_to_left = runs_of(fact.spans), runs_right_to_left(fact.text)
        if not runs_right_to_left(fact.text.rpartition("\n")[2]):
            runs += date
        if fact.label and (fact.label.endswith("?") or right_to_left != runs_right_to_left(fact.label)):
            label = self._paragraphs([Run(fact.lead)], self._colour, before, italic=True)
            return kept(label) + self._paragraphs(runs, INK, 0)
        return self._paragraphs(self._lead(fact) + runs, INK, before)

    def _lead(self, fact: Fact) -> list[Run]:
        return [Run(fact.lead + " " * bool(fact.text), self._colour)] if fact.label else []

    def _paragraphs(self, runs: list[Run], colour: QColor, before: float, italic: bool = False) -> list[Block]:
        """Each typed line runs in the direction of its own script."""
        size, blocks = self._size - 0.6 * italic, list[Block]()
        for line in _typed_lines(runs):
            right_to_left = runs_right_to_left("".join(run.text for run in line))
            blocks += lines_of(
                line, size, self._measure, colour, 0 if blocks else before, italic=italic, right_to_left=right_to_left
            )
        return blocks


def _typed_lines(runs: list[Run]) -> Iterator[list[Run]]:
    line: list[Run] = []
    for run in runs:
        *ended, rest = run.text.split("\n")
        for text in ended:
            yield [*line, run._replace(text=text)]
            line = []
        line.append(run._replace(text=rest))
    yield line


def _stop(sentence: str) -> str:
    return "" if sentence.endswith(("?", "!", ".", "…", "。")) else "."
