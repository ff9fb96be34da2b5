"""An Oracle as people type it: a line that names a card, then its choices."""

import re
from typing import NamedTuple

from indelible.cards.oracle import Suit
from indelible.cards.reading.card_starts import CardStart, card_starts
from indelible.cards.reading.drafts import CardDraft, CardField
from indelible.cards.reading.headers import ColumnHeader, Role, header_of
from indelible.cards.reading.labels import CardLabel, hint_in, is_french_ace, playing_card
from indelible.cards.reading.lines import TextLine
from indelible.cards.reading.report import NO_CARD, Findings, check_card_count
from indelible.cards.reading.wording import choices_in, ends_sentence, is_or, is_prose, quoted

_PAGE = re.compile(r"(?:page )?\d{1,3}(?: ?(?:of|/) ?\d+)?|- \d+ -", re.I)
_MISSPELT = re.compile(r"(\w+) of \w+:?|(?:red |black )?jokers?:?", re.I)


class _Entry(NamedTuple):
    draft: CardDraft
    body: list[TextLine]


class _Naming(NamedTuple):
    """How a file names its cards."""

    has_ranks: bool
    has_suits: bool  # Most cards carry their own suit.
    has_letters: bool  # A queen is Q or Queen, and not 12.


def read_oracle(lines: list[TextLine], context: CardLabel, findings: Findings) -> None:
    starts = card_starts(lines)
    reader = _EntryReader(_naming(lines, starts), context, findings)
    for index, line in enumerate(lines):
        reader.read(line, starts.get(index))
    entries = reader.entries
    check_card_count(len(entries))
    separated = any(_separates_choices(entry.body) for entry in entries)
    wrapped = any(not ends_sentence(line.text) for entry in entries for line in entry.body[:-1])
    for draft, body in entries:
        draft.fields = _choices(body, findings, separated=separated, wrapped=wrapped)
        findings.add(draft)


def _naming(lines: list[TextLine], starts: dict[int, CardStart]) -> _Naming:
    ranked = [(lines[index], start.label) for index, start in starts.items() if start.label.rank]
    courts = [line for line, label in ranked if label.rank in ("J", "Q", "K")]
    return _Naming(
        has_ranks=bool(ranked),
        has_suits=2 * sum(bool(label.suit) for _, label in ranked) > len(ranked),
        has_letters=any(not re.match(r"\W*\d", line.bullet + line.text) for line in courts),
    )


