"""Remakes the pictures in the docs, from the built-in demo."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

import corefviz
from docs.figure_gallery import make_gallery
from docs.teaching_pictures import picture_teach_tab
from tests.browser import drivers
from tests.browser.data_screen import expect_read, upload, wait_for_status
from tests.browser.learn_screen import cursor, expect

IMAGES = Path(__file__).parent / "images"
TELLING_ARCS = 4
ANIMATION_WIDTH = 1200
STEP_MS, DWELL_MS = 900, 2400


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


def animate_stepper(page):
    """Every step of the illustration, resting on the disputed ones and at the end."""
    frames, durations = [], []
    scrubber = page.get_by_label("Step", exact=True)
    page.keyboard.press("Home")
    for _ in range(int(scrubber.get_attribute("max"))):
        page.keyboard.press("ArrowRight")
        frames.append(Image.open(BytesIO(page.screenshot())).convert("RGB"))
        frames[-1].thumbnail((ANIMATION_WIDTH, ANIMATION_WIDTH), Image.LANCZOS)
        durations.append(DWELL_MS if page.locator(".cv-vote .cv-against").count() else STEP_MS)
    durations[-1] = DWELL_MS
    # One palette for all frames, so that each need hold only what changed.
    palette = frames[len(frames) // 2].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "merge.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def picture_prediction(page):
    page.keyboard.press("Home")
    page.keyboard.press("d")
    page.keyboard.press("p")
    for label, entity in (("First entity", "Captain"), ("Second entity", "She")):
        select = page.get_by_label(label)
        select.select_option(select.locator("option", has_text=entity).last.get_attribute("value"))
    page.get_by_role("button", name="Reveal").click()
    page.get_by_role("button", name="Next", exact=True).wait_for()
    page.screenshot(path=IMAGES / "predict.png")
    page.keyboard.press("p")


def picture_compare_tab(page):
    drivers.open_tab(page, "Compare")
    expect(page.locator(".cv-compare [data-table=methods]")).to_be_visible()
    expect(page.locator(".cv-banner progress")).to_be_hidden()
    page.screenshot(path=IMAGES / "compare.png")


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
        animate_stepper(page)
        picture_prediction(page)
        drivers.choose(page, "Document", "news-library")
        page.keyboard.press("End")
        page.keyboard.press("ArrowLeft")
        page.screenshot(path=IMAGES / "clean-up.png")
        picture_compare_tab(page)
        picture_teach_tab(page)
        picture_data_tab(page)
    make_gallery()
