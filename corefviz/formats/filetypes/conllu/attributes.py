"""CoNLL-U's rows, and what they say besides `Entity=`: spacing, Stanza's chains, empty nodes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from corefviz.formats.parsing.node_ids import dependencies_in, id_of
from corefviz.formats.parsing.prose import spaces, spell_out
from corefviz.model import EmptyNode, Node, RawText


class Row(NamedTuple):
    id: str
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: str
    deprel: str
    deps: str
    misc: str


def split_row(line: str) -> list[str]:
    cells = [cell.strip() for cell in line.split("\t")]
    # An editor may have turned tabs into spaces.
    return cells if len(cells) == len(Row._fields) else line.split()


Multiword = Mapping[int, tuple[int, Row]]
"""By its first word: each multiword token's length and row."""


def spacing(words: Sequence[Row], multiword: Multiword) -> tuple[bool, ...]:
    joined = {at + 1 for at, word in enumerate(words) if "SpaceAfter=No" in word.misc}
    for at, (length, whole) in multiword.items():
        if _is_run_together(whole, words[at : at + length]):
            joined.update(range(at + 1, min(at + length, len(words))))
        if "SpaceAfter=No" in whole.misc:
            joined.add(at + length)
    return tuple(at > 0 and at not in joined for at in range(len(words)))


def has_offsets(words: Sequence[Row], multiword: Multiword) -> bool:
    return offsets_in((multiword[0][1] if 0 in multiword else words[0]).misc) is not None


def raw_text(words: Sequence[Row], multiword: Multiword) -> RawText | None:
    """Only where it tells more than the words and their spacing do."""
    is_plain = all(
        _is_run_together(form, words[at : at + n]) for at, (n, form) in multiword.items()
    )
    if is_plain and not has_offsets(words, multiword):
        return None
    return spell_out(_pieces(words, multiword))


def _pieces(words: Sequence[Row], multiword: Multiword) -> Iterator[tuple[str | None, str]]:
    spaced = spacing(words, multiword)
    at = end = 0
    while at < len(words):
        length, whole = multiword.get(at, (1, words[at]))
        parts, offsets = words[at : at + length], offsets_in(whole.misc)
        gap = spaces(end, offsets[0]) if offsets else " " * spaced[at]
        is_apart = _is_run_together(whole, parts)
        yield gap, parts[0].form if is_apart else whole.form
        yield from (("" if is_apart else None, part.form) for part in parts[1:])
        at, end = at + length, offsets[1] if offsets else 0


def _is_run_together(whole: Row, parts: Sequence[Row]) -> bool:
    """As "ferry's" is, and Spanish "del" is not."""
    return whole.form == "".join(part.form for part in parts)


_STANZA_ATTRIBUTE = re.compile(
    r"\s*(?:coref_chains=|ner=(?=(?:unit|start|middle|end)-(?:repr-)?id))"
)
"""Some releases wrote the chains under `ner=`."""
_CHAINS = re.compile(rf"(?:^|\|){_STANZA_ATTRIBUTE.pattern}([^|]*)")
_LINK = re.compile(r"(unit|start|middle|end)-(?:repr-)?(id[0-9]+)")
_BRACKETS = {"end": "{})", "start": "({}", "unit": "({})"}
_OFFSETS = re.compile(r"start_char=([0-9]{1,9})\|end_char=([0-9]{1,9})")


def as_brackets(misc: str) -> list[str] | None:
    """The row's chains as CorefUD would have them, or None if they are not as Stanza's."""
    links = [_LINK.fullmatch(each) for value in _CHAINS.findall(misc) for each in value.split(",")]
    if not all(links):
        return None
    return [
        form.format(link[2])
        for place, form in _BRACKETS.items()
        for link in links
        if link and link[1] == place
    ]


def offsets_in(misc: str) -> tuple[int, int] | None:
    found = _OFFSETS.search(misc)
    return (int(found[1]), int(found[2])) if found else None


_ABOUT_ENTITIES = re.compile(
    rf"\s*(Entity|Bridge|SplitAnte|Split(?==.*<))=|{_STANZA_ATTRIBUTE.pattern}"
)


def read_empty_node(row: Sequence[str], sentence_start: int) -> EmptyNode:
    _, *columns, dependencies, misc = row
    parents = dependencies_in(dependencies, sentence_start)
    return EmptyNode(parents, (*columns, "|".join(other_attributes(misc)) or "_"))


def empty_row(node: Node, empty: EmptyNode, sentence_start: int) -> list[str]:
    *columns, misc = empty.columns
    parents = (f"{id_of(at, sentence_start)}:{relation}" for at, relation in empty.dependencies)
    return [id_of(node, sentence_start), *columns, "|".join(parents) or "_", misc]


def other_attributes(misc: str) -> list[str]:
    """Those that are not about entities."""
    return [each for each in misc.split("|") if each != "_" and not _ABOUT_ENTITIES.match(each)]
