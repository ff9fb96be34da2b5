import pytest

from indelible.games.chronicle import notes_of_turn, stories
from indelible.games.commands import NameChapter, ReplaceCard
from indelible.games.core.ink import LiftMarkVeil, VeilMark
from indelible.games.core.players import VeilNote, WriteNote
from tests.games.tables import Played, ages_opening


def answer(game, words):
    key = game.go_to("answer").prompt.notes[-1][0]
    assert game.table.note(key) == ""
    return game.do(WriteNote(key, words))


@pytest.mark.parametrize("replacing", [(), (ReplaceCard(),)])
def test_the_answer_about_a_mark_drawn_after_a_veil_is_shown(replacing):
    game = answer(Played(ages_opening()), "SECRET").do(VeilMark(1), *replacing)
    game.mark("Another")
    assert answer(game, "Clean").record["turns"][0]["answer"] == "Clean"
    assert "SECRET" not in str(game.record)
    assert game.do(LiftMarkVeil(1)).record["turns"][0]["answer"] == "Clean"
    assert ("SECRET" in str(game.record)) == (not replacing)
    assert "Clean" not in str(game.do(VeilMark(2)).record)


def test_veiling_the_mark_of_a_replaced_card_leaves_the_new_answer():
    game = answer(Played(ages_opening()).go_to("answer").do(ReplaceCard()), "Clean")
    assert game.do(VeilMark(1)).record["turns"][0]["answer"] == "Clean"


def test_each_beat_of_an_end_of_age_can_have_words_then_or_later():
    game = Played(ages_opening(2)).go_to("end-of-age")
    turn, keys = game.table.turn, [key for key, _ in game.prompt.notes[:3]]
    game.do(WriteNote(keys[0], "The sea rose")).go_to("mark")
    assert [key for key, _ in notes_of_turn(game.table, turn)[:3]] == keys
    game.do(WriteNote(keys[2], "It fell again"))
    assert [mark["note"] for mark in game.record["marks"][-3:]] == ["The sea rose", None, "It fell again"]


def test_an_age_can_be_named_and_its_name_veiled():
    game = Played(ages_opening(2)).go_to("end-of-age")
    key = game.prompt.notes[-1][0]
    game.do(WriteNote(key, "The Age\nof Salt"), NameChapter("Age II", "The Long Dusk"))
    assert game.record["chapter_names"] == {"Age I": "The Age of Salt", "Age II": "The Long Dusk"}
    story = stories(game.do(VeilNote(key)).table)[0]
    assert [story.chapter_title(age) for age in ("Age I", "Age II")] == ["Age I", "Age II: The Long Dusk"]
    game.refuses(NameChapter("Age IV", "More"), "no Age IV")
