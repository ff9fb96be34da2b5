"""The soak of tests/benchmarks, cut short and untimed."""

from tests.ui.soak import GAMES, census, play_game, put_away


def test_game_after_game_leaves_nothing_behind(launch):
    hand, counts = launch(), []
    for _ in range(3):
        for game in GAMES:
            play_game(hand, game, turns=2)
            put_away(hand)
        counts.append(census(hand.window))
    # The first round fills the caches.
    _, (widgets, qt_objects, before), (widgets_after, qt_objects_after, after) = counts
    assert (widgets_after, qt_objects_after) == (widgets, qt_objects)
    grown = after - before
    # A stamp is traced once, when a card first suggests it.
    del grown["indelible.drawing.stamps.StampLine"]
    assert not {kind: grown[kind] for kind in grown if kind.startswith(("indelible", "PySide6"))}
    # The census itself keeps a few.
    assert grown.total() < 10, grown
