"""What CorefUD says besides coreference: the fields of `Entity=`, `Bridge=` and `SplitAnte=`.

All fields but the id, the type and the head are written into `other`, so that every file has the
same declaration. udapi reads them from there as it does from fields of their own.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Mapping

from corefviz.formats.parsing.labels import PercentEscapes, title_in
from corefviz.formats.parsing.mentions import Said
from corefviz.model import Document, Entity, Node, Span, entity_numbers
from corefviz.model.layers import BRIDGE, SPLIT_ANTECEDENT, value_of
from corefviz.model.nodes import pieces_of

ID_FIELDS, TYPE_FIELDS = ("eid", "GRP"), ("etype", "entity")
NO_HEAD = "headless"
"""A flag in `other`, where the head is only there to fill its field."""
_STRUCTURE = frozenset({*ID_FIELDS, *TYPE_FIELDS, "head", "other"})
_OWN_TYPE = "orig_etype"
"""udapi's name for the type of a mention whose entity has another."""
_VALUES, _KEYS = PercentEscapes(r"\-\s()|=,"), PercentEscapes(r"\-\s()|=,:")
_TITLES = PercentEscapes(r"\-\s()|=,_")
_DATABASE_ID = re.compile(r"Q[0-9]+|https?://.*|/m/.*")
_TYPE_NAMES = "person place organization animal plant object substance time number abstract event"
_COREFUD_TYPES = {name: name for name in _TYPE_NAMES.split()} | {
    **dict.fromkeys(("per", "pers"), "person"),
    **dict.fromkeys(("loc", "location", "gpe", "fac", "facility"), "place"),
    **dict.fromkeys(("org", "organisation"), "organization"),
    **dict.fromkeys(("veh", "vehicle"), "object"),
}


def said_in(fields: Mapping[str, str]) -> Said:
    """An identity is a name, spelled as the title of a Wikipedia page, unless it is an id."""
    given = {key: value for key, value in fields.items() if key not in _STRUCTURE}
    for each in filter(None, fields.get("other", "").split(",")):
        key, _, value = each.partition(":")
        given[_KEYS.read(key)] = value
    given.pop(NO_HEAD, None)
    name = given.pop("name", "")
    if not name and not _DATABASE_ID.fullmatch(given.get("identity", "")):
        name = given.pop("identity", "")
    kind = given.pop(_OWN_TYPE, "") or fields.get("etype") or fields.get("entity", "")
    comment = _VALUES.read(given.pop("comment", ""))
    attributes = {key: sys.intern(_VALUES.read(value)) for key, value in given.items()}
    return Said(title_in(name), sys.intern(_VALUES.read(kind)), comment, attributes)


def fields_of(entity: Entity, document: Document) -> tuple[str, list[str]]:
    """Its `etype`, and each mention's `other`."""
    layers = document.mention_layers
    kinds = Counter(filter(None, map(layers.types.get, entity)))
    kind, name = max(kinds, key=kinds.__getitem__, default=""), value_of(entity, layers.names)
    if kind and document.format != "conllu":
        # The validator takes no others.
        kind = _COREFUD_TYPES.get(kind.casefold(), "other")
    title, others = "_".join(map(_TITLES.write, name.split(" "))), []
    for span in entity:
        given = {**layers.attributes.get(span, {})}
        if comment := layers.comments.get(span):
            given["comment"] = comment
        if (own := layers.types.get(span, kind)) != kind:
            given[_OWN_TYPE] = own
        written = {_KEYS.write(key): _VALUES.write(value) for key, value in given.items()}
        if title:
            is_taken = "identity" in given or "name" in given or _DATABASE_ID.fullmatch(title)
            written["name" if is_taken else "identity"] = title
        others.append(",".join(f"{k}:{v}" if v else k for k, v in sorted(written.items())))
    return _VALUES.write(kind), others


def relation_values(document: Document, first_id: int) -> dict[Node, dict[str, str]]:
    """`Bridge=` and `SplitAnte=`, for the first node of each mention that has them."""
    if not (relations := document.mention_layers.relations):
        return {}
    numbers = {span: n + first_id for span, n in entity_numbers(document.entities).items()}
    splits: dict[int, set[int]] = defaultdict(set)
    for span, own in relations.items():
        splits[numbers[span]] |= {numbers[to] for kind, to in own if kind == SPLIT_ANTECEDENT}
    links: dict[Node, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    for span, own in sorted(relations.items()):
        for kind, antecedent in own:
            if kind == SPLIT_ANTECEDENT:
                # They are the entity's, so each of its mentions that has any must list them all.
                attribute, subtype, antecedents = kind, "", splits[numbers[span]]
            elif kind.casefold().startswith("bridg"):
                attribute, subtype = BRIDGE, kind.partition(":")[2]
                antecedents = {numbers[antecedent]}
            else:
                continue
            ending = f":{_VALUES.write(subtype)}" * bool(subtype)
            for number in sorted(antecedents - {numbers[span]}):
                links[_first_node(span)][attribute][f"e{number}<e{numbers[span]}"] = ending
    return {
        node: {name: ",".join(map("".join, pairs.items())) for name, pairs in own.items()}
        for node, own in links.items()
    }


def _first_node(span: Span) -> Node:
    return pieces_of(span)[0][0]
