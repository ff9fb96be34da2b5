"""What the table does next in The Quiet Year."""

from indelible.cards.effects import Effect, describe
from indelible.cards.oracle import FACES
from indelible.games.core.protocol import Move, Prompt
from indelible.games.core.table import mark_key
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.clauses import option_text
from indelible.games.quiet_year.effects import has_object
from indelible.games.quiet_year.state import (
    FOR_DISCOVERY,
    FOR_SITE,
    Project,
    Task,
    Week,
    YearTable,
    by_the_book,
    due,
    is_veiled,
    narrator_of,
    options_of,
    place_name,
    project_title,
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

# What follows the telling of an event, by the kind of the effect that waits for it.
_NEXT = {
    "start": "start its project",
    "finish": "a project finishes",
    "fail": "what fails",
    "dice": "the card’s dice",
    "take-over": "take over a project",
    "resource": "change the lists",
}

# What a booklet's entry may ask for that is not done by turning a die or changing a list.
BY_THE_BOOK = {
    "Start a project": Effect("start"),
    "Take over a project": Effect("take-over"),
    "Hold the dice": Effect("hold"),
    "Take an extra action": Effect("grant"),
    "Discard a card": Effect("discard"),
    "End the week": Effect("end-week"),
}


def prompt(table: YearTable) -> Prompt:
    year, step = table.play, due(table)
    if year.over:
        ending = "The year ends here." if year.finished_early else "The Frost Shepherds have come."
        notes = tuple((table.open_key(0, about), question) for about, question in REFLECTIONS.items())
        return Prompt(step, f"{ending} Everyone, look over the map and reflect.", notes=notes)
    if year.setting_up:
        return _setting_up(table, step)
    if not year.agenda:
        # An extra discovery's words were asked for before the week's own action.
        just_discovered = bool(year.turns) and year.turns[-1].actions[-1:] == ("discover",)
        notes = _discovery_notes(table, year.turns[-1])[-1:] if just_discovered else ()
        return _between_weeks(table, step)._replace(notes=notes)
    task = year.agenda[0]
    if task.kind == "narrate":
        return _narration(table, task)
    asked = _for_effect(table, task.effect) if task.effect else _for_task(table, task)
    return asked._replace(step=step, line=f"{table.active.name}, {asked.line}.", player=table.active.id)


def _setting_up(table: YearTable, step: str) -> Prompt:
    if step == "detail":
        player = yet_to_draw(table)[0]
        line = f"{player.name}, draw one detail of the land."
        detail = "A river, a cliff, an old road. Leave most of the map open. It needs no name."
        return Prompt(step, line, player.id, detail, (Move("Done", rules.FinishDetail(), gold=True),))
    if step == "name-resource":
        player = yet_to_name(table)[0]
        detail = "Anything the community might have plenty of, or lack: fresh water, rope, sleep."
        return Prompt(step, f"{player.name}, name a resource that matters here.", player.id, detail)
    moves = tuple(Move(name, rules.ChooseAbundance(name)) for _, name in table.play.resources)
    return Prompt(step, "Everyone, agree which one resource is abundant.", None, "The others will be scarce.", moves)


def _between_weeks(table: YearTable, step: str) -> Prompt:
    year, player = table.play, table.active
    if step == "season":
        season = year.deck[0].season
        line = f"{year.chapter} is over. Everyone, take a break if you like."
        detail = f"{player.name} opens {season}."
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
        "Say or draw what stands there now, if you like.",
        (Move("Go on", rules.GoOn(), gold=True),),
        role=project.topic,
        notes=(_ending_note(table, project),),
        site=project.mark,
    )


def _ask(line: str, *moves: Move, detail: str = "") -> Prompt:
    """A prompt for the active player, whose name goes before `line`."""
    return Prompt("", line, detail=detail, moves=moves)


def _for_task(table: YearTable, task: Task) -> Prompt:
    match task.kind:
        case "choose":
            return _choice(table)
        case "tell":
            return _telling(table)
        case "action":
            return _ask(
                "take an extra action for the card" if task.granted else "take one action",
                Move("Discover something", rules.ChooseAction("discover")),
                Move("Hold a discussion", rules.ChooseAction("discuss")),
                Move("Start a project", rules.ChooseAction("project")),
                # A Mark drawn before the action is chosen can then serve as the discovery or the site.
            )._replace(role=FOR_SITE, notes=_discovery_notes(table, table.play.turns[-1]))
        case "discover":
            spare = {mark.id: place_name(table, mark.id) for mark in spare_marks(table)[-1:]}
            kept = [Move(f"Keep “{name}”" if name else "Keep it", rules.Discover(n), True) for n, name in spare.items()]
            detail = "A new opportunity, problem or feature."
            asked = _ask("draw what you discover, and name it if you like", *kept, detail=detail)
            return asked._replace(role=FOR_DISCOVERY, needs_mark=not kept)
        case "discuss":
            return _discussion(table, task)
        case _:
            return _project(table)


