"""Each paper's colour, and the inks that read on it. No ink matches its paper, so nothing can be painted out."""

from indelible.world.marks import Paper
from indelible.world.stroke import Ink

PAPERS: dict[Paper, str] = {"parchment": "#f3ead3", "plain": "#fbfaf7", "night": "#141a2e"}

_ON_LIGHT: dict[Ink, str] = {
    "ink": "#2b2118",
    "rust": "#a8432b",
    "sea": "#3a6a82",
    "moss": "#4f6e35",
    "earth": "#7a5a33",
    "plum": "#6d4677",
    "gold": "#8f6410",
}
_ON_DARK: dict[Ink, str] = {
    "ink": "#ece6d6",
    "rust": "#f08f73",
    "sea": "#7fbfe0",
    "moss": "#9ccb84",
    "earth": "#d0aa7c",
    "plum": "#c9a0e0",
    "gold": "#f0c75e",
}


def ink_colour(ink: Ink, paper: Paper) -> str:
    return (_ON_DARK if paper == "night" else _ON_LIGHT)[ink]
