"""The Learn tab and its docked panel on the demo, and the chart. The tests share a page."""

from functools import cache
from statistics import fmean, stdev

import pytest

import corefviz
from corefviz.active.settings import LearnSettings
from corefviz.active.strategies import SERIES_STYLES, STRATEGIES
from corefviz.datasets.demo import demo_texts, illustration, peers_on_first
from corefviz.experiments.curves import format_curves, in_order
from corefviz.experiments.learning import LearningJob
from corefviz.jobs.workers import Workers
from tests.browser import chart_screen as charts
from tests.browser.drivers import choose, open_dashboard, open_tab, served
from tests.browser.learn_screen import (
    board,
    cursor,
    expect,
    load_curves,
    start,
    wait_for_motion,
)
from tests.browser.screen import check_merge, position, press

SMALL = {"committee": 10, "batch": 100, "budget": 400, "runs": 2, "seed": 1}
SETTINGS = LearnSettings(("antecedent", "neighborhood", "link", "random"), **SMALL)
LABELS = {"neighborhood": "Neighbourhood", "antecedent": "Best-antecedent", "random": "Random"}


@cache
def small_run():
    return list(
        LearningJob(
            demo_texts("train"), demo_texts("test"), SETTINGS, workers=Workers(1), explain=True
        )
    )


@pytest.fixture(scope="module")
def demo_page(new_page):
    with served() as url:
        open_dashboard(page := new_page(), url)
        yield page
        page.close()


@pytest.fixture
def page(demo_page):
    open_tab(demo_page, "Learn")
    return demo_page


@pytest.fixture
def finished(page):
    if page.locator(".cv-state").inner_text() != "Finished" or board(page)[0][2] != "2":
        start(page, **SMALL)
        expect(page.locator(".cv-state")).to_have_attribute("title", SETTINGS.signature())
        expect(page.locator(".cv-state")).to_have_text("Finished")
    press(page, "To the end")
    return page


def test_the_first_screen_animates_the_curves_while_a_person_steps(demo_page):
    page, trace = demo_page, corefviz.trace(peers_on_first(1).systems, method="paper")
    # On a busy machine the animation would end before the steps do.
    page.evaluate("""() => {
      const now = performance.now.bind(performance), start = now();
      performance.now = () => start + (now() - start) / 8;
    }""")
    expect(page.locator(".cv-dock .cv-ends")).to_contain_text("Disagreement")
    page.get_by_role("button", name="Curves of Learn").click()
    expect(page.locator(".cv-dock polyline")).to_have_count(4)
    for _ in range(3):
        step = position(page)
        press(page, "Step forward")
        check_merge(page, trace, step + 1)
        wait_for_motion(page, ".cv-dock")
    page.get_by_role("button", name="Pause the learning curves").click()
    page.evaluate("delete performance.now")
    links = cursor(page, ".cv-dock-count")
    assert charts.spoilt_labels(page.locator(".cv-dock .cv-chart")) == []
    press(page, "Step back")
    page.get_by_role("button", name="See why").click()
    expect(page.locator(".cv-count")).to_have_text(f"{links:,} links")
    page.get_by_role("tab", name="Learn").press("Home")
    assert position(page) == step
    for is_shown in (False, True):
        page.get_by_role("button", name="Learning curves", exact=True).click()
        expect(page.locator(".cv-dock .cv-chart")).to_be_visible(visible=is_shown)


