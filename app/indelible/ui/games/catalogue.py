"""Each game's widgets. A new game adds one entry here."""

from collections.abc import Callable
from typing import NamedTuple

from indelible.games.quiet_year.game import QUIET_YEAR
from indelible.games.three_ages.game import THREE_AGES
from indelible.ui.games.cards_page import CardsPage
from indelible.ui.games.panel import Panel
from indelible.ui.games.quiet_year.cards_page import YearCards
from indelible.ui.games.quiet_year.panel import YearPanel
from indelible.ui.games.three_ages.cards_page import AgesCards
from indelible.ui.games.three_ages.panel import AgesPanel


class GameWidgets(NamedTuple):
    panel: type[Panel]
    cards_page: Callable[[], CardsPage]
    # For the start page, and for set-up's first two steps.
    pitch: str
    best_with: str
    setting: str


WIDGETS = {
    THREE_AGES.key: GameWidgets(
        AgesPanel,
        AgesCards,
        "Build a world, watch it fall, and see what rises after: a history, one card and one drawing at a time.",
        "One to six can play; four to six is best.",
        "What kind of world is it?",
    ),
    QUIET_YEAR.key: GameWidgets(
        YearPanel,
        YearCards,
        "A small community rebuilds after hard times, week by week, until the Frost Shepherds come.",
        "It was made for two to four; one to six can play.",
        "Who is this community?",
    ),
}
