"""A file's dependency parse, and the heads and roles that are read from it."""

from collections.abc import Sequence
from functools import cache

from corefviz.model import Document, Span
from corefviz.model.layers import ROOT
from corefviz.resolvers.english.word_classes import WordClass, informative
from corefviz.resolvers.features.syntax import Role, Syntax

# The older Stanford labels, and the subtypes that matter, under one name each.
_RENAMED = {
    "nmod:poss": "poss",
    "nsubjpass": "nsubj",
    "dobj": "obj",
    "pobj": "obl",
    "nn": "compound",
    "attr": "xcomp",
    "name": "flat",
}
_NEVER_HEADS = frozenset({"punct", "case", "det", "cc", "mark", "cop", "aux"})
_LONGEST_CLIMB = 30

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


class Dependencies:
    """Every walk through the tree is bounded, so a faulty parse cannot cause an endless loop."""

    def __init__(self, document: Document) -> None:
        length, layers = len(document.words), document.layers
        self.relations = [
            _RENAMED.get(relation) or relation.partition(":")[0]
            for relation in informative(layers.relations, length)
        ]
        heads = layers.heads if len(layers.heads) == length else (ROOT,) * length
        self.parents = [
            head if 0 <= head < length and head != at else ROOT for at, head in enumerate(heads)
        ]
        self._children: dict[int, list[int]] = {}
        for at, parent in enumerate(self.parents):
            self._children.setdefault(parent, []).append(at)

    def root(self, span: Span) -> int | None:
        """The token on which the rest of the span depends, if the parse tells."""
        start, end = span
        outward = [
            at
            for at in range(start, end + 1)
            if not start <= self.parents[at] <= end and self.relations[at] not in _NEVER_HEADS
        ]
        if not any(self.parents[at] != ROOT or self.children(at) for at in outward):
            return None
        # Where the span is no subtree, its largest piece stands for it.
        return max(outward, key=lambda at: (sum(start <= c <= end for c in self.children(at)), at))

    def children(self, at: int, *relations: str) -> list[int]:
        """The dependents of a token: all, or those in one of the relations."""
        children = self._children.get(at, []) if at != ROOT else []
        return [c for c in children if self.relations[c] in relations] if relations else children

    def subject(self, predicate: int) -> int | None:
        """Its own subject, or else the one that it shares with the clause above."""
        for _ in range(_LONGEST_CLIMB):
            if predicate == ROOT:
                break
            parent, relation = self.parents[predicate], self.relations[predicate]
            if subjects := self.children(predicate, "nsubj", "csubj"):
                return subjects[-1]
            if relation == "acl":
                return parent
            if relation == "xcomp" and (objects := self.children(parent, "obj")):
                return objects[0]
            if relation not in ("conj", "xcomp", "advcl"):
                break
            predicate = parent
        return None


class ParsedSyntax(Syntax):
    """It falls back on guesses for a mention that the parse does not cover."""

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
        parts = self._inside(span, root, "flat")
        return max([root, *(at for at in parts if self.word_class(at) is WordClass.NAME)])

    def is_clause(self, span: Span, head: int) -> bool:
        if self.root(span) is None:
            return super().is_clause(span, head)
        is_verb = self.word_class(head) is WordClass.VERB
        return is_verb or bool(self._inside(span, head, "cop", "nsubj"))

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
