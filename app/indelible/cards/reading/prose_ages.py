"""Three Ages cards as people type them: a Tone and a Verb, then a prompt and its questions."""

import re
from collections.abc import Iterator

from indelible.cards.ages import END_OF_AGE
from indelible.cards.limits import MAX_CARD_TEXT
from indelible.cards.reading.drafts import Draft, Field, Findings, field_of
from indelible.cards.reading.headers import NAMING, Role, header_of
from indelible.cards.reading.labels import Label, age_card, hint_in, known_verb, verb_of
from indelible.cards.reading.lines import Line
from indelible.cards.reading.wording import ends_sentence, is_question

_BREAK = re.compile(r"[:.)\]|,] | [-–—/]+ ")
_FRESH = re.compile(r"(?:Who|Whose|What|Why|How|Where|When|Which|Mark)\b")
_SHORT_KEY = re.compile(r"Q ?\d? ?[:.)–—-] ", re.I)
_MARK = re.compile(r"mark\b", re.I)
_FEW_WORDS = re.compile(r"[^\W\d_][\w’'-]*(?: [\w’'-]+){0,3}:?")


def read_ages(lines: list[Line], context: Label, findings: Findings) -> None:
    heading = Draft("", Label(tone=context.tone))
    body: list[Line] = []
    # Whether Tones are listed under Verbs, so that a Verb outlasts the next Tone.
    verbs_lead = False
    for line in map(_with_short_key, lines):
        label, where = heading.label, findings.at(line.place)
        fresh = bool(label.tone and label.verb and not body)
        said, rest = _opening(line, label, body, fresh=fresh)
        if _is_misspelt(line):
            _add_cards(heading, body, findings)
            heading, body = Draft(where, Label(), unread=line.text), []
        elif said:
            _add_cards(heading, body, findings)
            if fresh and said.tone and said.verb:
                findings.add(heading)
            verbs_lead = verbs_lead or not (label.tone or said.tone or heading.unread)
            unread = "" if said.tone else heading.unread
            heading = Draft(where, said.over(label) if verbs_lead or not said.tone else said, unread=unread)
            body = [Line(line.number, rest, indent=line.indent)] if rest else []
        elif line.heading or (line.key and line.key.role in NAMING):
            _add_cards(heading, body, findings)
            body = []
        elif any(label) or heading.unread:
            body.append(line)
        elif ends_sentence(line.text):
            findings.warn(where, "this belongs to no card, so it was left out.")
    _add_cards(heading, body, findings)


def _with_short_key(line: Line) -> Line:
    """In an Oracle a bare Q is the queen, so only here can it be known for a question."""
    short = None if line.key else _SHORT_KEY.match(line.text)
    return line._replace(text=line.text[short.end() :], key=header_of("question")) if short else line


def _opening(line: Line, current: Label, body: list[Line], *, fresh: bool) -> tuple[Label | None, str]:
    """The Tone or Verb that a line announces, and any words after it. `fresh` is just after both were given."""
    text = line.text
    if line.key:
        if line.key.role not in NAMING or not text:
            return None, ""
        named_verb = line.key.role in (Role.VERB, Role.KIND) and not hint_in(text).tone
        return (Label(verb=verb_of(text)) if named_verb else age_card(text)), ""
    mid_sentence = bool(body) and not ends_sentence(body[-1].text) and not line.after_gap and not line.bullet
    if (said := age_card(text)) and not is_question(text):
        if said.verb and known_verb(said.verb):
            return said, ""
        parted = bool(re.search(r"[,:/|(–—·-]", text))
        titled = line.after_gap or text.istitle() or text.isupper() or text.count(" ") < 2
        likely = (parted or (titled and not line.bullet and not mid_sentence)) and not _FRESH.match(text)
        likely = likely and not ends_sentence(text) and not fresh
        if line.heading or (likely and not (mid_sentence and text[0].islower())):
            return said, ""
        if not said.verb and not mid_sentence and not ends_sentence(text):
            return said, ""
    if (verb := known_verb(text)) and not (mid_sentence and ends_sentence(text)):
        return Label(verb=verb), ""
    for mark in _BREAK.finditer(text[:60]):
        head, rest = text[: mark.start()], text[mark.end() :]
        said = age_card(head)
        if said and said.verb and not mid_sentence and (known_verb(said.verb) or _MARK.match(rest)):
            return said, rest
        verb_first = not said and current.tone and _FEW_WORDS.fullmatch(head) and mark[0] not in (", ", ". ")
        if verb_first and (known_verb(head) or _MARK.match(rest)):
            return Label(verb=verb_of(head)), rest
    if line.heading and (tone := hint_in(text).tone):
        return Label(tone=tone), ""
    stands_out = line.heading or (not fresh and not mid_sentence and not line.bullet and text[0].isupper())
    if stands_out and current.tone and _FEW_WORDS.fullmatch(text) and not _FRESH.match(text):
        return Label(verb=verb_of(text)), ""
    return None, ""


