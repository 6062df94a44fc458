"""Adjudication: what is asked, what a decision changes, and the record of it."""

from itertools import combinations
from pathlib import Path
from random import Random

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefviz
from corefviz.annotation.adjudication.adjudicator import AdjudicatedCorpus, Adjudicator
from corefviz.annotation.adjudication.disputes import Decision
from corefviz.annotation.adjudication.simulation import decisions_by
from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import StoreEntry
from corefviz.api.sources import load_ensemble
from corefviz.cli.main import main
from corefviz.model import entity_numbers
from tests.annotation.test_editing import among, entities_of, random_edit, random_systems
from tests.experiments.test_agreement import team_of
from tests.partitions import letters, partitions

pytestmark = pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")
STORE = "decisions.sqlite"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def adjudicating(*annotations, author="Ada"):
    team = team_of([letters(own) if isinstance(own, str) else own for own in annotations])
    return corefviz.editing(team, STORE, adjudicate=True, author=author), team


def asked(work):
    question = work.question()
    return question and "".join(
        chr(97 + span[0]) for span in (question.mention, *question.candidates)
    )


def result(work):
    return work.result["text"].entities


def test_only_disputes_are_asked_and_a_decision_takes_along_what_all_link_to_it():
    work, _ = adjudicating("abcd ef", "ab cd ef")
    assert asked(work) == "cb"
    work.answer(work.question(), [0])
    assert (asked(work), result(work)) == (None, letters("abcd ef"))
    work.undo()
    work.answer(work.question(), [])
    assert (asked(work), result(work)) == (None, letters("ab cd ef"))


def test_a_dispute_that_earlier_decisions_have_settled_is_not_asked():
    work, _ = adjudicating("abc", "ac b")
    assert asked(work) == "ba"
    work.answer(work.question(), [0])
    assert asked(work) is None
    work.undo()
    work.answer(work.question(), [])
    assert asked(work) == "cba"


def test_what_hung_on_a_rejected_mention_is_asked():
    work, _ = adjudicating("abc", "a bc")
    work.answer(work.question(), "not a mention")
    assert asked(work) == "ca"


def test_rival_boundaries_are_one_question():
    short, long = [[(0, 0), (3, 3), (5, 5)]], [[(0, 0), (2, 3), (5, 5)]]
    work, _ = adjudicating(short, short, long)
    assert work.question().mention == (3, 3)
    work.answer(work.question(), [0], boundary=(2, 3))
    assert (asked(work), result(work)) == (None, (tuple(long[0]),))


def test_the_majority_takes_the_rest_but_for_the_flagged_and_one_undo_takes_that_back():
    work, _ = adjudicating("ab cd e", "ab c de", "a b cd e")
    work.answer(work.question(), "skip")
    assert asked(work) == "dc"
    work.accept_majority("text")
    assert (asked(work), result(work)) == (None, letters("ab cd e"))
    work.undo()
    assert asked(work) == "dc"


def test_an_edit_holds_even_against_all_annotators():
    work, team = adjudicating("abc de", "abc d e")
    work.split("text", (1, 1))
    work.add("text", (7, 7), to=(0, 0))
    work.answer(work.question(), [0])
    assert result(work) == letters("ach b de")
    assert corefviz.reviewed(team, STORE)["text"].entities == letters("ach b de")


def test_two_adjudicators_share_a_store_and_neither_overwrites_the_other():
    annotations = "ab cd", "a b c d"
    (ada, team), (bo, _) = adjudicating(*annotations), adjudicating(*annotations, author="Bo")
    first, same = ada.question(), bo.question()
    ada.answer(first, [0])
    with pytest.raises(corefviz.CorefError, match="contradicts"):
        bo.answer(same, [])
    bo.answer(bo.question(), [])
    assert asked(ada) is None
    assert result(ada) == result(bo) == letters("ab c d")
    assert corefviz.decisions(team, STORE)["adjudicator"].tolist() == ["Ada", "Bo"]


def corpus_of(annotations):
    alignment = load_ensemble(team_of(annotations))
    return AdjudicatedCorpus.of(alignment.documents, AnswerLog(), "keep")


