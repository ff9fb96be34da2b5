"""The colour of each paper and of the inks that read on it, from the style files."""

from typing import NamedTuple

from indelible.world.marks import Paper, Style
from indelible.world.stroke import Ink
from indelible.world.style_file import TABLE, style_file

PAPER_NAMES: dict[Paper, str] = {"parchment": "Parchment", "plain": "Plain", "night": "Night sky"}
STYLE_NAMES: dict[Style, str] = {"painted": "Painted", "ink": "Ink"}
# Beneath wet ink, on every paper and in every style.
GLOW = TABLE.glow


class Palette(NamedTuple):
    """One paper in one style."""

    paper: Paper = "parchment"
    style: Style = "painted"

    @property
    def background(self) -> str:
        return style_file(self.style).papers[self.paper].colour

    @property
    def has_one_ink(self) -> bool:
        return self.ink("rust") == self.ink("ink")

    def ink(self, ink: Ink) -> str:
        return self._colours(ink)[0]

    def tint(self, ink: Ink) -> str:
        """The ink thinned with water, which is brighter than a pale coat of it would be."""
        return self._colours(ink)[1]

    def _colours(self, ink: Ink) -> tuple[str, str]:
        file = style_file(self.style)
        inks = file.inks[file.papers[self.paper].inks]
        return inks.get(ink, inks["ink"])
