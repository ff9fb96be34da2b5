"""An Oracle as people type it: a line that names a card, then its choices."""

import re
from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from indelible.cards.limits import MAX_CARDS
from indelible.cards.oracle import RANKS
from indelible.cards.reading.drafts import TOO_MANY_CARDS, Draft, Field, Findings, field_of
from indelible.cards.reading.headers import NAMING, Role
from indelible.cards.reading.labels import Label, hint_in, playing_card
from indelible.cards.reading.lines import Line
from indelible.cards.reading.wording import choices_in, ends_sentence, is_or, is_prose, quoted
from indelible.refusal import require

_BREAK = re.compile(r" ?[:.)\]|=,] | [-–—]+ |[–—:]")
_PAGE = re.compile(r"(?:page )?\d{1,3}(?: ?(?:of|/) ?\d+)?|- \d+ -", re.I)
_MISSPELT = re.compile(r"(\w+) of \w+:?|(?:red |black )?jokers?:?", re.I)


class _Style(Enum):
    """How a line names its card, surest first."""

    ALONE = auto()  # 7♥, or 7 under a season
    FACE_FIRST = auto()  # 7♥ A bell rings.
    RANK_FIRST = auto()  # 7. A bell rings.
    RANK_RUN_ON = auto()  # 7 A bell rings.


class Opening(NamedTuple):
    label: Label
    style: _Style
    rest: str = ""


class _Entry(NamedTuple):
    draft: Draft
    body: list[Line]


def opening(line: Line) -> Opening | None:
    """How this line would name a card or a season, if it does."""
    if line.key and line.key.role not in NAMING:
        return None
    if label := playing_card(line.text):
        return Opening(label, _Style.ALONE)
    for text in (line.text, line.whole):
        for mark in reversed(list(_BREAK.finditer(text[:40]))):
            if (label := playing_card(text[: mark.start()])) and label.rank:
                return Opening(
                    label, _Style.FACE_FIRST if label.suit else _Style.RANK_FIRST, text[mark.end() :].strip()
                )
    words = line.text.split(" ", 4)
    for count in (1, 2, 3):
        label, rest = playing_card(" ".join(words[:count])), " ".join(words[count:])
        # "As the snow falls" and "A winter storm" are sentences. "AS", "7h" and "Ace of Spades" are cards.
        certain = not words[0].isalpha() or (count == 1 and words[0].isupper() and not line.text.isupper())
        certain = certain or count == 3 or (count == 2 and bool(hint_in(words[0]).suit))
        if label and label.face and certain and (not rest[:1].islower() or re.search(r"[♠-♧❤]", line.text[:5])):
            return Opening(label, _Style.FACE_FIRST, rest)
    if (label := playing_card(words[0])) and label.rank and not label.suit:
        return Opening(label, _Style.RANK_RUN_ON, line.text[len(words[0]) :].strip())
    return None


def read_oracle(lines: list[Line], context: Label, findings: Findings) -> None:
    entries = _entries(lines, _openings(lines), context, findings)
    marked = any(_has_marks(entry.body) for entry in entries)
    wrapped = any(not ends_sentence(line.text) for entry in entries for line in entry.body[:-1])
    for draft, body in entries:
        draft.fields = _choices(body, findings, marked=marked, wrapped=wrapped)
        findings.add(draft)


def _openings(lines: list[Line]) -> list[Opening | None]:
    """Keeps the openings in the file's own style, so that a choice which starts "A kettle" or "2." stays a choice."""
    found: list[Opening | None] = []
    faces = 0
    for index, line in enumerate(lines):
        each = opening(line)
        found.append(None if each and index and _runs_on(lines[index - 1], found[-1], line, each) else each)
        faces += bool(each and each.label.face)
        require(faces <= MAX_CARDS, TOO_MANY_CARDS)
    styles = Counter(each.style for each in found if each and each.label.rank)
    sure = styles[_Style.ALONE] + styles[_Style.FACE_FIRST]
    ranks = {each.label.rank for each in found if each and each.style is _Style.RANK_FIRST}
    if sure and len(ranks) <= max(sure, 4):
        allowed = {_Style.ALONE, _Style.FACE_FIRST}
    else:
        allowed = {_Style.ALONE, _Style.FACE_FIRST, _Style.RANK_FIRST if len(ranks) > 1 else _Style.RANK_RUN_ON}
    if _Style.RANK_RUN_ON in allowed and len({each.label.rank for each in found if each}) < 5:
        allowed = allowed - {_Style.RANK_RUN_ON} | {_Style.RANK_FIRST}
    margin = min((line.indent for line, each in zip(lines, found, strict=True) if each and each.rest), default=0)
    last = -1
    for index, (line, each) in enumerate(zip(lines, found, strict=True)):
        if each is None:
            continue
        place = RANKS.index(each.label.rank) if each.label.rank else -1
        out_of_turn = each.style is _Style.RANK_RUN_ON and place != last + 1
        nested = each.style is _Style.RANK_FIRST and line.indent > margin + 1
        if each.style not in allowed or out_of_turn or nested:
            found[index] = None
        else:
            last = place
    return found


