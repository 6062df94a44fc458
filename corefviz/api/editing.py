"""Edits and reviews from Python. All that is stored here is recorded as a program's."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self
from uuid import uuid4

from corefviz.annotation.adjudication.adjudicator import AdjudicatedCorpus
from corefviz.annotation.answers import Answer, Author, Question
from corefviz.annotation.editor import Editor, Outcome
from corefviz.annotation.review.points import DEFAULT_STRATEGY
from corefviz.annotation.session import Contradiction, Session
from corefviz.api.reviewing import as_corpus, corpus_after, questioner_of, review_store
from corefviz.api.sources import Source, Sources, load_voters, warn
from corefviz.ensemble.settings import CHOICES
from corefviz.formats.alignment import Alignment
from corefviz.formats.files.paths import PathLike
from corefviz.model import (
    CorefError,
    Corpus,
    Document,
    EntityScope,
    Match,
    MatchRules,
    Shaped,
    Singletons,
    Span,
    Zeros,
    check_choice,
    check_count,
)

_WORDS_AROUND = 30
_QUICK_TO_RELEARN = 5_000
"""Spans in a document. With more, to learn before each join would take a second."""

Reply = Iterable[int | Span] | int | Literal["not a mention", "skip"]


@dataclass(frozen=True)
class ReviewQuestion:
    """Which of the `candidates` corefer with the `mention`? `str` gives it with its passages."""

    document: str
    mention: Span
    candidates: tuple[Span, ...]
    """Earlier mentions, the nearest first."""
    text: Document = field(repr=False, compare=False)

    def __str__(self) -> str:
        listed = (f"{n}. {self.passage(span)}" for n, span in enumerate(self.candidates))
        asked = "Which of these refer to the same?" if self.candidates else "Is it a mention?"
        return "\n".join([self.passage(self.mention), asked, *listed])

    def passage(self, span: Span, words: int = _WORDS_AROUND) -> str:
        """The span in double brackets, with so many words on either side."""
        first, last = span
        before, after = self.text.words[max(0, first - words) : first], self.text.words[last + 1 :]
        marked = [*before, f"[[{self.text.text(span)}]]", *after[:words]]
        return " ".join(" ".join(marked).split())


class Editing:
    """Each call is stored at once. One that raises a `CorefError` has changed nothing."""

    def __init__(
        self,
        alignment: Alignment,
        store: PathLike,
        singletons: Singletons,
        author: str,
        adjudicate: bool = False,
    ) -> None:
        self._alignment, self._singletons, self._tab = alignment, singletons, uuid4().hex[:8]
        own = review_store(alignment, store)
        corpus = corpus_after(alignment, log := own.open(), singletons, adjudicate=adjudicate)
        self._session = Session(own, log, questioner_of(corpus, DEFAULT_STRATEGY, singletons))
        self._session.author = Author(author, True, isinstance(corpus, AdjudicatedCorpus))
        self._editor = Editor(self._session)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        """There is nothing left to save."""

    @property
    def documents(self) -> list[str]:
        return [text.label for text in self._session.store.texts]

    @property
    def result(self) -> Corpus:
        """What `reviewed` would give now."""
        self._learn()
        corpus = self._session.questioner.corpus
        return as_corpus(self._alignment, corpus.entities(self._singletons), corpus.log)

    def add(self, document: str, span: Span, to: Span | None = None) -> None:
        """Mark a mention: on its own, or in the entity of the mention `to`."""
        entity = None if to is None else _span(to)
        self._edit(self._editor.add, document, _span(span), entity)

    def remove(self, document: str, spans: Span | Iterable[Span]) -> None:
        self._edit(self._editor.remove, document, _spans(spans))

    def set_boundary(self, document: str, span: Span, extent: Span) -> None:
        """The mention `span` becomes `extent`, and stays in its entity."""
        self._edit(self._editor.set_boundary, document, _span(span), _span(extent))

    def move(self, document: str, spans: Span | Iterable[Span], to: Span) -> None:
        """Move mentions into the entity of the mention `to`."""
        self._edit(self._editor.move, document, _spans(spans), _span(to))

    def join(self, document: str, span: Span, other: Span) -> None:
        """The two mentions' entities become one."""
        self._edit(self._editor.join, document, _span(span), _span(other))

    def split(self, document: str, spans: Span | Iterable[Span], name: str | None = None) -> None:
        """These mentions become an entity; with `name`, all of their entity's that have it do."""
        chosen = _spans(spans)
        if name is not None:
            self._learn_if_quick(document)
            shown, names = self._editor.current(document), self._editor.names(document)
            numbers = sorted({shown.entity_of[span] for span in chosen if span in shown.entity_of})
            mentions = (span for number in numbers for span in shown.entities[number])
            if not (
                chosen := [s for s in mentions if name in (names.read(s).text, names.text.text(s))]
            ):
                raise CorefError(f"{document}: that entity has no mention named {name!r}")
        self._edit(self._editor.split, document, chosen)

    def rename(self, document: str, span: Span, name: str) -> None:
        """Name the mention's entity."""
        self._edit(self._editor.rename, document, _span(span), name)

    def comment(self, document: str, span: Span, text: str) -> None:
        """An empty text takes the mention's comment away."""
        self._edit(self._editor.comment, document, _span(span), text)

    def accept_majority(self, document: str) -> None:
        """In an adjudication, the majority decides all the document's disputes that are left."""
        self._editor.accept_majority(self._tab, document)

    def undo(self) -> None:
        """Take back a program's last edit or answer, also from an earlier run. Never a person's."""
        self._editor.undo(self._tab)

    def redo(self) -> None:
        self._editor.redo(self._tab)

    def question(self) -> ReviewQuestion | None:
        """Review's next question, or None if none is left."""
        session = self._session
        session.refresh()
        if session.needs_training:
            session.start_afresh()
        if not (own := session.question):
            return None
        text = session.store.texts[own.document]
        return ReviewQuestion(own.document, own.mention, own.offered, text)

    def answer(self, question: ReviewQuestion, reply: Reply, boundary: Span | None = None) -> None:
        """Answer with the spans that corefer or their places among the candidates; [] for none.

        The reply may also be "not a mention" or "skip". `boundary` corrects the question's span.
        """
        answer = _answer_to(question, reply, None if boundary is None else _span(boundary))
        if conflict := self._store(answer):
            raise CorefError(f"not saved: {conflict}")

    def review(self, reviewer: Callable[[ReviewQuestion], Reply], answers: int) -> int:
        """Let a function answer so many questions, in its own name. Returns how many it did."""
        check_count("the number of answers", answers, 0)
        session, author = self._session, self._session.author
        name = getattr(reviewer, "__name__", type(reviewer).__name__)
        for count in range(answers):
            if not (question := self.question()):
                return count
            answer = _answer_to(question, reviewer(question), None)
            session.author = author._replace(name=name)
            try:
                if conflict := self._store(answer):
                    warn([f"a question is skipped, as {conflict}"])
                    self._store(_answer_to(question, "skip", None))
            finally:
                session.author = author
        return answers

    def _store(self, answer: Answer) -> str:
        """Why it could not be stored, if so."""
        outcome = self._session.answer(self._tab, answer)
        if not isinstance(outcome, Contradiction):
            return ""
        earlier = [own for number, own in outcome.chain.items() if number != outcome.new]
        return f"{self._described([answer])} contradicts {self._described(earlier)}"

    def _edit(self, edit: Callable[..., Outcome], document: str, *details: Any) -> None:
        if edit in (self._editor.join, self._editor.split):
            self._learn_if_quick(document)
        done = edit(self._tab, document, *details)
        if done.answer and done.replaced:
            warn([f"{self._described([done.answer])} replaces {self._described(done.replaced)}"])

    def _learn_if_quick(self, document: str) -> None:
        """A join or a split takes whole entities, which are best those of `result`."""
        self._editor.names(document)
        if len(self._session.questioner.corpus.found(document)) <= _QUICK_TO_RELEARN:
            self._learn()

    def _learn(self) -> None:
        self._session.refresh()
        self._session.questioner.learn(self._session.log)

    def _described(self, answers: Sequence[Answer]) -> str:
        first, *rest = answers
        document, span = first.question.document, first.question.mention
        words = self._session.store.texts[document].text(span)[:60]
        what = f"the edit `{first.kind}` of" if first.edit else "the answer on"
        return f"{what} {words!r} at {span} in {document}" + f" and {len(rest)} more" * bool(rest)