@given(partitions(), st.randoms(use_true_random=True))
def test_any_decisions_hold_and_leave_what_all_agree_on(annotations, random):
    adjudicator, log, decided = Adjudicator(corpus_of(annotations)), AnswerLog(), []
    while questions := adjudicator.questions(log):
        dispute = adjudicator.corpus.open_disputes("text", log)[questions[0].mention]
        assert len(set(dispute.opinions)) > 1
        assert all(earlier.place.spans[0] != dispute.span for earlier, _ in decided)
        span = random.choice([*dispute.place.spans, None])
        linked = random.sample(dispute.candidates, random.randint(0, len(dispute.candidates)))
        decided.append((dispute, decision := Decision(span, tuple(linked))))
        log = log.adding([StoreEntry.of(dispute.answer("text", decision))])
    assert not log.contradiction
    numbers = entity_numbers(adjudicator.corpus.entities("keep")["text"])
    for dispute, (span, linked) in decided:
        assert [each for each in dispute.place.spans if each in numbers] == [span] * bool(span)
        assert not span or all(numbers[other] == numbers[span] for other in linked)
    for entity in set.intersection(*map(set, annotations)):
        assert all(numbers[one] == numbers[other] for one, other in combinations(entity, 2))


@given(st.integers(0, 10**9))
def test_any_edit_holds_among_any_decisions(tmp_path_factory, seed):
    random, store = Random(seed), tmp_path_factory.mktemp("edits") / STORE
    work = corefviz.editing(random_systems(random, 3), store, adjudicate=True)
    for _ in range(7):
        if random.random() < 0.4 and (question := work.question()):
            ticked = range(min(random.randrange(2), len(question.candidates)))
            work.review(lambda _, ticked=ticked: random.choice([ticked, "not a mention"]), 1)
        elif before := entities_of(work):
            (name, *details), home, concerned = random_edit(random, before)
            getattr(work, name)("d", *details)
            assert among(entity_numbers(entities_of(work)), concerned) == among(home, concerned)


@given(partitions(fewest=3))
def test_a_simulation_is_asked_what_a_person_would_be(annotations):
    key, *annotations = annotations
    adjudicator, log = Adjudicator(corpus_of(annotations)), AnswerLog()
    for answer in decisions_by({"text": key}, adjudicator.corpus, 100):
        assert adjudicator.questions(log)[0] == answer.question
        log = log.adding([StoreEntry.of(answer)])
    assert adjudicator.questions(log) == []


def test_the_command_writes_the_corpus_and_the_log(capsys):
    work, team = adjudicating("ab cd", "a b c d")
    files = [f"{corpus.name}.conll" for corpus in team]
    for corpus, file in zip(team, files, strict=True):
        corefviz.write(corpus, file)
    work.comment("text", (1, 1), "=see the guidelines")
    work.answer(work.question(), [])
    command = ["review", *files, "--adjudicate", "--store", STORE]
    assert main([*command, "--log", "log.csv", "-o", "out.conll"]) == 0
    assert "1 dispute not yet decided" in capsys.readouterr().err
    assert corefviz.read("out.conll")["text"].entities == letters("a b cd")
    [row] = pd.read_csv("log.csv").to_dict("records")
    told = [row[name] for name in ("adjudicator", "words", "decision", "person0", "person1")]
    assert told == ["Ada", "w1", "new entity", "same as “w0” (0-0)", "new entity"]
    assert row["comment"] == "'=see the guidelines"
    assert pd.Timestamp(row["time"]).year > 2020
    assert main([*command, "--log", STORE]) == 1
    assert Path(STORE).read_bytes().startswith(b"SQLite")


def test_a_key_adjudicates_a_real_crowd_in_fewer_questions_than_it_has_disputes(data):
    crowd = data / "ensembles" / "crowd"
    key = str(crowd / "key.jsonl")
    command = [
        "review",
        str(crowd / "by-worker"),
        "--adjudicate",
        "--key",
        key,
        "--simulate",
        "9999",
    ]
    assert main([*command, "-o", "out.jsonl", "--questions", "asked.csv"]) == 0
    assert len(pd.read_csv("asked.csv")) < 1664
    assert corefviz.score(key, "out.jsonl").loc[("out", "mela"), "f1"] >= 0.704
