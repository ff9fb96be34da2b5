"""Respaces, smooths and cuts lines. A closed line ends on its first point."""

import numpy as np

from indelible.drawing.geometry.lines import Flags, Lines, Points, cut, index_in_line, travelled, unit

_MAX_POINTS = 4_000
_MAX_ADDED_POINTS = 50_000


def respaced(at: Points, step: float) -> Points:
    """Resamples a line to at least two points, about `step` apart, or further on a very long line."""
    distance = travelled(at)
    return np.interp(np.linspace(0, distance[-1], int(min(distance[-1] / step, _MAX_POINTS)) + 2), distance, at)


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
    """The unit normal at each point, pointing to the right of the line's direction as seen on screen."""
    ahead = np.empty_like(at)
    ahead[1:-1] = (at[2:] - at[:-2]) / 2
    ahead[0], ahead[-1] = at[1] - at[0], at[-1] - at[-2]
    return unit(ahead) * 1j


def runs(flags: Flags) -> list[tuple[int, int]]:
    """The first and last index of each run of true flags."""
    edges = np.diff(flags, prepend=False, append=False).nonzero()[0].reshape(-1, 2)
    return [(first, after - 1) for first, after in edges.tolist()]


def where(lines: Lines, shown: Flags) -> Lines:
    """The stretches whose points are `shown`, each extended half a step toward the hidden points beside it."""
    return cut(lines, np.where(shown, 1.0, -1.0))


def subdivided(lines: Lines, step: float) -> Lines:
    """The same lines, with points added to steps longer than `step`."""
    moves, radius_steps = np.zeros_like(lines.at), np.zeros_like(lines.radius)
    moves[:-1], radius_steps[:-1] = lines.at[1:] - lines.at[:-1], lines.radius[1:] - lines.radius[:-1]
    moves[lines.lasts] = 0
    lengths = np.abs(moves)
    parts = (lengths / max(step, lengths.sum() / _MAX_ADDED_POINTS)).astype(np.intp) + 1
    if parts.max(initial=1) == 1:
        return lines
    share = index_in_line(parts) / parts.repeat(parts)
    return Lines(
        lines.at.repeat(parts) + moves.repeat(parts) * share,
        lines.radius.repeat(parts) + radius_steps.repeat(parts) * share,
        np.add.reduceat(parts, lines.firsts),
    )
