"""Several maps in one vault, and vaults whose manifests hold only checksums."""

import json
import shutil
from pathlib import Path

import pytest

from indelible.export.dispatch import export_file
from indelible.export.encoding.folder import MANIFEST
from indelible.export.options import Options
from indelible.games.commands import NameMark
from indelible.games.core.ink import VeilMark
from indelible.games.core.players import Retitle
from indelible.refusal import Refusal
from indelible.world.stroke import Box
from tests.export.wiki.salt import city, world
from tests.export.wiki.vaults import assert_sound, links, properties_of, text_of
from tests.export.worlds import bar, contents, draw

pytestmark = pytest.mark.usefixtures("qapp")
ORDERS = {"world first": (world, city), "city first": (city, world)}


@pytest.fixture(autouse=True, scope="module")
def small_pictures():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("indelible.export.formats.wiki.CHAPTER_WIDTH", 64)
        patch.setattr("indelible.export.formats.wiki.PICTURE", (32, 20))
        yield


def export(vault, *games):
    """Returns the remarks of the last."""
    return [export_file(game.table, None, f"{vault}/", Options(width=64)) for game in games][-1]


def mark_named(game, name):
    return next(mark.id for mark in game.table.world.marks if mark.name == name)


def holding(vault, words):
    return sorted(name for name, content in contents(vault).items() if words in name or words.encode() in content)


def as_an_older_vault(vault):
    (vault / MANIFEST).write_text(json.dumps({"files": json.loads((vault / MANIFEST).read_bytes())["files"]}))


@pytest.fixture(scope="module", params=ORDERS)
def exported(request, tmp_path_factory, qapp):
    vault = tmp_path_factory.mktemp("both") / "vault"
    assert export(vault, *(game() for game in ORDERS[request.param])) == []
    return vault


@pytest.fixture
def vault(exported, tmp_path):
    return shutil.copytree(exported, tmp_path / "vault")


def test_one_note_tells_who_holds_a_town_what_it_is_known_for_and_its_people(vault):
    assert properties_of(vault, "Keelhouse").items() >= {"realm": "The League", "land": "Orrin"}.items()
    note = text_of(vault, "Keelhouse")
    for words in ("**Held by:** [[The League]]", "**People:** [[Old Marn]]", "walked here from", "owns it"):
        assert note.count(words) == 1
    assert "**Holds:** [[Murex]] (village) and [[Keelhouse]] (castle)" in text_of(vault, "The League")


def test_what_the_maps_share_is_one_note_and_a_namesake_is_another(vault):
    assert_sound(vault)
    wells = [note.stem for note in (vault / "Marks").glob("The Well*")]
    others = {note.stem for note in (vault / "Marks").iterdir()} - set(wells)
    assert (len(wells), others) == (2, {"Orrin", "The League", "Murex", "True Murex", "Keelhouse", "Quay Street"})
    assert [note.stem for note in (vault / "People").iterdir()] == ["Old Marn"]


@pytest.mark.parametrize("name", ["Index", "Today"])
def test_the_maps_link_to_each_other(vault, name):
    one, other = vault.glob(f"{name}*.md")
    assert other in links(one, vault)
    assert one in links(other, vault)


def test_the_longest_name_wins_though_only_the_other_map_has_it(vault):
    told = [text for note in (vault / "Chronicle").iterdir() if "walked here" in (text := note.read_text("utf-8"))]
    assert ["walked here from [[True Murex]]." in text for text in told] == [True, True]


def test_exporting_either_again_changes_nothing(vault):
    before = contents(vault)
    for game in world, city:
        assert export(vault, game()) == []
        assert contents(vault) == before


@pytest.mark.parametrize(("game", "name"), [(world, "Quay Street"), (city, "True Murex")])
def test_a_new_place_does_not_take_the_note_of_a_namesake_on_the_other_map(vault, game, name):
    before, played = text_of(vault, name), game()
    mark = draw(played, name, bar(300, 300))
    export(vault, played)
    assert text_of(vault, name) == before
    assert text_of(vault, f"{name} (Mark {mark.id})")


