"""A document too long to draw whole. Each word is its token's number, so any can be checked."""

import json
from collections import defaultdict
from random import Random

import pytest

import corefviz
from benchmarks.shapes import one_beside_pairs
from corefviz.ensemble.evaluation import mela
from corefviz.model import entity_numbers
from tests.browser import drivers
from tests.browser.screen import press

pytestmark = pytest.mark.slow

TOKENS = 12_000
MOST_ELEMENTS = 1200

_READ_VIEW = """async () => {
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  const pane = document.querySelector(".cv-text");
  const view = pane.getBoundingClientRect();
  const inView = (selector) => [...pane.querySelectorAll(selector)].filter((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > view.top && top < view.bottom;
  });
  const lines = inView("p");
  return {
    elements: document.querySelectorAll(".cv-stepper *").length,
    height: pane.scrollHeight,
    words: lines.flatMap((line) => line.textContent.split(" ").map(Number)),
    tops: lines.map((line) => [line.textContent, line.getBoundingClientRect().top]),
    gap: Math.max(lines[0].getBoundingClientRect().top - view.top,
      view.bottom - lines.at(-1).getBoundingClientRect().bottom),
    mentions: inView(".cv-mention").map((m) => [+m.dataset.mention,
      m.matches(".cv-joined") && m.dataset.number, m.matches(".cv-left, .cv-right")]),
    rows: [...document.querySelectorAll(".cv-row")].map((row) =>
      [+row.dataset.mention, row.matches(".cv-joined") && row.lastChild.textContent]),
  };
}"""


def write_system(path, seed):
    """Six large entities, with a few mentions misplaced, and others that no other system has."""
    shared, own = Random(0), Random(seed)
    ends = [*sorted(shared.sample(range(1, TOKENS - 1000), 700)), TOKENS]
    words = [list(map(str, range(a, b))) for a, b in zip([0, *ends], ends, strict=False)]
    clusters = defaultdict(list)
    for token in range(0, TOKENS, 15):
        entity = shared.randrange(6)
        clusters[entity if own.random() < 0.97 else own.randrange(6)].append([token, token + 2])
        if token % 4 == seed:
            clusters[own.randrange(6)].append([token + 5, token + 5])
    path.write_text(
        json.dumps({"doc_key": "saga", "sentences": words, "clusters": [*clusters.values()]})
    )
    return path


@pytest.fixture(scope="module")
def opened(new_page, tmp_path_factory):
    folder = tmp_path_factory.mktemp("long")
    systems = [write_system(folder / f"{seed}.jsonl", seed) for seed in (1, 2, 3)]
    with drivers.served(*systems) as url:
        drivers.open_dashboard(page := new_page(), url)
        drivers.choose(page, "Method", "paper")
        drivers.choose(page, "Metric", "muc")
        yield page, corefviz.trace(systems, metric="muc")


def scroll(page, pane, top):
    page.locator(pane).evaluate(f"(pane) => {{ pane.scrollTop = {top}; }}")
    return page.evaluate(_READ_VIEW)


def check_view(view, trace, step):
    assert view["elements"] < MOST_ELEMENTS
    assert view["gap"] < 12
    words = view["words"]
    assert words == list(range(words[0], words[-1] + 1))
    partition = trace.partition(step)
    numbers = entity_numbers(partition)
    labels = {
        (numbers[trace.mentions[m]], label) for m, label, *_ in view["mentions"] + view["rows"]
    }
    assert all(bool(label) == (len(partition[entity]) > 1) for entity, label in labels)
    joined = [pair for pair in labels if pair[1]]
    assert len(joined) == len(dict(joined)) == len({label for _, label in joined})
    merged = set().union(*trace.merged_entities(step - 1))
    assert all(ringed == (trace.mentions[m] in merged) for m, _, ringed in view["mentions"])


