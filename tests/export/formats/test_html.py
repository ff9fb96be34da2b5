"""The web page in Chromium, on a laptop and a phone. test_html_browsers.py takes its links to other browsers too."""

from base64 import b64decode
from contextlib import contextmanager
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from indelible.games.commands import NameChapter
from indelible.games.viewpoint import Viewpoint
from tests.export.browsers import launched_chromium
from tests.export.web.ferry import ferry, ferry_page
from tests.export.worlds import HOSTILE, export, hostile, pixels, valley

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


def test_a_tap_on_a_change_or_a_ghost_opens_the_whole_life_which_stays_open_across_seasons(page):
    life = ["The Mill was drawn", "The Mill became Highkeep", "Highkeep was ruined"]
    for x, y in ((2000, 600), (1400, 600)):
        page.get_by_role("link", name="Story", exact=True).click()
        tap(page, x, y)
        expect(place(page).locator(".change-line")).to_have_text(life)
    expect(place(page)).to_contain_text("It grinds by night.")
    stop(page, "The beginning").click()
    expect(place(page).locator(".then")).to_have_text("The beginning: called The Mill.")
    expect(place(page).locator(".later .change-line")).to_have_text(life[1:])


def test_a_tap_finds_the_nearest_named_place_or_nothing_and_a_double_tap_zooms(laptop):
    tap(laptop, 600, 1700)
    laptop.wait_for_timeout(TAP)
    expect(laptop.locator("#story")).to_be_visible()
    whole = box(laptop, "#sheet")["width"]
    laptop.mouse.dblclick(*on_screen(laptop, 900, 600))
    laptop.wait_for_timeout(TAP)
    assert box(laptop, "#sheet")["width"] > 2 * whole
    expect(laptop.locator("#story")).to_be_visible()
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
            expect(page.locator("#place-1" if "/" in address else "#story")).to_be_visible()


def test_without_scripts_it_is_still_a_map_and_a_story(browser, world):
    with opened(browser, world, **PHONE, java_script_enabled=False) as page:
        assert page.locator("#sheet img:visible").count() == page.locator("#sheet svg:visible").count() == 1
        assert page.get_by_role("heading", name="Highkeep").is_visible()
