"""The reliability model against its description in docs/model.md."""

import re
from collections import Counter
from math import log, sqrt

import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize

import corefviz
from corefviz.annotation.review.reviewed_corpus import ReviewedSystems
from corefviz.api.sources import load_ensemble
from corefviz.reliability.fitting import examples_of, fit, labels_from_key
from corefviz.reliability.hyperparameters import DEFAULTS
from corefviz.reliability.voters import Evidence, Voters
from corefviz.reliability.weights import JOIN_CONTEXT, JOIN_VOTES, MENTION_CONTEXT, MENTION_VOTES
from tests.data import REPOSITORY
from tests.partitions import letters

PAGE = (REPOSITORY / "docs" / "model.md").read_text(encoding="utf-8")


def test_the_page_has_every_feature_and_the_value_of_every_hyperparameter():
    for name in (*MENTION_VOTES, *MENTION_CONTEXT, *JOIN_VOTES, *JOIN_CONTEXT):
        assert f"`{name}`" in PAGE
    rows = re.findall(r"^\| `(\w+)` \| (\S+) \|", PAGE.partition("## Hyperparameters")[2], re.M)
    values = {name: float(value.replace("−", "-").replace("on", "1")) for name, value in rows}
    assert values == vars(DEFAULTS)


def test_a_total_is_what_the_equations_give():
    words = ["Elizabeth", "she", "Elizabeth", "her", "Jane", "she", "Jane", "Elizabeth"]
    outputs = [letters("abcd efgh"), letters("abcdefgh"), letters("abcdefgh")]
    systems = [
        corefviz.Corpus(str(k), [corefviz.Document("d", words, o)]) for k, o in enumerate(outputs)
    ]

    def cosine(one, other):
        one, other = Counter(one), Counter(other)
        norms = (sum(n * n for n in own.values()) for own in (one, other))
        return sum(one[word] * other[word] for word in one) / sqrt(np.prod(list(norms)))

    short, names = cosine(["she", "her"], ["she"]), cosine("EE", "JJE")
    expected = {
        "the same short words": 1.75 * short / 3,
        "the same words": 1.75 * names**2 / 3,
        "other words": -0.5 * (1 - names**2) / 3,
        "other names": -(1 - names) * log(2),
    }
    *blocks, last = corefviz.trace(systems).merges
    assert [merge.total for merge in blocks] == [3] * 6
    assert [vote.value for vote in last.votes] == pytest.approx([-0.9, 1, 1])
    assert dict(last.terms) == pytest.approx(expected)
    assert last.total == pytest.approx(1.1 + sum(expected.values()))


@pytest.mark.parametrize(("lone", "chance"), [(4, 6 / 14), (40, 6 / 122)])
def test_lone_spans_are_believed_as_far_as_misses_explain_them(lone, chance):
    """Each system has a recall of 2/3, so of 27 mentions 8 have three finders, 12 two and 6 one."""
    finders = [*["abc"] * 8, *["ab", "ac", "bc"] * 4, *"abc" * lone]
    outputs = [tuple(((n, n),) for n, own in enumerate(finders) if k in own) for k in "abc"]
    voters = Voters((0, 1, 2), [Evidence([""] * len(finders), outputs, (0, 1, 2))], DEFAULTS)
    assert voters.overlooked[1:].tolist() == pytest.approx([chance, 0, 0])


def test_the_fit_follows_the_true_slopes_of_its_posterior(monkeypatch):
    demo, checked = corefviz.demo(), []
    committee = ReviewedSystems(alignment := load_ensemble(demo.systems, demo.key))
    examples = [
        examples_of(start, labels_from_key(start, document.key, range(40)), are_answers=True)
        for document in alignment.documents[:2]
        for start in [committee.outputs[document.labels[0]].start]
    ]

    def checking(loss, start, **options):
        point = np.random.default_rng(0).normal(size=len(start))
        numeric = approx_fprime(point, lambda parameters: loss(parameters)[0], 1e-6)
        checked.append((loss(point)[1], numeric))
        return minimize(loss, start, **options)

    monkeypatch.setattr("scipy.optimize.minimize", checking)
    model = fit(committee.prior, examples)
    [(slopes, numeric)] = checked
    assert slopes == pytest.approx(numeric, abs=1e-3)
    assert min(model.joins.votes.min(), model.mentions.votes.min()) > 0


def test_no_merge_has_a_better_runner_up():
    merges = corefviz.trace(corefviz.demo().systems).merges
    assert any(merge.runners_up for merge in merges)
    assert all(other.total <= merge.total for merge in merges for other in merge.runners_up)
