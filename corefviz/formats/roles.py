"""Which of the inputs is the key, and which may vote. A key that votes spoils every result."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePath

from corefviz.formats.alignment import align
from corefviz.formats.alignment.scopes import looks_corpus_wide
from corefviz.formats.files.plain_text import PLAIN_TEXT
from corefviz.model import CURATION, CorefError, Corpus, Note, Partition, apply_singleton_policy

_KEY_WORD = re.compile(
    r"\b(keys?|gold(standard)?|(ground)?truth|^references?$)\b"
    r"(?! (mention|span|boundar|syntax|parse|tree))"
)
"""In a name such as e2e-gold-mentions, gold is what a system was given."""
_SYSTEM_WORD = re.compile(
    r"\b(silver|plus|and|on|with|without|no|non|only|trained|(fine)?tuned|pred\w*|out(put)?s?)\b"
)
"""In gold-plus-silver or trained-on-gold, it is what a system learned from."""
_PLAIN_WORD = re.compile(
    r"keys?|gold|(gold)?standard|answers?|annotations?|labels|dev(elopment)?|test|train|val(id)?"
    r"|conllu?|v"
)
_FEWEST_MENTIONS_OF_A_COPY = 30
"""With fewer linked mentions, a real system may well be perfect."""


def may_be_key(name: str) -> bool:
    words = " ".join(_words(name))
    return bool(_KEY_WORD.search(words)) and not _SYSTEM_WORD.search(words)


def is_named_as_key(name: str) -> bool:
    """Beyond doubt, as dev.gold is and e2e-gold is not."""
    return may_be_key(name) and all(map(_PLAIN_WORD.fullmatch, _words(name)))


def is_curated(corpus: Corpus) -> bool:
    return corpus.annotator == CURATION


def role_name(corpus: Corpus, inputs: Iterable[Corpus]) -> str:
    """What may mark it as a key: its name, its extension, or a folder that it has to itself."""
    if corpus.annotator:
        return "key" if is_curated(corpus) else "annotator"
    path = PurePath(corpus.source)
    if path.suffix.lower() in (".key", ".gold"):
        return path.suffix
    others = {PurePath(each.source).parent for each in inputs if each.source != corpus.source}
    is_set_apart = others and path.parent not in others and is_named_as_key(path.parent.name)
    return f"{path.parent.name}/{corpus.name}" if is_set_apart else corpus.name


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+|[^\W\d_]+", name)]


def is_copy(system: Corpus, key: Corpus) -> bool:
    """The same file, or the key's links in any format, on all or some of its documents."""
    # Curators often take one annotator's work as it is.
    if system.annotator and not is_curated(system):
        return False
    key = key.as_key()
    originals = [[document.original for document in each] for each in (system, key)]
    is_same = system.documents == key.documents and originals[0] == originals[1]
    is_wide = any(map(looks_corpus_wide, (system, key)))
    if is_same and not is_wide:
        return True
    # Entities' sizes rule out a real system at once, without lining up the texts.
    if not is_same and (_is_small(system) or not _sizes(system) <= _sizes(key)):
        return False
    try:
        documents = align([system], key, scope="corpus" if is_wide else "auto").documents
    except CorefError:
        return False
    return all(_linked(d.systems[0]) == _linked(d.key or ()) for d in documents if d.present[0])


def _is_small(corpus: Corpus) -> bool:
    return sum(map(sum, _sizes(corpus).elements())) < _FEWEST_MENTIONS_OF_A_COPY


def _linked(entities: Partition) -> Partition:
    return apply_singleton_policy(entities, "drop")


def _sizes(corpus: Corpus) -> Counter[tuple[int, ...]]:
    return Counter(tuple(sorted(map(len, _linked(document.entities)))) for document in corpus)


def find_key(inputs: Sequence[Corpus]) -> tuple[list[Corpus], Corpus | None]:
    """The systems, and the key: the one file among several that is plainly so named."""
    named = [c for c in inputs if _is_in_question(c) and is_named_as_key(role_name(c, inputs))]
    if len(inputs) < 2 or not named or not all(is_copy(each, named[0]) for each in named[1:]):
        return list(inputs), None
    why = "as it is the curated version" if is_curated(named[0]) else "by its name"
    key = _noted(named[0], "key", f"is taken as the key, {why}, and does not vote")
    return [each for each in inputs if each is not named[0]], key


def without_key(inputs: Sequence[Corpus]) -> list[Corpus]:
    """The annotators. A key was made from their work, but one of only two is there on purpose."""
    annotators, key = find_key(inputs)
    if key is None or (len(annotators) < 2 and not is_curated(key)):
        return list(inputs)
    message = "this is a key, so it is left out. To count it as an annotator, give it "
    note = Note("key", key.origin, f"{message}a name: {shlex.quote(f'mine={key.source}')}")
    return [replace(annotators[0], repairs=(*annotators[0].repairs, note)), *annotators[1:]]


