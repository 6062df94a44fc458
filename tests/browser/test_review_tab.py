"""Reviewing with real keys and clicks. The tests share a page and a store."""

import json

import pytest

import corefviz
from corefviz.api.reviewing import review_store
from corefviz.api.sources import load_ensemble
from tests.app.reviewing import KEY, STORE, SYSTEMS, write_files
from tests.browser import drivers
from tests.browser.data_screen import drop, type_in, wait_for_status
from tests.browser.label_screen import count, is_in_sight, labelling, question, type_keys
from tests.browser.learn_screen import cursor, expect, wait_for_motion
from tests.browser.review_screen import answer_by


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    write_files(folder := tmp_path_factory.mktemp("review"))
    return folder


@pytest.fixture(scope="module")
def page(new_page, folder):
    arguments = *SYSTEMS, "--store", STORE, "--key", KEY, "-o", "out.conll"
    with labelling(*arguments, folder=folder, name="review") as url:
        drivers.open_dashboard(page := new_page(), url)
        yield page
        page.close()
    merged = corefviz.reviewed([folder / name for name in SYSTEMS], folder / STORE)
    assert [d.entities for d in corefviz.read(folder / "out.conll")] == [d.entities for d in merged]


@pytest.fixture
def stored(folder):
    store = review_store(load_ensemble([folder / name for name in SYSTEMS]), folder / STORE)
    return lambda: store.inspect().distinct


def test_keys_answer_and_the_panes_tell_what_followed(page, folder, stored):
    key = corefviz.read(folder / KEY)
    asked = question(page)
    expect(page.locator(".cv-rv-card li")).to_have_count(len(asked.offered))
    expect(page.locator(".cv-rv .cv-text .cv-at-issue")).to_be_in_viewport()
    expect(page.locator(".cv-rv .cv-row.cv-offered")).to_have_count(len(asked.offered))
    lefts = page.locator(".cv-rv .cv-row .cv-words").evaluate_all(
        "cells => cells.map(cell => cell.getBoundingClientRect().left)"
    )
    assert len(set(lefts)) == 1
    assert page.locator(".cv-rv").get_by_text("Gold").count() == 0
    answers = [answer_by(page, key) for _ in range(10)]
    assert stored() == answers
    expect(page.locator(".cv-rv-changes")).to_contain_text("changed")
    expect(page.locator(".cv-rv-interval")).to_have_count(len(SYSTEMS))
    merged = corefviz.reviewed([folder / name for name in SYSTEMS], folder / STORE)
    mela = corefviz.score(key, merged).loc[("ensemble", "mela"), "f1"]
    expect(page.locator(".cv-rv-curve output")).to_have_text(f"{100 * mela:.1f}")
    type_keys(page, "u")
    assert (stored(), count(page)) == (answers[:-1], 9)
    assert question(page).mention == answers[-1].mention
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_person_can_point_at_another_antecedent_and_choose_a_rival_boundary(page, stored):
    while not page.get_by_role("button", name="Other boundary").count():
        type_keys(page, "s")
    asked = question(page)
    type_keys(page, "b")
    expect(page.locator(".cv-rv-place")).to_contain_text("in place of")
    type_keys(page, "x")
    expect(page.locator(".cv-rv .cv-lb-message")).to_have_text("X does nothing here.")
    type_keys(page, "m", "o", "Shift+ArrowLeft", "Shift+ArrowLeft")
    expect(page.locator(".cv-rv .cv-text .cv-pointed")).to_be_in_viewport()
    type_keys(page, "Enter")
    # The question depends on the timing, so this blind answer may contradict an earlier one.
    while page.locator(".cv-lb-conflict").count():
        type_keys(page, "a")
    answer = stored()[-1]
    assert answer.question == asked
    assert answer.boundary != asked.mention
    assert set(answer.boundary) & set(asked.mention)
    assert answer.chosen < asked.mention
    type_keys(page, "u")


def test_a_click_ticks_a_candidate(page, stored):
    while len(question(page).offered) < 2:
        type_keys(page, "s")
    asked = question(page)
    type_keys(page, "Enter")
    expect(page.locator(".cv-rv .cv-lb-message")).to_contain_text("Tick candidates")
    page.locator(".cv-rv-card li").nth(1).click()
    expect(page.locator(".cv-rv .cv-row.cv-ticked")).to_have_count(1)
    page.get_by_role("button", name="Only those ticked").click()
    type_keys(page)
    assert stored()[-1] == asked.linking([asked.offered[1]])
    type_keys(page, "u")


def test_ticks_outlast_a_reload_and_no_message_covers_a_candidate(page):
    while len(question(page).offered) < 5:
        type_keys(page, "s")
    type_keys(page, "5")
    page.reload()
    expect(page.get_by_role("checkbox", checked=True).locator("kbd")).to_have_text("5")
    drivers.settle(page)
    type_keys(page, "g")
    expect(page.locator(".cv-rv .cv-lb-message")).to_have_text("G does nothing here.")
    assert is_in_sight(page.locator(".cv-rv :is(.cv-rv-card li, .cv-lb-message)"))
    type_keys(page, "5")


