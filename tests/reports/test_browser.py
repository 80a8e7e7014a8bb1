import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from report_records import HOSTILE, failure, hostile_run, large_run, missing, night, result, run

from opconform.reports.escaping import printable
from opconform.reports.files import write_matrix
from opconform.reports.matrix import Matrix, RunSource

pytestmark = pytest.mark.browser

FAULT = failure("Mul/value", "overflows", calls=["mul(x=1)"], want="2", got="3", reproducer="repro.py")
SMALL = run(
    result("Add", family="math", worst_error=0.75),
    result("Mul", "fail", family="math", failures=[FAULT]),
    result("Pad", family="shape", unsupported=2),
    result("Add", backend="other", family="math"),
    missing("Pad", "other"),
)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("no chromium on PATH")
    assert chromium, "CI needs chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Opens the report of some runs. The page may raise no error and fetch nothing."""
    page, problems = browser.new_page(offline=True), []
    url = (tmp_path / "report.html").as_uri()
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.url == url or problems.append(request.url))

    def open_report(*runs):
        write_matrix(Matrix([RunSource(record, tmp_path) for record in runs]), tmp_path)
        page.goto(url)
        return page

    yield open_report
    page.close()
    assert not problems


def test_search_and_filters(show):
    page = show(SMALL)
    rows = page.locator("#matrix th[scope=row]:visible")
    expect(rows).to_have_text(["Add", "Mul", "Pad"])
    page.keyboard.type("/OVERFLOW")
    expect(rows).to_have_text(["Mul"])
    page.get_by_role("searchbox").clear()
    page.get_by_label("Family").select_option(label="shape")
    expect(rows).to_have_text(["Pad"])
    page.get_by_label("Family").select_option("")
    page.get_by_label("pass 2").check()
    page.get_by_label("missing 1").check()
    expect(rows).to_have_text(["Add", "Pad"])
    page.get_by_label("Backend").select_option(label="mine")
    expect(page.locator("#matrix button:visible")).to_have_text(["pass"])


def test_the_keyboard_reaches_a_failure_and_its_reproducer(show, tmp_path):
    (tmp_path / "repro.py").write_text("assert 2 == 3\n")
    page = show(SMALL)
    page.get_by_label("missing 1").focus()
    for key in ["Tab", "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp", "Enter"]:
        page.keyboard.press(key)
    for text in ["overflows", "mul(x=1)", "repro.py", "assert 2 == 3"]:
        expect(page.get_by_role("dialog")).to_contain_text(text)
    page.keyboard.press("Escape")
    expect(page.locator("#matrix button.fail")).to_be_focused()


def test_accuracy_and_trend(show):
    page = show(*(night(day, result(status=s, worst_error=day / 4)) for day, s in [(1, "pass"), (2, "fail")]))
    expect(page.locator("#trend g")).to_have_count(2)
    expect(page.locator("#accuracy circle")).to_have_attribute("cx", "50%")
    page.get_by_role("button", name="50% Add").click()
    expect(page.get_by_role("dialog")).to_contain_text("Failing since2026-03-02")
    expect(page.get_by_role("dialog")).to_contain_text("pass25%")


def test_light_and_dark(show):
    page = show(SMALL)
    light = page.locator("body").evaluate("body => getComputedStyle(body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).not_to_have_css("background-color", light)
    page.get_by_role("button", name="Light / dark").click()
    expect(page.locator("body")).to_have_css("background-color", light)


def test_hostile_text_stays_text(show):
    page = show(hostile_run())
    page.locator("#failures button").click()
    assert printable(HOSTILE) in page.get_by_role("dialog").text_content()
    assert page.evaluate("[window.hit, document.images.length]") == [None, 0]


@pytest.mark.parametrize(("record", "cells"), [(run(), 0), (large_run(), 2000)])
def test_an_empty_and_a_large_report_fit_a_phone(show, record, cells):
    page = show(record)
    expect(page.locator("#matrix button[data-op]")).to_have_count(cells)
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 390
