"""Lining up the documents of several systems and a key."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import PurePath

from corefviz.formats.alignment.by_id import on_common_mentions
from corefviz.formats.alignment.by_name import match_documents
from corefviz.formats.alignment.scopes import (
    are_grouped,
    in_documents,
    joined_copies,
    settled_scope,
)
from corefviz.formats.parsing.mentions import unused_label
from corefviz.formats.parsing.spelling import Copies, has_same_tokens, has_words, position_mismatch
from corefviz.formats.registry import WRITERS
from corefviz.model import (
    EXACT,
    CorefError,
    Corpus,
    Document,
    EntityScope,
    Heads,
    Key,
    MatchRules,
    Note,
    Output,
    Partition,
    Span,
    summarise,
)
from corefviz.model.inheritance import inherited
from corefviz.model.joining import WHOLE
from corefviz.model.shared_mentions import (
    common_spans,
    head_variants,
    on_common_nodes,
    replaced,
    transferred,
    with_all_mention_layers,
)

NO_HEADS, MISSING = "no heads", "missing from a system"


@dataclass(frozen=True)
class AlignedDocument:
    text: Document
    """The first system's copy that has words, or else the key's, without its annotation."""
    copies: tuple[Document | None, ...]
    """Each system's, on the tokens of `text`, or None where it lacks the document."""
    key: Partition | None
    labels: tuple[str, ...]
    """Each name that it goes by, the key's first."""
    key_text: Document | None = field(default=None, compare=False)
    """The key's copy, for its tree and its heads."""
    rules: MatchRules = field(default=EXACT, compare=False)
    unkeyed: frozenset[int] = frozenset()
    """Of a joined text's documents, those that the key lacks."""

    @cached_property
    def systems(self) -> tuple[Partition, ...]:
        """As they are voted on."""
        text, copies = self.text, self.all_copies
        systems = [on_common_nodes(text, copy) if copy else () for copy in self.copies]
        if not _needs_matching(copies, self.rules):
            return tuple(systems)
        outputs = tuple(Output(replaced(system, self._variants)) for system in systems)
        for output, copy in zip(outputs, self.copies, strict=True):
            output.heads = Heads(copy or text.with_entities(()), *copies)
        return outputs

    @cached_property
    def _variants(self) -> dict[Span, Span]:
        """The spans that are voted on as another with the same head."""
        if self.rules.match != "head":
            return {}
        systems = [on_common_nodes(self.text, copy) if copy else () for copy in self.copies]
        heads = Heads(self.text, *self.all_copies)
        # The first word is too poor a guess to vote by.
        if all(heads.is_known(span) for system in systems for own in system for span in own):
            return head_variants(systems, heads)
        return {}

    def annotated(
        self,
        entities: Partition,
        systems: Iterable[int] | None = None,
        *,
        names: Mapping[Span, str] | None = None,
        comments: Mapping[Span, str] | None = None,
    ) -> Document:
        """The text with these entities, and what the systems say of them and of their mentions.

        That is their names, types, comments, attributes and relations, and none is the key's.
        A person's `names` and `comments` win over the systems'.
        """
        document = self.text.with_entities(entities)
        chosen = self.copies if systems is None else [self.copies[k] for k in systems]
        if copies := [copy for copy in chosen if copy and copy.mention_layers.is_annotated]:
            mentions = {span for entity in document.entities for span in entity}
            new = mentions.difference(*chain(*self.systems))
            sources = [copy.with_spans(self._places(copy, mentions, new)) for copy in copies]
            document = document.annotated_as(inherited(document.entities, sources))
        return document.with_names(names or {}).with_comments(comments or {})

    def _places(self, copy: Document, mentions: set[Span], new: set[Span]) -> dict[Span, Span]:
        """Which of `mentions` each of the copy's is.

        One that is gone is taken for a `new` one with which it shares an end, as a person has
        moved the other.
        """
        moved, variants = common_spans(self.text, copy), self._variants
        spans = {span: moved.get(span, span) for entity in copy.entities for span in entity}
        places = {span: at for span, at in spans.items() if at in mentions}
        free = mentions.difference(places.values())
        firsts, lasts = ({span[end]: span for span in sorted(new)} for end in (0, 1))
        for span in sorted(spans.keys() - places.keys()):
            at = spans[span]
            for other in (variants.get(at), lasts.get(at[1]), firsts.get(at[0])):
                if other in free:
                    places[span] = other
                    free.remove(other)
                    break
        return places

    @property
    def all_copies(self) -> list[Document]:
        return [copy for copy in (self.key_text, *self.copies) if copy]

    @property
    def present(self) -> tuple[bool, ...]:
        return tuple(copy is not None for copy in self.copies)

    def as_written(self, merged: Document, format_name: str) -> Document:
        """On a system's copy in this format, whose name and columns other tools expect."""
        fitting = (
            copy
            for copy in filter(None, self.copies)
            if copy.format == format_name and _completeness(copy) == _completeness(self.text)
        )
        best = max(fitting, key=lambda copy: bool(copy.original_in(format_name)), default=self.text)
        document = self.text.with_entities(merged.entities).annotated_as(merged.mention_layers)
        if best.original is not self.text.original:
            names = best if best.is_named else self.text
            base = replace(best, name=names.name, part=names.part, raw=self.text.raw or best.raw)
            document = transferred(document, base)
        return WRITERS[format_name].on_key(document, self.key_text)

    def matched_by(self, rules: MatchRules) -> "AlignedDocument":
        """With a key that has what it needs to match mentions by these rules."""
        if self.key is None or not self.key_text:
            return replace(self, rules=rules)
        if not (_needs_matching(copies := self.all_copies, rules) or self.unkeyed):
            return replace(self, key=tuple(self.key), rules=rules)
        key = Key(self.key)
        key.lacking = self.unkeyed
        key.rules, key.heads, key.ensemble_heads = rules, Heads(*copies), Heads(self.text, *copies)
        return replace(self, key=key, rules=rules)

    def with_systems(self, numbers: Sequence[int]) -> "AlignedDocument":
        return replace(self, copies=tuple(self.copies[k] for k in numbers))


