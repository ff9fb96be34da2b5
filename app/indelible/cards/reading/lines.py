"""Splits plain text and Markdown into lines, each with its bullet, indent and key."""

import re
from typing import NamedTuple

from indelible.cards.reading.headers import LABEL_ROLES, TEXT_ROLES, ColumnHeader, Role, header_of
from indelible.cards.reading.labels import known_verb, label_of
from indelible.cards.reading.wording import BULLET, ends_sentence, is_or, plain

_RULE = re.compile(r"[-=_*~#—─ ]{3,}")
_HEADING = re.compile(r"#{1,6}(?!\d)\s*(.*)|(?:\*\*|__)([^*_]+)(?:\*\*|__):?|=+ ?([^=]+)=+|\[([^\[\]]+)\]")
_LIST_COMMA = re.compile(r"""[.?!]["']?,\s*$""")
_KEYED = re.compile(r"([\w #]{1,30}?) ?[:=](?: (.*)|$)")


class TextLine(NamedTuple):
    number: int
    text: str  # Without its bullet or key.
    bullet: str = ""
    indent: int = 0
    heading: bool = False
    after_gap: bool = False
    key: ColumnHeader | None = None  # The "Prompt" of "Prompt: Mark a well."

    @property
    def location(self) -> str:
        return f"line {self.number}"


def lines_of(numbered: list[tuple[int, str]]) -> list[TextLine]:
    lines: list[TextLine] = []
    gap = True
    # A list copied out of a program keeps the comma after each sentence.
    if 2 * sum(bool(_LIST_COMMA.search(raw)) for _, raw in numbered) > sum(bool(raw.strip()) for _, raw in numbered):
        numbered = [(number, _unquoted(raw.strip().removesuffix(","))) for number, raw in numbered]
    for number, raw in numbered:
        words = raw.strip().lstrip("> ")
        if not words or _RULE.fullmatch(words):
            if words and lines and not gap and words[0] == "=":
                lines[-1] = lines[-1]._replace(heading=True)
            gap = True
            continue
        indent = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
        for part in _parse_line(words):
            lines.append(part._replace(number=number, indent=indent, after_gap=gap))
            gap = False
    return lines


def _parse_line(words: str) -> list[TextLine]:
    """One line of the file, which is several if it holds an HTML break."""
    bullet = "" if is_or(words) or not (found := BULLET.match(words)) else found[0]
    words = words.removeprefix(bullet)
    heading = words.startswith("#")
    if markup := _HEADING.fullmatch(words):
        words = next(filter(None, markup.groups()), "").rstrip("# ")
        # A sentence in bold is only emphasis.
        heading = heading or (len(words) < 30 and not ends_sentence(words))
    # Bold type or a tab sets a label apart from its text as well as a colon does.
    words = re.sub(r"^\*\*([^*:.]{1,30})\*\* (?=[A-Z\"“])|^([^\t]{1,30})\t+", _with_colon, words)
    first, *rest = plain(words).split("\n")
    keyed = _KEYED.fullmatch(first)
    key = _key(keyed[1]) if keyed else _key(first) if heading else None
    if key and (keyed or key.role in TEXT_ROLES):
        line = TextLine(0, _unquoted(keyed[2] or "") if keyed else "", bullet.strip(), key=key)
    else:
        line = TextLine(0, first, bullet.strip(), heading=bool(markup) and heading and not is_or(first))
    return [each for each in (line, *(TextLine(0, text) for text in rest)) if each.text or each.key]


def _key(words: str) -> ColumnHeader | None:
    """Q, A and Spring 2 could head a column, but on a line they name a card."""
    header = header_of(words)
    known = header.role in (*LABEL_ROLES, *TEXT_ROLES, Role.TAGS)
    return header if known and not label_of(words) and not is_or(words) else None


def _with_colon(found: re.Match[str]) -> str:
    words = found[1] or found[2]
    return f"{words.rstrip(':')}: " if label_of(words) or known_verb(words) else found[0]


def _unquoted(words: str) -> str:
    wrapped = len(words) > 1 and words[0] == words[-1] and words[0] in "\"'"
    return words[1:-1].replace('\\"', '"') if wrapped and words[0] not in words[1:-1].replace('\\"', "") else words
