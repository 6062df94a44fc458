"""The Learn tab and its docked panel on the demo, in both front ends. The tests share a page."""

from functools import cache
from statistics import fmean

import pytest

import corefviz
from corefviz.active.settings import LearnSettings
from corefviz.active.strategies import STRATEGIES
from corefviz.datasets.demo import demo_texts, illustration
from corefviz.experiments.curves import format_curves, in_order
from corefviz.experiments.learning import LearningJob
from corefviz.jobs.workers import Workers
from tests.browser.drivers import choose, open_tab
from tests.browser.learn_screen import (
    board,
    cursor,
    expect,
    load_curves,
    plotted_lines,
    start,
    wait_for_motion,
)
from tests.browser.screen import check_merge, position, press

SMALL = {"committee": 10, "batch": 100, "budget": 600, "runs": 2, "seed": 1}
SETTINGS = LearnSettings(("antecedent", "neighborhood", "link", "random"), **SMALL)
LABELS = {"neighborhood": "Neighbourhood", "antecedent": "Best-antecedent", "random": "Random"}


@cache
def small_run():
    return list(
        LearningJob(
            demo_texts("train"), demo_texts("test"), SETTINGS, workers=Workers(1), explain=True
        )
    )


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
    page, trace = demo_page, corefviz.trace(illustration().systems)
    expect(page.locator(".cv-dock polyline")).to_have_count(4)
    for _ in range(3):
        step = position(page)
        press(page, "Step forward")
        check_merge(page, trace, step + 1)
        wait_for_motion(page, ".cv-dock")
    assert page.evaluate("typeof Plotly") == "undefined"
    page.get_by_role("button", name="Pause the learning curves").click()
    links = cursor(page, ".cv-dock-count")
    press(page, "Step back")
    page.get_by_role("button", name="See why").click()
    expect(page.locator(".cv-count")).to_have_text(f"{links:,} links")
    page.get_by_role("tab", name="Learn").press("Home")
    assert position(page) == step
    for is_shown in (False, True):
        page.get_by_role("button", name="Learning curves", exact=True).click()
        expect(page.locator(".cv-dock .cv-chart")).to_be_visible(visible=is_shown)


def test_the_merge_tab_answers_during_a_run_and_cancel_keeps_what_arrived(page):
    start(page, budget=50_000, runs=9, seed=7)
    expect(page.locator(".cv-state")).to_have_attribute("title", LearnSettings(seed=7).signature())
    expect(page.locator(".cv-board tbody tr")).to_have_count(4)
    wait_for_motion(page, ".cv-scores")
    open_tab(page, "Merge")
    choose(page, "Metric", "bcub")
    check_merge(page, corefviz.trace(illustration().systems, metric="bcub"), position(page))
    open_tab(page, "Learn")
    expect(page.locator(".cv-state")).to_contain_text("Computing")
    press(page, "Cancel")
    expect(page.locator(".cv-state")).to_contain_text("Cancelled")
    press(page, "To the end")
    kept = board(page)
    assert 200 <= cursor(page) < 50_000
    page.wait_for_timeout(1000)
    press(page, "To the end")
    assert board(page) == kept


def test_a_run_shows_and_saves_what_python_computes(finished):
    page, rounds = finished, small_run()
    expect(page.locator(".cv-score .scatterlayer")).to_have_count(4)
    for row, (name, shown) in enumerate(zip(SETTINGS.strategies, board(page), strict=True)):
        last = [one for one in rounds if (one.strategy, one.links) == (name, 600)]
        means = [100 * fmean(getattr(r, s) for r in last) for s in ("muc", "bcub", "ceafe", "mean")]
        assert shown[1:] == ["600", "2", *(f"{mean:.1f}" for mean in means)]
        assert [lines[row][-1] for lines in plotted_lines(page)] == pytest.approx(means)
    with page.expect_download() as download:
        press(page, "Save curves")
    saved = format_curves(in_order(rounds, SETTINGS.strategies), SETTINGS.signature())
    assert download.value.path().read_text() == saved


def test_play_pause_and_scrub(finished):
    page = finished
    press(page, "Play")
    wait_for_motion(page, ".cv-scores")
    press(page, "Pause")
    paused = cursor(page)
    page.wait_for_timeout(400)
    assert cursor(page) == paused < 600
    page.get_by_label("Labelled links", exact=True).click()
    assert paused != cursor(page) < 600
    for key, links in (("End", 600), ("ArrowLeft", 500), ("ArrowLeft", 400), ("ArrowRight", 500)):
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
    expect(page.locator(".cv-tip")).to_have_text(f"50.0 {name}")
