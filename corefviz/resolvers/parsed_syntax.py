"""Heads and roles read from the file's parse, and guessed for a mention that it does not cover."""

from collections.abc import Sequence
from functools import cache

from corefviz.model import Document, Span
from corefviz.resolvers.dependencies import Dependencies
from corefviz.resolvers.english.word_classes import WordClass
from corefviz.resolvers.syntax import Role, Syntax

_ROLES = {
    "nsubj": Role.SUBJECT,
    "csubj": Role.SUBJECT,
    "expl": Role.DUMMY,
    "poss": Role.POSSESSOR,
    "obj": Role.OBJECT,
    "iobj": Role.OBJECT,
    "obl": Role.AFTER_PREPOSITION,
    "nmod": Role.AFTER_PREPOSITION,
    "compound": Role.MODIFIER,
    "amod": Role.MODIFIER,
    "xcomp": Role.PREDICATE,
}


class ParsedSyntax(Syntax):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.parse = Dependencies(document)
        self.root = cache(self.parse.root)

    def relation(self, span: Span) -> str:
        """How the span depends on the rest of its sentence, or "" if the file does not tell."""
        root = self.root(span)
        return "" if root is None else self.parse.relations[root]

    def head(self, span: Span) -> int:
        root = self.root(span)
        if root is None:
            return super().head(span)
        # A parse hangs "Ann Lee" on "Ann", but it is "Lee" that comes again.
        parts = [
            at for at in self._inside(span, root, "flat") if self.word_class(at) is WordClass.NAME
        ]
        return max([root, *parts])

    def is_clause(self, span: Span, head: int) -> bool:
        if self.root(span) is None:
            return super().is_clause(span, head)
        return self.word_class(head) is WordClass.VERB or bool(
            self._inside(span, head, "cop", "nsubj")
        )

    def is_coordination(self, span: Span, head: int) -> bool:
        root = self.root(span)
        if root is None or not self.parse.relations[root]:
            return super().is_coordination(span, head)
        return bool(self._inside(span, root, "conj"))

    def role(self, span: Span) -> Role:
        guess, root, parse = super().role(span), self.root(span), self.parse
        if root is None or not parse.relations[root] or guess is Role.REFLEXIVE:
            return guess
        if parse.children(root, "cop") and not self._inside(span, root, "cop"):
            return Role.AFTER_PREPOSITION if parse.children(root, "case") else Role.PREDICATE
        return _ROLES.get(parse.relations[root], Role.OTHER)

    def is_address(self, span: Span, is_spoken: bool) -> bool:
        if self.relation(span) in ("", "root"):
            return super().is_address(span, is_spoken)
        return self.relation(span) == "vocative"

    def clauses_of(self, spans: Sequence[Span]) -> list[int]:
        """A parsed mention's clause is named after its subject, which a verb below may share."""
        clauses = super().clauses_of(spans)
        for number, span in enumerate(spans):
            root = self.root(span)
            if root is not None and self.parse.relations[root]:
                subject = self.parse.subject(self.parse.parents[root])
                is_subject = self.parse.relations[root] == "nsubj"
                clauses[number] = -1 - (root if subject is None or is_subject else subject)
        return clauses

    def _inside(self, span: Span, parent: int, *relations: str) -> list[int]:
        return [at for at in self.parse.children(parent, *relations) if span[0] <= at <= span[1]]
