"""What the table does next in The Quiet Year."""

from indelible.cards.oracle import FACES
from indelible.games.core.protocol import Move, Prompt
from indelible.games.core.table import mark_key
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.clauses import option_text
from indelible.games.quiet_year.offers import booklet_offers, instruction, offers_for
from indelible.games.quiet_year.state import (
    FOR_DISCOVERY,
    FOR_SITE,
    Project,
    Task,
    Week,
    YearTable,
    by_the_book,
    can_act_at_once,
    due,
    is_veiled,
    narrator_of,
    options_of,
    owed,
    place_name,
    project_title,
    shares,
    spare_marks,
    speaking_order,
    yet_to_draw,
    yet_to_name,
)
from indelible.world.words import count_of, listed

REFLECTIONS = {
    "accomplished": "What did the community accomplish?",
    "neglected": "What did it neglect?",
    "question": "Which open question stays with you?",
}

ACTIONS = (
    Move("Discover something", rules.ChooseAction("discover")),
    Move("Hold a discussion", rules.ChooseAction("discuss")),
    Move("Start a project", rules.ChooseAction("project")),
)


def prompt(table: YearTable) -> Prompt:
    year, step = table.play, due(table)
    if year.over:
        ending = "The year ends here." if year.finished_early else "The Frost Shepherds have come."
        notes = tuple((table.open_key(0, about), question) for about, question in REFLECTIONS.items())
        return Prompt(step, f"{ending} The map and its story are yours to keep.", notes=notes)
    if year.setting_up:
        return _setting_up(table, step)
    if step == "narrate":
        return _narration(table, year.agenda[0])
    if not year.mid_turn:
        return _between_weeks(table, step)
    asked = _in_the_week(table, step)
    line = asked.line if step == "discuss" else f"{table.active.name}, {asked.line}"
    return asked._replace(step=step, line=f"{line}.", player=table.active.id)


def _setting_up(table: YearTable, step: str) -> Prompt:
    year = table.play

    def which(done: int) -> str:
        return f" ({done + 1} of {shares(table)})" * (table.alone and done < shares(table))

    if step == "detail":
        player = yet_to_draw(table)[0]
        line = f"{player.name}, draw one detail of the land{which(len(year.details))}."
        detail = "A river, a cliff, an old road. Leave most of the map open. It needs no name."
        return Prompt(step, line, player.id, detail, (Move("Done", rules.FinishDetail(), gold=True),))
    if step == "name-resource":
        player = yet_to_name(table)[0]
        line = f"{player.name}, name a resource that matters here{which(len(year.resources))}."
        detail = "Anything the community might have plenty of, or lack: fresh water, rope, sleep."
        return Prompt(step, line, player.id, detail)
    moves = tuple(Move(name, rules.ChooseAbundance(name)) for _, name in year.resources)
    line = f"{table.everyone}, {'choose' if table.alone else 'agree'} which one resource is abundant."
    return Prompt(step, line, None, "The others will be scarce.", moves)


def _between_weeks(table: YearTable, step: str) -> Prompt:
    year, player = table.play, table.active
    if step == "season":
        season = year.deck[0].season
        line = f"{year.chapter} is over. {table.everyone}, take a break if you like."
        detail = "" if table.alone else f"{player.name} opens {season}."
        return Prompt(step, line, None, detail, (Move(f"Begin {season}", rules.BeginSeason(), gold=True),))
    if year.by_hand:
        seen = {week.face for week in year.turns}
        moves = tuple(Move(str(face), rules.DrawCard(face)) for face in FACES if face not in seen)
        return Prompt("tell-card", f"{player.name}, draw from your deck and say what came up.", player.id, moves=moves)
    line = f"{player.name}, draw the card for week {year.week + 1}."
    return Prompt(step, line, player.id, moves=(Move("Draw a card", rules.DrawCard(), gold=True),))