def test_a_chart_seeks_by_a_click_or_its_cursor_and_zooms_by_any_other_drag(demo_page):
    page, chart = demo_page, demo_page.locator(".cv-curve .cv-chart")
    open_tab(page, "Merge")
    choose(page, "Document", "The last crossing")
    reset, whole = chart.get_by_role("button", name="Reset zoom"), charts.ticks(chart)
    charts.drag(chart, 5, 5)
    assert position(page) == 5
    now = page.locator(".cv-now").inner_text()
    charts.point_at(chart, 5)
    assert float(charts.readout(chart)["Merges"][0]) == pytest.approx(float(now), abs=0.05)
    charts.drag(chart, 5, 0)
    assert (position(page), charts.ticks(chart), reset.is_visible()) == (0, whole, False)
    for undo in (reset.click, chart.locator(".cv-surface").dblclick):
        charts.drag(chart, 10, 5)
        assert 4 <= min(charts.ticks(chart)) < max(charts.ticks(chart)) <= 11
        assert charts.spoilt_labels(chart) == []
        undo()
        assert (position(page), charts.ticks(chart), reset.is_visible()) == (0, whole, False)
    labels = chart.get_by_role("group").get_by_role("button")
    labels.nth(1).click()
    labels.nth(2).press("Space")
    charts.point_at(chart, 5)
    assert set(charts.readout(chart)) == {"Merges", "C"}
    assert (chart.locator(".cv-level").count(), position(page)) == (1, 0)
    page.keyboard.press("Enter")
    assert set(charts.readout(chart)) == {"Merges", "B", "C"}
    charts.drag(chart, 5, 5)


def test_a_run_goes_on_beside_merge_and_ends_only_when_asked(page, tmp_path):
    start(page, budget=50_000, runs=9, seed=7)
    expect(page.locator(".cv-state")).to_have_attribute("title", LearnSettings(seed=7).signature())
    expect(page.locator(".cv-board tbody tr")).to_have_count(4)
    names = page.locator(".cv-board button span")
    assert names.evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")
    wait_for_motion(page, ".cv-scores")
    open_tab(page, "Merge")
    choose(page, "Document", "The last crossing")
    choose(page, "Metric", "bcub")
    press(page, "Step forward")
    check_merge(page, corefviz.trace(illustration().systems, metric="bcub"), position(page))
    open_tab(page, "Learn")
    expect(page.locator(".cv-state")).to_contain_text("Computing")
    question = page.get_by_role("alertdialog")
    page.locator('.cv-form [name="seed"]').press("Enter")
    expect(question).to_be_visible()
    page.keyboard.press("Enter")
    expect(question).to_be_hidden()
    start(page)
    expect(question).to_be_visible()
    page.keyboard.press("Escape")
    expect(question).to_be_hidden()
    load_curves(page, tmp_path / "c.csv", "strategy,run,links,muc,bcub,ceafe,mean\na,1,9,1,1,1,1")
    expect(question).to_be_visible()
    expect(page.locator(".cv-state")).to_contain_text("Computing")
    assert page.get_by_label("Earlier curves").locator("option").count() == 2
    press(page, "End it and load")
    expect(page.locator(".cv-state")).to_have_text("Loaded")
    page.get_by_label("Earlier curves").select_option(index=1)
    expect(page.locator(".cv-state")).to_contain_text("Cancelled")
    press(page, "To the end")
    assert len(board(page)) == 4
    assert 200 <= cursor(page) < 50_000


def test_a_run_shows_and_saves_what_python_computes(finished):
    page, rounds = finished, small_run()
    panels = page.locator(".cv-score .cv-chart").all()
    drawn = list(map(charts.final_values, panels))
    charts.point_at(panels[0], 400)
    told = charts.readout(panels[0])
    for row, (name, shown) in enumerate(zip(SETTINGS.strategies, board(page), strict=True)):
        last = [one for one in rounds if (one.strategy, one.links) == (name, 400)]
        means = [100 * fmean(getattr(r, s) for r in last) for s in ("muc", "bcub", "ceafe", "mean")]
        assert shown[1:] == ["400", "2", *(f"{mean:.1f}" for mean in means)]
        assert [values[row] for values in drawn] == pytest.approx(means, abs=0.02)
        error = stdev(100 * one.muc for one in last) / 2**0.5
        assert told[SERIES_STYLES[name].short_label] == [f"{means[0]:.2f}", f"± {error:.2f}"]
    for panel in panels:
        assert len(charts.ticks(panel)) >= 3
        assert charts.spoilt_labels(panel) == []
    with page.expect_download() as download:
        press(page, "Save curves")
    saved = format_curves(in_order(rounds, SETTINGS.strategies), SETTINGS.signature())
    assert download.value.path().read_text() == saved


