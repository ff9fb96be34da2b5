"""The map's memory: stories, names, layers, the timeline and the chronicle."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QTextBrowser

from indelible.games.commands import NameMark
from indelible.games.core.ink import AddLayer, CorrectMark
from indelible.games.quiet_year.rules import ChooseAction, GoOn
from indelible.games.record import record_of
from indelible.games.three_ages.state import current_card
from tests.games.years import year_with
from tests.ui.tables import ages, year


def on_show(hand):
    return [mark.name for mark in hand.page.canvas.state.scene.marks]


def reading(hand):
    return hand.all(QTextBrowser)[0].toPlainText()


def test_pointing_at_a_mark_tells_its_story(sit, qtbot):
    hand = sit(ages("mark"))
    hand.mark("Old Ferry", 1000, 1000)
    prompt = current_card(hand.table).prompt
    hand.click(hand.page.controller.prompt.moves[0].label)
    hand.type("Nobody pays.")
    hand.click("End my turn")
    canvas, bubble = hand.page.canvas, hand.page.map_area.bubble
    QTest.mouseMove(hand.window.windowHandle(), canvas.mapTo(hand.window, hand.on_map(1000, 1000)))
    qtbot.waitUntil(bubble.isVisible)
    for part in ("Old Ferry", "North · Age I, turn 1", prompt, "Nobody pays."):
        assert part in hand.words(bubble)


def test_a_mark_is_corrected_from_its_sheet(sit):
    hand = sit(ages("mark"))
    strokes = hand.mark("Old Frery", 2400, 1000).strokes
    hand.press("Ctrl+5")
    hand.click(hand.page.canvas, at=hand.on_map(2400, 1000))
    hand.click("Its story")
    hand.fill("Its name", "Old Ferry")
    hand.press("Return")
    hand.click("Drawn by")
    hand.choose("West")
    hand.click("On the layer")
    hand.choose("Age II")
    (mark,) = record_of(hand.table)["marks"]
    assert (mark["name"], mark["player"], mark["layer"]) == ("Old Ferry", "West", "Age II")
    assert hand.table.world.marks[0].strokes == strokes


def test_searching_the_names_flies_to_one(sit):
    hand = sit(ages("mark"))
    hand.menu("View", "Reduce motion")
    hand.mark("Café Corner", 3200, 500)
    hand.mark("Elsewhere", 600, 1500)
    hand.press("Ctrl+F")
    hand.type("cafe")
    hand.press("Return")
    area = hand.page.canvas.view.area
    assert 600 < area.left < 3200 < area.right


def test_layers_are_hidden_dimmed_and_soloed_without_touching_the_map(sit):
    hand = sit(ages("draw", 16))
    world = hand.table.world
    hand.press("Ctrl+L")
    hand.click("Show or hide Age I", "Dim Age II")
    scene = hand.page.canvas.state.scene
    assert (1 in {mark.layer for mark in scene.marks}, list(scene.dimmed)) == (False, [2])
    hand.click("Solo Age I")
    assert {mark.layer for mark in hand.page.canvas.state.scene.marks} == {1}
    assert hand.table.world is world


def test_a_mark_added_to_a_hidden_layer_is_seen(sit):
    hand = sit(ages("mark"))
    hand.press("Ctrl+L")
    hand.fill("Add a layer", "Rumours")
    hand.press("Return")
    hand.click("Show or hide Rumours", "Close")
    hand.mark("A whisper")
    assert (on_show(hand), record_of(hand.table)["marks"][0]["layer"]) == (["A whisper"], "Rumours")


def test_paper_is_added_and_changed(sit):
    hand = sit(ages())
    hand.press("Ctrl+L")
    hand.click("Left", "Night sky")
    assert (hand.table.world.sheet.left, hand.page.canvas.state.scene.paper) == (-960, "night")


def test_the_papers_are_in_sight_however_many_layers_there_are(sit):
    hand = sit(ages("draw", 16))
    hand.press("Ctrl+L")
    for number in range(6):
        hand.page.controller.send(AddLayer(f"Layer {number}"))
    QTest.qWait(50)
    [night] = [button for button in hand.all(QAbstractButton) if button.accessibleName() == "Night sky"]
    assert night.visibleRegion().boundingRect() == night.rect()


def test_the_timeline_is_a_view_and_play_goes_on_from_now(sit):
    hand = sit(ages("draw", 5))
    now, timeline = on_show(hand), hand.page.timeline
    hand.click(timeline, at=QPoint(2, 12))
    assert on_show(hand) == []
    hand.press("Ctrl+]", "Ctrl+]")
    hand.draw()
    assert (on_show(hand), bool(hand.table.world.wet)) == (now[:2], False)
    hand.click("Draw a card")
    assert (on_show(hand), hand.table.turn) == (now, 6)


def test_the_closing_offers_the_film(sit, qtbot):
    hand = sit(ages("over", players=2))
    frames = []
    hand.page.controller.changed.connect(lambda: frames.append(hand.page.controller.view.turn))
    hand.page.timeline.film.setInterval(1)
    hand.click("Watch the map draw itself")
    qtbot.waitUntil(lambda: not hand.page.timeline.film.isActive())
    assert list(dict.fromkeys(frames)) == [*range(hand.table.turn), None]


def test_the_chronicle_lists_the_story_as_text(sit):
    hand = sit(year("tell"))
    hand.type("<i>Rain</i> & mud")
    hand.mark("<b>Pool</b>")
    hand.click("Chronicle")
    for part in ("Week 1 · North", "<i>Rain</i> & mud", "<b>Pool</b>"):
        assert part in reading(hand)


def test_the_rules_and_the_shortcuts_are_one_key_away(sit):
    hand = sit(year())
    hand.press("F1")
    assert "Avery Alder" in reading(hand)
    assert "not affiliated" in reading(hand)
    hand.press("Ctrl+/")
    assert "Take back the last step" in reading(hand)


def test_players_arrive_leave_are_renamed_and_pass(sit):
    hand = sit(year())
    hand.menu("Table", "Players")
    hand.fill("A latecomer’s name", "Late")
    hand.press("Return")
    hand.choose("After North")
    hand.fill("The name of player 3", "Sou")
    hand.press("Return")
    hand.click("East leaves", "North passes this turn")
    assert [player.name for player in hand.table.present] == ["North", "Late", "Sou"]
    assert hand.line.startswith("Late, ")


def test_the_chronicle_does_not_list_a_place_that_its_turn_tells_of(sit):
    played = year("action").do(ChooseAction("discover"))
    played.mark("The Weir")
    hand = sit(played)
    hand.press("F2")
    assert reading(hand).count("The Weir") == 1


def test_the_chronicle_tells_a_week_in_the_order_that_it_happened(sit):
    played = year_with().week(project=("Dig a well", 1)).event().do(GoOn())
    played.do(NameMark("The Well", played.prompt.site, change="renamed")).talk().do(ChooseAction("discover"))
    hand = sit(played.do(CorrectMark.of(played.mark("Bat Cave"), note="It breathes.")))
    hand.press("F2")
    order = [reading(hand).index(words) for words in ("Finished", "renamed The Well", "Discovered", "It breathes.")]
    assert order == sorted(order)
