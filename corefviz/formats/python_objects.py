"""Corpora from what a Python caller holds: lists of spans, or a resolver's own results.

Results are recognised by their attributes, so that no tool is imported, and are read as the JSON
that they would be in a file.
"""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Number
from typing import Any

from corefviz.formats.files.corpora import corpora_of_files, only_corpus
from corefviz.formats.filetypes import stanza
from corefviz.formats.parsing import limits
from corefviz.formats.parsing.mentions import Repairs
from corefviz.formats.parsing.span_lists import (
    collect_spans,
    inclusive_span,
    is_collection,
    unseen_words,
)
from corefviz.formats.parsing.spelling import Spelling
from corefviz.model import UNTITLED, CorefError, Corpus, Document

Clusters = Sequence[Sequence[Sequence[int]]]
"""One document's entities: `[[(0, 1), (5, 5)], [(3, 3)]]`."""
SpanLists = Clusters | Mapping[str, Clusters]

_DEPTH_OF_ONE_DOCUMENT = 3
"""Entities, their mentions, and the two ends of each."""


def as_list(sources: Any) -> list[Any]:
    """The inputs that a caller gave. One input may itself be a list."""
    is_single = isinstance(sources, Corpus | str | os.PathLike | Mapping)
    if is_single or not isinstance(sources, Iterable):
        return [sources]
    listed = [sources] if _is_result(sources) else list(sources)
    return [listed] if 0 < _depth_of_numbers(listed) <= _DEPTH_OF_ONE_DOCUMENT else listed


def as_systems(sources: Any) -> list[Any]:
    """As `as_list`, but a batch of one tool's results is one system."""
    listed = as_list(sources)
    return [listed] if _are_one_system(listed) else listed


def corpus_from_object(value: Any, name: str) -> Corpus:
    if _lists_ids(value):
        return _corpus_from_text(json.dumps(value, default=_plain), name)
    return (_corpus_from_results if _holds_results(value) else _corpus_from_spans)(value, name)


def _lists_ids(value: Any) -> bool:
    """A dict from mention to cluster, or lists of mentions' ids."""
    if isinstance(value, dict):
        return bool(value) and all(isinstance(each, str | Number) for each in value.values())
    clusters = value if isinstance(value, list) and value else [None]
    return all(type(own) is list and all(type(m) is str for m in own) for own in clusters) and any(
        clusters
    )


def _depth_of_numbers(value: Any, depth: int = 0) -> int:
    """How many lists enclose the first number; 0 without one."""
    if not is_collection(value) or depth > _DEPTH_OF_ONE_DOCUMENT:
        return depth if isinstance(value, Number) or is_collection(value) else 0
    return next(filter(None, (_depth_of_numbers(item, depth + 1) for item in value)), 0)


def _corpus_from_spans(lists: SpanLists, name: str) -> Corpus:
    repairs = Repairs(name)
    documents, unseen = [], 0
    for label, clusters in (lists if isinstance(lists, Mapping) else {UNTITLED: lists}).items():
        with repairs.faults_in(str(label), None):
            entities = collect_spans(clusters, str(label), repairs, None, inclusive_span)
        documents.append(Document(str(label), unseen_words(entities), entities, is_open_ended=True))
        limits.check_unseen_tokens(unseen := unseen + len(documents[-1].words), name)
    return Corpus(name, tuple(documents), repairs=tuple(repairs.made))


def _is_result(value: Any) -> bool:
    """Of one text."""
    if isinstance(value, Mapping):
        has_words = any(isinstance(_first_leaf(each), str) for each in value.values())
        is_by_name = all(map(_is_result, value.values()))
        return (has_words or "sentences" in value or "tokenized_doc" in value) and not is_by_name
    if isinstance(value, list):
        # Stanza's to_dict().
        word = value[0][0] if value and isinstance(value[0], list) and value[0] else None
        return isinstance(word, dict) and word.keys() >= {"id", "text"} and "clusters" not in word
    is_spacy = hasattr(value, "to_json") and hasattr(value, "spans")
    return is_spacy or hasattr(value, "get_clusters") or hasattr(value, "coref")


def _holds_results(value: Any) -> bool:
    """It is one, or a list of them, or a dict of them by their documents' names."""
    members = value.values() if isinstance(value, Mapping) else value
    return _is_result(value) or (is_collection(members) and _is_result(next(iter(members), None)))


