from dataclasses import replace

import pytest

import corefviz
from corefviz.datasets.demo import demo_texts, illustration, unequal_demo

KEY, SYSTEMS = illustration().key, illustration().systems


def with_extra_document(corpus):
    return replace(corpus, documents=[*corpus, replace(corpus.documents[0], name="extra")])


def test_every_public_name_exists():
    assert all(getattr(corefviz, name) for name in corefviz.__all__)


def test_scores_per_document_and_per_corpus():
    key = with_extra_document(KEY)
    with pytest.warns(corefviz.CorefWarning, match="document extra is missing"):
        each = corefviz.score(key, KEY, per_document=True)
    with pytest.warns(corefviz.CorefWarning):
        whole = corefviz.score(key, KEY)
    assert list(each.xs("muc", level="metric")["recall"]) == [1, 0]
    assert whole.loc[("key", "muc"), "recall"] == 0.5


def test_a_document_that_the_key_lacks_is_left_out_of_the_scores():
    with pytest.warns(corefviz.CorefWarning, match="extra is missing, so it is left out"):
        assert corefviz.score(KEY, with_extra_document(KEY))["f1"].eq(1).all()


def test_a_system_abstains_on_a_document_that_it_lacks():
    systems = [*map(with_extra_document, SYSTEMS[:2]), SYSTEMS[2]]
    with pytest.warns(corefviz.CorefWarning):
        merged = corefviz.merge(systems, method="paper")
    assert (
        merged["extra"].entities
        == corefviz.merge(SYSTEMS[:2], method="paper").documents[0].entities
    )


def test_a_document_that_only_one_system_has_keeps_its_mentions():
    with pytest.warns(corefviz.CorefWarning):
        merged = corefviz.merge([with_extra_document(SYSTEMS[0]), SYSTEMS[1]], method="paper")
    assert merged["extra"].entities == SYSTEMS[0].documents[0].entities


def test_different_words_at_equal_length_are_a_warning():
    [document] = KEY
    renamed = replace(KEY, documents=[replace(document, words=("Admiral", *document.words[1:]))])
    with pytest.warns(corefviz.CorefWarning, match="Admiral"):
        corefviz.score(KEY, renamed)


def test_systems_of_one_name_are_told_apart():
    systems = [replace(system, name="out", source=f"{system.name}/out.conll") for system in SYSTEMS]
    assert corefviz.trace(systems).system_names == ("careful/out", "eager/out", "hasty/out")


def test_an_unknown_document_or_setting_is_refused():
    with pytest.raises(corefviz.CorefError, match="no document named x; there are The last"):
        corefviz.trace(SYSTEMS, document="x")
    with pytest.raises(corefviz.CorefError, match="metric must be one of muc, bcub"):
        corefviz.merge(SYSTEMS, metric="blanc")


def test_the_merge_table_adds_up():
    table = corefviz.merge_table(SYSTEMS, key=KEY, method="paper")
    steps = table.groupby("step")
    assert list(steps["vote"].sum()) == [
        merge.total for merge in corefviz.trace(SYSTEMS, method="paper").merges
    ]
    assert set(table.query("made and gold == 'wrong'")["right"]) == {"It", "the harbour at dawn"}


def test_the_plot_shows_the_scores_and_names_as_text():
    systems = [replace(SYSTEMS[0], name="<b>$x$"), *SYSTEMS[1:]]
    lines = {line.name: line.y for line in corefviz.plot_scores(KEY, systems, method="paper").data}
    expected = 100 * corefviz.score(KEY, SYSTEMS[0]).loc[("careful", "mela"), "f1"]
    assert list(lines["&lt;b&gt;&#36;x&#36;"]) == [expected, expected]
    assert list(lines["after clean-up"]) == [100]
    assert len(lines["ensemble"]) == corefviz.trace(SYSTEMS, method="paper").outcome().merges + 1


def test_the_illustration_shows_every_rule():
    trace = corefviz.trace(SYSTEMS, method="paper")
    outcome = trace.outcome()
    ballots = {tuple(sorted(v.value for v in m.votes)) for m in trace.merges[: outcome.merges]}
    assert ballots >= {(2, 2, 2), (-1, 2, 2), (0, 2, 2)}
    assert outcome.stopped_by == "threshold"
    assert [removal.rule for removal in outcome.removals] == ["lone", "nested"]


def test_the_demo_shows_different_resolvers_on_texts_kept_from_training():
    demo, train = unequal_demo(), demo_texts("train")
    texts = [*train, *demo.key]
    assert len({document.words for document in texts}) == 24
    assert sum(word[0].isalnum() for document in texts for word in document.words) >= 7000
    assert len({system.documents for system in (demo.key, *demo.systems)}) == 5
