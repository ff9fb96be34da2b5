"""Collects drafts and problems while a deck is read, and reports the result as text or JSON."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from indelible.cards.ages import AgeCard
from indelible.cards.decks import Deck, summary
from indelible.cards.library import game_of
from indelible.cards.limits import MAX_CARD_TEXT, MAX_CARDS
from indelible.cards.oracle import OracleCard
from indelible.cards.reading.drafts import CardDraft
from indelible.cards.reading.headers import Role
from indelible.cards.reading.wording import quoted
from indelible.refusal import Refusal

Severity = Literal["error", "warning"]
NO_CARD = "this belongs to no card, so it was left out."
TOO_LONG = f"has a text of more than {MAX_CARD_TEXT:,} characters."
_MAX_PROBLEMS = 100
_MAX_LOCATIONS = 5


class TooManyCards(Refusal):
    """Stops a whole folder, where other refusals stop one file."""


class NotADeck(Refusal):
    """A program or some notes. In a folder such a file is left out, unless it is named for a season or Tone."""


def check_card_count(count: int) -> None:
    if count > MAX_CARDS:
        raise TooManyCards(f"There are more than {MAX_CARDS:,} cards, which is the most that a deck can hold.")


class Problem(NamedTuple):
    level: Severity
    message: str
    is_missing_card: bool = False


class DeckReport(NamedTuple):
    """After an error, `deck` still holds the cards that could be read, if there are any."""

    deck: Deck | None
    problems: tuple[Problem, ...]

    @property
    def failed(self) -> bool:
        return any(problem.level == "error" for problem in self.problems)


@dataclass
class Findings:
    drafts: list[CardDraft] = field(default_factory=list)
    name: str = ""
    credit: str = ""
    _source: str = ""
    _notes: list[tuple[Severity, str, str]] = field(default_factory=list)

    def at(self, location: str) -> str:
        """A location as a message names it: with its file and sheet, where there are several."""
        return ", ".join(filter(None, (self._source, location)))

    def add(self, draft: CardDraft) -> None:
        self.drafts.append(draft)
        check_card_count(len(self.drafts))
        for header, text in draft.unused if any(draft.label) else ():
            is_row_number = header.role is Role.ID or (header.role and text.isdecimal())
            if not is_row_number and text not in (draft.unparsed, draft.title):
                self.warn("", f"{quoted(header.name)} is not part of a card, so it was left out.")

    def warn(self, where: str, what: str) -> None:
        self._notes.append(("warning", where, what))

    def error(self, where: str, what: str) -> None:
        self._notes.append(("error", where, what))

    @contextmanager
    def part(self, source: str) -> Iterator[None]:
        """Reads one file or sheet among several. If it holds no cards, one warning replaces its problems."""
        outer, drafts, notes = self._source, len(self.drafts), len(self._notes)
        self._source = self.at(source)
        try:
            yield
            if not any(draft.is_card for draft in self.drafts[drafts:]):
                del self.drafts[drafts:]
                errors = [note for note in self._notes[notes:] if note[:2] == ("error", self._source)]
                self._notes[notes:] = errors or [("warning", self._source, "no cards here, so it was left out.")]
        finally:
            self._source = outer

    def problems(self) -> list[Problem]:
        """Errors first. A message that applies to several locations is given once."""
        grouped: dict[tuple[Severity, str], list[str]] = {}
        for level, where, what in sorted(self._notes, key=lambda note: note[0]):
            grouped.setdefault((level, what), []).append(where)
        problems = [Problem(level, _message(locations, what)) for (level, what), locations in grouped.items()]
        if rest := problems[_MAX_PROBLEMS:]:
            problems[_MAX_PROBLEMS:] = [Problem(rest[0].level, f"There are {len(rest):,} more problems.")]
        return problems


def _message(locations: list[str], what: str) -> str:
    locations = list(dict.fromkeys(filter(None, locations)))
    more = f" and {len(locations) - _MAX_LOCATIONS:,} more" if len(locations) > _MAX_LOCATIONS else ""
    message = f"{'; '.join(locations[:_MAX_LOCATIONS])}{more}: {what}" if locations else what
    return message[0].upper() + message[1:]


def as_json(report: DeckReport) -> dict[str, object]:
    cards = [_card_as_json(card) for card in report.deck.cards] if report.deck else []
    problems = [{"level": problem.level, "message": problem.message} for problem in report.problems]
    return {"game": report.deck and game_of(report.deck), "cards": cards, "problems": problems}


def _card_as_json(card: AgeCard | OracleCard) -> dict[str, object]:
    if isinstance(card, OracleCard):
        return {"rank": card.rank, "suit": card.suit, "options": [{"text": option.text} for option in card.options]}
    if card.is_end:
        return {"tone": card.tone, "verb": card.verb, "vibe": card.vibe, "prompts": list(card.prompts)}
    return {"tone": card.tone, "verb": card.verb, "prompt": card.prompt, "questions": list(card.questions)}


def as_text(report: DeckReport) -> str:
    lines = [f"{report.deck.name}: {summary(report.deck)}"] if report.deck else []
    return "\n".join(lines + [f"{problem.level.capitalize()}: {problem.message}" for problem in report.problems])
