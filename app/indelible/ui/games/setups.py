"""What each game adds to set-up."""

from collections.abc import Callable
from typing import NamedTuple

from indelible.games.quiet_year.game import QUIET_YEAR
from indelible.games.three_ages.game import THREE_AGES
from indelible.ui.games.cards_page import CardsPage
from indelible.ui.games.quiet_year.cards_page import YearCards
from indelible.ui.games.three_ages.cards_page import AgesCards


class Setup(NamedTuple):
    pitch: str
    best_with: str
    setting: str
    moods: tuple[str, ...]
    cards: Callable[[], CardsPage]


SETUPS = {
    THREE_AGES.key: Setup(
        "Build a world, watch it fall, and see what rises after: a history, one card and one drawing at a time.",
        "Two to six can play; four to six is best.",
        "What kind of world is it?",
        ("bright", "twilight", "bleak"),
        AgesCards,
    ),
    QUIET_YEAR.key: Setup(
        "A small community rebuilds after hard times, week by week, until the Frost Shepherds come.",
        "It was made for two to four; up to six can play.",
        "Who is this community?",
        ("Spring", "Summer", "Autumn", "Winter"),
        YearCards,
    ),
}
