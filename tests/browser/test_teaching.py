"""The Teach tab on the demo. The tests share a page, and each begins where it needs to."""

import pytest

import corefviz
from corefviz.datasets import metric_examples
from corefviz.datasets.demo import illustration
from corefviz.metrics.scores import MELA_PARTS, score_corpus
from tests.app.export_client import ExportClient
from tests.browser import drivers
from tests.browser.data_screen import upload
from tests.browser.export_screen import download, open_export
from tests.browser.learn_screen import expect
from tests.browser.screen import number, position
from tests.browser.teach_screen import (
    change_voters,
    method_scores,
    open_lesson,
    select,
    shown_scores,
    token,
    wait,
    wait_for_voters,
)

KITE = metric_examples.passage(), metric_examples.KEY


@pytest.fixture(scope="module")
def page(new_page, tmp_path_factory):
    """From a saved state, which starts no learning run."""
    state = tmp_path_factory.mktemp("teach") / "demo.json"
    state.write_bytes(ExportClient(document="The last crossing").save())
    with drivers.served("--state", state) as url:
        drivers.open_dashboard(page := new_page(), url)
        yield page


def scored(key, response, singletons="keep"):
    scores = score_corpus([(key, response)], singletons)
    parts = [value for metric in MELA_PARTS for value in vars(scores[metric]).values()]
    return pytest.approx([100 * value for value in (*parts, scores["mela"].f1)], abs=0.051)


def grouped(response, key=metric_examples.KEY, singletons="keep"):
    spans = metric_examples.passage().mentions
    return scored(
        *(metric_examples.partition_of(spans, metric_examples.groups(g)) for g in (key, response)),
        singletons,
    )


def test_every_preset_shows_the_scorers_numbers_and_fits_the_screen(page):
    open_lesson(page, "How scores work")
    for preset in metric_examples.PRESETS.values():
        select(page, "Example", preset.title)
        assert shown_scores(page) == grouped(preset.response)
        assert (
            metric_examples.moral(preset, *KITE) in page.locator(".cv-moral:visible").inner_text()
        )
        assert page.locator(".cv-accounts, .cv-explainer").evaluate_all(
            "all => all.every(box => box.scrollHeight <= box.clientHeight)"
        )
    select(page, "Example", "An honest attempt")
    select(page, "Singletons", "drop")
    assert shown_scores(page) == grouped(
        metric_examples.PRESETS["honest"].response, singletons="drop"
    )
    assert "the pier" not in page.locator(".cv-bcub").inner_text()


def test_links_fractions_and_the_alignment_are_drawn(page):
    open_lesson(page, "How scores work")
    select(page, "Example", "An honest attempt")
    muc = page.get_by_role("region", name="MUC").get_by_role("list", name="Key")
    assert [muc.get_by_label(f"link {fate}").count() for fate in ("made", "missed")] == [4, 2]
    assert page.locator(".cv-credit").all_inner_texts()[:4] == ["3/4", "3/4", "3/4", "1/4"]
    assert page.locator(".cv-ribbons path").count() == 5
    assert page.locator(".cv-paired").first.inner_text() == "2×3/(4+3) = 0.86"
    assert page.locator(".cv-muc .cv-fraction").first.text_content() == "2 + 1 + 1 over 3 + 2 + 1"


def test_regrouping_both_sides_with_the_mouse(page):
    open_lesson(page, "How scores work")
    select(page, "Example", "A perfect response")
    token(page, "response", "Sam").click()
    page.locator('.cv-muc [data-side="response"]').get_by_text("a kite").click()
    assert shown_scores(page) == grouped("123-12421251")
    assert number(page.locator(".cv-mela .cv-fallen").inner_text()) == pytest.approx(
        metric_examples.points("123-12421251", *KITE)["mela"] - 100, abs=0.0051
    )
    for side, words, button in (("key", "It", "Add alone"), ("response", "she", "Drop")):
        token(page, side, words).click()
        page.get_by_role("button", name=button).click()
    assert shown_scores(page) == grouped("123--2421251", key="123614421251")
    page.get_by_role("button", name="Undo").click()
    assert shown_scores(page) == grouped("123-12421251", key="123614421251")


def test_regrouping_with_the_keyboard(page):
    open_lesson(page, "How scores work")
    select(page, "Example", "A perfect response")
    token(page, "response", "Nora").focus()
    right = "ArrowRight"
    for key in ("Enter", right, "Space", right, "Enter", "Delete", right, right, "Enter", "a"):
        page.keyboard.press(key)
    assert shown_scores(page) == grouped("22--34421251")
    for key in ("Enter", "Escape", "Delete", "u"):
        page.keyboard.press(key)
    assert shown_scores(page) == grouped("22--14421251")


