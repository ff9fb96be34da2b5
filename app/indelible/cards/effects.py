"""What an Oracle choice does to the game's state. Effects are data, never guessed from a card's words."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from indelible.world.words import Name, count_of

Action = Literal["discover", "discuss", "project"]
Pool = Literal["abundance", "scarcity"]
EffectKind = Literal[
    "start", "finish", "fail", "dice", "take-over", "hold", "resource", "grant", "discard", "end-week", "end-game"
]

# As the record words them. Other programs rely on these.
RULE_WORDS: dict[EffectKind, str] = {
    "start": "start a project",
    "finish": "finish a project early",
    "fail": "fail projects",
    "dice": "change dice",
    "take-over": "take over a project",
    "hold": "hold the dice",
    "resource": "add or remove an abundance or a scarcity",
    "grant": "grant an action",
    "discard": "discard cards",
    "end-week": "end the week",
    "end-game": "end the game",
}
_WHICH: dict[EffectKind, tuple[str, ...]] = {"fail": ("one", "all-but-one", "any"), "dice": ("one", "all")}


class Effect(Struct, frozen=True, omit_defaults=True):
    kind: EffectKind
    # fail: one, all-but-one or any. dice: one or all.
    which: Literal["one", "all", "all-but-one", "any"] = "one"
    # start: the least length. dice: the signed change.
    weeks: Annotated[int, Meta(ge=-12, le=12)] = 0
    # resource: add to this pool, or remove from it. The player names the resource unless the card does.
    pool: Pool = "scarcity"
    remove: bool = False
    name: Name = ""
    # grant: which action, or None for any.
    action: Action | None = None
    # discard: how many cards.
    count: Annotated[int, Meta(ge=1, le=12)] = 1
    # What happens instead when there is nothing to act on.
    otherwise: Annotated[tuple["Effect", ...], Meta(max_length=4)] = ()

    def __post_init__(self) -> None:
        if self.which not in _WHICH.get(self.kind, ("one",)):
            raise ValueError(f"“{RULE_WORDS[self.kind]}” cannot act on {self.which}")
        if self.kind == "dice" and not self.weeks:
            raise ValueError("a change of dice needs a number of weeks")
        if self.kind == "start" and not 0 <= self.weeks <= 6:
            raise ValueError("a project starts at one to six weeks")
        if any(fallback.otherwise for fallback in self.otherwise):
            raise ValueError("a fallback cannot have a fallback")


Effects = Annotated[tuple[Effect, ...], Meta(max_length=8)]


def describe(effect: Effect) -> str:
    """The effect as an instruction, such as "Add 2 weeks to every die"."""
    if effect.otherwise:
        instead = " and ".join(_lowered(_instruction(fallback)) for fallback in effect.otherwise)
        return f"{_instruction(effect)} (if there is none, {instead})"
    return _instruction(effect)


def _lowered(words: str) -> str:
    return words[0].lower() + words[1:]


def _instruction(effect: Effect) -> str:
    match effect.kind:
        case "start" if effect.weeks > 1:
            return f"Start a project of at least {effect.weeks} weeks"
        case "fail":
            which = {"one": "one project", "all-but-one": "all projects but one", "any": "any projects you choose"}
            return f"Fail {which[effect.which]}"
        case "dice":
            weeks, dice = count_of(abs(effect.weeks), "week"), "every die" if effect.which == "all" else "one die"
            return f"Add {weeks} to {dice}" if effect.weeks > 0 else f"Take {weeks} off {dice}"
        case "resource":
            pool = "an abundance" if effect.pool == "abundance" else "a scarcity"
            return f"{'Remove' if effect.remove else 'Add'} {pool}" + (f": {effect.name}" if effect.name else "")
        case "grant":
            extra = {"discover": "discovery", "discuss": "discussion", "project": "project", None: "action"}
            return f"Take an extra {extra[effect.action]}"
        case "discard":
            return f"Discard {count_of(effect.count, 'card')}"
        case _:
            return RULE_WORDS[effect.kind].capitalize()