def _narration(table: YearTable, task: Task) -> Prompt:
    project = table.play.project(task.project)
    narrator = narrator_of(table, project.narrator)
    if is_veiled(table, project):
        line = f"{narrator.name}, go on. A veiled project ends without a word."
        return Prompt("narrate", line, narrator.id, moves=(Move("Go on", rules.GoOn(), gold=True),))
    endings = {"completed": "is finished", "early": "finishes early", "failed": "fails", "abandoned": "is abandoned"}
    how = endings[project.outcome or "completed"]
    return Prompt(
        "narrate",
        f"{narrator.name}, tell how “{project_title(table, project)}” {how}.",
        narrator.id,
        moves=(Move("Go on", rules.GoOn(), gold=True),),
        role=project.topic,
        notes=(_ending_note(table, project),),
        site=project.mark,
    )


def _ask(line: str, *moves: Move, detail: str = "") -> Prompt:
    """A prompt for the active player, whose name goes before `line`."""
    return Prompt("", line, detail=detail, moves=moves)


def _in_the_week(table: YearTable, step: str) -> Prompt:
    year = table.play
    match step:
        case "choose":
            return _choice(table)
        case "tell":
            return _telling(table)
        case "action":
            asked = _ask("take an extra action for the card" if year.agenda[0].granted else "take one action", *ACTIONS)
            # A Mark drawn before the action is chosen can then serve as the discovery or the site.
            return asked._replace(role=FOR_SITE)
        case "discover":
            return _discovery(table)
        case "discuss":
            return _discussion(table, year.agenda[0])
        case "end":
            asked = _ask("add what you like, and end the week", Move("End the week", rules.EndWeek(), gold=True))
            return asked._replace(notes=_latest_discovery_note(table) or (_event_note(table, year.turns[-1]),))
        case _:
            return _project(table)


def _choice(table: YearTable) -> Prompt:
    face = table.play.turns[-1].face
    options = options_of(table, face)
    moves = [
        Move(option_text(table, option) or f"Choice {place + 1}", rules.ChooseOption(place))
        for place, option in options.items()
    ]
    if len(moves) == 1:
        moves = [Move("Go on", moves[0].command, gold=True)]
    if not any(option.text for option in options.values()):
        return _ask(f"read the {face}, {face.season}, from your booklet, and say which choice you take", *moves)
    reading = "read the card" if table.alone else "read the card aloud"
    return _ask(reading + " and choose one of its events" * (len(options) > 1), *moves)


def _telling(table: YearTable) -> Prompt:
    year, week = table.play, table.play.turns[-1]
    weather = not options_of(table, week.face)
    line = "describe weather that makes trouble at a place on the map" if weather else "tell how it happens"
    if by_the_book(table):
        line = "do what the card says"
        if week.choice is None:
            line = f"read the {week.face} in your booklet and do what it says"
    if effect := next((task.effect for task in owed(year)), None):
        offers, asked = offers_for(table, effect), instruction(table, effect)
        moves = [offer._replace(gold=len(offers) == 1) for offer in offers]
        line += f". Then {asked[0].lower()}{asked[1:]}"
        moves.append(Move("None fail" if effect.which == "any" else "Skip this part of the card", rules.Waive()))
    elif can_act_at_once(year):
        line, moves = f"{line}. Then take one action", list(ACTIONS)
    else:
        falls = Task("dice") in year.agenda and year.yet_to_fall
        label = "The dice fall" if falls else "Go on" if year.agenda[1:] else "End the week"
        moves = [Move(label, rules.GoOn(), gold=True)]
    is_discard = effect and effect.kind == "discard" and year.by_hand
    detail = "Take them from your deck. If the king of spades is among them, it stays on top." if is_discard else ""
    return _ask(line, *moves, detail=detail)._replace(
        role="weather" if weather else "event",
        notes=(_event_note(table, week), *_latest_discovery_note(table)),
        extras=booklet_offers(table) if by_the_book(table) else (),
    )


