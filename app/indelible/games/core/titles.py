"""A map that is named after one of its places loses that title while the place is veiled."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from indelible.games.core.table import UNTITLED, AnyTable, BorrowedTitle
from indelible.world.marks import Index
from indelible.world.words import folded, one_line

# A game on the map, by its era, and an inherited Mark whose name its title is.
Namesake = tuple[Index, Index]
_LATER = ", later"
_LONGEST_STEM = 100


def sequel_title(title: str) -> str:
    """The title of a later game on the same map, if the table gives it none."""
    return "" if title == UNTITLED else title[:_LONGEST_STEM] + _LATER


def _stem(title: str) -> str:
    """What a title has in common with its sequels' titles."""
    return folded(re.sub(f"({_LATER})+$", "", one_line(title))[:_LONGEST_STEM].strip())


def namesakes_of(table: AnyTable, title: str, after: AnyTable | None = None) -> tuple[Namesake, ...]:
    """The inherited Marks that each game is named after, given the present game's `title`.

    `after` is the game before, which knows of names that have been mended since a title was taken from them.
    """
    names = [(_stem(mark.name), mark.id) for mark in table.world.marks if mark.name and mark.era < table.era]
    mended = set()
    if after:
        mended = {(_stem(each.title), _stem(after.world.mark(each.mark).name)) for each in after.borrowed_titles}
    stems = map(_stem, (*(story.title for story in table.past), title))
    return tuple(
        (era, mark) for era, stem in enumerate(stems) for name, mark in names if name == stem or (stem, name) in mended
    )


def with_namesakes(table: AnyTable, namesakes: Iterable[Namesake]) -> AnyTable:
    """Ties titles to Marks. A pair that points to nothing is passed over, since a rescue may have lost the Mark."""
    titles, marks = _titles(table), len(table.world.marks)
    new = (BorrowedTitle(era, mark, titles[era]) for era, mark in namesakes if era < len(titles) and 0 < mark <= marks)
    return replace(table, borrowed_titles=(*table.borrowed_titles, *new))


def retitled(table: AnyTable, title: str) -> AnyTable:
    earlier = tuple(each for each in table.borrowed_titles if each.era < table.era)
    table = replace(table, title=title, borrowed_titles=earlier)
    return with_namesakes(table, (pair for pair in namesakes_of(table, title) if pair[0] == table.era))


def with_titles_veiled(table: AnyTable) -> AnyTable:
    """Takes away or gives back each borrowed title, to agree with the veils."""
    if not table.borrowed_titles:
        return table
    veiled = {each.era for each in table.borrowed_titles if table.world.mark(each.mark).fog}
    titles = _titles(table)
    for each in table.borrowed_titles:
        titles[each.era] = UNTITLED if each.era in veiled else each.title
    past = tuple(replace(story, title=title) for story, title in zip(table.past, titles, strict=False))
    return replace(table, title=titles[-1], past=past)


def veiled_title(table: AnyTable) -> str:
    """The title that a veil has taken from this game, if any. It is for finding what still bears it."""
    own = (each for each in table.borrowed_titles if each.era == table.era)
    return next((each.title for each in own if table.world.mark(each.mark).fog), "")


def _titles(table: AnyTable) -> list[str]:
    return [*(story.title for story in table.past), table.title]
