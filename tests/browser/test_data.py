"""The Data tab under `corefviz serve`. The tests share a page, which opens on a broken file."""

import os
import shutil

import pytest

import corefviz
from corefviz.datasets.corpora import CORPORA
from corefviz.datasets.demo import peers_on_first
from corefviz.formats.parsing.limits import MOST_BYTES
from tests.browser import drivers
from tests.browser.data_screen import (
    click,
    drop,
    expect_read,
    paste,
    type_in,
    upload,
    wait_for_status,
)
from tests.browser.learn_screen import expect
from tests.browser.screen import check_merge, position, press
from tests.data import shuffled
from tests.datasets.mirror import mirror_of

TEXTS = {
    "human.conllu": "[Ann|a] met [Bob|b] . [She|a] thanked [him|b] , and [he|b] left .",
    "one.conll": "[Ann|a] met [Bob|b] . [She|a] thanked [him|b] , and [he|a] left .",
    "two.jsonl": "[Ann|a] met [Bob|b] . [She|a] thanked [him|c] , and [he|c] left .",
}
BROKEN = "#begin document (first); part 000\nfirst 0 0 Ann -\nfirst 0 1 met 0)\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    for file, text in TEXTS.items():
        ending = ".txt" if file == "two.jsonl" else ""
        (folder / "draft").write_text(f"# first{ending}\n{text}\n# second\n{text}\n")
        corefviz.write(corefviz.read(folder / "draft"), folder / file)
    return folder


@pytest.fixture(scope="module")
def opened(folder, new_page):
    settings = {"COREFVIZ_DATA": str(folder / "cache"), "no_proxy": "127.0.0.1"}
    shutil.copy(folder / "one.conll", folder / "frail")
    with drivers.served("frail", "two.jsonl", folder=folder, env=os.environ | settings) as url:
        (folder / "frail").write_text(BROKEN)
        drivers.open_dashboard(page := new_page(), url)
        yield page


@pytest.fixture
def page(opened):
    drivers.open_tab(opened, "Data")
    opened.locator(".cv-inputs thead button").dispatch_event("click")
    wait_for_status(opened, "No data of yours yet. The Merge tab shows the demo.")
    yield opened
    size = opened.evaluate("[document.body.scrollWidth, document.documentElement.scrollHeight]")
    assert size == [1366, 768]


def merged_systems(page):
    return page.locator(".cv-system span")


def learnable(page):
    return page.locator('select[aria-label="Corpus"] option')


@pytest.mark.slow
def test_a_dashboard_on_a_broken_file_is_mended_from_the_tab(opened, folder):
    click(page := opened, "Open the Data tab")
    expect(page.get_by_role("alert")).to_contain_text("frail, line 3: '0)' closes a mention")
    expect_read(page, "two")
    type_in(page, "Or give a path", "one.conll")
    wait_for_status(page, "2 systems and no key.")
    expect(page.get_by_role("alert")).to_have_count(0)
    click(page, "Open in Merge")
    trace = corefviz.trace([folder / "two.jsonl", folder / "one.conll"])
    check_merge(page, trace, position(page))


def test_three_formats_are_uploaded_named_reported_and_stepped_through(page, folder):
    upload(page, [folder / file for file in TEXTS])
    wait_for_status(page, "3 systems and no key.")
    page.get_by_label("human is the key").check()
    type_in(page, "Name of one", "<b>$mine$")
    assert expect_read(page, "human", "<b>$mine$", "two") == [
        ["CoNLL-U", "2", "24", "10", "4"],
        ["CoNLL-2012", "2", "24", "10", "4"],
        ["jsonlines", "2", "24", "10", "6"],
    ]
    expect(page.locator(".cv-kind li")).to_have_text(
        "two.jsonl document first.txt is taken for first"
    )
    for _ in range(2):
        type_in(page, "Name of two", "human")
        expect(page.get_by_role("alert")).to_contain_text("named human already")
        expect(page.get_by_label("Name of two")).to_have_value("two")
    click(page, "Open in Merge")
    expect(merged_systems(page)).to_have_text(["<b>$mine$", "two"])
    key, *systems = (folder / file for file in TEXTS)
    trace = corefviz.trace(systems)
    press(page, "To the start")
    for step in (1, 2):
        press(page, "Step forward")
        check_merge(page, trace, step, corefviz.read(key)["first"].entities)
    drivers.choose(page, "Document", "second")
    expect(learnable(page).and_(page.locator(":checked"))).to_have_text("Your key")
    drivers.open_tab(page, "Data")
    click(page, "Back to the demo")
    expect(merged_systems(page)).to_have_text([system.name for system in peers_on_first(1).systems])


