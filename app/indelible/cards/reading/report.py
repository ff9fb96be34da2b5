"""What reading a deck found, for people and for programs."""

from collections import Counter
from typing import Literal, NamedTuple

from indelible.cards.ages import TONES, AgeCard, AgeDeck
from indelible.cards.decks import Deck
from indelible.cards.oracle import SEASONS, Oracle
from indelible.world.words import count_of

Level = Literal["error", "warning"]


class Problem(NamedTuple):
    level: Level
    message: str


class Reading(NamedTuple):
    """After an error, `deck` still holds the cards that could be read, if there are any."""

    deck: Deck | None
    problems: tuple[Problem, ...]

    @property
    def failed(self) -> bool:
        return any(problem.level == "error" for problem in self.problems)


def as_json(reading: Reading) -> dict[str, object]:
    problems = [problem._asdict() for problem in reading.problems]
    match reading.deck:
        case Oracle(cards=entries):
            cards = [
                {"rank": card.rank, "suit": card.suit, "options": [{"text": option.text} for option in card.options]}
                for card in entries
            ]
            return {"game": "quiet-year", "cards": cards, "problems": problems}
        case AgeDeck(cards=ages):
            return {"game": "three-ages", "cards": [_age_card(card) for card in ages], "problems": problems}
    return {"game": None, "cards": [], "problems": problems}


def _age_card(card: AgeCard) -> dict[str, object]:
    if card.is_end:
        return {"tone": card.tone, "verb": card.verb, "vibe": card.vibe, "prompts": list(card.prompts)}
    return {"tone": card.tone, "verb": card.verb, "prompt": card.prompt, "questions": list(card.questions)}


def as_text(reading: Reading) -> str:
    lines = [f"{reading.deck.name}: {summary(reading.deck)}"] if reading.deck else []
    lines += [f"{problem.level.capitalize()}: {problem.message}" for problem in reading.problems]
    return "\n".join(lines)


def summary(deck: Deck) -> str:
    if isinstance(deck, Oracle):
        suits = Counter(card.suit for card in deck.cards)
        game, parts = "The Quiet Year", [f"{suits[suit]} {season}" for suit, season in SEASONS.items()]
    else:
        tones = Counter(card.tone for card in deck.cards)
        game, parts = "Three Ages", [f"{tones[tone]} {tone.title()}" for tone in TONES]
    return f"{count_of(len(deck.cards), 'card')} for {game} ({', '.join(parts)})"
