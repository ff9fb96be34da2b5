"""The usual ways to spell which card is which: 7H, 7♥, Seven of Hearts, Spring 7, Bright Seed."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple, TypeVar

from indelible.cards.ages import END_OF_AGE, SEED, TONES, Tone
from indelible.cards.oracle import RANKS, SUITS, Face, Rank, Suit

MAX_LABEL = 60
_Meaning = TypeVar("_Meaning")


def by_word(spellings: dict[_Meaning, str]) -> dict[str, _Meaning]:
    """Inverts a table of meanings and their space-separated spellings."""
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = {str(number): rank for number, rank in enumerate(RANKS, 1)} | dict(zip(_NUMBERS, RANKS, strict=False))
_RANKS |= by_word({"A": "a ace aces ass", "2": "deuce", "10": "t", "J": "j jack knave bube valet"})
_RANKS |= by_word({"Q": "q queen dame reina", "K": "k king konig roi rey"})
_SUIT_WORDS: dict[Suit, str] = {
    "hearts": "h ♥ ♡ ❤ heart hearts spring herz fruhling cœur coeur printemps corazones primavera",
    "diamonds": "d ♦ ♢ diamond diamonds summer karo sommer carreau ete diamantes verano",
    "clubs": "c ♣ ♧ club clubs autumn fall kreuz herbst trefle automne treboles otono",
    "spades": "s ♠ ♤ spade spades winter pik pique hiver picas invierno",
}
_SUITS = by_word(_SUIT_WORDS)
_TONES: dict[str, Tone] = {tone: tone for tone in TONES}
_IGNORED = {"of", "the", "de", "card", "cards", "deck", "season", "suit", "week", "oracle", "prompts", "events", "tone"}
_ENDS = "end ends endofage endsofage endofages endofanage endoftheage endage ageend eoa"
_VERBS = by_word({SEED: "seed seeds", "Awaken": "awaken awakens", END_OF_AGE: _ENDS})
_TONE = re.compile(rf"(?<![^\W_])({'|'.join(TONES)})(?![^\W\d_])", re.IGNORECASE | re.ASCII)
_PUNCTUATION = " \t,:;/|·•–—-_()[].#*"


class CardLabel(NamedTuple):
    """As much as is known of which card this is. A heading may give only the season, or only the Tone."""

    rank: Rank | None = None
    suit: Suit | None = None
    tone: Tone | None = None
    verb: str | None = None

    @property
    def face(self) -> Face | None:
        return Face(self.rank, self.suit) if self.rank and self.suit else None

    def filled_from(self, other: "CardLabel") -> "CardLabel":
        """This label, with its gaps filled from the other."""
        rank, suit, tone, verb = self
        return CardLabel(rank or other.rank, suit or other.suit, tone or other.tone, verb or other.verb)

    def contradicts(self, other: "CardLabel") -> bool:
        return any(mine and theirs and mine != theirs for mine, theirs in zip(self, other, strict=True))


def words_of(text: str) -> list[str]:
    """Words, numbers and suit symbols, without case, accents or punctuation."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text)
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    text = re.sub(r"(?<=\d)[.,]0+\b", "", text.casefold())
    return [word.lstrip("0") or "0" for word in re.findall(r"\d+|[^\W\d_]+|[♠-♧❤\U0001f0a1-\U0001f0de]", text)]


@lru_cache(maxsize=4096)
def playing_card(text: str) -> CardLabel | None:
    """The rank, the suit or both, if the text says nothing else."""
    if len(text) > MAX_LABEL or _is_part_of_sentence(text):
        return None
    words = [word for word in words_of(text) if word not in _IGNORED]
    label = CardLabel()
    for word in words:
        part = CardLabel("A") if word == "as" and len(words) > 1 else _playing_word(word)
        if part is None or part.contradicts(label):
            return None
        label = part.filled_from(label)
    return label if words else None


