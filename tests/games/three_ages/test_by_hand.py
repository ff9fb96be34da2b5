import pytest

from indelible.games.three_ages.arcs import FIRST_GAME, AgePlan, Arc
from indelible.games.three_ages.by_hand import instructions


def test_the_first_game_for_four_gives_the_rules_own_counts():
    told = dict(instructions(FIRST_GAME, 4))
    assert list(told) == ["First", "Seeds", "Age I", "Age II", "Age III"]
    assert "4 Bright, 2 Twilight, 2 Bleak. Shuffle them into two piles of 4" in told["Seeds"]
    assert told["Age I"].startswith("Take 2 Bright, 1 Twilight, 1 Bleak.")
    assert "Bleak End of Age" in told["Age I"]
    assert told["Age II"].startswith("Take 3 Bright, 3 Twilight, 6 Bleak. Shuffle them and count off 4.")
    assert "Twilight End of Age into the other 8" in told["Age II"]
    assert "Bright End of Age into the other 8" in told["Age III"]


def test_an_odd_card_is_left_to_the_table_until_it_says_where():
    assert "3 Bright, 3 Twilight, 8 Bleak, and one more that is Bright or Twilight" in instructions(FIRST_GAME, 5)[3][1]
    assert "3 Bright, 4 Twilight, 8 Bleak." in instructions(FIRST_GAME, 5, {"second": "twilight"})[3][1]


@pytest.mark.parametrize(
    ("guaranteed", "saying"), [(0, "in with them"), (2, "count off 2"), (6, "put a random End of Age at the bottom")]
)
def test_a_designed_age_is_stacked_for_its_guarantee(guaranteed, saying):
    arc = Arc("", "", (AgePlan(None, None, guaranteed),) * 3, players=2, opens_with_seeds=False)
    told = dict(instructions(arc, 2))
    assert saying in told["Age I"]
    assert told["Age I"].startswith("Take 6 cards without looking")


def test_opening_seeds_count_toward_the_guarantee_and_the_mix_is_scaled():
    told = dict(instructions(Arc("", "", (AgePlan((0, 4, 8), "bleak", 8),) * 3, players=4), 3))
    assert told["Age I"].startswith("Take 3 Twilight, 6 Bleak, making sure that 3 are Seeds.")
    assert "count off 3. Shuffle a random Bleak End of Age into the other 3" in told["Age I"]
    assert "count off 6" in told["Age II"]
    assert "Seeds" not in told["Age II"]
