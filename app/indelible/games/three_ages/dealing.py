"""Builds the three Age decks. This is the only place where chance enters the game."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from random import Random

from indelible.cards.ages import TONES, AgeCard, AgeDeck, Tone
from indelible.games.three_ages.arcs import AGES, Arc, Mix, first_game_mixes, first_game_splits
from indelible.games.three_ages.events import AgesDealt
from indelible.refusal import Refusal, require
from indelible.world.words import count_of

Odd = dict[str, Tone]
Cards = list[AgeCard]
# Of each Tone, this many Seeds and this many other cards are stored to replace cards in play.
RESERVE = 40


def deal(deck: AgeDeck, arc: Arc, players: int, chance: Random, odd: Odd | None = None) -> AgesDealt:
    """`odd` says where the table wants the first game's odd cards; chance places the others."""
    require(len({card.id for card in deck.cards}) == len(deck.cards), "Two cards of this deck have the same id.")
    if short := shortfall(deck.cards, arc, players, odd):
        raise Refusal(" ".join(short))
    plan = arc.for_table(players)
    box = _UnusedCards(deck.cards, chance)
    if arc.first_game:
        placings = [way for way in _odd_placings(players, odd or {}) if not _short(deck.cards, plan, way)]
        ages = _first_game(box, players, chance.choice(placings))
    else:
        ages = _designed(box, plan)
    chosen = [age.end and box.take(1, age.end, _end) for age in plan.ages]
    for cards, age, end in zip(ages, plan.ages, chosen, strict=True):
        cards.insert(chance.randint(age.guaranteed, len(cards)), *(end or box.take(1, None, _end)))
    reserve = [card for tone in TONES for kind in (_seed, _plain, _end) for card in box.take(RESERVE, tone, kind)]
    return AgesDealt(deck.name, plan, (tuple(ages[0]), tuple(ages[1]), tuple(ages[2])), tuple(reserve))


def deal_by_hand(deck: AgeDeck, arc: Arc, players: int) -> AgesDealt:
    """The table builds its own decks of real cards. The app only needs to know their Verbs."""
    verbs = tuple(dict.fromkeys(card.verb for card in deck.cards))[:40]
    return AgesDealt(deck.name, arc.for_table(players), ((), (), ()), by_hand=True, verbs=verbs)


def _seed(card: AgeCard) -> bool:
    return card.is_seed


def _end(card: AgeCard) -> bool:
    return card.is_end


def _ordinary(card: AgeCard) -> bool:
    return not card.is_end


def _plain(card: AgeCard) -> bool:
    return not card.is_end and not card.is_seed


class _UnusedCards:
    """The cards not yet used."""

    def __init__(self, cards: Iterable[AgeCard], chance: Random) -> None:
        self.cards = list(cards)
        self.chance = chance

    def take(self, count: int, tone: Tone | None, kind: Callable[[AgeCard], bool]) -> Cards:
        fitting = [card for card in self.cards if kind(card) and tone in (None, card.tone)]
        taken = self.chance.sample(fitting, min(count, len(fitting)))
        gone = {card.id for card in taken}
        self.cards = [card for card in self.cards if card.id not in gone]
        return taken

    def take_mix(self, mix: Sequence[int], kind: Callable[[AgeCard], bool] = _ordinary) -> Cards:
        return self.shuffled([card for tone, n in zip(TONES, mix, strict=True) for card in self.take(n, tone, kind)])

    def shuffled(self, cards: Cards) -> Cards:
        return self.chance.sample(cards, len(cards))


def _first_game(box: _UnusedCards, players: int, odd: Odd) -> list[Cards]:
    seeds, extra, second = (split.mix(odd) for split in first_game_splits(players))
    piles = box.take_mix(seeds, _seed)
    first = piles[:players] + box.shuffled(piles[players:] + box.take_mix(extra))
    return [first, box.take_mix(second), box.take_mix((players, players, players))]


def _designed(box: _UnusedCards, plan: Arc) -> list[Cards]:
    opening: Cards = []
    if plan.opens_with_seeds:
        room = _room_for_seeds(box.cards, plan)
        if plan.ages[0].mix is None:
            room &= _tones(box.cards, _seed)
        slots = [tone for tone in TONES for _ in range(room[tone])]
        for tone in box.chance.sample(slots, len(slots)):
            if len(opening) == plan.players:
                break
            opening += box.take(1, tone, _seed)
    ages: list[Cards] = [opening, [], []]
    # Ages with a mix go first, so that a random one cannot use up their cards.
    for cards, age in sorted(zip(ages, plan.ages, strict=True), key=lambda pair: pair[1].mix is None):
        if age.mix is None:
            cards += box.take(3 * plan.players - len(cards), None, _ordinary)
        else:
            have = Counter(card.tone for card in cards)
            cards += box.take_mix([count - have[tone] for tone, count in zip(TONES, age.mix, strict=True)])
    return ages


def _room_for_seeds(cards: Sequence[AgeCard], plan: Arc) -> Counter[Tone]:
    """How many of Age I's cards may be of each Tone."""
    if mix := plan.ages[0].mix:
        return _tally([mix])
    return _tones(cards, _ordinary) - _tally(age.mix for age in plan.ages if age.mix)


def _tally(mixes: Iterable[Mix]) -> Counter[Tone]:
    return sum((Counter(dict(zip(TONES, mix, strict=True))) for mix in mixes), Counter())


def _tones(cards: Sequence[AgeCard], kind: Callable[[AgeCard], bool]) -> Counter[Tone]:
    return Counter(card.tone for card in cards if kind(card))


def _odd_placings(players: int, odd: Odd) -> list[Odd]:
    splits = [split for split in first_game_splits(players) if split.has_odd_card]
    ways = product(*((odd[split.key],) if split.key in odd else split.others for split in splits))
    return [{split.key: tone for split, tone in zip(splits, way, strict=True)} for way in ways]


def shortfall(cards: Sequence[AgeCard], arc: Arc, players: int, odd: Odd | None = None) -> list[str]:
    """What these cards lack to fill this arc, a sentence each."""
    plan = arc.for_table(players)
    return min((_short(cards, plan, way) for way in _odd_placings(players, odd or {})), key=len)


def _short(cards: Sequence[AgeCard], plan: Arc, odd: Odd) -> list[str]:
    n = plan.players
    ordinary, seeds, ends = (_tones(cards, kind) for kind in (_ordinary, _seed, _end))
    mixes = first_game_mixes(n, odd) if plan.first_game else [age.mix for age in plan.ages if age.mix]
    by_tone = [
        (_tally(mixes), ordinary, "card"),
        (Counter(age.end for age in plan.ages if age.end), ends, "End of Age card"),
        (_tally([first_game_splits(n)[0].mix(odd)] if plan.first_game else []), seeds, "Seed"),
    ]
    needs = [(need[tone], have[tone], f"{tone.title()} {what}") for need, have, what in by_tone for tone in TONES]
    if all(need <= have for need, have, _ in needs):
        needs += [(9 * n, ordinary.total(), "ordinary card"), (len(AGES), ends.total(), "End of Age card")]
    if plan.opens_with_seeds and not plan.first_game:
        needs.append((n, (seeds & _room_for_seeds(cards, plan)).total(), "opening Seed"))
    return [
        f"This arc needs {count_of(need, what)} for {n} players, and the deck has {have}."
        for need, have, what in needs
        if need > have
    ]
