"""The web page's links, history, focus and printing, in each of the three browser engines.

A browser is slow to start, so each has one test, which goes through every part.
"""

import re
from contextlib import contextmanager

import pytest

from tests.export import browsers
from tests.export.browsers import eventually
from tests.export.web.ferry import ferry_page
from tests.export.worlds import pdf_pages, run

HEADING = "document.querySelector('.part.open h2')?.textContent"
FOCUSED = "document.activeElement.id || document.activeElement.textContent.trim()"
STOP = "document.querySelector('#chapters [aria-current=true]').textContent"
SCROLL = "Math.round(document.getElementById('panel').scrollTop / 4)"


@contextmanager
def chromium(_home):
    with browsers.launched_chromium() as browser:
        yield browsers.Chromium(browser.new_page(viewport={"width": browsers.WIDTH, "height": browsers.HEIGHT}))


def shows(browser, *expressions, equal):
    def check():
        assert browser.value(f"[{', '.join(expressions)}]") == equal

    eventually(check)


def find(selector):
    return f'document.querySelector("{selector}")'


def click(browser, selector):
    at = f"(box => [box.x + box.width / 2, box.y + box.height / 2])({find(selector)}.getClientRects()[0])"
    browser.click_at(*browser.value(at))


def load(browser, url):
    browser.visit("about:blank")
    browser.visit(url)
    shows(browser, "document.readyState", "document.fonts.status", equal=["complete", "loaded"])


def links_and_history(browser, url):
    here = ("location.hash", HEADING, STOP)
    load(browser, f"{url}#turn-2")
    shows(browser, STOP, FOCUSED + ".slice(0, 6)", equal=["Spring", "Week 2"])
    scroll = browser.value(SCROLL)
    click(browser, "#turn-2 .headline a")
    shows(browser, *here, equal=["#place-2/chapter-2", "Highkeep", "Spring"])
    click(browser, "#chapters a:nth-child(3)")
    shows(browser, *here, equal=["#place-2/chapter-3", "Highkeep", "Summer"])
    browser.reload()
    shows(browser, *here, equal=["#place-2/chapter-3", "Highkeep", "Summer"])
    # Changing the season added no step.
    browser.back()
    shows(browser, "location.hash", SCROLL, FOCUSED, equal=["#turn-2", scroll, "The Mill became Highkeep"])
    browser.forward()
    shows(browser, *here, equal=["#place-2/chapter-3", "Highkeep", "Summer"])
    # As if it had been sent to a friend, whose Back has nowhere to go but the present.
    load(browser, f"{url}#place-2/chapter-1")
    shows(browser, *here, equal=["#place-2/chapter-1", "Highkeep", "The beginning"])
    click(browser, ".open .back")
    shows(browser, "location.hash", equal=["#today"])


def keyboard(browser, url):
    load(browser, url)
    browser.press("PageDown")
    shows(browser, f"{SCROLL} > 50", equal=[True])
    browser.press("Tab", "Tab", "Tab", "Enter")
    shows(browser, "location.hash", STOP, FOCUSED, equal=["#chapter-2", "Spring", "Spring"])
    browser.press("ArrowRight")
    shows(browser, "location.hash", STOP, FOCUSED, equal=["#chapter-3", "Summer", "Summer"])
    load(browser, f"{url}#chapter-2")
    shows(browser, "document.activeElement.tagName", FOCUSED, equal=["H2", "Spring"])
    browser.press("Tab")
    shows(browser, "document.activeElement.closest('.chapter')?.id", equal=["chapter-2"])
    link = browser.value(FOCUSED)
    browser.press("Enter")
    shows(browser, "document.activeElement.matches('.place.open h2')", equal=[True])
    browser.press("Escape")
    shows(browser, "document.activeElement.matches('#chapter-2 a')", FOCUSED, equal=[True, link])
    browser.press("/", *"fenns", "ArrowDown")
    shows(browser, "document.activeElement.matches('#results li:first-child a')", equal=[True])
    browser.press("Enter")
    shows(browser, HEADING, FOCUSED, equal=["Fenn’s Ferry"] * 2)
    browser.press("Escape")
    shows(browser, "location.hash", "document.activeElement.matches('#results a')", equal=["#search=fenns", True])
    browser.press("ArrowUp")
    shows(browser, FOCUSED, equal=["search"])


def printed(browser, file):
    file.write_bytes(browser.pdf())
    pages = [" ".join(page.split()) for page in pdf_pages(file)]
    assert "The Salt Reach" in pages[0]
    assert "The world as it stands" in pages[0]
    for words in ("Week 1 ", "Week 20", "Odíle stayed on.", "The map as the game ended", "Keeps Fenn’s Ferry."):
        assert words in " ".join(pages)
    # The first page has the map's 960 by 540 pixels, which Firefox pads, at a density that fits the paper.
    images = run("pdfimages", "-list", file).decode()
    density = re.search(r"^ +1 +\d+ image +96\d +54\d .* (\d+) +\d+ +\S+ +\S+$", images, re.M)
    assert 6 < 960 / int(density[1]) < 8.3


def laid_out_for_print(browser):
    """With the printer's styles in place of the screen's."""
    browser.value(
        "[...document.querySelectorAll('style[media]')].map(s => s.media = s.media == 'print' ? 'all' : 'print')"
    )
    sheet = f"{find('#sheet')}.getBoundingClientRect()"
    every = (
        "[...document.querySelectorAll('#today-lands, .passage, .place, .figure')].every(part => part.offsetHeight > 0)"
    )
    whole = f"{sheet}.left >= 0 && {sheet}.right <= innerWidth && {sheet}.width > 500"
    shows(browser, whole, every, "document.documentElement.scrollHeight > 3 * innerHeight", equal=[True] * 3)


@pytest.mark.parametrize("start", [chromium, browsers.firefox, browsers.webkit], ids=lambda start: start.__name__)
def test_links_history_focus_and_print(start, tmp_path, tmp_path_factory, qapp):
    with start(tmp_path) as browser:
        url = ferry_page(tmp_path_factory).as_uri()
        links_and_history(browser, url)
        keyboard(browser, url)
        # Zoomed in on one place in an early season, which must make no difference on paper.
        load(browser, f"{url}#place-3/chapter-1")
        if start is not browsers.webkit:
            printed(browser, tmp_path / "page.pdf")
        laid_out_for_print(browser)