def _choice(table: YearTable) -> Prompt:
    face = table.play.turns[-1].face
    options = options_of(table, face)
    moves = [
        Move(option_text(table, option) or f"Choice {place + 1}", rules.ChooseOption(place), len(options) == 1)
        for place, option in options.items()
    ]
    if not any(option.text for option in options.values()):
        return _ask(f"read the {face}, {face.season}, from your booklet, and say which choice you take", *moves)
    return _ask("read the card aloud" + (" and choose one of its events" if len(options) > 1 else ""), *moves)


def _telling(table: YearTable) -> Prompt:
    year = table.play
    weather = not options_of(table, year.turns[-1].face)
    if waiting := next((task.effect for task in year.agenda if task.effect), None):
        if waiting.otherwise and not has_object(year, waiting):
            waiting = waiting.otherwise[0]
        label = f"Next: {_NEXT.get(waiting.kind, 'the rest of the card')}"
    elif any(task.granted for task in year.agenda):
        label = "Next: the card’s extra action"
    elif Task("dice") in year.agenda and year.older_projects:
        label = "Next: the dice fall" + f" by {year.weeks_per_turn}" * (year.weeks_per_turn > 1)
    else:
        label = "Next: take an action" if Task("action") in year.agenda else "End the week"
    asked = _ask(
        "describe weather that makes trouble at a place on the map" if weather else "tell how it happens",
        Move(label, rules.GoOn(), gold=True),
        detail="Add to the map whatever it calls for.",
    )
    week = year.turns[-1]
    if by_the_book(table):
        line = "do what the card says, and tell how it happens"
        if week.choice is None:
            line = f"read the {week.face}, {week.face.season}, from your booklet, and do what it says"
        asked = asked._replace(line=line, extras=_extras(table))
    return asked._replace(role="weather" if weather else "event", notes=(_event_note(table, week),))


def _extras(table: YearTable) -> tuple[Move, ...]:
    """A discard is always offered, since its absence would tell that the king of spades is next."""
    year = table.play
    return tuple(
        Move(label, rules.DoEffect(effect))
        for label, effect in BY_THE_BOOK.items()
        if effect.kind == "discard" or has_object(year, effect)
        if effect.kind != "end-week" or Task("action") in year.agenda
    )


def _discussion(table: YearTable, task: Task) -> Prompt:
    order = [player.name for player in speaking_order(table, task.opening)]
    asked = _ask(
        f"open a discussion with a {task.opening}, then go round the table",
        Move("Everyone has spoken", rules.GoOn(), gold=True),
        Move("A question", rules.OpenWith("question")),
        Move("A statement", rules.OpenWith("statement")),
        detail=f"Next, in order: {listed(order)}. Each speaks once, briefly, and nothing is decided.",
    )
    return asked._replace(notes=(_discussion_note(table, table.turn, len(table.play.turns[-1].actions)),))


def _project(table: YearTable) -> Prompt:
    sites = spare_marks(table)
    if not sites:
        asked = _ask("start a project: draw its site and name it, or pick a place on the map")
        return asked._replace(role=FOR_SITE, needs_mark=True)
    weeks = range(rules.least_weeks(table.play), rules.LONGEST_PROJECT + 1)
    moves = (Move(count_of(count, "week"), rules.StartProject(sites[-1].id, count)) for count in weeks)
    return _ask("agree with the table how many weeks it will take", *moves)._replace(role=FOR_SITE)


def _for_effect(table: YearTable, effect: Effect) -> Prompt:
    year = table.play
    projects = [Move(project_title(table, project), rules.PickProject(project.id)) for project in year.running]
    match effect.kind:
        case "start":
            return _project(table)
        case "finish":
            return _ask("choose the project that finishes early", *projects)
        case "fail" if effect.which == "any":
            each = (Move(project_title(table, project), rules.FailProjects((project.id,))) for project in year.running)
            return _ask("choose which projects fail, if any", Move("None fail", rules.FailProjects(()), True), *each)
        case "fail":
            which = "that fails" if effect.which == "one" else "that survives; the others fail"
            return _ask(f"choose the one project {which}", *projects)
        case "dice":
            change = f"{'gains' if effect.weeks > 0 else 'loses'} {count_of(abs(effect.weeks), 'week')}"
            return _ask(f"choose the project whose die {change}", *projects)
        case "take-over":
            return _ask("take over a project, and say what it becomes", *projects)
        case "resource" if effect.remove:
            names = (Move(name, rules.PickResource(name)) for name in year.pool(effect.pool))
            return _ask(f"choose the {effect.pool} that ends", *names)
        case "resource":
            return _ask(f"name the new {effect.pool}")
        case _:
            detail = "If the king of spades is among them, it stays on top."
            line = f"{describe(Effect('discard', count=effect.count)).lower()} from the top of your deck"
            return _ask(line, Move("Done", rules.GoOn(), gold=True), detail=detail)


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


def _discovery_notes(table: YearTable, week: Week) -> tuple[tuple[str, str], ...]:
    """Drying a discovery moves play on, so its words are asked for at the step after."""
    found = (h.mark for h in week.happenings if h.kind == "discover" and table.world.mark(h.mark).fog is None)
    return tuple((mark_key(mark), f"About {place_name(table, mark) or 'the discovery'} (optional)") for mark in found)