def editing(
    systems: Sources,
    store: PathLike,
    *,
    key: Source | None = None,
    author: str = "python",
    singletons: Singletons = "keep",
    match: Match = "exact",
    zeros: Zeros = "dependent",
    adjudicate: bool = False,
    scope: EntityScope = "auto",
) -> Editing:
    """Correct entities from Python, or let a function do a review.

    Args:
        systems: One output or several, each a path, a `Corpus` or lists of spans.
        store: The file that keeps the edits and answers. Entities and Review can share it.
        key: Only if the documents have their names or words from it. Its annotation is not used.
        author: The name that the store records. It is always marked as a program's.
        singletons: "drop" removes the entities of one mention from the result.
        match: How mentions must agree in the votes: "exact", "head" or "partial".
        zeros: "dependent" matches zeros by their dependencies, and "linear" by their places.
        adjudicate: Keep what all systems agree on, and ask only their disputes, in order.
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        An object with `add`, `remove`, `set_boundary`, `move`, `join`, `split`, `rename`,
        `comment`, `undo` and `redo`; `question`, `answer`, `review` and `accept_majority`; and
        the `result`.

    Example:
        >>> with corefviz.editing({"story": [[(0, 0)], [(2, 2)]]}, "edits.sqlite") as work:
        ...     work.join("story", (0, 0), (2, 2))
        ...     work.result["story"].entities
        (((0, 0), (2, 2)),)
    """
    check_choice("singletons", singletons, CHOICES["singletons"])
    if not (isinstance(author, str) and author.strip() and author.isprintable()):
        raise CorefError("the author must be a name on one line")
    alignment = load_voters(systems, key, MatchRules(match, zeros, scope=scope))
    warn(alignment.notes)
    return Editing(alignment, store, singletons, author, adjudicate)


