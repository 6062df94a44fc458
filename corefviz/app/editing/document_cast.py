"""A document's entities as they are now, with their names. Only what has changed is named anew."""

from functools import cached_property
from itertools import chain, count
from typing import NamedTuple

from corefviz.annotation.editor import Editor
from corefviz.annotation.edits import EditedEntities
from corefviz.app.editing.messages import EntityChoice, Mention
from corefviz.cast.evidence import Evidence
from corefviz.figures.shown_text import mention_name
from corefviz.formats.alignment import AlignedDocument
from corefviz.model import CorefError, Entity, Shaped, Span

_ALIASES_SENT = 12


class Member(NamedTuple):
    number: int
    """No entity with other mentions or another name ever has it."""
    entity: Entity
    choice: EntityChoice


class CastState(NamedTuple):
    """It never changes, so a job can keep it."""

    shown: EditedEntities
    members: list[Member]
    """In the order of the entities."""
    comments: dict[Span, str]

    def member_of(self, span: Span) -> Member:
        if span not in self.shown.entity_of:
            raise CorefError("that is no longer a mention")
        return self.members[self.shown.entity_of[span]]


class DocumentCast:
    def __init__(self, editor: Editor, label: str, document: AlignedDocument) -> None:
        self.label, self.document, self._editor = label, document, editor
        self.names = editor.names(label)
        self.evidence = Evidence(self.names, document.systems)
        self._numbers = count(1)
        self._members: dict[tuple[Entity, str], Member] = {}
        self._state: CastState | None = None

    def now(self) -> CastState:
        return self._state_of(self._editor.current(self.label))

    def lately(self) -> CastState:
        """Always quick: if answers other than edits are yet to be learned, it may lack them."""
        session = self._editor.session
        fresh = session.log.entries[len(session.questioner.corpus.log.entries) :]
        is_slow = any(entry.answer and not entry.answer.edit for entry in fresh)
        is_slow &= not session.author.adjudicates
        return self._state if is_slow and self._state else self.now()

    def _state_of(self, shown: EditedEntities) -> CastState:
        if not (self._state and self._state.shown is shown):
            names, comments = self._given(shown)
            keys = [(entity, names.get(n, "")) for n, entity in enumerate(shown.entities)]
            self._members = {key: self._members.get(key) or self._member(*key) for key in keys}
            self._state = CastState(shown, list(self._members.values()), comments)
        return self._state

    def span_of(self, mention: Mention) -> Span:
        first, last, shape = mention
        if shape and shape not in self.shaped:
            raise CorefError("that is no mention of this document")
        return self.shaped[shape] if shape else (first, last)

    @cached_property
    def shaped(self) -> dict[str, Span]:
        """The zeros and the mentions with gaps, which only a system can have made."""
        spans = chain.from_iterable(chain(*self.document.systems))
        return {mention_name(span): span for span in spans if isinstance(span, Shaped)}

    def _given(self, shown: EditedEntities) -> tuple[dict[int, str], dict[Span, str]]:
        """The names by entity and the comments, a person's or else the files'."""
        names, comments = shown.names, shown.comments
        if any(copy and copy.mention_layers.is_annotated for copy in self.document.copies):
            annotated = self.document.annotated(shown.entities, names=names, comments=comments)
            names, comments = annotated.mention_layers.names, annotated.mention_layers.comments
        return (
            {shown.entity_of[s]: name for s, name in names.items() if s in shown.entity_of},
            {span: text for span, text in comments.items() if text and span in shown.entity_of},
        )

    def _member(self, entity: Entity, given: str) -> Member:
        name, aliases, span, source = self.names.of(entity, given)
        told = [alias.text for alias in aliases[:_ALIASES_SENT]]
        is_named = source not in ("pronoun", "number")
        choice = EntityChoice(name, told, as_mention(span), len(entity), is_named)
        return Member(next(self._numbers), entity, choice)


def as_mention(span: Span) -> Mention:
    return span[0], span[1], "" if type(span) is tuple else mention_name(span)
