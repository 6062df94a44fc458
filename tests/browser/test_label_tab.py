"""The Label tab. The tests share a server, and each labels into a store of its own."""

import os
import sqlite3
from contextlib import closing
from functools import partial

import pytest

import corefviz
from corefviz.annotation.answers import Question
from corefviz.annotation.label.learner import label_session
from corefviz.api.labelling import assign
from corefviz.app.frontend import APP
from corefviz.app.label.labelling import Labelling
from corefviz.datasets.demo import demo_texts
from corefviz.model import Corpus
from corefviz.web.assets import page_script
from corefviz.web.messages import to_json
from tests.annotation.oracle import ScriptedOracle
from tests.browser import drivers
from tests.browser.label_screen import (
    answer_as,
    count,
    is_in_sight,
    labelling,
    latest_answers,
    question,
    type_keys,
)
from tests.browser.learn_screen import expect

# Its one likely link, and so nearly always its first question, joins the two names at the end.
FILLER = " ".join(f"[a thing{n}] lay there , or so people said ." for n in range(110))
FAR = f"# far\n[a \\[<b>\\] sign] . {FILLER} [Zoë] saw [a cat] . [Zoë] left ."
PAIR = "# pair\n[Zoë] left , and [she] waved ."


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("label")
    corefviz.write(Corpus("texts", demo_texts("train").documents[:4]), made / "texts.conll")
    (made / "far.txt").write_text(FAR, "utf-8")
    (made / "pair.txt").write_text(PAIR, "utf-8")
    return made


@pytest.fixture(scope="module")
def page(new_page, folder):
    with labelling("texts.conll", "--store", "answers", folder=folder) as url:
        opened = new_page()
        drivers.open_dashboard(opened, url)
        yield opened
        opened.close()


def start(page, texts, store):
    """On a file that the Data tab has read."""
    drivers.open_tab(page, "Data")
    page.get_by_label("Or give a path").fill(f"{texts}.txt")
    page.get_by_role("button", name="Add path").click()
    page.get_by_label(f"Name of {texts}").wait_for()
    drivers.open_tab(page, "Label")
    type_keys(page)
    page.locator(".cv-lb-bar").get_by_role("button").first.click()
    page.get_by_label("Mentions of").select_option(label=texts)
    # A placeholder would only look like a name.
    expect(page.get_by_label("Keep the answers in")).not_to_have_value("")
    page.get_by_label("Keep the answers in").fill(store)
    page.keyboard.press("Enter")


def test_answers_and_their_undo_outlast_a_reload(page, folder):
    oracle = ScriptedOracle(demo_texts("train"), points_out=False)
    said = [answer_as(page, oracle) for _ in range(12)]
    listed = latest_answers(page)
    page.reload()
    question(page)
    assert (count(page), len(listed), latest_answers(page)) == (12, 12, listed)
    stored = label_session(assign(folder / "texts.conll", folder / "answers")).log.given
    assert [(answer.question, answer.chosen) for answer in stored] == said
    type_keys(page, "u", "Backspace")
    assert (count(page), question(page)) == (10, said[-2][0])
    assert page.evaluate("document.scrollingElement.scrollHeight <= innerHeight")


def test_keys_typed_in_a_burst_each_answer_one_question_and_a_held_key_only_one(page, folder):
    question(page)
    before = count(page), count(page, "skipped")
    page.evaluate(
        """() => { for (const [key, repeat] of [["n"], ["s"], ["n"], ["n", true], ["s"], ["n"]])
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key, repeat, bubbles: true})) }"""
    )
    type_keys(page)
    assert (count(page), count(page, "skipped")) == (before[0] + 3, before[1] + 2)
    log = label_session(assign(folder / "texts.conll", folder / "answers")).log
    last = list(log.answers.values())[-5:]
    assert [answer.kind for answer in last] == ["links", "skip", "links", "skip", "links"]
    assert len({answer.question for answer in last}) == 5


def test_one_gesture_is_one_entry(page, folder):
    def entries():
        type_keys(page)
        with closing(sqlite3.connect(folder / "answers")) as database:
            return database.execute("SELECT count(*) FROM entries").fetchone()[0]

    def double_click_slowly(button):
        """The second click meets the next question."""
        button.hover()
        for clicks in (1, 2):
            page.mouse.down(click_count=clicks)
            page.mouse.up(click_count=clicks)
            type_keys(page)

    def hold(key):
        for _ in range(4):
            page.keyboard.down(key)
            type_keys(page)
        page.keyboard.up(key)

    buttons = {key: page.locator(f'[data-key="{key}"]') for key in "ynsu"}
    for button in (*buttons.values(), page.get_by_label("Retract answer").first):
        for gesture in (button.dblclick, partial(double_click_slowly, button)):
            question(page)
            before = entries()
            gesture()
            assert entries() == before + 1
    for key, focused in (("Enter", "s"), (" ", "n"), ("Enter", "u"), ("s", "s"), ("u", "s")):
        question(page)
        before = entries()
        buttons[focused].focus()
        hold(key)
        assert entries() == before + 1


