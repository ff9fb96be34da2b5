"""Finds the lines of typed text that name a playing card or a season."""

import re
from collections import Counter
from typing import Literal, NamedTuple

from indelible.cards.oracle import RANKS
from indelible.cards.reading.labels import CardLabel, hint_in, playing_card
from indelible.cards.reading.lines import TextLine
from indelible.cards.reading.report import check_card_count
from indelible.cards.reading.wording import ends_sentence, is_or

_BREAK = re.compile(r" ?[:.)\]|=,] | [-–—]+ |[–—:]")
# "A spring" and "Two hearts" start sentences too. They name cards only in a file that has, say, "Jack hearts".
_COUNTED_SUIT = re.compile(r"(?:(A|One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten)(?! \w+(?::|$))|\w+) [a-z]{4}")
# Numbered choices look like this many ranks at most.
_FEW_RANKS = 4
# How a line names its card, most reliable first: "7♥", "7♥ A bell rings.", "7. A bell rings.", "7 A bell rings."
_StartForm = Literal["alone", "face first", "rank first", "rank run on"]


class CardStart(NamedTuple):
    label: CardLabel
    form: _StartForm
    rest: str = ""


def card_start(line: TextLine) -> CardStart | None:
    """How this line would name a card or a season, if it does."""
    if line.key and not line.has_label_key:
        return None
    if label := playing_card(line.text):
        return CardStart(label, "alone")
    return _before_separator(line) or _face_run_on(line.text) or _rank_run_on(line.text)


def _before_separator(line: TextLine) -> CardStart | None:
    """Reads "7♥: A bell rings." or "7. A bell rings."."""
    texts = [line.text]
    if line.bullet[:-1].strip("(").isalnum():  # A bullet such as "7." may be the rank.
        texts.append(f"{line.bullet} {line.text}")
    for text in texts:
        for separator in reversed(list(_BREAK.finditer(text[:40]))):
            label = playing_card(text[: separator.start()])
            if label and label.rank:
                return CardStart(label, "face first" if label.suit else "rank first", text[separator.end() :].strip())
    return None


def _face_run_on(text: str) -> CardStart | None:
    """Reads "7♥ A bell rings."."""
    words = text.split(" ", 4)
    has_symbol = re.search(r"[♠-♧❤]", text[:5])
    for count in (1, 2, 3):
        label, rest = playing_card(" ".join(words[:count])), " ".join(words[count:])
        if label and label.face and _is_surely_a_card(text, count) and (has_symbol or not rest[:1].islower()):
            return CardStart(label, "face first", rest)
    return None


def _is_surely_a_card(text: str, word_count: int) -> bool:
    """Tells "AS", "7h", "Spring 7" and "Ace of Spades" from the starts of "As the snow falls" and "A winter storm"."""
    first = text.partition(" ")[0]
    if not first.isalpha() or word_count == 3:
        return True
    if word_count == 2:
        return bool(hint_in(first).suit)
    return first.isupper() and not text.isupper()


def _rank_run_on(text: str) -> CardStart | None:
    """Reads "7 A bell rings."."""
    first, _, rest = text.partition(" ")
    label = playing_card(first)
    return CardStart(label, "rank run on", rest.strip()) if label and label.rank and not label.suit else None


def card_starts(lines: list[TextLine]) -> dict[int, CardStart]:
    """The starts by index of line. Only the file's usual form counts, so "A kettle" or "2." may begin a choice."""
    starts = _possible_starts(lines)
    forms = _usual_forms(list(starts.values()))
    margin = min((lines[index].indent for index, start in starts.items() if start.rest), default=0)
    kept = {}
    last = -1
    for index, start in starts.items():
        position = RANKS.index(start.label.rank) if start.label.rank else -1
        is_out_of_turn = start.form == "rank run on" and position != last + 1
        is_nested = start.form == "rank first" and lines[index].indent > margin + 1
        if start.form in forms and not (is_out_of_turn or is_nested):
            kept[index], last = start, position
    return kept


def _possible_starts(lines: list[TextLine]) -> dict[int, CardStart]:
    """Every start by index of line, but for those that are only part of a sentence."""
    starts: dict[int, CardStart] = {}
    faces: list[int] = []
    for index, line in enumerate(lines):
        if not (start := card_start(line)):
            continue
        if start.label.face:
            faces.append(index)
            check_card_count(len(faces))
        is_wrapped = index > 0 and _may_wrap(lines[index - 1], starts.get(index - 1), line)
        if not (is_wrapped and _reads_as_continuation(lines[index - 1], line, start)):
            starts[index] = start
    for index in _counted_suits(lines, faces):
        starts.pop(index, None)
    return starts


def _counted_suits(lines: list[TextLine], faces: list[int]) -> list[int]:
    """Those of the lines at `faces` that only begin a sentence with "A spring" or "Two hearts"."""
    matches = {index: match for index in faces if (match := _COUNTED_SUIT.match(lines[index].text))}
    return list(matches) if all(match[1] for match in matches.values()) else []


def _may_wrap(above: TextLine, start_above: CardStart | None, line: TextLine) -> bool:
    """Whether the line above leaves a sentence open, and nothing sets this line apart from it."""
    if line.after_gap or line.heading or line.bullet or line.key:
        return False
    is_only_a_label = above.heading or above.has_label_key or (start_above and not start_above.rest)
    return not is_only_a_label and not ends_sentence(above.text)


def _reads_as_continuation(above: TextLine, line: TextLine, start: CardStart) -> bool:
    """Whether the line's words carry on a sentence, as "winter." does."""
    if start.rest:
        return not start.label.face or line.text[0].islower() or is_or(above.text)
    if line.text.endswith((".", "?", "!", ",", ";")):
        return True
    return line.text.islower() and len(line.text) > 1 and not above.text.islower() and not start.label.face


def _usual_forms(starts: list[CardStart]) -> set[_StartForm]:
    """The reliable forms, and one of the others if the file depends on it."""
    forms: set[_StartForm] = {"alone", "face first"}
    counts = Counter(start.form for start in starts if start.label.rank)
    reliable = counts["alone"] + counts["face first"]
    leading_ranks = {start.label.rank for start in starts if start.form == "rank first"}
    if reliable and len(leading_ranks) <= max(reliable, _FEW_RANKS):
        return forms
    all_ranks = {start.label.rank for start in starts}
    forms.add("rank run on" if len(leading_ranks) < 2 and len(all_ranks) > _FEW_RANKS else "rank first")
    return forms
