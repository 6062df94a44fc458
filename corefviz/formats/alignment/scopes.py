"""How far the entities of some corpora reach, and their documents regrouped to fit."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath
from statistics import median

from corefviz.formats.alignment.by_id import is_list
from corefviz.formats.parsing.listed_mentions import restart
from corefviz.formats.parsing.spelling import Copies, has_same_tokens
from corefviz.model import CorefError, Corpus, Document, EntityScope, Note, Original, Section
from corefviz.model.joining import WHOLE, joined, split

_FEWEST_DOCUMENTS = 3
"""With fewer, any numbering may be chance."""
_NUMBER = re.compile(r"\D*+([0-9]{1,30})")


def layout_scope(corpora: Sequence[Corpus]) -> EntityScope:
    """That which a file's layout settles, or else "auto"."""
    texts = [corpus.documents for corpus in corpora if any(d.is_joined for d in corpus)]
    if not texts:
        return "corpus" if any(map(is_list, corpora)) else "auto"
    topics = ([{source.topic for source in text.sources} for text in own] for own in texts)
    are_topics = (
        len(own) > 1 and all(len(each) == 1 and all(each) for each in own) for own in topics
    )
    return "topic" if all(are_topics) else "corpus"


def settled_scope(corpora: Sequence[Corpus], scope: EntityScope) -> EntityScope:
    """It stays "auto" for ordinary documents."""
    if scope != "auto":
        return scope
    scope = layout_scope(corpora)
    if any((len(each) == 1 and each.documents[0].is_joined) or is_list(each) for each in corpora):
        return scope
    # Blocks of several documents settle the scope only as far as their own ends.
    if scope != "auto":
        corpora = [corpus for corpus in corpora if _crosses_blocks(corpus)]
    for corpus in filter(looks_corpus_wide, corpora):
        shared = Counter(own for document in corpus for own in set(document.entity_ids.values()))
        example, count = shared.most_common(1)[0]
        raise CorefError(
            f"{corpus.origin}: its ids seem to go on from one document to the next, and {example} "
            f"is in {count:,} of them. Say how far an entity reaches: give --scope corpus, topic "
            "or document (in Python scope=, and in the Data tab Scope)"
        )
    return scope


def _numbers(corpus: Corpus) -> list[tuple[Document, set[int]]]:
    """People choose the labels of markup, so only those of columns tell anything."""
    found = []
    for document in corpus:
        if document.entity_ids and document.format in ("conll", "semeval", "conllu"):
            matches = map(_NUMBER.match, set(document.entity_ids.values()))
            found.append((document, {int(match[1]) for match in matches if match}))
    return [each for each in found if each[1]]


def looks_corpus_wide(corpus: Corpus) -> bool:
    """Documents share ids, which yet are not such as each would give by itself."""
    documents = _numbers(corpus)
    if len({document.name for document, _ in documents}) < _FEWEST_DOCUMENTS:
        return False
    holders = defaultdict(set)
    for document, _ in documents:
        for own in set(document.entity_ids.values()):
            holders[own].add(document.name)
    every = set[int]().union(*(numbers for _, numbers in documents))
    if all(len(names) == 1 for names in holders.values()):
        return False
    if len(every) <= max(len(numbers) for _, numbers in documents):
        return False
    seen, highest, going_on = set[int](), -1, 0
    for _, numbers in documents:
        if new := numbers - seen:
            is_next = min(new) == highest + 1 and max(new) == highest + len(new)
            going_on += bool(seen) and is_next and not restart(numbers)
            seen, highest = seen | new, max(highest, *new)
    too_large = sum(median(numbers) > len(document.words) for document, numbers in documents)
    # Where ids count tokens, there are many too, but they lie far apart.
    most = max(len(document.entity_ids) for document, _ in documents)
    too_many = len(every) > 3 * most and len(every) > 0.9 * max(every)
    return too_many or 2 * max(going_on + 1, too_large) > len(documents)


def _crosses_blocks(corpus: Corpus) -> bool:
    return len(corpus) > 1 and any(d.is_joined for d in corpus) and looks_corpus_wide(corpus)


def _all_restart(corpus: Corpus) -> bool:
    documents = _numbers(corpus)
    are_several = len(documents) >= _FEWEST_DOCUMENTS and any(len(own) > 1 for _, own in documents)
    return are_several and all(restart(numbers) for _, numbers in documents)


def are_grouped(corpora: Sequence[Corpus], scope: EntityScope) -> bool:
    """Whether their texts are already those of the scope, and can be lined up as they are."""
    layouts = {_layout(corpus) for corpus in corpora if any(d.is_joined for d in corpus)}
    if scope in ("auto", "document"):
        return not layouts and not any(map(is_list, corpora))
    if any(map(_crosses_blocks, corpora)):
        return False
    has_one_size = len(set(map(len, corpora))) == 1
    return scope == layout_scope(corpora) and len(layouts) <= 1 and has_one_size