def _runs_on(before: Line, opened: Opening | None, line: Line, found: Opening) -> bool:
    """Whether the line only finishes a wrapped sentence, as "winter." may."""
    if line.after_gap or line.heading or line.bullet or line.key or before.heading or ends_sentence(before.text):
        return False
    if (opened and not opened.rest) or (before.key and before.key.role in NAMING):
        return False
    if found.rest:
        return not found.label.face or line.text[0].islower() or is_or(before.text)
    lower_word = line.text.islower() and len(line.text) > 1 and not before.text.islower() and not found.label.face
    return line.text.endswith((".", "?", "!", ",", ";")) or lower_word


def _entries(lines: list[Line], openings: list[Opening | None], context: Label, findings: Findings) -> list[_Entry]:
    ranked = [(line, found) for line, found in zip(lines, openings, strict=True) if found and found.label.rank]
    faced = 2 * sum(bool(found.label.suit) for _, found in ranked) > len(ranked)
    lettered = any(found.label.rank in ("J", "Q", "K") and not line.whole[0].isdecimal() for line, found in ranked)
    # A file that is named for one card need not name it again.
    current = _Entry(Draft(findings.at(""), context), []) if context.face and not ranked else None
    entries = [current] if current else []
    for line, found in zip(lines, openings, strict=True):
        where = findings.at(line.place)
        if _is_page_number(line, found, faced=faced, lettered=lettered):
            findings.warn(where, "this looks like a page number, so it was left out.")
        elif found and found.label.rank:
            current = _Entry(Draft(where, found.label.over(Label(suit=context.suit))), [])
            entries.append(current)
            require(len(entries) <= MAX_CARDS, TOO_MANY_CARDS)
            if found.rest:
                current.body.append(Line(line.number, found.rest))
        elif suit := (found.label.suit if found else _titled(line).suit):
            if current and not current.body and not line.heading:
                current.draft.label = current.draft.label._replace(suit=suit)
            elif suit != context.suit:
                current = None
            context = Label(suit=suit)
        elif ranked and _is_misspelt(line, current):
            current = _Entry(Draft(where, Label(suit=context.suit), unread=line.text), [])
            entries.append(current)
        elif line.heading and (not current or current.body):
            current = None
        elif not ranked and context.suit and not context.rank and _starts_entry(line, current):
            current = _Entry(Draft(where, context), [line._replace(bullet="")])
            entries.append(current)
            require(len(entries) <= MAX_CARDS, TOO_MANY_CARDS)
        elif current and not (line.key and line.key.role in NAMING):
            current.body.append(line)
        elif entries or context.suit or ends_sentence(line.text):
            findings.warn(where, "this belongs to no card, so it was left out.")
    return entries


def _is_page_number(line: Line, found: Opening | None, *, faced: bool, lettered: bool) -> bool:
    """A bare number is no rank where cards carry their suit, and 12 is no queen where queens are written Q."""
    if line.key or line.heading or not _PAGE.fullmatch(line.text):
        return False
    return not found or faced or (lettered and found.label.rank in ("A", "J", "Q", "K"))


def _titled(line: Line) -> Label:
    """The season in a title such as "Part two: Summer"."""
    titled = line.heading or (
        line.after_gap and not ends_sentence(line.text) and bool(re.search(r"[:(–—-]", line.text))
    )
    return hint_in(line.text) if titled and not is_prose(line.text) and not line.key and not line.bullet else Label()


def _is_misspelt(line: Line, current: _Entry | None) -> bool:
    if line.key:
        return line.key.role in (Role.RANK, Role.CARD, Role.SUIT) and bool(line.text)
    if current and not (current.body and ends_sentence(current.body[-1].text)):
        return False
    found = _MISSPELT.fullmatch(line.text)
    return bool(found and (not found[1] or playing_card(found[1])))


def _starts_entry(line: Line, current: _Entry | None) -> bool:
    """Where no ranks are written, each bullet, paragraph or whole line under a season is a card."""
    if current is None:
        return True
    last = current.body[-1]
    if is_or(line.text) or is_or(last.text) or line.indent > current.body[0].indent:
        return False
    return bool(line.bullet) or line.after_gap or ends_sentence(last.text)


def _has_marks(body: list[Line]) -> bool:
    if any(line.bullet or line.key or is_or(line.text) for line in body):
        return True
    return len(choices_in("\n".join(line.text for line in body), alone=True)) > 1


def _choices(body: list[Line], findings: Findings, *, marked: bool, wrapped: bool) -> list[Field]:
    """In a file that never marks its choices, each paragraph is one, or each line if none is wrapped."""
    parts: list[tuple[Field, list[str]]] = []
    for index, line in enumerate(body):
        where = findings.at(line.place)
        beside_or = is_or(line.text) or (index > 0 and is_or(body[index - 1].text))
        if line.key:
            parts.append((Field(line.key, ""), []))
        elif line.bullet or not parts:
            parts.append((field_of(Role.OPTION if line.bullet else Role.TEXT, ""), []))
        elif not marked and (line.after_gap or not wrapped):
            parts.append((field_of(Role.TEXT, ""), []))
            findings.warn(where, "with no “or” in the file, this was read as another choice of the card above.")
        elif line.after_gap and not beside_or and parts[-1][1] and not re.match(r"(?i)or\b", line.text):
            findings.warn(where, f"{quoted(line.text)} was read as part of the choice above it.")
        parts[-1][1].extend(filter(None, [line.text]))
    return [Field(field.header, "\n".join(texts)) for field, texts in parts if texts]
