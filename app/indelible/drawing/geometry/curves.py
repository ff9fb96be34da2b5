"""Single lines, respaced and smoothed. A closed one ends on its first point."""

import numpy as np

from indelible.drawing.geometry.lines import Flags, Lines, Points, cut, index_in_line, travelled, unit

_MOST_POINTS = 4_000


def respaced(at: Points, step: float) -> Points:
    """At least two points, evenly about `step` apart, or further on a very long line."""
    far = travelled(at)
    return np.interp(np.linspace(0, far[-1], int(min(far[-1] / step, _MOST_POINTS)) + 2), far, at)


def smoothed(at: Points, spread: float, *, closed: bool = False) -> Points:
    """Blurs evenly spaced points over about `spread` of them either way. An open line keeps its ends."""
    reach = min(int(spread * 2.5) + 1, len(at) - 2)
    if reach < 1 or spread < 0.3:
        return at
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / spread) ** 2)
    if closed:
        before, after = at[-reach - 1 : -1], at[1 : reach + 1]
    else:
        before, after = 2 * at[0] - at[reach:0:-1], 2 * at[-1] - at[-2 : -reach - 2 : -1]
    return np.convolve(np.concatenate([before, at, after]), weights / weights.sum(), "valid").astype(np.complex128)


def right_of(at: Points) -> Points:
    """At each point, the direction of the traveller's right hand as seen on screen."""
    ahead = np.empty_like(at)
    ahead[1:-1] = (at[2:] - at[:-2]) / 2
    ahead[0], ahead[-1] = at[1] - at[0], at[-1] - at[-2]
    return unit(ahead) * 1j


def runs(flags: Flags) -> list[tuple[int, int]]:
    """The first and last place of each run of true flags."""
    edges = np.diff(flags, prepend=False, append=False).nonzero()[0].reshape(-1, 2)
    return [(first, after - 1) for first, after in edges.tolist()]


def where(lines: Lines, shown: Flags) -> Lines:
    """The stretches whose points are `shown`, each running half a step on toward those that are not."""
    return cut(lines, np.where(shown, 1.0, -1.0))


def subdivided(lines: Lines, step: float) -> Lines:
    """The same lines, with points added to steps longer than `step`."""
    moves, swell = np.zeros_like(lines.at), np.zeros_like(lines.radius)
    moves[:-1], swell[:-1] = lines.at[1:] - lines.at[:-1], lines.radius[1:] - lines.radius[:-1]
    moves[lines.lasts] = 0
    lengths = np.abs(moves)
    parts = (lengths / max(step, lengths.sum() / 50_000)).astype(np.intp) + 1
    if parts.max(initial=1) == 1:
        return lines
    share = index_in_line(parts) / parts.repeat(parts)
    return Lines(
        lines.at.repeat(parts) + moves.repeat(parts) * share,
        lines.radius.repeat(parts) + swell.repeat(parts) * share,
        np.add.reduceat(parts, lines.firsts),
    )
