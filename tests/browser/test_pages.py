"""Standalone pages, opened from a file with every request blocked."""

from pathlib import Path

import pytest

import corefviz
from corefviz.api.export_subjects import load_subject
from corefviz.api.exporting import make_request
from corefviz.datasets.demo import illustration
from corefviz.figures.merging.excerpts import entity_groups
from corefviz.figures.theme import entity_colour
from corefviz.web.assets import page_script
from corefviz.web.pages import page as pages
from tests.browser import drivers
from tests.figures.printed import HOSTILE, crowd

SYSTEMS = illustration().systems
_ROWS = """() => [...document.querySelectorAll(".cv-row")].map((row) => [
  row.firstChild.textContent,
  row.style.getPropertyValue("--cv-entity"),
  ...[...row.querySelectorAll(".cv-cell")].map(
    (cell) =>
      cell.textContent.replace(/·|\\u2002.*/, "") + (cell.matches(".cv-differs") ? "*" : "")),
])"""


@pytest.fixture
def opened(browser, tmp_path):
    page, faults = drivers.projector_page(browser), []
    path = tmp_path / "page.html"

    def block(route):
        if route.request.url == path.as_uri():
            return route.continue_()
        faults.append(route.request.url)
        return route.abort()

    page.route("**/*", block)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda message: faults.append(message.text))

    def open_page(**options):
        corefviz.save(path, **options)
        page.goto(path.as_uri())
        return page

    yield open_page
    page.context.close()
    assert faults == []


@pytest.fixture
def with_stepper(monkeypatch):
    script = page_script(Path(__file__).with_name("stepper_page.js"))
    monkeypatch.setattr(pages, "page_script", lambda _: script)


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def status(page):
    return page.locator(".cv-status").inner_text()


def shown_rows(page, count):
    page.wait_for_function(f"() => document.querySelectorAll('.cv-row')[{count - 1}]")
    return page.evaluate(_ROWS)


def printed_rows(replay, step):
    rows, count = [], len(replay.letters)
    for group in entity_groups(replay, replay.frame(step)):
        colour = entity_colour(group.number) if group.number else ""
        for row in group.rows:
            cells = [place.label + "*" * place.differs for place in row.places]
            rows.append(
                [replay.phrase(row.mention), colour, *cells[:count], row.own, *cells[count:]]
            )
    return rows


def background(page):
    return page.locator(".cv-app").evaluate("app => getComputedStyle(app).backgroundColor")


def test_a_page_steps_by_click_and_key_and_follows_its_threshold(opened):
    page = opened(step=9)
    assert status(page) == "Merge 9 of 14"
    assert page.locator(".cv-value").all_inner_texts() == ["−1", "+2", "+2"]
    assert page.locator(".cv-remarks").bounding_box()["y"] < 720
    page.get_by_label("Step forward").click()
    page.keyboard.press("ArrowRight")
    assert status(page) == "Merge 11 of 14"
    page.get_by_label("Threshold").click(position={"x": 88, "y": 8})
    threshold = float(page.locator(".cv-threshold-value").inner_text())
    assert threshold > 0
    page.keyboard.press("Home")
    assert (
        status(page) == f"Start: {corefviz.trace(SYSTEMS, method='paper').cut(threshold)} to merge"
    )
    assert page.locator("select, .cv-dock").count() == 0


def test_play_goes_on_until_it_is_paused(opened):
    page = opened(step=0)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    for _ in range(2):
        page.keyboard.press(" ")
        page.clock.run_for(3000)
        assert status(page) == "Merge 3 of 14"


def test_names_and_quotes_are_whole_where_there_is_room(opened):
    names = ["corefgraph", "cort-multigraph", "xrenner-onto", "WWWWWWWWWWWWWW"]
    words = ["the", "harbourmaster's", "long-suffering", "deputy", "said", "she"]
    text = corefviz.Document("text", words, [[(0, 3), (5, 5)]])
    systems = [corefviz.Corpus(name, [text]) for name in names]
    page = opened(systems=systems, key=systems[0], step=1)
    parts = page.locator(".cv-head-name, .cv-side q")
    shown = [*map("".join, zip("ABCD", names, strict=True)), "Gold", " ".join(words[:4]), "she"]
    assert parts.all_text_contents() == shown
    is_cut = "(e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight"
    assert parts.evaluate_all(f"(all) => all.filter({is_cut}).map((e) => e.textContent)") == []
    assert all(part.is_visible() for part in page.locator(".cv-head-name > span").all())


def test_a_page_follows_the_readers_theme_until_told_otherwise(opened):
    page = opened()
    light = background(page)
    page.emulate_media(color_scheme="dark")
    button = page.get_by_role("button", name="Light theme")
    button.wait_for()
    assert background(page) != light
    button.click()
    assert background(page) == light


