"""The other methods in the Merge tab, and predicting its merges."""

import pytest

import corefviz
from corefviz.ensemble.ballots import ballot
from tests.browser import drivers
from tests.browser.screen import number, position, press, shown_partition

DOCUMENT = "nature-otter"


@pytest.fixture(scope="module")
def page(new_page):
    with drivers.served() as url:
        page = new_page()
        drivers.open_dashboard(page, url)
        drivers.end_learning(page)
        drivers.choose(page, "Document", DOCUMENT)
        yield page


def traced(method):
    demo = corefviz.demo()
    return corefviz.trace(demo.systems, key=demo.key, document=DOCUMENT, method=method)


def numbers(page, selector):
    return list(map(number, page.locator(selector).all_text_contents()))


@pytest.mark.parametrize("method", ["majority", "cspa", "learned"])
def test_each_method_steps_to_its_result(page, method):
    trace = traced(method)
    drivers.choose(page, "Method", method)
    assert page.get_by_label("Metric", exact=True).is_hidden()
    press(page, "To the start")
    if trace.trust:
        weights = [weight for trust in trace.trust for weight in (trust.link, trust.mention)]
        assert numbers(page, ".cv-vote .cv-weight") == pytest.approx(weights, abs=0.051)
    page.keyboard.press("Shift+ArrowRight")
    merge = trace.merges[9]
    votes = [vote.value for vote in merge.votes] + [merge.prior] * bool(trace.trust)
    assert numbers(page, ".cv-vote .cv-value") == pytest.approx(votes, abs=0.0051)
    assert shown_partition(page, trace) == trace.partition(10)
    page.keyboard.press("End")
    assert shown_partition(page, trace) == trace.outcome().entities


def test_a_prediction_hides_the_merge_and_then_shows_both_ballots(page):
    trace = traced("paper")
    drivers.choose(page, "Method", "paper")
    press(page, "To the start")
    press(page, "Predict")
    assert page.locator(".cv-mention.cv-left, .cv-runner, .cv-vote .cv-value").count() == 0

    real = trace.merges[0]
    picks = [trace.mentions.index(span) for span in (real.left, real.right)]
    for label, pick in zip(("First entity", "Second entity"), picks, strict=True):
        page.get_by_label(label).select_option(str(pick))
    press(page, "Reveal")
    page.get_by_text("Right: that is the next merge").wait_for()
    page.keyboard.press("Enter")

    alone = [e[0] for e in trace.partition(1) if len(e) == 1 and e[0][0] == e[0][1]]
    wrong = next(span for span in alone[1:] if not ballot(trace, 1, alone[0], span)[1])
    for span in (alone[0], wrong):
        page.locator(f'.cv-mention[data-mention="{trace.mentions.index(span)}"]').click()
    page.keyboard.press("Enter")
    page.get_by_text("1 of 2 right").wait_for()
    picked, real = ballot(trace, 1, alone[0], wrong)[0], trace.merges[1]
    rows = [(a.value, b.value) for a, b in zip(picked.votes, real.votes, strict=True)]
    expected = [value for row in [*rows, (picked.total, real.total)] for value in row]
    assert numbers(page, ".cv-vote .cv-value") == expected
    assert position(page) == 2


def test_the_learned_method_says_why_it_cannot_run(page):
    drivers.choose(page, "Method", "learned")
    drivers.choose(page, "Document", "The last crossing")
    assert "at least two documents" in page.locator(".cv-error:visible").inner_text()