def test_a_place_that_one_game_renames_is_still_one_note(vault):
    played = city()
    export(vault, played.do(NameMark("Keelhome", mark_named(played, "Keelhouse"), change="renamed")))
    (note,) = (vault / "Marks").glob("Keelho*")
    assert {note.stem, *properties_of(vault, note.stem)["aliases"]} == {"Keelhouse", "Keelhome"}
    assert_sound(vault)


def test_a_new_title_or_a_veil_leaves_nothing_behind_in_the_other_maps_notes(vault):
    played = city()
    assert export(vault, played.do(Retitle("Harbour"), VeilMark(mark_named(played, "Quay Street")))) == []
    assert holding(vault, "Keel Town") + holding(vault, "Quay Street") + holding(vault, "sweeps it") == []
    assert_sound(vault)


def test_a_shared_place_leaves_once_both_games_veil_it_and_until_then_is_named(vault):
    wider, closer = (game.do(VeilMark(mark_named(game, "Keelhouse"))) for game in (world(), city()))
    assert export(vault, wider) == ["Marks/Keelhouse.md has left this map, but is still on that of Keel Town."]
    assert export(vault, closer) == []
    assert holding(vault, "walked here") == []
    assert list(vault.rglob("Keelhouse*")) == []


def test_an_edited_note_survives_the_other_maps_export_and_is_written_afresh_once_deleted(vault):
    note = vault / "Marks" / "Quay Street.md"
    written = note.read_bytes()
    note.write_text("ours")
    assert export(vault, world()) == ["Marks/Quay Street.md has been edited, so it was not replaced."]
    assert note.read_text() == "ours"
    note.unlink()
    export(vault, world())
    assert note.read_bytes() == written


def test_a_third_map_joins_them(vault):
    before = set(contents(vault))
    export(vault, city("Westport", Box(200, 800, 1160, 1340)))
    assert before < set(contents(vault))
    assert "## On the map of [[Index (Westport)|Westport]]" in text_of(vault, "True Murex")
    assert_sound(vault)


@pytest.mark.parametrize("order", ORDERS)
def test_an_older_vault_takes_in_another_map_and_then_its_own_game(tmp_path, order):
    vault, (first, second) = tmp_path / "vault", ORDERS[order]
    export(vault, first())
    (vault / "Today.md").unlink()
    as_an_older_vault(vault)
    (vault / "Marks" / "Murex.md").write_text("our own words")
    before = set(contents(vault))
    assert export(vault, second()) == ["Marks/Murex.md has been edited, so it was not replaced."]
    assert before < set(contents(vault))
    assert all(words in text_of(vault, "Keelhouse") for words in ("walked here", "owns it"))
    export(vault, first())
    assert holding(vault, "our own words") == [str(Path("Marks", "Murex.md"))]
    export(tmp_path / "fresh", first(), second())
    assert set(contents(vault)) == set(contents(tmp_path / "fresh"))
    assert text_of(vault, "Keelhouse") == text_of(tmp_path / "fresh", "Keelhouse")
    assert_sound(vault)


@pytest.mark.parametrize(("game", "name"), [(world, "The Well"), (city, "Quay Street")])
def test_what_is_veiled_since_leaves_an_older_vault(tmp_path, game, name):
    vault, played = tmp_path / "vault", game()
    export(vault, played)
    as_an_older_vault(vault)
    export(vault, played.do(VeilMark(mark_named(played, name))))
    assert holding(vault, name) == []


def test_a_manifest_whose_notes_would_leave_the_folder_is_refused(vault):
    manifest = vault / MANIFEST
    manifest.write_text(manifest.read_text("utf-8").replace('"folder":"Marks"', '"folder":".."'), "utf-8")
    before = contents(vault)
    with pytest.raises(Refusal, match="damaged"):
        export(vault, world())
    assert contents(vault) == before