@dataclass(frozen=True)
class Alignment:
    system_names: tuple[str, ...]
    documents: tuple[AlignedDocument, ...]
    repairs: tuple[Note, ...]
    """From reading the files and from lining them up."""
    corpora: tuple[Corpus, ...]
    """The systems, then the key if there is one."""
    renamings: tuple[Note, ...]
    """The documents that matched under another spelling, which needs no warning."""
    rules: MatchRules = EXACT
    wanted_scope: EntityScope = "auto"
    """As the user gave it. That of the `rules` may come from the files."""

    @property
    def notes(self) -> tuple[str, ...]:
        return summarise(self.repairs)

    @property
    def key(self) -> Corpus | None:
        return next(iter(self.corpora[len(self.system_names) :]), None)

    @property
    def signed_key(self) -> dict[str, str]:
        """For a signature: the key's file, without the folders that lead to it."""
        return {"key": PurePath(self.key.source).name or self.key.name} if self.key else {}

    @property
    def signed(self) -> dict[str, str]:
        return {**self.rules.signed, **self.signed_key}

    def matched_by(self, rules: MatchRules) -> "Alignment":
        """The scope "auto" leaves it as it is."""
        if rules.scope not in ("auto", self.rules.scope):
            systems = self.corpora[: len(self.system_names)]
            return align(systems, self.key, scope=rules.scope).matched_by(rules)
        if (rules := replace(rules, scope=self.rules.scope)) == self.rules:
            return self
        notes = [note for note in self.repairs if note.kind != NO_HEADS]
        notes += self._headless_notes(rules)
        documents = tuple(document.matched_by(rules) for document in self.documents)
        return replace(self, documents=documents, repairs=tuple(notes), rules=rules)

    def _headless_notes(self, rules: MatchRules) -> Iterator[Note]:
        for position, corpus in enumerate(self.corpora):
            is_key, count = position == len(self.system_names), 0
            if not (rules.match == "head" or (rules.match == "partial" and is_key)):
                continue
            for document in self.documents:
                copy = document.key_text if is_key else document.copies[position]
                if copy and not (heads := Heads(copy, *document.all_copies)).tree:
                    count += sum(not heads.is_known(span) for span in copy.mentions)
            if count:
                message = (
                    f"{count:,} of its mentions have no head, as neither Entity= nor any file's "
                    "dependency tree gives one; the first word stands in, as in the CorefUD scorer"
                )
                yield Note(NO_HEADS, corpus.origin, message)

    def as_written(self, merged: Corpus, format_name: str) -> Corpus:
        """`merged` has each document that some system has."""
        pairs = zip((d for d in self.documents if any(d.present)), merged, strict=True)
        return Corpus(merged.name, tuple(d.as_written(own, format_name) for d, own in pairs))

    def system_corpus(self, system: int) -> Corpus:
        """The documents that one system has, on the common tokens."""
        own = (
            d.annotated(d.systems[system], [system]) for d in self.documents if d.present[system]
        )
        return Corpus(self.system_names[system], tuple(own))

    def scored_pairs(self, system: int) -> list[tuple[Partition, Partition]]:
        """The key and one system's response, for each document of the key."""
        return [(d.key, d.systems[system]) for d in self.documents if d.key is not None]

    def find(self, label: str | None) -> AlignedDocument:
        """The document with this label, or the first."""
        for document in self.documents:
            if label is None or label in document.labels:
                return document
        known = ", ".join(document.text.label for document in self.documents[:5])
        more = ", ..." if len(self.documents) > 5 else ""
        raise CorefError(f"there is no document named {label}; there are {known}{more}")


