"""The default method: what holds for any outputs, and how it does on real ones."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corefviz
from benchmarks import families
from benchmarks.imitations import changed, random_system
from benchmarks.inputs import BOOKS
from benchmarks.real_sets import main_characters, score
from corefviz import Corpus, Document
from corefviz.datasets.demo import unequal_demo
from corefviz.model import entity_numbers, make_partition
from tests.partitions import letters, partitions

pytestmark = pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")

WORDS = st.lists(
    st.sampled_from(["he", "she", "Darcy", "Jane", "the", "harbour", ",", ""]),
    min_size=18,
    max_size=18,
)
fewer = settings(max_examples=settings().max_examples // 2)


def corpora(words, *documents):
    """Each document is a list of the systems' outputs, with None where a system lacks it."""
    return [
        Corpus(
            f"s{k}",
            [Document(f"d{n}", [*words, str(n)], o) for n, o in enumerate(own) if o is not None],
        )
        for k, own in enumerate(zip(*documents, strict=True))
    ]


def merged(systems, **settings):
    return {document.label: document.entities for document in corefviz.merge(systems, **settings)}


@pytest.fixture(scope="module")
def systems():
    return list(unequal_demo().systems)


@given(partitions(2, 5, most_mentions=16), WORDS)
def test_what_every_system_says_survives(outputs, words):
    result = entity_numbers(merged(corpora(words, outputs))["d0"])
    numbers = list(map(entity_numbers, outputs))
    common = set(numbers[0]).intersection(*numbers)
    assert common <= result.keys()
    for one in common:
        for other in common:
            if len(verdicts := {own[one] == own[other] for own in numbers}) == 1:
                assert {result[one] == result[other]} == verdicts


def test_a_chain_of_majorities_does_not_join_what_all_keep_apart():
    """Most systems link each letter to most others, but all three part a from h."""
    outputs = [letters("abcdefg h"), letters("a bcdefgh"), letters("abcd efgh")]
    [entity] = (e for e in merged(corpora(["it"] * 8, outputs))["d0"] if (0, 0) in e)
    assert (7, 7) not in entity
    assert len(entity) > 1


@fewer
@given(partitions(1, 1, most_mentions=16), st.integers(2, 4), WORDS)
def test_identical_inputs_come_out_unchanged(outputs, count, words):
    assert merged(corpora(words, outputs * count))["d0"] == outputs[0]


@fewer
@given(partitions(2, 6, most_mentions=16), WORDS, st.randoms(use_true_random=True))
def test_the_order_and_the_names_of_the_systems_do_not_matter(outputs, words, random):
    shuffled = random.sample(outputs, len(outputs))
    assert merged(corpora(words, shuffled)) == merged(corpora(words, outputs))


@fewer
@given(partitions(4, 4), partitions(3, 3), WORDS)
def test_a_system_that_lacks_a_document_has_no_say_in_it_and_is_not_judged_by_it(
    shared, rest, words
):
    result = merged(everyone := corpora(words, shared, [*rest, None]))
    assert result["d1"] == merged(everyone[:3])["d1"]
    assert result["d0"] == merged(corpora(words, shared))["d0"]


@fewer
@given(partitions(2, 5, most_mentions=16), WORDS)
def test_every_vote_has_the_sign_of_what_its_system_says(outputs, words):
    trace = corefviz.trace(systems := corpora(words, outputs))
    assert trace.outcome().entities == merged(systems)["d0"]
    entities = trace.system_entities()
    for step, merge in enumerate(trace.merges):
        assert merge.total == pytest.approx(
            sum(v.value for v in merge.votes) + merge.prior, abs=1e-8
        )
        left, right = trace.merged_entities(step)
        for vote, own, trust in zip(merge.votes, entities, trace.trust, strict=True):
            pairs = [own[a] == own[b] for a in left for b in right if a in own and b in own]
            assert (vote.linked, vote.parted) == (pairs.count(True), pairs.count(False))
            assert abs(vote.value) <= trust.link + 1e-9
            if pairs and len(set(pairs)) == 1:
                assert vote.value > 0 if pairs[0] else vote.value < 0
            assert pairs or vote.value <= 0


