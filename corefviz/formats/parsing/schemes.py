"""Which of a team's layers and links are coreference. One file alone may not show it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from corefviz.formats.parsing.mentions import NO_ID, Repairs
from corefviz.formats.parsing.standoff import NUMBERED, Kind, Scheme, Standoff
from corefviz.model.notes import first_few

_COREFERENCE = re.compile(
    r"[ck]o[-_ ]?r[eé]f|ident(?!if)|same|equiv|equal|alias|ana(ph|f)or|ant[eé]c[eé]d|cataph"
    r"|refer(?!ent)|^(ana|cata|appos\w*)$",
    re.IGNORECASE,
)
_NEAR_MISS = re.compile(
    r"bridg|split|near|quasi|^non|(^|[\W_])not?[\W_]|assoc|part(?!ic)|(sub|super)set|member"
    r"|element|meronym|plural",
    re.IGNORECASE,
)
_MENTIONS = re.compile(r"coref|mention|markable|referent", re.IGNORECASE)
_ENTITY_ID = re.compile(
    r"(cluster|chain|co-?ref\w*?|group|referent)[-_ ]?(id|num(ber)?)?|(entity|set)[-_ ]?(id|name)"
    r"|identity|identifier",
    re.IGNORECASE,
)


def chain_kind(layer: str, label: str | None) -> Kind:
    """A chain's link is coreference, unless its label says otherwise."""
    return Kind(layer, label if label and _NEAR_MISS.search(label) else "")


class _Inventory:
    def __init__(self, texts: Iterable[Standoff]) -> None:
        self.kinds: dict[Kind, set[str]] = defaultdict(set)
        """With the layers of the marks that they link."""
        self.chains: set[Kind] = set()
        self.layers: set[str] = set()
        self.values: dict[tuple[str, str], set[str]] = defaultdict(set)
        """By layer and feature."""
        for text in texts:
            for layer in text.chain_layers:
                self.chains.add(Kind(layer))
                self.kinds[Kind(layer)].add(layer)
            for kind, ends in text.links:
                self.kinds[kind].update(text.marks[end].layer for end in ends)
            for mark in text.marks.values():
                self.layers.add(mark.layer)
                for feature, value in mark.features.items():
                    self.values[mark.layer, feature].add(value)

    def linked_by(self, kinds: Iterable[Kind]) -> Scheme:
        chosen = frozenset(kinds)
        return Scheme(frozenset(layer for kind in chosen for layer in self.kinds[kind]), chosen)

    def grouped_by(self, feature: str) -> Scheme:
        layers = frozenset(layer for layer, own in self.values if own == feature)
        return Scheme(layers, frozenset(), feature)


def find_scheme(
    texts: Sequence[Standoff], wanted: Collection[str], annotators: Sequence[str], repairs: Repairs
) -> Scheme:
    """`wanted` are the layers, labels or features that the user named."""
    found = _Inventory(texts)
    if wanted:
        return _as_wanted(found, wanted, annotators, repairs)
    advice = f"to choose, give the path as {repairs.source}#NAME"
    scheme = _by_links(found, advice, repairs) or _by_feature(found, repairs)
    if scheme is None:
        if way_out := next(filter(None, (text.lacks_links for text in texts)), None):
            raise repairs.error(None, f"this export has no links; {way_out}")
        layers = frozenset(filter(_MENTIONS.search, found.layers)) or frozenset(found.layers)
        scheme = Scheme(layers, frozenset())
        if varied := [feature for (_, feature), own in found.values.items() if len(own) > 1]:
            message = (
                "nothing is linked, so each mention is a singleton; if those with the same "
                f"{varied[0]} corefer, give the path as {repairs.source}#{varied[0]}"
            )
            repairs.note("no links", None, message)
    others = {*_names(found.kinds.keys() - scheme.kinds), *found.layers - scheme.layers} - {""}
    if others:
        message = f"left out, as no coreference: {first_few(others)}; {advice}"
        repairs.note("other layers", None, message)
    return scheme


def _by_links(found: _Inventory, advice: str, repairs: Repairs) -> Scheme | None:
    likely = {kind for kind in found.kinds if not any(map(_NEAR_MISS.search, kind))}
    named = {kind for kind in likely if any(map(_COREFERENCE.search, kind))}
    # Tools draw a link first, and people forget to label it.
    named |= likely & {Kind(layer) for layer in ("", *(kind.layer for kind in named))}
    if named:
        return found.linked_by(named)
    if not (candidates := likely & found.chains or likely):
        return None
    if not found.chains and (scheme := _by_feature(found, repairs)):
        return scheme
    if len(candidates) > 1:
        raise repairs.error(
            None, f"any of {first_few(_names(candidates))} may be coreference; {advice}"
        )
    if not candidates <= found.chains:
        message = f"the relation {first_few(_names(candidates))} is taken for coreference"
        repairs.note("other relation", None, message)
    return found.linked_by(candidates)


def _by_feature(found: _Inventory, repairs: Repairs) -> Scheme | None:
    for (_, feature), values in found.values.items():
        ids = [value for value in values if not NO_ID.fullmatch(value)]
        if ids and (_ENTITY_ID.fullmatch(feature) or all(map(NUMBERED.fullmatch, ids))):
            message = f"no link is coreference, so mentions with the same {feature} corefer"
            repairs.note("ids", None, message)
            return found.grouped_by(feature)
    return None


def _as_wanted(
    found: _Inventory, wanted: Collection[str], annotators: Sequence[str], repairs: Repairs
) -> Scheme:
    features = {feature for _, feature in found.values}
    known = {*found.layers, *features, *(name for kind in found.kinds for name in kind)} - {""}
    if unknown := [name for name in wanted if name not in known]:
        people = f"its annotators are {first_few(annotators)}, and " if annotators else ""
        raise repairs.error(
            None,
            f"#{unknown[0]} names nothing in it; {people}its layers and labels are "
            f"{first_few(known) or 'none'}",
        )
    kinds = {kind for kind in found.kinds if kind.label in wanted}
    whole = set(wanted) - {kind.layer for kind in kinds}
    kinds |= {k for k in found.kinds if k.layer in whole and not _NEAR_MISS.search(k.label)}
    layers = frozenset(found.layers & set(wanted))
    if not kinds and (feature := next((name for name in wanted if name in features), None)):
        scheme = found.grouped_by(feature)
        return scheme._replace(layers=layers - {feature} or scheme.layers)
    kinds = kinds or {
        kind
        for kind, ends in found.kinds.items()
        if ends <= layers and not any(map(_NEAR_MISS.search, kind))
    }
    return Scheme(found.linked_by(kinds).layers | layers, frozenset(kinds))


def _names(kinds: Iterable[Kind]) -> set[str]:
    return {kind.label or kind.layer for kind in kinds}