def _discovery(table: YearTable) -> Prompt:
    """One that was drawn for it, as before a Take back, needs only keeping. One drawn for the event may serve."""
    own = spare_marks(table)[-1:]
    names = {mark.id: place_name(table, mark.id) for mark in own or spare_marks(table, "event")[-1:]}
    kept = [
        Move(f"It is “{name}”" if name else "It is what I just drew", rules.Discover(number), gold=bool(own))
        for number, name in names.items()
    ]
    detail = "A new opportunity, problem or feature."
    asked = _ask("draw what you discover, and name it if you like", *kept, detail=detail)
    return asked._replace(role=FOR_DISCOVERY, needs_mark=not own)


def _discussion(table: YearTable, task: Task) -> Prompt:
    last = len(table.play.agenda) == 1
    notes = (_discussion_note(table, table.turn, len(table.play.turns[-1].actions)),)
    if table.alone:
        line = f"{table.active.name}, raise an issue, and give two or three voices from the community their say"
        go_on = Move("End the week" if last else "They have spoken", rules.GoOn(), gold=True)
        return _ask(line, go_on, detail="Each speaks once, and nothing is decided.")._replace(notes=notes)
    order = listed([player.name for player in speaking_order(table, task.opening)])
    return _ask(
        f"{table.active.name} opens with a {task.opening}. Then {order}",
        Move("All have spoken: end the week" if last else "All have spoken", rules.GoOn(), gold=True),
        Move("A question", rules.OpenWith("question")),
        Move("A statement", rules.OpenWith("statement")),
        detail="Each speaks once, briefly, and nothing is decided.",
    )._replace(notes=notes)


def _project(table: YearTable) -> Prompt:
    sites = spare_marks(table)
    if not sites:
        asked = _ask("start a project: draw its site and name it, or pick a place on the map")
        return asked._replace(role=FOR_SITE, needs_mark=True)
    weeks = range(rules.least_weeks(table.play), rules.LONGEST_PROJECT + 1)
    moves = (Move(count_of(count, "week"), rules.StartProject(sites[-1].id, count)) for count in weeks)
    return _ask(how_many_weeks(table), *moves)._replace(role=FOR_SITE)


def how_many_weeks(table: YearTable) -> str:
    return f"{'decide' if table.alone else 'agree with the table'} how many weeks it will take"


def notes_of_turn(table: YearTable, number: int) -> tuple[tuple[str, str], ...]:
    week = table.play.turns[number - 1]
    ended = (project for project in table.play.projects if project.ended == number and not is_veiled(table, project))
    return (
        _event_note(table, week),
        *(_ending_note(table, project) for project in ended),
        *_discovery_notes(table, week),
        *(_discussion_note(table, number, action) for action, kind in enumerate(week.actions) if kind == "discuss"),
    )


def _event_note(table: YearTable, week: Week) -> tuple[str, str]:
    about = "event" if options_of(table, week.face) else "weather"
    return table.open_key(week.number, about), "What happened (optional)"


def _ending_note(table: YearTable, project: Project) -> tuple[str, str]:
    return table.open_key(project.ended or 0, project.topic), "How it ended (optional)"


def _discussion_note(table: YearTable, week: int, action: int) -> tuple[str, str]:
    return table.open_key(week, f"discussion-{action}"), "What was said (optional)"


def _latest_discovery_note(table: YearTable) -> tuple[tuple[str, str], ...]:
    """Drying a discovery takes the action, so its words are asked for at the step after."""
    week = table.play.turns[-1]
    return _discovery_notes(table, week)[-1:] if week.actions[-1:] == ("discover",) else ()


def _discovery_notes(table: YearTable, week: Week) -> tuple[tuple[str, str], ...]:
    found = (h.mark for h in week.happenings if h.kind == "discover" and table.world.mark(h.mark).fog is None)
    return tuple((mark_key(mark), f"About {place_name(table, mark) or 'the discovery'} (optional)") for mark in found)
