from indelible.cards.reading import read_pasted


def test_a_number_sign_in_typed_text_that_looks_like_yaml_starts_no_comment():
    text = "cards:\n- tone: bright\n  verb: Seed\n  prompt: Mark well #2 of the town. # mine\n  questions: [Whose]"
    assert [card.prompt for card in read_pasted(text).deck.cards] == ["Mark well #2 of the town."]
