"""A review's answers in a saved state, and back."""

from collections.abc import Iterable

from msgspec.structs import astuple

from corefviz.dashboard.sharing.state_schema import StoredAnswer
from corefviz.formats.alignment import Alignment
from corefviz.labelling.answers import Answer, Question
from corefviz.labelling.ledger import Ledger
from corefviz.labelling.review_rows import ReviewRows
from corefviz.model import CorefError


def answer_record(answer: Answer) -> StoredAnswer:
    fields = vars(answer.question) | vars(answer)
    return StoredAnswer(*(fields[name] for name in StoredAnswer.__struct_fields__))


def read_answers(records: Iterable[StoredAnswer], alignment: Alignment) -> tuple[Answer, ...]:
    """They pass the checks of a store."""
    fields = map(astuple, records)
    if answers := tuple(Answer(Question(*own[:3]), *own[3:]) for own in fields):
        from corefviz.reviewing.committee import texts_of

        ledger, rows = Ledger.of(answers), ReviewRows(texts_of(alignment))
        for number, entry in enumerate(ledger.entries, 1):
            rows.checked(number, entry)
        if chain := ledger.contradiction:
            raise CorefError(f"answers {', '.join(map(str, chain))} contradict each other")
    return answers
