"""Guided review, simulated: what the answers change, and all that the key may do."""

import csv
from dataclasses import replace
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corefviz
from benchmarks.inputs import BOOKS
from benchmarks.real_sets import main_characters
from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer, Question, StoreEntry
from corefviz.annotation.review.changes import changes, large_entities_first
from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus, ReviewedSystems
from corefviz.annotation.review.reviewed_ensemble import reviewed_ensemble
from corefviz.annotation.review.simulation import simulate
from corefviz.annotation.review.strategies import STRATEGIES
from corefviz.api.sources import load_ensemble
from corefviz.cli.main import main
from corefviz.datasets.demo import unequal_demo
from corefviz.ensemble.settings import MergeSettings
from corefviz.formats.alignment import align
from corefviz.metrics.scores import score_corpus
from corefviz.model import (
    SINGLETON_POLICIES,
    Corpus,
    Document,
    apply_singleton_policy,
    entity_numbers,
    make_partition,
)
from corefviz.reliability.schemes import Scheme
from corefviz.reliability.spans import Words
from tests.partitions import partitions


@pytest.fixture(scope="module")
def alignment():
    demo = unequal_demo()
    whole = load_ensemble(demo.systems, demo.key)
    return replace(whole, documents=whole.documents[:4])


@pytest.fixture(scope="module")
def rounds(alignment):
    return list(simulate(alignment, 40, "disagreement"))


def answers_of(rounds):
    return [answer for each in rounds for _, answer in each.asked]


def mela(alignment, entities):
    pairs = ((d.key, entities[d.labels[0]]) for d in alignment.documents)
    return score_corpus(pairs, "keep", ["mela"])["mela"].f1


def rekeyed(alignment, change):
    return replace(
        alignment, documents=tuple(replace(d, key=change(d)) for d in alignment.documents)
    )


def test_it_starts_from_auto_and_gains_more_than_random_questions(alignment, rounds):
    labels = rounds[0].entities.keys()
    systems = [{d.labels[0]: d.copies[k] for d in alignment.documents} for k in range(4)]
    corpora = [
        corefviz.Corpus(n, s.values()) for n, s in zip(alignment.system_names, systems, strict=True)
    ]
    merged = corefviz.merge(corpora, method="auto")
    assert rounds[0].entities == {label: merged[label].entities for label in labels}
    *_, random = simulate(alignment, 40, "random")
    start, drawn, chosen = (
        mela(alignment, each.entities) for each in (rounds[0], random, rounds[-1])
    )
    assert max(start, drawn) < chosen


def test_the_key_reaches_the_ensemble_only_through_the_answers(alignment, rounds):
    asked = {
        (answer.question.document, span)
        for answer in answers_of(rounds)
        for span in (answer.question.mention, *answer.question.offered)
    }

    def without_the_rest(document):
        kept = ([m for m in e if (document.labels[0], m) in asked] for e in document.key)
        return make_partition(kept)

    other = rekeyed(alignment, without_the_rest)
    assert other.documents != alignment.documents
    assert list(simulate(other, 40, "disagreement")) == rounds


@pytest.mark.parametrize("seed", range(3))
def test_right_answers_never_swing_the_corpus_between_one_system_and_all(seed):
    demo = unequal_demo()
    scores = corefviz.simulate_review(demo.systems, demo.key, 80, seed=seed)[1]["mela"]
    assert (scores.cummax() - scores).max() < 0.01


def test_a_simulation_can_score_only_the_keys_mentions():
    key, more = [[(0, 0), (2, 2)]], [[(0, 0), (2, 2)], [(4, 4), (6, 6)]]
    whole, limited = (
        corefviz.simulate_review([more, more], key, 0, mentions=mentions)[1]["mela"][0]
        for mentions in ("all", "key")
    )
    assert whole < limited == 1


def test_a_few_answers_find_the_one_system_that_follows_the_scheme(alignment):
    odd = rekeyed(alignment, lambda document: document.systems[0])
    first, *_, last = simulate(odd, 40, "disagreement")
    assert mela(odd, first.entities) < 0.85 < 0.99 < mela(odd, last.entities)


