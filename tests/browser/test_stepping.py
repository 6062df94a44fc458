"""The demo's Merge tab. The tests share a page, and each begins where it needs to."""

import json

import pytest

import corefviz
from corefviz.datasets.demo import illustration, unequal_demo
from corefviz.ensemble.combiner import tally
from corefviz.ensemble.registry import METHODS, PAPERS_METHOD
from tests.browser.contrast import FAINT_TEXTS
from tests.browser.data_screen import click, expect_read, upload, wait_for_status
from tests.browser.drivers import choose, end_learning, open_tab, settle
from tests.browser.export_screen import await_preview, download
from tests.browser.learn_screen import expect
from tests.browser.screen import check_merge, number, position, press, shown_partition

KEY = illustration().key.documents[0].entities
TRACE = corefviz.trace(illustration().systems, method="paper")
CUT = TRACE.outcome().merges
DEMO_TEXT = "nature-otter"

# What no front end can affect is tried in only one.
in_voila = pytest.mark.parametrize("demo_page", ["voila"], indirect=True)


@pytest.fixture(scope="module")
def opened(demo_page):
    end_learning(demo_page)
    return demo_page


@pytest.fixture
def page(opened):
    choose(opened, "Method", PAPERS_METHOD)
    choose(opened, "Document", "The last crossing")
    press(opened, "To the start")
    return opened


def choose_unequal_resolvers(page):
    """The peers have the same texts, earlier in the list."""
    option = page.locator('optgroup[label="When equal votes fail"] option', has_text=DEMO_TEXT)
    page.get_by_label("Document", exact=True).select_option(element=option.element_handle())
    settle(page)


@in_voila
def test_every_merge_and_the_clean_up_match_the_trace(page):
    assert "illustration" in page.locator(".cv-caption").inner_text()
    assert shown_partition(page, TRACE) == TRACE.partition(0)
    for step in range(1, CUT + 1):
        press(page, "Step forward")
        check_merge(page, TRACE, step, KEY)
    for expected in ("the search stops", "only in B, which links it to 5", "gives way to"):
        page.keyboard.press("ArrowRight")
        assert expected in page.locator(".cv-vote").inner_text()
    assert shown_partition(page, TRACE) == TRACE.outcome().entities
    assert "100.0, better than B alone" in page.locator(".cv-conclusion").inner_text()


@pytest.mark.parametrize("tab", ["Merge", "Learn", "Teach", "Data"])
def test_text_stands_out_in_jupyterlabs_dark_and_light_themes(page, tab):
    open_tab(page, tab)
    measured = [page.evaluate(FAINT_TEXTS, is_light) for is_light in (False, True)]
    open_tab(page, "Merge")
    assert [(is_dark, faint) for is_dark, _, faint in measured] == [(True, []), (False, [])]
    assert all(count > 10 for _, count, _ in measured)


def test_keys_scrubber_and_play(page):
    for key, expected in (("End", CUT + 3), ("ArrowLeft", CUT + 2), ("Home", 0), ("ArrowLeft", 0)):
        page.keyboard.press(key)
        assert position(page) == expected
    page.get_by_label("Step", exact=True).click()
    middle = position(page)
    assert 0 < middle < CUT
    check_merge(page, TRACE, middle, KEY)
    press(page, "Play")
    press(page, "Pause")
    assert position(page) > middle


@in_voila
def test_jumps_visit_the_disputed_merges_and_the_wrong_ones(page):
    table = corefviz.merge_table(
        illustration().systems, key=illustration().key, method="paper"
    ).query("made")
    for button, rows in (("disputed", table["disputed"]), ("wrong", table["gold"] == "wrong")):
        steps = list(table[rows]["step"].unique())
        press(page, "To the start")
        for step in [*steps, steps[0]]:
            press(page, f"Next {button}")
            assert position(page) == step


@in_voila
def test_the_threshold_recuts_the_trace_and_owns_up_to_a_worse_result(page):
    press(page, "To the end")
    slider = page.get_by_label("Threshold", exact=True)
    for threshold in range(1, 5):
        slider.press("ArrowRight")
        assert page.locator(".cv-stepper .cv-threshold-value").inner_text() == str(threshold)
        assert shown_partition(page, TRACE) == TRACE.outcome(threshold).entities
    assert "worse than B alone" in page.locator(".cv-conclusion").inner_text()
    choose(page, "Metric", "mela")
    assert shown_partition(page, TRACE) == TRACE.outcome(4).entities
    for _ in range(4):
        slider.press("ArrowLeft")


