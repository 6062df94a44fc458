"""Working the Entities tab, and reading what it shows."""

from tests.browser.drivers import STARTUP_MS
from tests.browser.label_screen import type_keys

NOVEL = "pride_and_prejudice_1342"


def listed(page):
    """The rows in view, as names and counts."""
    rows = page.locator(".cv-en-rows [role=option]")
    rows.first.wait_for(timeout=STARTUP_MS)
    read = "rows => rows.map(r => [r.querySelector('b'), r.querySelector('small')].map(text))"
    pairs = rows.evaluate_all(read.replace("text", "each => each.textContent"))
    return [(name, int(count.replace(",", ""))) for name, count in pairs]


def suggestion(page):
    own = page.locator('.cv-en-suggestion[aria-busy="false"]')
    return own.inner_text(timeout=STARTUP_MS).splitlines()[0]


def mention(page, words):
    return page.locator(".cv-text:visible .cv-mention").get_by_text(words, exact=True).first


def enter(page, text):
    """Into the field that a key has opened."""
    page.locator("form.cv-ed-popup input").fill(text)
    page.keyboard.press("Enter")
    page.locator("form.cv-ed-popup").wait_for(state="detached")
    type_keys(page)


def box_of(page, words):
    """Where some words of one text node are."""
    return page.locator(".cv-text:visible").evaluate(
        """(pane, words) => {
          const nodes = document.createTreeWalker(pane, NodeFilter.SHOW_TEXT);
          while (nodes.nextNode() && !nodes.currentNode.data.includes(words));
          const [range, at] = [new Range(), nodes.currentNode.data.indexOf(words)];
          range.setStart(nodes.currentNode, at);
          range.setEnd(nodes.currentNode, at + words.length);
          return range.getBoundingClientRect().toJSON();
        }""",
        words,
    )


def drag(page, start, words):
    """From a point to the end of some words."""
    box = box_of(page, words)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(box["right"] - 1, box["top"] + box["height"] / 2, steps=3)
    page.mouse.up()


def drag_over(page, words):
    box = box_of(page, words)
    drag(page, (box["left"] + 1, box["top"] + box["height"] / 2), words)
