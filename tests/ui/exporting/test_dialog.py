from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QSlider

from indelible.export.options import Options
from indelible.games.core.cast import AddFigure
from indelible.games.core.ink import AddLayer, VeilMark
from indelible.games.core.players import Retitle
from indelible.games.core.table import UNTITLED
from indelible.games.core.turns import FinishEarly
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.ui.exporting import dialog as dialogs
from indelible.ui.exporting.clipboard import map_image
from indelible.ui.exporting.format_list import KINDS
from indelible.ui.exporting.options_form import OptionsForm
from indelible.ui.widgets.theme import apply_theme
from indelible.world.stroke import Box
from tests.export.worlds import export, pixels, saga, valley

AREA, VIEW = Box(500, 200, 2100, 1100), Viewpoint(dimmed=frozenset({1}))
TIMEOUT = 120_000


@pytest.fixture
def played():
    return valley()


@pytest.fixture
def dialog(qtbot, played, tmp_path, monkeypatch):
    apply_theme()
    monkeypatch.setattr(dialogs, "ask_where", lambda parent, suggested, *_: tmp_path / suggested.name)
    dialog = dialogs.ExportDialog(None, played.table, tmp_path / "game.indelible", VIEW, AREA, True)
    qtbot.addWidget(dialog)
    dialog.show()
    dialog.resize(dialogs.SIZE)
    return dialog


@pytest.fixture
def press(qtbot, dialog):
    def press(*labels):
        for label in labels:
            (button,) = (b for b in dialog.findChildren(QAbstractButton) if b.isVisible() and b.label == label)
            qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    return press


def saved(qtbot, dialog, start):
    with qtbot.waitSignal(dialog.exported, timeout=TIMEOUT) as signal:
        start()
    return Path(signal.args[0])


def type_width(qtbot, dialog, width):
    field = dialog.findChild(QLineEdit)
    field.selectAll()
    qtbot.keyClicks(field, width)


def previewed(qtbot, dialog, unlike=None):
    qtbot.waitUntil(
        lambda: not dialog.preview_pane.picture.isNull() and dialog.preview_pane.picture != unlike, timeout=TIMEOUT
    )
    return dialog.preview_pane.picture


def test_enter_exports_the_map_as_the_screen_has_it(qtbot, dialog, played, tmp_path):
    path = saved(qtbot, dialog, lambda: qtbot.keyClick(dialog, Qt.Key.Key_Return))
    assert path == tmp_path / "The Salt Reach.png"
    expected = export(played.table, tmp_path, "map.png", width=3840, view=VIEW, title=True, frame=True)
    # Qt shifts large letters by up to an eighth of a pixel, by where it last drew small ones in that typeface.
    difference = abs(pixels(path) - pixels(expected)).max(axis=2)
    assert difference.max() < 40
    assert (difference > 0).mean() < 0.002
    assert dialog.message.text() == f"Saved {path}"


@pytest.mark.parametrize("kind", KINDS[1:], ids=lambda kind: kind.suffix)
def test_each_format_is_previewed_and_written(qtbot, dialog, press, kind):
    press(kind.name)
    assert previewed(qtbot, dialog).width() == dialogs.PREVIEW_WIDTH
    path = saved(qtbot, dialog, lambda: press("Export…"))
    assert path.name == f"The Salt Reach{kind.suffix}".rstrip("/")
    assert path.exists()


def test_the_options_reach_the_export_and_the_preview(qtbot, dialog, press):
    before = previewed(qtbot, dialog)
    assert dialog.options.title and dialog.options.frame
    press("Paper, 300 dpi", "A2", "Present view", "Names", "Frame", "Legend", "Transparent", "Summer")
    qtbot.keyClick(dialog.findChild(QSlider), Qt.Key.Key_Left)
    view = Viewpoint(hidden=frozenset({2}), dimmed=VIEW.dimmed, turn=1, style="painted")
    assert dialog.options == Options(None, False, view, AREA, "A2", title=True, legend=True, transparent=True)
    assert previewed(qtbot, dialog, unlike=before).hasAlphaChannel()


def test_it_asks_before_overwriting(qtbot, dialog, press, tmp_path):
    path = tmp_path / "The Salt Reach.png"
    path.write_bytes(b"last week's")
    type_width(qtbot, dialog, "320")
    press("Export…")
    assert "already there" in dialog.message.text()
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert not dialog.busy
    press("Cancel", "Export…")
    assert path.read_bytes() == b"last week's"
    assert pixels(saved(qtbot, dialog, lambda: press("Replace it"))).shape[1] == 320


@pytest.mark.parametrize("how", ["Cancel", "Escape", "close"])
def test_a_long_export_shows_progress_and_can_be_stopped(qtbot, dialog, press, tmp_path, how):
    type_width(qtbot, dialog, "16384")
    press("Export…")
    qtbot.waitUntil(lambda: dialog.bar.done > 0.15, timeout=TIMEOUT)
    assert dialog.busy
    assert dialog.bar.isVisible()
    stops = {"Cancel": lambda: press("Cancel"), "Escape": lambda: qtbot.keyClick(dialog, Qt.Key.Key_Escape)}
    stops.get(how, dialog.close)()
    assert (dialog.busy, dialog.isVisible()) == (False, how != "close")
    assert not list(tmp_path.iterdir())


