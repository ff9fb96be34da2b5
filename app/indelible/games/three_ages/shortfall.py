"""Whether a deck has the cards that an arc needs."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product

from indelible.cards.ages import TONES, AgeCard, Tone
from indelible.games.three_ages.arcs import AGES, Arc, Mix, first_game_mixes, first_game_splits
from indelible.world.words import count_of

# The Tone of the odd card, for each line of the first game's recipe that has one.
Odd = dict[str, Tone]


def is_seed(card: AgeCard) -> bool:
    return card.is_seed


def is_end(card: AgeCard) -> bool:
    return card.is_end


def is_ordinary(card: AgeCard) -> bool:
    return not card.is_end


def ways_to_place_odd_cards(cards: Sequence[AgeCard], plan: Arc, odd: Odd) -> list[Odd]:
    """Those that agree with the table's choices, and that the deck can fill."""
    return [way for way in _odd_placings(plan.players, odd) if not _short(cards, plan, way)]


def room_for_seeds(cards: Sequence[AgeCard], plan: Arc) -> Counter[Tone]:
    """How many of Age I's cards may be of each Tone."""
    if mix := plan.ages[0].mix:
        return _tally([mix])
    return tones_of(cards, is_ordinary) - _tally(age.mix for age in plan.ages if age.mix)


def _tally(mixes: Iterable[Mix]) -> Counter[Tone]:
    return sum((Counter(dict(zip(TONES, mix, strict=True))) for mix in mixes), Counter())


def tones_of(cards: Sequence[AgeCard], kind: Callable[[AgeCard], bool]) -> Counter[Tone]:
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
    ordinary, seeds, ends = (tones_of(cards, kind) for kind in (is_ordinary, is_seed, is_end))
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
        needs.append((n, (seeds & room_for_seeds(cards, plan)).total(), "opening Seed"))
    return [
        f"This arc needs {count_of(need, what)} at this length, and the deck has {have}."
        for need, have, what in needs
        if need > have
    ]
