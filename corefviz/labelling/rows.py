"""Entries as rows of the store, and back."""

import json
from typing import Any, get_args

from corefviz.labelling.answers import Answer, Kind, Question, StoreEntry
from corefviz.model import CorefError, Corpus, Span, check_choice, in_reading_order

COLUMNS = "tab, retracts, undoes, kind, document, mention, offered, chosen, rejected"


def row_of(entry: StoreEntry) -> tuple[object, ...]:
    start = entry.tab, json.dumps(entry.retracts), entry.undoes
    if not (answer := entry.answer):
        return *start, *[None] * 6
    question = answer.question
    spans = question.mention, question.offered, answer.chosen, answer.rejected
    return *start, answer.kind, question.document, *map(json.dumps, spans)


class RowReader:
    """Refuses what no question on these documents could have led to."""

    def __init__(self, texts: Corpus) -> None:
        self._places = {
            text.label: {span: place for place, span in enumerate(in_reading_order(text.mentions))}
            for text in texts
        }

    def entry(
        self, number: int, tab: str, retracts: str, undoes: Any, kind: Any, name: str, *spans: str
    ) -> StoreEntry:
        answer = None
        if kind is not None:
            mention, offered, chosen, rejected = map(json.loads, spans)
            question = as_question(name, mention, offered)
            answer = Answer(question, kind, chosen and as_span(chosen), (*map(as_span, rejected),))
        return self.checked(number, StoreEntry(tab, answer, tuple(json.loads(retracts)), undoes))

    def checked(self, number: int, entry: StoreEntry) -> StoreEntry:
        targets = (*entry.retracts, *([] if entry.undoes is None else [entry.undoes]))
        if not all(target in range(1, number) for target in targets):
            raise CorefError("there is no such answer to take back")
        if answer := entry.answer:
            check_choice("an answer's kind", answer.kind, get_args(Kind))
            question, places = answer.question, self._places.get(answer.question.document, {})
            own = places.get(question.mention, 0)
            earlier = (*question.offered, *(span for span, _ in answer.links))
            is_sound = question.offered and all(places.get(span, own) < own for span in earlier)
            if not is_sound or (answer.kind == "not a mention" and answer.chosen not in places):
                raise CorefError(f"the answer is not about earlier mentions of {question.document}")
        return entry


def as_question(document: str, mention: list[int], offered: list[list[int]]) -> Question:
    return Question(document, as_span(mention), tuple(map(as_span, offered)))


def as_span(ends: list[int]) -> Span:
    first, last = ends
    return first, last
