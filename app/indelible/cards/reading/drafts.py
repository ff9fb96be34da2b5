"""What every reader hands to the recogniser: cards that have been found but not yet checked."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from indelible.cards.limits import MAX_CARD_TEXT, MAX_CARDS
from indelible.cards.reading.headers import Header, Role
from indelible.cards.reading.labels import Label
from indelible.cards.reading.report import Level, Problem
from indelible.refusal import require
from indelible.world.words import MAX_NAME

MAX_LINES = 20 * MAX_CARDS
TOO_MANY_CARDS = f"There are more than {MAX_CARDS:,} cards, which is the most that a deck can hold."
TOO_MANY_LINES = f"There are more than {MAX_LINES:,} lines, and a deck holds at most {MAX_CARDS:,} cards."
TOO_LONG = f"has a text of more than {MAX_CARD_TEXT:,} characters."
MAX_TAGS = 20
_MAX_PROBLEMS = 100
_PLACES_NAMED = 5


class Field(NamedTuple):
    header: Header
    text: str


def field_of(role: Role, text: str, place: int = 0) -> Field:
    return Field(Header(role.name.lower(), role, place), text)


@dataclass
class Draft:
    where: str
    label: Label
    fields: list[Field] = field(default_factory=list)
    # Words that should have said which card this is, and did not.
    unread: str = ""
    suit_number: int | None = None
    # Where each choice has a row of its own: which one this is.
    choice: int = 0
    # From our own export, so its text is exact and its effects can be trusted.
    exact: bool = False

    @property
    def is_card(self) -> bool:
        """A number alone could be anything, such as a step in a list of notes."""
        rank, *rest = self.label
        return any(rest) or rank in ("J", "Q", "K") or self.suit_number is not None

    def having(self, *roles: Role) -> list[Field]:
        """The fields of these roles, in the order of the roles and then of their numbers."""
        found = [each for each in self.fields if each.header.role in roles]
        if len(found) < 2:
            return found
        return sorted(found, key=lambda each: (roles.index(each.header.role or roles[0]), each.header.place))

    def tags(self, place: int) -> tuple[str, ...]:
        """Tags with no number of their own belong to every choice."""
        listed = ",".join(each.text for each in self.having(Role.TAGS) if each.header.place in (0, place))
        # Our own files put tags on lines of their own if any holds a comma.
        parts = re.split("\n" if self.exact and "\n" in listed else "[,;\n]", listed)
        tags = tuple(dict.fromkeys(filter(None, map(str.strip, parts))))
        fits = len(tags) <= MAX_TAGS and all(len(tag) <= MAX_NAME for tag in tags)
        require(fits, f"has more than {MAX_TAGS} tags, or one of more than {MAX_NAME} characters.")
        return tags


@dataclass
class Findings:
    drafts: list[Draft] = field(default_factory=list)
    name: str = ""
    credit: str = ""
    _source: str = ""
    _notes: list[tuple[Level, str, str]] = field(default_factory=list)

    def at(self, place: str) -> str:
        """A place as a message names it: with its file and sheet, where there are several."""
        return ", ".join(filter(None, (self._source, place)))

    def add(self, draft: Draft) -> None:
        require(len(self.drafts) < MAX_CARDS, TOO_MANY_CARDS)
        self.drafts.append(draft)

    def warn(self, where: str, what: str) -> None:
        self._notes.append(("warning", where, what))

    def error(self, where: str, what: str) -> None:
        self._notes.append(("error", where, what))

    @contextmanager
    def part(self, source: str) -> Iterator[None]:
        """One file or sheet among several. If it holds no cards, one warning replaces all that was said of it."""
        outer, drafts, notes = self._source, len(self.drafts), len(self._notes)
        self._source = self.at(source)
        try:
            yield
            if not any(draft.is_card for draft in self.drafts[drafts:]):
                del self.drafts[drafts:]
                self._notes[notes:] = [note for note in self._notes[notes:] if note[:2] == ("error", self._source)]
                if len(self._notes) == notes:
                    self.warn(self._source, "no cards here, so it was left out.")
        finally:
            self._source = outer

    def problems(self) -> tuple[Problem, ...]:
        """Errors first. What is true of many places is said once."""
        places: dict[tuple[Level, str], list[str]] = {}
        for level, where, what in sorted(self._notes, key=lambda note: note[0]):
            places.setdefault((level, what), []).append(where)
        problems = [Problem(level, _message(wheres, what)) for (level, what), wheres in places.items()]
        if rest := problems[_MAX_PROBLEMS:]:
            problems[_MAX_PROBLEMS:] = [Problem(rest[0].level, f"There are {len(rest):,} more problems.")]
        return tuple(problems)


def _message(wheres: list[str], what: str) -> str:
    wheres = list(dict.fromkeys(filter(None, wheres)))
    named = "; ".join(wheres[:_PLACES_NAMED])
    if len(wheres) > _PLACES_NAMED:
        named += f" and {len(wheres) - _PLACES_NAMED:,} more"
    message = f"{named}: {what}" if named else what
    return message[0].upper() + message[1:]