def test_the_merge_tabs_step_against_gold_and_against_a_voter(page):
    key, trace = (
        illustration().key.documents[0].entities,
        corefviz.trace(illustration().systems, method="paper"),
    )
    drivers.open_tab(page, "Merge")
    step = position(page)
    open_lesson(page, "How scores work")
    select(page, "Example", "The Merge tab's step")
    assert shown_scores(page) == scored(key, trace.partition(step))
    for move, expected in (
        ("ArrowRight", trace.partition(step + 1)),
        ("End", trace.outcome().entities),
    ):
        page.keyboard.press(move)
        scores = shown_scores(page)
        assert scores == scored(key, expected)
        drivers.open_tab(page, "Merge")
        assert float(page.locator(".cv-curve .cv-now").inner_text()) == scores[-1]
        drivers.open_tab(page, "Teach")

    select(page, "Against", "B eager")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    wait(page)
    assert number(page.locator(".cv-mela .cv-risen").inner_text()) == pytest.approx(
        100 * trace.merges[0].votes[1].change, abs=0.0051
    )
    assert "The whole document counts" in page.locator(".cv-muc").inner_text()


def test_breaking_the_ensemble_and_mending_it(page):
    demo = corefviz.demo()
    cloned = [*demo.systems, corefviz.Corpus("clone", demo.systems[0].documents)]

    def merged(systems, threshold=0):
        scores = corefviz.score(
            demo.key, corefviz.merge(systems, threshold=threshold, method="paper")
        )["f1"]
        return f"{100 * scores['ensemble', 'mela']:.1f}"

    open_lesson(page, "Break the ensemble")
    whole = method_scores(page)
    change_voters(page, "Clone span-sieve", 4)
    default, _, _, auto, learned = method_scores(page)
    assert default == [merged(demo.systems), merged(cloned)]
    said = page.locator(".cv-breaking .cv-moral").inner_text()
    assert f"equal votes fall from {default[0]} to {default[1]}" in said
    assert f"(no key) stay at {auto[0]}" in said
    assert learned[1] in said.partition("learned weights")[2]
    weights = page.locator(".cv-trust > span").all_inner_texts()
    assert weights[:2] == weights[-2:] != weights[2:4]

    chart = page.locator(".cv-break-sweep .cv-chart")
    chart.get_by_text("0", exact=True).hover(force=True)
    page.mouse.down()
    chart.get_by_text("4", exact=True).hover(force=True)
    page.mouse.up()
    page.keyboard.press("ArrowRight")
    assert page.get_by_label("Your threshold").input_value() == "5"
    assert method_scores(page)[1][1] == merged(cloned, 5)

    page.get_by_role("button", name="Remove clone of span-sieve").focus()
    page.keyboard.press("Enter")
    wait_for_voters(page, 3)
    for _ in range(5):
        page.keyboard.press("ArrowLeft")
    assert method_scores(page) == whole


def test_a_saved_state_brings_both_lessons_back(page, tmp_path):
    open_lesson(page, "How scores work")
    select(page, "Example", "A perfect response")
    select(page, "Singletons", "drop")
    token(page, "response", "Sam").click()
    page.get_by_role("button", name="Drop").click()
    scores = shown_scores(page)
    open_lesson(page, "Break the ensemble")
    change_voters(page, "Clone span-sieve", 4)
    page.keyboard.press("ArrowRight")
    methods = method_scores(page)
    open_export(page)
    previewed = page.locator(".cv-ex-sheet tbody td").all_inner_texts()
    on_screen = [float(score) for row in methods for score in row]
    assert list(map(float, previewed)) == pytest.approx(on_screen, abs=0.051)
    page.keyboard.press("Escape")
    open_export(page, "Saved state")
    (saved := tmp_path / "saved.json").write_bytes(download(page)[1])
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Remove clone of span-sieve").click()
    page.keyboard.press("ArrowRight")
    open_lesson(page, "How scores work")
    select(page, "Example", "An honest attempt")
    open_export(page)
    upload(page, saved, "Open a saved state…")
    expect(page.get_by_role("dialog")).to_be_hidden()
    wait_for_voters(page, 4)
    assert method_scores(page) == methods
    open_lesson(page, "How scores work")
    assert shown_scores(page) == scores
    page.get_by_role("button", name="Undo").click()
    assert shown_scores(page) == grouped(metric_examples.KEY, singletons="drop")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")
def test_the_step_has_the_merge_tabs_score_by_head_without_singletons(new_page, data, tmp_path):
    names = "key", "xrenner", "corefgraph", "cort-multigraph"
    for name in names:
        first = corefviz.read(data / "gum-systems" / "test" / f"{name}.conll").documents[:1]
        corefviz.write(corefviz.Corpus(name, first), tmp_path / f"{name}.conll")
    key, *systems = (tmp_path / f"{name}.conll" for name in names)
    with drivers.served(*systems, "--key", key) as url:
        drivers.open_dashboard(page := new_page(), url)
        page.get_by_text("Options", exact=True).click()
        drivers.choose(page, "Mentions", "head")
        page.get_by_role("combobox", name="Singletons").select_option("drop")
        drivers.settle(page)
        page.locator(".cv-app").press("End")
        in_merge = float(page.locator(".cv-curve .cv-now").inner_text())
        open_lesson(page, "How scores work")
        select(page, "Example", "The Merge tab's step")
        assert shown_scores(page)[-1] == in_merge
        print("MELA", in_merge)
        page.close()
