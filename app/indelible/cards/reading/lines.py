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

    @property
    def has_label_key(self) -> bool:
        """Whether the key says which card this is, as in "Rank: 7" or "Tone: Bleak"."""
        return self.key is not None and self.key.role in LABEL_ROLES


def lines_of(numbered: list[tuple[int, str]]) -> list[TextLine]:
    lines: list[TextLine] = []
    gap = True
    for number, raw in _without_list_commas(numbered):
        words = raw.strip().lstrip("> ")
        if not words or _RULE.fullmatch(words):
            if words.startswith("=") and not gap:  # It underlines a heading.
                lines[-1] = lines[-1]._replace(heading=True)
            gap = True
            continue
        indent = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
        for part in _parse_line(words):
            lines.append(part._replace(number=number, indent=indent, after_gap=gap))
            gap = False
    return lines


def _without_list_commas(numbered: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Removes the quotation marks and commas that a list keeps when it is copied out of a program."""
    with_comma = sum(bool(_LIST_COMMA.search(raw)) for _, raw in numbered)
    if 2 * with_comma <= sum(bool(raw.strip()) for _, raw in numbered):
        return numbered
    return [(number, _unquoted(raw.strip().removesuffix(","))) for number, raw in numbered]


def _parse_line(words: str) -> list[TextLine]:
    """One line of the file, which is several if it holds an HTML break."""
    bullet = "" if is_or(words) or not (found := BULLET.match(words)) else found[0]
    words, heading = _without_heading_markup(words.removeprefix(bullet))
    # Bold type or a tab sets a label apart from its text as well as a colon does.
    words = re.sub(r"^\*\*([^*:.]{1,30})\*\* (?=[A-Z\"“])|^([^\t]{1,30})\t+", _with_colon, words)
    first, *rest = plain(words).split("\n")
    line = _with_key(TextLine(0, first, bullet.strip(), heading=heading and not is_or(first)))
    return [each for each in (line, *(TextLine(0, text) for text in rest)) if each.text or each.key]


def _without_heading_markup(words: str) -> tuple[str, bool]:
    """The words inside any markup, and whether it makes them a heading."""
    if not (markup := _HEADING.fullmatch(words)):
        return words, False
    inner = next(filter(None, markup.groups()), "").rstrip("# ")
    # A sentence in bold is only emphasis.
    return inner, words.startswith("#") or (len(inner) < 30 and not ends_sentence(inner))


def _with_key(line: TextLine) -> TextLine:
    """Takes the key out of "Prompt: Mark a well.", or out of a heading such as "Questions"."""
    if keyed := _KEYED.fullmatch(line.text):
        key = _key(keyed[1])
        return line._replace(text=_unquoted(keyed[2] or ""), heading=False, key=key) if key else line
    if line.heading and (key := _key(line.text)) and key.role in TEXT_ROLES:
        return line._replace(text="", heading=False, key=key)
    return line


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
