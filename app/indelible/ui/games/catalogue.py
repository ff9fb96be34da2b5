"""Each game's widgets. A new game adds one entry here."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from indelible.games.quiet_year.game import QUIET_YEAR
from indelible.games.three_ages.game import THREE_AGES
from indelible.ui.games.panel import Panel
from indelible.ui.games.quiet_year.panel import YearPanel
from indelible.ui.games.three_ages.panel import AgesPanel

if TYPE_CHECKING:
    from indelible.ui.games.cards_page import CardsPage


class GameWidgets(NamedTuple):
    panel: type[Panel]
    # Makes set-up's page of cards. It imports the page too, so that opening a saved game need not.
    cards_page: Callable[[], "CardsPage"]
    # For the start page, and for set-up's first two steps.
    pitch: str
    best_with: str
    setting: str


def _ages_cards() -> "CardsPage":
    from indelible.ui.games.three_ages.cards_page import AgesCards

    return AgesCards()


def _year_cards() -> "CardsPage":
    from indelible.ui.games.quiet_year.cards_page import YearCards

    return YearCards()


WIDGETS = {
    THREE_AGES.key: GameWidgets(
        AgesPanel,
        _ages_cards,
        "Build a world, watch it fall, and see what rises after: a history, one card and one drawing at a time.",
        "Two to six can play; four to six is best.",
        "What kind of world is it?",
    ),
    QUIET_YEAR.key: GameWidgets(
        YearPanel,
        _year_cards,
        "A small community rebuilds after hard times, week by week, until the Frost Shepherds come.",
        "It was made for two to four; up to six can play.",
        "Who is this community?",
    ),
}
