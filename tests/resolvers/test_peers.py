"""The three resolvers that the dashboard opens on."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefviz
from corefviz.app.merge.messages import merge_menu
from corefviz.app.selection import Merging, demo_collections, demo_selection
from corefviz.datasets.demo import demo_texts, unequal_demo
from corefviz.resolvers.peers import Peers

SHIPPED = Peers.shipped()


def test_the_shipped_weights_are_those_that_the_training_texts_give():
    fitted = Peers.fit(demo_texts("train"))
    assert fitted.brackets == SHIPPED.brackets
    assert fitted.mentions.weights == pytest.approx(SHIPPED.mentions.weights, abs=1e-5)
    for part in ("spans", "entities"):
        new, old = (getattr(peers, part).weights for peers in (fitted, SHIPPED))
        # Another processor may round a weight the other way, and the smallest are left out.
        gaps = [abs(new.get(name, 0) - old.get(name, 0)) for name in {*new, *old}]
        assert max(gaps) < 0.031
        assert sum(gaps) < 0.1


def test_they_see_no_annotation():
    demo = corefviz.demo()
    bare = replace(demo.key, documents=[d.with_entities([]) for d in demo.key.documents[:2]])
    assert [c.documents for c in SHIPPED.run(bare)] == [c.documents[:2] for c in demo.systems]


def test_they_are_peers_and_equal_votes_beat_the_best():
    demo = corefviz.demo()
    scores = corefviz.score(demo.key, [*demo.systems, corefviz.merge(demo.systems, method="paper")])
    *alone, together = scores["f1"].xs("mela", level="metric")
    assert 0.75 < min(alone) <= max(alone) < min(alone) + 0.02
    assert together > max(alone) + 0.01


def test_the_first_screen_waits_for_one_text_and_shows_what_all_would():
    merging = Merging(tuple(demo_collections()), demo_selection())
    trace = merging.trace()
    merge_menu(merging)
    assert not any("alignment" in vars(collection) for collection in merging.collections)
    systems, first = corefviz.demo().systems, demo_texts("test").documents[0].label
    assert trace == corefviz.trace(systems, document=first, method="paper")
    auto = replace(merging, selection=merging.selection.changed(settings={"method": "auto"}))
    assert auto.trace() == corefviz.trace(systems, document=first, method="auto")


def test_the_caption_of_the_unequal_resolvers_is_true():
    demo = unequal_demo()

    def mela(system):
        return corefviz.score(demo.key, system)["f1"].xs("mela", level="metric").item()

    equal, auto, learned = (
        mela(corefviz.merge(demo.systems, key=demo.key, method=method))
        for method in ("paper", "auto", "learned")
    )
    assert max(equal, auto) < mela(demo.systems[3]) <= learned


WORDS = ["", *"\"“”,.:'", "'s", "I", "you", "it", "her", "Ann", "the", "of", "said", "dog"]


@given(st.lists(st.sampled_from(WORDS), max_size=12), st.sets(st.integers(0, 11)))
def test_any_words_give_mentions_within_sentences(words, starts):
    text = corefviz.Document("noise", words, sentence_starts=[s for s in starts if s < len(words)])
    for (output,) in SHIPPED.run(corefviz.Corpus("noise", [text])):
        for start, end in output.mentions:
            assert any(start in sentence and end in sentence for sentence in text.sentences)
