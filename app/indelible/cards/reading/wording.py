"""Makes the words of a card plain, and splits the texts that share a cell or a line."""

import html
import re
import unicodedata
from contextlib import suppress

from indelible.cards.limits import MAX_CARD_TEXT

_MAX_CLEANED = 20 * MAX_CARD_TEXT  # A longer text will be refused, so cleaning it would waste time.
_WORD = r"""[A-Za-z0-9.,;:?!'"’“”()-]++"""
_ALREADY_PLAIN = re.compile(rf"{_WORD}(?: {_WORD})*+")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]")
_BREAK = re.compile(r"</?(?:br|p|div|hr|ul|ol|h[1-6])(?:\s[^<>]{0,300})?/?>|</li>|\\n|\r\n?|[\v\f\u2028\u2029]", re.I)
_ITEM = re.compile(r"<li(?:\s[^<>]{0,300})?>", re.I)
_TAG = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|font|small|big|sub|sup|mark|code|center)(?:\s+[\w-]+=[^<>]{0,300})?>|\[/?[biu]\]",
    re.I,
)
_ENTITY = re.compile(r"&#?\w{1,10};")
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3}|`)(?=[^\s*_])([^*_`]{1,2000}?)(?<=[^\s\\])\1(?![\w*])")
_LINK = re.compile(r"\[([^\[\]]{1,300})\]\([^()\s]{1,300}\)")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})

BULLET = re.compile(r"(?:[•◦▪‣●○■·\uf0b7]\s*|(?:[-*+–—]|\(?(?:\d{1,2}|[a-fA-F])[.)])\s+)(?=\S)")
_OR_LINE = re.compile(r"[\W_]*(?:or|oder|ou)[\W_]*", re.I)
_OR_PUNCTUATED = r"(?i:or\s?(?:…|\.\.\.|:)|[-–—]+\s?or\s?[-–—]+|[(\[]or[)\]])"
_AFTER_SENTENCE = r"(?:^|(?<=[.?!…”\")]) )"
_OR_WITHIN = re.compile(rf"{_AFTER_SENTENCE}(?:{_OR_PUNCTUATED}|/+ |(?:or|OR) (?=[A-Z](?![A-Z]| [A-Z]{{2}})))| \|+ ")
_OR_UPPERCASE = re.compile(r"(?<=[a-z.?!…”\")]) OR ")
CODE_FRAGMENT = re.compile(r""";;|; ?\}|=>|\{ ?["']?\w+["']?:|</\w+>|["'](?:[)\]][;,]?|,)$|^[|>] """)
_CHOOSE_ONE = re.compile(r"\b(?:choose|pick) one(?: of these| of the following)? ?(?::|…|\.+)", re.I)


def plain(text: str) -> str:
    """Without markup or invisible characters. Line breaks stay, because they may separate two texts."""
    if not text or _ALREADY_PLAIN.fullmatch(text):
        return text
    if len(text) > _MAX_CLEANED:
        return _INVISIBLE.sub("", text)
    if "Ã" in text or "â" in text:
        with suppress(UnicodeError):  # UTF-8 that a spreadsheet once opened as Windows text.
            text = text.encode("cp1252").decode()
    text = _TAG.sub("", _BREAK.sub("\n", _ITEM.sub("\n• ", text)))
    text = _LINK.sub(r"\1", _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text)))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), re.sub(r"\\([*_|#.\[\]!-])", r"\1", text))
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).translate(_LIGATURES)
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def joined(text: str) -> str:
    """Wrapped lines as one. A hyphen at the end of a line stays, since it may belong to the word."""
    return " ".join(re.sub(r"(?<=[a-z]-)\n(?=[a-z])", "", text).split())


def text_of(value: object) -> str:
    """A cell, a parsed value or a file name as text. Lone surrogates are replaced, since they could not be saved."""
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    return text if text.isascii() else text.encode(errors="replace").decode()


def quoted(text: str) -> str:
    """Enough of a text to find it again, for a message."""
    text = " ".join(_INVISIBLE.sub("", text[:200]).split())
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"”’')]»").endswith((".", "?", "!", "…", "。", "？", "！"))


def is_question(text: str) -> bool:
    return text.rstrip("\"”’')]»").endswith(("?", "？"))


def is_prose(text: str) -> bool:
    return text.count(" ") >= 5 or (ends_sentence(text) and len(text) > 12)


def is_or(line: str) -> bool:
    return len(line) < 40 and bool(_OR_LINE.fullmatch(line))


def choices_in(text: str, *, alone: bool, plural: bool = False) -> list[str]:
    """Splits a text at each "or" that stands by itself. Only a card's sole text is searched within its lines."""
    choices = _split_between_lines(text.split("\n"))
    if alone and len(choices) == 1:
        choices = _split_within_line(choices[0])
    choices = [words for choice in choices if (words := re.sub(rf"^{_OR_PUNCTUATED}", "", choice.strip()).strip())]
    if alone and len(choices) == 1:
        return _choose_one_items(text) or (items_in(text) if plural else choices)
    return choices


def _split_between_lines(lines: list[str]) -> list[str]:
    """Splits at each line that is only "or", and at each bullet if the lines are a list."""
    is_list = BULLET.match(lines[0]) and any(map(BULLET.match, lines[1:]))
    parts: list[list[str]] = [[]]
    for line in lines:
        if is_or(line):
            parts.append([])
        elif is_list and (bullet := BULLET.match(line)):
            parts.append([line[bullet.end() :]])
        else:
            parts[-1].append(line)
    return [joined("\n".join(part)) for part in parts if part]


def _split_within_line(text: str) -> list[str]:
    parts = _OR_WITHIN.split(text)
    return parts if len(parts) > 1 or text.isupper() else _OR_UPPERCASE.split(text)


def _choose_one_items(text: str) -> list[str]:
    """The items of a list after "Choose one:", each led by the words before it. Empty if there is no such list."""
    lead_in, *rest = _CHOOSE_ONE.split(text, maxsplit=1)
    items = items_in(rest[0].strip()) if rest else []
    return [joined(f"{lead_in} {item}") for item in items] if len(items) > 1 else []


def items_in(text: str) -> list[str]:
    """Splits a list that was typed into one cell: by lines, bullets, numbers, bars or semicolons."""
    items: list[str] = []
    listed = BULLET.match(text)
    for line in text.split("\n"):
        bullet = BULLET.match(line)
        if items and not bullet and (listed or (line[:1].islower() and not ends_sentence(items[-1]))):
            items[-1] += "\n" + line
        else:
            items.append(line[bullet.end() :] if bullet else line)
    if len(items) == 1:
        items = re.split(r"\||•|(?<=[.?!]) ?(?:;|/ |, |\d[.)] |- )|; (?=[A-Z][a-z])", joined(items[0]))
    return [words for item in items if (words := joined(item))]
