"""A review's answers in a saved state, and back."""

from collections.abc import Iterable

from msgspec.structs import astuple

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer, Question
from corefviz.annotation.rows import ReviewRows
from corefviz.formats.alignment import Alignment
from corefviz.model import CorefError
from corefviz.state.schema import StoredAnswer


def answer_record(answer: Answer) -> StoredAnswer:
    fields = vars(answer.question) | vars(answer)
    return StoredAnswer(*(fields[name] for name in StoredAnswer.__struct_fields__))


def read_answers(records: Iterable[StoredAnswer], alignment: Alignment) -> tuple[Answer, ...]:
    """They pass the checks of a store."""
    fields = map(astuple, records)
    if answers := tuple(Answer(Question(*own[:3]), *own[3:]) for own in fields):
        from corefviz.annotation.rows import texts_of

        ledger, rows = AnswerLog.of(answers), ReviewRows(texts_of(alignment))
        for number, entry in enumerate(ledger.entries, 1):
            rows.checked(number, entry)
        if chain := ledger.contradiction:
            raise CorefError(f"answers {', '.join(map(str, chain))} contradict each other")
    return answers
