"""The metric explainer says what the scorer says, and its morals are true."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefviz
from corefviz.datasets import metric_examples
from corefviz.ensemble.methods.paper import trace_merges
from corefviz.ensemble.settings import MergeSettings
from corefviz.metrics.explanation import explain
from corefviz.metrics.scores import MELA_PARTS, count_document, score_corpus
from corefviz.model import SINGLETON_POLICIES
from corefviz.web.teach.metric_lesson import explained as draw
from tests.app.data_client import DataClient
from tests.partitions import letters, partitions


def test_the_worked_example_of_pradhan_et_al_2014():
    explained = explain(letters("abc defg"), letters("ab cd fghi"))
    assert [account.terms["muc"] for account in explained.key] == [(1, 2), (1, 3)]
    assert [[piece.shared for piece in a.pieces] for a in explained.key] == [[2, 1], [1, 0, 2]]
    assert [account.mate for account in explained.response] == [0, None, 1]
    assert explained.counts("bcub") == pytest.approx((35 / 12, 7, 4, 8))
    assert explained.counts("ceafe") == pytest.approx((1.3, 2, 1.3, 3))


@given(partitions(2, 2, 14), st.sampled_from(SINGLETON_POLICIES))
def test_the_terms_add_up_to_the_scorers_counts(pair, singletons):
    explained = explain(*pair, singletons)
    for metric, counts in count_document(*pair, singletons, MELA_PARTS).items():
        assert explained.counts(metric) == pytest.approx(counts, abs=1e-12)
    mela = score_corpus([pair], singletons)["mela"].f1
    assert explained.scores()["mela"].f1 == pytest.approx(mela, abs=1e-12)
    for number, account in enumerate(explained.key):
        if account.mate is not None:
            mate = explained.response[account.mate]
            [shared] = [piece.shared for piece in account.pieces if piece.other == account.mate]
            assert mate.mate == number
            assert account.terms["ceafe"].earned == 2 * shared / (account.size + mate.size)


@given(partitions(2, 2, 7))
def test_with_twins_a_step_changes_the_score_as_a_fresh_vote_says(systems):
    trace = trace_merges(systems, ["a", "b"], MergeSettings(method="paper", votes="fresh"))
    for step, merge in enumerate(trace.merges):
        for system, vote in zip(systems, merge.votes, strict=True):
            before, after = (
                explain(system, trace.partition(made), twins=True).scores()["mela"].f1
                for made in (step, step + 1)
            )
            assert after - before == pytest.approx(vote.change, abs=1e-9)


def test_a_long_document_is_drawn_around_the_merge_and_summed_whole(data):
    folder = data / "gum-systems" / "dev"
    key = corefviz.read(folder / "key.conll").documents[0]
    trace = corefviz.trace([folder / "xrenner.conll", folder / "corefgraph.conll"], method="paper")
    spans = sorted({*key.mentions, *trace.mentions})
    assert len(spans) > 200
    for step in range(0, len(trace.merges), 5):
        merge, response = trace.merges[step], trace.partition(step + 1)
        focus = [spans.index(merge.left), spans.index(merge.right)]
        explained = explain(key.entities, response)
        told = draw(explained, explained, spans, focus)
        counts = count_document(key.entities, response)
        assert set(focus) <= {row.mention for row in told.response.entities[0].rows}
        for side, half in ((told.key, slice(2)), (told.response, slice(2, 4))):
            assert sum(len(entity.rows) for entity in side.entities) < 25
            for metric in MELA_PARTS:
                terms = [side.rest[metric], *(entity.terms[metric] for entity in side.entities)]
                sums = tuple(map(sum, zip(*terms, strict=True)))
                assert sums == pytest.approx(counts[metric][half])
            for entity in side.entities:
                rows, size = entity.rows, entity.size
                credits = (
                    r.count * r.shared / size if r.credit is None else r.credit for r in rows
                )
                assert sum(row.count for row in rows) == size
                assert sum(credits) == pytest.approx(entity.terms["bcub"].earned)


def step_groups(trace, made, removed=()):
    """As the page sends them."""
    firsts = list(range(trace["foundCount"]))
    for merge in trace["merges"][:made]:
        firsts[merge["right"]] = merge["left"]
    for mention in range(len(firsts)):
        firsts[mention] = firsts[firsts[mention]]
    groups = [-1 if mention in removed else first for mention, first in enumerate(firsts)]
    return groups + [-1] * (len(trace["mentions"]) - len(groups))


@pytest.fixture(scope="module")
def first_of_gum(data):
    names = "key", "xrenner", "corefgraph", "cort-multigraph"
    files = (corefviz.read(data / "gum-systems" / "test" / f"{name}.conll") for name in names)
    key, *systems = (corefviz.Corpus(each.name, each.documents[:1]) for each in files)
    return DataClient(systems, key=key, method="paper")


@pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")
@pytest.mark.parametrize("singletons", SINGLETON_POLICIES)
@pytest.mark.parametrize(
    ("match", "mentions"), [("exact", "all"), ("head", "all"), ("partial", "all"), ("head", "key")]
)
def test_a_step_has_the_merge_tabs_score(first_of_gum, match, mentions, singletons):
    settings = {"match": match, "mentions": mentions, "singletons": singletons}
    trace = first_of_gum.choose(settings=settings)["trace"]
    cut, stages = max(trace["cleanUps"].items(), key=lambda each: int(each[0]))
    removed = {mention for stage in stages for mention, _ in stage["removals"]}
    steps = [(step_groups(trace, made), score) for made, score in trace["gold"]["curve"][::40]]
    steps.append((step_groups(trace, int(cut), removed), stages[-1]["score"]))
    for (before, earlier), (now, score) in pairwise(steps):
        question = {"now": now, "before": before, "singletons": singletons, "focus": []}
        told = first_of_gum.ask("Teach", "explainStep", **question)
        mela = told["explained"]["scores"]["mela"]
        assert (mela["f1"], mela["change"]) == pytest.approx((score, score - earlier))
        for entity in told["explained"]["key"]["entities"]:
            assert len({told["key"][row["mention"]] for row in entity["rows"]}) == 1
            assert all(now[row["mention"]] >= 0 for row in entity["rows"] if row["shared"])


CLAIMS = {
    "honest": lambda now, _: len({round(now[metric]) for metric in MELA_PARTS}) == 3,
    "lump": lambda now, was: now["muc"] > was["muc"] and now["ceafe"] < was["ceafe"] / 2,
    "apart": lambda now, _: (now["bcub precision"], now["muc"]) == (100, 0) and now["bcub"] > 50,
    "timid": lambda now, was: now["mela"] > was["mela"],
    "padded": lambda now, was: (
        now["muc"] == was["muc"] and now["ceafe"] > was["ceafe"] and now["mela"] > was["mela"]
    ),
    "blunder": lambda now, was: now["muc"] == was["muc"] and now["bcub"] < was["bcub"] - 10,
    "perfect": lambda now, _: set(now.values()) == {100},
}


@pytest.mark.parametrize("name", metric_examples.PRESETS)
def test_each_moral_is_true(name):
    preset = metric_examples.PRESETS[name]
    kite = metric_examples.passage(), metric_examples.KEY
    now, was = (metric_examples.points(each, *kite) for each in (preset.response, preset.rival))
    assert CLAIMS[name](now, was)
    assert any(
        f"{now[metric]:.1f}" in metric_examples.moral(preset, *kite)
        for metric in (*MELA_PARTS, "mela")
    )


def test_the_timid_response_only_leaves_out_the_three_slips():
    timid = metric_examples.PRESETS["timid"]
    slips = [ours != gold for ours, gold in zip(timid.rival, metric_examples.KEY, strict=True)]
    assert sum(slips) == 3
    kept = ("-" if slip else mark for slip, mark in zip(slips, timid.rival, strict=True))
    assert timid.response == "".join(kept)
