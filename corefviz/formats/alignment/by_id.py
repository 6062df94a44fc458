"""Putting lists of mentions on one text: by their ids, or else by their places."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from corefviz.formats.alignment.by_name import match_documents
from corefviz.formats.parsing.listed_mentions import (
    UNKNOWN_WORD,
    Listed,
    Passages,
    Place,
    distinct,
    id_for,
    listed_in,
    with_mentions,
)
from corefviz.formats.parsing.mentions import Repairs
from corefviz.formats.parsing.spelling import fold, is_mask
from corefviz.formats.registry import MENTION_LISTS
from corefviz.model import CorefError, Corpus, Document, Note, Original, Span
from corefviz.model.joining import WHOLE, joined, natural_order, split
from corefviz.model.notes import first_few

Locate = Callable[[str], int | None]
"""From an address to a token."""


def is_list(corpus: Corpus) -> bool:
    return any(document.format in MENTION_LISTS for document in corpus)


def on_common_mentions(corpora: Sequence[Corpus], has_key: bool) -> list[Corpus]:
    """Each list gets the text of a corpus that has one, or else all that the lists tell."""
    # The key comes first, so that its places win.
    order = sorted(range(len(corpora)), key=lambda at: not (has_key and at == len(corpora) - 1))
    lists = {at: [m for m, *_ in listed_in(corpora[at])] for at in order if is_list(corpora[at])}
    if not lists or len(corpora) == 1:
        return list(corpora)
    passages, places = Passages(), dict[str, Place]()
    own_ids = set[int]()
    for at, mentions in lists.items():
        _note_words(corpora[at], passages)
        if renamed := _renamed_by_place(mentions, places):
            mentions = lists[at] = renamed
            own_ids.add(at)
        for each in mentions:
            known = places.setdefault(each.id, each.place)
            if (each.place.is_known, bool(each.place.document)) > (
                known.is_known,
                bool(known.document),
            ):
                places[each.id] = each.place
    lists = {
        at: distinct([each._replace(place=places[each.id]) for each in own], Repairs(""))
        for at, own in lists.items()
    }
    wanted = {each.place: (at, each) for at, own in lists.items() for each in own}
    if other := next((corpora[at] for at in order if at not in lists), None):
        text, spans = _in_text(
            other, passages, {p: (corpora[at], m) for p, (at, m) in wanted.items()}
        )
    else:
        text, spans = passages.text(wanted)
    ids = {spans[place]: each.id for place, (_, each) in wanted.items()}
    found = list(corpora)
    for at, mentions in lists.items():
        own = with_mentions(text, mentions, spans)
        layers = replace(own.mention_layers, ids={**ids, **own.mention_layers.ids})
        own = replace(
            own, mention_layers=layers, original=Original(corpora[at].documents[0].format or "")
        )
        notes = list(_differences(corpora, lists, at, order[0] if has_key else None))
        if at in own_ids:
            told = "its ids stand for other mentions elsewhere, so it is matched by their places"
            notes.append(Note("own ids", corpora[at].origin, told))
        found[at] = replace(corpora[at], documents=(own,), repairs=(*corpora[at].repairs, *notes))
    return found


def _renamed_by_place(mentions: list[Listed], places: dict[str, Place]) -> list[Listed] | None:
    """If a list has the others' places but ids of its own, such as the numbers of its rows."""
    ids = {place: name for name, place in places.items() if place.is_known}
    shared = [each for each in mentions if each.place in ids]
    clashes = sum(places.get(each.id, each.place) != each.place for each in shared)
    if not clashes or 2 * len(shared) <= min(len(mentions), len(ids)):
        return None
    return [each._replace(id=ids.get(each.place) or id_for(each.place)) for each in mentions]


def _note_words(corpus: Corpus, passages: Passages) -> None:
    for document in corpus:
        addresses = document.layers.addresses
        for place, source in enumerate(document.sources):
            tokens = document.source_tokens(place)
            own = (addresses[at] if addresses else f":{at - tokens.start}" for at in tokens)
            passages.add(
                source.label, zip(own, document.words[tokens.start : tokens.stop], strict=True)
            )
            if source.topic:
                passages.sections.setdefault(source.label, source)


