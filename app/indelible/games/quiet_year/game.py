"""The `Game` through which the rest of the app uses The Quiet Year."""

from indelible.games.core.game import Game
from indelible.games.quiet_year import contempt, dealing, events, prompts, rules, sample_player, telling, week
from indelible.games.quiet_year.state import KEY

QUIET_YEAR = Game(
    KEY,
    "The Quiet Year",
    "A game by Avery Alder.",
    "week",
    (*events.EVENTS, *contempt.EVENTS),
    prompts.prompt,
    telling.progress,
    telling.tell,
    telling.dice,
    telling.record,
    rules.replace_card,
    events.YearDealt,
    dealing.usual_deal,
    telling.MOODS,
    after_mark=week.after_mark,
    usual_kind="village",
    notes_of_turn=prompts.notes_of_turn,
    cards_seen=dealing.cards_seen,
    season=telling.season,
    unfinished_sites=telling.unfinished_sites,
    sample_player=sample_player.take_step,
)
