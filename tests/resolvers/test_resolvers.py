import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import RidgeClassifier
from sklearn.naive_bayes import BernoulliNB

import corefviz
from corefviz.formats.files.corpora import read_corpus
from corefviz.formats.filetypes.markup import parse_markup
from corefviz.formats.parsing.format import InputFile
from corefviz.formats.parsing.mentions import Repairs
from corefviz.metrics.scores import score_corpus
from corefviz.model import CorefError, Corpus, Document
from corefviz.resolvers.features.attributes import describe_mentions
from corefviz.resolvers.features.rows import (
    ANAPHOR_KIND_COLUMN,
    FEATURE_LEVELS,
    find_candidates,
    link_features,
    training_examples,
)
from corefviz.resolvers.finders.phrases import find_chunks, find_phrases
from corefviz.resolvers.linkers.mention_ranker import MentionRanker
from corefviz.resolvers.linkers.pair_model import PairModel
from corefviz.resolvers.linkers.rules import resolve_by_sieves, resolve_by_string_match
from corefviz.resolvers.links import best_first, candidate_links
from corefviz.resolvers.unequal import run_resolvers

DOCUMENTS = read_corpus(Path(corefviz.__file__).parent / "datasets/texts/train").documents
TRAIN = Corpus("train", DOCUMENTS[:12])
HELD_OUT = Corpus("held-out", DOCUMENTS[12:])


def marked(text):
    (document,) = parse_markup(InputFile(text, "example", Repairs("example")))
    return document


def regrouped(corpus, grouping):
    return replace(corpus, documents=[d.with_entities(grouping(d.mentions)) for d in corpus])


@pytest.fixture(scope="module")
def outputs():
    return run_resolvers(TRAIN, HELD_OUT)


@pytest.fixture(
    scope="module", params=[lambda e: PairModel.from_examples(e, "tree"), MentionRanker.fit]
)
def learned(request):
    return request.param(training_examples(TRAIN))


@pytest.mark.parametrize(
    "text",
    [
        "[Mary Lee|m] bought [a red kite|k]. [Lee|m] likes [the kite|k].",
        "[The boy|b] met [two girls|g]. [They|g] took [[his|b] hat].",
        "[I|i] saw [the roof] of [the barn|b]. [It|b] frightened [me|i].",
    ],
)
def test_string_match_examples(text):
    document = marked(text)
    assert resolve_by_string_match(document) == document.entities


@pytest.mark.parametrize(
    "text",
    [
        "[Ann|a]: [I|a] trust [you|b].\n[Bob|b]: [You|a] flatter [me|b].",
        "[Mary|m] met [John|j]. “[I|j] am late,” [he|j] said. [She|m] laughed.",
        "[Ms. Lee|l], [the mayor|l], spoke. [The mayor|l] thanked [Mr. Lee].",
        "[Ann Lee|a] arrived. Then [Ann|a] left.",
        "[A red car|r] stopped. [The blue car] passed [the red car|r].",
        "[John|j] met [Peter|p]. [He|j] thanked [him|p].",
        "It rained on [the roof of [[the farmer's|f] barn]]. [He|f] sighed.",
    ],
)
def test_rule_sieve_examples(text):
    document = marked(text)
    assert resolve_by_sieves(document) == document.entities


def test_learned_example(learned):
    document = marked(
        "[Mary Lee|m] bought [a kite|k]. [She|m] flew [the kite|k]. "
        "[Two boys|b] said that [they|b] liked [it|k]."
    )
    assert learned.resolve(find_candidates(document)) == document.entities


@pytest.mark.parametrize("classifier", [BernoulliNB(), RidgeClassifier()])
def test_pair_model_takes_any_classifier(classifier):
    model = PairModel.from_examples(training_examples(TRAIN), classifier)
    entities = model.resolve(find_candidates(DOCUMENTS[-1]))
    assert 1 < len(entities) < len(DOCUMENTS[-1].mentions)