@pytest.mark.parametrize("options", [{}, crowd(3, 75, [*HOSTILE, '"', ",", "n't", "("])])
def test_print_and_screen_agree_on_every_cell_of_every_step(opened, options):
    page = opened(step=0, **options)
    page.set_viewport_size({"width": 1366, "height": 2000})
    replay, _ = load_subject(
        make_request("html", options.get("systems"), {"key": options.get("key")})
    )
    for step in range(replay.last + 1):
        expected = printed_rows(replay, step)
        assert shown_rows(page, len(expected)) == expected
        page.keyboard.press("ArrowRight")
    assert page.get_by_label("Step", exact=True).get_attribute("max") == str(replay.last)


def test_print_and_screen_agree_on_other_boundaries(opened):
    options = {"document": "nature-otter", "method": "learned"}
    page = opened(step=30, **options)
    page.set_viewport_size({"width": 1366, "height": 4000})
    expected = printed_rows(load_subject(make_request("html", None, options))[0], 30)
    assert "≈" in str(expected)
    assert shown_rows(page, len(expected)) == expected


def test_a_users_names_and_words_stay_text(opened):
    name = "</title></script><b>{title}"
    text = corefviz.Document(name, HOSTILE, [[(0, 0), (1, 1)]])
    page = opened(systems=[corefviz.Corpus(f"{name}{k}", [text]) for k in (1, 2)])
    assert page.title() == f"{name} · corefviz"
    assert page.locator(".cv-text").inner_text().split() == HOSTILE
    assert page.locator(".cv-member").last.get_attribute("title") == f"{name}2"


@pytest.mark.usefixtures("with_stepper")
@pytest.mark.parametrize("length", [900, 6000])
def test_marked_mentions_are_in_view_in_both_panes_until_the_next_step(opened, length):
    def corpus(name, *more):
        common = [[(at, at), (at + 2, at + 2)] for at in range(0, length, 10)]
        words = [f"w{at}" for at in range(length)]
        starts = range(0, length, 10)
        text = corefviz.Document("text", words, [*common, *more], sentence_starts=starts)
        return corefviz.Corpus(name, [text])

    missed, lone, unknown = (length - 16, length - 15), (505, 505), (301, 303)
    page = opened(systems=[corpus("a"), corpus("b", [lone])], key=corpus("key", [missed]))
    for span, system, head in [(missed, None, "Ensemble"), (lone, "b", "Bb"), (unknown, "c", None)]:
        page.evaluate("([span, system]) => stepper.mark([span, [0, 0]], system)", [span, system])
        words = " ".join(f"w{at}" for at in range(span[0], span[1] + 1))
        for marked in [".cv-text .cv-marked", *[".cv-row.cv-marked"] * bool(head)]:
            expect(page.locator(marked, has_text=words)).to_be_in_viewport(ratio=0.99)
        heads = page.locator(".cv-table-head .cv-marked").all_text_contents()
        assert heads == [head] * bool(head)
        assert status(page) == "Clean-up 2 of 2"
    page.set_viewport_size({"width": 1200, "height": 700})
    expect(page.locator(".cv-text .cv-marked", has_text=words)).to_be_in_viewport()
    page.keyboard.press("ArrowLeft")
    assert page.locator(".cv-marked, .cv-text .cv-missed").count() == 0


@pytest.mark.usefixtures("with_stepper")
def test_a_view_is_restored_and_starting_again_forgets_the_guesses(opened):
    page, view = opened(), {"step": 13, "isPredicting": True, "place": None, "pointed": None}
    page.evaluate("view => stepper.restore(view)", view)
    assert page.evaluate("stepper.view()") | {"place": None} == view
    for index, label in enumerate(("First entity", "Second entity"), 1):
        page.get_by_label(label).select_option(index=index)
    page.get_by_role("button", name="Reveal").click()
    expect(page.get_by_text("1 of 1 right")).to_be_visible()
    for button in ("Next", "Start again"):
        page.get_by_role("button", name=button, exact=True).click()
    assert page.evaluate("stepper.view().step") == 0
    expect(page.locator(".cv-prediction .cv-total")).to_be_hidden()


def test_learning_curves_play_by_themselves_and_step(opened, tmp_path):
    rows = (f"</script>,0,{links},.5,.6,.7,{links / 1000}" for links in (100, 200, 800))
    (tmp_path / "curves.csv").write_text(
        "\n".join(["strategy,run,links,muc,bcub,ceafe,mean", *rows])
    )
    page = opened(curves=tmp_path / "curves.csv")
    page.wait_for_function("() => parseInt(document.querySelector('.cv-count').innerText) > 101")
    assert page.locator(".cv-lines polyline").count() == 4
    page.get_by_label("To the end").click()
    page.keyboard.press("ArrowLeft")
    cells = page.locator(".cv-board tbody tr > *").all_inner_texts()
    assert cells == ["</script>", "200", "1", "50.0", "60.0", "70.0", "20.0"]
    assert (tmp_path / "page.html").stat().st_size < 100_000
