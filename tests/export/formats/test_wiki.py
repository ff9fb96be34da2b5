import json
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from unittest.mock import ANY

import pytest
import yaml

from indelible.book.book import book_of
from indelible.export.encoding import folder as folders
from indelible.export.encoding.file_names import FileNames, safe_name
from indelible.export.encoding.folder import MANIFEST, Folder
from indelible.export.encoding.markup import plain
from indelible.export.formats import wiki
from indelible.games.core.ink import VeilMark
from indelible.refusal import Refusal
from indelible.render.painter import MapPainter
from tests.export.wiki.vaults import links
from tests.export.worlds import (
    ARABIC,
    HOSTILE,
    bar,
    contents,
    draw,
    export,
    hostile,
    like,
    pixels,
    rendered,
    saga,
    valley,
)
from tests.games.tables import Played, ages_opening

pytestmark = pytest.mark.usefixtures("qapp")


def write(path, **files):
    with Folder(path, files) as folder:
        for name, content in files.items():
            folder.add(name, content)
    return folder.left_alone


@pytest.mark.parametrize("game", [hostile, lambda: valley("three-ages").table])
def test_every_link_resolves_and_the_index_reaches_every_note(tmp_path, game):
    table = game()
    vault = export(table, tmp_path, "wiki/", width=64)
    notes = set(vault.rglob("*.md"))
    assert all(target.is_file() for note in notes for target in links(note, vault))
    assert notes - set(links(vault / "Index.md", vault)) == {vault / "Index.md"}
    assert len(list((vault / "Marks").iterdir())) == len(table.world.marks)


def test_a_note_has_its_picture_its_story_and_its_neighbours(tmp_path):
    vault = export(valley().table, tmp_path, "wiki/", width=64)
    mill, ruin = ((vault / "Marks" / f"{name}.md").read_text("utf-8") for name in ("The Mill", "Burnt Mill"))
    assert "It grinds by night." in mill
    assert "**[[The Mill]]:** It grinds by night." in (vault / "Chronicle" / "The beginning.md").read_text("utf-8")
    assert "[[Burnt Mill]]" in mill.partition("**Nearby:**")[2]
    assert "[[Still Water]]" in mill.partition("**Nearby:**")[2]
    assert "Far Tower" not in mill
    assert "week 2]]" in ruin
    assert "[[The Mill]]" in ruin.partition("**Nearby:**")[2]
    assert like(pixels(vault / "Pictures" / "Burnt Mill.png")[225, 360], "#6d4677")


def test_a_crowded_map_is_painted_once_for_all_its_places_and_each_stands_out(tmp_path, monkeypatch):
    monkeypatch.setattr(wiki, "MOST_VIGNETTES", 2)
    painted, paint = [], MapPainter.paint
    monkeypatch.setattr(MapPainter, "paint", lambda *given, **how: (painted.append(1), paint(*given, **how)))
    played, counts = valley(), []
    for more in range(2):
        vault = export(played.table, tmp_path, "wiki/", width=64)
        counts.append(len(painted))
        painted.clear()
        draw(played, f"Stead {more}", bar(600, 1800))
    assert counts[0] == counts[1]
    assert like(pixels(vault / "Pictures" / "Burnt Mill.png")[150, 240], "#6d4677")


@pytest.fixture(scope="module")
def vault(tmp_path_factory, qapp):
    return export(saga(), tmp_path_factory.mktemp("saga"), "wiki/", width=64)


def test_a_place_has_one_note_with_properties_and_its_life(vault):
    _, properties, body = (vault / "Marks" / "Highkeep.md").read_text("utf-8").split("---\n", 2)
    assert yaml.safe_load(properties) == {
        "aliases": ["Saltmarket"],
        "kind": "Castle",
        "state": "standing",
        "land": "Orrin",
        "chapter": "The beginning",
        "drawn_by": "North",
        "square": "E3",
        "tags": ["place", "kind/castle", "state/standing", "chapter/the-beginning"],
    }
    assert re.findall("]]: Saltmarket (.*)", body) == ["grew", "was ruined", "was rebuilt as Highkeep"]
    assert not [note for note in vault.rglob("*.md") if note.stem == "Saltmarket" or "unnamed" in note.stem]
    assert all(target.is_file() for note in vault.rglob("*.md") for target in links(note, vault))