@in_voila
def test_an_entity_keeps_its_colour_and_pointing_lights_every_pane(page):
    captain = page.locator('.cv-mention[data-mention="0"]')
    looks = set()
    for _ in range(8):
        press(page, "Step forward")
        looks.add((captain.get_attribute("data-number"), captain.get_attribute("style")))
    assert len(looks) == 1
    captain.hover()
    for pane in (".cv-text", ".cv-table", ".cv-vote"):
        assert "Captain Ines Moreau" in page.locator(f"{pane} .cv-lit").first.inner_text()


@in_voila
def test_choices_reach_the_kernel(page):
    demo = unequal_demo()
    choose_unequal_resolvers(page)
    page.get_by_label("string-match", exact=True).uncheck()
    choose(page, "Metric", "ceafe")
    page.locator(".cv-options summary").click()
    page.get_by_label("C pair-tree").fill("0.5")
    page.keyboard.press("Enter")
    # The Teach tab has such a choice too.
    singletons = page.locator(".cv-options").get_by_label("Singletons", exact=True)
    singletons.select_option("drop")
    settings = {"metric": "ceafe", "weights": (1, 0.5, 1), "singletons": "drop"}
    for votes in ("fresh", "continuous", "cached"):
        choose(page, "Votes", votes)
        trace = corefviz.trace(demo.systems[1:], document="nature-otter", votes=votes, **settings)
        page.keyboard.press("ArrowLeft")
        check_merge(page, trace, position(page), demo.key["nature-otter"].entities)
    singletons.select_option("keep")
    choose(page, "Metric", "mela")
    page.keyboard.press("Escape")


def test_a_redraw_does_not_disturb_typing_and_a_click_gives_the_keys_back(page):
    page.locator(".cv-options summary").click()
    page.get_by_label("A careful").fill("2")
    page.keyboard.press("Tab")
    settle(page)
    page.keyboard.type("3")
    assert page.get_by_label("B eager").input_value() == "3"
    for name in ("A careful", "B eager"):
        page.get_by_label(name).fill("1")
    page.keyboard.press("Enter")
    settle(page)
    page.keyboard.press("Escape")
    press(page, "Step forward")
    page.keyboard.press("Space")
    press(page, "Pause")


@in_voila
def test_fewer_than_two_systems_is_a_message_and_can_be_undone(page):
    for name in ("careful", "eager"):
        page.get_by_label(name, exact=True).uncheck()
        settle(page)
    assert "two systems, and only hasty was given" in page.locator(".cv-error").inner_text()
    for name in ("careful", "eager"):
        page.get_by_label(name, exact=True).check()
        settle(page)
    check_merge(page, TRACE, position(page), KEY)


def traced(method):
    demo = unequal_demo()
    return corefviz.trace(demo.systems, key=demo.key, document=DEMO_TEXT, method=method)


def numbers(page, selector):
    return list(map(number, page.locator(selector).all_text_contents()))


@in_voila
@pytest.mark.parametrize("method", [name for name in METHODS if name != PAPERS_METHOD])
def test_each_method_steps_to_its_result(page, method):
    trace = traced(method)
    choose_unequal_resolvers(page)
    choose(page, "Method", method)
    assert page.get_by_label("Metric", exact=True).is_visible() == METHODS[method].uses("metric")
    press(page, "To the start")
    if trace.trust:
        weights = [weight for trust in trace.trust for weight in (trust.link, trust.mention)]
        assert numbers(page, ".cv-vote .cv-weight") == pytest.approx(weights, abs=0.051)
    page.keyboard.press("Shift+ArrowRight")
    merge = trace.merges[9]
    votes = [vote.value for vote in merge.votes] + [merge.prior] * bool(merge.terms)
    assert numbers(page, ".cv-vote .cv-value") == pytest.approx(votes, abs=0.0051)
    assert shown_partition(page, trace) == trace.partition(10)
    page.keyboard.press("End")
    assert shown_partition(page, trace) == trace.outcome().entities