def test_table_one_has_the_means_of_the_run(finished):
    press(finished, "Table 1")
    last = finished.locator("[data-table=learning] tbody").last
    random = [one.muc for one in small_run() if (one.strategy, one.links) == ("random", 400)]
    expect(last.locator("tr").last).to_contain_text(f"400{100 * fmean(random):.2f}")
    press(finished, "Table 1")
    expect(last).to_be_hidden()


def test_play_pause_and_scrub(finished):
    page = finished
    press(page, "Play")
    wait_for_motion(page, ".cv-scores")
    press(page, "Pause")
    paused = cursor(page)
    page.evaluate(
        "async () => { for (let n = 0; n < 9; n++) await new Promise(requestAnimationFrame) }"
    )
    assert cursor(page) == paused < 400
    page.get_by_label("Labelled links", exact=True).click()
    assert paused != cursor(page) < 400
    for key, links in (("End", 400), ("ArrowLeft", 300), ("ArrowLeft", 200), ("ArrowRight", 300)):
        page.keyboard.press(key)
        assert cursor(page) == links


@pytest.mark.parametrize("name", LABELS)
def test_the_why_pane_shows_the_round_under_the_cursor(finished, name):
    page = finished
    page.locator(".cv-board").get_by_role("button", name=LABELS[name]).click()
    page.get_by_label("Run", exact=True).select_option("2")
    for one in reversed([r for r in small_run() if (r.strategy, r.run) == (name, 2)][-2:]):
        expect(page.locator(".cv-balance")).to_contain_text(
            f"Of {one.links} labels so far{one.coreferent} yes"
        )
        question = one.question
        nearest, strategy = question.links[0], STRATEGIES[name]
        reason = (question.utility == 0 and strategy.tie_reason) or strategy.reason
        expect(page.locator(".cv-why .cv-question")).to_contain_text(
            reason.format(
                bits=f"{question.utility or 0:.2f} bits",
                chance=f"{nearest.probability or 0:.0%}",
                committee=f"a committee of {len(nearest.votes)} classifiers",
            )
        )
        first, last = question.anaphor
        anaphor = page.locator(".cv-anaphor").inner_text()
        assert anaphor.replace(" ", "") == "".join(question.words[first : last + 1])
        assert page.locator(".cv-arcs path").count() == len(question.links)
        rows = page.locator(".cv-ballots tbody tr").all()
        for row, link in zip(rows, reversed(question.links), strict=True):
            marks = row.locator("i").evaluate_all("all => all.map(i => i.matches('.cv-aye'))")
            assert tuple(marks) == link.votes
            entropies = row.locator(".cv-entropy").all_inner_texts()
            assert entropies == ([f"{link.entropy:.2f}"] if link.votes else [])
            assert ("yes" in row.locator(".cv-answer").inner_text()) == link.is_coreferent
        press(page, "Step back")


def test_the_candidates_that_decided_a_round_are_in_sight(finished):
    page = finished
    page.set_viewport_size({"width": 1100, "height": 620})
    rounds = [one for one in small_run() if one.strategy in LABELS]
    longest = max(rounds, key=lambda one: len(one.question.links))
    page.locator(".cv-board").get_by_role("button", name=LABELS[longest.strategy]).click()
    page.get_by_label("Run", exact=True).select_option(str(longest.run))
    press(page, "To the start")
    while longest.chosen_by != "seed" and cursor(page) < longest.links:
        press(page, "Step forward")
    expect(page.locator(".cv-why")).to_have_attribute("data-links", str(longest.links))
    links = dict(enumerate(longest.question.links, 1))
    most = max(link.entropy or 0 for link in links.values())
    split = [n for n, link in links.items() if most and link.entropy == most]
    deciding = split[:1] + [n for n, link in links.items() if link.is_coreferent][:1]
    assert deciding
    assert page.locator(".cv-ballots").evaluate("list => list.scrollHeight > list.clientHeight")
    for scrolled in (0, 9999):
        page.locator(".cv-ballots").evaluate("(list, top) => list.scrollTo(0, top)", scrolled)
        for part in (
            ".cv-anaphor",
            *(f'{tag}[data-link="{n}"]' for n in deciding for tag in ("tr", "span")),
        ):
            expect(page.locator(f".cv-why {part}")).to_be_in_viewport(ratio=0.9)
    page.set_viewport_size({"width": 1366, "height": 768})


