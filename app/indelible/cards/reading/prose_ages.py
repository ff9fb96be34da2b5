"""Three Ages cards as people type them: a Tone and a Verb, then a prompt and its questions."""

import re

from indelible.cards.ages import END_OF_AGE
from indelible.cards.limits import MAX_CARD_TEXT
from indelible.cards.reading.drafts import CardDraft, CardField
from indelible.cards.reading.headers import LABEL_ROLES, Role, header_of
from indelible.cards.reading.labels import CardLabel, age_card, hint_in, known_verb, verb_of
from indelible.cards.reading.lines import TextLine
from indelible.cards.reading.report import Findings
from indelible.cards.reading.wording import ends_sentence, is_question

_BREAK = re.compile(r"[:.)\]|,] | [-–—/]+ ")
_SENTENCE_START = re.compile(r"(?:Who|Whose|What|Why|How|Where|When|Which|Mark)\b")
_SHORT_KEY = re.compile(r"Q ?\d? ?[:.)–—-] ", re.I)
_MARK = re.compile(r"mark\b", re.I)
_FEW_WORDS = re.compile(r"[^\W\d_][\w’'-]*(?: [\w’'-]+){0,3}:?")


def read_ages(lines: list[TextLine], context: CardLabel, findings: Findings) -> None:
    heading = CardDraft("", CardLabel(tone=context.tone))
    body: list[TextLine] = []
    verbs_lead = False  # Tones are listed under Verbs, so a new Tone keeps the current Verb.
    for line in lines:
        # In an Oracle a bare Q is the queen, so only here does it introduce a question.
        if not line.key and (short := _SHORT_KEY.match(line.text)):
            line = line._replace(text=line.text[short.end() :], key=header_of("question"))
        label, where = heading.label, findings.at(line.location)
        parsed, rest = _heading_in(line, label, body)
        if _is_misspelt(line):
            _add_cards(heading, body, findings)
            heading, body = CardDraft(where, CardLabel(), unparsed=line.text), []
        elif parsed:
            _add_cards(heading, body, findings)
            if label.tone and label.verb and not body and parsed.tone and parsed.verb:
                findings.add(heading)
            verbs_lead = verbs_lead or not (label.tone or parsed.tone or heading.unparsed)
            label = parsed.filled_from(label) if verbs_lead or not parsed.tone else parsed
            heading = CardDraft(where, label, unparsed="" if parsed.tone else heading.unparsed)
            body = [TextLine(line.number, rest, indent=line.indent)] if rest else []
        elif line.heading or (line.key and line.key.role in LABEL_ROLES):
            _add_cards(heading, body, findings)
            body = []
        elif any(label) or heading.unparsed:
            body.append(line)
        elif ends_sentence(line.text):
            findings.warn(where, "this belongs to no card, so it was left out.")
    _add_cards(heading, body, findings)


def _heading_in(line: TextLine, current: CardLabel, body: list[TextLine]) -> tuple[CardLabel | None, str]:
    """The Tone or Verb that a line gives, and any words after it."""
    text, awaits_text = line.text, current.tone and current.verb and not body
    if line.key:
        if line.key.role not in LABEL_ROLES or not text:
            return None, ""
        named_verb = line.key.role in (Role.VERB, Role.KIND) and not hint_in(text).tone
        return (CardLabel(verb=verb_of(text)) if named_verb else age_card(text)), ""
    mid_sentence = bool(body) and not ends_sentence(body[-1].text) and not line.after_gap and not line.bullet
    if (parsed := age_card(text)) and not is_question(text):
        punctuated = bool(re.search(r"[,:/|(–—·-]", text))
        titled = line.after_gap or text.istitle() or text.isupper() or text.count(" ") < 2
        likely = (punctuated or (titled and not line.bullet and not mid_sentence)) and not _SENTENCE_START.match(text)
        likely = likely and not ends_sentence(text) and not awaits_text
        tone_alone = not parsed.verb and not mid_sentence and not ends_sentence(text)
        likely = likely and not (mid_sentence and text[0].islower())
        if line.heading or tone_alone or likely or known_verb(parsed.verb or ""):
            return parsed, ""
    if (verb := known_verb(text)) and not (mid_sentence and ends_sentence(text)):
        return CardLabel(verb=verb), ""
    for separator in _BREAK.finditer(text[:60]):
        head, rest = text[: separator.start()], text[separator.end() :]
        parsed = age_card(head)
        if parsed and parsed.verb and not mid_sentence and (known_verb(parsed.verb) or _MARK.match(rest)):
            return parsed, rest
        verb_first = not parsed and current.tone and _FEW_WORDS.fullmatch(head) and separator[0] not in (", ", ". ")
        if verb_first and (known_verb(head) or _MARK.match(rest)):
            return CardLabel(verb=verb_of(head)), rest
    if line.heading and (tone := hint_in(text).tone):
        return CardLabel(tone=tone), ""
    stands_out = line.heading or (not awaits_text and not mid_sentence and not line.bullet and text[0].isupper())
    if stands_out and current.tone and _FEW_WORDS.fullmatch(text) and not _SENTENCE_START.match(text):
        return CardLabel(verb=verb_of(text)), ""
    return None, ""