def _answer_to(asked: ReviewQuestion, reply: Reply, boundary: Span | None) -> Answer:
    if not isinstance(asked, ReviewQuestion):
        raise CorefError("give the question that `question()` returned, and then the reply")
    question = Question(asked.document, asked.mention, asked.candidates)
    if isinstance(reply, str):
        check_choice("a reply in words", reply, ("not a mention", "skip"))
        return Answer(question, reply, question.mention if reply == "not a mention" else None)
    if reply is None or isinstance(reply, bool):
        raise CorefError(f"a reply lists the candidates that corefer, or is [], and not {reply}")

    def candidate(own: Any) -> Span:
        if isinstance(own, Iterable):
            return _span(own)
        if isinstance(own, bool) or own not in range(len(asked.candidates)):
            raise CorefError(
                f"{own!r} is not the place of one of {len(asked.candidates)} candidates"
            )
        return asked.candidates[int(own)]

    is_pair = isinstance(reply, tuple) and _is_span(reply)
    if is_pair and reply not in asked.candidates:
        raise CorefError(f"{reply} may be a span or two places; give a list")
    chosen = map(candidate, reply if isinstance(reply, Iterable) and not is_pair else [reply])
    return question.linking([s for s in dict.fromkeys(chosen) if s != boundary], boundary)


def _is_span(own: Sequence[Any]) -> bool:
    return len(own) == 2 and all(hasattr(end, "__index__") for end in own)


def _span(own: Any) -> Span:
    if isinstance(own, Shaped):
        return own
    try:
        first, last = map(operator.index, own)
    except (TypeError, ValueError):
        raise CorefError(
            f"a span is its first and last token, such as (3, 4), not {own!r}"
        ) from None
    return first, last


def _spans(own: Any) -> list[Span]:
    listed = list(own) if isinstance(own, Iterable) and not isinstance(own, str) else [own]
    return (
        [_span(own if isinstance(own, Shaped) else listed)]
        if _is_span(listed)
        else [*map(_span, listed)]
    )
