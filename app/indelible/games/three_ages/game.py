"""The `Game` through which the rest of the app uses Three Ages."""

from indelible.games.core.game import Game
from indelible.games.three_ages import dealing, events, prompts, rules, sample_player, telling
from indelible.games.three_ages.state import KEY

THREE_AGES = Game(
    KEY,
    "Three Ages (TWWY)",
    "Played by the TWWY rules, which are their authors’ work.",
    "turn",
    events.EVENTS,
    prompts.prompt,
    telling.progress,
    telling.tell,
    lambda table, turn: (),
    telling.record,
    rules.replace_card,
    events.AgesDealt,
    dealing.usual_deal,
    telling.MOODS,
    notes_of_turn=prompts.notes_of_turn,
    cards_seen=dealing.cards_seen,
    tone=telling.last_ending,
    sample_player=sample_player.take_step,
)