def test_pointing_out_a_mention_beyond_the_window_and_striking_one(page, folder):
    start(page, "far", "far.sqlite")
    expect(page.locator(".cv-lb-bar")).to_contain_text("far.sqlite")
    question(page)
    while page.locator(".cv-lb-chip").all_inner_texts() != ["Zoë", "Zoë"]:
        type_keys(page, "s")
        question(page)
    type_keys(page, "ArrowLeft", "e")
    type_keys(page, "o", *["Shift+ArrowLeft"] * 12, "ArrowDown", "ArrowUp", "Shift+ArrowLeft")
    expect(page.locator(".cv-lb-body .cv-lb-cursor").first).to_be_in_viewport()
    expect(page.locator(".cv-lb-prompt h3")).to_contain_text("and not")
    type_keys(page, "g")
    assert is_in_sight(page.locator(".cv-lb-body .cv-lb-cursor, .cv-lb-message"))
    type_keys(page, "Enter")
    pointed, struck, *_ = latest_answers(page)
    assert (pointed.replace(" ", ""), struck) == ("Zoë=a[<b>]sign≠Zoë", "a cat is not a mention")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export corpus").click()
    [text] = corefviz.read(download.value.path())
    assert "a cat" not in map(text.text, text.mentions)
    assert text.mentions[-1] in text.entities[0]
    with page.expect_download() as download:
        page.get_by_role("button", name="Export links").click()
    assert download.value.path().read_text("utf-8").count(",answered,") == 2


def test_a_bad_store_a_failed_write_a_contradiction_and_the_end(page, folder):
    start(page, "pair", "texts.conll")
    expect(page.locator(".cv-lb-refusal")).to_contain_text("not a store")
    page.get_by_label("Keep the answers in").fill("pair.sqlite")
    page.keyboard.press("Enter")
    asked = question(page)
    assert asked == Question("pair", (4, 4), ((0, 0),))
    store = folder / "pair.sqlite"
    away = store.rename(folder / "away")
    type_keys(page, "y")
    expect(page.locator(".cv-lb-message")).to_contain_text("not saved")
    expect(page.locator(".cv-lb-saved")).to_be_empty()
    away.rename(store)
    label_session(assign(folder / "pair.txt", store)).answer("another tab", asked.answered(None))
    expect(page.locator(".cv-lb-recent li")).to_have_count(1)
    type_keys(page, "y")
    expect(page.locator(".cv-lb-conflict li")).to_have_count(2)
    type_keys(page, "Escape")
    expect(page.locator(".cv-lb-saved")).to_be_empty()
    assert (question(page), latest_answers(page)) == (asked, ["she ≠ Zoë"])
    type_keys(page, "y")
    type_keys(page, "a")
    assert latest_answers(page) == ["she = Zoë"]
    expect(page.locator(".cv-lb-saved")).to_have_text("✓ Saved")
    expect(page.locator(".cv-lb-pause h3")).to_have_text("No questions are left")
    with closing(sqlite3.connect(store)) as database:
        assert database.execute("SELECT retracts FROM entries").fetchall() == [("[]",), ("[1]",)]
    page.get_by_label("Retract answer 2").click()
    assert (question(page), count(page)) == (asked, 0)
    for key, word in (("x", "she"), ("e", "Zoë")):
        type_keys(page, key)
        assert latest_answers(page) == [f"{word} is not a mention"]
        type_keys(page, "u")


def test_a_reload_keeps_the_store_and_the_strategy(page):
    page.locator(".cv-lb-bar").get_by_role("button").first.click()
    page.get_by_label("Ask by").select_option("link")
    page.get_by_role("button", name="Start labelling").click()
    expect(page.locator(".cv-lb-bar")).to_contain_text("Link selection")
    page.get_by_label("Export as").select_option("conllu")
    page.reload()
    expect(page.locator(".cv-lb-bar")).to_contain_text("Link selection")
    expect(page.locator(".cv-lb-store")).to_contain_text("pair.sqlite")
    expect(page.get_by_label("Export as")).to_have_value("conllu")


def test_a_reload_keeps_a_store_that_was_being_typed(page):
    change, field = page.locator(".cv-lb-bar button").first, page.get_by_label("Keep the answers")
    change.click()
    field.fill("half a na")
    page.reload()
    change.click()
    expect(field).to_have_value("half a na")
    page.get_by_role("button", name="Cancel").click()


def test_the_demo_says_that_its_store_is_temporary_and_draws_a_curve(page):
    page.locator(".cv-lb-bar").get_by_role("button").first.click()
    page.get_by_label("Mentions of").select_option("demo")
    page.get_by_role("button", name="Start labelling").click()
    expect(page.locator(".cv-lb-bar")).to_contain_text("Temporary store")
    expect(page.get_by_label("Score by labelled links")).to_contain_text("You")
    expect(page.locator(".cv-lb-charts")).to_contain_text("To compare, start a run in Learn")


def test_the_heading_of_a_neighbourhood(new_page, tmp_path):
    """Outside the tab, which asks about single links until it has many answers."""
    (tmp_path / "three.txt").write_text("[Ann] met [Bo] , and [she] left .")
    session = label_session(assign(tmp_path / "three.txt", tmp_path / "store"))
    [text] = session.questioner.assignment.texts
    asked = Question(text.label, text.mentions[2], text.mentions[1::-1])
    module = os.path.relpath(APP / "label" / "question.js", tmp_path)
    (tmp_path / "main.js").write_text(f"""import {{ LabelQuestion }} from "{module}";
const parts = {to_json([None, asked, Labelling(session, False, None).passage(asked)])};
document.body.append(new LabelQuestion(...parts).element);""")
    code = page_script(tmp_path / "main.js")
    (tmp_path / "page.html").write_text(f'<script type="module">{code}</script>')
    (page := new_page()).goto((tmp_path / "page.html").as_uri())
    expect(page.locator("h3")).to_have_text(
        "Which is the nearest mention of the same thing as she?"
    )
