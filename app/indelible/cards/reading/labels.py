"""The usual ways to spell which card is which: 7H, 7♥, Seven of Hearts, Spring 7, Bright Seed."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from indelible.cards.ages import END_OF_AGE, SEED, TONES, Tone
from indelible.cards.oracle import RANKS, SUITS, Face, Rank, Suit

LONGEST = 60

_RANK_WORDS: dict[Rank, str] = {
    "A": "a 1 ace aces one ass",
    "2": "2 two deuce",
    "3": "3 three",
    "4": "4 four",
    "5": "5 five",
    "6": "6 six",
    "7": "7 seven",
    "8": "8 eight",
    "9": "9 nine",
    "10": "10 ten t",
    "J": "j 11 jack knave bube valet",
    "Q": "q 12 queen dame reina",
    "K": "k 13 king konig roi rey",
}
_SUIT_WORDS: dict[Suit, str] = {
    "hearts": "h ♥ ♡ ❤ heart hearts spring herz fruhling cœur coeur printemps corazones primavera",
    "diamonds": "d ♦ ♢ diamond diamonds summer karo sommer carreau ete diamantes verano",
    "clubs": "c ♣ ♧ club clubs autumn fall kreuz herbst trefle automne treboles otono",
    "spades": "s ♠ ♤ spade spades winter pik pique hiver picas invierno",
}
_RANKS = {word: rank for rank, words in _RANK_WORDS.items() for word in words.split()}
_SUITS = {word: suit for suit, words in _SUIT_WORDS.items() for word in words.split()}
_TONES: dict[str, Tone] = {tone: tone for tone in TONES}
_FILLER = {"of", "the", "de", "card", "cards", "deck", "season", "suit", "week", "oracle", "prompts", "events", "tone"}
_VERBS = {
    **dict.fromkeys(("seed", "seeds"), SEED),
    **dict.fromkeys(("awaken", "awakens"), "Awaken"),
    **dict.fromkeys(("end", "ends", "endofage", "endsofage", "endofages", "endofanage", "endoftheage"), END_OF_AGE),
    **dict.fromkeys(("endage", "ageend", "eoa"), END_OF_AGE),
}
_TONE = re.compile(rf"(?<![^\W_])({'|'.join(TONES)})(?![^\W\d_])", re.IGNORECASE | re.ASCII)
_EDGES = " \t,:;/|·•–—-_()[].#*"


class Label(NamedTuple):
    """As much as is known of which card this is. A heading may give only the season, or only the Tone."""

    rank: Rank | None = None
    suit: Suit | None = None
    tone: Tone | None = None
    verb: str | None = None

    @property
    def face(self) -> Face | None:
        return Face(self.rank, self.suit) if self.rank and self.suit else None

    def over(self, other: "Label") -> "Label":
        """This label, with its gaps filled from the other."""
        return Label(self.rank or other.rank, self.suit or other.suit, self.tone or other.tone, self.verb or other.verb)

    def contradicts(self, other: "Label") -> bool:
        return any(mine and theirs and mine != theirs for mine, theirs in zip(self, other, strict=True))


UNKNOWN = Label()


def words_of(text: str) -> list[str]:
    """Words, numbers and suit symbols, without case, accents or punctuation."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text)
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    text = re.sub(r"(?<=\d)[.,]0+\b", "", text.casefold())
    return [word.lstrip("0") or "0" for word in re.findall(r"\d+|[^\W\d_]+|[♠-♧❤\U0001f0a1-\U0001f0de]", text)]


@lru_cache(maxsize=4096)
def playing_card(text: str) -> Label | None:
    """The rank, the suit or both, if the text says nothing else."""
    if len(text) > LONGEST or re.search(r"^-\d|^[a-z].*[a-z][.?!] ", text):
        return None
    words = words_of(text)
    # "Two of the" and "One." are scraps of sentences.
    if words[-1:] in (["of"], ["the"]) or (text.endswith(".") and len(text) > 3 and text[:-1].lower() in _RANKS):
        return None
    words = [word for word in words if word not in _FILLER]
    label = UNKNOWN
    for word in words:
        part = Label("A") if word == "as" and len(words) > 1 else _playing_word(word)
        if part is None or part.contradicts(label):
            return None
        label = part.over(label)
    return label if words else None


def _playing_word(word: str) -> Label | None:
    if word in _RANKS or word in _SUITS:
        return Label(_RANKS.get(word), _SUITS.get(word))
    if len(word) == 2:
        for rank, suit in ((word[0], word[1]), (word[1], word[0])):
            if rank in _RANKS and suit in _SUITS:
                return Label(_RANKS[rank], _SUITS[suit])
    if len(word) == 1 and 0x1F0A1 <= ord(word) <= 0x1F0DE:
        row, column = divmod(ord(word) - 0x1F0A0, 16)
        # Unicode runs spades, hearts, diamonds, clubs, and has a knight between the jack and the queen.
        if column not in (0, 12, 15):
            return Label(RANKS[column - 1 - (column > 12)], SUITS[row - 1])
    return None


@lru_cache(maxsize=4096)
def known_verb(text: str) -> str | None:
    """One of the three Verbs that the rules name."""
    if len(text) > LONGEST:
        return None
    return _VERBS.get("".join(word for word in words_of(text) if word not in ("card", "cards") and not word.isdigit()))


def verb_of(text: str) -> str:
    """A deck may bring any Verb. It keeps its spelling, unless that is all in one case."""
    text = text.strip(_EDGES)
    return known_verb(text) or (text.replace("_", " ").title() if text.isupper() or text.islower() else text)


@lru_cache(maxsize=4096)
def age_card(text: str) -> Label | None:
    """A Tone alone, or first or last beside a Verb of a few words."""
    if len(text) > LONGEST:
        return None
    text = re.sub(r"^\W*(?:card\W*)?\d+\W+|[\W_]+\d+\W*$", "", unicodedata.normalize("NFKC", text), flags=re.I)
    text = re.sub(r"(?i)\b(?:tone|verb)\s*[:=]", " ", text)
    if not (found := _TONE.search(text)):
        return None
    before, after = (part.strip(_EDGES) for part in (text[: found.start()], text[found.end() :]))
    sides = [side for side in (before, after) if set(words_of(side)) - _FILLER]
    tone = _TONES[found[1].lower()]
    if not sides:
        return Label(tone=tone)
    if len(sides) == 1 and re.fullmatch(r"[\w’'&-]+(?: [\w’'&-]+){0,3}", sides[0]):
        return Label(tone=tone, verb=verb_of(sides[0]))
    return None


def label_of(text: str) -> Label | None:
    """The label, where the text could hardly be anything else."""
    if label := playing_card(text):
        return label
    label = age_card(text)
    return label if label and (not label.verb or known_verb(label.verb)) else None


@lru_cache(maxsize=4096)
def hint_in(title: str) -> Label:
    """The one season or Tone that the name of a file, a sheet or a section mentions."""
    words = [word for word in words_of(title[:200]) if len(word) > 1 or not word.isalpha()]
    suits = {_SUITS[word] for word in words if word in _SUITS}
    tones = {_TONES[word] for word in words if word in _TONES}
    return Label(suit=suits.pop() if len(suits) == 1 else None, tone=tones.pop() if len(tones) == 1 else None)
