"""Correcting entities with real keys and clicks. The story's tests share a page and a store."""

import pytest

import corefviz
from tests.browser import drivers
from tests.browser.entities_screen import NOVEL, drag, drag_over, enter, listed, mention, suggestion
from tests.browser.label_screen import labelling, question, type_keys
from tests.browser.learn_screen import expect

STORY = (
    "So [Elizabeth|1] met [Tom|2] at the mill. [She|1] thanked [him|2] warmly. "
    "Then [Lizzy|3] walked home with [her|{}] old aunt. "
    "[Jane|1] waited, and [Jane|1] smiled. [It|4] rained."
)
SYSTEMS = ["a.txt", "b.txt"]
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("entities")
    for name, her in zip(SYSTEMS, (3, 2), strict=True):
        (folder / name).write_text(f"# story\n{STORY.format(her)}\n")
    return folder


@pytest.fixture(scope="module")
def page(new_page, folder):
    with labelling(*SYSTEMS, "--store", "edits.sqlite", folder=folder, name="review") as url:
        drivers.open_dashboard(page := new_page(), url)
        drivers.open_tab(page, "Entities")
        yield page
        page.close()


@pytest.fixture
def stored(folder):
    """By name, the words of each entity, as another program finds them in the store."""

    def read():
        table = corefviz.mentions([folder / n for n in SYSTEMS], store=folder / "edits.sqlite")
        return table.groupby("name")["words"].agg(list).to_dict()

    return read


def test_every_edit_is_stored_at_once_and_can_be_undone(page, stored):
    before, start = listed(page), stored()
    assert before[0] == ("Jane", 4)
    mention(page, "Jane").click()
    type_keys(page, "a")
    assert stored()["Jane"] == ["Jane", "Jane"]
    assert suggestion(page) == "Split “her” from Tom?"
    type_keys(page, "n")
    assert "Lizzy" in suggestion(page)
    type_keys(page, "y")
    assert {"Elizabeth", "She", "Lizzy"} <= set(stored()["Elizabeth"])
    mention(page, "It").click(button="right")
    page.get_by_role("menuitem", name="Remove").click()
    drag_over(page, "mill")
    type_keys(page, "s", "b", "Shift+ArrowLeft", "Enter")
    assert stored()["the mill"] == ["the mill"]
    assert "it" not in stored()
    mention(page, "him").click()
    grip = page.locator('.cv-ed-grip[data-end="last"]').bounding_box()
    drag(page, (grip["x"], grip["y"] + grip["height"] + 4), "warmly")
    type_keys(page, "r")
    enter(page, MARKUP)
    type_keys(page, "c")
    enter(page, MARKUP)
    expect(page.locator(".cv-en-comments")).to_contain_text(MARKUP)
    assert stored()[MARKUP][:2] == ["Tom", "him warmly"]
    assert MARKUP in dict(listed(page))
    assert not page.locator(".cv-app img").count()
    type_keys(page, "m")
    enter(page, "lizzy")
    assert "him warmly" in stored()["Elizabeth"]
    mention(page, "him warmly").click()
    type_keys(page, "s")
    expect(page.locator(".cv-ed-replaced")).to_contain_text("moved")
    edited = stored()
    type_keys(page, *"u" * 11)
    assert (listed(page), stored()) == (before, start)
    type_keys(page, *["Shift+U"] * 11)
    assert stored() == edited
    type_keys(page, *"u" * 11)


def test_search_finds_names_and_words_and_an_empty_name_is_refused(page, stored):
    start = stored()
    page.keyboard.press("/")
    page.keyboard.type("LIZ")
    assert listed(page)[0][0] == "Lizzy"
    assert "Tom" not in dict(listed(page))
    type_keys(page, "Enter")
    expect(page.locator(".cv-ed-cursor")).to_have_text("Lizzy")
    type_keys(page, "Escape", "r")
    enter(page, " ")
    expect(page.locator(".cv-en .cv-lb-message")).to_have_text("A name cannot be empty.")
    assert stored() == start


def test_the_same_gestures_work_in_review_and_merge_shows_the_names(page, stored):
    drivers.open_tab(page, "Review")
    question(page)
    mention(page, "She").click(button="right")
    page.get_by_role("menuitem", name="Rename").click()
    enter(page, "Miss Bennet")
    expect(mention(page, "She")).to_have_attribute("data-label", "Miss Bennet")
    drag_over(page, "old aunt")
    type_keys(page, "s")
    assert stored()["old aunt"] == ["old aunt"]
    type_keys(page, "Escape")
    expect(page.locator(".cv-rv .cv-lb-keys")).to_contain_text("Not a mention")
    drivers.open_tab(page, "Merge")
    drivers.settle(page)
    page.keyboard.press("End")
    expect(mention(page, "She")).to_have_attribute("data-label", "Miss Bennet")
    expect(page.locator(".cv-stepper .cv-cell.cv-own").first).to_contain_text("Miss Bennet")


def test_a_novels_ten_main_characters_get_an_entity_each_in_15_actions(new_page, data, tmp_path):
    names = {
        *("Elizabeth", "Jane", "Lydia", "Lady Catherine", "Mrs. Bennet"),
        *("Mr. Bennet", "Mr. Darcy", "Mr. Bingley", "Mr. Collins", "Wickham"),
    }
    book = data / "books" / "maverick-finetuned.jsonl"
    with drivers.served(book, folder=tmp_path) as url:
        drivers.open_dashboard(page := new_page(), url)
        page.locator(".cv-en").get_by_label("Document").select_option(NOVEL)
        assert not names <= dict(listed(page)).keys()
        for _ in range(14):
            if not names <= dict(listed(page)).keys():
                suggestion(page)
                type_keys(page, "y")
        page.close()
    [store] = tmp_path.glob("*.sqlite")
    table = corefviz.mentions(book, store=store, document=NOVEL)
    uses = table[table["words"].isin(names)].groupby("words")["entity"]
    homes = uses.agg(lambda own: own.mode()[0])
    assert homes.nunique() == len(names)
    assert uses.agg(lambda own: (own == own.mode()[0]).mean()).min() > 0.9
