"""The Compare tab, on one server. The tests follow one another."""

import pytest

import corefviz
from corefviz.api.comparing import compare
from tests.browser import drivers
from tests.browser.data_screen import upload
from tests.browser.export_screen import download, open_export, pick
from tests.browser.learn_screen import expect
from tests.experiments.comparing import noisy_corpus

KEY = noisy_corpus("key", 0)
NOISE = {"<b>best": 0.12, "$x$ 系统": 0.2, "weak": 0.3}
SYSTEMS = [noisy_corpus(name, noise) for name, noise in NOISE.items()]


@pytest.fixture(scope="module")
def result():
    return compare(KEY, SYSTEMS)


@pytest.fixture(scope="module")
def page(new_page, tmp_path_factory):
    folder = tmp_path_factory.mktemp("compare")
    for corpus in (KEY, *SYSTEMS):
        corefviz.write(corpus, folder / f"{corpus.name}.conll")
    with drivers.served(*(f"{n}.conll" for n in NOISE), "--key", "key.conll", folder=folder) as url:
        page = new_page()
        page.set_default_timeout(drivers.STARTUP_MS)
        drivers.open_dashboard(page, url)
        yield page
        page.close()


def section(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def column(page, table, place):
    rows = page.locator(f'[data-table="{table}"] tbody tr:not(.cv-rubric)')
    rows.first.wait_for()
    return rows.locator(f"> :nth-child({place})").all_inner_texts()


def shown(scores):
    return [f"{100 * score:.2f}" for score in scores]


def finding(page, words):
    return page.locator('[aria-busy="false"] > .cv-banner .cv-finding').filter(has_text=words)


def test_it_can_be_cancelled_and_started_again(page, result):
    drivers.open_tab(page, "Compare")
    # In the page, as the work could finish before a click from outside arrived.
    page.wait_for_function(
        """() => { const button = document.querySelector(".cv-banner button");
                   return button.textContent === "Cancel" && !button.click(); }"""
    )
    finding(page, "was cancelled").wait_for()
    assert not page.locator(".cv-compare table").count()
    section(page, "Start again")
    assert finding(page, "MELA").text_content() == result.conclusion
    assert column(page, "methods", 5) == shown(result.methods["mela"])
    assert column(page, "methods", 1)[0].startswith("<b>best")
    assert page.locator(".cv-methods circle").count() == len(result.methods)


def test_gains_follow_the_baseline_and_a_breakdown_leads_to_the_text(page, tmp_path):
    expected = corefviz.results(KEY, SYSTEMS)
    section(page, "Scores")
    assert column(page, "standard", 11)[:3] == shown(expected.scores["mela"])
    page.get_by_label("Baseline", exact=True).select_option("weak")
    page.locator(".cv-compare").get_by_label("Metric").select_option("muc")
    expect(page.locator("[data-table=gains] footer")).to_contain_text("in MUC over weak")
    assert column(page, "gains", 2)[:3] == shown(expected.gains("weak", "muc")["muc"])

    section(page, "Breakdowns")
    groups, chooser = tmp_path / "g.csv", page.locator(".cv-breakdowns input[type=file]")
    groups.write_text("text 0,early\ntext 1\n")
    chooser.set_input_files(groups)
    expect(page.locator(".cv-breakdowns .cv-alert")).to_contain_text("g.csv, line 2")
    groups.write_text("".join(f"text {n},{'<i>late' if n > 6 else 'early'}\n" for n in range(9)))
    chooser.set_input_files(groups)
    assert column(page, "by-group", 5) == shown(expected.breakdown(groups, "muc")["weak"])
    open_export(page)
    expect(page.get_by_role("radio", name="Breakdown")).to_be_checked()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Missed mentions of weak, <i>late").click()
    count = expected.errors(groups).loc[("weak", "<i>late"), "missed"]
    expect(page.locator(".cv-examples li")).to_have_count(int(count))
    assert set(page.locator(".cv-examples li > button").all_inner_texts()) <= {"text 7", "text 8"}
    page.get_by_label("Split by").select_option("")
    expect(page.locator(".cv-classes button")).to_have_count(0)


def test_the_papers_tables_follow(page, result):
    section(page, "Oracle")
    assert column(page, "agreement", 2) == shown(result.agreement["key"])
    assert column(page, "oracle", 5) == shown(result.oracle["mela"])
    section(page, "Metrics and tiers")
    assert column(page, "tiers", 7) == shown(result.tiers["mela"])
    section(page, "Size and threshold")
    assert column(page, "sizes", 7) == shown(result.sizes["mela"])
    peak = result.sweep["mela"]["All 3"]["MELA"].max()
    assert f"All 3, MELA votes {100 * peak:.1f}" in page.locator(".cv-sweep").text_content()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_count_leads_to_its_examples(page, result):
    section(page, "Errors")
    missed = result.examples.query("name == 'weak' and error == 'missed'")
    page.get_by_role("button", name=f"Missed mentions of weak: {len(missed)}").click()
    page.get_by_text(f"1–20 of {len(missed)}").wait_for()
    section(page, "Next")
    page.get_by_text("21–").wait_for()
    words = [parts[0][0] for parts in missed["words"][20:40]]
    assert page.locator(".cv-examples mark").all_inner_texts() == words


def test_an_example_opens_on_its_mention_in_its_system(page, result):
    split = result.examples.query("name == 'weak' and error == 'split'")
    page.get_by_role("button", name=f"Split entities of weak: {len(split)}").click()
    page.get_by_text(f"1–20 of {len(split)}").wait_for()
    example = split.iloc[19]
    page.locator(".cv-examples li").last.get_by_role("button", name=example["words"][1][0]).click()
    expect(page.locator(".cv-note > p", has_text="From Compare")).to_contain_text(
        "weak keeps the marked mentions apart"
    )
    assert page.get_by_label("Document", exact=True).input_value() == example["document"]
    expect(page.locator('.cv-marked[role="columnheader"]')).to_contain_text("weak")
    expect(page.locator(".cv-text .cv-marked")).to_have_text([p[0] for p in example["words"]])
    expect(page.locator(".cv-row.cv-marked", has_text=example["words"][1][0])).to_be_in_viewport()
    drivers.open_tab(page, "Compare")


def test_exports_and_a_saved_state_are_as_on_screen(page, tmp_path):
    def choice(label):
        return page.locator(".cv-compare").get_by_label(label, exact=True)

    section(page, "Size and threshold")
    choice("Score").select_option("muc")
    section(page, "Documents")
    choice("Ensemble").select_option("Majority")
    section(page, "Majority")
    page.locator('[aria-sort="descending"]', has_text="Majority").wait_for()
    rows = page.locator(".cv-by-document tbody tr").all_inner_texts()
    open_export(page)
    previewed = page.locator(".cv-ex-sheet tbody tr").all_inner_texts()
    assert list(map(str.split, previewed)) == list(map(str.split, rows))
    pick(page, "Threshold sweep", "SVG")
    assert b"MUC against gold" in download(page)[1]
    assert page.locator(".cv-ex-recipe, .cv-ex-recipe code").evaluate_all(
        "all => all.every(box => box.scrollHeight <= box.clientHeight)"
    )
    pick(page, "Saved state")
    (saved := tmp_path / "saved.json").write_bytes(download(page)[1])
    page.keyboard.press("Escape")
    choice("Ensemble").select_option("CSPA")
    section(page, "Methods")
    open_export(page)
    upload(page, saved, "Open a saved state…")
    expect(choice("Ensemble")).to_have_value("Majority")
    assert page.locator(".cv-by-document tbody tr").all_inner_texts() == rows
    section(page, "Size and threshold")
    expect(choice("Score")).to_have_value("muc")


def test_a_document_opens_in_merge_as_it_was_scored(page, result):
    section(page, "Documents")
    page.locator(".cv-compare").get_by_label("Ensemble").select_option(label="Equal votes, tuned")
    page.get_by_role("button", name="Equal votes, tuned").wait_for()
    for order in ("descending", "ascending"):
        page.get_by_role("button", name="Gain").click()
        page.locator(f'[aria-sort="{order}"]', has_text="Gain").wait_for()
    rows = result.documents.loc["ensemble"].loc["Equal votes, tuned"].sort_values("gain")
    assert column(page, "documents", 3) == shown(rows["mela"])
    page.get_by_role("button", name=rows.index[3]).press("Enter")
    page.get_by_text("From Compare:").wait_for()
    assert page.get_by_label("Document", exact=True).input_value() == rows.index[3]
    threshold = rows["threshold"].iloc[3]
    assert threshold != 0
    readout = page.locator(".cv-stepper .cv-threshold-value")
    assert readout.inner_text() == f"{threshold:g}".replace("-", "−")
    score = page.locator(".cv-curve .cv-ends button").first.text_content()
    assert score == f"Ensemble {100 * rows['mela'].iloc[3]:.1f}"


def test_it_follows_the_selection_and_keeps_results(page, result):
    page.get_by_label("weak", exact=True).uncheck()
    drivers.settle(page)
    drivers.open_tab(page, "Compare")
    page.get_by_text("2 of 3 systems").wait_for()
    page.get_by_label("Singleton policy").select_option("drop")
    finding(page, "singletons dropped").wait_for()
    section(page, "Methods")
    assert "weak" not in column(page, "methods", 1)
    page.get_by_label("Singleton policy").select_option("keep")
    page.locator('.cv-compare[aria-busy="false"]').wait_for()
    page.get_by_text("2 of 3 systems").click()
    page.get_by_label("Include weak").check()
    page.locator('.cv-compare[aria-busy="false"]').wait_for()
    assert page.locator(".cv-finding").text_content() == result.conclusion
    assert page.locator(".cv-banner progress").is_hidden()


def test_a_lone_systems_example_opens_in_its_text(new_page, tmp_path):
    filler = "Rain fell. " * 300
    (tmp_path / "key.txt").write_text(f"[Mara|a] left. {filler} [She|a] sold [[her|a] <b>|b].")
    (tmp_path / "out.txt").write_text(f"[Mara|a] left. {filler} [She|c] sold [[her|c] <b>|b].")
    with drivers.served("out.txt", "--key", "key.txt", folder=tmp_path) as url:
        page = new_page()
        drivers.open_dashboard(page, url)
        drivers.open_tab(page, "Compare")
        section(page, "Errors")
        section(page, "She")
        passage = page.locator(".cv-example-passage")
        expect(passage.locator("mark")).to_have_text(["Mara", "She", "her"])
        expect(passage.locator("mark").nth(1)).to_be_in_viewport()
        expect(passage).to_contain_text("Rain fell. She sold her <b>.")
        page.locator(".cv-examples li > button").click()
        expect(passage).to_be_hidden()
        page.close()
