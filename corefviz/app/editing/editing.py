"""The requests of a tab whose text can be edited."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from corefviz.app.editing.messages import EditResult, EntityChoice, Gesture, Mention, ReviewChoice
from corefviz.app.editing.shared_review import SharedReview
from corefviz.app.ui.answering.answering import ExportedFile, switching_often
from corefviz.app.ui.answering.quotes import quoted_answers
from corefviz.app.ui.channel import Component, request
from corefviz.app.ui.jobs import Job
from corefviz.model import CorefError

if TYPE_CHECKING:
    from corefviz.annotation.editor import Editor, Outcome

_REPLACED_SHOWN = 2


class Editing(Component):
    review: SharedReview

    @request
    def choose(self, choice: ReviewChoice) -> Job[None]:
        return self.review.choose(choice)

    @request
    def edit(
        self,
        tab: str,
        document: str,
        kind: Gesture,
        mentions: list[Mention],
        target: Mention | None = None,
        text: str = "",
    ) -> EditResult:
        """`target` is a mention of the other entity, or a new boundary."""
        from corefviz.cast.bearers import mentions_meaning

        cast = self.review.opened.cast(document)
        if not mentions or (not target and kind in ("boundary", "move", "join", "dismiss")):
            raise CorefError("choose a mention first")
        spans, other = list(map(cast.span_of, mentions)), cast.span_of(target or mentions[0])
        if kind == "splitName":
            entity = cast.now().member_of(other).entity
            read = cast.names.read(other)
            spans = [span for span in entity if cast.names.read(span) == read]
            if read.kind == "name" and len(spans) < len(entity):
                spans = sorted({*spans, *mentions_meaning(cast.evidence, entity, read.text)})
        acts: dict[Gesture, Callable[[Editor], Outcome]] = {
            "add": lambda editor: editor.add(tab, document, spans[0], other if target else None),
            "remove": lambda editor: editor.remove(tab, document, spans),
            "boundary": lambda editor: editor.set_boundary(tab, document, spans[0], other),
            "move": lambda editor: editor.move(tab, document, spans, other),
            "join": lambda editor: editor.join(tab, document, spans[0], other),
            "split": lambda editor: editor.split(tab, document, spans),
            "splitName": lambda editor: editor.split(tab, document, spans),
            "rename": lambda editor: editor.rename(tab, document, spans[0], text),
            "comment": lambda editor: editor.comment(tab, document, spans[0], text),
            "dismiss": lambda editor: editor.dismiss(tab, document, spans[0], other),
        }
        return self._edit(acts[kind])

    @request
    def undo_edit(self, tab: str) -> EditResult:
        return self._edit(lambda editor: editor.undo(tab))

    @request
    def redo_edit(self, tab: str) -> EditResult:
        return self._edit(lambda editor: editor.redo(tab))

    @request
    def choices(self, document: str) -> list[EntityChoice]:
        """The largest first."""
        members = self.review.opened.cast(document).now().members
        return sorted((member.choice for member in members), key=lambda choice: -choice.size)

    @request
    def export(self, format_name: str) -> Job[ExportedFile]:
        return self.jobs.start(self.review.opened.exporting(format_name))

    def _edit(self, act: Callable[["Editor"], "Outcome"]) -> EditResult:
        live = self.review.opened
        live.hold_learning()
        texts = live.writable().store.texts
        with switching_often():
            try:
                answer, replaced = act(live.editor)
            finally:
                self.review.publish()
                self.redraw()
        [subject] = quoted_answers(texts, [(0, answer)]) if answer else [None]
        shown = quoted_answers(texts, enumerate(replaced[:_REPLACED_SHOWN]))
        return EditResult(subject, shown, len(replaced))
