"""A file's dependency parse. Nothing here walks far, so a faulty parse cannot trap it."""

from corefviz.model import Document, Span
from corefviz.model.layers import ROOT
from corefviz.resolvers.english.tags import informative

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


class Dependencies:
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
        if not any(map(self.is_attached, outward)):
            return None
        # Where the span is no subtree, its largest piece stands for it.
        return max(outward, key=lambda at: (sum(start <= c <= end for c in self.children(at)), at))

    def is_attached(self, at: int) -> bool:
        return self.parents[at] != ROOT or at in self._children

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
