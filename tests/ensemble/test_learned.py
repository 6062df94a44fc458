"""The learned ensemble: what it learns, and what it may not see."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corefviz
from benchmarks.imitations import random_system
from benchmarks.inputs import first_tokens
from benchmarks.real_sets import learned_from_dev
from corefviz import Corpus, Document
from corefviz.api.sources import load_ensemble
from corefviz.cli.main import main
from corefviz.datasets.demo import unequal_demo
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.settings import MergeSettings
from corefviz.model import make_partition
from tests.partitions import partitions

pytestmark = pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")


def learned(systems, key, **settings):
    return corefviz.merge(systems, key=key, method="learned", **settings)


def entities(corpus):
    return {document.label: document.entities for document in corpus}


def mela(key, system, **settings):
    return corefviz.score(key, system, **settings)["f1"].unstack()["mela"].max()


def changed(corpus, name, change):
    return Corpus(name, [d.with_entities(make_partition(change(d))) for d in corpus])


@pytest.fixture(scope="module")
def demo():
    return unequal_demo()


@pytest.fixture(scope="module")
def merged(demo):
    return learned(demo.systems, demo.key)


def test_no_document_depends_on_its_own_gold_but_the_others_do(demo):
    def merges(key, document):
        return corefviz.trace(demo.systems, key=key, method="learned", document=document).merges

    spoilt, other = list(demo.key)[:2]
    lump = spoilt.with_entities(make_partition([spoilt.mentions[::2]]))
    key = Corpus("key", [lump if document is spoilt else document for document in demo.key])
    assert merges(key, spoilt.label) == merges(demo.key, spoilt.label)
    assert merges(key, other.label) != merges(demo.key, other.label)


def test_it_beats_the_best_system_where_equal_votes_lose(demo, merged):
    best = mela(demo.key, demo.systems)
    assert (
        mela(demo.key, corefviz.merge(demo.systems, method="paper")) < best < mela(demo.key, merged)
    )


@pytest.mark.parametrize(("singletons", "target"), [("keep", 62.5), ("drop", 53.2)])
def test_fitted_on_dev_it_reaches_its_target_on_real_systems(data, singletons, target):
    assert learned_from_dev(singletons) >= target


def test_the_trace_adds_up_and_trusts_the_better_systems(demo, merged):
    trace = corefviz.trace(demo.systems, key=demo.key, method="learned")
    assert trace.outcome().entities == merged.documents[0].entities
    for merge in trace.merges:
        assert sum(vote.value for vote in merge.votes) + merge.prior == pytest.approx(merge.total)
    assert max(trace.trust, key=lambda trust: trust.link) is trace.trust[-1]


def test_the_order_of_systems_and_documents_changes_nothing(demo, merged):
    systems = [Corpus(system.name, system.documents[::-1]) for system in demo.systems[::-1]]
    assert entities(learned(systems, Corpus("key", demo.key.documents[::-1]))) == entities(merged)


def test_copies_and_useless_systems_change_nothing(demo, merged):
    random = np.random.default_rng(0)
    added = [
        *[demo.systems[0]] * 3,
        changed(demo.systems[1], "random", lambda d: random_system(d.mentions, random)),
        changed(demo.systems[1], "alone", lambda d: [[span] for span in d.mentions]),
    ]
    assert entities(learned([*demo.systems, *added], demo.key)) == entities(merged)


@pytest.mark.parametrize("singletons", ["keep", "drop"])
def test_a_system_that_cannot_be_bettered_is_copied(demo, singletons):
    result = learned([demo.systems[0], demo.key], demo.key, singletons=singletons)
    assert mela(demo.key, result, singletons=singletons) == 1


def test_it_takes_mentions_from_one_system_and_links_from_another(demo):
    """The linker is a word too long in every other mention, and the finder links nothing."""

    def too_long(document):
        gold, end = set(document.mentions), len(document.words) - 1
        return [
            [(a, b + 1) if a % 2 and b < end and (a, b + 1) not in gold else (a, b) for a, b in e]
            for e in document.entities
        ]

    finder = changed(demo.key, "finder", lambda document: [[m] for m in document.mentions])
    linker = changed(demo.key, "linker", too_long)
    assert mela(demo.key, [finder, linker]) < 0.6
    assert mela(demo.key, learned([finder, linker], demo.key)) > 0.93
    removals = corefviz.trace([finder, linker], key=demo.key, method="learned").outcome().removals
    assert any(r.rule == "variant" and r.kept_instead[1] == r.mention[1] - 1 for r in removals)


def test_a_document_that_the_best_system_lacks_goes_to_the_others(demo):
    *others, best = demo.systems
    lost = best.documents[0].label
    systems = [*others, Corpus(best.name, best.documents[1:])]
    trace = corefviz.trace(systems, key=demo.key, method="learned", document=lost)
    assert {merge.votes[-1].value for merge in trace.merges} == {0}
    result = Corpus("result", [demo.key[lost].with_entities(trace.outcome().entities)])
    key = Corpus("key", [demo.key[lost]])
    assert mela(key, result) > mela(key, Corpus("first", [others[0][lost]]))


def test_documents_that_a_system_lacks_do_not_count_against_it(demo):
    perfect = Corpus("perfect", demo.key.documents[:4])
    result = learned([*demo.systems[:2], perfect], demo.key)
    assert entities(perfect).items() <= entities(result).items()


@settings(max_examples=settings().max_examples // 4)
@given(
    st.lists(partitions(3, 3), min_size=1, max_size=3),
    st.sampled_from(["keep", "drop"]),
    st.sampled_from(["auto", "learned"]),
)
def test_any_spans_give_a_partition_of_the_systems_mentions(documents, singletons, method):
    key, *systems = (dict(zip("abc", each, strict=False)) for each in zip(*documents, strict=True))
    alignment = load_ensemble(systems, key)
    ensemble = Ensemble(alignment, MergeSettings(method=method, singletons=singletons))
    for document in alignment.documents:
        outcome = ensemble.outcome(document)
        assert outcome == ensemble.trace(document).outcome()
        kept = [span for entity in outcome.entities for span in entity]
        removed = [removal.mention for removal in outcome.removals]
        assert sorted(kept + removed) == sorted({m for s in document.systems for e in s for m in e})


def as_one_document(corpus):
    words, groups = [], []
    for d in corpus:
        groups += [[(a + len(words), b + len(words)) for a, b in entity] for entity in d.entities]
        words += d.words
    return Corpus(corpus.name, [Document("novel", words, groups)])


def test_one_long_document_is_a_key_whose_thirds_teach_each_other(demo):
    key, *systems = map(as_one_document, (demo.key, *demo.systems))
    merged = learned(systems, key)
    assert mela(key, merged) > mela(key, corefviz.merge(systems, method="auto"))

    def early(corpus):
        return first_tokens([corpus["novel"].entities], len(key["novel"].words) // 4)[0]

    spoilt = changed(
        key, "key", lambda d: [[m for m in e if m[0] % 2 or m[0] > 400] for e in d.entities]
    )
    after = learned(systems, spoilt)
    assert after != merged
    assert [e for e in early(after) if len(e) > 1] == [e for e in early(merged) if len(e) > 1]


def test_it_is_refused_without_a_key(tmp_path, capsys, demo):
    paths = [str(tmp_path / f"{number}.conll") for number in range(3)]
    for system, path in zip(demo.systems, paths[:2], strict=False):
        corefviz.write(system, path)
    assert main(["merge", *paths[:2], "--method", "learned", "-o", paths[2]]) == 1
    assert "needs a key, from which it learns" in capsys.readouterr().err
    assert len(list(tmp_path.iterdir())) == 2


def test_a_third_is_not_judged_by_the_scheme_of_its_own_gold():
    """The last third has nearly all the singletons, so only its gold can show them unwanted."""
    pairs = [[(n, n), (n + 1, n + 1)] for n in range(0, 200, 8)]
    lone = [[(n, n)] for n in range(220, 300)]
    text = Document("text", ["w"] * 300, [*pairs, *lone])
    systems = [Corpus(name, [text]) for name in "ab"]
    assert learned(systems, Corpus("key", [text.with_entities(pairs)]))["text"] == text


def test_a_followed_system_that_lacks_a_document_has_no_say_in_it():
    main, extras = [(n, n) for n in range(30)], [[(n, n), (n + 1, n + 1)] for n in range(30, 90, 2)]
    wanted = Document("keyed", ["w"] * 90, [main])
    halves = [[(n, n) for n in range(start, start + 6)] for start in (0, 6)]
    others = [wanted.with_entities([main, *extras])]
    new = Document("new", ["he"] * 12, halves)
    systems = [
        Corpus("lead", [wanted]),
        *(Corpus(name, [*others, new]) for name in "ab"),
        Corpus("c", [*others, new.with_entities([halves[0] + halves[1]])]),
    ]
    trace = corefviz.trace(systems, key=Corpus("key", [wanted]), method="learned", document="new")
    assert sum(trust.link for trust in trace.trust) > 2
