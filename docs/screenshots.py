"""Remakes the pictures in the docs, from the built-in demo."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import corefviz
from tests.browser import drivers
from tests.browser.data_screen import expect_read, upload, wait_for_status
from tests.browser.learn_screen import cursor, expect

IMAGES = Path(__file__).parent / "images"
TELLING_ARCS = 4


def write_untidy_files(folder):
    """The demo's key and three outputs, with a document missing and others named otherwise."""
    demo = corefviz.demo()
    _, sieve, tree, ranker = demo.systems
    files = {
        "gold.conllu": demo.key.documents,
        "sieve.conll": sieve.documents,
        "tree.semeval": tree.documents[:-1],
        "ranker.jsonl": [replace(document, name=f"{document.name}_0") for document in ranker],
    }
    for name, documents in files.items():
        corefviz.write(corefviz.Corpus(name, documents), folder / name)
    conll = folder / "sieve.conll"
    conll.write_text(conll.read_text("utf-8").replace("\t-\n", "\tO\n", 1), "utf-8")
    return [folder / name for name in files]


def picture_data_tab(page):
    drivers.open_tab(page, "Data")
    with TemporaryDirectory() as folder:
        upload(page, write_untidy_files(Path(folder)))
        wait_for_status(page, "3 systems and a key")
    expect_read(page, "gold", "sieve", "tree", "ranker")
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / "data.png")


if __name__ == "__main__":
    with drivers.chromium() as browser, drivers.served() as url:
        page = drivers.projector_page(browser, device_scale_factor=1.5)
        drivers.open_dashboard(page, url)
        drivers.open_tab(page, "Learn")
        expect(page.locator(".cv-state")).to_have_text("Finished")
        page.keyboard.press("End")
        while page.locator(".cv-arcs path").count() < TELLING_ARCS and cursor(page) > 1000:
            page.keyboard.press("ArrowLeft")
        page.screenshot(path=IMAGES / "learn.png")
        drivers.open_tab(page, "Merge")
        page.keyboard.press("d")
        page.screenshot(path=IMAGES / "merge.png")
        drivers.choose(page, "Document", "news-library")
        page.keyboard.press("End")
        page.keyboard.press("ArrowLeft")
        page.screenshot(path=IMAGES / "clean-up.png")
        picture_data_tab(page)
