"""The report in headless Chromium. `.ci/run` installs it, and never lets these be skipped."""

import datetime
import io
import os
import shutil
from itertools import combinations

import pypdf
import pytest
from playwright.sync_api import sync_playwright

from reorder_summary import (
    Document,
    read_documents,
    render_brief,
    render_report,
    summarize_documents,
    summarize_stories,
)

THINGS = "bridge ferry school market harbour tunnel library clinic museum station".split()
START = datetime.datetime(2025, 3, 3, 8, 15)


@pytest.fixture(scope="module")
def browser():
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if path is None and not os.environ.get("REQUIRE_BROWSER"):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    page = browser.new_page(viewport={"width": 1100, "height": 800})

    def open_page(markup):
        (tmp_path / "report.html").write_text(markup, "utf-8")
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield open_page
    page.close()


def report_of(dates, cited=3):
    """One article for each date, all from one agency."""
    articles = [
        Document.from_text(f"The {THINGS[n % 10]} shut at gate {n}. Its aside is {n}.", "AP", date)
        for n, date in enumerate(dates)
    ]
    picked = [article.sentences[0] for article in articles[:cited]]
    return render_report(picked, "joint-fast", documents=articles, score=False)


def boxes(page, selector):
    return [each.bounding_box() for each in page.locator(selector).all()]


def in_view(page, selector):
    box = page.locator(selector).first.bounding_box()
    return 0 <= box["y"] < 800 and 0 <= box["x"] < 1100


def test_a_citation_leads_to_its_own_article_by_mouse_and_by_keyboard(show):
    page = show(report_of([START.date()] * 10, cited=10))
    sentences, links = page.locator(".prose span").all_inner_texts(), page.locator(".prose a")
    for sentence, link in zip(sentences, links.all(), strict=True):
        link.click()
        assert sentence in page.locator(":target").inner_text() and in_view(page, ":target")
    links.first.focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert sentences[1] in page.locator(":target").inner_text()


@pytest.mark.parametrize(
    "days", [[0, 0, 0, 0, 3, 3, 3, 9, 9, 9], [n * 60 // 97 for n in range(98)]]
)
def test_every_article_has_its_own_mark_over_the_whole_period(show, days):
    dates = [START.date() + datetime.timedelta(day) for day in days]
    page = show(report_of(dates))
    marks, [frame] = boxes(page, ".timeline circle"), boxes(page, ".timeline")
    assert len(marks) == len(dates)
    for a, b in combinations(marks, 2):
        assert max(abs(a["x"] - b["x"]), abs(a["y"] - b["y"])) >= min(a["width"], b["width"]) - 0.5
    assert all(0 <= mark["y"] - frame["y"] <= frame["height"] - mark["height"] for mark in marks)
    assert page.locator(".timeline > text").all_text_contents() == [str(dates[0]), str(dates[-1])]


def test_articles_of_one_day_are_in_order_with_their_times(show):
    page = show(report_of([START + datetime.timedelta(hours=n) for n in (4, 9, 0, 2)]))
    times = [text[-5:] for text in page.locator(".source b").all_inner_texts()]
    assert times == ["08:15", "10:15", "12:15", "17:15"]
    assert len({mark["x"] for mark in boxes(page, ".timeline circle")}) == 4


def test_printing_shows_all_of_it(show):
    page = show(report_of([START + datetime.timedelta(n) for n in range(21)], cited=21))
    printed = pypdf.PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    text = " ".join(" ".join(each.extract_text() for each in printed).split())
    assert all(f"Its aside is {n}." in text for n in range(21)), "the passages are unfolded"
    assert " ".join(page.locator("th[scope=col]").all_inner_texts()) in text
    [with_map] = (each for each in printed if "Pair preferences" in each.extract_text())
    fills = {tuple(values) for values, name in with_map.get_contents().operations if name == b"rg"}
    assert any(blue > 3 * red for red, _, blue in fills) and any(r > 3 * b for r, _, b in fills)
    page.emulate_media(media="print")
    assert page.locator(".timeline circle").first.is_visible()


def test_a_long_page_can_be_moved_around(show):
    page = show(report_of([START + datetime.timedelta(n) for n in range(60)], cited=60))
    page.get_by_role("link", name="Pairs").click()
    assert in_view(page, "#pairs") and in_view(page, "nav")
    page.locator(".scroll").evaluate("map => map.scrollTo(9999, 9999)")
    assert in_view(page, "th[scope=col] >> nth=-1") and in_view(page, "th[scope=row] >> nth=-1")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("is_brief", [False, True])
def test_it_follows_dark_mode_but_not_on_paper(show, articles, is_brief):
    documents = read_documents(articles)
    summary = summarize_documents(documents)
    page = show(
        render_brief(summarize_stories(documents))
        if is_brief
        else render_report(summary.extracted, documents=documents, score=False)
    )

    def is_dark(**media):
        page.emulate_media(**media)
        colours = page.evaluate(
            "(s => [s.backgroundColor, s.color])(getComputedStyle(document.body))"
        )
        paper, ink = (int(colour[4:].split(",")[0]) for colour in colours)
        return paper < ink

    assert not is_dark(color_scheme="light")
    assert is_dark(color_scheme="dark")
    assert not is_dark(media="print")
