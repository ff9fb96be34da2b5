"""Each game's panel."""

from indelible.games.quiet_year.game import QUIET_YEAR
from indelible.games.three_ages.game import THREE_AGES
from indelible.ui.play.ages_panel import AgesPanel
from indelible.ui.play.panel import Panel
from indelible.ui.play.year_panel import YearPanel

PANELS: dict[str, type[Panel]] = {THREE_AGES.key: AgesPanel, QUIET_YEAR.key: YearPanel}
