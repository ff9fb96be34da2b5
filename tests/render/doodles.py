"""Crude drawings, as a mouse leaves them. Each is a list of lines in a box of 100, whose ends seldom meet."""

import numpy as np

from tests.render.drawn import ring, stroke


def _line(text):
    return np.array([point.split(",") for point in text.split()], float)


def _lines(*texts):
    return [_line(text) for text in texts]


_TURNS = np.linspace(0, 5.2 * np.pi, 70)
DOODLES = {
    "goose": [
        *_lines("24,8 33,3 41,10 37,30 40,44 62,42 92,34 84,58 66,73 42,72 27,57 26,34 27,19 21,15"),
        *_lines("22,7 6,14 21,17", "48,74 47,96 38,97", "62,75 64,96 55,98", "50,53 62,61 74,51", "31,10"),
    ],
    "house": _lines(
        "16,46 15,93", "19,96 84,95", "87,91 85,47", "12,43 88,42", "7,43 48,6", "53,5 94,41",
        "40,92 41,66 57,65 58,91", "66,55 77,55 77,68 66,68 66,58",
    ),
    "figure": [ring(50, 16, 13, 0.93, 14), *_lines("50,31 51,64", "24,48 50,40 77,50", "33,98 51,64 69,97")],
    "boat": _lines("5,68 95,66 78,92 22,93 8,73", "49,64 50,3", "54,6 86,54 54,56", "45,16 20,55 45,56"),
    "tower": _lines(
        "28,98 32,32 24,30 24,6 36,6 36,16 45,16 45,5 56,5 56,16 65,16 65,6 77,6 76,30 68,33 73,98",
        "43,97 43,78 50,71 58,78 58,97", "50,42 50,55",
    ),
    "skull": [
        *_lines("33,70 17,56 13,32 27,10 52,4 77,13 87,35 82,57 67,70 66,92 35,93 33,75", "45,78 45,91", "56,78 56,91"),
        ring(35, 40, 10, 0.95, 10), ring(65, 40, 10, 1.05, 10), _line("50,54 45,64 55,64 51,56"),
    ],
    "ladder": _lines("32,2 29,98", "68,3 70,97", "34,18 66,17", "28,39 65,40", "34,60 73,59", "33,81 66,82"),
    "spiral": [np.column_stack([50 + 2.8 * _TURNS * np.cos(_TURNS), 50 + 2.8 * _TURNS * np.sin(_TURNS)])],
    "fish": _lines("96,28 72,52 52,69 26,69 4,51 24,31 50,29 72,48 95,72 96,33", "21,46", "34,38 38,50 34,62"),
    "tree": _lines(
        "40,62 20,62 8,47 17,32 20,15 38,10 52,2 68,11 84,17 85,33 93,48 80,62 60,62 45,64",
        "42,66 39,97", "58,65 62,97", "30,98 72,98",
    ),
    "hill": _lines("3,80 22,48 42,26 56,25 76,50 97,81"),
    "waves": _lines("2,40 18,28 34,41 50,28 66,41 82,28 98,40", "8,66 24,54 40,67 56,54 72,67 88,54"),
}  # fmt: skip


def doodle(name, x, y, size=180, ink="ink", seed=0):
    """The strokes of a drawing that is centred on (x, y), each with a slight shake."""
    random, strokes = np.random.default_rng(seed), []
    for corners in DOODLES[name]:
        far = np.append(0, np.hypot(*np.diff(corners, axis=0).T).cumsum())
        along = np.union1d(far, np.arange(0, far[-1], 6))
        at = np.column_stack([np.interp(along, far, axis) for axis in corners.T])
        at += 0.7 * np.sin(along[:, None] / (5, 7) + random.uniform(0, 6, 2))
        strokes.append(stroke((at - 50) * size / 100 + (x, y), ink=ink, width=6, seed=seed + len(strokes)))
    return tuple(strokes)
