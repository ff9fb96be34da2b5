"""Each paper's colour, and the inks that read on it. No ink matches its paper, so nothing can be painted out."""

from indelible.world.marks import Paper
from indelible.world.stroke import Ink

PAPERS: dict[Paper, str] = {"parchment": "#f3ead3", "plain": "#fbfaf7", "night": "#141a2e"}
PAPER_NAMES: dict[Paper, str] = {"parchment": "Parchment", "plain": "Plain", "night": "Night sky"}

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
_THIN_ON_LIGHT: dict[Ink, str] = {
    "ink": "#4a4038",
    "rust": "#c4492a",
    "sea": "#2c7ba6",
    "moss": "#55892c",
    "earth": "#9c6a2c",
    "plum": "#84489a",
    "gold": "#dc9c0c",
}
_THIN_ON_DARK: dict[Ink, str] = {
    "ink": "#b9bfd6",
    "rust": "#f0714f",
    "sea": "#459fe0",
    "moss": "#6cc46a",
    "earth": "#d09a58",
    "plum": "#b273e6",
    "gold": "#f5bd3a",
}
# Beneath wet ink, on every paper.
GLOW = "#e3ab3d"


def ink_colour(ink: Ink, paper: Paper) -> str:
    return (_ON_DARK if paper == "night" else _ON_LIGHT)[ink]


def tint_colour(ink: Ink, paper: Paper) -> str:
    """The same pigment thinned with water, which is brighter than a pale coat of the ink would be."""
    return (_THIN_ON_DARK if paper == "night" else _THIN_ON_LIGHT)[ink]
