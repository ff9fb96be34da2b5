"""What the table does next in Three Ages."""

from indelible.cards.ages import END_OF_AGE, SEED, TONES
from indelible.games.core.protocol import Move, Prompt
from indelible.games.core.table import mark_key
from indelible.games.three_ages.arcs import AGES
from indelible.games.three_ages.rules import BeginAge, ChooseQuestion, DrawCard, EndTurn, FinishBeginning, TellCard
from indelible.games.three_ages.state import (
    AgesTable,
    AgeTurn,
    current_card,
    due,
    end_marks,
    mark_role,
    marks_made,
    question_of,
    standing,
)
from indelible.world.marks import BETWEEN
from indelible.world.places import places_of

FIRST_THINGS = {
    "world": "A coast, some mountains, a river.",
    "village": "A stream, a path, a few houses.",
    "city": "A waterfront, an avenue, a district or two.",
    "stars": "A few suns, and the lanes between them.",
}


def verbs_in_play(table: AgesTable) -> tuple[str, ...]:
    """The rules' three Verbs, the deck's, and any others that have come up."""
    verbs = dict.fromkeys((SEED, "Awaken", *table.play.verbs, *(turn.drawn.verb for turn in table.play.turns)))
    return (*(verb for verb in verbs if verb != END_OF_AGE), END_OF_AGE)


def prompt(table: AgesTable) -> Prompt:
    ages, player = table.play, table.active
    match step := due(table):
        case "beginning":
            line = "add anything the map needs before the story goes on" if table.past else "sketch the beginning map"
            return Prompt(
                step,
                f"{table.everyone}, {line}.",
                detail=f"{FIRST_THINGS[table.world.kind]} Hasty shapes are fine.",
                moves=(Move("Done: begin Age I", FinishBeginning(), gold=True),),
            )
        case "draw" if ages.by_hand:
            moves = tuple(Move(verb, TellCard(tone, verb)) for tone in TONES for verb in verbs_in_play(table))
            line = f"{player.name}, draw from your {ages.chapter} deck and say what came up."
            return Prompt("tell-card", line, player.id, moves=moves)
        case "draw":
            line = f"{player.name}, draw a card from the {ages.chapter} deck."
            return Prompt(step, line, player.id, moves=(Move("Draw a card", DrawCard(), gold=True),))
        case "between":
            return _between(table)
        case "over":
            line = "The history is told. The map and its names are yours to keep."
            return Prompt(step, line, detail="Anything that you draw or write now is an afterword.")
        case _:
            return _with_card(table, step)


def _between(table: AgesTable) -> Prompt:
    ender = table.players[table.play.turns[-1].player]
    decider = ender if ender.present else table.active
    following, note = AGES[table.play.age + 1], _time_note(table, table.turn)
    detail = f"If you cannot agree, {decider.name} decides. Then {table.active.name} opens {following}."
    return Prompt(
        "between",
        f"{table.everyone}, {'decide' if table.alone else 'agree'} how much time passes before {following}.",
        detail="" if table.alone else detail,
        role=BETWEEN,
        chapter=following,
        moves=(Move(f"Begin {following}", BeginAge(), gold=True),),
        notes=(note,),
        brief_note=note[0],
    )


def _with_card(table: AgesTable, step: str) -> Prompt:
    player, card = table.active, current_card(table)
    wordless, aloud = not (card.prompt or card.vibe), "" if table.alone else " aloud"
    notes = _card_notes(table, table.play.turns[-1])
    questions = tuple(Move(text, ChooseQuestion(number)) for number, text in enumerate(card.questions))
    if step == "mark":
        if card.is_end:
            nth = ("read the opening line with feeling, then draw the first", "draw the second", "draw the third")[
                marks_made(table)
            ]
            task = f"{nth} of three Marks and name it"
        elif wordless and not table.play.by_hand:
            task = "word a prompt of your own, then draw it and name it"
        else:
            task = f"read the card{aloud}, then draw it on the map and name it"
        asked = Prompt(step, f"{player.name}, {task}.", player.id, role=mark_role(table), notes=notes)
        return asked._replace(needs_mark=True, needs_name=True)
    # A Mark drawn in place of a veiled one is what the answer will be about.
    role = mark_role(table) if all(mark.fog for mark in table.marks_of_turn(mark_role(table))) else ""
    if step == "question":
        # Some begin their answer before they say which question it is to.
        line, answer = f"{player.name}, choose one question on the card.", _answer_note(table, table.turn)
        return Prompt(step, line, player.id, moves=questions, role=role, notes=(answer,))
    if step == "end-of-age":
        label = "End the game" if table.play.chapter == AGES[-1] else f"Close {table.play.chapter}"
        line = f"{player.name}, say any last words, and close the Age."
        name, close = _name_note(table, table.play.chapter), Move(label, EndTurn(), gold=True)
        return Prompt(step, line, player.id, moves=(close,), notes=(*notes, name), brief_note=name[0])
    which = "the question" if question_of(table, table.play.turns[-1]) else "one question about it"
    return Prompt(
        step,
        f"{player.name}, answer {which}{aloud}.",
        player.id,
        moves=(Move("End my turn", EndTurn(), gold=True), *questions),
        role=role,
        notes=(*notes, _answer_note(table, table.turn)),
    )


def notes_of_turn(table: AgesTable, number: int) -> tuple[tuple[str, str], ...]:
    turn = table.play.turns[number - 1]
    card, notes = standing(table, turn.drawn), _card_notes(table, turn)
    if card.is_end:
        between = () if turn.chapter == AGES[-1] else (_time_note(table, number),)
        return (*notes, _name_note(table, turn.chapter), *between)
    return (*notes, _answer_note(table, number)) if question_of(table, turn) or not card.questions else notes


def _card_notes(table: AgesTable, turn: AgeTurn) -> tuple[tuple[str, str], ...]:
    """For the words of a card that has none here, and for each Mark of an End of Age."""
    card, places = standing(table, turn.drawn), places_of(table.world.marks)
    notes = [] if card.prompt or card.vibe else [(table.open_key(turn.number, "prompt"), "The card’s words (optional)")]
    for mark, _ in end_marks(table, turn):
        if mark.fog is None:
            name = places.of(mark.id).name_at(mark.id)
            notes.append((mark_key(mark.id), f"{name}: what happened? (optional)" if name else "What happened?"))
    return tuple(notes)


def _answer_note(table: AgesTable, turn: int) -> tuple[str, str]:
    return table.open_key(turn, "answer"), "Your answer (optional)" if table.alone else "Jot the answer down (optional)"


def _time_note(table: AgesTable, turn: int) -> tuple[str, str]:
    return table.open_key(turn, "between"), "How much time passes? (optional)"


def _name_note(table: AgesTable, age: str) -> tuple[str, str]:
    return table.chapter_key(age), f"A name for {age} (optional)"