def _layout(corpus: Corpus) -> frozenset[object]:
    return frozenset(tuple((own.label, own.start) for own in text.sections) for text in corpus)


def in_documents(corpora: Sequence[Corpus], scope: EntityScope) -> list[Corpus]:
    """Each document on its own, with the ids that are to count across documents."""
    texts = [text for corpus in corpora for text in corpus if text.is_joined]
    layout = layout_scope(corpora)

    def documents(corpus: Corpus, are_own: bool) -> Iterator[Document]:
        has_blocks = any(text.is_joined for text in corpus)
        is_settled = scope == layout and not _crosses_blocks(corpus)
        for text in corpus:
            if scope != "corpus" and any(not source.name for source in text.sources):
                raise CorefError(
                    f"{corpus.origin}: nothing tells the documents of its mentions, so the scope "
                    f"cannot be {scope}; give each a doc_id, or use --scope corpus"
                )
            if len(corpus) == 1 and not text.is_joined:
                twin = next((each for each in texts if _is_twin(each, text)), text)
                text = replace(text, sections=twin.sections)
            elif has_blocks and len(text.sections) == 1:
                # Like the others, a block of one document goes by the name in its rows.
                text = replace(text, name=text.sections[0].name, part=text.sections[0].part)
            is_closed = text.is_joined and (is_settled or not text.entity_ids)
            if are_own or is_closed:
                entities = enumerate(text.entities)
                yield from split(
                    text, {s: f"{text.label}\0{n}" for n, own in entities for s in own}
                )
            else:
                yield from split(text, text.entity_ids)

    found = []
    for corpus in corpora:
        restarts = scope != "document" and _all_restart(corpus)
        outcome = (
            "so its entities stay within them" if layout != "auto" else "yet count across them"
        )
        note = Note("restarting ids", corpus.origin, f"its ids restart in each document, {outcome}")
        repairs = corpus.repairs + (note,) * (restarts and (layout != "auto" or scope == "corpus"))
        own = tuple(documents(corpus, restarts and layout != "auto"))
        found.append(replace(corpus, documents=own, repairs=repairs))
    return found


def _is_twin(text: Document, other: Document) -> bool:
    return len(text.words) == len(other.words) and has_same_tokens(text, other)


def joined_copies(
    groups: Sequence[tuple[Copies, Document]], corpora: Sequence[Corpus], scope: EntityScope
) -> Iterator[tuple[Copies, dict[int, frozenset[int]]]]:
    """Each group has a document's copies, and its text under its common name.

    Gives the copies of each joined text, and for each corpus the documents that it lacks there.
    """
    folders = {
        label: PurePath(file).parent.name
        for corpus in corpora
        if len({PurePath(file).parent for file in corpus.files}) > 1
        for file, labels in corpus.files.items()
        for label in labels
    }
    units = defaultdict[str, list[tuple[Copies, Document]]](list)
    blocks = [
        corpus.documents[0].name
        for corpus in corpora
        if len(corpus) == 1 and corpus.documents[0].is_joined
    ]
    for copies, text in groups:
        sources = (copy.sources[0] for copy in copies.values())
        told = max(sources, key=lambda own: (bool(own.topic), bool(own.subtopic)))
        topic = told.topic or next(
            filter(None, (folders.get(c.label) for c in copies.values())), ""
        )
        if scope == "topic" and not topic:
            raise CorefError(
                f"nothing tells the topic of document {text.label}, which --scope topic needs; "
                "put each topic's files in a folder, or name the documents TOPIC/NAME"
            )
        text = replace(text, sections=(Section(text.name, 0, topic, told.subtopic, text.part),))
        units[f"topic {topic}" if scope == "topic" else [WHOLE, *blocks][-1]].append((copies, text))
    for name, members in units.items():
        holders = sorted({at for copies, _ in members for at in copies})
        lacking = {
            at: frozenset(n for n, (copies, _) in enumerate(members) if at not in copies)
            for at in holders
        }
        own = {at: [_filled(copies.get(at), text) for copies, text in members] for at in holders}
        yield {at: joined(name, documents) for at, documents in own.items()}, lacking


def _filled(copy: Document | None, text: Document) -> Document:
    """As long as the text, and with its topic."""
    if copy and len(copy.words) == len(text.words):
        return copy if copy.sections == text.sections else replace(copy, sections=text.sections)
    bare = replace(text.with_entities(()).unannotated(), original=None)
    if not copy:
        return bare
    original = copy.original and Original(copy.original.format)
    own = replace(bare, entities=copy.entities, entity_ids=copy.entity_ids, original=original)
    return own.annotated_as(copy.mention_layers)
