"""Classes of mentions: by kind, by the size of their entity, and by distance to the antecedent."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import pairwise

from corefviz.formats.alignment import AlignedDocument
from corefviz.model import Heads, Partition, Span, is_wordless
from corefviz.resolvers.english.pronouns import PRONOUNS

Classify = Callable[[AlignedDocument, Partition], dict[Span, str]]

KINDS = ("pronoun", "name", "other")
SIZES = ("1", "2", "3–5", "6–20", "21 or more")
DISTANCES = ("no antecedent", "same sentence", "1 sentence", "2–4 sentences", "5 or more")
_SIZE_STARTS, _DISTANCE_STARTS = (2, 3, 6, 21), (0, 1, 2, 5)
_BY_TAG = {
    **dict.fromkeys(("PRON", "DET", "PRP", "PRP$", "WP", "WP$", "DT"), "pronoun"),
    **dict.fromkeys(("PROPN", "NNP", "NNPS"), "name"),
}
_DEMONSTRATIVES = {"this", "that", "these", "those"}
_IN_NAMES = {"the", "of", "and", "for", "de", "van", "von", "'s", "’s"}


def kinds(document: AlignedDocument, partition: Partition) -> dict[Span, str]:
    """By the tag of the head where a file has Universal tags and heads, and else as in English."""
    copies = [copy for copy in (document.key_text, document.text, *document.copies) if copy]
    tags = next(filter(None, (copy.layers.universal_tags for copy in copies)), ())
    heads, words = Heads(*copies), document.text.words
    lowered = {word for word in words if word.islower()}

    def kind(span: Span) -> str:
        if is_wordless(span):
            return "pronoun"
        if tags and heads.is_known(span):
            return _BY_TAG.get(tags[heads[span][0]], "other")
        own = words[span[0] : span[1] + 1]
        if len(own) == 1 and (own[0].lower() in PRONOUNS or own[0].lower() in _DEMONSTRATIVES):
            return "pronoun"
        telling = [word for word in own if word[:1].isalpha() and word.lower() not in _IN_NAMES]
        is_opening = len(own) == 1 and span[0] in document.text.sentence_starts
        is_common = is_opening and own[0].lower() in lowered
        is_name = telling and all(word[0].isupper() for word in telling) and not is_common
        return "name" if is_name else "other"

    return {span: kind(span) for entity in partition for span in entity}


def sizes(_: AlignedDocument, partition: Partition) -> dict[Span, str]:
    return {s: SIZES[bisect_right(_SIZE_STARTS, len(own))] for own in partition for s in own}


def distances(document: AlignedDocument, partition: Partition) -> dict[Span, str]:
    """To the nearest earlier mention of the entity."""
    starts, found = (document.key_text or document.text).sentence_starts, {}
    for entity in map(sorted, partition):
        found[entity[0]] = DISTANCES[0]
        for earlier, later in pairwise(entity):
            gap = bisect_right(starts, later[0]) - bisect_right(starts, earlier[0])
            found[later] = DISTANCES[bisect_right(_DISTANCE_STARTS, gap)]
    return found
