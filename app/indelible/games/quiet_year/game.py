"""The Quiet Year, as the rest of the app meets it."""

from indelible.games.core.protocol import Game
from indelible.games.quiet_year import events, prompts, rules, telling
from indelible.games.quiet_year.state import KEY

QUIET_YEAR = Game(
    KEY,
    "The Quiet Year",
    "A game by Avery Alder.",
    "week",
    events.EVENTS,
    prompts.prompt,
    telling.progress,
    telling.tell,
    telling.dice,
    telling.record,
    rules.replace_card,
    rules.after_mark,
)
