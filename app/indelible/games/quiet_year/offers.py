"""The moves that do an owed effect in one click. Most are the very commands that do it by hand."""

from msgspec.structs import replace

from indelible.cards.effects import Effect, describe
from indelible.games.core.protocol import Move
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.effects import as_the_table_writes, has_object, untouched
from indelible.games.quiet_year.state import Task, YearTable, die_after, owed, project_title

# What a booklet's entry may ask for that is not done to a die or a list.
BY_THE_BOOK = {
    "Start a project": Effect("start"),
    "Hold the dice": Effect("hold"),
    "Take an extra action": Effect("grant"),
    "Discard a card": Effect("discard"),
    "Cut the week short": Effect("end-week"),
}


def instruction(table: YearTable, effect: Effect) -> str:
    """Such as "Fail one project"."""
    return describe(replace(effect, name=as_the_table_writes(table.play, effect.name), otherwise=()))


def offers_for(table: YearTable, effect: Effect) -> list[Move]:
    """Every way to do it. There is none if a name must be typed."""
    year = table.play
    titled = [(project, f"“{project_title(table, project)}”") for project in year.running]
    match effect.kind:
        case "finish":
            return [Move(f"Finish {title}", rules.EndProject(each.id, "early")) for each, title in titled]
        case "fail" if effect.which == "all-but-one":
            return [Move(f"Spare only {title}", rules.DoEffect(effect, each.id)) for each, title in titled]
        case "fail":
            return [Move(f"Fail {title}", rules.EndProject(each.id, "failed")) for each, title in titled]
        case "dice" if effect.which == "one":
            left = untouched(year, owed(year)[0])
            turned = [(each.id, title, die_after(each, effect.weeks)) for each, title in titled if each in left]
            return [Move(f"Turn {title} to {die}", rules.CorrectDie(number, die)) for number, title, die in turned]
        case "dice" if owed(year)[0].done_to:
            return [Move(f"{instruction(table, effect)} that is not yet turned", rules.DoEffect(effect))]
        case "take-over":
            return [Move(f"Take over {title}", rules.TakeOver(each.id)) for each, title in titled]
        case "resource" if effect.name:
            change = rules.ChangeResource(effect.pool, as_the_table_writes(year, effect.name), effect.remove)
            return [Move(instruction(table, effect), change)]
        case "resource":
            names = year.pool(effect.pool) if effect.remove else ()
            return [Move(f"Remove {name}", rules.ChangeResource(effect.pool, name, remove=True)) for name in names]
        case _:
            return [Move(instruction(table, effect), rules.DoEffect(effect))]


def booklet_offers(table: YearTable) -> tuple[Move, ...]:
    """A discard is always offered, since its absence would tell that the king of spades is next."""
    year = table.play
    return tuple(
        Move(label, rules.DoEffect(effect))
        for label, effect in BY_THE_BOOK.items()
        if effect.kind == "discard" or has_object(year, Task("effect", effect))
    )
