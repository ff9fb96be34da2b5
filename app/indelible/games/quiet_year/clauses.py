"""A choice may end "If no project is running, …". Only the clause that applies is shown and kept."""

import re

from indelible.cards.oracle import Option
from indelible.games.quiet_year.effects import has_object
from indelible.games.quiet_year.state import Year, YearTable

_FALLBACK = re.compile(r"(?<=[.?!”]) If (?:no project is running|we have none), (?=[^.?!]+\.$)")
_SENTENCE_END = re.compile(r"[.?!]”? ")


def falls_back(year: Year, option: Option) -> bool | None:
    """None unless the card's effects have one fallback, and its last sentence tells of it."""
    effects = [effect for effect in option.effects or () if effect.otherwise]
    if len(effects) != 1 or not _FALLBACK.search(option.text):
        return None
    return not has_object(year, effects[0])


def applicable(text: str, fallback: bool | None) -> str:
    """The sentence before the fallback is the instruction that it replaces."""
    clause = _FALLBACK.search(text)
    if fallback is None or clause is None:
        return text
    usual, instead = text[: clause.start()], text[clause.end() :]
    if not fallback:
        return usual
    story = max((end.end() for end in _SENTENCE_END.finditer(usual)), default=0)
    return usual[:story] + instead[0].upper() + instead[1:] if story else text


def option_text(table: YearTable, option: Option) -> str:
    """The words to read out for a choice that has yet to be taken."""
    return applicable(option.text, falls_back(table.play, option))
