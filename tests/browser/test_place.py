"""The passage that an error of Compare leads to, and what a saved state may not end unasked."""

import re

import pytest

from tests.browser import drivers
from tests.browser.data_screen import click, drop, upload
from tests.browser.export_screen import download, open_export, pick
from tests.browser.learn_screen import expect, start

pytestmark = pytest.mark.slow


def filler(word):
    return " ".join(f"{word} fell on day {day}." for day in range(300))


@pytest.fixture(scope="module")
def page(new_page, tmp_path_factory):
    folder = tmp_path_factory.mktemp("place")
    for name, entity in {"key": "b", "one": "b", "two": "b", "odd": "c"}.items():
        story = f"[Zora|b] sold [her|{entity}] {'[boat|d]' if name == 'key' else 'boat'}."
        text = f"[Mara|a] lost [her|a] way. {filler('Rain')} {story} {filler('Snow')}"
        (folder / f"{name}.txt").write_text(text)
    with drivers.served("one.txt", "two.txt", "odd.txt", "--key", "key.txt", folder=folder) as url:
        page = new_page()
        page.set_default_timeout(drivers.STARTUP_MS)
        drivers.open_dashboard(page, url)
        yield page
        page.close()


def expect_the_error(page):
    expect(page.locator(".cv-text .cv-marked")).to_have_text(["Zora", "her"])
    expect(page.locator(".cv-text .cv-marked").first).to_be_in_viewport()
    expect(page.locator('.cv-marked[role="columnheader"]')).to_contain_text("odd")
    expect(page.locator(".cv-note > p")).to_contain_text("odd keeps the marked mentions apart")


def exported_words(page):
    open_export(page, "Text", "SVG")
    drawn = download(page)[1].decode()
    page.keyboard.press("Escape")
    return [word for word in ("Mara", "Rain", "Zora", "Snow") if f"<!-- {word}" in drawn]


def saved(page, path):
    open_export(page, "Saved state")
    path.write_bytes(download(page)[1])
    page.keyboard.press("Escape")
    return path


def test_an_errors_passage_is_exported_and_outlasts_a_reload_and_a_saved_state(page, tmp_path):
    drivers.open_tab(page, "Compare")
    click(page, "Errors")
    click(page, "Split entities of odd: 1")
    page.locator(".cv-examples li").get_by_role("button", name="Zora").click()
    expect_the_error(page)
    assert exported_words(page) == ["Rain", "Zora", "Snow"]
    open_export(page)
    pick(page, "Standalone page")
    expect(page.frame_locator(".cv-ex iframe").locator(".cv-text >> text=Zora")).to_be_in_viewport()
    page.keyboard.press("Escape")
    page.reload()
    expect_the_error(page)
    state = saved(page, tmp_path / "place.json")
    page.locator(".cv-app").press("Home")
    expect(page.locator(".cv-text .cv-marked")).to_have_count(0)
    open_export(page)
    upload(page, state, "Open a saved state…")
    expect_the_error(page)


def test_the_notes_buttons_work_after_a_reload(page):
    buttons = page.locator(".cv-note > button", has_text=re.compile("settings|scored"))
    method, metric = (page.get_by_label(name, exact=True).first for name in ("Method", "Metric"))
    for control, value in ((method, "paper"), (metric, "muc"), (method, "majority")):
        control.select_option(value)
        drivers.settle(page)
    drivers.open_tab(page, "Compare")
    click(page, "Missed mentions of Equal votes: 1")
    page.locator(".cv-examples li").get_by_role("button", name="boat").click()
    expect(buttons).to_have_text(["Show as scored", "Back to my settings"])
    page.reload()
    click(page, "Show as scored")
    expect(metric).to_have_value("mela")
    expect(buttons).to_have_text(["Back to my settings"])
    page.reload()
    click(page, "Back to my settings")
    expect(method).to_have_value("majority")


def test_a_passage_that_was_scrolled_to_is_kept_too(page):
    page.locator(".cv-app").press("End")
    page.locator(".cv-text").hover()
    page.mouse.wheel(0, 100_000)
    last = page.locator(".cv-text p", has_text="Snow fell on day 299")
    expect(last).to_be_in_viewport()
    assert exported_words(page) == ["Snow"]
    page.reload()
    expect(last).to_be_in_viewport()


def test_a_saved_state_asks_before_it_ends_a_run(page, tmp_path):
    state = saved(page, tmp_path / "before.json")
    question, progress = page.get_by_role("alertdialog"), page.locator(".cv-job progress")
    drivers.open_tab(page, "Learn")
    start(page, budget=50_000, runs=50)
    expect(progress).to_be_visible()
    drivers.open_tab(page, "Data")
    drop(page, state)
    expect(question).to_contain_text("End the run in the Learn tab")
    page.keyboard.press("Escape")
    expect(question).to_be_hidden()
    drivers.open_tab(page, "Learn")
    open_export(page)
    upload(page, state, "Open a saved state…")
    click(page, "Keep my work")
    expect(question).to_be_hidden()
    expect(progress).to_be_visible()
    upload(page, state, "Open a saved state…")
    click(page, "Open it anyway")
    expect(page.get_by_role("tab", name="Merge")).to_have_attribute("aria-selected", "true")
    expect(page.get_by_role("dialog")).to_be_hidden()
    drivers.open_tab(page, "Learn")
    expect(progress).to_be_hidden()