def _is_misspelt(line: Line) -> bool:
    """A line that is meant to give a Tone, and gives none of the three."""
    if line.key:
        return line.key.role is Role.TONE and not age_card(line.text)
    found = re.fullmatch(r"(\w+) ?[,:/|–—-] ?([\w ]{3,20})", line.text)
    return bool(found and known_verb(found[2]) and not age_card(line.text))


def _add_cards(heading: Draft, body: list[Line], findings: Findings) -> None:
    label = heading.label
    for index, items in enumerate(_cards(label, _items(body))):
        roles = [Role.TEXT] + [Role.QUESTION] * (len(items) - 1)
        fields = [
            Field(item.key, item.text) if item.key else field_of(role, item.text)
            for item, role in zip(items, roles, strict=True)
        ]
        first = findings.at(items[0].place)
        if label.verb or heading.unread or any(is_question(item.text) or _MARK.match(item.text) for item in items):
            findings.add(Draft(first if index else heading.where or first, label, fields, heading.unread))
        else:
            findings.warn(first, "this belongs to no card, so it was left out.")


def _items(body: list[Line]) -> list[Line]:
    """Prompts and questions, each with its wrapped lines joined."""
    sentences: list[Line] = []
    for line in body:
        last = sentences[-1] if sentences else None
        apart = line.bullet or line.key or (line.after_gap and last and last.text)
        if last and not apart and not ends_sentence(last.text) and not (last.text and _FRESH.match(line.text)):
            sentences[-1] = _continued(last, line)
        else:
            sentences.append(line)
    items: list[Line] = []
    for line in filter(lambda line: line.text, sentences):
        last = items[-1] if items else None
        follows = last and not (line.bullet or line.key or line.after_gap or _MARK.match(line.text))
        asks = is_question(line.text) or _FRESH.match(line.text)
        if last and follows and (last.bullet or not (asks or is_question(last.text))):
            items[-1] = _continued(last, line)
        else:
            items.append(line)
    return items


def _continued(item: Line, line: Line) -> Line:
    """A text that is already too long will be refused, so it need not grow any further."""
    return item if len(item.text) > 2 * MAX_CARD_TEXT else item._replace(text=f"{item.text}\n{line.text}".strip())


def _cards(label: Label, items: list[Line]) -> Iterator[list[Line]]:
    """One heading may stand over several cards."""
    if label.verb == END_OF_AGE and len(items) % 4 == 0:
        yield from (items[index : index + 4] for index in range(0, len(items), 4))
        return
    card: list[Line] = []
    for item in items:
        if card and _starts_card(item, card, ending=label.verb == END_OF_AGE):
            yield card
            card = []
        card.append(item)
    if card:
        yield card


def _starts_card(item: Line, card: list[Line], *, ending: bool) -> bool:
    level = (item.indent, bool(item.bullet)) <= (card[0].indent, bool(card[0].bullet))
    if ending:
        return level and item.after_gap and len(card) > 1 and not _MARK.match(item.text)
    if item.key:
        return item.key.role is Role.TEXT
    if is_question(item.text) and not _MARK.match(item.text):
        return False
    return level and bool(_MARK.match(item.text) or (len(card) > 1 and (item.after_gap or is_question(card[-1].text))))