def key_among(first: Corpus, others: Sequence[Corpus]) -> tuple[Corpus, list[Corpus]]:
    """The key is the first, unless a shell listed `dev/*` or `*/dev.conll` in its own order."""
    listed = [first, *others]
    places = [PurePath(each.source) for each in listed]
    is_pattern = len({p.parent for p in places}) == 1 or len({p.name for p in places}) == 1
    is_listing = is_pattern and len(set(places)) == len(places)
    if not is_listing or len(others) < 2 or may_be_key(role_name(first, listed)):
        return first, list(others)
    systems, key = find_key(listed)
    # A file that holds gold beside its predictions is both.
    return (key or first, systems) if key or first.has_gold else (first, list(others))


def assign_roles(
    inputs: Sequence[Corpus], key: Corpus | None, fewest_voters: int
) -> tuple[list[Corpus], Corpus | None]:
    """The systems that vote, and the key."""
    if len(inputs) == 1 and (plain := [n for n in inputs[0].repairs if n.kind == PLAIN_TEXT]):
        raise CorefError(str(plain[0]))
    voters, key = _voters_and_key(inputs, key, fewest_voters)
    if len(voters) < min(fewest_voters, len(inputs)):
        voting = {voter.source for voter in voters}
        keys = " and ".join(each.origin for each in inputs if each.source not in voting)
        raise CorefError(
            f"{keys}: a key does not vote, which leaves too few systems. To score systems "
            "against it, use `corefviz score`. To let it vote, give it a name: NAME=PATH"
        )
    if fewest_voters > 1:
        require_ensemble([voter.origin for voter in voters])
    return voters, key


def require_ensemble(names: Sequence[str]) -> None:
    if len(names) < 2:
        given = f"only {names[0]} was" if names else "none was"
        raise CorefError(f"an ensemble needs at least two systems, and {given} given")


def _voters_and_key(
    inputs: Sequence[Corpus], key: Corpus | None, fewest_voters: int
) -> tuple[list[Corpus], Corpus | None]:
    """A file that may be either is refused."""
    if len(inputs) == 1 == fewest_voters and key is None:
        return list(inputs), None
    is_known = key is not None
    systems, key = (list(inputs), key) if is_known else find_key(inputs)
    copies = [bool(key and s.source and not s.has_gold and is_copy(s, key)) for s in systems]
    voters, are_needed = [], copies.count(False) < fewest_voters
    for system, is_keys_copy in zip(systems, copies, strict=True):
        name = role_name(system, [*inputs, key] if key else inputs)
        if key and is_keys_copy:
            # An example of a few lines that has no other systems can only mean this one to vote.
            if system.is_renamed or (are_needed and _is_small(key) and not may_be_key(name)):
                voters.append(noting_its_vote(system))
            elif system.source != key.source:
                message = f"{system.origin} is a copy of this key, so it does not vote. "
                key = _noted(key, "copy of the key", message + _to_let_it_vote(system))
            continue
        # Beside a key that the user gave, only a name such as dev.gold leaves any doubt.
        if _is_in_question(system) and (is_named_as_key if is_known else may_be_key)(name):
            other = f", but the key is {key.origin}" if key and is_known else ""
            raise CorefError(
                f"{system.origin}: by its name this may be a key{other}. If so, give it as the "
                f"key or leave it out. {_to_let_it_vote(system)}"
            )
        voters.append(system)
    return voters, key


def noting_its_vote(key: Corpus) -> Corpus:
    """With a warning that it votes, unless it holds predictions beside the gold."""
    message = "the key is also among the systems, so it votes"
    return key if key.has_gold else _noted(key, "voting key", message)


def _is_in_question(corpus: Corpus) -> bool:
    """Not if it holds predictions beside its gold, or if it was made or named as a system."""
    return bool(corpus.source) and not corpus.has_gold and not corpus.is_renamed


def _to_let_it_vote(system: Corpus) -> str:
    return f"To let it vote, give it a name of your own: {shlex.quote(f'mine={system.source}')}"


def _noted(corpus: Corpus, kind: str, message: str) -> Corpus:
    return replace(corpus, repairs=(*corpus.repairs, Note(kind, corpus.origin, message)))


def join_as_key(corpora: Sequence[Corpus]) -> Corpus:
    """The documents of all the corpora, as one key of plain spans, which the resolvers need."""
    parts = [_with_plain_spans(part.as_key()) for part in corpora]
    holders: dict[str, Corpus] = {}
    for part in parts:
        for document in part:
            if (first := holders.get(document.label)) is not None:
                raise CorefError(
                    f"{part.origin}: a document named {document.label} is in {first.origin} too"
                )
            holders[document.label] = part
    origin = parts[0].origin + (f" and {len(parts) - 1} more" if len(parts) > 1 else "")
    documents = tuple(document for part in parts for document in part)
    repairs = tuple(note for part in parts for note in part.repairs)
    return Corpus(parts[0].name, documents, origin, repairs=repairs)


def _with_plain_spans(corpus: Corpus) -> Corpus:
    if not (count := sum(len(document.shaped_mentions) for document in corpus)):
        return corpus
    message = f"zeros are left out and gaps are filled, in {count:,} of its mentions"
    documents = tuple(document.as_plain_spans() for document in corpus)
    return _noted(replace(corpus, documents=documents), "plain spans", message)