def test_today_tells_the_present_and_links_to_the_history(vault):
    today = (vault / "Today.md").read_text("utf-8")
    assert re.findall("^## (.*)", today, re.M) == ["Lands and realms", "People and factions", "Loose ends", "Timeline"]
    assert "[[Highkeep]] (castle)" in today.partition("### [[Orrin]]")[2].partition("###")[0]
    assert "- [[Spring#Week 3|Week 3]]: " in today


def test_the_card_comes_before_its_answer(tmp_path):
    played = Played(ages_opening()).go_to("mark")
    draw(played, "Lantern Rock", bar(900, 900), note="It burns whale oil.")
    card = plain(book_of(played.table).passages[-1].text)
    vault = export(played.table, tmp_path, "wiki/", width=64)
    for note in ("Marks/Lantern Rock.md", "Chronicle/Age I.md"):
        text = (vault / note).read_text("utf-8")
        assert card and text.index(f"> {card}") < text.index("It burns whale oil.")


def test_what_was_typed_stays_text_in_every_note(tmp_path):
    vault = export(hostile(), tmp_path, "wiki/", width=64)
    for note in vault.rglob("*.md"):
        # Obsidian takes all of an embed as a file's name, which CommonMark knows nothing of.
        note.write_text(re.sub(r"(?m)^!\[\[.*\.png]]$", "", note.read_text("utf-8")), "utf-8")
    tags = {tag for note in vault.rglob("*.md") for tag, _ in rendered(note).tags}
    assert tags <= {"h1", "h2", "h3", "p", "em", "strong", "ul", "li", "a", "hr", "br"}
    today = rendered(vault / "Today.md").words
    assert [name for name in HOSTILE if name not in today] == []


def test_typed_names_become_links_and_the_rest_stays_text(vault):
    spring = vault / "Chronicle" / "Spring.md"
    assert "[[Old Marn]] saw the fire from [[Sunk Ferry|fenn's ferry]].  \nNobody came." in spring.read_text("utf-8")
    assert "They left for \\[\\[Nowhere\\]\\], they said." in spring.read_text("utf-8")
    assert "[[Spring#Week 5|" in (vault / "People" / "The Tide Guild.md").read_text("utf-8")
    index = (vault / "Index.md").read_text("utf-8")
    assert "*Saltmarket*, now [[Highkeep]]" in index
    assert "[[Old Marn]] · person" in index


def test_an_edited_note_that_is_no_longer_written_stays_with_its_picture(tmp_path):
    """As for the notes that the first release gave to unnamed drawings."""
    vault, note, picture = tmp_path / "wiki", "Marks/An unnamed drawing.md", "Pictures/An unnamed drawing.png"
    write(vault, **{note: b"old", picture: b"picture", "Marks/Untouched.md": b"old"})
    (vault / note).write_text("ours")
    played = valley()
    for _ in range(2):
        after = contents(export(played.table, tmp_path, "wiki/", width=64))
        assert (after[str(Path(note))], after[str(Path(picture))]) == (b"ours", b"picture")
    assert not (vault / "Marks" / "Untouched.md").exists()
    export(played.do(VeilMark(3)).table, tmp_path, "wiki/", width=64)
    assert [(vault / name).exists() for name in (note, picture)] == [True, False]


def test_exporting_again_drops_what_is_now_veiled_and_keeps_the_tables_own_notes(tmp_path):
    played = valley()
    vault = export(played.table, tmp_path, "wiki/", width=64)
    (vault / "Marks" / "Rumours.md").write_text("ours")
    export(played.do(VeilMark(3)).table, tmp_path, "wiki/", width=64)
    assert not [name for name, content in contents(vault).items() if "Far Tower" in name or b"Far Tower" in content]
    assert (vault / "Marks" / "Rumours.md").read_text() == "ours"


@pytest.mark.parametrize(("name", "why"), [("a", "not one of"), (MANIFEST, "damaged")])
def test_a_folder_that_is_not_known_to_be_a_wiki_is_not_written_over(tmp_path, name, why):
    (tmp_path / name).write_text("ours")
    before = contents(tmp_path)
    with pytest.raises(Refusal, match=why):
        write(tmp_path, a=b"second", b=b"second")
    assert contents(tmp_path) == before


