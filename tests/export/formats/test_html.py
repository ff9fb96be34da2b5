"""The web page, in a real browser."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.export.worlds import HOSTILE, export, hostile, valley
from tests.tools import tool

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True, "device_scale_factor": 2}


@pytest.fixture(scope="module")
def browser():
    path = tool("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def world(tmp_path_factory, qapp):
    return export(valley().table, tmp_path_factory.mktemp("page"), "world.html", width=960)


@contextmanager
def opened(browser, path, **device):
    """Fails if the page throws, raises an alert or asks for anything but itself."""
    troubles = []
    with browser.new_context(offline=True, **device) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda message: troubles.append(message.text))
        page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda asked: asked.url.startswith(("data:", path.as_uri())) or troubles.append(asked.url))
        page.goto(path.as_uri())
        yield page
    assert troubles == []


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def page(browser, world, request):
    with opened(browser, world, **request.param) as page:
        yield page


def sheet(page):
    return page.locator("#sheet").bounding_box()


def on_screen(page, x, y):
    box = sheet(page)
    return box["x"] + x * box["width"] / 3840, box["y"] + y * box["height"] / 2160


def tap(page, x, y):
    (page.touchscreen.tap if page.viewport_size == PHONE["viewport"] else page.mouse.click)(*on_screen(page, x, y))


def story(page):
    return page.locator(".place:visible")


def test_it_opens_on_the_whole_map_and_fits_the_screen(page):
    stage, size = page.locator("#stage").bounding_box(), page.viewport_size
    assert sheet(page)["width"] == pytest.approx(stage["width"], abs=1)
    assert page.locator("#sheet img:visible").evaluate("picture => picture.naturalWidth") == 960
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [size["width"], size["height"]]
    assert page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))") == ["loaded"]


def test_a_tap_tells_a_marks_story_and_its_links_lead_on(page):
    tap(page, 1400, 600)
    expect(story(page)).to_contain_text("It grinds by night.")
    story(page).get_by_role("link", name="Burnt Mill").click()
    expect(story(page).locator("h2")).to_have_text("Burnt Mill")
    page.get_by_label("Show the whole map").click()
    tap(page, 1000, 650)
    expect(story(page).locator("h2")).to_have_text("Still Water")
    page.get_by_role("button", name="The chronicle").click()
    expect(page.get_by_role("heading", name="Week 1")).to_be_visible()


def test_search_finds_names_and_stories(page):
    search, whole = page.get_by_role("searchbox"), sheet(page)["width"]
    search.fill("GRINDS")
    expect(page.locator("#found a")).to_contain_text(["It grinds by night."])
    search.fill("atlantis")
    expect(page.locator("#found")).to_contain_text("Nothing")
    search.fill("far tow")
    search.press("Enter")
    expect(story(page).locator("h2")).to_have_text("Far Tower")
    assert sheet(page)["width"] > 1.5 * whole


def test_stepping_back_shows_the_map_as_it_was(page):
    latest = page.locator("#stage").screenshot()
    page.get_by_role("button", name="The beginning").click()
    assert page.locator("#stage").screenshot() != latest
    tap(page, 1400, 760)
    expect(story(page).filter(has=page.get_by_role("heading", name="Burnt Mill"))).to_have_count(0)
    page.get_by_role("button", name="Spring").click()
    tap(page, 1400, 760)
    expect(story(page).locator("h2")).to_have_text("Burnt Mill")


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(browser, world):
    with opened(browser, world, **DESKTOP) as page:
        whole, (x, y) = sheet(page)["width"], on_screen(page, 1900, 1000)
        page.mouse.move(x, y)
        for _ in range(3):
            page.mouse.wheel(0, -200)
        page.wait_for_function(f"() => document.getElementById('sheet').offsetWidth > {3 * whole}")
        assert on_screen(page, 1900, 1000) == pytest.approx((x, y), abs=4)
        page.mouse.down()
        page.mouse.move(x + 90, y + 40, steps=3)
        page.mouse.up()
        assert on_screen(page, 1900, 1000) == pytest.approx((x + 90, y + 40), abs=4)
        expect(story(page)).to_have_count(0)


def test_two_fingers_pinch_and_one_pans(browser, world):
    with opened(browser, world, **PHONE) as page:
        screen, (x, y) = page.context.new_cdp_session(page), on_screen(page, 1920, 1080)

        def touch(*moments):
            kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
            for kind, fingers in zip(kinds, [*moments, ()], strict=True):
                points = [{"x": x + across, "y": y, "id": number} for number, across in enumerate(fingers)]
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        touch((-30, 30), (-60, 60), (-90, 90))
        assert sheet(page)["width"] == pytest.approx(3 * 375, rel=0.03)
        before = sheet(page)["x"]
        touch((0,), (40,), (80,))
        assert sheet(page)["x"] == pytest.approx(before + 80, abs=2)


def test_awkward_names_stay_words(browser, tmp_path, qapp):
    with opened(browser, export(hostile(), tmp_path, "world.html", width=64), **PHONE) as page:
        assert page.title() == "</title><b>R&D</b>"
        assert page.locator(".place h2").all_text_contents() == list(HOSTILE)
        page.get_by_role("searchbox").fill("<img")
        expect(page.locator("#found a bdi").first).to_have_text(HOSTILE[7])
        assert page.locator("#panel img, #panel script, #panel i").count() == 0


def test_without_scripts_it_is_still_a_map_and_a_story(browser, world):
    with opened(browser, world, **PHONE, java_script_enabled=False) as page:
        assert page.locator("#sheet img:visible").count() == 1
        assert page.get_by_role("heading", name="Burnt Mill").is_visible()
