"""The Export dialog and saved states. `test_stepping.py` tries the dialog in JupyterLab too."""

import shlex
from pathlib import Path

import pytest

from corefviz.cli.main import main
from tests.browser import chart_screen as charts
from tests.browser import drivers
from tests.browser.data_screen import click, drop, upload
from tests.browser.export_screen import download, open_export, pick, shown
from tests.browser.learn_screen import cursor, expect
from tests.browser.screen import position
from tests.data import SAMPLES

SAMPLE = SAMPLES / "state-1.json"

pytestmark = pytest.mark.parametrize("demo_page", ["voila"], indirect=True)


def test_the_download_is_what_the_copied_command_writes(demo_page, tmp_path, monkeypatch):
    page = demo_page
    drivers.end_learning(page)
    page.keyboard.press("ArrowRight")
    step = position(page)
    # No choice waits for the preview of the one before.
    open_export(page, "Merge tree", "Table of merges", "Entity table", "SVG", "Page")
    expect(page.get_by_role("img", name="Preview: Entity table")).to_be_visible()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    click(page, "Copy Command")
    expect(page.locator(".cv-ex > footer p")).to_have_text("Command copied.")
    command = page.evaluate("navigator.clipboard.readText()")
    assert command == shown(page, "Command")
    assert f"--view entities --step {step} --width page" in command
    name, content = download(page)
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(command)[1:]) == 0
    assert (name, Path(name).read_bytes()) == ("entities.svg", content)

    page.get_by_role("textbox", name="Step").fill("999")
    expect(page.locator(".cv-ex-stage")).to_contain_text("step 999 is out of range")
    expect(page.get_by_role("button", name="Download", exact=True)).to_be_disabled()
    pick(page, "Standalone page")
    framed = page.frame_locator(".cv-ex iframe").locator(".cv-stepper")
    expect(framed).to_have_attribute("data-position", str(step))
    page.keyboard.press("Escape")


def test_a_state_reopens_exactly_and_a_bad_one_changes_nothing(demo_page, tmp_path):
    page, saved, cut = demo_page, tmp_path / "saved.json", tmp_path / "cut.json"
    drivers.choose(page, "Metric", "muc")
    page.locator(".cv-threshold input").press("ArrowRight")
    page.locator(".cv-app").press("End")
    page.keyboard.press("ArrowLeft")
    chart = page.locator(".cv-curve .cv-chart")
    charts.drag(chart, 0, 10)
    zoomed = charts.ticks(chart)
    expect(chart.get_by_role("button", name="Reset zoom")).to_be_visible()
    before = page.locator(".cv-transport").first.inner_text()
    drivers.open_tab(page, "Learn")
    page.locator('.cv-form [name="seed"]').fill("7")
    page.locator(".cv-app").press("End")
    open_export(page, "Saved state")
    saved.write_bytes(download(page)[1])
    cut.write_bytes(saved.read_bytes()[:5000])
    upload(page, cut, "Open a saved state…")
    expect(page.locator(".cv-ex-notes")).to_contain_text("the saved state is cut off")
    page.keyboard.press("Escape")

    drivers.open_tab(page, "Data")
    drop(page, SAMPLE)
    expect(page.get_by_label("Document", exact=True)).to_have_value("storm")
    expect(page.locator(".cv-stepper")).to_have_attribute("data-position", "2")
    drivers.open_tab(page, "Learn")
    expect(page.locator('.cv-form [name="budget"]')).to_have_value("6")
    assert cursor(page) == 4

    drivers.open_tab(page, "Merge")
    open_export(page, "Saved state")
    upload(page, saved, "Open a saved state…")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.get_by_role("tab", name="Learn")).to_have_attribute("aria-selected", "true")
    expect(page.locator('.cv-form [name="seed"]')).to_have_value("7")
    open_export(page, "Saved state")
    assert download(page)[1] == saved.read_bytes()
    page.keyboard.press("Escape")
    drivers.open_tab(page, "Merge")
    assert page.locator(".cv-transport").first.inner_text() == before
    drivers.wait_until(lambda: charts.ticks(chart) == zoomed)
