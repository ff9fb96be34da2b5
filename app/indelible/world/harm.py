"""What fire and water have done to places. It follows from the ground, so no file stores it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from indelible.world.places import Place

Condition = Literal["standing", "ruined", "gone", "drowned"]


class Harm(NamedTuple):
    # The Mark that did it.
    by: int
    how: Literal["ruined", "drowned"]
    # Whether that left next to nothing of the place standing.
    whole: bool


class Harms(NamedTuple):
    """Both by the number of a place's first Mark."""

    # In order.
    suffered: Mapping[int, tuple[Harm, ...]] = {}
    # The places that lie in ruins or under water now.
    conditions: Mapping[int, Condition] = {}

    def condition_of(self, place: Place) -> Condition:
        return "gone" if place.state == "ghost" else self.conditions.get(place.id, place.state)

    def was_destroyed(self, place: Place, before: int) -> bool:
        """Whether a place lay in ruins or under water when the Mark of this number was made."""
        then = place.as_of(before - 1)
        drawn = max((mark.id for mark in then.present), default=0)
        harms = self.suffered.get(place.id, ())
        return then.state == "ruined" or any(harm.whole and drawn < harm.by < before for harm in harms)


NO_HARMS = Harms()
