"""`corefviz serve` on a person's own files."""

from urllib.parse import urlsplit

import pytest

import corefviz
from tests.browser import drivers
from tests.browser.data_screen import expect_read
from tests.browser.line import status
from tests.browser.screen import check_merge, number, position, press

AWKWARD = ["<script>alert(1)</script>", "$x$", "<b>", "&amp;", "\\(y\\)", "$$z$$"]
NAME = "<i>$d$"
GUM_SYSTEMS = ("xrenner", "xrenner-onto", "cort-multigraph", "corefgraph")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Two systems with awkward words and crossing mentions, given by relative paths, and no key."""
    folder = tmp_path_factory.mktemp("own files")
    outputs = {"<u>.conll": [[(0, 0), (1, 2)], [(3, 4)]], "b.conll": [[(0, 0), (1, 2)], [(4, 5)]]}
    for file, entities in outputs.items():
        document = corefviz.Document(NAME, AWKWARD, entities)
        corefviz.write(corefviz.Corpus("", [document]), folder / file)
    with drivers.served(*outputs, folder=folder) as url:
        yield folder, url


@pytest.fixture(scope="module")
def gum(data, new_page):
    folder = data / "gum-systems" / "test"
    systems = [folder / f"{name}.conll" for name in GUM_SYSTEMS]
    with drivers.served(*systems, "--key", folder / "key.conll") as url:
        drivers.open_dashboard(page := new_page(), url)
        assert page.get_by_label("Method", exact=True).input_value() == "auto"
        yield page, systems, corefviz.read(folder / "key.conll")


def test_words_show_as_typed_and_no_key_is_needed(site, new_page):
    folder, url = site
    drivers.open_dashboard(page := new_page(), url)
    drivers.choose(page, "Method", "paper")
    assert page.locator(".cv-text").inner_text().strip() == " ".join(AWKWARD)
    assert page.locator(".cv-side q").all_inner_texts() == [AWKWARD[0], "$x$ <b>"]
    assert page.locator(".cv-system span").all_inner_texts() == ["<u>", "b"]
    assert page.locator("optgroup option").all_inner_texts() == [NAME]
    assert page.get_by_role("button", name="Next wrong").count() == 0
    check_merge(page, corefviz.trace(sorted(folder.iterdir()), method="paper"), 1)
    page.keyboard.press("ArrowRight")
    assert "no candidate is left" in page.locator(".cv-vote").inner_text()
    drivers.open_tab(page, "Data")
    assert expect_read(page, "<u>", "b") == [["CoNLL-2012", "1", "6", "3", "2"]] * 2


def test_a_file_that_broke_since_the_start_gets_the_terminals_message(site, new_page):
    folder, url = site
    whole = (folder / "b.conll").read_text()
    try:
        (folder / "b.conll").write_text(whole.replace("\t1)", "\t-"))
        drivers.open_dashboard(page := new_page(), url)
    finally:
        (folder / "b.conll").write_text(whole)
    assert "b.conll, line 6: '(1' opens a mention" in page.get_by_role("alert").inner_text()


def test_the_page_steps_before_voila_starts_and_then_sends_what_was_asked(site, new_page):
    page, held = new_page(), []
    page.route("**/api/kernels/*", lambda route: held.append(route))
    page.goto(site[1])
    page.locator(".cv-connecting .cv-stepper").wait_for()
    page.keyboard.press("ArrowRight")
    assert "no candidate is left" in page.locator(".cv-vote").inner_text()
    page.get_by_label("Method", exact=True).select_option("cspa")
    while not held:
        page.wait_for_timeout(50)
    assert page.locator('.cv-connecting[aria-busy="true"]').count() == 1
    page.unroute("**/api/kernels/*")
    drivers.settle(page)
    page.reload()
    drivers.settle(page)
    assert page.locator(".cv-app").count() == 1
    assert page.get_by_label("Method", exact=True).input_value() == "cspa"


def test_the_page_connects_though_voila_does_not_find_the_widget_in_time(site, new_page):
    (page := new_page()).add_init_script(
        """addEventListener("DOMContentLoaded", () => {
          const output = document.querySelector('script[type$="cell-output+json"]');
          output.text = output.text.replace('"model_id": "', '"model_id": "late');
        }, true);"""
    )
    drivers.open_dashboard(page, site[1])
    drivers.choose(page, "Method", "cspa")
    page.get_by_text("model not found").wait_for(state="attached")
    assert page.locator(".cv-app").count() == 1


def test_only_the_holder_of_the_token_gets_in_and_no_file_is_served(site):
    _, url = site
    token = urlsplit(url).query
    assert urlsplit(url).hostname == "127.0.0.1"
    assert status(url, "/") == status(url, "/?token=wrong") == 302
    assert status(url, f"/?{token}", Host="example.org") == 403
    assert status(url, f"/voila/files/dashboard.ipynb?{token}") == 403


@pytest.mark.filterwarnings("ignore:.*repeats the span")
@pytest.mark.parametrize(("method", "rule"), [("auto", "variant"), ("paper", "lone")])
def test_real_systems_match_their_trace_and_fit_a_projector(gum, method, rule):
    page, systems, key = gum
    drivers.choose(page, "Method", method)
    trace = corefviz.trace(systems, method=method)
    for button in ["Next disputed"] * 5 + ["Next wrong"] * 5:
        press(page, button)
        check_merge(page, trace, position(page), key.documents[0].entities)
        for pane, part in ((".cv-text", ".cv-mention"), (".cv-table-pane", ".cv-row")):
            view = page.locator(pane).bounding_box()
            top = page.locator(f"{part}.cv-right").first.bounding_box()["y"]
            assert view["y"] <= top <= view["y"] + view["height"]
    press(page, "To the end")
    press(page, "Step back")
    press(page, "Show all")
    removed = [r for r in trace.outcome().removals if r.rule == rule]
    assert page.locator(".cv-removals li").count() == len(removed)
    size = page.evaluate("[document.body.scrollWidth, document.documentElement.scrollHeight]")
    assert size == [1366, 768]


_LAST_MERGE_AT_EACH_THRESHOLD = """() => {
  const slider = (label) => document.querySelector(`input[aria-label="${label}"]`);
  const move = (label, value) => {
    slider(label).value = value;
    slider(label).dispatchEvent(new Event("input"));
  };
  return Array.from({ length: slider("Threshold").max }, (_, stop) => {
    move("Threshold", stop);
    move("Step", slider("Step").max - 3);
    return document.querySelector(".cv-total").textContent;
  });
}"""


@pytest.mark.slow
def test_a_total_that_passes_never_rounds_to_the_threshold(gum):
    page, _, _ = gum
    drivers.choose(page, "Method", "paper")
    drivers.choose(page, "Document", "GUM_news_nasa")
    page.locator(".cv-options summary").click()
    drivers.choose(page, "Votes", "continuous")
    headlines = page.evaluate(_LAST_MERGE_AT_EACH_THRESHOLD)
    assert len(headlines) > 100
    for _, total, sign, threshold, _ in map(str.split, headlines):
        assert sign == ">"
        assert number(total) > number(threshold.rstrip(":"))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")
def test_a_model_that_refuses_is_not_said_to_have_merged(tmp_path, new_page):
    marked = {"a": "[Ann|1] saw [her|1].", "b": "[Ann|1] saw [her|2].", "c": "[Ann] saw her."}
    for name, text in marked.items():
        (tmp_path / name).write_text(f"# story\n{text}\n")
    systems = [tmp_path / name for name in marked]
    key = corefviz.read(systems[0])["story"].entities
    corefviz.merge(systems, key={"story": key}, method="learned", save_model=tmp_path / "m.json")
    with drivers.served(*marked, "--model", "m.json", folder=tmp_path) as url:
        drivers.open_dashboard(page := new_page(), url)
        assert "Merged by the model" in page.locator(".cv-advice").first.inner_text()
        page.get_by_label("c", exact=True).uncheck()
        drivers.settle(page)
        assert "c is missing" in page.locator(".cv-error").inner_text()
        assert not page.locator(".cv-advice").first.inner_text()


@pytest.mark.slow
def test_documents_with_nothing_to_merge(tmp_path, new_page):
    for name, marked in (("a", "[It] rained."), ("b", "It [rained].")):
        (tmp_path / name).write_text(f"# bare\nNo mentions.\n# apart\n{marked}\n")
    with drivers.served("a", "b", "--key", "b", folder=tmp_path) as url:
        drivers.open_dashboard(page := new_page(), url)
        drivers.choose(page, "Method", "paper")
        for document, removed in (("bare", "none removed"), ("apart", "2 removed")):
            drivers.choose(page, "Document", document)
            press(page, "To the start")
            for expected in ("no candidate is left", removed):
                press(page, "Step forward")
                assert expected in page.locator(".cv-vote").inner_text()
            assert "NaN" not in page.locator(".cv-app").inner_html()
