"""Names and rough games that models made and labelled without sight of the word lists. docs/pens.md has the counts.

The words and weights were adjusted on the `tuning` files, and never on the `unseen` ones.
"""

import json
from collections import Counter
from pathlib import Path

import pytest

from indelible.drawing.dressing.dressing import by_key, dressed, stamp_dressing
from indelible.drawing.dressing.names import told_by
from indelible.drawing.dressing.ranking import ranked
from indelible.drawing.dressing.shapes import form_of
from indelible.drawing.stamps import stamped
from indelible.ui.canvas.toolbar.dressing_row import MOST_TILES
from indelible.world.marks import Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Stroke, pack

CASES = Path(__file__).parent / "cases"


def rows(name):
    return [line.split("\t") for line in (CASES / name).read_text(encoding="utf-8").splitlines() if line[0] != "#"]


def verdict(kind, form, name, acceptable):
    told = told_by(name, form, kind)
    right = map(stamp_dressing if form == "click" else by_key, map(str.strip, acceptable.split(",")))
    return "nothing" if told is None else "right" if told in right else "wrong"


@pytest.mark.parametrize("name", ["tuning-names.tsv", "unseen-names.tsv"])
def test_nine_in_ten_telling_names_give_the_right_drawing_and_at_most_one_in_fifty_a_wrong_one(name):
    verdicts = Counter(verdict(*row) for row in rows(name))
    assert verdicts["right"] >= 0.9 * verdicts.total() and verdicts["wrong"] <= 0.02 * verdicts.total()


def test_names_that_tell_nothing_mostly_leave_the_ink_alone():
    mute = rows("mute-names.tsv")
    assert sum(told_by(name, form, kind) is None for kind, form, name in mute) >= 0.9 * len(mute)


def in_the_row(game):
    """For each terrain stroke, whether its pen is offered when it is drawn with no name."""
    marks = []
    for step in game["strokes"]:
        if "stamp" in step:
            strokes = (stamped(step["stamp"], *step["at"]),)
        else:
            plain, meant = Stroke(pack(step["points"])), by_key(step["pen"])
            yield meant in ranked(plain, form_of(plain), Scene(kind=game["kind"], marks=tuple(marks)))[: MOST_TILES - 1]
            strokes = dressed([plain], meant, game["kind"])
        marks.append(Mark(len(marks) + 1, "", strokes))


@pytest.mark.parametrize("name", ["tuning-games.json", "unseen-games.json"])
def test_nine_in_ten_unnamed_strokes_have_their_pen_in_the_row(name):
    offered = [each for game in json.loads((CASES / name).read_bytes()) for each in in_the_row(game)]
    assert sum(offered) >= 0.9 * len(offered)
