"""The web page in Chromium, on a laptop and a phone. test_html_browsers.py takes its links to other browsers too."""

from base64 import b64decode
from contextlib import contextmanager
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from indelible.book.book import book_of
from indelible.drawing.stamps import stamped
from indelible.games.commands import NameChapter
from indelible.games.core.cast import AddFigure
from indelible.games.viewpoint import Viewpoint
from tests.export.browsers import launched_chromium
from tests.export.web.ferry import ferry, ferry_page
from tests.export.worlds import HOSTILE, bar, draw, export, hostile, pixels, valley
from tests.games.tables import Played, ages_opening, year_opening

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 320, "height": 568}, "is_mobile": True, "has_touch": True, "device_scale_factor": 2}
# Longer than a tap waits to be sure that it is not the first of two, in milliseconds.
TAP = 400

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with launched_chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def world(tmp_path_factory, qapp):
    return ferry_page(tmp_path_factory)


@contextmanager
def opened(browser, path, address="", **device):
    """Fails if the page throws, raises an alert or asks for anything but itself."""
    troubles = []
    with browser.new_context(offline=True, reduced_motion="reduce", **device) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda message: troubles.append(message.text))
        page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda asked: asked.url.startswith(("data:", path.as_uri())) or troubles.append(asked.url))
        page.goto(path.as_uri() + address)
        yield page
    assert troubles == []


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def page(browser, world, request):
    with opened(browser, world, **request.param) as page:
        yield page


@pytest.fixture
def laptop(browser, world):
    with opened(browser, world, **DESKTOP) as page:
        yield page


@pytest.fixture
def phone(browser, world):
    with opened(browser, world, **PHONE) as page:
        yield page


def box(page, selector):
    return page.locator(selector).bounding_box()


def inside(inner, outer):
    sides = (("x", "width"), ("y", "height"))
    return all(outer[at] - 1 <= inner[at] <= outer[at] + outer[size] - inner[size] + 1 for at, size in sides)


def on_screen(page, x, y):
    sheet = box(page, "#sheet")
    return sheet["x"] + x * sheet["width"] / 3840, sheet["y"] + y * sheet["height"] / 2160


def tap(page, x, y):
    page.get_by_label("Show the whole map").click()
    (page.touchscreen.tap if page.viewport_size == PHONE["viewport"] else page.mouse.click)(*on_screen(page, x, y))


def place(page):
    return page.locator(".place:visible")


def stop(page, name):
    return page.locator("#chapters").get_by_role("link", name=name)


def chosen(page):
    return page.locator("#chapters [aria-current=true]")


def shaded(page, x, y):
    stage, (across, down) = box(page, "#stage"), on_screen(page, x, y)
    at = [(across - stage["x"]) / stage["width"], (down - stage["y"]) / stage["height"]]
    picture = pixels(BytesIO(b64decode(page.locator("#shade").evaluate("it => it.toDataURL()").partition(",")[2])))
    return picture[int(at[1] * picture.shape[0]), int(at[0] * picture.shape[1]), 3] > 0


def test_it_opens_on_the_whole_map_and_fits_the_screen(page):
    size = page.viewport_size
    assert box(page, "#sheet")["width"] == pytest.approx(box(page, "#stage")["width"], abs=1)
    assert page.locator("#sheet img:visible").evaluate("picture => picture.naturalWidth") == 960
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [size["width"], size["height"]]
    assert page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))") == ["loaded"] * 2
    assert inside(chosen(page).bounding_box(), box(page, "#chapters"))


def test_it_opens_with_the_present_whose_links_lead_to_places_people_and_turns(page):
    sections = ["Lands and realms", "People and factions", "Loose ends", "Timeline"]
    expect(page.locator(".part:visible h3")).to_have_text(sections)
    page.locator(".contents").get_by_role("link", name="Timeline").click()
    expect(page.locator(":focus")).to_have_text("Timeline")
    page.locator("#today-timeline").get_by_role("link", name="Week 2", exact=True).click()
    expect(page.locator(".reading")).to_contain_text("The Mill became Highkeep")
    page.go_back()
    page.locator("#today-lands").get_by_role("link", name="Highkeep").click()
    expect(place(page).locator("h2")).to_have_text("Highkeep")
    expect(chosen(page)).to_have_text("Afterword")


