import re
from urllib.parse import unquote

import pytest

from indelible.book.book import book_of
from indelible.drawing.stamps import stamped
from indelible.export.encoding.markup import block
from indelible.games.commands import NameMark
from indelible.games.core.ink import AddInk
from tests.export.worlds import HOSTILE, export, hostile, pixels, rendered, saga, valley
from tests.games.years import year_with

pytestmark = pytest.mark.usefixtures("qapp")


def picture_of(document):
    (source,) = (attributes["src"] for tag, attributes in rendered(document).tags if tag == "img")
    return document.with_name(unquote(source))


def test_the_present_opens_it_and_the_history_follows_with_the_map_beside_them(tmp_path):
    document = export(valley().table, tmp_path, "our (first) #1.md", width=480)
    present, history = rendered(document).words.split("The history")
    for words, parts in (
        (present, ("The Salt Reach", "The world as it stands", "Loose ends", "Timeline", "Gazetteer", "It grinds")),
        (history, ("It grinds by night.", "Week 1", "Week 2", "Burnt Mill")),
    ):
        places = [words.index(part) for part in parts]
        assert places == sorted(places)
    assert pixels(picture_of(document)).shape[1] == 480


def test_a_towns_entry_tells_where_it_is_who_is_there_and_what_is_said_of_it(tmp_path):
    text = export(saga(), tmp_path, "story.md", width=64).read_text("utf-8")
    entry = text.split("#### Highkeep\n")[1].split("\n#")[0]
    assert entry.startswith("\n*Castle · E3*\n\n- **On:** Orrin\n")
    assert "- **People:** Old Marn" in entry and "Old Marn saw the fire" in entry


def test_a_card_comes_before_its_answer(tmp_path):
    text = export(saga("three-ages"), tmp_path, "story.md", width=64).read_text("utf-8")
    turn = text.split("#### Turn 3: Saltmarket was ruined (E3)\n")[1].split("\n#")[0]
    assert turn.index(f"> {book_of(saga('three-ages')).passages[3].text}") < turn.index("Old Marn saw the fire")


def test_exporting_again_replaces_its_own_picture_and_no_other(tmp_path):
    theirs = tmp_path / "story-map.png"
    theirs.write_bytes(b"a photo")
    for width in 320, 480:
        document = export(valley().table, tmp_path, "story.md", width=width)
    assert theirs.read_bytes() == b"a photo"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["story-map-2.png", "story-map.png", "story.md"]
    assert pixels(picture_of(document)).shape[1] == 480


def test_no_name_becomes_a_link_a_picture_or_a_heading(tmp_path):
    tags = [tag for tag, _ in rendered(export(hostile(), tmp_path, "story.md", width=64)).tags]
    assert [tags.count(tag) for tag in ("h1", "img", "hr", "tr")] == [1, 1, 1, len(HOSTILE) + 1]
    assert not {"a", "script", "b", "i", "code", "s", "ol"} & set(tags)


@pytest.mark.parametrize(
    "typed", [*HOSTILE, "1. x", "12) x", "- x", "+ x", "> x", "a\n===", "a\n---", "![x](y)", "```"]
)
def test_typed_words_are_one_plain_paragraph(tmp_path, typed):
    (tmp_path / "note.md").write_text(block(typed), "utf-8")
    note = rendered(tmp_path / "note.md")
    assert note.words.strip() == typed
    assert {tag for tag, _ in note.tags} <= {"p", "br"}


def test_the_index_has_former_names_and_people(tmp_path):
    text = export(saga(), tmp_path, "story.md", width=64).read_text("utf-8")
    assert "| Saltmarket | E3 |  | Now Highkeep |" in text
    assert "| The Tide Guild |  |  | Faction |" in text
    assert "fire from fenn's ferry.  \nNobody came." in text


def test_a_place_that_moves_is_given_the_square_that_it_was_in_that_week(tmp_path):
    year = year_with().event()
    year.do(AddInk((stamped("tent", 160, 160),)), NameMark("Tinkers"))
    for mark in 1, 2:
        year = year.talk().discuss().event().do(NameMark("", mark, change="moves", shift=(640, 0)))
    words = rendered(export(year.table, tmp_path, "story.md", width=64)).words.split("The history")[1]
    assert re.findall(r"Tinkers (?:moved )?\((\w+)\)", words) == ["A1", "C1", "E1"]
