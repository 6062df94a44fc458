"""Pairs of mentions that the grammar of a sentence identifies, or tells apart."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from corefviz.model import Span
from corefviz.resolvers.english import function_words as closed
from corefviz.resolvers.english import word_set
from corefviz.resolvers.english.pronouns import REFLEXIVES
from corefviz.resolvers.english.word_classes import WordClass
from corefviz.resolvers.features.dependencies import ParsedSyntax
from corefviz.resolvers.features.syntax import Kind


class Construction(IntEnum):
    NONE = 0
    SIDE_BY_SIDE = 1
    """Only a bracket, a colon or a dash lies between them."""
    ROLE = 2
    """As in "she served as mayor"."""
    EXTRAPOSITION = 3
    """As in "it is hard to say"."""
    PREDICATION = 4
    APPOSITION = 5


_Pair = tuple[int, int, Construction]

_QUOTES = closed.QUOTATION_MARKS | {"'", "‘"}
_INTRODUCERS = word_set("( : - -- – — -lrb-")
_NEGATIONS = word_set("not n't never no")
_DOUBTS = word_set("? may might could should can if whether")
_NAMING = word_set("as called named known termed dubbed titled entitled")
_COPULAS = closed.COPULAS | {"'s"}
_BEFORE_PREDICATES = closed.FINITE_HELPERS | word_set("'s , who which")
_DESCRIPTIONS = frozenset({Kind.DEFINITE, Kind.POSSESSED, Kind.INDEFINITE})
_LONGEST_GAP = 4


def find_constructions(
    syntax: ParsedSyntax, spans: Sequence[Span], kinds: Sequence[Kind]
) -> dict[tuple[int, int], Construction]:
    """By the numbers of the later and the earlier mention."""
    found = (*_from_words(syntax, spans, kinds), *_from_parse(syntax, spans))
    return {(max(one, other), min(one, other)): kind for one, other, kind in found if one != other}


def _from_parse(syntax: ParsedSyntax, spans: Sequence[Span]) -> Iterator[_Pair]:
    rooted_at: dict[int | None, list[int]] = {}
    for mention, span in enumerate(spans):
        rooted_at.setdefault(syntax.root(span), []).append(mention)
    for root, mentions in rooted_at.items():
        if root is None:
            continue
        partner, construction = _partner(syntax, root)
        if partner is None:
            continue
        # Of the mentions on one token, the widest that leaves out the other is meant.
        own = [m for m in mentions if not spans[m][0] <= partner <= spans[m][1]]
        others = [m for m in rooted_at.get(partner, []) if not spans[m][0] <= root <= spans[m][1]]
        if own and others:
            yield own[0], others[0], construction


def _partner(syntax: ParsedSyntax, root: int) -> tuple[int | None, Construction]:
    """The token that the parse equates with this one."""
    parse = syntax.parse
    relation, parent = parse.relations[root], parse.parents[root]
    marking = parse.children(root, "case", "mark")
    markers = {syntax.words[at] for at in marking} - closed.POSSESSIVE_MARKS
    if relation == "appos":
        return parent, Construction.APPOSITION
    if relation == "csubj" and (dummies := parse.children(parent, "expl")):
        return dummies[0], Construction.EXTRAPOSITION
    if parse.children(root, "cop") and not markers - {"that", "to", "if", "because"}:
        if not _NEGATIONS.isdisjoint(syntax.words[at] for at in parse.children(root)):
            return None, Construction.NONE
        is_doubted = any(syntax.words[at] in _DOUBTS for at in parse.children(root))
        subject = _subject(syntax, root, root)
        return subject, Construction.ROLE if is_doubted else Construction.PREDICATION
    if relation == "xcomp" and syntax.word_class(root) is not WordClass.VERB:
        return _subject(syntax, root, parent), Construction.PREDICATION
    if markers == {"as"} and relation == "obl":
        objects = parse.children(parent, "obj")
        return (objects[0] if objects else _subject(syntax, parent, parent)), Construction.ROLE
    if relation == "conj" and not markers and parse.children(parent, "cop"):
        return parse.subject(parent), Construction.ROLE
    return None, Construction.NONE


def _subject(syntax: ParsedSyntax, predicate: int, clause: int) -> int | None:
    """If the clause is a relative one, "who" stands for the phrase that it modifies."""
    parse, subject = syntax.parse, syntax.parse.subject(predicate)
    is_relative = subject is not None and syntax.words[subject] in ("who", "which", "that")
    return parse.parents[clause] if is_relative and parse.relations[clause] == "acl" else subject


def _from_words(
    syntax: ParsedSyntax, spans: Sequence[Span], kinds: Sequence[Kind]
) -> Iterator[_Pair]:
    """Pair the widest mentions on the two sides of each short gap."""
    widest_ending_at = {span[1]: mention for mention, span in reversed(list(enumerate(spans)))}
    for later, (start, _) in enumerate(spans):
        ends = range(start - 1, start - _LONGEST_GAP - 2, -1)
        end = next((at for at in ends if at in widest_ending_at), None)
        if end is not None and spans[later - 1][0] != start:
            earlier = widest_ending_at[end]
            gap = range(end + 1, start)
            if found := _across_gap(syntax, gap, spans[later], kinds[earlier], kinds[later]):
                yield later, earlier, found


def _across_gap(
    syntax: ParsedSyntax, gap: range, second: Span, first_kind: Kind, second_kind: Kind
) -> Construction:
    written = [syntax.words[at] for at in gap if syntax.words[at] not in _QUOTES]
    is_emphatic = not gap and syntax.words[second[0]] in REFLEXIVES
    if is_emphatic and (first_kind == second_kind or first_kind >= Kind.NAME):
        return Construction.APPOSITION
    if len(written) == 1 and written[0] in _INTRODUCERS and second_kind >= Kind.NAME:
        return Construction.SIDE_BY_SIDE
    if syntax.relation(second) or not _NEGATIONS.isdisjoint(written):
        return Construction.NONE
    if (not gap and second_kind == Kind.NAME and first_kind in _DESCRIPTIONS) or (
        written == [","] and _is_appositive(syntax, second, first_kind, second_kind)
    ):
        return Construction.APPOSITION
    words = [word for word in written if word not in closed.ADVERBS and not word.endswith("ly")]
    if not _COPULAS.isdisjoint(words[-1:]) and _BEFORE_PREDICATES.issuperset(words):
        return Construction.PREDICATION
    return Construction.NONE if _NAMING.isdisjoint(words[-1:]) else Construction.ROLE


def _is_appositive(syntax: ParsedSyntax, second: Span, first_kind: Kind, second_kind: Kind) -> bool:
    """A name and a description, or a thing and what it is, that are no items of a list."""
    is_closed = syntax.word_class(second[1] + 1) is WordClass.PUNCTUATION
    if not is_closed or min(first_kind, second_kind) < Kind.NAME or first_kind == second_kind:
        return False
    kinds = {first_kind, second_kind}
    if Kind.NAME in kinds and not _DESCRIPTIONS.isdisjoint(kinds):
        return True
    list_goes_on = syntax.word(second[1] + 2) in ("and", "or")
    return (Kind.NAME in kinds or second_kind == Kind.INDEFINITE) and not list_goes_on
