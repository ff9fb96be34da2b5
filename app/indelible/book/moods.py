"""The ink in which each Tone, season and Age is printed. Each game names its own."""

from indelible.games.catalogue import moods

MOODS = moods()
