from indelible.book.book import book_of
from indelible.book.history import account_of
from indelible.games.core.ink import CorrectMark
from indelible.games.core.players import WriteNote
from tests.export.worlds import saga
from tests.games.tables import Played, ages_opening
from tests.games.years import year_with


def test_what_was_drawn_at_set_up_is_one_list():
    book = book_of(saga())
    assert account_of(book, book.passages[0]).facts[0].sentence == (
        "Drawn: Orrin, The Teeth, Saltmarket, Fenn’s Ferry, The Reed Folk and Dragon 🐉 Peak"
    )


def test_a_weeks_answer_follows_its_card_without_a_label():
    year = year_with().event()
    book = book_of(year.do(WriteNote(year.prompt.notes[0][0], "It rained.")).table)
    facts = account_of(book, book.passages[1]).facts
    assert [(fact.kind, fact.sentence) for fact in facts] == [("card", book.passages[1].text), ("said", "It rained.")]


def test_each_prompt_of_an_end_of_age_is_followed_by_its_own_answer():
    game = Played(ages_opening()).play()
    ending = next(passage for passage in book_of(game.table).passages if "End of Age" in passage.card)
    for count, number in enumerate(ending.marks[:3]):
        game.do(CorrectMark.of(game.table.world.mark(number), note=f"Answer {count}."))
    book = book_of(game.table)
    facts = account_of(book, next(passage for passage in book.passages if passage.key == ending.key)).facts
    opening, first, second, third = ending.text.split("\n")
    told = [fact.text for fact in facts if fact.kind != "fact"]
    assert told[:7] == [opening, first, "Answer 0.", second, "Answer 1.", third, "Answer 2."]
