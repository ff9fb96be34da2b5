"""Each paper's colour and the inks that read on it, from the style file."""

from indelible.world.marks import Paper
from indelible.world.stroke import Ink
from indelible.world.style_file import STYLE

PAPERS: dict[Paper, str] = {paper: style.colour for paper, style in STYLE.papers.items()}
PAPER_NAMES: dict[Paper, str] = {paper: style.name for paper, style in STYLE.papers.items()}
# Beneath wet ink, on every paper.
GLOW = STYLE.glow


def ink_colour(ink: Ink, paper: Paper) -> str:
    return STYLE.inks[STYLE.papers[paper].inks][ink][0]


def tint_colour(ink: Ink, paper: Paper) -> str:
    """The ink thinned with water, which is brighter than a pale coat of it would be."""
    return STYLE.inks[STYLE.papers[paper].inks][ink][1]
