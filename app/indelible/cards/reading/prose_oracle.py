"""An Oracle as people type it: a line that names a card, then its choices."""

import re
from collections import Counter
from typing import Literal, NamedTuple

from indelible.cards.oracle import RANKS, Suit
from indelible.cards.reading.drafts import CardDraft, CardField
from indelible.cards.reading.headers import LABEL_ROLES, ColumnHeader, Role, header_of
from indelible.cards.reading.labels import CardLabel, hint_in, playing_card
from indelible.cards.reading.lines import TextLine
from indelible.cards.reading.report import Findings, check_card_count
from indelible.cards.reading.wording import choices_in, ends_sentence, is_or, is_prose, quoted

_BREAK = re.compile(r" ?[:.)\]|=,] | [-–—]+ |[–—:]")
_PAGE = re.compile(r"(?:page )?\d{1,3}(?: ?(?:of|/) ?\d+)?|- \d+ -", re.I)
# "A spring" and "Two hearts" start sentences too. They name cards only in a file that has, say, "Jack hearts".
_COUNTED_SUIT = re.compile(r"(?:(A|One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten)(?! \w+(?::|$))|\w+) [a-z]{4}")
_MISSPELT = re.compile(r"(\w+) of \w+:?|(?:red |black )?jokers?:?", re.I)
# How a line names its card, most reliable first: "7♥", "7♥ A bell rings.", "7. A bell rings.", "7 A bell rings."
_StartForm = Literal["alone", "face first", "rank first", "rank run on"]


class CardStart(NamedTuple):
    label: CardLabel
    form: _StartForm
    rest: str = ""


class _CardLines(NamedTuple):
    draft: CardDraft
    body: list[TextLine]


def card_start(line: TextLine) -> CardStart | None:
    """How this line would name a card or a season, if it does."""
    if line.key and line.key.role not in LABEL_ROLES:
        return None
    if label := playing_card(line.text):
        return CardStart(label, "alone")
    numbered = line.bullet[:-1].strip("(").isalnum()  # A bullet such as "7." may be the rank.
    for text in (line.text, f"{line.bullet} {line.text}") if numbered else (line.text,):
        for separator in reversed(list(_BREAK.finditer(text[:40]))):
            if (label := playing_card(text[: separator.start()])) and label.rank:
                return CardStart(label, "face first" if label.suit else "rank first", text[separator.end() :].strip())
    words = line.text.split(" ", 4)
    for count in (1, 2, 3):
        label, rest = playing_card(" ".join(words[:count])), " ".join(words[count:])
        # "As the snow falls" and "A winter storm" are sentences. "AS", "7h" and "Ace of Spades" are cards.
        certain = not words[0].isalpha() or (count == 1 and words[0].isupper() and not line.text.isupper())
        certain = certain or count == 3 or (count == 2 and bool(hint_in(words[0]).suit))
        if label and label.face and certain and (not rest[:1].islower() or re.search(r"[♠-♧❤]", line.text[:5])):
            return CardStart(label, "face first", rest)
    if (label := playing_card(words[0])) and label.rank and not label.suit:
        return CardStart(label, "rank run on", line.text[len(words[0]) :].strip())
    return None


def read_oracle(lines: list[TextLine], context: CardLabel, findings: Findings) -> None:
    entries = _entries(lines, context, findings)
    check_card_count(len(entries))
    separated = any(line.bullet or line.key or is_or(line.text) for entry in entries for line in entry.body)
    texts = ("\n".join(line.text for line in entry.body) for entry in entries)
    separated = separated or any(len(choices_in(text, alone=True)) > 1 for text in texts)
    wrapped = any(not ends_sentence(line.text) for entry in entries for line in entry.body[:-1])
    for draft, body in entries:
        draft.fields = _choices(body, findings, separated=separated, wrapped=wrapped)
        findings.add(draft)


def _card_starts(lines: list[TextLine]) -> list[CardStart | None]:
    """Keeps only starts in the file's usual form, so that a choice which begins "A kettle" or "2." stays a choice."""
    found: list[CardStart | None] = []
    faces: dict[int, re.Match[str] | None] = {}
    for index, line in enumerate(lines):
        each = card_start(line)
        found.append(None if each and index and _is_continuation(lines[index - 1], found[-1], line, each) else each)
        if each and each.label.face:
            faces[index] = _COUNTED_SUIT.match(line.text)
            check_card_count(len(faces))
    if all(match[1] for match in faces.values() if match):
        found = [None if faces.get(index) else each for index, each in enumerate(found)]
    forms = Counter(each.form for each in found if each and each.label.rank)
    sure = forms["alone"] + forms["face first"]
    ranks = {each.label.rank for each in found if each and each.form == "rank first"}
    allowed = {"alone", "face first"}
    if not sure or len(ranks) > max(sure, 4):
        runs_on = len(ranks) < 2 and len({each.label.rank for each in found if each}) > 4
        allowed.add("rank run on" if runs_on else "rank first")
    margin = min((line.indent for line, each in zip(lines, found, strict=True) if each and each.rest), default=0)
    last = -1
    for index, (line, each) in enumerate(zip(lines, found, strict=True)):
        if each is None:
            continue
        position = RANKS.index(each.label.rank) if each.label.rank else -1
        out_of_turn = each.form == "rank run on" and position != last + 1
        nested = each.form == "rank first" and line.indent > margin + 1
        if each.form not in allowed or out_of_turn or nested:
            found[index] = None
        else:
            last = position
    return found


