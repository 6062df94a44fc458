"""A team's agreement and its adjudication, with real keys and clicks, on one page and store."""

import pandas as pd
import pytest

import corefviz
from tests.browser import drivers
from tests.browser.label_screen import count, labelling, question, type_keys
from tests.browser.learn_screen import expect

STORE, FILES = "decisions.sqlite", ["ana.txt", "ben.txt", "cy.txt"]
SECOND = "# mill\n[Ola|o] saw [the mill|m]. [It|{}] burned. [She|{}] ran to [the well{}].\n"
TEXTS = [
    "# boat\n[Ann|a] met [Bea|b]. [She|a] had [the old boat|x]. [It|x] sank. [They|t] swam.\n"
    + SECOND.format("m", "o", ""),
    "# boat\n[Ann|a] met [Bea|b]. [She|b] had the [old boat|x]. [It|x] sank. They swam.\n"
    + SECOND.format("i", "s", "|m"),
    "# boat\n[Ann|a] met [Bea|b]. [She|a] had [the old boat|x]. [It|x] sank. They swam.\n",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("team")
    for file, text in zip(FILES, TEXTS, strict=True):
        (folder / file).write_text(text)
    return folder


@pytest.fixture(scope="module")
def page(new_page, folder):
    with labelling(*FILES, "--store", STORE, folder=folder, name="review") as url:
        drivers.open_dashboard(page := new_page(), url)
        yield page
        page.close()


def downloaded(page, button, path):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(path)
    return path


def test_a_number_of_the_agreement_leads_to_its_places(page):
    drivers.open_tab(page, "Compare")
    expect(page.locator(".cv-places > li")).to_have_count(6, timeout=drivers.STARTUP_MS)
    page.locator(".cv-issues tbody tr").last.get_by_role("button").nth(1).click()
    expect(page.locator(".cv-places > li")).to_have_count(1)
    expect(page.locator(".cv-places")).to_contain_text("old boat")


def test_keys_decide_the_disputes_in_order(page, folder):
    drivers.open_tab(page, "Review")
    page.get_by_role("button", name="Adjudicate…").click()
    page.get_by_label("Your name").fill("<b>Ada")
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".cv-rv .cv-lb-bar")).to_contain_text("Adjudicating as <b>Ada")
    assert (question(page).mention, count(page, "left")) == ((4, 4), 6)
    expect(page.locator(".cv-rv-ready .cv-name")).to_have_text(["Aana", "Ccy"])
    type_keys(page, "1")
    expect(page.locator(".cv-rv-extents [aria-pressed=true]")).to_contain_text("the old boat")
    type_keys(page, "b", "Enter", "c")
    page.keyboard.type("plural?")
    type_keys(page, "Enter")
    expect(page.locator(".cv-rv-place")).to_contain_text("plural?")
    type_keys(page, "f")
    assert (question(page).document, count(page, "left")) == ("mill", 3)
    expect(page.locator(".cv-rv .cv-table-head .cv-letter")).to_have_text(["A", "B"])
    page.locator('.cv-rv-card [data-key="n"]').click()
    type_keys(page, "a")
    expect(page.locator(".cv-rv .cv-lb-stage")).to_contain_text("No disputes are left")
    type_keys(page, "u")
    assert count(page, "left") == 2
    # On "She" they are tied, and ben has been right so far.
    type_keys(page, "Enter", "n")
    page.locator(".cv-rv-flagged button").click()
    expect(page.locator(".cv-rv-place")).to_contain_text("Flagged: plural?")
    type_keys(page, "n")
    expect(page.locator(".cv-rv-flagged")).to_be_hidden()

    corpus = corefviz.read(downloaded(page, "Export corpus", folder / "out.txt"))
    said = [[list(map(text.text, entity)) for entity in text.entities] for text in corpus]
    assert said == [
        [["Ann"], ["Bea", "She"], ["old boat", "It"], ["They"]],
        [["Ola"], ["the mill"], ["It"], ["She"], ["the well"]],
    ]
    log = pd.read_csv(downloaded(page, "Export log", folder / "log.csv"))
    assert set(log["adjudicator"]) == {"<b>Ada"}
    assert log[log["words"] == "They"]["decision"].tolist() == ["flagged", "new entity"]
