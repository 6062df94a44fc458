"""Working the Teach tab, and reading what it shows."""

from tests.browser.drivers import STARTUP_MS, open_tab
from tests.browser.learn_screen import expect


def wait(page):
    """For the kernel's last answer to the open lesson."""
    page.locator('.cv-teach > [aria-busy="false"]:not([hidden])').wait_for(timeout=STARTUP_MS)


def open_lesson(page, name):
    open_tab(page, "Teach")
    page.get_by_role("button", name=name).click()
    wait(page)


def select(page, label, option):
    page.locator(".cv-teach").get_by_label(label, exact=True).locator("visible=true").select_option(
        label=option
    )
    wait(page)


def token(page, side, words):
    """The first mention with these words, in the key's passage or the response's."""
    return page.locator(f'.cv-token[data-side="{side}"]').get_by_text(words, exact=True).first


def shown_scores(page):
    """Recall, precision and F1 of MUC, B³ and CEAF-e, and then MELA."""
    wait(page)
    texts = page.locator(".cv-formula > b").all_inner_texts()
    return list(map(float, [*texts, page.locator(".cv-mela .cv-f1 b").inner_text()]))


def change_voters(page, button, voters):
    """Press a button, and wait for the scores with that many voters."""
    page.get_by_role("button", name=button, exact=True).click()
    wait_for_voters(page, voters)


def wait_for_voters(page, voters):
    expect(page.locator(".cv-voters tbody tr")).to_have_count(voters)
    wait(page)


def method_scores(page):
    """Before and after: at the default threshold, the student's, the tuned one, and learned."""
    return page.locator(".cv-methods-after tbody tr").evaluate_all(
        "rows => rows.map(row => [1, 2].map(place => row.cells[place].textContent))"
    )