def test_the_panels_share_a_zoom_and_hidden_curves_which_a_reload_keeps(finished):
    page = finished
    first, *_, last = page.locator(".cv-score .cv-chart").all()
    page.get_by_role("checkbox", name="Show Link selection").uncheck()
    charts.drag(first, 200, 300)
    zoomed = charts.ticks(last)
    assert 199 <= min(zoomed) < max(zoomed) <= 301
    assert (last.locator("polyline").count(), cursor(page)) == (3, 400)
    open_dashboard(page, page.url)
    expect(last.locator("polyline")).to_have_count(3)
    assert (charts.ticks(last), cursor(page)) == (zoomed, 400)
    last.get_by_role("button", name="Reset zoom").click()
    page.get_by_role("checkbox", name="Show Link selection").press("Space")
    assert (first.locator("polyline").count(), max(charts.ticks(first))) == (4, 400)


def test_a_refusal_leaves_the_curves_and_a_file_replaces_them(finished, tmp_path):
    page, before = finished, board(finished)
    start(page, committee=1)
    expect(page.locator(".cv-learn .cv-alert")).to_contain_text(
        "committee must be a whole number, 2 or more"
    )
    load_curves(page, tmp_path / "bad.csv", "strategy,run\nlink,1\n")
    expect(page.locator(".cv-learn .cv-alert")).to_contain_text("bad.csv, line 1")
    assert board(page) == before
    name = "<b>$x$</b>"
    rows = [f"{name},1,{10**power},0.{power},0.5,0.5,0.5" for power in (1, 2, 3)]
    load_curves(
        page, tmp_path / "c.csv", "\n".join(["strategy,run,links,muc,bcub,ceafe,mean", *rows])
    )
    expect(page.locator(".cv-state")).to_have_text("Loaded")
    wait_for_motion(page, ".cv-scores")
    assert page.locator(".cv-learn .cv-alert").is_hidden()
    press(page, "To the end")
    press(page, "Step back")
    assert board(page) == [[name, "100", "1", "20.0", "50.0", "50.0", "50.0"]]
    expect(page.locator(".cv-why")).to_contain_text("no text")
    assert "NaN" not in page.locator(".cv-app").inner_html()
    open_tab(page, "Merge")
    expect(page.locator(".cv-dock .cv-ends")).to_have_text(f"{name} 50.0")


def test_table_one_of_unfinished_runs_has_every_strategy(finished, tmp_path):
    open_tab(finished, "Learn")
    rows = [
        f"{name},{run},{links},{score},{score},{score},{score}"
        for name, run, score, last in (("a", 1, 0.9, 200), ("a", 2, 0.7, 100), ("b", 1, 0.5, 300))
        for links in range(100, last + 1, 100)
    ]
    text = "\n".join(["strategy,run,links,muc,bcub,ceafe,mean", *rows])
    load_curves(finished, tmp_path / "cut.csv", text)
    press(finished, "Table 1")
    table = finished.locator(".cv-table-one")
    expect(table.locator("tbody tr")).to_have_text(["a200" + "90.00" * 4, "b200" + "50.00" * 4])
    expect(table).to_contain_text("The table ends at 200 links")
