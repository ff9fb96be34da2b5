"""Everything the table has seen, as plain values for other programs. docs/commands.md gives the shape."""

from typing import Any

import msgspec

from indelible.games.catalogue import game_of
from indelible.games.chronicle import layer_name, stories
from indelible.games.core.cast import cast_of
from indelible.games.core.table import AnyTable
from indelible.world.marks import Mark, Paper
from indelible.world.palette import Palette
from indelible.world.places import places_of
from indelible.world.stroke import Stroke


def record_of(table: AnyTable) -> dict[str, Any]:
    *earlier, story = stories(table)
    sheet = table.world.sheet
    own = game_of(table).record(table)
    return {
        "format": "indelible-record",
        "version": 1,
        "title": table.title,
        "game": table.game,
        "players": [table.players[seat].name for seat in table.seats],
        "over": table.play.over,
        "map": {side: int(getattr(sheet, side)) for side in ("left", "top", "width", "height")}
        | {"kind": table.world.kind, "style": table.world.style},
        "paper": table.world.paper,
        "marks": [_mark(table, mark) for mark in table.world.marks],
        "people": [
            {"name": figure.name, "kind": figure.kind, "note": figure.note or None}
            for figure in cast_of(table)
            if not figure.veiled
        ],
        "chapter_names": {line.label: story.chapter_name(line.label) for line in story.chapter_names if line.text},
        "afterword": {
            "marks": list(story.afterword_marks),
            "notes": [line.text for line in story.afterword if line.note and line.text],
        },
        **own,
        "turns": [
            {"number": entry.number, "player": entry.player, "chapter": entry.chapter, "marks": list(entry.marks)}
            | added
            | {"notes": [{"about": line.label, "text": line.text} for line in entry.lines if line.note and line.text]}
            for entry, added in zip(story.entries, own["turns"], strict=True)
        ],
        "undrawn": own["undrawn"] if table.play.over else [],
        "earlier": msgspec.to_builtins(earlier),
    }


def _mark(table: AnyTable, mark: Mark) -> dict[str, Any]:
    inherited = mark.era < table.era
    return {
        "id": mark.id,
        "name": mark.name or None,
        "player": table.author(mark),
        "turn": None if inherited else table.turn_of(mark),
        "layer": layer_name(table, table.world.layers[mark.layer]),
        "changes": mark.changes,
        "change": None if mark.fog else mark.change,
        "place": places_of(table.world.marks).of(mark.id).id,
        "spot": list(mark.spot) if mark.spot else None,
        "afterword": mark.afterword,
        "between": mark.between,
        "note": mark.note or None,
        "veiled": mark.fog is not None,
        "stray": mark.stray,
        "earlier": {"game": mark.era, "turn": table.turn_of(mark)} if inherited else None,
        "strokes": [_stroke(stroke, table.world.paper) for stroke in mark.strokes],
    }


def _stroke(stroke: Stroke, paper: Paper) -> dict[str, Any]:
    return {
        "points": stroke.points[:, :2].astype(float).round(2).tolist(),
        "width": round(stroke.width, 2),
        "colour": Palette(paper).ink(stroke.ink),
        "pen": stroke.pen,
        "stamp": stroke.stamp or None,
        "rings": list(stroke.rings) or None,
    }
