"""The layers that a TSV file declares, and the annotations in their columns."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise
from typing import NamedTuple

from corefviz.formats.filetypes.uima import is_grammar, short_name
from corefviz.formats.parsing.mentions import Repairs
from corefviz.formats.parsing.schemes import chain_kind
from corefviz.formats.parsing.standoff import CHAIN_LABEL, Kind, Link, Mark

_LAYER = re.compile(r"#T_(SP|CH|RL)=([^|]++)\|?(.*)")
_ESCAPE = re.compile(r"\\([\\\[\]|_;*tnrfb\x00-\x1f]|-(?=>))")
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}
_STACKED = re.compile(r"(?:\\.|[^|])++")
_SLOTS = re.compile(r"(?:\\.|[^;])++")
_NUMBER = re.compile(r"(.*)\[(\d++)\]")
_CHAIN_PLACE = re.compile(r"(.*)->(\d{1,9})-(\d{1,9})")
_ADDRESS = re.compile(r"(\d++-[\d.]++)(?:\[(\d++)(?:_(\d++))?\])?")

_Address = tuple[str, str, str]
"""Of a mark: its layer, its row, and its number if it has one."""


class Unit(NamedTuple):
    """A token, or a part of one."""

    id: str
    start: int
    end: int
    line: int


class _Layer(NamedTuple):
    kind: str
    name: str
    columns: list[str]
    first: int


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: _CONTROLS.get(found[1], found[1]), text)


class Columns:
    def __init__(self, repairs: Repairs, repeats_parts: bool) -> None:
        """With `repeats_parts`, a token also shows what is marked on its first letters."""
        self._repairs, self._repeats_parts = repairs, repeats_parts
        self._layers: list[_Layer] = []
        self._count = 0
        self._marks: dict[Hashable, Mark] = {}
        self._units: dict[str, Unit] = {}
        self._keys: dict[str, dict[tuple[str, str], Hashable]] = defaultdict(dict)
        """By row, then by layer and number."""
        self._chains: dict[tuple[str, int], dict[int, str]] = defaultdict(dict)
        """By position, the label of the link to the next."""
        self._relations: list[tuple[Kind, _Address, _Address, int]] = []

    @property
    def chain_layers(self) -> set[str]:
        return {layer for layer, _ in self._chains}

    def declare(self, comment: str) -> None:
        if found := _LAYER.fullmatch(comment):
            columns = found[3].split("|")
            if not is_grammar(found[2]):
                self._layers.append(_Layer(found[1], short_name(found[2]), columns, self._count))
            self._count += len(columns)

    def read(self, unit: Unit, cells: list[str]) -> None:
        count = len(cells)
        while count and not cells[count - 1].strip() and count > self._count:
            count -= 1
        if count != self._count and (self._count or set(cells[:count]) != {"_"}):
            cause = f"the header declares {self._count} columns after the token, and this row has"
            raise self._repairs.error(unit.line, f"{cause} {count}")
        self._units[unit.id] = unit
        for layer in self._layers:
            own = cells[layer.first : layer.first + len(layer.columns)]
            if own.count("_") < len(own):
                stacks = [_STACKED.findall(cell.strip()) for cell in own]
                read = {"SP": self._span, "CH": self._chain, "RL": self._relation}[layer.kind]
                for at in range(max(map(len, stacks))):
                    values = [stack[at] if at < len(stack) else "_" for stack in stacks]
                    read(layer, unit, dict(zip(layer.columns, values, strict=True)))

    def _span(self, layer: _Layer, unit: Unit, values: dict[str, str]) -> None:
        number, features, slots = "", {}, []
        for before, (column, value) in zip(["", *values], values.items(), strict=False):
            if before.startswith("ROLE_"):
                slots.append((before, column, value))
                continue
            if found := _NUMBER.fullmatch(value):
                value, number = found.groups()
            if value not in ("_", "*") and not column.startswith("ROLE_"):
                features[column] = unescaped(value)
        key: Hashable = (layer.name, number or (unit.id, len(self._marks)))
        token = self._keys[unit.id.partition(".")[0]].get((layer.name, ""))
        if self._repeats_parts and token and not number and "." in unit.id:
            whole = self._marks[token]
            if (whole.start, whole.features) == (unit.start, features):
                key = token
        self._extend(key, Mark(unit.start, unit.end, unit.line, layer.name, features))
        self._keys[unit.id].setdefault((layer.name, number), key)
        for role, target_type, targets in slots:
            kind = Kind(role.partition(":")[2].partition("_")[0])
            for target in map(_ADDRESS.fullmatch, _SLOTS.findall(targets)):
                if target and not is_grammar(target_type):
                    other = short_name(target_type), target[1], target[2] or ""
                    self._relations.append((kind, (layer.name, unit.id, number), other, unit.line))

    def _chain(self, layer: _Layer, unit: Unit, values: dict[str, str]) -> None:
        # The manual and the tool give the two columns in opposite orders.
        place = next(filter(None, map(_CHAIN_PLACE.fullmatch, values.values())), None)
        if not place:
            cells = " ".join(values.values())
            raise self._repairs.error(
                unit.line, f"{cells!r:.60} has no place in a chain, as *->1-2"
            )
        labels = (found[1] for found in map(_NUMBER.fullmatch, values.values()) if found)
        label = next((each for each in labels if each not in ("_", "*")), "")
        features = {CHAIN_LABEL: unescaped(label)} if label else {}
        chain, position = int(place[2]), int(place[3])
        self._chains[layer.name, chain][position] = unescaped(place[1])
        mark = Mark(unit.start, unit.end, unit.line, layer.name, features)
        self._extend((layer.name, chain, position), mark)

    def _relation(self, layer: _Layer, unit: Unit, values: dict[str, str]) -> None:
        *labels, (base, address) = values.items()
        if not (found := _ADDRESS.fullmatch(address)):
            raise self._repairs.error(unit.line, f"{address!r:.60} is no token's number, as 1-2")
        said = ((_NUMBER.fullmatch(value) or ("", value))[1] for _, value in labels)
        label = next((each for each in said if each not in ("_", "*", "true", "false")), "")
        source, target = ((number or "").lstrip("0") for number in found.group(2, 3))
        on = short_name(base.removeprefix("BT_"))
        ends = (on, found[1], source), (on, unit.id, target)
        self._relations.append((Kind(layer.name, unescaped(label)), *ends, unit.line))

    def _extend(self, key: Hashable, mark: Mark) -> None:
        first = self._marks.get(key)
        self._marks[key] = first._replace(end=mark.end) if first else mark

    def annotations(self) -> tuple[dict[Hashable, Mark], list[Link]]:
        links = list(self._chain_links())
        for kind, one, other, line in self._relations:
            links.append(Link(kind, (self._key_at(one, line), self._key_at(other, line))))
        return self._marks, links

    def _chain_links(self) -> Iterator[Link]:
        for (layer, chain), positions in self._chains.items():
            for a, b in pairwise(sorted(positions)):
                yield Link(chain_kind(layer, positions[a]), ((layer, chain, a), (layer, chain, b)))

    def _key_at(self, address: _Address, line: int) -> Hashable:
        layer, row, number = address
        here = self._keys.get(row, {})
        if (layer, number) in here:
            return here[layer, number]
        if (layer, number) in self._marks:
            return layer, number
        if layer == "Token" and (unit := self._units.get(row)):
            self._marks[layer, row] = Mark(unit.start, unit.end, unit.line, layer)
            return layer, row
        # A layer of links may be free to join marks of any layer.
        fitting = [key for (_, own), key in here.items() if own == number] or [*here.values()]
        if not fitting or (len(fitting) > 1 and layer != "Annotation"):
            raise self._repairs.error(line, f"a link leads to token {row}, where no mention begins")
        return fitting[0]
