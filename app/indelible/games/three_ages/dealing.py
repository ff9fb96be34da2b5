"""Builds the three Age decks, in the order that the rules give. This is the only place where chance enters the game."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random

from indelible.cards.ages import TONES, AgeCard, AgeDeck, Tone
from indelible.cards.decks import bundled_ages
from indelible.games.core.variety import least_seen, seen_key
from indelible.games.three_ages.arcs import FIRST_GAME, USUAL_SOLO_LENGTH, Arc, first_game_splits
from indelible.games.three_ages.events import AgesDealt
from indelible.games.three_ages.shortfall import (
    Odd,
    is_end,
    is_ordinary,
    is_seed,
    room_for_seeds,
    shortfall,
    tones_of,
    ways_to_place_odd_cards,
)
from indelible.games.three_ages.state import AgesTable, standing
from indelible.refusal import Refusal, require

__all__ = ["cards_seen", "deal", "deal_by_hand", "shortfall", "usual_deal"]

Cards = list[AgeCard]
# Of each Tone, this many Seeds and this many other cards are stored to replace cards in play.
RESERVE = 40


def deal(
    deck: AgeDeck, arc: Arc, players: int, chance: Random, odd: Odd | None = None, seen: Mapping[str, int] | None = None
) -> AgesDealt:
    """`odd` says where the table wants the first game's odd cards. Cards with the lowest count in `seen` come first."""
    require(len({card.id for card in deck.cards}) == len(deck.cards), "Two cards of this deck have the same id.")
    if short := shortfall(deck.cards, arc, players, odd):
        raise Refusal(" ".join(short))
    plan = arc.for_table(players)
    unused = _UnusedCards(deck.cards, chance, seen or {})

    # Each Age's deck is 3N cards. Chance places any odd card that the table did not.
    if arc.first_game:
        ages = _first_game(unused, players, chance.choice(ways_to_place_odd_cards(deck.cards, plan, odd or {})))
    else:
        ages = _other_arc(unused, plan)

    # Each Age gets one End of its Tone, at random. An End of any Tone is taken last, so that it uses up no other's.
    ends = [unused.take(1, age.end, is_end) if age.end else [] for age in plan.ages]
    for cards, age, end in zip(ages, plan.ages, ends, strict=True):
        # Shuffling it into the cards under the guaranteed turns makes every position there equally likely.
        position = chance.randint(age.guaranteed, len(cards))
        cards.insert(position, *(end or unused.take(1, None, is_end)))

    reserve = [c for tone in TONES for kind in (is_seed, _is_plain, is_end) for c in unused.take(RESERVE, tone, kind)]
    return AgesDealt(deck.name, plan, (tuple(ages[0]), tuple(ages[1]), tuple(ages[2])), tuple(reserve))


def _first_game(unused: "_UnusedCards", n: int, odd: Odd) -> list[Cards]:
    """The first-game arc for N players. `first_game_splits` has the counts of each Tone."""
    seed_mix, first_mix, second_mix = (split.mix(odd) for split in first_game_splits(n))

    # Take 2N Seeds: N Bright, and N split between Twilight and Bleak. Shuffle them into two piles of N.
    seeds = unused.take_mix(seed_mix, is_seed)
    top_pile, other_pile = seeds[:n], seeds[n:]

    # Age I: take N cards, half of them Bright. Shuffle them with one Seed pile, and put the other on top.
    age_one = top_pile + unused.shuffled(other_pile + unused.take_mix(first_mix))

    # Age II: 3N cards, half of them Bleak.
    age_two = unused.take_mix(second_mix)

    # Age III: N of each Tone.
    age_three = unused.take_mix((n, n, n))
    return [age_one, age_two, age_three]


def _other_arc(unused: "_UnusedCards", plan: Arc) -> list[Cards]:
    ages: list[Cards] = [_opening_seeds(unused, plan) if plan.opens_with_seeds else [], [], []]
    # Ages with a mix go first, so that a fully random one cannot use up their cards.
    for cards, age in sorted(zip(ages, plan.ages, strict=True), key=lambda pair: pair[1].mix is None):
        if age.mix is None:
            cards += unused.take(3 * plan.players - len(cards), None, is_ordinary)
        else:
            have = Counter(card.tone for card in cards)
            cards += unused.take_mix([count - have[tone] for tone, count in zip(TONES, age.mix, strict=True)])
    return ages


def _opening_seeds(unused: "_UnusedCards", plan: Arc) -> Cards:
    """Age I still opens with N Seeds, taken from its mix."""
    room = room_for_seeds(unused.cards, plan)
    if plan.ages[0].mix is None:
        room &= tones_of(unused.cards, is_seed)
    tones = [tone for tone in TONES for _ in range(room[tone])]
    seeds: Cards = []
    for tone in unused.chance.sample(tones, len(tones)):
        if len(seeds) < plan.players:
            seeds += unused.take(1, tone, is_seed)
    return seeds


def usual_deal(players: int, chance: Random) -> AgesDealt:
    return deal(bundled_ages(), FIRST_GAME, USUAL_SOLO_LENGTH if players == 1 else players, chance)


def deal_by_hand(deck: AgeDeck, arc: Arc, players: int) -> AgesDealt:
    """The table builds its own decks of real cards. The app only needs to know their Verbs."""
    verbs = tuple(dict.fromkeys(card.verb for card in deck.cards))[:40]
    return AgesDealt(deck.name, arc.for_table(players), ((), (), ()), by_hand=True, verbs=verbs)


def cards_seen(table: AgesTable) -> set[str]:
    cards = (card for turn in table.play.turns for card in (turn.drawn, standing(table, turn.drawn)))
    return {_key(card) for card in cards if card.prompt or card.vibe}


def _key(card: AgeCard) -> str:
    return seen_key(card.prompt or card.vibe)


def _is_plain(card: AgeCard) -> bool:
    return not card.is_end and not card.is_seed


class _UnusedCards:
    """The Tone decks. No card is used twice."""

    def __init__(self, cards: Iterable[AgeCard], chance: Random, seen: Mapping[str, int]) -> None:
        self.cards = list(cards)
        self.chance = chance
        self._seen = seen

    def take(self, count: int, tone: Tone | None, kind: Callable[[AgeCard], bool]) -> Cards:
        fitting = [card for card in self.cards if kind(card) and tone in (None, card.tone)]
        taken = least_seen(fitting, min(count, len(fitting)), self.chance, self._seen, _key)
        gone = {card.id for card in taken}
        self.cards = [card for card in self.cards if card.id not in gone]
        return taken

    def take_mix(self, mix: Sequence[int], kind: Callable[[AgeCard], bool] = is_ordinary) -> Cards:
        """So many Bright, Twilight and Bleak cards, shuffled together."""
        return self.shuffled([card for tone, n in zip(TONES, mix, strict=True) for card in self.take(n, tone, kind)])

    def shuffled(self, cards: Cards) -> Cards:
        return self.chance.sample(cards, len(cards))