def test_a_key_never_votes_unasked_and_a_renamed_system_stays_unticked(page, folder):
    names = "e2e-gold-mentions", "key", "s2e-gold", "other"
    content = {"mimeType": "text/plain", "buffer": (folder / "one.conll").read_bytes()}
    files = [{"name": f"{name}.conll", **content} for name in names]
    files[1]["buffer"] = (folder / "human.conllu").read_bytes()
    upload(page, files)
    wait_for_status(page, "2 systems and a key.")
    expect(page.get_by_label("key is the key")).to_be_checked()
    expect(page.get_by_role("group", name="What s2e-gold is")).to_be_visible()
    click(page, "It is a system")
    wait_for_status(page, "3 systems and a key.")
    page.get_by_label("No key").check()
    wait_for_status(page, "3 systems and no key.")
    click(page, "Open in Merge")
    page.get_by_label("other", exact=True).uncheck()
    drivers.open_tab(page, "Data")
    type_in(page, "Name of other", "mine")
    expect(merged_systems(page)).to_have_text(["e2e-gold-mentions", "s2e-gold", "mine"])
    expect(page.get_by_label("mine", exact=True)).not_to_be_checked()


def test_failed_loads_leave_the_data_in_place(page, folder, tmp_path):
    drop(page, folder / "one.conll", folder / "two.jsonl")
    wait_for_status(page, "2 systems and no key. The Merge tab shows them.")
    (tmp_path / "<i>.conll").write_text(BROKEN)
    with (tmp_path / "huge").open("wb") as sparse:
        sparse.truncate(MOST_BYTES + 1)
    for file, message in (("<i>.conll", "<i>.conll, line 3: '0)'"), ("huge", "limit of 250 MB")):
        upload(page, tmp_path / file)
        expect(page.get_by_role("alert")).to_contain_text(message)
        wait_for_status(page, "2 systems and no key. The Merge tab shows them.")
    page.get_by_label("Pasted text").fill("# first\n[Foxes] sleep .")
    click(page, "Add text")
    wait_for_status(page, "These do not line up. The Merge tab keeps your earlier data.")
    expect(page.get_by_role("alert")).to_contain_text("pasted: document first is another text")
    expect(merged_systems(page)).to_have_text(["one", "two"])
    page.get_by_role("button", name="Remove pasted").press("Enter")
    expect_read(page, "one", "two")
    expect(page.locator(".cv-data :focus")).to_have_count(1)


def test_a_folder_is_one_system_and_its_many_repairs_unfold(page, tmp_path):
    (tmp_path / "out" / "deep").mkdir(parents=True)
    (tmp_path / "out" / ".hidden").write_bytes(b"\xff")
    for name in ("a", "deep/b"):
        rows = "".join(f"d 0 {n} word oops\n" for n in range(1, 5))
        text = f"#begin document ({name}); part 000\nd 0 0 It (0)\n{rows}d 0 5 it (0)\n"
        (tmp_path / "out" / name).write_text(text)
    upload(page, tmp_path / "out", "Choose a folder")
    assert expect_read(page, "out") == [["CoNLL-2012", "2", "12", "4", "2"]]
    places = page.locator(".cv-kind li b")
    expected = [f"out/{name}, line {n}" for name in ("a", "deep/b") for n in range(3, 7)]
    expect(places).to_have_text(expected[:3])
    click(page, "5 more…")
    expect(places).to_have_text(expected)
    click(page, "2 files")
    expect(page.locator(".cv-read tr + tr th")).to_have_text(["a", "deep/b"])
    drop(page, tmp_path / "out")
    assert expect_read(page, "out", "out (2)") == [["CoNLL-2012", "2", "12", "4", "2"]] * 2


def test_pasted_gold_alone_gets_our_resolvers_as_systems(page):
    page.get_by_label("Pasted text").fill(TEXTS["human.conllu"])
    click(page, "Add text")
    wait_for_status(page, "Merging needs a second system.")
    click(page, "Run our resolvers")
    wait_for_status(page, "3 systems and a key.")
    expect_read(page, "pasted", "span-sieve", "tag-ranker", "rule-entity")
    click(page, "Open in Merge")
    expect(page.locator(".cv-text")).to_contain_text("thanked")


def test_a_paste_replaces_a_text_that_was_added_and_typed_text_outlasts_a_reload(page):
    field = page.get_by_label("Pasted text")
    field.fill(TEXTS["one.conll"])
    click(page, "Add text")
    paste(field, TEXTS["two.jsonl"])
    expect(field).to_have_value(TEXTS["two.jsonl"])
    typed = {"Or give a path": "half a pa", "Local copy or mirror": "a mi", "Name of pasted": "mi"}
    for label, text in typed.items():
        page.get_by_label(label).fill(text)
    page.reload()
    expect(field).to_have_value(TEXTS["two.jsonl"])
    for label in ("Or give a path", "Local copy or mirror"):
        expect(page.get_by_label(label)).to_have_value(typed[label])
    click(page, "Add text")
    assert [row[-1] for row in expect_read(page, "mi", "pasted")] == ["2", "3"]


