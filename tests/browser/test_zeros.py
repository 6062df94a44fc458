"""Zeros, gaps, heads and datasets on screen, on one server. The tests follow one another."""

import pytest

import corefviz
from tests.browser import drivers
from tests.browser.learn_screen import expect
from tests.figures import languages

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    """A folder for the key and for each system, with a subfolder for each language."""
    folder = tmp_path_factory.mktemp("zeros")
    for name, text in (("cs", languages.CZECH), ("he", languages.HEBREW)):
        files = languages.write_files(text, folder)
        for path in (files["key"], *files["systems"]):
            (folder / path.stem / name).mkdir(parents=True)
            renamed = path.read_text("utf-8").replace("id = garden", f"id = {name}")
            (folder / path.stem / name / "dev.conllu").write_text(renamed, "utf-8")
    return folder / "key", [folder / path.stem for path in files["systems"]]


@pytest.fixture(scope="module")
def page(new_page, inputs):
    with drivers.served(*inputs[1], "--key", inputs[0]) as url:
        page = new_page()
        page.set_default_timeout(drivers.STARTUP_MS)
        drivers.open_dashboard(page, url)
        drivers.choose(page, "Method", "paper")
        yield page
        page.close()


def test_choosing_head_match_unites_two_boundaries(page):
    pieces = page.locator(".cv-text [data-part]")
    expect(pieces).to_have_text(["Takovou zahradu", "která by tak voněla"])
    expect(page.locator(".cv-text .cv-bridge")).to_have_text("prý on neviděl,")
    expect(page.locator(".cv-legend")).to_contain_text("∅zero…gapboldhead")
    filled = page.locator(".cv-text .cv-mention", has_text="prý")
    expect(filled).to_have_count(1)
    page.get_by_text("Options", exact=True).click()
    drivers.choose(page, "Mentions", "head")
    page.get_by_text("Options", exact=True).click()
    expect(filled).to_have_count(0)
    expect(pieces.locator(".cv-head")).to_have_text(["zahradu"])
    expect(page.locator(".cv-curve h3")).to_contain_text("MELA by head")


def test_each_dataset_has_a_row(page, inputs):
    drivers.open_tab(page, "Compare")
    page.get_by_role("button", name="Datasets").click()
    scores = corefviz.score(inputs[0], inputs[1][1:2], per_dataset=True, match="head")["f1"]
    table = page.locator(".cv-datasets")
    expect(table.locator("tbody th")).to_have_text(["cs", "he", "Macro average"])
    place = table.locator("thead th").all_inner_texts().index("eager")
    shown = table.locator(f"tbody td:nth-child({place + 1})").all_inner_texts()
    assert shown == [f"{100 * score:.2f}" for score in scores.xs("mela", level="metric")]


def test_a_missed_zero_opens_on_its_own_empty_node(page):
    page.get_by_text("Head match", exact=True).click()
    page.get_by_label("Mentions match").select_option("exact")
    page.get_by_text("Exact match", exact=True).click()
    page.get_by_role("button", name="Errors").click()
    page.get_by_role("button", name="Missed mentions of eager: 6").click()
    page.get_by_text("1–6 of 6").wait_for()
    page.locator(".cv-examples mark").first.click()
    expect(page.locator(".cv-text .cv-marked")).to_have_text("∅")
    expect(page.locator(".cv-row.cv-marked .cv-words")).to_have_text("∅")


def test_hebrew_runs_from_the_right_even_after_a_latin_name(page):
    drivers.choose(page, "Document", "he")
    page.locator(".cv-text").press("Home")
    first, second = (page.locator(".cv-text [data-part]").nth(k).bounding_box() for k in (0, 1))
    pane = page.locator(".cv-text").bounding_box()
    assert first["x"] > second["x"] + second["width"] > pane["x"] + pane["width"] / 2
    expect(page.locator(".cv-no-font")).to_be_hidden()


def test_a_character_that_no_font_has_gets_a_warning(new_page, tmp_path):
    text = corefviz.Document("story", ["She", "\U0010abcd", "she"], [[(0, 0), (2, 2)]])
    corefviz.save(tmp_path / "page.html", [corefviz.Corpus(name, [text]) for name in "ab"])
    page = new_page()
    page.goto((tmp_path / "page.html").as_uri())
    expect(page.locator(".cv-no-font")).to_contain_text("has U+10ABCD, so")
