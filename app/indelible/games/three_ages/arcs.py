"""Arcs: what goes into each Age's deck."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from indelible.cards.ages import TONES, Tone
from indelible.world.words import Name, Text

AGES = ("Age I", "Age II", "Age III")
# Someone who plays alone chooses a length, which is dealt as for so many players.
SOLO_LENGTHS, USUAL_SOLO_LENGTH = {2: "Short", 3: "Medium", 5: "Long"}, 3
Count = Annotated[int, Meta(ge=0, le=18)]
# Cards of each Tone: Bright, Twilight, Bleak.
Mix = tuple[Count, Count, Count]


class AgePlan(Struct, frozen=True):
    # None draws without regard to Tone.
    mix: Mix | None
    end: Tone | None
    # Turns before the End can appear.
    guaranteed: Count

    def __post_init__(self) -> None:
        if self.mix is not None and not sum(self.mix):
            raise ValueError("an Age needs at least one card")


class Arc(Struct, frozen=True):
    """Its counts are for `players` players, and scale to any other table."""

    name: Name
    about: Text
    ages: tuple[AgePlan, AgePlan, AgePlan]
    players: Annotated[int, Meta(ge=2, le=6)] = 4
    opens_with_seeds: bool = True
    # Dealt by the rules' own recipe, for which `ages` is only a picture.
    first_game: bool = False

    def for_table(self, players: int) -> "Arc":
        """The same arc, with exact counts for this many players."""
        if self.first_game:
            mixes = first_game_mixes(players, {})
            plans = zip(mixes, self.ages, (2 * players, players, players), strict=True)
            first, second, third = (AgePlan(mix, age.end, guaranteed) for mix, age, guaranteed in plans)
        else:
            first, second, third = (self._scaled(age, players) for age in self.ages)
            if self.opens_with_seeds:
                first = replace(first, guaranteed=max(first.guaranteed, players))
        return replace(self, ages=(first, second, third), players=players)

    def _scaled(self, age: AgePlan, players: int) -> AgePlan:
        guaranteed = min(3 * players, round(age.guaranteed * players / self.players))
        return AgePlan(age.mix and _shared_out(age.mix, 3 * players), age.end, guaranteed)

    def length(self, players: int) -> tuple[int, int]:
        """The fewest and the most turns that a game can take."""
        return sum(age.guaranteed + 1 for age in self.for_table(players).ages), 3 * (3 * players + 1)


def _shared_out(weights: Mix, cards: int) -> Mix:
    """Largest remainders, with ties going to the dominant Tone."""
    total = sum(weights)
    counts = [weight * cards // total for weight in weights]
    by_claim = sorted(range(3), key=lambda tone: (weights[tone] * cards % total, weights[tone]), reverse=True)
    for tone in by_claim[: cards - sum(counts)]:
        counts[tone] += 1
    return counts[0], counts[1], counts[2]


class Split(Struct, frozen=True):
    """One line of the first-game recipe: so many cards of the dominant Tone, and the rest split between the others."""

    key: str
    what: str
    dominant: Tone
    most: int
    rest: int

    @property
    def others(self) -> tuple[Tone, ...]:
        return tuple(tone for tone in TONES if tone != self.dominant)

    @property
    def has_odd_card(self) -> bool:
        return self.rest % 2 == 1

    def mix(self, odd: dict[str, Tone]) -> Mix:
        lucky = odd[self.key] if odd.get(self.key) in self.others else self.others[0]
        bright, twilight, bleak = (
            self.most if tone == self.dominant else (self.rest + (tone == lucky)) // 2 for tone in TONES
        )
        return bright, twilight, bleak


def first_game_splits(players: int) -> tuple[Split, Split, Split]:
    n = players
    return (
        Split("seeds", "the Seeds", "bright", n, n),
        Split("first", "Age I’s other cards", "bright", (n + 1) // 2, n // 2),
        Split("second", "Age II", "bleak", (3 * n + 1) // 2, 3 * n // 2),
    )


def first_game_mixes(players: int, odd: dict[str, Tone]) -> tuple[Mix, Mix, Mix]:
    seeds, extra, second = (split.mix(odd) for split in first_game_splits(players))
    return (seeds[0] + extra[0], seeds[1] + extra[1], seeds[2] + extra[2]), second, (players, players, players)


FIRST_GAME = Arc(
    "The first game",
    "Build up, tear down, rebuild.",
    (AgePlan((6, 3, 3), "bleak", 8), AgePlan((3, 3, 6), "twilight", 4), AgePlan((4, 4, 4), "bright", 4)),
    first_game=True,
)
PRESETS = (
    FIRST_GAME,
    Arc(
        "After the apocalypse",
        "Begin in the ruins, and see how much can be mended.",
        (AgePlan((1, 3, 8), "bleak", 8), AgePlan((2, 3, 7), "twilight", 4), AgePlan((4, 3, 5), "bright", 4)),
    ),
    Arc(
        "An age of mystery",
        "A hopeful start, then a long dusk in which little is what it seems.",
        (AgePlan((5, 5, 2), "twilight", 8), AgePlan((1, 9, 2), "twilight", 6), AgePlan((3, 6, 3), "twilight", 4)),
    ),
    Arc(
        "Fully random",
        "Any Tone at any time, and any ending.",
        (AgePlan(None, None, 4), AgePlan(None, None, 4), AgePlan(None, None, 4)),
    ),
)
