"""How to build the Age decks from real cards."""

from indelible.cards.ages import TONES, Tone
from indelible.games.three_ages.arcs import AGES, AgePlan, Arc, Mix, Split, first_game_splits


def instructions(arc: Arc, players: int, odd: dict[str, Tone] | None = None) -> list[tuple[str, str]]:
    """A heading and a paragraph for each part of the job."""
    plan = arc.for_table(players)
    sorting = ("First", "Set the End of Age cards aside. Sort the rest into three Tone decks, and shuffle each.")
    if not arc.first_game:
        ages = [_designed(age, players, plan.opens_with_seeds and not place) for place, age in enumerate(plan.ages)]
        return [sorting, *zip(AGES, ages, strict=True)]
    seeds, extra, second = (_split(split, odd or {}) for split in first_game_splits(players))
    n = players
    return [
        sorting,
        ("Seeds", f"Pull out Seeds: {seeds}. Shuffle them into two piles of {n}. Leave the other Seeds in."),
        (
            AGES[0],
            f"Take {extra}. Shuffle them with one Seed pile and cut two piles of {n}. Shuffle {_end(plan.ages[0])} "
            "into one. Put the other on top of it, and the second Seed pile on top of both.",
        ),
        (AGES[1], f"Take {second}. {_stack(plan.ages[1], n)}"),
        (AGES[2], f"Take {_mix((n, n, n))}. {_stack(plan.ages[2], n)}"),
    ]


def _mix(mix: Mix) -> str:
    return ", ".join(f"{count} {tone.title()}" for tone, count in zip(TONES, mix, strict=True) if count)


def _split(split: Split, odd: dict[str, Tone]) -> str:
    if not split.has_odd_card or split.key in odd:
        return _mix(split.mix(odd))
    bright, twilight, bleak = (split.most if tone == split.dominant else split.rest // 2 for tone in TONES)
    return f"{_mix((bright, twilight, bleak))}, and one more that is {' or '.join(map(str.title, split.others))}"


def _end(age: AgePlan) -> str:
    return f"a random {age.end.title()} End of Age" if age.end else "a random End of Age"


def _stack(age: AgePlan, players: int, seeds: int = 0) -> str:
    on_top, under = age.guaranteed - seeds, 3 * players - age.guaranteed
    if not under:
        return f"Shuffle them, and put {_end(age)} at the bottom."
    if not on_top:
        return f"Shuffle {_end(age)} in with them."
    return (
        f"Shuffle them and count off {on_top}. Shuffle {_end(age)} into the other {under}, and put the {on_top} on top."
    )


def _designed(age: AgePlan, players: int, seeds: bool) -> str:
    cards = _mix(age.mix) if age.mix else f"{3 * players} cards without looking at their Tones"
    if not seeds:
        return f"Take {cards}. {_stack(age, players)}"
    return (
        f"Take {cards}, making sure that {players} are Seeds. Put those aside and take up the rest. "
        f"{_stack(age, players, players)} The Seeds go on the very top."
    )