def test_refusals_are_shown_in_place(qtbot, dialog, press, monkeypatch, tmp_path):
    type_width(qtbot, dialog, "20000")
    press("Export…")
    assert "16,384" in dialog.message.text()
    type_width(qtbot, dialog, "200")
    monkeypatch.setattr(dialogs, "ask_where", lambda *_: tmp_path / "gone" / "map.png")
    press("Export…")
    assert "no folder" in dialog.message.text()
    monkeypatch.setattr(dialogs, "ask_where", lambda *_: tmp_path / "no suffix")
    assert saved(qtbot, dialog, lambda: press("Export…")).name == "no suffix.png"


def test_a_veil_reaches_the_preview_and_an_export_under_way(qtbot, dialog, press, played):
    press("Chronicle · Markdown")
    previewed(qtbot, dialog)
    press("Export…")
    qtbot.waitUntil(lambda: dialog.bar.done > 0.2, timeout=TIMEOUT)
    dialog.set_table(played.do(VeilMark(3)).table)
    assert dialog.preview_pane.picture.isNull()
    words = saved(qtbot, dialog, lambda: None).read_text("utf-8")
    assert ("The Mill" in words, "Far Tower" in words) == (True, False)


def test_a_layer_added_meanwhile_can_be_chosen(dialog, press, played):
    dialog.set_table(played.do(AddLayer("R&D")).table)
    press("R&D")
    assert dialog.options.view.hidden == {5}


def test_it_fits_a_small_screen_and_tab_reaches_every_option(qtbot, dialog):
    assert dialog.width() <= 1280
    assert dialog.height() <= 680
    reached = set()
    for _ in range(60):
        qtbot.keyClick(dialog, Qt.Key.Key_Tab)
        reached.add(dialog.focusWidget())
    controls = [c for kind in (QAbstractButton, QSlider, QLineEdit) for c in dialog.findChildren(kind) if c.isVisible()]
    assert [control.label for control in controls if control not in reached] == [kind.name for kind in KINDS[1:]]


def test_the_arrow_keys_choose_a_format(qtbot, dialog):
    dialog.activateWindow()
    qtbot.waitUntil(dialog.isActiveWindow)
    dialog.kinds.findChild(QAbstractButton).setFocus()
    for _ in range(2):
        qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Down)
    assert (dialog.kinds.chosen.suffix, dialog.options.paper_size) == (".pdf", "A4")


def test_a_wiki_export_names_the_edited_notes_that_it_kept(qtbot, dialog, press, played, tmp_path):
    vault = export(played.table, tmp_path, "The Salt Reach/", width=64)
    for name in "Far Tower", "The Mill":
        (vault / "Marks" / f"{name}.md").write_text("ours")
    dialog.set_table(played.do(VeilMark(3)).table)
    press("Campaign wiki", "Export…")
    saved(qtbot, dialog, lambda: press("Replace it"))
    assert dialog.remarks.isVisible()
    assert dialog.remarks.text().splitlines() == [
        "Marks/Far Tower.md is no longer part of the wiki, but has been edited, so it was not removed.",
        "Marks/The Mill.md has been edited, so it was not replaced.",
    ]
    press("Poster · PNG")
    assert not dialog.remarks.isVisible()


def test_the_map_that_is_copied_is_the_png(qapp, played, tmp_path):
    map_image(played.table, VIEW, False).save(str(tmp_path / "copied.bmp"))
    assert (
        pixels(tmp_path / "copied.bmp") == pixels(export(played.table, tmp_path, "map.png", view=VIEW, names=False))
    ).all()


@pytest.mark.parametrize("kind", ["Poster · PNG", "Atlas · PDF"])
def test_the_afterword_can_be_left_out_and_ghosts_inked_in(dialog, press, kind):
    assert "With afterword" not in [
        button.label for button in dialog.findChildren(QAbstractButton) if button.isVisible()
    ]
    dialog.set_table(saga())
    press(kind)
    assert scene_of(saga(), dialog.options.viewpoint(saga())).marks[-1].afterword
    press("With afterword", "Full ink")
    scene = scene_of(saga(), dialog.options.viewpoint(saga()))
    assert scene.full_ink
    assert not any(mark.afterword for mark in scene.marks)


def test_a_map_without_a_title_is_not_headed_as_unnamed(qtbot, played):
    form = OptionsForm(played.do(Retitle(UNTITLED)).table, VIEW, AREA, True)
    qtbot.addWidget(form)
    assert (form.options.title, form.options.frame) == (False, True)


def test_a_person_listed_after_the_ending_is_enough_to_offer_the_afterword(qtbot, played):
    form = OptionsForm(played.do(FinishEarly(), AddFigure("Latecomer")).table, VIEW, AREA, True)
    qtbot.addWidget(form)
    [tick] = [each for each in form.findChildren(QAbstractButton) if each.accessibleName() == "With afterword"]
    qtbot.mouseClick(tick, Qt.MouseButton.LeftButton)
    assert not tick.isHidden() and not form.options.afterword


def test_a_season_can_be_chosen_for_a_picture(dialog, press):
    assert dialog.choices.options.view.season is None
    press("In winter")
    assert dialog.choices.options.view.season == "winter"
