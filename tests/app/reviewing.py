"""Small files to review, and answering the Review tab from a key without a browser."""

from pathlib import Path

import corefviz
from corefviz.annotation.answers import Question
from corefviz.annotation.review.simulation import answer_from
from corefviz.datasets.demo import peers_on_first
from corefviz.model import entity_numbers
from tests.app.client import Client
from tests.app.export_client import ExportClient

SYSTEMS, KEY, STORE = ["a.conll", "b.conll", "c.conll"], "key.conll", "answers.sqlite"


def write_files(folder):
    demo = peers_on_first(2)
    for name, corpus in zip((KEY, *SYSTEMS), (demo.key, *demo.systems), strict=True):
        corefviz.write(corpus, Path(folder, name))


def as_question(document, mention, offered):
    return Question(document, tuple(mention), tuple(map(tuple, offered)))


def true_answer(key, question):
    return answer_from(entity_numbers(key[question.document].entities), question)


class ReviewClient(ExportClient):
    def __init__(self, widget):
        Client.__init__(self, widget)

    def session(self, until=lambda _: True):
        """Once it has learned from every answer."""

        def is_ready(screen):
            own = screen["session"]
            is_asking = own and (own["question"] or own["isFinished"])
            effects = is_asking and own["learned"] and own["learned"]["effects"]
            return is_asking and not (effects and effects["isStale"]) and until(own)

        return self.screen("Review", is_ready)["session"]

    def say(self, question, kind="links", coreferent=(), boundary=None, retracts=()):
        details = {"kind": kind, "coreferent": coreferent, "boundary": boundary}
        return self.ask(
            "Review", "answer", tab="t", retracts=retracts, question=question, **details
        )

    def answer(self, key, count):
        answers = []
        for _ in range(count):
            shown = self.session()["question"]
            answers.append(answer := true_answer(key, as_question(**shown)))
            assert self.say(shown, answer.kind, answer.confirmed)["isSaved"]
            self.session(lambda own: own["learned"]["effects"])
        return answers

    def reviewed_merge(self):
        self.ask("Merge", "catchUp")
        return self.merged()