def test_a_places_page_has_the_card_before_its_answer_and_its_people_light_their_places(browser, tmp_path, qapp):
    played = Played(ages_opening()).do(AddFigure("Old Marn")).go_to("mark")
    rock = draw(played, "Lantern Rock", bar(900, 900), note="Old Marn trims it.")
    card = book_of(played.table).passages[-1].text
    with opened(
        browser, export(played.table, tmp_path, "world.html", width=64), f"#place-{rock.id}", **DESKTOP
    ) as page:
        expect(place(page).locator("blockquote, .said")).to_have_text([card, "Old Marn trims it."])
        place(page).locator(".fact-line", has_text="People").get_by_role("link", name="Old Marn").click()
        expect(page.locator(".figure .said")).to_have_text("Old Marn trims it.")
        page.get_by_label("Show the whole map").click()
        assert (shaded(page, 900, 900), shaded(page, 3000, 1800)) == (False, True)


def in_sight(page):
    """The address, the turn that is being read, the map's chapter, and whether that turn shows."""
    turn, panel = page.locator(".reading"), box(page, "#panel")
    top = turn.bounding_box()["y"] - panel["y"]
    shows = -turn.bounding_box()["height"] < top < panel["height"]
    return page.url.partition("#")[2], turn.get_attribute("id"), chosen(page).text_content(), shows


