"""The state of a Quiet Year."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from indelible.cards.effects import Action, Effect, EffectKind, Pool
from indelible.cards.oracle import BOOKLET, FACES, KING_OF_SPADES, Face, Option, Oracle
from indelible.games.core.table import Play, Player, Table, Turn
from indelible.refusal import require
from indelible.world.marks import Index, Mark
from indelible.world.places import places_of
from indelible.world.words import Name

KEY = "quiet-year"
MAX_DIE = 99
MAX_PROJECTS = 500
MAX_RESOURCES = 60
# Someone who plays alone draws and names for so many at set-up.
SOLO_SHARES = 3
Outcome = Literal["completed", "early", "failed", "abandoned"]
Opening = Literal["question", "statement"]
Weeks = Annotated[int, Meta(ge=0, le=MAX_DIE)]
# The roles of Marks that the rules ask for.
FOR_DISCOVERY, FOR_SITE = "discovery", "site"


class Task(Struct, frozen=True, omit_defaults=True):
    """One thing still to do this week."""

    kind: Literal["choose", "effect", "tell", "dice", "narrate", "action", "discover", "discuss", "project"]
    effect: Effect | None = None
    # narrate: whose ending.
    project: Index = 0
    # discuss: how it opens.
    opening: Opening = "question"
    # An action that the event granted, on top of the week's own.
    granted: bool = False
    # effect: the projects that one for several has been done to so far.
    done_to: tuple[Index, ...] = ()

    def __post_init__(self) -> None:
        if (self.kind == "effect") != (self.effect is not None):
            raise ValueError("only an effect's task carries an effect")


class Project(Struct, frozen=True):
    id: int
    # Empty when it goes by the name of its site.
    name: str
    mark: int
    player: int
    started: int
    weeks: int
    die: int
    # Who narrates if it runs its course: its starter, until someone takes it over.
    owner: int
    redefined: str = ""
    ended: int | None = None
    outcome: Outcome | None = None
    narrator: int | None = None
    # What the note on its ending is about, and the role of Marks made then.
    topic: str = ""


class Happening(Struct, frozen=True, omit_defaults=True):
    """A change to the projects or the lists that the chronicle tells."""

    kind: Literal["started", "changed", "corrected", "taken-over", "ended", "added", "removed", "discover", "discuss"]
    project: int = 0
    mark: int = 0
    value: int = 0
    pool: Pool = "scarcity"
    name: str = ""


class Week(Turn, frozen=True, kw_only=True):
    face: Face
    choice: int | None = None
    # Whether the card's "If no project is running" applied. None if it has no such clause, or that was not recorded.
    fallback: bool | None = None
    # Those that did something.
    effects: tuple[EffectKind, ...] = ()
    discarded: tuple[Face, ...] = ()
    actions: tuple[Action, ...] = ()
    happenings: tuple[Happening, ...] = ()
    # Project number to die, filled in when the next card is drawn.
    dice: dict[int, int] = field(default_factory=dict)


class Year(Play[Week], frozen=True, kw_only=True):
    oracle: Oracle = BOOKLET
    # Where the Oracle is in the deck library.
    shelf_key: str = ""
    # With real cards, only the number of each suit means anything.
    deck: tuple[Face, ...] = ()
    dealt: tuple[Face, ...] = ()
    by_hand: bool = False
    weeks_per_turn: int = 1
    variation: Name = ""
    # Set-up: who has drawn a detail, and who has named which resource.
    details: tuple[int, ...] = ()
    resources: tuple[tuple[int, str], ...] = ()
    abundances: tuple[str, ...] = ()
    scarcities: tuple[str, ...] = ()
    first_abundance: str = ""
    projects: tuple[Project, ...] = ()
    agenda: tuple[Task, ...] = ()

    @property
    def week(self) -> int:
        return len(self.turns)

    @property
    def running(self) -> tuple[Project, ...]:
        return tuple(project for project in self.projects if project.ended is None)

    @property
    def older_projects(self) -> tuple[Project, ...]:
        """Those whose dice fall this week. One that this week's event started waits until next week."""
        return tuple(project for project in self.running if project.started < self.week)

    @property
    def position(self) -> object:
        return super().position, len(self.details), len(self.resources)

    def relies_on(self, mark: int) -> bool:
        discoveries = (happening.mark for week in self.turns for happening in week.happenings)
        return any(project.mark == mark for project in self.projects) or mark in discoveries

    def project(self, number: int) -> Project:
        require(1 <= number <= len(self.projects), f"There is no project {number}.")
        return self.projects[number - 1]

    def pool(self, pool: Pool) -> tuple[str, ...]:
        return self.abundances if pool == "abundance" else self.scarcities

    def holds(self, pool: Pool, name: str) -> bool:
        return name.casefold() in map(str.casefold, self.pool(pool))

    def dice_after(self, week: int) -> dict[int, int]:
        if week == self.week:
            return {project.id: project.die for project in self.running}
        return self.turns[week - 1].dice if week else {}