@settings(max_examples=settings().max_examples // 4)
@given(partitions(4, 4), st.sampled_from(sorted(STRATEGIES)), st.sampled_from([0, 0.5]))
def test_every_answer_holds_and_none_is_asked_twice(outputs, strategy, error_rate):
    key, *systems = ({"text": output} for output in outputs)
    rounds = list(simulate(load_ensemble(systems, key), 15, strategy, error_rate=error_rate))
    answers, entity = answers_of(rounds), entity_numbers(rounds[-1].entities["text"])
    struck = {answer.chosen for answer in answers if answer.kind == "not a mention"}
    assert len({answer.question.mention for answer in answers}) == len(answers)
    assert struck.isdisjoint(entity)
    for answer in (answer for answer in answers if answer.kind == "links"):
        mention = answer.question.mention
        assert len(answer.question.offered) <= 5
        assert all(last < mention[0] for _, last in answer.question.offered)
        for span, corefers in answer.links:
            assert span in struck or (entity[mention] == entity.get(span)) == corefers


def any_answers(reviewed_systems, random):
    """Of every kind and at random, but for those that contradict the others."""
    log, spans = AnswerLog(), reviewed_systems.outputs["text"].spans
    for _ in range(random.randrange(12)):
        span = random.choice(spans)
        earlier = [each for each in spans if each < span]
        offered = tuple(random.sample(earlier, min(len(earlier), random.randrange(4))))
        question, chosen = Question("text", span, offered), offered[: random.randrange(3)]
        boundary = span[0], span[1] + random.randint(1, 2)
        answer = random.choice(
            [
                *[question.linking(chosen)] * 3,
                question.linking(chosen, boundary),
                Answer(question, "not a mention", random.choice([span, *offered])),
                Answer(question, "apart", rejected=offered[:1]),
                Answer(question, "skip"),
            ]
        )
        proposed = log.adding([StoreEntry("", answer)])
        log = log if proposed.contradiction else proposed
    return log


@settings(max_examples=settings().max_examples // 2)
@given(
    partitions(2, 4, most_mentions=20).filter(all),
    st.randoms(use_true_random=True),
    st.sampled_from(SINGLETON_POLICIES),
    st.sampled_from([None, Scheme(()), Scheme((), 3, 0)]),
)
def test_any_answers_hold_and_the_trace_ends_in_the_same_entities(
    outputs, random, singletons, scheme
):
    words = random.choices(["Napoleon", "Snowball", "he"], k=20)
    alignment = align([Corpus(str(k), [Document("text", words, o)]) for k, o in enumerate(outputs)])
    reviewed_systems, systems = ReviewedSystems(alignment), tuple(range(len(outputs)))
    log = any_answers(reviewed_systems, random)
    prior = reviewed_systems.prior if scheme is None else scheme.centre(reviewed_systems.prior)
    with patch("corefviz.annotation.review.reviewed_corpus.prior_given", return_value=prior):
        corpus = ReviewedCorpus(reviewed_systems, log)
        backwards = ReviewedCorpus(reviewed_systems, AnswerLog(log.entries[::-1]))
    known, entity = log.about("text"), corpus["text"].entity_of
    assert known.non_mentions.isdisjoint(entity)
    assert known.confirmed <= entity.keys()
    for (one, other), corefers in [*known.answered.items(), *known.inferred()]:
        assert (entity.get(one, -1) == entity.get(other)) == corefers
    ensemble = reviewed_ensemble(alignment, systems, corpus, MergeSettings(singletons=singletons))
    assert ensemble.outcome(alignment.documents[0]).entities == corpus.entities(singletons)["text"]
    trace = ensemble.trace(alignment.documents[0])
    assert trace.outcome() == ensemble.outcome(alignment.documents[0])
    for merge in (merge for merge in trace.merges if not merge.is_answered):
        assert merge.total == pytest.approx(
            sum(v.value for v in merge.votes) + merge.prior, abs=1e-8
        )
    assert backwards.entities(singletons) == corpus.entities(singletons)


@pytest.mark.parametrize("rival", [[], [[(0, 2)]]], ids=["lacked", "a singleton"])
def test_another_boundary_takes_over_the_links_of_the_span(rival):
    words = ["the", "old", "boat", "sank", "and", "it", "rotted"]
    linked = [[(1, 2), (5, 5)], *rival]
    outputs = [linked, linked, [*linked, [(3, 3)]], [[(0, 2)], [(1, 1)]]]
    alignment = align(
        [
            Corpus(str(k), [Document("text", words, make_partition(o))])
            for k, o in enumerate(outputs)
        ]
    )
    reviewed_systems = ReviewedSystems(alignment)
    assert ((1, 2), (5, 5)) in ReviewedCorpus(reviewed_systems, AnswerLog())["text"].entities
    log = AnswerLog.of([Question("text", (1, 2), ()).linking([], boundary=(0, 2))])
    assert ((0, 2), (5, 5)) in ReviewedCorpus(reviewed_systems, log)["text"].entities


def test_each_mention_of_the_smaller_part_counts_as_changed():
    a, b, c, d, e, f, g = ((n, n) for n in range(7))
    whole, parts = {"": ((a, b, c, d, e), (f,))}, {"": ((a, b), (c, d, e), (g,))}

    def told(before, after):
        return [(each.mention, each.kind, each.antecedent) for each in changes(before, after)]

    assert told(whole, parts) == [
        *((a, "unlinked", c), (b, "unlinked", c)),
        *((f, "removed", None), (g, "added", None)),
    ]
    assert told(parts, whole)[:2] == [(a, "linked", c), (b, "linked", c)]


def test_a_change_to_a_large_entity_comes_first_and_by_name():
    words = ["it", "It", *["he", "Darcy"] * 10, *["he", "Bingley"] * 3]
    it, darcy, bingley = (tuple((n, n) for n in range(*ends)) for ends in ((2,), (2, 22), (22, 28)))
    before, after = {"": (it, darcy, bingley)}, {"": (it[:1], it[1:], darcy + bingley)}

    def told(before, after):
        found = large_entities_first(changes(before, after), before, after, lambda _: Words(words))
        return [(words[c.mention[0]], c.count, c.kind, words[c.antecedent[0]]) for c in found]

    assert told(before, after) == [("Bingley", 6, "linked", "Darcy"), ("It", 1, "unlinked", "it")]
    assert told(after, before)[0] == ("Bingley", 6, "unlinked", "Darcy")


def test_right_answers_about_stray_pronouns_fuse_no_characters():
    """Every system gives Darcy some of Bingley's pronouns, and two take the men for one."""
    words = ["Darcy", "he", "Bingley", "he"] * 30
    darcy, bingley = ([(n, n) for n in range(120) if n % 4 in own] for own in ((0, 1), (2, 3)))
    strays = bingley[1:20:2]
    apart = make_partition([darcy + strays, set(bingley).difference(strays)])
    outputs = [apart, make_partition([darcy + bingley]), make_partition([darcy + bingley])]
    alignment = align([Corpus(str(k), [Document("text", words, o)]) for k, o in enumerate(outputs)])
    names = ((first - 1,) * 2 for first, _ in strays)
    answers = [Question("text", s, (n,)).linking([n]) for s, n in zip(strays, names, strict=True)]
    for count in range(len(answers) + 1):
        entity = ReviewedCorpus(ReviewedSystems(alignment), AnswerLog.of(answers[:count]))[
            "text"
        ].entity_of
        assert entity[darcy[0]] != entity[bingley[-2]]
    assert {entity[span] for span in bingley} == {entity[bingley[0]]}


def test_one_answer_about_two_names_joins_their_entities():
    words = ["Elizabeth", "she", "Lizzy", "she"] * 4
    output = make_partition([(n, n) for n in range(16) if n % 4 in own] for own in ((0, 1), (2, 3)))
    joined = make_partition([(n, n) for n in range(16)] for _ in "1")
    outputs = [output, output, joined]
    alignment = align([Corpus(str(k), [Document("text", words, o)]) for k, o in enumerate(outputs)])
    reviewed_systems, answer = (
        ReviewedSystems(alignment),
        Question("text", (6, 6), ((4, 4),)).linking([(4, 4)]),
    )
    assert ReviewedCorpus(reviewed_systems, AnswerLog())["text"].entities == output
    assert ReviewedCorpus(reviewed_systems, AnswerLog.of([answer]))["text"].entities == joined


def a_novel():
    """Five characters and thirty extras, who take turns. Each mention is one word."""
    names = [f"Character{n}" for n in range(5)] * 24 + [f"extra{n}" for n in range(30)] * 3
    words = Random(0).sample(names, len(names))
    everyone = {
        name: [(n, n) for n, w in enumerate(words) if w == name] for name in sorted({*names})
    }
    cast = list(everyone.values())[:5]
    outputs = {
        "key": cast,
        "selective": [cast[0] + cast[1], cast[2], cast[3], everyone["extra0"]],
        "full": everyone.values(),
        "gappy": [entity[1:] for entity in everyone.values()],
    }
    key, *systems = (
        Corpus(n, [Document("text", words, make_partition(o))]) for n, o in outputs.items()
    )
    return align(systems, key)


def test_it_follows_a_selective_system_and_splits_adds_and_drops_whole_entities():
    novel = a_novel()
    first, *_, last = simulate(novel, 50, "disagreement")
    assert len(first.entities["text"]) > 30
    assert last.entities["text"] == novel.documents[0].key


def test_it_does_not_follow_a_selective_system_if_all_entities_are_wanted():
    novel = rekeyed(a_novel(), lambda document: document.systems[1])
    assert all(len(each.entities["text"]) > 30 for each in simulate(novel, 50, "disagreement"))


def test_singletons_go_once_the_answers_show_that_they_are_not_wanted(alignment, rounds):
    def singletons(each):
        return sum(len(entity) == 1 for own in each.entities.values() for entity in own)

    linked = rekeyed(alignment, lambda document: apply_singleton_policy(document.key, "drop"))
    *_, last = simulate(linked, 60, "disagreement")
    assert 10 * singletons(last) < singletons(rounds[-1])


def test_the_command_writes_the_corpus_its_curve_and_its_questions(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    demo = unequal_demo()
    for name, corpus in zip("kabc", (demo.key, *demo.systems[1:]), strict=True):
        corefviz.write(corefviz.Corpus(name, corpus.documents[:2]), f"{name}.conll")
    command = ["review", "a.conll", "b.conll", "c.conll", "--key", "k.conll", "-o", "out.conll"]
    assert main([*command, "--simulate", "15", "--curves", "c.csv", "--questions", "q.csv"]) == 0
    curve, questions = (
        list(csv.DictReader(Path(n).read_text().splitlines())) for n in ("c.csv", "q.csv")
    )
    assert [row["answers"] for row in curve] == ["0", "10", "15"]
    written = corefviz.score("k.conll", "out.conll").loc[("out", "mela"), "f1"]
    assert float(curve[-1]["mela"]) == pytest.approx(written)
    assert len(questions) == 15
    for row in questions:
        assert demo.key[row["document"]].text((int(row["first"]), int(row["last"]))) == row["words"]
    assert main([*command, "--simulate", "5", "--curves", "out.conll"]) == 1
    assert "a file of its own" in capsys.readouterr().err


def test_refusing_minor_entities_fuses_no_characters_of_a_novel(data):
    books = load_ensemble(BOOKS, None)
    novel = max(books.documents, key=lambda document: len(document.text.words))
    reviewed_systems = ReviewedSystems(replace(books, documents=(novel,)))
    label, minor = novel.labels[0], reviewed_systems.schemes[0].omissions[:10]
    answers = [Answer(Question(label, e[0], ()), "not a mention", e[0]) for _, e in minor]
    corpus = ReviewedCorpus(reviewed_systems, AnswerLog.of(answers))
    assert reviewed_systems.names[corpus.model.lead] == "maverick-finetuned"
    assert main_characters(novel.text.with_entities(corpus[label].entities)) == 10