def after_layout(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


@pytest.mark.parametrize("reload", [False, True])
def test_the_story_its_map_and_its_address_agree_after_back_and_after_a_reload(browser, world, reload):
    with opened(browser, world, "#turn-2", **DESKTOP) as page:
        page.locator("#turn-2 .headline a").click()
        if reload:
            page.reload()
        else:
            place(page).get_by_role("link", name="week 14").click()
            assert in_sight(page) == ("turn-14", "turn-14", "Summer", True)
            page.go_back()
        expect(place(page).locator("h2")).to_have_text("Highkeep")
        page.get_by_role("link", name="Story", exact=True).click()
        assert in_sight(page) == ("turn-2", "turn-2", "Spring", True)


def test_turning_a_phone_keeps_the_turn_and_the_zoom(browser, world):
    with opened(browser, world, "#turn-14", **PHONE) as page:
        page.locator("#stage").press("0")
        for _ in range(3):
            page.locator("#stage").press("+")
        zoomed = box(page, "#sheet")
        for width, height in ((900, 400), (320, 568)):
            page.set_viewport_size({"width": width, "height": height})
            after_layout(page)
            assert in_sight(page) == ("turn-14", "turn-14", "Summer", True)
            assert box(page, "#turn-14")["y"] == pytest.approx(box(page, "#panel")["y"], abs=2)
            assert box(page, "#sheet")["width"] == pytest.approx(zoomed["width"])
        assert box(page, "#sheet") == pytest.approx(zoomed)


@pytest.mark.parametrize("address", ["turn-14", "place-2"])
@pytest.mark.parametrize("key", ["Escape", "Backspace"])
def test_a_search_leaves_the_readers_place_and_zoom_as_they_were(page, address, key):
    page.goto(f"{page.url}#{address}")
    for step in "0+":
        page.locator("#stage").press(step)
    zoomed, text = box(page, "#sheet"), box(page, f"#{address}")
    page.get_by_role("searchbox").fill("m")
    expect(page.locator("#found")).to_be_visible()
    after_layout(page)
    page.keyboard.press(key)
    expect(page.locator(f"#{address}")).to_be_visible()
    after_layout(page)
    assert (box(page, "#sheet"), box(page, f"#{address}")) == (pytest.approx(zoomed), pytest.approx(text, abs=1))


def test_search_finds_letters_that_have_no_accent_to_drop_and_sorts_of_place(browser, tmp_path, qapp):
    played = Played(year_opening())
    draw(played, "Ødegård", stamped("castle", 900, 900))
    draw(played, "Łąka Straße", bar(2000, 900))
    with opened(browser, export(played.table, tmp_path, "world.html", width=64), **DESKTOP) as page:
        for typed, name in (("odegard", "Ødegård"), ("laka strasse", "Łąka Straße"), ("castle", "Ødegård")):
            page.get_by_role("searchbox").fill(typed)
            expect(page.locator("#results bdi").first).to_have_text(name)


def test_no_focus_ring_is_printed(laptop):
    laptop.locator("#today-timeline").get_by_role("link", name="Week 2", exact=True).press("Enter")
    laptop.emulate_media(media="print")
    expect(laptop.locator("#turn-2 h3:focus-visible")).to_have_css("outline-style", "none")


def test_a_tap_on_a_change_or_a_ghost_opens_the_whole_life_which_stays_open_across_seasons(page):
    life = ["The Mill became Highkeep", "Highkeep was ruined"]
    for x, y in ((2000, 600), (1400, 600)):
        page.get_by_role("link", name="Story", exact=True).click()
        tap(page, x, y)
        expect(place(page).locator(".run .fact")).to_have_text(life)
    expect(place(page)).to_contain_text("It grinds by night.")
    stop(page, "The beginning").click()
    expect(place(page).locator(".then")).to_have_text("The beginning: called The Mill.")
    expect(place(page).locator(".later .fact")).to_have_text(life)
    expect(place(page).locator(".run:not(.later)")).to_contain_text("It grinds by night.")


def test_a_tap_finds_the_nearest_named_place_or_nothing_and_a_double_tap_zooms(laptop):
    tap(laptop, 600, 1700)
    laptop.wait_for_timeout(TAP)
    expect(laptop.locator("#today")).to_be_visible()
    whole = box(laptop, "#sheet")["width"]
    laptop.mouse.dblclick(*on_screen(laptop, 900, 600))
    laptop.wait_for_timeout(TAP)
    assert box(laptop, "#sheet")["width"] > 2 * whole
    expect(laptop.locator("#today")).to_be_visible()
    # On an unnamed drawing, close by the ferry.
    tap(laptop, 2600, 1460)
    expect(place(laptop).locator("h2")).to_have_text("Fenn’s Ferry")


def test_the_map_follows_the_story_and_a_turn_lights_its_places(laptop):
    stop(laptop, "The beginning").click()
    turn = laptop.locator(".passage", has_text="Highkeep was ruined")
    turn.evaluate("it => it.closest('main').scrollTo(0, it.offsetTop - it.closest('main').clientHeight / 4 + 9)")
    expect(chosen(laptop)).to_have_text("Summer")
    expect(laptop).to_have_url(f"{laptop.url.partition('#')[0]}#{turn.get_attribute('id')}")
    assert (shaded(laptop, 2000, 600), shaded(laptop, 900, 600)) == (False, True)


def test_each_stop_shows_the_map_as_a_picture_of_that_turn_does(browser, world, tmp_path):
    table = ferry().table
    with opened(browser, world, **DESKTOP) as page:
        shots = []
        for name in ("The beginning", "Summer", "Afterword"):
            stop(page, name).click()
            page.evaluate("Promise.all([...document.images].map(image => image.decode()))")
            shots.append(pixels(BytesIO(page.screenshot(clip=box(page, "#sheet"))))[..., :3])
    views = [Viewpoint(turn=0), Viewpoint(turn=table.turn), Viewpoint()]
    pictures = [pixels(export(table, tmp_path, "map.png", width=shots[0].shape[1], view=view)) for view in views]

    def unlike(shot, picture):
        small = (
            np.asarray(Image.fromarray(it[..., :3].astype("uint8")).resize((96, 54)), int) for it in (shot, picture)
        )
        return int((np.abs(next(small) - next(small)).max(axis=2) > 30).sum())

    misfits = np.array([[unlike(shot, picture) for picture in pictures] for shot in shots])
    assert ((misfits == 0) == np.eye(3)).all(), misfits


def test_search_forgives_spelling_and_finds_former_names_people_and_stories(laptop):
    search, results = laptop.get_by_role("searchbox"), laptop.locator("#results a")
    for typed, first in (
        ("fenns ferry", "Fenn’s Ferry"),
        ("FERRY fenn's", "Fenn’s Ferry"),
        ("stillwater", "Still Water"),
        ("mill", "The Milllater Highkeep"),
        ("odile", "Odíle"),
        ("grinds", "It grinds by night."),
    ):
        search.fill(typed)
        expect(results.first).to_contain_text(first)
    search.fill("atlantis")
    expect(laptop.locator("#found")).to_contain_text("Nothing")
    search.fill("mill")
    search.press("Enter")
    expect(place(laptop).locator("h2")).to_have_text("Highkeep")


def test_the_index_the_people_the_closing_lists_and_the_afterword(laptop):
    expect(laptop.locator("#ending")).to_contain_text("Scarce")
    laptop.get_by_role("link", name="Places", exact=True).click()
    names = laptop.locator("#places a > bdi").all_text_contents()
    assert [name for name in names if not name.startswith("Place ")] == [
        *("Far Tower", "Fenn’s Ferry", "Highkeep", "The Mill", "New Road", "Still Water")
    ]
    stop(laptop, "Afterword").click()
    laptop.locator("#afterword").get_by_role("link", name="Odíle").click()
    expect(laptop.locator(".figure:visible")).to_contain_text("Keeps Fenn’s Ferry.")
    laptop.go_back()
    laptop.get_by_role("link", name="See the map as the game ended").click()
    expect(chosen(laptop)).to_have_text("Summer")


def test_a_named_age_heads_its_chapter_and_its_stop(browser, tmp_path, qapp):
    table = valley("three-ages").do(NameChapter("Age I", "The Age of Salt")).table
    with opened(browser, export(table, tmp_path, "world.html", width=64), "#chapter-2", **DESKTOP) as page:
        expect(page.locator(":focus")).to_have_text("Age I: The Age of Salt")
        expect(chosen(page)).to_have_text("Age I The Age of Salt")


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(laptop):
    whole, (x, y) = box(laptop, "#sheet")["width"], on_screen(laptop, 1900, 1000)
    laptop.mouse.move(x, y)
    for _ in range(3):
        laptop.mouse.wheel(0, -200)
    laptop.wait_for_function(f"() => document.getElementById('sheet').offsetWidth > {3 * whole}")
    assert on_screen(laptop, 1900, 1000) == pytest.approx((x, y), abs=4)
    laptop.mouse.down()
    laptop.mouse.move(x + 90, y + 40, steps=3)
    laptop.mouse.up()
    assert on_screen(laptop, 1900, 1000) == pytest.approx((x + 90, y + 40), abs=4)
    laptop.wait_for_timeout(TAP)
    expect(place(laptop)).to_have_count(0)


def test_two_fingers_pinch_and_one_pans(phone):
    screen, (x, y) = phone.context.new_cdp_session(phone), on_screen(phone, 1920, 1080)

    def touch(*moments):
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*moments, ()], strict=True):
            points = [{"x": x + across, "y": y, "id": number} for number, across in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch((-30, 30), (-60, 60), (-90, 90))
    assert box(phone, "#sheet")["width"] == pytest.approx(3 * 320, rel=0.03)
    before = box(phone, "#sheet")["x"]
    touch((0,), (40,), (80,))
    assert box(phone, "#sheet")["x"] == pytest.approx(before + 80, abs=2)


def test_on_a_phone_nothing_covers_a_corner_and_the_story_can_grow(phone):
    tap(phone, 3650, 2050)
    expect(place(phone).locator("h2")).to_have_text("Far Tower")
    assert phone.evaluate("at => document.elementFromPoint(...at).id", on_screen(phone, 3740, 2050)) == "stage"
    usual, grip = box(phone, "#panel")["height"], phone.get_by_label("More room to read")
    grip.tap()
    assert box(phone, "#panel")["height"] > usual + 100
    grip.tap()
    assert box(phone, "#panel")["height"] == usual
    grip.drag_to(phone.locator("#panel"))
    assert box(phone, "#panel")["height"] < usual - 100


def test_awkward_names_and_addresses_stay_words(browser, tmp_path, qapp):
    path = export(hostile(), tmp_path, "world.html", width=64)
    with opened(browser, path, "#search=%3Cimg+src%", **PHONE) as page:
        assert page.title() == "</title><b>R&D</b>"
        assert sorted(page.locator(".place h2").all_text_contents()) == sorted(HOSTILE)
        expect(page.locator("#results bdi").first).to_have_text(HOSTILE[7])
        assert page.locator("#panel :is(img, script, i, b)").count() == 0
        for address in ("#place-999", "#stage", "#found", "#%", "#place-1/x/y"):
            page.goto(path.as_uri() + address)
            expect(page.locator("#place-1" if "/" in address else "#today")).to_be_visible()


def test_without_scripts_it_is_still_a_map_and_a_story(browser, world):
    with opened(browser, world, **PHONE, java_script_enabled=False) as page:
        assert page.locator("#sheet img:visible").count() == page.locator("#sheet svg:visible").count() == 1
        assert page.get_by_role("heading", name="Highkeep").is_visible()
        assert box(page, "#today")["y"] < box(page, "#story")["y"]
