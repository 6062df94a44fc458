"""Working the Learn tab, and reading what it shows."""

from tests.browser.drivers import STARTUP_MS
from tests.browser.screen import press


def expect(locator):
    from playwright.sync_api import expect as assertions

    assertions.set_options(timeout=STARTUP_MS)
    return assertions(locator)


def start(page, **counts):
    for name, value in counts.items():
        page.locator(f'.cv-form [name="{name}"]').fill(str(value))
    page.get_by_role("button", name="Start", exact=True).click()


def load_curves(page, path, text):
    path.write_text(text)
    with page.expect_file_chooser() as chooser:
        press(page, "Load curves")
    chooser.value.set_files(path)


def cursor(page, readout=".cv-count"):
    return int(page.locator(readout).inner_text().split()[0].replace(",", ""))


def board(page):
    return page.locator(".cv-board tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    )


def wait_for_motion(page, pane):
    """Until more of the lines is revealed than now."""
    lines = f"document.querySelector('{pane} .cv-lines')"
    revealed = f"parseFloat({lines}?.getAttribute('width'))"
    before = page.wait_for_function(revealed, timeout=STARTUP_MS).json_value()
    page.wait_for_function(f"{revealed} > {before}", timeout=STARTUP_MS)
