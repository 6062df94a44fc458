"""What Prodigy's `db-out` writes: a line for each answer to a task."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from msgspec import Struct, convert, field

from corefviz.formats.parsing.format import Format, InputFile, Sign
from corefviz.formats.parsing.json_records import Entry, Record
from corefviz.formats.parsing.offset_units import Quote
from corefviz.formats.parsing.standoff import LABEL, Kind, Link, Mark, Standoff
from corefviz.formats.parsing.tasks import in_characters, read_tasks, shows_tasks
from corefviz.model import CURATION, CharRange

_OWN_FIELDS = ("_input_hash", "_task_hash", "_session_id", "_annotator_id", "_view_id")
_NAMELESS = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d")
"""A session that nobody named is called after the time at which it began."""


class _Span(Struct):
    start: int | None = None
    end: int | None = None
    token_start: int | None = None
    token_end: int | None = None
    label: str | None = None


class _Relation(Struct):
    head: int | None = None
    child: int | None = None
    head_span: _Span | None = None
    child_span: _Span | None = None
    label: str | None = None


class _Answer(Struct):
    text: str
    tokens: list[_Span] = []
    spans: list[_Span] | None = None
    relations: list[_Relation] | None = None
    answer: str = "accept"
    session: str | None = field(name="_session_id", default=None)
    annotator: str | None = field(name="_annotator_id", default=None)
    versions: list[dict[str, Any]] = []
    """The answers that a reviewer was shown."""


def _is_prodigys(record: Record) -> bool:
    has_links = any("head" in relation for relation in record.get("relations") or ())
    is_own = has_links or any(name in record for name in _OWN_FIELDS)
    return is_own and isinstance(record["text"], str)


def _parse(file: InputFile) -> list[Standoff]:
    times: dict[int, float] = {}

    def timed(file: InputFile, entry: Entry, name: str) -> Iterator[Standoff]:
        times[entry.line] = convert(entry.record.get("_timestamp") or 0, float, strict=False)
        return _answers(file, entry, name)

    texts = read_tasks(file, timed, lambda r: (r.get("_input_hash"), r.get("meta")))
    # Exports may have been joined in any order, and a task's latest answer is the one that counts.
    firsts = {text.name: text.line for text in reversed(texts)}
    texts.sort(key=lambda text: (firsts[text.name], times[text.line]))
    nameless = [text for text in texts if _NAMELESS.fullmatch(text.annotator)]
    # Sessions that never meet the same text are one person's sittings.
    if len({(t.annotator, t.text) for t in nameless}) == len({t.text for t in nameless}):
        for text in nameless:
            text.annotator = ""
    return texts


def _answers(file: InputFile, entry: Entry, name: str) -> Iterator[Standoff]:
    own = convert(entry.record, _Answer)
    names = filter(None, (own.session, own.annotator))
    person = min(names, key=lambda each: bool(_NAMELESS.fullmatch(each)), default="")
    answers = [(CURATION if own.versions else person, own)]
    for version in own.versions:
        earlier = convert({"text": own.text} | version, _Answer)
        answers += [(each, earlier) for each in convert(version.get("sessions", []), list[str])]
    for annotator, answer in answers:
        if answer.answer == "accept":
            yield _standoff(answer, Standoff(name, answer.text, entry.line, annotator=annotator))
        else:
            message = f"document {name} is left out here, as its answer is {answer.answer!r:.20}"
            file.repairs.note("not accepted", entry.line, message)


def _standoff(answer: _Answer, text: Standoff) -> Standoff:
    tokens = [(t.start, t.end) for t in answer.tokens if t.start is not None and t.end is not None]
    edges = [0, *(edge for token in tokens for edge in token), len(text.text)]
    if 0 < len(tokens) == len(answer.tokens) and all(a <= b for a, b in pairwise(edges)):
        text.tokens = tokens
    spans = list(answer.spans or ())
    by_last_token = {span.token_end: span for span in spans}
    for relation in answer.relations or ():
        for span, at in (
            (relation.head_span, relation.head),
            (relation.child_span, relation.child),
        ):
            spans.append(span or by_last_token.get(at) or _Span(token_start=at, token_end=at))
    quotes = [Quote([_place(span, text)]) for span in spans]
    if text.tokens:
        places = [quote.pieces[0] for quote in quotes]
    else:
        text.text, places = in_characters(text.text, quotes)
    for span, place in zip(spans, places, strict=True):
        features = {LABEL: span.label} if span.label else {}
        text.marks.setdefault(place, Mark(*place, text.line, features=features))
    ends = iter(places[len(answer.spans or ()) :])
    for relation in answer.relations or ():
        text.links.append(Link(Kind("", relation.label or ""), (next(ends), next(ends))))
    return text


def _place(span: _Span, text: Standoff) -> CharRange:
    """Its characters, unless they are not those of its tokens, which the page counts."""
    first, last, tokens = span.token_start, span.token_end, text.tokens or ()
    start, end = span.start, span.end
    if first is not None and last is not None and 0 <= first <= last < len(tokens):
        # Scripts that prepare tasks often exclude the last token.
        is_exclusive = first < last and (start, end) == (tokens[first][0], tokens[last - 1][1])
        return tokens[first][0], tokens[last - is_exclusive][1]
    if start is None or end is None or not 0 <= start <= end or (tokens and end > len(text.text)):
        raise ValueError(f"the span {start}-{end}, of tokens {first}-{last}, is not in its text")
    return start, end


FORMAT = Format(
    name="prodigy",
    label="Prodigy JSONL",
    signs={Sign.DIALECT: shows_tasks("text", _is_prodigys)},
    read=_parse,
    has_fields=True,
)
