"""How far the words of two mentions say the same."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from corefviz.model import Span
from corefviz.resolvers.english.function_words import TITLES
from corefviz.resolvers.english.word_classes import WordClass
from corefviz.resolvers.features.syntax import Kind, Syntax

_STEM_LETTERS = 5
_SHORTEST_ACRONYM = 2
_RIVAL_TITLES = ({"miss", "mrs"}, {"miss", "lady"}, {"miss", "dr"}, {"mrs", "dr"})


class StringMatch(IntEnum):
    NONE = 0
    SOME_WORD = 1
    """The head of one modifies the other."""
    STEM = 2
    """As in "they announced it" and "the announcement"."""
    CONFLICT = 3
    """One head, with different names or numbers."""
    OTHER_MODIFIERS = 4
    MORE_MODIFIERS = 5
    SHARED_MODIFIERS = 6
    PART_OF_NAME = 7
    SAME_NAME = 8
    FEWER_MODIFIERS = 9
    ACRONYM = 10
    SAME_WORDS = 11
    """Only articles, titles and the like differ."""
    EXACT = 12


class MentionString(NamedTuple):
    text: str
    head: str
    stem: str
    words: frozenset[str]
    near_words: frozenset[str]
    """The head and the words before it."""
    name: frozenset[str]
    """The run of proper nouns that ends in the head."""
    title: str
    marks: frozenset[str]
    """The names, numbers and possessors that pick the thing out."""
    initials: str
    acronym: str
    is_name: bool
    is_clause: bool

    @property
    def search_terms(self) -> set[str]:
        """Of two mentions that match, one has such a term among the other's `index_terms`."""
        return {self.head, self.stem, self.acronym, self.text} - {""}

    @property
    def index_terms(self) -> set[str]:
        return {*self.near_words, self.stem, self.initials, self.text} - {""}


def describe_string(syntax: Syntax, span: Span, head: int, kind: Kind) -> MentionString:
    text, none = syntax.string(span), frozenset[str]()
    if kind < Kind.NAME or not text:
        return MentionString(text, "", "", none, none, none, "", none, "", "", False, False)
    core = {at: syntax.lemma(at) for at in (*syntax.core(span), head)}
    initials = "".join(syntax.written[at][:1] for at in sorted(core))
    leftwards = range(head, span[0] - 1, -1)
    name = list(takewhile(lambda at: syntax.word_class(at) is WordClass.NAME, leftwards))
    letters = syntax.written[head].replace(".", "").removesuffix("s")
    is_acronym = letters.isupper() and len(letters) >= _SHORTEST_ACRONYM
    return MentionString(
        text=text,
        head=core[head],
        stem="~"
        + core[head].removesuffix("ed").removesuffix("ing").removesuffix("e")[:_STEM_LETTERS],
        words=frozenset(core.values()),
        near_words=frozenset(word for at, word in core.items() if at <= head),
        name=frozenset(core[at] for at in name if at in core),
        title=next((syntax.words[at].rstrip(".") for at in name if syntax.words[at] in TITLES), ""),
        marks=frozenset(
            word
            for at, word in core.items()
            if at != head and syntax.word_class(at) in (WordClass.NAME, WordClass.NUMERAL)
        ),
        initials=initials.upper() if len(initials) > 2 or initials.isupper() else "",
        acronym=letters if is_acronym and len(core) == 1 else "",
        is_name=kind == Kind.NAME,
        is_clause=kind == Kind.CLAUSE,
    )


def matching_pairs(
    wordings: Sequence[MentionString], reach: int
) -> Iterator[tuple[tuple[int, int], StringMatch]]:
    """Compare only those mentions, at most `reach` apart, that have something in common."""
    by_search_term: dict[str, list[int]] = defaultdict(list)
    by_index_term: dict[str, list[int]] = defaultdict(list)
    for later, wording in enumerate(wordings):
        lookups = (
            (wording.search_terms, by_index_term, by_search_term),
            (wording.index_terms, by_search_term, by_index_term),
        )
        found = {
            earlier
            for strings, index, _ in lookups
            for string in strings
            for earlier in index[string][bisect_left(index[string], later - reach) :]
        }
        for earlier in found:
            yield (later, earlier), compare_strings(wording, wordings[earlier])
        for strings, _, own_index in lookups:
            for string in strings:
                own_index[string].append(later)


def compare_strings(later: MentionString, earlier: MentionString) -> StringMatch:
    if later.text == earlier.text:
        return StringMatch.EXACT if later.text else StringMatch.NONE
    if not later.head or not earlier.head:
        return StringMatch.NONE
    if _abbreviates(later, earlier) or _abbreviates(earlier, later):
        return StringMatch.ACRONYM
    if later.is_clause != earlier.is_clause:
        return StringMatch.STEM if later.stem == earlier.stem else StringMatch.NONE
    if later.head == earlier.head and {later.title, earlier.title} in _RIVAL_TITLES:
        return StringMatch.CONFLICT
    if later.words == earlier.words:
        return StringMatch.SAME_WORDS
    if later.head == earlier.head:
        return _compare_modifiers(later, earlier)
    is_part = later.name <= earlier.near_words or earlier.name <= later.near_words
    if later.is_name and earlier.is_name and is_part:
        return StringMatch.PART_OF_NAME
    if later.head in earlier.near_words or earlier.head in later.near_words:
        return StringMatch.SOME_WORD
    return StringMatch.NONE


def _abbreviates(short: MentionString, full: MentionString) -> bool:
    return bool(short.acronym) and short.acronym == full.initials


def _compare_modifiers(later: MentionString, earlier: MentionString) -> StringMatch:
    if later.words <= earlier.words:
        return StringMatch.FEWER_MODIFIERS
    if later.name and earlier.name and (later.name <= earlier.name or earlier.name <= later.name):
        return StringMatch.SAME_NAME
    if later.marks - earlier.words and earlier.marks - later.words:
        return StringMatch.CONFLICT
    shared = len(later.words & earlier.words)
    if shared > 1 and 2 * shared > min(len(later.words), len(earlier.words)):
        return StringMatch.SHARED_MODIFIERS
    has_more = earlier.words <= later.words
    return StringMatch.MORE_MODIFIERS if has_more else StringMatch.OTHER_MODIFIERS
