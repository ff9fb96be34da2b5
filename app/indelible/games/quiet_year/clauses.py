"""A choice may say "If no project is running, …" or "…, if it is listed". Only what applies is shown and kept."""

import re

from indelible.cards.oracle import Option
from indelible.games.quiet_year.effects import has_object, is_done_already
from indelible.games.quiet_year.state import Task, Year, YearTable

_FALLBACK = re.compile(r"(?<=[.?!”]) If (?:no project is running|we have none), (?=[^.?!]+\.$)")
_IF_LISTED = re.compile(r"(?<=[.?!”])( Remove [^.?!]+), if it is listed\.")
_SENTENCE_END = re.compile(r"[.?!]”? ")


def falls_back(year: Year, option: Option) -> bool | None:
    """Whether the effect that the card's condition is about has nothing to act on. None unless there is just one."""
    if _FALLBACK.search(option.text):
        effects = [effect for effect in option.effects or () if effect.otherwise]
    elif _IF_LISTED.search(option.text):
        effects = [effect for effect in option.effects or () if effect.remove and effect.name]
    else:
        return None
    if len(effects) != 1:
        return None
    return not (has_object(year, Task("effect", effects[0])) or (year.mid_turn and is_done_already(year, effects[0])))


def applicable(text: str, fallback: bool | None) -> str:
    """The sentence before the fallback is the instruction that it replaces."""
    if fallback is None:
        return text
    clause = _FALLBACK.search(text)
    if clause is None:
        return _IF_LISTED.sub("" if fallback else r"\1.", text, count=1)
    usual, instead = text[: clause.start()], text[clause.end() :]
    if not fallback:
        return usual
    story = max((end.end() for end in _SENTENCE_END.finditer(usual)), default=0)
    return usual[:story] + instead[0].upper() + instead[1:] if story else text


def option_text(table: YearTable, option: Option) -> str:
    """The words to read out for a choice that has yet to be taken."""
    return applicable(option.text, falls_back(table.play, option))
