"""Giving a document's key and outputs what they need to be matched by heads and zeros."""

from collections.abc import Iterator, Sequence

from corefviz.model import Document, Heads, Key, MatchRules, Note, Output, Partition
from corefviz.model.shared_mentions import on_common_nodes, united_by_head

NO_HEADS = "no heads"
_OptionalCopies = Sequence[Document | None]


def voting_systems(
    text: Document, copies: _OptionalCopies, key_text: Document | None, rules: MatchRules
) -> tuple[Partition, ...]:
    systems = [on_common_nodes(text, copy) if copy else () for copy in copies]
    other_copies = [each for each in (key_text, *copies) if each]
    if not _needs_matching(other_copies, rules):
        return tuple(systems)
    if rules.match == "head":
        heads = Heads(text, *other_copies)
        # The first word is too poor a guess to vote by.
        if all(heads.is_known(span) for system in systems for own in system for span in own):
            systems = united_by_head(systems, heads)
    outputs = tuple(map(Output, systems))
    for output, copy in zip(outputs, copies, strict=True):
        output.heads = Heads(copy or text.with_entities(()), *other_copies)
    return outputs


def matching_key(
    entities: Partition,
    text: Document,
    copies: _OptionalCopies,
    key_text: Document,
    rules: MatchRules,
) -> Partition:
    other_copies = [each for each in (key_text, *copies) if each]
    if not _needs_matching(other_copies, rules):
        return tuple(entities)
    key = Key(entities)
    key.rules, key.heads, key.ensemble_heads = (
        rules,
        Heads(*other_copies),
        Heads(text, *other_copies),
    )
    return key


def headless_notes(
    origins: Sequence[str], documents: Sequence[_OptionalCopies], rules: MatchRules, has_key: bool
) -> Iterator[Note]:
    """The key is the last of `origins`, and of each document's copies."""
    for position, origin in enumerate(origins):
        is_key, count = has_key and position == len(origins) - 1, 0
        if not (rules.match == "head" or (rules.match == "partial" and is_key)):
            continue
        for copies in documents:
            if (copy := copies[position]) and not (
                heads := Heads(copy, *filter(None, copies))
            ).tree:
                count += sum(not heads.is_known(span) for span in copy.mentions)
        if count:
            message = (
                f"{count:,} of its mentions have no head, as neither Entity= nor any file's "
                "dependency tree gives one; the first word stands in, as in the CorefUD scorer"
            )
            yield Note(NO_HEADS, origin, message)


def _needs_matching(copies: Sequence[Document], rules: MatchRules) -> bool:
    """Else mentions match if and only if their spans are equal."""
    if rules.match != "exact" or rules.mentions == "key":
        return True
    layers = [copy.mention_layers for copy in copies if copy.mention_layers.empty_nodes is not None]
    if not any(own.empty_nodes for own in layers):
        return False
    has_zero = any(rank for own in layers for _, rank in own.heads.values())
    is_alike = all(own.empty_places == layers[0].empty_places for own in layers)
    return has_zero or not is_alike or any(copy.shaped_mentions for copy in copies)