def _are_one_system(values: list[Any]) -> bool:
    """One tool's results on different texts, as a batch gives them."""
    kinds = {(type(each), isinstance(each, Mapping) and frozenset(each)) for each in values}
    if len(values) < 2 or len(kinds) > 1 or not all(map(_is_result, values)):
        return False
    documents = _corpus_from_results(values, "results", are_named=False)
    return len({Spelling(document).letters for document in documents}) > 1


def _corpus_from_results(results: Any, name: str, are_named: bool = True) -> Corpus:
    if _is_result(results):
        records = [_record(results, name)]
    elif isinstance(results, Mapping):
        records = [_record(each, name) | {"doc_key": str(key)} for key, each in results.items()]
    else:
        records = [_record(each, name) for each in results]
    if not are_named:
        records = [
            record | {"doc_key": str(at), "part_id": None} for at, record in enumerate(records)
        ]
    try:
        text = "\n".join(json.dumps(record, default=_plain) for record in records)
    except (TypeError, ValueError) as error:
        raise CorefError(f"{name}: this result cannot be read: {error}") from None
    return _corpus_from_text(text, name)


def _corpus_from_text(text: str, name: str) -> Corpus:
    corpus = only_corpus(corpora_of_files(name, name, [(name, lambda: text)]), name)
    return replace(corpus, source="", files={})


def _record(result: Any, name: str) -> dict[str, Any]:
    if not _is_result(result):
        raise CorefError(f"{name}: {result!r:.60} is not a resolver's result")
    if isinstance(result, list):
        return {"sentences": result}
    if isinstance(result, Mapping) and "tokenized_doc" in result:
        # fast-coref's.
        pieces = result["tokenized_doc"]
        kept = {key: pieces.get(key, []) for key in ("orig_tokens", "subtoken_map", "sentence_map")}
        return kept | {"clusters": result.get("subtoken_idx_clusters")}
    if isinstance(result, Mapping):
        return dict(result)
    if hasattr(result, "get_clusters"):
        return {"text": result.text, "clusters": result.get_clusters(as_strings=False)}
    if hasattr(result, "coref"):
        return _stanza_record(result)
    extensions = getattr(result, "_", None)
    if getattr(extensions, "coref_chains", None):
        raise CorefError(f"{name}: coreferee's chains mark only heads, which we do not read")
    clusters = getattr(extensions, "coref_clusters", None)
    return dict(result.to_json()) | ({"_": {"coref_clusters": clusters}} if clusters else {})


def _stanza_record(doc: Any) -> dict[str, Any]:
    def row(node: Any, number: object) -> dict[str, Any]:
        values = ((field, getattr(node, field, None)) for field in stanza.WORD_ATTRIBUTES)
        return {"id": number, "coref_chains": []} | {k: v for k, v in values if v is not None}

    words = [[row(word, at) for at, word in enumerate(s.words, 1)] for s in doc.sentences]
    zeros: list[dict[tuple[int, ...], dict[str, Any]]] = [{} for _ in words]
    for index, chain in enumerate(doc.coref or ()):
        for mention in chain.mentions:
            start, end = {"index": index, "is_start": True}, {"index": index, "is_end": True}
            if isinstance(mention.start_word, tuple):
                place = mention.start_word
                zero = zeros[mention.sentence].setdefault(place, {"id": place, "coref_chains": []})
                zero["coref_chains"].append(start | end)
            elif mention.end_word - mention.start_word == 1:
                words[mention.sentence][mention.start_word]["coref_chains"].append(start | end)
            else:
                words[mention.sentence][mention.start_word]["coref_chains"].append(start)
                words[mention.sentence][mention.end_word - 1]["coref_chains"].append(end)
    sentences = []
    for sentence, own, empty in zip(doc.sentences, words, zeros, strict=True):
        # A zero (3, 1) follows word 3, and a multiword token comes before its first word.
        placed = empty | {(at, 0): each for at, each in enumerate(own, 1)}
        for at, word in enumerate(sentence.words, 1):
            token: Any = getattr(word, "parent", None)
            if len(parts := list(getattr(token, "words", ()))) > 1 and parts[0] is word:
                placed[at, -1] = row(token, token.id)
        sentences.append([placed[place] for place in sorted(placed)])
    return {"text": getattr(doc, "text", None), "sentences": sentences}


def _first_leaf(value: Any) -> Any:
    for _ in range(3):
        if is_collection(value):
            value = next(iter(value), None)
    return value


def _plain(value: Any) -> Any:
    """Arrays and tensors, Stanza's links, and sets."""
    for method in ("tolist", "to_json"):
        if hasattr(value, method):
            return getattr(value, method)()
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"it holds a {type(value).__name__}")