def test_an_upload_that_a_reload_cuts_off_ends_and_says_so(page, folder):
    page.evaluate("() => { Blob.prototype.arrayBuffer = () => new Promise(() => {}) }")
    upload(page, folder / "one.conll")
    expect(page.locator(".cv-tasks")).to_contain_text("Uploading")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("one.conll: the upload broke off")
    expect(page.get_by_text("Uploading")).to_have_count(0)


def test_plain_text_that_is_pasted_or_dropped_opens_in_merge(page, tmp_path):
    page.get_by_label("Pasted text").fill("Mara found a boat.[1] “She’ll mend\nit,” said <b.")
    click(page, "Add text")
    expect(page.locator(".cv-text")).to_be_visible()
    expect(page.locator(".cv-text")).to_contain_text("a boat.[1]")
    expect(merged_systems(page)).to_have_text(["span-sieve", "tag-ranker", "rule-entity"])
    expect(page.locator(".cv-caption")).to_contain_text("small and made for English")
    drivers.open_tab(page, "Data")
    (tmp_path / "conte.txt").write_text("Marie a vu un bateau. Elle le répare avec lui.", "utf-8")
    drop(page, tmp_path / "conte.txt")
    expect(page.locator(".cv-text")).to_be_visible()
    expect(page.locator(".cv-text")).to_contain_text("bateau")
    expect(page.locator(".cv-caption")).to_contain_text("“conte” does not look like English")


@pytest.mark.slow
def test_a_download_fails_offline_and_on_a_checksum_then_resumes_and_is_used(page, data):
    def download(mirror):
        page.get_by_label("Local copy or mirror").fill(mirror.url)
        click(page, "Download GUM")

    expect(page.get_by_role("group", name="GUM")).to_contain_text("CC BY-SA. By Amir Zeldes")
    with mirror_of(data) as stopped:
        pass
    download(stopped)
    expect(page.get_by_role("alert")).to_contain_text("folder beside “Local copy or mirror”")
    first, second, *_ = (os.path.split(file)[1] for file in CORPORA["gum"].checksums)
    with mirror_of(data) as mirror:
        mirror.faults[second] = ["altered"] * 3
        download(mirror)
        expect(page.get_by_role("alert")).to_contain_text(f"{second} has the wrong checksum")
        download(mirror)
        click(page, "gum/test")
    assert mirror.requests.count(first) == 1
    assert expect_read(page, "gum/test")[0][:2] == ["CoNLL-U", "12"]
    expect(page.get_by_label("gum/test is the key")).to_be_checked()
    expect(learnable(page)).to_have_text(["Your key", "Demo texts", "GUM", "Other files…"])


@pytest.mark.slow
def test_choices_on_the_demo_do_not_carry_over_to_files(page, folder):
    gold = corefviz.demo().key.documents[:3]
    outputs = {"sound.conll": gold, "twin.conll": gold, "noise.conll": tuple(map(shuffled, gold))}
    for file, documents in outputs.items():
        corefviz.write(corefviz.Corpus(file, documents), folder / file)
    method, metric, singletons, threshold = (
        page.get_by_label(name, exact=True).first
        for name in ("Method", "Metric", "Singletons", "Threshold")
    )
    drivers.open_tab(page, "Merge")
    expect(method).to_have_value("paper")
    drivers.choose(page, "Metric", "muc")
    page.get_by_role("checkbox", name="span-sieve").click()
    drivers.settle(page)
    page.locator(".cv-options summary").click()
    singletons.select_option("drop")
    drivers.settle(page)
    page.locator(".cv-options summary").click()
    threshold.press("End")
    assert float(threshold.get_attribute("aria-valuetext")) > 0
    drivers.open_tab(page, "Data")
    drop(page, *(folder / file for file in outputs))
    expect(page.get_by_role("table", name="Profiles").locator("tbody th")).to_have_count(3)
    click(page, "Open in Merge")
    expect(method).to_have_value("auto")
    expect(singletons).to_have_value("keep")
    expect(page.locator(".cv-systems input:checked")).to_have_count(3)
    page.locator(".cv-app").press("Home")
    expect(page.locator(".cv-left-out")).not_to_have_count(0)
    assert float(threshold.get_attribute("aria-valuetext")) == 0
    drivers.choose(page, "Method", "paper")
    expect(metric).to_have_value("mela")
