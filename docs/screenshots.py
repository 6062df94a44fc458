"""Remakes the pictures in the docs, all but one from the built-in demo."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

import corefviz
from corefviz.datasets.demo import demo_texts, unequal_demo
from docs.figure_gallery import make_gallery
from docs.teaching_pictures import picture_class_page, picture_teach_tab
from tests.annotation.oracle import ScriptedOracle
from tests.browser import drivers
from tests.browser.data_screen import expect_read, upload, wait_for_status
from tests.browser.entities_screen import suggestion
from tests.browser.export_screen import open_export
from tests.browser.label_screen import answer_as, question, type_keys
from tests.browser.learn_screen import cursor, expect
from tests.browser.review_screen import answer_by
from tests.browser.screen import press
from tests.figures import languages

IMAGES = Path(__file__).parent / "images"
TELLING_ARCS = 4
ANSWERS, FEWEST_REVIEW_ANSWERS, MOST_REVIEW_ANSWERS = 300, 25, 70
ANIMATION_WIDTH = 1200
STEP_MS, DWELL_MS = 900, 2400


def write_untidy_files(folder):
    """The demo's key and three outputs, with a document missing and others named otherwise."""
    demo = unequal_demo()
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


def picture_clean_up(page):
    drivers.choose(page, "Document", "news-library")
    for button in ("To the end", "Step back"):
        press(page, button)
    expect(page.locator(".cv-stepper .cv-status")).to_have_text("Clean-up 1 of 2")
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / "clean-up.png")


def picture_compare_tab(page):
    drivers.open_tab(page, "Compare")
    expect(page.locator(".cv-compare [data-table=methods]")).to_be_visible()
    expect(page.locator(".cv-banner progress")).to_be_hidden()
    page.screenshot(path=IMAGES / "compare.png")
    page.get_by_role("button", name="Breakdowns").click()
    page.get_by_label("Split by").select_option("distance")
    expect(page.locator("[data-table=by-distance]")).to_be_visible()
    page.screenshot(path=IMAGES / "breakdowns.png")


def picture_export_dialog(page):
    open_export(page, "Strip of steps")
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / "export.png")
    page.keyboard.press("Escape")


def picture_zeros(page):
    with TemporaryDirectory() as folder:
        path = Path(folder, "page.html")
        corefviz.save(
            path, step=6, method="paper", **languages.write_files(languages.CZECH, path.parent)
        )
        page.goto(path.as_uri())
        page.locator(".cv-mention").first.wait_for()
    page.mouse.move(0, 0)
    page.screenshot(
        path=IMAGES / "zeros.png", clip={"x": 0, "y": 112, "width": 1366, "height": 420}
    )


def is_telling(asked):
    """Well into a text, and some way apart."""
    return asked.offered[0][0] > 100 and 15 < asked.mention[0] - asked.offered[0][0] < 90


def picture_label_tab(page):
    oracle = ScriptedOracle(demo_texts("train"), points_out=False)
    drivers.open_tab(page, "Label")
    for _ in range(ANSWERS):
        answer_as(page, oracle)
    while not (is_telling(question(page)) and oracle.choose(question(page))):
        answer_as(page, oracle)
    page.wait_for_timeout(3000)
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / "label.png")


def picture_review_tab(page):
    key = demo_texts("test")
    drivers.open_tab(page, "Review")
    for number in range(MOST_REVIEW_ANSWERS):
        answer_by(page, key)
        page.wait_for_timeout(400)
        is_full = len(question(page).offered) > 1 and page.locator(".cv-rv-changes li").count()
        if number >= FEWEST_REVIEW_ANSWERS and is_full:
            break
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / "review.png")


def picture_team(page):
    """The demo's resolvers stand in for annotators."""
    drivers.open_tab(page, "Compare")
    page.get_by_role("button", name="Agreement", exact=True).click()
    page.locator(".cv-places li").first.wait_for()
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / "agreement.png")
    drivers.open_tab(page, "Review")
    page.get_by_role("button", name="Adjudicate…").click()
    page.get_by_label("Keep the answers in").fill("")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_role("button", name="Start").click()
    page.locator(".cv-rv-ready").wait_for()
    while len(question(page).offered) < 2:
        type_keys(page, "Enter")
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / "adjudication.png")


def picture_entities_tab(page):
    drivers.open_tab(page, "Entities")
    page.locator(".cv-en").get_by_label("Document").select_option("biography-mapmaker")
    suggestion(page)
    page.keyboard.press("ArrowRight")
    page.locator(".cv-en-divisions").wait_for()
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / "entities.png")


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
        picture_label_tab(page)
        drivers.open_tab(page, "Merge")
        drivers.choose(page, "Document", "The last crossing")
        picture_export_dialog(page)
        animate_stepper(page)
        picture_prediction(page)
        picture_clean_up(page)
        picture_compare_tab(page)
        picture_teach_tab(page)
        picture_entities_tab(page)
        picture_review_tab(page)
        picture_team(page)
        picture_data_tab(page)
        picture_zeros(page)
        picture_class_page(browser)
    make_gallery()
