"""Reading what the Merge tab shows, and checking it against a trace."""

from collections import defaultdict

import pytest

from corefviz.ensemble.combiner import describe
from corefviz.ensemble.evaluation import mela

_READ_TEXT = """async () => {
  // Only what is in view is up to date, so scroll through it all as a reader would.
  const pane = document.querySelector(".cv-text");
  const start = pane.scrollTop;
  for (let top = 0; top < pane.scrollHeight; top += pane.clientHeight) {
    pane.scrollTop = top;
    await new Promise(requestAnimationFrame);
  }
  pane.scrollTop = start;
  return [...pane.querySelectorAll(".cv-mention:not(.cv-removed)")].map((m) =>
    [+m.dataset.mention, m.matches(".cv-joined") && m.dataset.number]);
}"""

_READ = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((element) => element.textContent);
  const mentions = (selector) => all(selector).map((element) => Number(element.dataset.mention));
  return {
    left: mentions(".cv-mention.cv-left"),
    right: mentions(".cv-mention.cv-right"),
    rightRows: mentions(".cv-row.cv-right"),
    rows: all(".cv-row").map((row) =>
      [+row.dataset.mention, [...row.querySelectorAll(".cv-cell")].map((c) => c.textContent)]),
    votes: texts(".cv-value"),
    reasons: texts(".cv-reason"),
    totals: texts(".cv-total"),
    runnersUp: mentions(".cv-runner q"),
    score: texts(".cv-now"),
  };
}"""


def number(text):
    return float(text.replace("−", "-").replace("±", ""))


def position(page):
    return int(page.locator(".cv-stepper").get_attribute("data-position"))


def press(page, button):
    """A button of the open tab's own: the docked panel has a Play too."""
    page.get_by_role("button", name=button).and_(page.locator(":not(.cv-dock *)")).click()


def shown_partition(page, trace):
    entities = defaultdict(set)
    for mention, entity in page.evaluate(_READ_TEXT):
        entities[entity or f"alone {mention}"].add(trace.mentions[mention])
    return tuple(sorted(tuple(sorted(entity)) for entity in entities.values()))


def check_merge(page, trace, step, key=None):
    """Every pane shows merge `step`, counted from 1."""
    assert shown_partition(page, trace) == trace.partition(step)
    shown, merge = page.evaluate(_READ), trace.merges[step - 1]
    left, right = trace.merged_entities(step - 1)

    def spans(mentions):
        return [trace.mentions[mention] for mention in mentions]

    assert (set(spans(shown["left"])), set(spans(shown["right"]))) == (set(left), set(right))
    assert merge.right in spans(shown["rightRows"])
    assert spans(shown["runnersUp"]) == [s for r in merge.runners_up for s in (r.left, r.right)]
    rounding = 0.51 * 10 ** -describe(trace.settings).decimals
    expected = [vote.value for vote in merge.votes] + [merge.prior] * bool(merge.terms)
    assert list(map(number, shown["votes"])) == pytest.approx(expected, abs=rounding)
    assert number(shown["totals"][0].split()[1]) == pytest.approx(merge.total, abs=rounding)
    for vote, reason in zip(merge.votes, shown["reasons"], strict=False):
        links = bool(vote.linked) or vote.links
        assert reason.startswith("links") == links
        assert reason.startswith("keeps") == (vote.has_left and vote.has_right and not links)
    for mention, cells in shown["rows"]:
        for system, cell in zip(trace.systems, cells, strict=False):
            found = [
                n for n, e in enumerate(system, 1) if set(e) & set(trace.mentions[mention:][:1])
            ]
            assert cell[1:] == "".join(map(str, found)) or (not found and "≈" in cell)
    if key is not None:
        expected = 100 * mela(key, trace.partition(step), trace.settings.singletons)
        assert number(shown["score"][0]) == pytest.approx(expected, abs=0.051)