YearTable = Table[Year]


def options_of(table: YearTable, face: Face) -> dict[int, Option]:
    """The choices that the table has not struck, by their place on the card. With none, the card is the weather."""
    if str(face) in dict(table.replaced):
        return {}
    options = table.play.oracle.entry(face).options
    return {place: option for place, option in enumerate(options) if (str(face), place) not in table.struck}


def owed(year: Year) -> list[Task]:
    """The card's effects that the table has neither done nor waived, in their order."""
    return [task for task in year.agenda if task.effect]


def die_after(project: Project, weeks: int) -> int:
    return min(max(0, project.die + weeks), MAX_DIE)


def can_act_at_once(year: Year) -> bool:
    """Whether nothing but counting lies between the telling of the event and the week's action."""
    finishing = any(project.die <= year.weeks_per_turn for project in year.older_projects)
    return year.agenda[1:] == (Task("action"),) or (year.agenda[1:] == (Task("dice"), Task("action")) and not finishing)


def by_the_book(table: YearTable) -> bool:
    """Whether the event is being told from a card whose effects the app does not know, so that the table does them."""
    year = table.play
    if year.over or Task("tell") not in year.agenda or Task("choose") in year.agenda:
        return False
    week = year.turns[-1]
    options = options_of(table, week.face)
    taken = options.values() if week.choice is None else [year.oracle.entry(week.face).options[week.choice]]
    return any(option.effects is None or not (option.effects or option.text) for option in taken)


def screenable(year: Year) -> list[Face]:
    """Every card not yet played, even one set aside, so that the list gives nothing away. The ending always stays."""
    played = {week.face for week in year.turns}
    return [face for face in FACES if face not in played and face != KING_OF_SPADES]


def project_name(table: YearTable, project: Project, *, at_start: bool = False) -> str:
    """Empty while its site is veiled: the die runs on unnamed."""
    site = table.world.mark(project.mark)
    return "" if site.fog else ("" if at_start else project.redefined) or project.name or place_name(table, site.id)


def place_name(table: YearTable, mark: int) -> str:
    """What a Mark's place was called when the Mark was made."""
    return places_of(table.world.marks).of(mark).name_at(mark)


def is_veiled(table: YearTable, project: Project) -> bool:
    return table.world.mark(project.mark).fog is not None


def project_title(table: YearTable, project: Project) -> str:
    return project_name(table, project) or "An unnamed project"


def narrator_of(table: YearTable, player: int | None) -> Player:
    """If a narrator has left the table, the active player narrates."""
    return table.players[player] if player is not None and table.players[player].present else table.active


def speaking_order(table: YearTable, opening: Opening) -> tuple[Player, ...]:
    """Who speaks after the opening. Whoever asked answers last; whoever made a statement has spoken."""
    round_the_table = table.clockwise_from(table.active.id)
    return round_the_table if opening == "question" else round_the_table[:-1]


def spare_marks(table: YearTable, *roles: str) -> tuple[Mark, ...]:
    """Marks drawn this week for a discovery, a site or one of these `roles` that nothing has claimed."""
    year = table.play
    claimed = {happening.mark for happening in year.turns[-1].happenings} if year.turns else set()
    is_for_the_card = due(table) == "start" or (due(table) == "project" and year.agenda[0].granted)
    # What was drawn while telling an event is the likely site of the project that it starts.
    marks = table.marks_of_turn(FOR_DISCOVERY, FOR_SITE, *roles, *["event"] * is_for_the_card)
    return tuple(mark for mark in marks if mark.id not in claimed and not mark.fog)


def shares(table: YearTable) -> int:
    """How many details each player draws at set-up, and how many resources they name."""
    return SOLO_SHARES if table.alone else 1


def yet_to_draw(table: YearTable) -> tuple[Player, ...]:
    drawn = table.play.details
    return () if table.play.resources else tuple(p for p in table.present if drawn.count(p.id) < shares(table))


def yet_to_name(table: YearTable) -> tuple[Player, ...]:
    named = [player for player, _ in table.play.resources]
    return tuple(player for player in table.present if named.count(player.id) < shares(table))


def due(table: YearTable) -> str:
    """The step that the table is at: one of these, or the kind of the first task."""
    year = table.play
    if year.over:
        return "over"
    if year.setting_up:
        return "detail" if yet_to_draw(table) else "name-resource" if yet_to_name(table) else "abundance"
    if year.agenda:
        task = year.agenda[0]
        return task.kind if not task.effect else "start" if task.effect.kind == "start" else "tell"
    if year.mid_turn:
        return "end"
    return "season" if year.deck and year.deck[0].season != year.chapter else "draw"
