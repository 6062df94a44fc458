"""A simulated review's curve and questions, as tables."""

from collections.abc import Iterable, Mapping, Sequence

from corefviz.figures.table import Column, Table, make_rows
from corefviz.formats.alignment import Alignment
from corefviz.metrics.scores import MELA_PARTS, Score
from corefviz.reviewing.simulation import ReviewRound

_SCORES = (*MELA_PARTS, "mela")


def review_curve_table(points: Sequence[tuple[int, Mapping[str, Score]]], signature: str) -> Table:
    columns = (Column("answers", "count"), *map(Column, _SCORES))
    rows = make_rows((count, *(scores[name].f1 for name in _SCORES)) for count, scores in points)
    return Table("review", "Scores by answers", columns, (rows,), signature=signature)


def questions_table(rounds: Iterable[ReviewRound], alignment: Alignment, signature: str) -> Table:
    """Tokens count from 0 through the document."""
    texts = {document.labels[0]: document.text for document in alignment.documents}
    rows = make_rows(
        (
            *(question.document, *question.mention, len(question.offered), len(answer.confirmed)),
            texts[question.document].text(question.mention),
            answer.kind,
            "random" if asking.is_random else "disagreement",
        )
        for each in rounds
        for asking, answer in each.asked
        for question in [asking.question]
    )
    counts = (Column(name, "count") for name in ("first", "last", "candidates", "coreferent"))
    words = (Column(name, "text") for name in ("words", "answer", "chosen_by"))
    columns = (Column("document", "text"), *counts, *words)
    return Table("questions", "Questions", columns, (rows,), signature=signature)