def _needs_matching(copies: Sequence[Document], rules: MatchRules) -> bool:
    """Whether heads or zeros matter. If not, mentions match just if their spans are equal."""
    if rules.match != "exact" or rules.mentions == "key":
        return True
    layers = [copy.mention_layers for copy in copies if copy.mention_layers.empty_nodes is not None]
    if not any(own.empty_nodes for own in layers):
        return False
    has_zero = any(rank for own in layers for _, rank in own.heads.values())
    is_alike = all(own.empty_places == layers[0].empty_places for own in layers)
    return has_zero or not is_alike or any(copy.shaped_mentions for copy in copies)


def align(
    systems: Sequence[Corpus],
    key: Corpus | None = None,
    *,
    is_team: bool = False,
    scope: EntityScope = "auto",
) -> Alignment:
    """The result has every document that any corpus has. In a team, some may share none.

    The documents within an entity's reach are joined, once they are lined up.
    """
    inputs = [*systems, *([key.as_key()] if key is not None else [])]
    settled, at_key = settled_scope(inputs, scope), len(systems)
    corpora = on_common_mentions(inputs, key is not None)
    if not (is_grouped := are_grouped(corpora, settled)):
        corpora = in_documents(corpora, settled)
    groups, overruled = match_documents(corpora)
    # A team's key may hold only some of the documents, and its annotators the rest.
    is_team = is_team or all(system.annotator for system in systems)
    if not (is_team and any(len(group) > 1 for group in groups)):
        _require_common_documents(corpora, groups, has_key=key is not None)
    # A span given three times, or a file given as a system and as the key, repeats a note.
    repairs = list(dict.fromkeys(note for corpus in corpora for note in corpus.repairs))
    origins = [corpus.origin for corpus in corpora]
    by_text = {id(copy) for copies in overruled for copy in copies.values() if copy.is_named}
    lined_up, renamings = list[tuple[Copies, Document]](), []
    for given, label in zip(groups, _labels(groups, at_key), strict=True):
        for position, copy in given.items():
            message = f"document {copy.label} is taken for {label.label}"
            if copy.label not in (label.label, WHOLE) and id(copy) in by_text:
                message += ", which has its text, as no name matches"
                repairs.append(Note("matched by text", origins[position], message))
            elif copy.label not in (label.label, WHOLE):
                renamings.append(Note("other name", origins[position], message))
        copies, notes = _on_common_tokens(given, origins, at_key)
        repairs += [*notes, *_missing_notes(corpora, copies, label.label, at_key)]
        lined_up.append((copies, label))
    if is_grouped or settled == "document":
        documents = [_aligned(own, label, at_key, len(groups) == 1) for own, label in lined_up]
    else:
        texts = [(own, _named(_text(own, label), label)) for own, label in lined_up]
        documents = [
            _aligned(
                own, next(iter(own.values())), at_key, unkeyed=lacking.get(at_key, frozenset())
            )
            for own, lacking in joined_copies(texts, inputs, settled)
        ]
    return Alignment(
        _distinct_names(systems),
        tuple(documents),
        tuple(repairs),
        tuple(inputs),
        tuple(renamings),
        MatchRules(scope=settled),
        scope,
    )


def _named(text: Document, label: Document) -> Document:
    return text if text.label == label.label else replace(text, name=label.name, part=label.part)


def _aligned(
    copies: Copies,
    label: Document,
    at_key: int,
    is_only: bool = False,
    unkeyed: frozenset[int] = frozenset(),
) -> AlignedDocument:
    gold, outputs = copies.get(at_key), tuple(map(copies.get, range(at_key)))
    other_labels = (copy.label for copy in copies.values() if copy.is_named or is_only)
    return AlignedDocument(
        with_all_mention_layers(_text(copies, label), list(filter(None, outputs))),
        outputs,
        gold.entities if gold else None,
        tuple(dict.fromkeys([label.label, *other_labels])),
        gold,
        unkeyed=unkeyed,
    ).matched_by(EXACT)


