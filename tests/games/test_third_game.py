"""A game that the app has never heard of works once it is in the catalogue."""

import json

import pytest

from indelible import cli
from indelible.games import catalogue
from indelible.games.core.game import Game
from indelible.games.core.opening import with_game
from indelible.games.core.protocol import ChapterProgress, Event, Move, Prompt, Step, Telling
from indelible.games.core.story import Entry
from indelible.games.core.table import Play, Turn
from indelible.games.core.turns import GameEnded, TurnEnded, with_new_turn
from indelible.session.recovery.rescue import rescue
from indelible.session.storage.reading import read_table
from tests.session.games import events_in, tamper

TIDES = ("Flood", "Ebb", "Neap")


class Tides(Play[Turn], frozen=True, kw_only=True):
    deck: tuple[str, ...] = ()


class TidesDealt(Event, frozen=True):
    deck: tuple[str, ...]

    def apply(self, table):
        return with_game(table, "tides", Tides(deck=self.deck, setting_up=False), ("Night",))


class TideTurned(Event, frozen=True):
    def apply(self, table):
        return with_new_turn(table, Turn(number=table.turn + 1, player=table.active.id, chapter="Night"))


class Onward(Step, frozen=True):
    called = "the tide"

    def take(self, draft):
        if not draft.play.mid_turn:
            draft.do(TideTurned())
        else:
            draft.do(TurnEnded(), *[GameEnded()] * (draft.table.turn == len(TIDES)))


def prompt(table):
    if table.play.over:
        return Prompt("over", "The sea is still.")
    if table.play.mid_turn and not table.marks_of_turn("flotsam"):
        return Prompt("mark", "Draw what washes up.", table.active.id, role="flotsam", needs_mark=True)
    return Prompt("wait", "Wait for the tide.", table.active.id, moves=(Move("Go on", Onward(), gold=True),))


def tell(table):
    turns = zip(table.play.turns, table.play.deck, strict=False)
    entries = (Entry(t.number, table.players[t.player].name, "Night", f"Tide {t.number}", c, "Night") for t, c in turns)
    return Telling((), tuple(entries), ())


TOY = Game(
    key="tides",
    name="Three Tides",
    credit="A toy.",
    turn_word="tide",
    events=(TidesDealt, TideTurned),
    prompt=prompt,
    progress=lambda table: (ChapterProgress("Night", "Night", table.turn / len(TIDES)),),
    tell=tell,
    dice=lambda table, turn: (),
    record=lambda table: {"turns": [{"tide": tide} for tide in table.play.deck[: table.turn]], "undrawn": []},
    replace_card=lambda draft: None,
    dealt=TidesDealt,
    deal=lambda players, chance: TidesDealt(tuple(chance.sample(TIDES, len(TIDES)))),
    moods={"Night": "plum"},
)


@pytest.fixture
def played(monkeypatch, tmp_path):
    monkeypatch.setitem(catalogue.GAMES, TOY.key, TOY)
    path = tmp_path / "tides.indelible"
    assert cli.main(["sample", str(path), "--game", "tides"]) == 0
    return path


def test_it_is_dealt_played_and_exported(qapp, played, tmp_path):
    for suffix in "json", "md", "html":
        assert cli.main(["export", str(played), str(tmp_path / f"out.{suffix}"), "--width", "320"]) == 0
    record = json.loads((tmp_path / "out.json").read_text(encoding="utf-8"))
    assert (record["game"], record["over"]) == ("tides", True)
    assert sorted(turn["tide"] for turn in record["turns"]) == sorted(TIDES)
    assert all(turn["marks"] for turn in record["turns"])
    assert "Tide 3" in (tmp_path / "out.md").read_text(encoding="utf-8")
    assert catalogue.moods()["Night"] == "plum"


def test_it_is_rescued_as_itself_when_its_cards_are_lost(played):
    marks, deal = read_table(played).world.marks, [type(event) for event in events_in(played)].index(TidesDealt)
    tamper(played, f"UPDATE events SET data = x'00' WHERE number = {deal + 1}")
    table = read_table(rescue(played).path)
    assert (table.game, [mark.strokes for mark in table.world.marks]) == ("tides", [mark.strokes for mark in marks])
