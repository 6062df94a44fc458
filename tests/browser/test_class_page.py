"""The demo's class page, opened from a file: on a projector, on a phone, and by keyboard."""

import pytest
from playwright.sync_api import expect

import corefviz
from tests.browser.firefox import find_firefox, firefox
from tests.data import REPOSITORY

PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
GIRL, NORA = (f'.cv-token[data-side="response"][data-mention="{n}"]' for n in (8, 0))
_SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll(".cv-teach *")]
  .filter((each) => each.checkVisibility() && [...each.childNodes].some((n) => n.data?.trim()))
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    corefviz.save(path := tmp_path_factory.mktemp("class") / "class.html", view="class")
    assert path.stat().st_size < 3e6
    return path


@pytest.fixture
def opened(browser, path):
    contexts, faults = [], []

    def open_page(options=PROJECTOR, address=""):
        contexts.append(browser.new_context(offline=True, reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: faults.append(message.text))
        page.goto(path.as_uri() + address)
        for part in (".cv-stepper", ".cv-shift", ".cv-ballots"):
            page.locator(part).first.wait_for(state="attached")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def test_a_student_on_a_phone_works_every_part_by_touch(opened):
    page = opened(PHONE)
    page.tap(GIRL)
    page.tap(NORA)
    expect(page.locator(".cv-muc .cv-f1 b")).to_have_text("83.3")
    expect(page.locator(".cv-mela")).to_be_in_viewport()
    voting = page.locator("#voting")
    voting.get_by_label("Step forward").tap()
    expect(voting.locator(".cv-status")).to_have_text("Merge 9 of 14")
    gold = voting.get_by_role("columnheader", name="Gold").bounding_box()
    assert gold["x"] + gold["width"] < 390 == page.evaluate("document.documentElement.scrollWidth")
    page.locator("#breaking").get_by_role("button", name="3").tap()
    expect(page.locator("#breaking .cv-moral")).to_contain_text(
        "3 × clone of span-sieve added, equal votes fall"
    )
    page.locator(".cv-board").get_by_role("button", name="Link selection").tap()
    expect(page.locator(".cv-question")).to_contain_text("splits a committee of 10")
    sizes = page.locator("button:visible:not(.cv-token)").evaluate_all(
        "all => all.flatMap((each) => [each.offsetWidth, each.offsetHeight])"
    )
    assert min(sizes) >= 44


def test_a_link_leads_to_a_step_and_the_tally_outlasts_a_reload(opened):
    page = opened(address="#document=dialogue-station&systems=A,C&metric=muc&threshold=1&step=5")
    voting, demo = page.locator("#voting"), corefviz.demo()
    trace = corefviz.trace(demo.systems[::2], document="dialogue-station", metric="muc")
    expect(voting.locator(".cv-status")).to_have_text(f"Merge 5 of {trace.cut(1)}")
    expect(voting.locator(".cv-panes")).to_be_in_viewport(ratio=1)
    expect(voting.get_by_role("checkbox", name="span-sieve")).to_be_disabled()
    page.keyboard.press("p")
    for label, span in (("First", trace.merges[5].left), ("Second", trace.merges[5].right)):
        voting.get_by_label(f"{label} entity").select_option(str(trace.mentions.index(span)))
    voting.get_by_role("button", name="Reveal").press("Enter")
    expect(voting.locator(".cv-prediction h3")).to_contain_text("Right")
    page.wait_for_url("**step=6&predict")
    page.reload()
    expect(voting.locator(".cv-prediction .cv-total")).to_have_text("1 of 1 right")
    voting.get_by_role("checkbox", name="tag-ranker").press(" ")
    expect(voting.get_by_role("columnheader")).to_have_count(6)


def test_a_link_that_makes_no_sense_opens_the_first_document(opened):
    page = opened(address="#document=x&systems=Q&metric=constructor&threshold=z&step=1e9")
    expect(page.locator("#voting .cv-status")).to_contain_text("Clean-up")


def test_the_keyboard_alone_moves_a_mention_and_reaches_every_part(opened):
    page = opened()
    page.focus(GIRL)
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator(GIRL)).to_have_attribute("aria-pressed", "false")
    for key in ("Enter", *["ArrowLeft"] * 8, "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".cv-muc .cv-f1 b")).to_have_text("83.3")
    reached = []
    while "learning" not in reached and len(reached) < 120:
        page.keyboard.press("Tab")
        reached.append(page.evaluate("document.activeElement.closest('section')?.id"))
    assert list(dict.fromkeys(reached)) == ["metrics", "voting", "breaking", "learning"]
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".cv-count")).to_have_text("1,900 links")


@pytest.mark.parametrize(
    "options", [PROJECTOR, PHONE | {"color_scheme": "dark"}], ids=["projector", "dark phone"]
)
def test_axe_finds_nothing_and_the_type_can_be_read(options, opened, unavailable):
    if not (axe := REPOSITORY / "node_modules" / "axe-core" / "axe.min.js").exists():
        unavailable("axe-core comes with `npm ci`")
    page = opened(options)
    page.evaluate(axe.read_text("utf-8"))
    found = page.evaluate("axe.run()")["violations"]
    assert [(each["id"], each["nodes"][0]["target"]) for each in found] == []
    assert page.evaluate(_SMALLEST_TYPE) >= 11
    if options is PROJECTOR:
        assert (
            max(
                each.bounding_box()["height"] for each in page.locator(".cv-live > .cv-panel").all()
            )
            <= 768
        )


@pytest.mark.slow
def test_every_part_works_in_firefox(path, tmp_path, unavailable):
    if not find_firefox():
        unavailable("this needs Debian's firefox-esr")
    with firefox(tmp_path) as page:
        page.goto(path.as_uri())
        page.wait_for("#voting .cv-status", "Merge 8 of 14")
        page.click(GIRL)
        page.click(NORA)
        page.wait_for(".cv-muc .cv-f1 b", "83.3")
        page.click('#voting [aria-label="Step forward"]')
        page.wait_for("#voting .cv-status", "Merge 9 of 14")
        page.click("#breaking .cv-toggle:last-child")
        page.wait_for("#breaking .cv-moral", "3 × clone")
        page.click('#learning [aria-label="To the end"]')
        page.wait_for(".cv-why", "2,000 links")
