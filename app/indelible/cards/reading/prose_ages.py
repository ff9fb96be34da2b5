"""Three Ages cards as people type them: a Tone and a Verb, then a prompt and its questions."""

import re
from collections.abc import Callable, Iterable

from indelible.cards.ages import END_OF_AGE
from indelible.cards.limits import MAX_CARD_TEXT
from indelible.cards.reading.age_headings import (
    PROMPT_START,
    SENTENCE_START,
    AgeHeading,
    heading_in,
    is_misspelt_heading,
)
from indelible.cards.reading.drafts import CardDraft, CardField
from indelible.cards.reading.headers import Role, header_of
from indelible.cards.reading.labels import CardLabel
from indelible.cards.reading.lines import TextLine
from indelible.cards.reading.report import NO_CARD, Findings
from indelible.cards.reading.wording import ends_sentence, is_question

_SHORT_KEY = re.compile(r"Q ?\d? ?[:.)–—-] ", re.I)
_END_OF_AGE_TEXTS = 4  # A Vibe and three prompts.


def read_ages(lines: list[TextLine], context: CardLabel, findings: Findings) -> None:
    reader = _AgesReader(context, findings)
    for line in lines:
        reader.read(_with_question_key(line))
    reader.end_section()


class _AgesReader:
    """Gathers the lines under each heading, and makes cards of them when the next heading comes."""

    def __init__(self, context: CardLabel, findings: Findings) -> None:
        self._findings = findings
        self._heading = CardDraft("", CardLabel(tone=context.tone))
        self._body: list[TextLine] = []
        self._verbs_lead = False  # Tones are listed under Verbs, so a new Tone keeps the current Verb.

    def read(self, line: TextLine) -> None:
        where = self._findings.at(line.location)
        if is_misspelt_heading(line):
            self.end_section()
            self._heading = CardDraft(where, CardLabel(), unparsed=line.text)
        elif heading := heading_in(line, self._heading.label, self._body):
            self._start_section(heading, line)
        elif line.heading or line.has_label_key:
            self.end_section()
        elif any(self._heading.label) or self._heading.unparsed:
            self._body.append(line)
        elif ends_sentence(line.text):
            self._findings.warn(where, NO_CARD)

    def end_section(self) -> None:
        heading = self._heading
        for index, items in enumerate(_cards(heading.label, _items(self._body))):
            where = self._findings.at(items[0].location)
            if not (heading.label.verb or heading.unparsed or any(map(_is_card_text, items))):
                self._findings.warn(where, NO_CARD)
                continue
            if index == 0 and heading.where:
                where = heading.where
            self._findings.add(CardDraft(where, heading.label, _fields(items), heading.unparsed))
        self._body = []

    def _start_section(self, heading: AgeHeading, line: TextLine) -> None:
        previous, label = self._heading, heading.label
        if _is_whole(previous.label) and _is_whole(label) and not self._body:
            self._findings.add(previous)  # It has no words, which is reported later.
        self.end_section()
        if not (previous.label.tone or previous.unparsed or label.tone):
            self._verbs_lead = True
        unparsed = "" if label.tone else previous.unparsed
        if self._verbs_lead or not label.tone:
            label = label.filled_from(previous.label)
        self._heading = CardDraft(self._findings.at(line.location), label, unparsed=unparsed)
        if heading.rest:
            self._body.append(TextLine(line.number, heading.rest, indent=line.indent))


def _with_question_key(line: TextLine) -> TextLine:
    """Takes "Q1:" as the key of a question. `lines_of` cannot, because in an Oracle a bare Q is the queen."""
    if not line.key and (short := _SHORT_KEY.match(line.text)):
        return line._replace(text=line.text[short.end() :], key=header_of("question"))
    return line


def _is_whole(label: CardLabel) -> bool:
    return bool(label.tone and label.verb)


def _is_card_text(item: TextLine) -> bool:
    return is_question(item.text) or bool(PROMPT_START.match(item.text))


def _fields(items: list[TextLine]) -> list[CardField]:
    """Names a card's items. Without keys of their own, the first is the prompt and the rest are questions."""
    return [
        CardField(item.key or header_of("question" if index else "text"), item.text) for index, item in enumerate(items)
    ]


def _items(body: list[TextLine]) -> list[TextLine]:
    """Prompts and questions, each with its wrapped lines joined."""
    sentences = _merged(body, _is_same_sentence)
    return _merged((sentence for sentence in sentences if sentence.text), _is_same_item)


def _merged(lines: Iterable[TextLine], belong_together: Callable[[TextLine, TextLine], bool]) -> list[TextLine]:
    merged: list[TextLine] = []
    for line in lines:
        if not merged or not belong_together(merged[-1], line):
            merged.append(line)
        elif len(merged[-1].text) <= 2 * MAX_CARD_TEXT:  # A longer text will be refused, so it need not grow.
            merged[-1] = merged[-1]._replace(text=f"{merged[-1].text}\n{line.text}".strip())
    return merged


def _is_same_sentence(above: TextLine, line: TextLine) -> bool:
    if line.bullet or line.key:
        return False
    if not above.text:  # A key whose words are on the next line.
        return True
    return not (line.after_gap or ends_sentence(above.text) or SENTENCE_START.match(line.text))


def _is_same_item(above: TextLine, sentence: TextLine) -> bool:
    if sentence.bullet or sentence.key or sentence.after_gap or PROMPT_START.match(sentence.text):
        return False
    if above.bullet:
        return True
    return not (is_question(above.text) or is_question(sentence.text) or SENTENCE_START.match(sentence.text))


def _cards(label: CardLabel, items: list[TextLine]) -> list[list[TextLine]]:
    """Groups the items under one heading into cards."""
    is_end = label.verb == END_OF_AGE
    if is_end and len(items) % _END_OF_AGE_TEXTS == 0:
        return [items[index : index + _END_OF_AGE_TEXTS] for index in range(0, len(items), _END_OF_AGE_TEXTS)]
    starts_card = _starts_end_of_age if is_end else _starts_ordinary_card
    cards: list[list[TextLine]] = []
    for item in items:
        if not cards or starts_card(item, cards[-1]):
            cards.append([])
        cards[-1].append(item)
    return cards


def _starts_end_of_age(item: TextLine, card: list[TextLine]) -> bool:
    return item.after_gap and len(card) > 1 and not _is_nested(item, card[0]) and not PROMPT_START.match(item.text)


def _starts_ordinary_card(item: TextLine, card: list[TextLine]) -> bool:
    if item.key:
        return item.key.role is Role.TEXT
    if _is_nested(item, card[0]):
        return False
    if PROMPT_START.match(item.text):
        return True
    return len(card) > 1 and not is_question(item.text) and (item.after_gap or is_question(card[-1].text))


def _is_nested(item: TextLine, first: TextLine) -> bool:
    return (item.indent, bool(item.bullet)) > (first.indent, bool(first.bullet))
