"""Guided review, simulated: what the answers change, and all that the key may do."""

import csv
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corefviz
from corefviz.api.sources import load_ensemble
from corefviz.cli.main import main
from corefviz.metrics.scores import score_corpus
from corefviz.model import entity_numbers, make_partition
from corefviz.reviewing.simulation import simulate
from corefviz.reviewing.strategies import STRATEGIES
from tests.strategies import partitions


@pytest.fixture(scope="module")
def alignment():
    demo = corefviz.demo()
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
        for span, corefers in answer.links:
            assert span in struck or (entity[mention] == entity.get(span)) == corefers


def test_the_command_writes_the_corpus_its_curve_and_its_questions(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    demo = corefviz.demo()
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