def _is_misspelt(line: TextLine) -> bool:
    """A line that is meant to give a Tone, and gives none of the three."""
    if line.key:
        return line.key.role is Role.TONE and not age_card(line.text)
    found = re.fullmatch(r"(\w+) ?[,:/|–—-] ?([\w ]{3,20})", line.text)
    return bool(found and known_verb(found[2]) and not age_card(line.text))


def _add_cards(heading: CardDraft, body: list[TextLine], findings: Findings) -> None:
    label = heading.label
    for index, items in enumerate(_cards(label, _items(body))):
        headers = [item.key or header_of("question" if number else "text") for number, item in enumerate(items)]
        fields = [CardField(header, item.text) for header, item in zip(headers, items, strict=True)]
        first = findings.at(items[0].location)
        if label.verb or heading.unparsed or any(is_question(item.text) or _MARK.match(item.text) for item in items):
            findings.add(CardDraft(first if index else heading.where or first, label, fields, heading.unparsed))
        else:
            findings.warn(first, "this belongs to no card, so it was left out.")


def _items(body: list[TextLine]) -> list[TextLine]:
    """Prompts and questions, each with its wrapped lines joined."""
    sentences: list[TextLine] = []
    for line in body:
        last = sentences[-1] if sentences else None
        apart = line.bullet or line.key or (line.after_gap and last and last.text)
        if last and not apart and not ends_sentence(last.text) and not (last.text and _SENTENCE_START.match(line.text)):
            sentences[-1] = _continued(last, line)
        else:
            sentences.append(line)
    items: list[TextLine] = []
    for line in filter(lambda line: line.text, sentences):
        last = items[-1] if items else None
        follows = last and not (line.bullet or line.key or line.after_gap or _MARK.match(line.text))
        asks = is_question(line.text) or _SENTENCE_START.match(line.text)
        if last and follows and (last.bullet or not (asks or is_question(last.text))):
            items[-1] = _continued(last, line)
        else:
            items.append(line)
    return items


def _continued(item: TextLine, line: TextLine) -> TextLine:
    """A text that is already too long will be refused, so it need not grow any further."""
    return item if len(item.text) > 2 * MAX_CARD_TEXT else item._replace(text=f"{item.text}\n{line.text}".strip())


def _cards(label: CardLabel, items: list[TextLine]) -> list[list[TextLine]]:
    """One heading may stand over several cards."""
    if label.verb == END_OF_AGE and len(items) % 4 == 0:
        return [items[index : index + 4] for index in range(0, len(items), 4)]
    cards: list[list[TextLine]] = []
    for item in items:
        if not cards or _starts_card(item, cards[-1], ending=label.verb == END_OF_AGE):
            cards.append([])
        cards[-1].append(item)
    return cards


def _starts_card(item: TextLine, card: list[TextLine], *, ending: bool) -> bool:
    level = (item.indent, bool(item.bullet)) <= (card[0].indent, bool(card[0].bullet))
    if ending:
        return level and item.after_gap and len(card) > 1 and not _MARK.match(item.text)
    if item.key:
        return item.key.role is Role.TEXT
    if is_question(item.text) and not _MARK.match(item.text):
        return False
    return level and bool(_MARK.match(item.text) or (len(card) > 1 and (item.after_gap or is_question(card[-1].text))))