def _is_continuation(before: TextLine, previous: CardStart | None, line: TextLine, found: CardStart) -> bool:
    """Whether the line only finishes a wrapped sentence, as "winter." may."""
    if line.after_gap or line.heading or line.bullet or line.key or before.heading or ends_sentence(before.text):
        return False
    if (previous and not previous.rest) or (before.key and before.key.role in LABEL_ROLES):
        return False
    if found.rest:
        return not found.label.face or line.text[0].islower() or is_or(before.text)
    lower_word = line.text.islower() and len(line.text) > 1 and not before.text.islower() and not found.label.face
    return line.text.endswith((".", "?", "!", ",", ";")) or lower_word


def _entries(lines: list[TextLine], context: CardLabel, findings: Findings) -> list[_CardLines]:
    starts = _card_starts(lines)
    ranked = [(line, found) for line, found in zip(lines, starts, strict=True) if found and found.label.rank]
    faced = 2 * sum(bool(found.label.suit) for _, found in ranked) > len(ranked)
    courts = [line for line, found in ranked if found.label.rank in ("J", "Q", "K")]
    lettered = any(not re.match(r"\W*\d", line.bullet + line.text) for line in courts)
    # A file that is named for one card need not name it again.
    current = _CardLines(CardDraft(findings.at(""), context), []) if context.face and not ranked else None
    entries = [current] if current else []
    for line, found in zip(lines, starts, strict=True):
        where = findings.at(line.location)
        if _is_page_number(line, found, faced=faced, lettered=lettered):
            findings.warn(where, "this looks like a page number, so it was left out.")
        elif found and found.label.rank:
            body = [TextLine(line.number, found.rest)] if found.rest else []
            current = _CardLines(CardDraft(where, found.label.filled_from(CardLabel(suit=context.suit))), body)
            entries.append(current)
        elif suit := (found.label.suit if found else _season_in_title(line)):
            if current and not current.body and not line.heading:
                current.draft.label = current.draft.label._replace(suit=suit)
            elif suit != context.suit:
                current = None
            context = CardLabel(suit=suit)
        elif ranked and _is_misspelt(line, current):
            current = _CardLines(CardDraft(where, CardLabel(suit=context.suit), unparsed=line.text), [])
            entries.append(current)
        elif line.heading and (not current or current.body):
            current = None
        elif not ranked and context.suit and not context.rank and (not current or _starts_entry(line, current.body)):
            current = _CardLines(CardDraft(where, context), [line._replace(bullet="")])
            entries.append(current)
        elif current and not (line.key and line.key.role in LABEL_ROLES):
            current.body.append(line)
        elif entries or context.suit or ends_sentence(line.text):
            findings.warn(where, "this belongs to no card, so it was left out.")
    return entries


def _is_page_number(line: TextLine, found: CardStart | None, *, faced: bool, lettered: bool) -> bool:
    """A bare number is no rank where cards carry their suit, and 12 is no queen where queens are written Q."""
    if line.key or line.heading or not _PAGE.fullmatch(line.text):
        return False
    return not found or faced or (lettered and found.label.rank in ("A", "J", "Q", "K"))


def _season_in_title(line: TextLine) -> Suit | None:
    """As in "Part two: Summer"."""
    titled = line.heading or (line.after_gap and not ends_sentence(line.text) and re.search(r"[:(–—-]", line.text))
    return hint_in(line.text).suit if titled and not (is_prose(line.text) or line.key or line.bullet) else None


def _is_misspelt(line: TextLine, current: _CardLines | None) -> bool:
    if line.key:
        return line.key.role in (Role.RANK, Role.CARD, Role.SUIT) and bool(line.text)
    if current and not (current.body and ends_sentence(current.body[-1].text)):
        return False
    found = _MISSPELT.fullmatch(line.text)
    return bool(found and (not found[1] or playing_card(found[1])))


def _starts_entry(line: TextLine, body: list[TextLine]) -> bool:
    """Where no ranks are written, each bullet, paragraph or whole line under a season is a card."""
    last, first = body[-1], body[0]
    continues = is_or(line.text) or is_or(last.text) or line.indent > first.indent
    return not continues and (bool(line.bullet) or line.after_gap or ends_sentence(last.text))


def _choices(body: list[TextLine], findings: Findings, *, separated: bool, wrapped: bool) -> list[CardField]:
    """In a file that never separates its choices, each paragraph is one, or each line if none is wrapped."""
    parts: list[tuple[ColumnHeader, list[str]]] = []
    for index, line in enumerate(body):
        where = findings.at(line.location)
        beside_or = is_or(line.text) or (index > 0 and is_or(body[index - 1].text))
        if line.key or line.bullet or not parts:
            parts.append((line.key or header_of("option" if line.bullet else "text"), []))
        elif not separated and (line.after_gap or not wrapped):
            parts.append((header_of("text"), []))
            findings.warn(where, "with no “or” in the file, this was read as another choice of the card above.")
        elif line.after_gap and not beside_or and parts[-1][1] and not re.match(r"(?i)or\b", line.text):
            findings.warn(where, f"{quoted(line.text)} was read as part of the choice above it.")
        parts[-1][1].extend(filter(None, [line.text]))
    return [CardField(header, "\n".join(texts)) for header, texts in parts if texts]