@fewer
@given(st.integers(1, 4), st.integers(1, 4), st.sampled_from(["", "he", "harbour"]))
def test_where_all_have_both_mentions_it_is_a_plain_vote(linking, parting, word):
    outputs = [letters("ab")] * linking + [letters("a b")] * parting
    expected = letters("ab" if linking >= parting else "a b")
    assert merged(corpora([word] * 2, outputs))["d0"] == expected


def test_the_words_vote_for_the_systems_that_lack_a_mention():
    outputs = [letters("ab c d e f"), letters("gh"), letters("gh"), letters("gh")]
    outputs = [
        make_partition([*own, *(((n, n), (n + 1, n + 1)) for n in range(8, 60, 2))]) if k else own
        for k, own in enumerate(outputs)
    ]

    def is_linked(*words):
        return letters("ab")[0] in merged(corpora([*words, *["it"] * 60], outputs))["d0"]

    assert is_linked("harbour", "harbour")
    assert not is_linked("harbour", "lighthouse")


def test_of_two_boundaries_only_one_stays():
    words = ["the", "old", "boat", "sank", "and", "it", "rotted"]
    whole, part = (make_partition([[span, (5, 5)]]) for span in ((0, 2), (1, 2)))
    assert merged(corpora(words, [part, whole]))["d0"] == whole
    assert merged(corpora(words, [part, part, whole]))["d0"] == part


def test_a_key_and_the_order_of_the_documents_change_nothing(systems):
    turned = [Corpus(system.name, system.documents[::-1]) for system in systems[::-1]]
    assert merged(turned, key=unequal_demo().key) == merged(systems)


def test_copies_noise_and_silence_change_nothing(systems):
    random = np.random.default_rng(0)
    added = [
        Corpus("twin", systems[0].documents),
        changed(systems[1], "random", lambda d: random_system(d.mentions, random)),
        changed(systems[1], "empty", lambda _: []),
    ]
    assert merged([*systems, *added]) == merged(systems)


def test_it_needs_no_words(systems):
    spans = [{d.label: d.entities for d in system} for system in systems]
    scores = corefviz.score(unequal_demo().key, [corefviz.merge(spans), *systems])["f1"].unstack()
    assert scores["mela"]["ensemble"] > scores["mela"].drop("ensemble").median()


def test_the_weights_are_a_table_of_named_features(systems):
    prior = corefviz.weights(systems).set_index(["decision", "system", "feature"])["weight"]
    fitted = corefviz.weights(systems, key=unequal_demo().key).set_index(prior.index.names)[
        "weight"
    ]
    assert prior["join", :, "links them"].nunique() == 1
    assert fitted["join", :, "links them"].idxmax() == "mention-ranker"
    assert prior["join", "", "other names"] < 0 < prior["join", "", "the same words"]


def test_it_reaches_its_targets_on_the_real_ensembles(data):
    scores = {}
    for name in families.SETS:
        systems, key = families.files(name)
        systems, key = list(map(corefviz.read, systems)), corefviz.read(key)
        scores[name], *others = (
            score(key, corefviz.merge(systems, method=m)) for m in ("auto", "paper", "majority")
        )
        assert scores[name] >= max(others) - 1.5, name
    assert families.mean_of_families(scores) >= 70
    assert scores["gum/test"] >= 61


def test_workers_with_a_few_passages_each_merge_as_their_slots_do(data):
    by_worker, by_slot = (families.files(name)[0] for name in ("crowd/by-worker", "crowd"))
    assert merged(by_worker) == merged(by_slot)


def test_it_keeps_the_characters_of_a_novel_apart(data):
    novel = max(corefviz.merge(BOOKS), key=lambda document: len(document.words))
    assert main_characters(novel) == 10


def test_it_writes_singletons_only_if_a_system_does(data):
    def singletons(systems):
        return sum(len(e) == 1 for entities in merged(systems).values() for e in entities)

    systems, _ = families.files("gum/test")
    assert singletons(systems[1:]) < 0.1 * singletons(systems)


def test_pronouns_do_not_outvote_nine_systems_of_ten():
    apart, joined = letters("abcdefgh ijklmnop"), letters("abcdefghijklmnop")
    assert merged(corpora(["he"] * 16, [*[apart] * 9, joined]))["d0"] == apart
