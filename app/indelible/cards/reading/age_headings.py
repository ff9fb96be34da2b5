"""Tells the lines of typed text that give a Tone or a Verb from the words of a Three Ages card."""

import re
from typing import NamedTuple

from indelible.cards.reading.headers import LABEL_ROLES, Role
from indelible.cards.reading.labels import MAX_LABEL, CardLabel, age_card, hint_in, known_verb, verb_of
from indelible.cards.reading.lines import TextLine
from indelible.cards.reading.wording import ends_sentence, is_question

SENTENCE_START = re.compile(r"(?:Who|Whose|What|Why|How|Where|When|Which|Mark)\b")
PROMPT_START = re.compile(r"mark\b", re.I)
_BREAK = re.compile(r"[:.)\]|,] | [-–—/]+ ")
_FEW_WORDS = re.compile(r"[^\W\d_][\w’'-]*(?: [\w’'-]+){0,3}:?")


class AgeHeading(NamedTuple):
    label: CardLabel
    rest: str = ""  # The card's first words, if they share the line.


class _Above(NamedTuple):
    """What the lines above say about the next one."""

    has_tone: bool
    awaits_words: bool  # A card has just been named.
    mid_sentence: bool


def heading_in(line: TextLine, current: CardLabel, body: list[TextLine]) -> AgeHeading | None:
    """The Tone or Verb that a line gives. `current` and `body` are the heading above it and the lines since."""
    if line.key:
        return _keyed_heading(line.key.role, line.text)
    above = _Above(
        has_tone=bool(current.tone),
        awaits_words=bool(current.tone and current.verb and not body),
        mid_sentence=_continues_sentence(line, body),
    )
    return _whole_line_heading(line, above) or _heading_before_words(line.text, above) or _loose_heading(line, above)


def is_misspelt_heading(line: TextLine) -> bool:
    """Whether a line is meant to give a Tone, and gives none of the three."""
    if line.key:
        return line.key.role is Role.TONE and not age_card(line.text)
    found = re.fullmatch(r"(\w+) ?[,:/|–—-] ?([\w ]{3,20})", line.text)
    return bool(found and known_verb(found[2]) and not age_card(line.text))


def _continues_sentence(line: TextLine, body: list[TextLine]) -> bool:
    return bool(body) and not (ends_sentence(body[-1].text) or line.after_gap or line.bullet)


def _keyed_heading(role: Role | None, text: str) -> AgeHeading | None:
    """Reads "Tone: Bleak" or "Verb: Seed"."""
    if role not in LABEL_ROLES or not text:
        return None
    if role in (Role.VERB, Role.KIND) and not hint_in(text).tone:
        return AgeHeading(CardLabel(verb=verb_of(text)))
    label = age_card(text)
    return AgeHeading(label) if label else None


def _whole_line_heading(line: TextLine, above: _Above) -> AgeHeading | None:
    """Reads "Bleak", "Bleak, Seed" or "Seed"."""
    label = age_card(line.text)
    if label and _is_meant_as_label(line, label, above):
        return AgeHeading(label)
    verb = known_verb(line.text)
    if verb and not (above.mid_sentence and ends_sentence(line.text)):
        return AgeHeading(CardLabel(verb=verb))
    return None


def _is_meant_as_label(line: TextLine, label: CardLabel, above: _Above) -> bool:
    """Tells "Twilight, Wander" from words that only hold a Tone, such as "Twilight falls on"."""
    if is_question(line.text):
        return False
    if line.heading or known_verb(label.verb or ""):
        return True
    if ends_sentence(line.text):
        return False
    if not label.verb and not above.mid_sentence:
        return True
    if above.awaits_words or SENTENCE_START.match(line.text):
        return False
    return _is_set_as_title(line, above)


def _is_set_as_title(line: TextLine, above: _Above) -> bool:
    """Whether punctuation, capitals or space set a line apart from running text."""
    text = line.text
    is_punctuated = bool(re.search(r"[,:/|(–—·-]", text))
    if above.mid_sentence:
        return is_punctuated and not text[0].islower()
    stands_out = line.after_gap or text.istitle() or text.isupper() or text.count(" ") < 2
    return is_punctuated or (stands_out and not line.bullet)


def _heading_before_words(text: str, above: _Above) -> AgeHeading | None:
    """Reads "Bleak Seed: Mark a well." or, under a Tone, "Seed: Mark a well."."""
    for separator in _BREAK.finditer(text[:MAX_LABEL]):
        label = _label_before(text[: separator.start()], separator[0], above)
        rest = text[separator.end() :]
        if label and label.verb and (known_verb(label.verb) or PROMPT_START.match(rest)):
            return AgeHeading(label, rest)
    return None


def _label_before(words: str, separator: str, above: _Above) -> CardLabel | None:
    if label := age_card(words):
        return None if above.mid_sentence else label
    if above.has_tone and _FEW_WORDS.fullmatch(words) and separator not in (", ", ". "):
        return CardLabel(verb=verb_of(words))
    return None


def _loose_heading(line: TextLine, above: _Above) -> AgeHeading | None:
    """Reads a title that mentions a Tone or, under a Tone, a Verb of the deck's own."""
    if line.heading and (tone := hint_in(line.text).tone):
        return AgeHeading(CardLabel(tone=tone))
    if above.has_tone and _could_be_verb(line, above):
        return AgeHeading(CardLabel(verb=verb_of(line.text)))
    return None


def _could_be_verb(line: TextLine, above: _Above) -> bool:
    if not _FEW_WORDS.fullmatch(line.text) or SENTENCE_START.match(line.text):
        return False
    is_card_text = above.awaits_words or above.mid_sentence or line.bullet
    return line.heading or (line.text[0].isupper() and not is_card_text)