def test_finders_differ_in_boundaries():
    document = marked("The roof of the barn hit the farmer's dog.")
    chunks, phrases = (
        {document.text(span) for span in find(document)} for find in (find_chunks, find_phrases)
    )
    assert chunks == {"The roof", "the barn", "the farmer"}
    assert phrases == {"The roof of the barn", "the barn", "the farmer 's", "the farmer 's dog"}


def test_links_stay_in_the_window():
    links = candidate_links(103)
    assert links.antecedent[links.anaphor == 102].tolist() == list(range(101, 1, -1))


def test_best_first_takes_the_best_link_and_the_nearest_of_equals():
    a, b, c, d = spans = [(at, at) for at in range(4)]
    scores = np.array([0.1, 0.6, 0.9, 0.2, 0.7, 0.7])
    assert best_first(spans, candidate_links(4), scores, 0.5) == ((a, c), (b, d))


def test_features_are_small_integers():
    document = DOCUMENTS[0]
    mentions = describe_mentions(document, document.mentions)
    features = link_features(mentions, candidate_links(len(mentions)))
    assert list(features)[ANAPHOR_KIND_COLUMN] == "anaphor_kind"
    assert max(column.max() for column in features.values()) < FEATURE_LEVELS


def test_four_different_outputs_that_resolve_unseen_texts(outputs):
    names = ["string-match", "rule-sieve", "pair-tree", "mention-ranker"]
    assert [output.name for output in outputs] == names
    assert len({output.documents for output in outputs}) == 4
    for output in outputs:
        pairs = [(key.entities, output[key.label].entities) for key in HELD_OUT]
        assert score_corpus(pairs, metrics=["mela"])["mela"].f1 > 0.6
    for output in outputs[2:]:
        assert [d.mentions for d in output] == [d.mentions for d in HELD_OUT]


def test_runs_repeat(outputs):
    assert run_resolvers(TRAIN, HELD_OUT) == outputs


@pytest.mark.parametrize("grouping", [lambda spans: [spans], lambda spans: zip(spans)])
def test_gold_grouping_changes_no_output(outputs, grouping):
    assert run_resolvers(TRAIN, regrouped(HELD_OUT, grouping)) == outputs


def test_own_mention_finders_need_no_annotation(outputs):
    assert run_resolvers(TRAIN, regrouped(HELD_OUT, lambda spans: []))[:2] == outputs[:2]


def test_degenerate_documents():
    texts = Corpus(
        "odd",
        (
            Document("empty", ()),
            Document("unmarked", ("Go", "!")),
            Document("one token", ("She",), [[(0, 0)]]),
            Document("wordless", ("",) * 4, [[(0, 1), (3, 3)]]),
        ),
    )
    outputs = run_resolvers(TRAIN, texts)
    for output in outputs:
        assert [d.entities for d in output][:3] == [(), (), (((0, 0),),)]
    assert [len(output["wordless"].mentions) for output in outputs] == [0, 0, 2, 2]


AWKWARD_WORDS = ["", *"\"“”,.:'", "'s", "I", "you", "it", "her", "Ann", "the", "of", "said", "dog"]


@given(st.lists(st.sampled_from(AWKWARD_WORDS), max_size=12), st.sets(st.integers(0, 11)))
def test_any_words_give_valid_documents(learned, words, starts):
    document = Document("noise", words, sentence_starts=[at for at in starts if at < len(words)])
    document.with_entities(resolve_by_string_match(document))
    found = document.with_entities(resolve_by_sieves(document))
    assert found.with_entities(learned.resolve(find_candidates(found))).mentions == found.mentions


def test_training_needs_links():
    with pytest.raises(CorefError, match="at least two mentions"):
        run_resolvers(Corpus("bare", (marked("[Ann] left."),)), HELD_OUT)


def test_import_leaves_scikit_learn_unloaded():
    code = "import sys, corefviz.resolvers.unequal; sys.exit('sklearn' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