def test_edited_files_and_the_tables_own_are_kept_and_named_each_time_and_the_rest_is_written(tmp_path):
    write(tmp_path, edited=b"first", dropped=b"first", plain=b"first", veiled=b"first")
    for name in "edited", "dropped", "foreign":
        (tmp_path / name).write_text("ours")
    for words in b"second", b"third":
        assert write(tmp_path, edited=words, plain=words, foreign=words) == [
            "dropped is no longer part of the wiki, but has been edited, so it was not removed.",
            "edited has been edited, so it was not replaced.",
            "foreign is not one of Indelible’s files, so it was not replaced.",
        ]
        found = {name: content for name, content in contents(tmp_path).items() if name != MANIFEST}
        assert found == {"edited": b"ours", "dropped": b"ours", "foreign": b"ours", "plain": words}
    (tmp_path / "edited").unlink()
    (tmp_path / "dropped").write_bytes(b"first")
    assert write(tmp_path, edited=b"last") == []
    assert set(contents(tmp_path)) == {MANIFEST, "edited", "foreign"}


def test_an_edited_note_does_not_keep_a_veiled_place_in_the_rest_of_the_wiki(tmp_path):
    played = valley()
    vault = export(played.table, tmp_path, "wiki/", width=64)
    edited = {str(Path("Marks", f"{name}.md")) for name in ("Far Tower", "The Mill")}
    for name in edited:
        (vault / name).write_text("ours")
    after = contents(export(played.do(VeilMark(3)).table, tmp_path, "wiki/", width=64))
    assert {after.pop(name) for name in edited} == {b"ours"}
    del after[MANIFEST]
    assert not [name for name, content in after.items() if "Far Tower" in name or b"Far Tower" in content]


@pytest.mark.parametrize("renames", range(9))
def test_an_export_that_dies_while_moving_in_is_finished_by_the_next(tmp_path, monkeypatch, renames):
    write(tmp_path, a=b"first", b=b"first", veiled=b"first", edited=b"first")
    (tmp_path / "edited").write_text("ours")
    left, rename = iter(range(renames)), folders.rename

    def dying(*paths, **options):
        # Once it is dead, it cannot put anything back either.
        if next(left, None) is None:
            raise SystemExit
        rename(*paths, **options)

    with monkeypatch.context() as patch, suppress(SystemExit):
        patch.setattr(folders, "rename", dying)
        write(tmp_path, a=b"second", b=b"second", late=b"second", edited=b"second")
    assert write(tmp_path, a=b"third", edited=b"third") == ["edited has been edited, so it was not replaced."]
    assert contents(tmp_path) == {"a": b"third", "edited": b"ours", MANIFEST: ANY}


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    vault, outside = tmp_path / "wiki", tmp_path / "diary"
    vault.mkdir()
    outside.write_bytes(b"ours")
    (vault / "link").symlink_to(tmp_path)
    names = "../diary", str(outside), "link/diary"
    (vault / MANIFEST).write_text(json.dumps({"files": dict.fromkeys(names, sha256(b"ours").hexdigest())}))
    write(vault, a=b"new")
    assert outside.read_bytes() == b"ours"


def test_a_failure_while_moving_in_puts_the_old_files_back(tmp_path, monkeypatch):
    write(tmp_path, a=b"first", b=b"first")
    before, rename = contents(tmp_path), Path.rename

    def stuck(start, end):
        if start.parts[-2:] == ("new", "b"):
            raise PermissionError(13, "Permission denied")
        return rename(start, end)

    monkeypatch.setattr(Path, "rename", stuck)
    with pytest.raises(Refusal, match="permission denied"):
        write(tmp_path, a=b"second", b=b"second")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("../x", "x"),
        ("]]", "7"),
        ("con", "con (7)"),
        ("LPT1.", "LPT1 (7)"),
        ("a:b?", "a b"),
        (ARABIC, ARABIC),
        ("山" * 120, "山" * 40),
    ],
)
def test_file_names(typed, name):
    assert safe_name(typed, "7") == name


def test_file_names_differ_whatever_their_case():
    names = FileNames()
    given = [names.give(typed, "x") for typed in (*HOSTILE, "Old Ferry (x)", "Caf\u00e9", "Cafe\u0301")]
    assert len({name.casefold() for name in given}) == len(given)