@in_voila
def test_under_auto_the_votes_and_the_named_parts_of_the_words_make_the_total(page):
    trace = traced("auto")
    made = enumerate(trace.merges[: trace.outcome().merges], 1)
    step, merge = next((n, m) for n, m in made if m.disputed and len(m.terms) > 1)
    choose_unequal_resolvers(page)
    choose(page, "Method", "auto")
    press(page, "To the start")
    for _ in range(sum(m.disputed for m in trace.merges[:step])):
        press(page, "Next disputed")
    check_merge(page, trace, step)
    words = page.locator(".cv-voter", has_text="The words")
    parts = [text.rpartition(" ") for text in words.locator(".cv-word-term").all_inner_texts()]
    assert [name for name, _, _ in parts] == [name for name, _ in merge.terms]
    *votes, of_words = numbers(page, ".cv-vote .cv-value")
    assert sum(number(value) for _, _, value in parts) == pytest.approx(of_words, abs=0.02)
    total = number(page.locator(".cv-total").inner_text().split()[1])
    assert sum(votes) + of_words == pytest.approx(total, abs=0.03)
    assert page.locator(".cv-vote .cv-weight").count() == sum(vote > 0 for vote in votes)


@in_voila
def test_a_prediction_hides_the_merge_and_then_shows_both_ballots(page):
    trace = traced("paper")
    choose_unequal_resolvers(page)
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
    wrong = next(span for span in alone[1:] if not tally(trace, 1, alone[0], span).is_candidate)
    for span in (alone[0], wrong):
        page.locator(f'.cv-mention[data-mention="{trace.mentions.index(span)}"]').click()
    page.keyboard.press("Enter")
    page.get_by_text("1 of 2 right").wait_for()
    picked, real = tally(trace, 1, alone[0], wrong).merge, trace.merges[1]
    rows = [(a.value, b.value) for a, b in zip(picked.votes, real.votes, strict=True)]
    expected = [value for row in [*rows, (picked.total, real.total)] for value in row]
    assert numbers(page, ".cv-vote .cv-value") == expected
    assert position(page) == 2


@in_voila
def test_the_learned_method_runs_on_a_key_of_one_document(page):
    trace = corefviz.trace(illustration().systems, key=illustration().key, method="learned")
    choose(page, "Method", "learned")
    page.get_by_label("Step", exact=True).press("End")
    assert shown_partition(page, trace) == trace.outcome().entities


def test_the_export_dialog_keeps_the_keys_to_itself_and_downloads(page):
    button = page.get_by_role("button", name="Export")
    step = position(page)
    button.press("Enter")
    expect(page.get_by_role("radio", name="Merged corpus")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("radio", name="Text", exact=True)).to_be_checked()
    await_preview(page)
    for key in ["Tab"] * 16 + ["Shift+Tab"] * 16:
        page.keyboard.press(key)
        assert page.evaluate("document.activeElement.closest('dialog[open]') !== null")
    assert download(page)[1].startswith(b"%PDF")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(button).to_be_focused()
    assert position(page) == step


def test_an_upload_larger_than_a_websocket_message_arrives_whole(page, tmp_path):
    """Here, where both front ends are up already."""
    record = {"sentences": [["It", "is", "it"]], "clusters": [[[0, 0], [2, 2]]], "x": "é" * 10**5}
    lines = (json.dumps(record | {"doc_key": f"d{n}"}, ensure_ascii=False) for n in range(60))
    (tmp_path / "big").write_text("\n".join(lines), "utf-8")
    assert (tmp_path / "big").stat().st_size > 11 * 2**20
    open_tab(page, "Data")
    upload(page, tmp_path / "big")
    assert expect_read(page, "big") == [["jsonlines", "60", "180", "120", "60"]]
    # A notebook takes D twice for the command to delete the cell.
    page.get_by_label("Pasted text").fill("")
    page.keyboard.type("# d7\n[It|dd] is [it|dd]")
    click(page, "Add text")
    wait_for_status(page, "2 systems")
    click(page, "Open in Merge")
    choose(page, "Document", "d7")
    assert page.locator(".cv-side q").all_inner_texts() == ["It", "it"]
    choose(page, "Method", "learned")
    assert "needs a key" in page.locator(".cv-error:visible").inner_text()
    open_tab(page, "Data")
    click(page, "Back to the demo")
