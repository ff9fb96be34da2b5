"""The ink in which each Tone, season and Age is printed."""

from indelible.world.stroke import Ink

MOODS: dict[str, Ink] = {
    "bright": "gold",
    "twilight": "plum",
    "bleak": "sea",
    "Spring": "moss",
    "Summer": "gold",
    "Autumn": "rust",
    "Winter": "sea",
    "Age I": "gold",
    "Age II": "sea",
    "Age III": "plum",
}
