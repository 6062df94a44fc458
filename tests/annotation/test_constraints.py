"""Constraints and the export, against a closure that is computed by brute force."""

from itertools import combinations, product
from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer, Question, StoreEntry
from corefviz.annotation.constraints import Constraints
from corefviz.annotation.label.assignment import Assignment
from corefviz.annotation.label.labelled_corpus import LINK_COLUMNS, resolve_texts
from corefviz.annotation.label.learner import Learner
from corefviz.model import Corpus, Document, entity_numbers

WORDS = ("Ann", "she", "Tom", "he", "her", "it", "Ann", "him")
SPANS = [(n, n) for n in range(len(WORDS))]
TEXTS = Corpus("texts", [Document("d", WORDS, [SPANS])])
ASSIGNMENT = Assignment(TEXTS, Path("unused"))


@st.composite
def an_answer(draw):
    place = draw(st.integers(1, len(SPANS) - 1))
    earlier = st.sampled_from(SPANS[:place])
    offered = sorted(draw(st.sets(earlier, min_size=1, max_size=3)), reverse=True)
    question = Question("d", SPANS[place], tuple(offered))
    kind = draw(st.sampled_from(["links"] * 8 + ["skip", "not a mention"]))
    if kind == "links":
        return question.answered(draw(earlier | earlier | st.none()))
    return Answer(question, kind, None if kind == "skip" else draw(earlier))


ANSWERS = st.lists(an_answer(), max_size=12)


def closure(answers):
    said = [(a.question.mention, span, yes) for a in answers for span, yes in a.links]
    known = {(span, span, True) for span in SPANS}
    known |= {fact for a, b, yes in said for fact in ((a, b, yes), (b, a, yes))}
    while True:
        pairs = product(known, known)
        more = {(a, d, x and y) for (a, b, x), (c, d, y) in pairs if b == c and (x or y)}
        if more <= known:
            return known
        known |= more


def contradict(answers):
    return any(a == b and not yes for a, b, yes in closure(answers))


def infer(answers):
    return Constraints(dict(enumerate(answers)))


def acceptable(answers):
    kept = []
    for answer in answers:
        kept += [] if infer([*kept, answer]).contradiction else [answer]
    return kept


@given(ANSWERS.map(acceptable))
def test_what_is_inferred_is_the_closure(answers):
    known = infer(answers)
    inferred = list(known.inferred())
    real = {
        (a, b, yes) for a, b, yes in closure(answers) if a > b and not {a, b} & known.non_mentions
    }
    assert sorted((*link, yes) for link, yes in [*inferred, *known.answered.items()]) == sorted(
        real
    )
    assert known.inferred_count == len(inferred)
    for later, earlier, _ in real:
        assert known.open_antecedents(later, [earlier]) == []


@given(st.lists(an_answer(), min_size=4, max_size=7))
def test_a_contradiction_has_the_fewest_answers_that_make_one(answers):
    chain = infer(answers).contradiction
    assert bool(chain) == contradict(answers)
    if chain:
        assert contradict([answers[number] for number in chain])
        assert not any(map(contradict, combinations(answers, len(chain) - 1)))


class Whimsical(Learner):
    def __init__(self, seed):
        super().__init__(ASSIGNMENT)
        self.rng = np.random.default_rng(seed)

    def model(self, _):
        return self

    def probabilities(self, rows):
        return self.rng.uniform(0.3, 1, len(rows))


@given(ANSWERS.map(acceptable), st.integers(0, 99))
def test_no_prediction_overrules_an_answer(answers, seed):
    log = AnswerLog([StoreEntry("tab", answer) for answer in answers])
    resolution = resolve_texts(Whimsical(seed), log)
    entity = entity_numbers(resolution.corpus["d"].entities)
    assert entity.keys() == set(SPANS) - {a.chosen for a in answers if a.kind == "not a mention"}
    facts = {fact for fact in closure(answers) if fact[0] in entity and fact[1] in entity}
    assert all((entity[a] == entity[b]) == yes for a, b, yes in facts)
    said = {(answer.question.mention, span) for answer in answers for span, _ in answer.links}
    for row in (dict(zip(LINK_COLUMNS, row, strict=True)) for row in resolution.links):
        link = SPANS[row["anaphor_first"]], SPANS[row["antecedent_first"]]
        follows = (*link, row["coreferent"]) in facts
        assert row["source"] == (
            "answered" if link in said else "inferred" if follows else "predicted"
        )
        assert (entity[link[0]] == entity[link[1]]) == row["coreferent"]


def test_a_neighbourhood_denies_only_the_mentions_nearer_than_the_chosen_one():
    question = Question("d", SPANS[7], (SPANS[6], SPANS[4], SPANS[2]))
    rejected = [question.answered(span).rejected for span in (SPANS[4], SPANS[3], None)]
    assert rejected == [(SPANS[6],), (SPANS[6], SPANS[4]), question.offered]
    assert Question("d", SPANS[7], (SPANS[2],)).answered(SPANS[6]).rejected == (SPANS[2],)