class _EntryReader:
    """Gives each line to the card that it belongs to."""

    def __init__(self, naming: _Naming, context: CardLabel, findings: Findings) -> None:
        self.entries: list[_Entry] = []
        self._naming, self._context, self._findings = naming, context, findings
        self._current: _Entry | None = None
        if context.face and not naming.has_ranks:  # A file that is named for one card need not name it again.
            self._begin(CardDraft(findings.at(""), context), [])

    def read(self, line: TextLine, start: CardStart | None) -> None:
        where, season = self._findings.at(line.location), CardLabel(suit=self._context.suit)
        if self._is_page_number(line, start):
            self._findings.warn(where, "this looks like a page number, so it was left out.")
        elif start and start.label.rank:
            body = [TextLine(line.number, start.rest)] if start.rest else []
            self._begin(CardDraft(where, self._label_of(line, start).filled_from(season)), body)
        elif suit := (start.label.suit if start else _season_in_title(line)):
            self._read_season(line, suit)
        elif self._naming.has_ranks and self._is_misspelt_card(line):
            self._begin(CardDraft(where, season, unparsed=line.text), [])
        else:
            self._read_words(line, where)

    def _label_of(self, line: TextLine, start: CardStart) -> CardLabel:
        is_bare_rank = self._context.suit and not self._naming.has_suits
        return CardLabel("A") if is_bare_rank and is_french_ace(line.text.removesuffix(start.rest)) else start.label

    def _begin(self, draft: CardDraft, body: list[TextLine]) -> None:
        self._current = _Entry(draft, body)
        self.entries.append(self._current)

    def _read_season(self, line: TextLine, suit: Suit) -> None:
        """Gives the suit to the cards below, and to a rank on the line above."""
        if self._current and not self._current.body and not line.heading:
            self._current.draft.label = self._current.draft.label._replace(suit=suit)
        elif suit != self._context.suit:
            self._current = None
        self._context = CardLabel(suit=suit)

    def _read_words(self, line: TextLine, where: str) -> None:
        if line.heading and (not self._current or self._current.body):
            self._current = None
        elif self._starts_unranked_card(line):
            self._begin(CardDraft(where, self._context), [line._replace(bullet="")])
        elif self._current and not line.has_label_key:
            self._current.body.append(line)
        elif self.entries or self._context.suit or ends_sentence(line.text):
            self._findings.warn(where, NO_CARD)

    def _is_page_number(self, line: TextLine, start: CardStart | None) -> bool:
        if line.key or line.heading or not _PAGE.fullmatch(line.text):
            return False
        if not start or self._naming.has_suits:
            return True
        return self._naming.has_letters and start.label.rank in ("A", "J", "Q", "K")

    def _is_misspelt_card(self, line: TextLine) -> bool:
        if line.key:
            return line.key.role in (Role.RANK, Role.CARD, Role.SUIT) and bool(line.text)
        if self._current and not (self._current.body and ends_sentence(self._current.body[-1].text)):
            return False
        found = _MISSPELT.fullmatch(line.text)
        return bool(found and (not found[1] or playing_card(found[1])))

    def _starts_unranked_card(self, line: TextLine) -> bool:
        """Where no ranks are written, each bullet, paragraph or whole line under a season is a card."""
        if self._naming.has_ranks or self._context.rank or not self._context.suit:
            return False
        return not self._current or _stands_apart(line, self._current.body)


def _stands_apart(line: TextLine, body: list[TextLine]) -> bool:
    if is_or(line.text) or is_or(body[-1].text) or line.indent > body[0].indent:
        return False
    return bool(line.bullet) or line.after_gap or ends_sentence(body[-1].text)


def _season_in_title(line: TextLine) -> Suit | None:
    """Reads a title such as "Part two: Summer"."""
    if line.key or line.bullet or is_prose(line.text):
        return None
    looks_like_title = line.after_gap and not ends_sentence(line.text) and re.search(r"[:(–—-]", line.text)
    return hint_in(line.text).suit if line.heading or looks_like_title else None


def _separates_choices(body: list[TextLine]) -> bool:
    if any(line.bullet or line.key or is_or(line.text) for line in body):
        return True
    return len(choices_in("\n".join(line.text for line in body), alone=True)) > 1


def _choices(body: list[TextLine], findings: Findings, *, separated: bool, wrapped: bool) -> list[CardField]:
    """A card's texts. If the file never separates choices, each paragraph is one, or each line if none is wrapped."""
    parts: list[tuple[ColumnHeader, list[str]]] = []
    for index, line in enumerate(body):
        where = findings.at(line.location)
        if header := _header_of_line(line, is_first=index == 0):
            parts.append((header, []))
        elif not separated and (line.after_gap or not wrapped):
            parts.append((header_of("text"), []))
            findings.warn(where, "with no “or” in the file, this was read as another choice of the card above.")
        elif _is_stray_paragraph(line, body[index - 1]):
            findings.warn(where, f"{quoted(line.text)} was read as part of the choice above it.")
        if line.text:
            parts[-1][1].append(line.text)
    return [CardField(header, "\n".join(texts)) for header, texts in parts if texts]


def _header_of_line(line: TextLine, *, is_first: bool) -> ColumnHeader | None:
    """The name of the text that this line plainly begins, if it begins one."""
    if line.key:
        return line.key
    if line.bullet:
        return header_of("option")
    return header_of("text") if is_first else None


def _is_stray_paragraph(line: TextLine, above: TextLine) -> bool:
    is_beside_or = is_or(line.text) or is_or(above.text) or re.match(r"(?i)or\b", line.text)
    return line.after_gap and bool(above.text) and not is_beside_or