def test_jumps_and_scrolls_show_the_trace_with_few_elements(opened):
    page, trace = opened
    assert page.locator(".cv-underway").text_content() == "Merging saga…12,000 words, 3 systems"
    assert page.locator(".cv-underway").is_hidden()
    heights, cut = set(), trace.outcome().merges
    for step in (cut, 1, *Random(0).sample(range(1, cut), 5)):
        page.get_by_label("Step", exact=True).fill(str(step))
        check_view(view := page.evaluate(_READ_VIEW), trace, step)
        left, right = trace.merged_entities(step - 1)
        newcomer = left[0] if len(right) > max(len(left), 30) else right[0]
        assert newcomer in [trace.mentions[mention] for mention, *_ in view["mentions"]]
    for share in (0.5, 1, 0.02, 0):
        scroll(page, ".cv-table-pane", f"{share} * pane.scrollHeight")
        check_view(view := scroll(page, ".cv-text", f"{share} * pane.scrollHeight"), trace, step)
        assert (view["words"][0] == 0, view["words"][-1] == TOKENS - 1) == (share == 0, share == 1)
        heights.add(view["height"])
    assert len(heights) == 1


def test_the_text_follows_the_wheel_exactly_to_its_start(opened):
    page, _ = opened
    view = scroll(page, ".cv-text", 5000)
    while page.locator(".cv-text").evaluate("(pane) => pane.scrollTop") > 200:
        before, view = dict(view["tops"]), scroll(page, ".cv-text", "pane.scrollTop - 200")
        moves = [top - before[line] for line, top in view["tops"] if line in before]
        assert moves
        assert moves == pytest.approx([200] * len(moves), abs=1)
    assert view["words"][0] == 0 or scroll(page, ".cv-text", 0)["words"][0] == 0


def test_long_lists_hold_what_is_in_view(opened):
    page, trace = opened
    press(page, "To the end")
    press(page, "Step back")
    press(page, "Show all")
    lone = [r.mention for r in trace.outcome().removals if r.rule == "lone"]
    assert scroll(page, ".cv-vote", "pane.scrollHeight")["elements"] < MOST_ELEMENTS
    listed = [(int(word),) * 2 for word in page.locator(".cv-removals q").all_text_contents()]
    assert 8 < len(listed) < len(lone)
    assert listed == lone[-len(listed) :]

    press(page, "To the start")
    press(page, "Predict")
    mention = scroll(page, ".cv-text", "pane.scrollHeight / 2")["mentions"][-1][0]
    page.get_by_label("First entity").focus()
    page.get_by_label("First entity").select_option(str(mention))
    view = page.evaluate(_READ_VIEW)
    assert [mention, False, True] in view["mentions"]
    assert view["elements"] < MOST_ELEMENTS


def test_the_scores_follow_the_text_and_are_the_scorers(new_page, tmp_path):
    *systems, key = (write_system(tmp_path / f"{seed}.jsonl", seed) for seed in (0, 1, 2, 3))
    with drivers.served(*systems, "--key", key) as url:
        drivers.open_dashboard(page := new_page(), url)
        drivers.choose(page, "Method", "paper")
        page.locator('.cv-curve[aria-busy="false"]').wait_for()
        score = mela(
            corefviz.read(key).documents[0].entities,
            corefviz.trace(systems, method="paper").outcome().entities,
            "keep",
        )
        assert f"ends at {100 * score:.1f}," in page.locator(".cv-conclusion").inner_text()


def test_a_long_search_warns_shows_progress_and_gives_way_to_another_choice(new_page, tmp_path):
    small = corefviz.Document("plain", ["it"] * 2, [[(0, 0), (1, 1)]])
    for number, entities in enumerate(one_beside_pairs(TOKENS)):
        knot = corefviz.Document("knot", ["it"] * TOKENS, entities)
        corefviz.write(corefviz.Corpus("", [small, knot]), tmp_path / f"{number}.jsonl")
    with drivers.served(*sorted(tmp_path.iterdir())) as url:
        drivers.open_dashboard(page := new_page(), url)
        drivers.choose(page, "Method", "paper")
        page.get_by_label("Document", exact=True).select_option("knot")
        notice = page.locator(".cv-underway")
        notice.locator("progress[value]").wait_for()
        assert "document knot may take minutes" in notice.inner_text()
        drivers.choose(page, "Document", "plain")
        assert notice.is_hidden()
        assert page.locator(".cv-text .cv-mention").count() == 2