def _is_part_of_sentence(text: str) -> bool:
    """Whether the text is like "-2", "Two of the", "One." or "A card deck", whose words could else name a card."""
    words = words_of(text)
    if re.search(r"^-\d|^[a-z].*[a-z][.?!] ", text) or words[-1:] in (["of"], ["the"]) or _is_count(words):
        return True
    return text.endswith(".") and len(text) > 3 and text[:-1].lower() in _RANKS


def _is_count(words: list[str]) -> bool:
    """Whether the words count something, as "a deck of cards" and "3 cards" do. "Card 3" names a card."""
    if len(words) < 2 or not _IGNORED.issuperset(words[1:]):
        return False
    return words[0] in ("a", *_NUMBERS) or words[0].isdecimal()


def is_french_ace(text: str) -> bool:
    """Whether the text is "As". Alone that is the ace of spades, but under a suit it is French or Spanish for ace."""
    return text.strip(_PUNCTUATION) in ("As", "as")


def _playing_word(word: str) -> CardLabel | None:
    if word in _RANKS or word in _SUITS:
        return CardLabel(_RANKS.get(word), _SUITS.get(word))
    for rank, suit in ((word[:1], word[1:]), (word[1:], word[:1])) if len(word) == 2 else ():
        if rank in _RANKS and suit in _SUITS:
            return CardLabel(_RANKS[rank], _SUITS[suit])
    if len(word) == 1 and 0x1F0A1 <= ord(word) <= 0x1F0DE:
        row, column = divmod(ord(word) - 0x1F0A0, 16)
        # Unicode runs spades, hearts, diamonds, clubs, and has a knight between the jack and the queen.
        if column not in (0, 12, 15):
            return CardLabel(RANKS[column - 1 - (column > 12)], SUITS[row - 1])
    return None


@lru_cache(maxsize=4096)
def known_verb(text: str) -> str | None:
    """One of the three Verbs that the rules name."""
    if len(text) > MAX_LABEL:
        return None
    return _VERBS.get("".join(word for word in words_of(text) if word not in ("card", "cards") and not word.isdigit()))


def verb_of(text: str) -> str:
    """A deck may bring any Verb. It keeps its spelling, unless that is all in one case."""
    text = text.strip(_PUNCTUATION)
    return known_verb(text) or (text.replace("_", " ").title() if text.isupper() or text.islower() else text)


@lru_cache(maxsize=4096)
def age_card(text: str) -> CardLabel | None:
    """A Tone alone, or first or last beside a Verb of a few words."""
    if len(text) > MAX_LABEL:
        return None
    text = re.sub(r"^\W*(?:card\W*)?\d+\W+|[\W_]+\d+\W*$", "", unicodedata.normalize("NFKC", text), flags=re.I)
    text = re.sub(r"(?i)\b(?:tone|verb)\s*[:=]", " ", text)
    if not (found := _TONE.search(text)):
        return None
    before, after = (part.strip(_PUNCTUATION) for part in (text[: found.start()], text[found.end() :]))
    sides = [side for side in (before, after) if set(words_of(side)) - _IGNORED]
    if len(sides) > 1 or (sides and not re.fullmatch(r"[\w’'&-]+(?: [\w’'&-]+){0,3}", sides[0])):
        return None
    return CardLabel(tone=_TONES[found[1].lower()], verb=verb_of(sides[0]) if sides else None)


def label_of(text: str) -> CardLabel | None:
    """A playing card, or a Tone with at most a Verb that the rules name: text that is surely a label."""
    label = playing_card(text) or age_card(text)
    return label if label and (not label.verb or known_verb(label.verb)) else None


@lru_cache(maxsize=4096)
def hint_in(title: str) -> CardLabel:
    """The one season or Tone that the name of a file, a sheet or a section mentions."""
    words = [word for word in words_of(title[:200]) if len(word) > 1 or not word.isalpha()]
    suits = {_SUITS[word] for word in words if word in _SUITS}
    tones = {_TONES[word] for word in words if word in _TONES}
    return CardLabel(suit=suits.pop() if len(suits) == 1 else None, tone=tones.pop() if len(tones) == 1 else None)
