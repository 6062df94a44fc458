"""Working the Export dialog."""

from pathlib import Path

from tests.browser.data_screen import click
from tests.browser.learn_screen import expect


def await_preview(page):
    expect(page.locator(".cv-ex-stage")).to_have_attribute("aria-busy", "false")


def open_export(page, *choices):
    click(page, "Export")
    pick(page, *choices)


def pick(page, *choices):
    for choice in choices:
        page.get_by_role("dialog").get_by_role("radio", name=choice, exact=True).check()
    await_preview(page)


def shown(page, line):
    return page.get_by_role("group", name=line).locator("code").text_content()


def download(page, button="Download"):
    with page.expect_download() as started:
        click(page, button)
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()
