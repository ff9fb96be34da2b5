import pytest
from PySide6.QtWidgets import QAbstractButton

from indelible.cards.effects import RULE_WORDS, Effect
from indelible.ui.decks.effects_picker import OFFERED, EffectsPicker
from tests.ui.decks.hands import named, press, type_in


@pytest.fixture
def picker(qtbot):
    picker = EffectsPicker()
    qtbot.addWidget(picker)
    picker.resize(340, 700)
    picker.show()
    return picker


def test_every_effect_but_the_ending_is_one_click_away_and_fits_the_column(picker, qtbot):
    kinds = set()
    for name in OFFERED:
        picker.set_effects(())
        with qtbot.waitSignal(picker.changed):
            press(picker, name)
        kinds |= {effect.kind for effect in picker.effects()}
        buttons = [button for button in picker.findChildren(QAbstractButton) if button.isVisible()]
        assert max(button.mapTo(picker, button.rect().topRight()).x() for button in buttons) < 340
    assert kinds == set(RULE_WORDS) - {"end-game"}


def test_variants_and_a_fallback(picker):
    press(picker, "Change dice", "Every die", "Weeks: less", "Add a fallback", "Scarcity")
    type_in(picker, "Named by the player", "Rope")
    press(picker, "Add an effect", "Discard", "Cards to discard: more")
    fallback = Effect("resource", name="Rope")
    assert picker.effects() == (Effect("dice", "all", -1, otherwise=(fallback,)), Effect("discard", count=2))


def test_an_effect_that_cannot_miss_has_no_fallback(picker):
    press(picker, "Abundance", "Remove one", "Add a fallback", "End week", "Add one")
    assert picker.effects() == (Effect("resource", pool="abundance"),)
    assert not named(picker, "Add a fallback")


def test_given_effects_can_be_removed_and_stop_at_the_limit(picker):
    picker.set_effects((Effect("hold"),) * 8)
    assert not named(picker, "Add an effect")
    press(picker, "Remove this effect")
    assert len(picker.effects()) == 7
    assert named(picker, "Add an effect")
