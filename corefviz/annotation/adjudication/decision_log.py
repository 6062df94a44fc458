"""The record of an adjudication: each decision in words, beside what each annotator had."""

from collections.abc import Iterator, Sequence

from corefviz.annotation.adjudication.adjudicator import AdjudicatedCorpus, Annotated
from corefviz.annotation.answers import Answer
from corefviz.model import Document, Span

COLUMNS = (
    *("entry", "time", "adjudicator", "document", "first", "last", "words"),
    *("decision", "antecedent", "comment"),
)
"""After these comes one for each annotator."""
_NEW, _NONE = "new entity", "not a mention"

Row = tuple[str | int, ...]


def log_rows(corpus: AdjudicatedCorpus, annotators: int) -> Iterator[Row]:
    """Those that are in force, in the order in which they were made."""
    log = corpus.log
    readings: dict[str, dict[Span, dict[int, str]]] = {}
    for number, answer in log.answers.items():
        label, entry = answer.question.document, log.entries[number - 1]
        if label not in corpus.documents or answer.kind == "dismiss":
            continue
        annotated, known = corpus.documents[label], log.about(label)
        text = annotated.document.text
        readings[label] = readings.get(label) or _readings(annotated)
        if answer.kind == "comment" and _is_beside_another(answer, corpus):
            continue
        for span, decision, others in _decisions(answer):
            place = annotated.place_of.get(span)
            comments = map(known.comments.get, place.spans if place else [span])
            said = readings[label].get(span) or dict.fromkeys(annotated.annotators, _NONE)
            yield (
                *(number, entry.time, entry.author.name, label, span[0], span[1], text.text(span)),
                decision,
                "; ".join(_quoted(text, each) for each in others),
                "\n".join(dict.fromkeys(filter(None, comments))),
                *(said.get(k, "") for k in range(annotators)),
            )


def _is_beside_another(comment: Answer, corpus: AdjudicatedCorpus) -> bool:
    """It needs no row of its own if it is outdated, or if a decision's row has it."""
    known, span = corpus.log.about(comment.question.document), comment.question.mention
    is_outdated = known.comments.get(span) != comment.text
    return is_outdated or span in known.judged or span in known.flagged


def _decisions(answer: Answer) -> Iterator[tuple[Span, str, Sequence[Span]]]:
    span, edit = answer.mention, answer.edit
    if not edit:
        linked = "same entity" if answer.confirmed else _NEW
        words = {"links": linked, "skip": "flagged", "apart": "not the same"}.get(
            answer.kind, _NONE
        )
        yield span, words, answer.confirmed
    elif answer.kind == "majority":
        antecedents = {later: [earlier] for later, earlier, _ in edit.links}
        kept = [(s, "same entity" if s in antecedents else _NEW) for s in edit.mentions]
        for span, words in sorted([*kept, *((each, _NONE) for each in edit.non_mentions)]):
            yield span, f"{words}, by the majority", antecedents.get(span, ())
    else:
        words = f"rename: {answer.text}" if answer.kind == "rename" else answer.kind
        more = f", with {edit.size - 1:,} more" * (edit.size > 1 and answer.kind != "join")
        yield span, words + more, [answer.chosen] if answer.chosen else []


def _readings(annotated: Annotated) -> dict[Span, dict[int, str]]:
    """By span and annotator: their nearest antecedent, and their boundaries if there are rivals."""
    text, found = annotated.document.text, dict[Span, dict[int, str]]()
    latest: dict[object, Span | None] = {}
    for place in annotated.places:
        said = {}
        for k, span, entity in zip(annotated.annotators, place.marked, place.entities, strict=True):
            before, latest[k, entity] = latest.get((k, entity)), span
            link = f"same as {_quoted(text, before)}" if before else _NEW
            said[k] = (
                (f"{_quoted(text, span)}: " * (len(place.spans) > 1) + link) if span else _NONE
            )
        found |= dict.fromkeys(place.spans, said)
    return found


def _quoted(text: Document, span: Span) -> str:
    return f"“{text.text(span)}” ({span[0]}-{span[1]})"