def _differences(
    corpora: Sequence[Corpus], lists: dict[int, list[Listed]], at: int, key: int | None
) -> Iterator[Note]:
    """Between this list and the key's or, without a key, all others."""
    others = [other for other in lists if other != at and key in (None, other)]
    if not others:
        return
    ours = {each.place: each.id for each in lists[at]}
    theirs = {each.place: each.id for other in others for each in lists[other]}
    origin, other = corpora[at].origin, corpora[others[0]].origin
    if ours.keys().isdisjoint(theirs):
        raise CorefError(
            f"{origin} and {other} have no mention in common: the first has ids such as "
            f"{lists[at][0].id}, and the second such as {lists[others[0]][0].id}"
        )
    whose = "the other systems" if key is None else "the key"
    for kind, one, rest, told in (
        ("unknown id", ours, theirs, f"it has, and {whose} lack{'s' * (key is not None)},"),
        ("missing id", theirs, ours, f"it lacks, of those in {whose},"),
    ):
        if ids := sorted((one[place] for place in one.keys() - rest), key=natural_order):
            count = f"{len(ids):,} mention{'s' * (len(ids) > 1)}"
            yield Note(kind, origin, f"{told} {count}: {first_few(ids)}")


def _in_text(
    corpus: Corpus, passages: Passages, wanted: dict[Place, tuple[Corpus, Listed]]
) -> tuple[Document, dict[Place, Span]]:
    """Tools count tokens in several ways. The one that fits the most words is taken."""
    documents = [own for text in corpus for own in split(text.with_entities(()).unannotated(), {})]
    whole = joined(WHOLE, documents)
    names = sorted({place.document for place in wanted if place.is_known})
    blank = Corpus("", tuple(Document(name, ()) for name in names))
    starts = {own.label: source.start for own, source in zip(documents, whole.sources, strict=True)}
    groups = match_documents([blank, Corpus("", tuple(documents))])[0] if names else []
    homes = {group[0].name: group[1] for group in groups if len(group) == 2}
    ways = {name: _ways_to_count(home) for name, home in homes.items()}

    def fit(way: int) -> int:
        total = 0
        for name, home in homes.items():
            for address, word in passages.words[name].items():
                if (token := ways[name][way](address)) is not None:
                    own = home.words[token]
                    total += (
                        1 if word == UNKNOWN_WORD or is_mask(own) else 2 * (fold(own) == fold(word))
                    )
        return total

    best, spans = max(range(_WAYS), key=fit), {}
    for place, (holder, mention) in wanted.items():
        home = homes.get(place.document) if place.is_known else None
        first, last = (ways[place.document][best](end) if home else None for end in place[1:])
        if not home or first is None or last is None:
            cause = "has an id but no tokens" if not place.is_known else "has a place that is not"
            raise CorefError(
                f"{holder.origin}: the mention {mention.id} {cause} in {corpus.origin}; give all "
                "inputs as lists of ids, or give each mention its doc_id and tokens_ids"
            )
        spans[place] = starts[home.label] + first, starts[home.label] + last
    return whole, spans


_WAYS = 5


def _ways_to_count(document: Document) -> list[Locate]:
    """By the file's own numbers; then within the sentence and the document, from 0 and from 1."""
    printed = {address: token for token, address in enumerate(document.layers.addresses)}
    sentences = document.sentences

    def counted(is_by_sentence: bool, base: int) -> Locate:
        def locate(address: str) -> int | None:
            sentence, _, token = address.rpartition(":")
            sentence, tokens = sentence.partition("~")[0], range(len(document.words))
            if is_by_sentence:
                number = int(sentence) - base if sentence.isdecimal() else -1
                tokens = sentences[number] if 0 <= number < len(sentences) else range(0)
            at = int(token) - base if token.isdecimal() else -1
            return tokens[at] if 0 <= at < len(tokens) else None

        return locate

    return [printed.get, *(counted(way, base) for base in (0, 1) for way in (True, False))]
