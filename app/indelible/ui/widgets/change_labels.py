"""The six changes to a place, as the table reads them."""

from typing import NamedTuple

from indelible.world.harm import Condition
from indelible.world.marks import Change
from indelible.world.places import Place


class ChangeInfo(NamedTuple):
    # Follows the place's name.
    label: str
    icon: str
    tip: str


CHANGES: dict[Change, ChangeInfo] = {
    "grows": ChangeInfo("grows", "sprout-outline", "You draw what is added, and the rest stays."),
    "becomes": ChangeInfo("becomes…", "autorenew", "You draw what it is now, and the old drawing fades."),
    "renamed": ChangeInfo("is renamed", "format-text", "Earlier turns keep the old name."),
    "moves": ChangeInfo("moves", "arrow-all", "It leaves a faint trail from where it was."),
    "ruined": ChangeInfo("is ruined", "fire", "It cracks and loses its colour. You need draw nothing."),
    "gone": ChangeInfo("is gone", "ghost-outline", "It fades to a ghost. You need draw nothing."),
}
CONDITIONS: dict[Condition, str] = {"standing": "", "ruined": "In ruins", "drowned": "Drowned", "gone": "Gone"}


def open_changes(condition: Condition) -> tuple[Change, ...]:
    """A ruin cannot be ruined again, and what is gone can be neither ruined nor gone."""
    spent = {"ruined": ("ruined",), "drowned": ("ruined",), "gone": ("ruined", "gone")}.get(condition, ())
    return tuple(change for change in CHANGES if change not in spent)


def change_label(change: Change, place: Place, condition: Condition) -> str:
    if change == "renamed" and not place.name:
        return "gets a name"
    return "is rebuilt as…" if change == "becomes" and condition in ("ruined", "drowned") else CHANGES[change].label


def place_title(place: Place) -> str:
    return place.name or "This drawing"