def test_merge_shows_the_answers_and_takes_a_merge_marked_wrong(page, stored):
    drivers.open_tab(page, "Merge")
    expect(page.get_by_label("Method", exact=True)).to_have_value("reviewed")
    drivers.choose(page, "Document", next(a for a in stored() if a.confirmed).question.document)
    page.get_by_role("button", name="Next disputed").click()
    page.keyboard.press("End")
    while page.locator(".cv-vote .cv-for.cv-total").count() == 0:
        page.keyboard.press("ArrowLeft")
    before = stored()
    page.get_by_role("button", name="Mark wrong").click()
    expect(page.locator(".cv-note:visible")).to_contain_text("Your answer is saved")
    assert [answer.kind for answer in stored()[len(before) :]] == ["apart"]
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".cv-note:visible")).to_have_count(0)
    assert stored() == before
    page.get_by_role("button", name="Next answered").click()
    expect(page.locator(".cv-total")).to_have_text("a person's answer: merged")
    expect(page.locator(".cv-runner")).to_have_count(0)
    page.get_by_role("button", name="Mark wrong").click()
    expect(page.locator(".cv-rv .cv-lb-conflict")).to_be_visible()
    type_keys(page, "g")
    assert is_in_sight(page.locator(".cv-rv :is(.cv-lb-conflict li, .cv-lb-message)"))
    type_keys(page, "Escape")
    assert stored() == before


def test_merge_goes_through_what_was_denied(page, folder, stored):
    drivers.open_tab(page, "Merge")
    label = next(answer for answer in stored() if answer.rejected).question.document
    drivers.choose(page, "Document", label)
    own = [a for a in stored() if a.rejected and a.question.document == label]
    page.get_by_role("button", name="Next denied").click()
    words = corefviz.read(folder / KEY)[label].text(min(answer.mention for answer in own))
    expect(page.locator(".cv-note:visible")).to_contain_text(f"1 of {len(own)}: “{words}” is not")


def test_a_narrow_window_shows_the_span_and_all_its_candidates(page):
    drivers.open_tab(page, "Review")
    page.set_viewport_size({"width": 730, "height": 700})
    for part in (".cv-text .cv-at-issue", ".cv-rv-card"):
        expect(page.locator(f".cv-rv {part}")).to_be_in_viewport(ratio=0.95)
    page.set_viewport_size({"width": 1366, "height": 768})


def test_the_dock_plays_both_strategies_beside_the_systems(page):
    drivers.open_tab(page, "Merge")
    for name in ("You", "Disagreement", "Random", "A", "B", "C"):
        expect(page.locator(".cv-dock .cv-ends")).to_contain_text(name)
    page.get_by_role("button", name="Play the learning curves").click()
    wait_for_motion(page, ".cv-dock")
    page.get_by_role("button", name="Pause the learning curves").click()
    assert 0 < cursor(page, ".cv-dock-count") < 200


@pytest.fixture(scope="module")
def novel(page, tmp_path_factory):
    """Takes the place of the files. A name holds a line break, and one span runs on over `She`."""
    folder = tmp_path_factory.mktemp("novel")
    sentences = [["Ann", "\n\n", "Lee", "came", ".", "Then", "it", "rained", ".", "She", "left"]]
    sentences += [["."], *[["He", "ran", "."]] * 14]
    ann, he = [[0, 2], [9, 9]], [[first, first] for first in range(12, 54, 3)]
    systems = {"a": [ann, he], "b": [ann, he, [[6, 6]]], "c": [[*ann, [3, 10]], he]}
    for name, clusters in systems.items():
        own = {"doc_key": "novel", "sentences": sentences, "clusters": clusters}
        (folder / f"{name}.jsonl").write_text(json.dumps(own))
    files = sorted(folder.iterdir())
    drivers.open_tab(page, "Data")
    page.locator(".cv-inputs thead button").click()
    wait_for_status(page, "No data of yours yet.")
    drop(page, *files)
    wait_for_status(page, "3 systems and no key.")
    drivers.open_tab(page, "Review")
    type_in(page, "Keep the answers in", folder / STORE)
    expect(page.locator(".cv-rv .cv-lb-store")).to_contain_text(folder.name)
    while question(page).mention != (9, 9):
        type_keys(page, "s")
    return review_store(load_ensemble(files), folder / STORE)


def test_line_breaks_and_spans_of_several_sentences_leave_the_question_legible(page, novel):
    assert question(page).offered == ((0, 2),)
    assert page.locator(".cv-rv-card li .cv-lb-earlier").inner_text() == "Ann Lee"
    assert is_in_sight(page.locator(".cv-rv-card li .cv-lb-quote"))
    expect(page.locator(".cv-rv .cv-sprawling").first).to_have_css("border-top-width", "0px")


@pytest.mark.parametrize(("ticks", "words"), [([], " and not Ann Lee"), (["1"], "")])
def test_pointing_out_another_says_what_it_stores_of_the_candidate(page, novel, ticks, words):
    type_keys(page, "o", *ticks)
    expect(page.locator(".cv-rv-card h3")).to_have_text(f"Is She the same as it{words}?")
    expect(page.locator(".cv-rv-verdict")).to_have_text("= the same" if ticks else "≠ not the same")
    type_keys(page, "Enter")
    assert dict(novel.inspect().distinct[-1].links) == {(6, 6): True, (0, 2): bool(ticks)}
    type_keys(page, "u")


def test_each_count_of_changes_says_what_it_counts(page, novel):
    while count(page) < 10:
        question(page)
        type_keys(page, "x")
    expect(page.locator(".cv-rv-curve")).to_contain_text("Net effect of answers 1\N{EN DASH}10")
    expect(page.locator(".cv-rv-changes")).to_contain_text("Your last")