def _labels(groups: Sequence[Copies], key_position: int) -> list[Document]:
    """For each group, the copy whose name it goes by. No two have the same."""

    def preference(copy: tuple[int, Document]) -> tuple[bool, ...]:
        return copy[1].is_named, copy[0] == key_position, *_completeness(copy[1])[:2]

    chosen = [max(copies.items(), key=preference)[1] for copies in groups]
    taken = {copy.label for copies in groups for copy in copies.values() if copy.is_named}
    for number, copy in enumerate(chosen):
        if not copy.is_named:
            chosen[number] = unused_label(copy, taken)
            taken.add(chosen[number].label)
    return chosen


def _on_common_tokens(
    copies: Copies, origins: Sequence[str], key_position: int
) -> tuple[Copies, list[Note]]:
    # Where the key is as complete, it is the systems that differ from it.
    base = max(copies, key=lambda at: (_completeness(copies[at]), at == key_position))
    others = [at for at, copy in copies.items() if not has_same_tokens(copies[base], copy)]
    if not others:
        return copies, []
    if not has_words(copies[base]):
        copy = copies[others[0]]
        cause = position_mismatch(copies[base], copy, origins[base])
        raise CorefError(f"{origins[others[0]]}: document {copy.label} {cause}")
    from corefviz.formats.alignment.common_tokens import CommonText

    common = CommonText(copies, origins, key_position)
    return common.copies, common.notes


def _text(copies: Copies, label: Document) -> Document:
    text = max(copies.values(), key=_completeness)
    if not text.is_named and text.label != label.label:
        text = replace(text, name=label.name, part=label.part, is_named=label.is_named)
    alike = (copy for copy in copies.values() if len(copy.words) == len(text.words))
    if not text.sections and (sections := next(filter(None, (c.sections for c in alike)), ())):
        starts = (*text.sentence_starts, *(each.start for each in sections[1:]))
        text = replace(text, sections=sections, sentence_starts=starts)
    raws = (copy.raw for copy in (text, *copies.values()) if copy.raw)
    raw = min(raws, key=lambda each: each.is_rebuilt, default=None)
    return text if raw is text.raw else replace(text, raw=raw)


def _completeness(copy: Document) -> tuple[bool, bool, int]:
    return has_words(copy), not copy.is_open_ended, copy.is_open_ended * len(copy.words)


def _missing_notes(
    corpora: Sequence[Corpus], copies: Copies, label: str, key_position: int
) -> Iterator[Note]:
    scored = "counts as empty, and " * (key_position in copies)
    for position, corpus in enumerate(corpora):
        # In a project, each annotator has their share of the documents.
        if position in copies or (corpus.annotator and key_position not in copies):
            continue
        kind, outcome = (
            ("missing from the key", "is left out of the scores")
            if position == key_position
            else (MISSING, f"{scored}gets no votes from this system")
        )
        yield Note(kind, corpus.origin, f"document {label} is missing, so it {outcome}")


def _require_common_documents(
    corpora: Sequence[Corpus], groups: Sequence[Copies], has_key: bool
) -> None:
    """Each corpus must share a document with the key or, without one, with another system."""
    for corpus in corpora:
        if not len(corpus):
            raise CorefError(f"{corpus.origin}: there are no documents in it")
    for position, corpus in enumerate(corpora):
        others = [other for other in range(len(corpora)) if other != position]
        if has_key and position < len(corpora) - 1:
            others = others[-1:]
        if others and not any(position in g and not g.keys().isdisjoint(others) for g in groups):
            other = corpora[others[0]]
            raise CorefError(
                f"{corpus.origin} and {other.origin} have no document in common, by its text or by "
                f"an unambiguous name: the first begins with {corpus.documents[0].label}, "
                f"the second with {other.documents[0].label}. If two documents are the same "
                "though their words differ, give them the same name"
            )


def _distinct_names(systems: Sequence[Corpus]) -> tuple[str, ...]:
    """Tell equal names apart by extension, by folder or, failing those, by number."""
    names = [system.name for system in systems]
    for name, count in Counter(names).items():
        if count == 1:
            continue
        places = [place for place, system in enumerate(systems) if system.name == name]
        paths = [PurePath(systems[place].source) for place in places]
        spellings = (
            [path.name for path in paths],
            [f"{path.parent.name}/{name}" for path in paths],
            [f"{name} ({number})" for number in range(1, count + 1)],
        )
        distinct = next(spelling for spelling in spellings if len(set(spelling)) == count)
        for place, new_name in zip(places, distinct, strict=True):
            names[place] = new_name
    return tuple(names)
