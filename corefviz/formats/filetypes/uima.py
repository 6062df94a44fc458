"""A UIMA CAS as INCEpTION and WebAnno export it, in XMI or JSON. Their dkpro-cassis reads it."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any
from xml.parsers import expat

from corefviz.formats.parsing.format import Format, InputFile, Sign
from corefviz.formats.parsing.offset_units import Utf16
from corefviz.formats.parsing.schemes import chain_kind
from corefviz.formats.parsing.standoff import CHAIN_LABEL, Kind, Link, Mark, Standoff
from corefviz.model import UNTITLED, CorefError

_BUILT_IN = re.compile(r"(de\.tudarmstadt\.ukp|org\.dkpro|uima)\.")
_OF_ENTITIES = re.compile(r"\.(coref|ner)\.type\.|^uima\.tcas\.Annotation$")
_XMI = re.compile(r"\s*+(<\?xml[^>]*+>\s*+)?(<!--.*?-->\s*+)?<xmi:XMI\b(?![^>]*/ims/coref)")
_JSON = re.compile(r'\s*+\{\s*+"%(HEADER|TYPES|FEATURE_STRUCTURES|VIEWS)"')
_CONTROL = re.compile(r"&#(?:[0-8]|1[124-9]|2\d|3[01]|x0?[0-8bcef]|x1[\da-f]);", re.IGNORECASE)
"""XML 1.1 allows these, and Python's parsers read only 1.0."""
_ENDS = ("Governor", "Dependent")
_REFERENCES = ("first", "next", "target", *_ENDS)
_ID = "http://www.omg.org/XMI id"


def short_name(uima_type: str) -> str:
    return uima_type.rpartition(".")[2]


def is_grammar(uima_type: str) -> bool:
    """Tokens, tags, trees and the tools' other own layers, in which nobody marks mentions."""
    return bool(_BUILT_IN.match(uima_type)) and not _OF_ENTITIES.search(uima_type)


def _parse(file: InputFile) -> list[Standoff]:
    import cassis

    lines: dict[int, int] = {}
    try:
        with warnings.catch_warnings(action="ignore"):
            if _JSON.match(file.text):
                cas = cassis.load_cas_from_json(file.text)
            else:
                text = _CONTROL.sub("&#32;", file.text.lstrip()).replace('n="1.1"', 'n="1.0"', 1)
                cas = cassis.load_cas_from_xmi(text, _types(text, cassis.TypeSystem(), lines, file))
        return [_standoff(cas, lines, file)]
    except CorefError:
        raise
    except Exception as error:  # It checks little, and so fails in many ways.
        cause = f"this CAS is damaged: {type(error).__name__}: {error!s:.100}"
        raise file.repairs.error(getattr(error, "lineno", 1), cause) from None


def _types(text: str, system: Any, lines: dict[int, int], file: InputFile) -> Any:
    """As the file shows them: cassis needs a type system, and few files come with theirs."""
    elements = _elements(text, file)
    lines |= {int(own[_ID]): line for _, own, line in elements if own.get(_ID, "").isdigit()}
    slots = {own.get(_ID) for _, own, _ in elements if "target" in own and "begin" not in own}
    values: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for name, own, line in elements:
        for feature, value in own.items():
            values[name][feature].add(value)
            if feature in _REFERENCES and value.isdigit() and int(value) not in lines:
                raise file.repairs.error(line, f"{feature} leads to {value}, which is not there")
    for name, features in values.items():
        if system.contains_type(name) or name.startswith("uima.cas."):
            continue
        parent = "uima.cas.AnnotationBase" if "sofa" in features else "uima.cas.TOP"
        own_type = system.create_type(name, "uima.tcas.Annotation" if "end" in features else parent)
        for feature, seen in features.items():
            held = "String"
            if feature in _REFERENCES and all(map(str.isdigit, seen)):
                held = "TOP"
            elif "\0" in seen:
                held = "StringArray"
            elif slots and any(seen) and slots.issuperset(" ".join(seen).split()):
                held = "FSArray"
            if feature != _ID and not own_type.get_feature(feature):
                system.create_feature(own_type, feature, f"uima.cas.{held}")
    return system


def _elements(text: str, file: InputFile) -> list[tuple[str, dict[str, str], int]]:
    """Each with its type and its line. A feature that is a list has the value NUL."""
    parser, found = expat.ParserCreate("utf-8", " "), list[tuple[str, dict[str, str], int]]()

    def start(tag: str, attributes: dict[str, str]) -> None:
        package, _, name = tag.rpartition(" ")
        if package.endswith(".ecore"):
            package = package.removeprefix("http:///").removesuffix(".ecore").replace("/", ".")
            name = f"{package}.{name}".removeprefix("uima.noNamespace.")
            found.append((name, attributes, parser.CurrentLineNumber))
        elif found:
            found[-1][1][name] = "\0"

    parser.StartElementHandler = start
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = f"{expat.ErrorString(error.code)} at column {error.offset + 1}"
        raise file.repairs.error(error.lineno, f"this XML is damaged: {cause}") from None
    return found


def _standoff(cas: Any, lines: dict[int, int], file: InputFile) -> Standoff:
    if (text := cas.sofa_string) is None:
        raise file.repairs.error(1, "this CAS has no text")
    found, units = Standoff(file.default_name, text), Utf16(text)
    indexed = {each.xmiID: each for each in cas.select_all_fs()}

    def place(each: Any) -> tuple[int, int]:
        start, end = each.begin or 0, each.end or 0
        # cassis converts only what is in the index.
        start, end = (start, end) if each.xmiID in indexed else units.characters(start, end)
        if not 0 <= start <= end <= len(text):
            cause = f"{start}-{end} is not within the text's {len(text):,} characters"
            raise file.repairs.error(lines.get(each.xmiID), cause)
        return start, end

    def mark(each: Any) -> int:
        number: int = each.xmiID
        if number not in found.marks:
            layer = short_name(each.type.name)
            found.marks[number] = Mark(*place(each), lines.get(number), layer, _features(each))
        return number

    parts = defaultdict(list)
    for each in indexed.values():
        layer = short_name(each.type.name)
        if is_grammar(each.type.name):
            parts[layer].append(each)
        elif hasattr(first := getattr(each, "first", None), "xmiID"):
            links = list(_chain(first))
            found.chain_layers.add(layer := short_name(links[0].type.name))
            kinds = (chain_kind(layer, getattr(link, "referenceRelation", "")) for link in links)
            found.links += map(Link, kinds, pairwise([*map(mark, links)]))
        elif all(ends := [getattr(each, end, None) for end in _ENDS]):
            labels = (label for label in _features(each).values() if label not in ("true", "false"))
            found.links.append(Link(Kind(layer, next(labels, "")), (mark(ends[0]), mark(ends[1]))))
        elif hasattr(each, "end"):
            own = mark(each)
            found.links += (Link(Kind(slot), (own, mark(other))) for slot, other in _slots(each))
    tokens = sorted(set(map(place, parts["Token"])))
    if tokens and all(a[1] <= b[0] for a, b in pairwise(tokens)):
        found.tokens = tokens
    found.sentences = [place(sentence)[0] for sentence in parts["Sentence"]]
    if found.name == UNTITLED:
        titles = (getattr(each, "documentTitle", None) for each in parts["DocumentMetaData"])
        found.name = next(filter(None, titles), UNTITLED)
    return found


def _chain(link: Any) -> Iterator[Any]:
    seen = set()
    while link is not None and link.xmiID not in seen:
        seen.add(link.xmiID)
        yield link
        link = getattr(link, "next", None)


def _values(structure: Any) -> Iterator[tuple[str, Any]]:
    for feature in structure.type.all_features:
        if feature.name not in ("begin", "end", "sofa"):
            yield feature.name.removesuffix("_"), getattr(structure, feature.name)


def _features(structure: Any) -> dict[str, str]:
    own = {name: str(v) for name, v in _values(structure) if type(v) in (str, int) and v != ""}
    return {CHAIN_LABEL: own[CHAIN_LABEL]} if CHAIN_LABEL in own else own


def _slots(structure: Any) -> Iterator[tuple[str, Any]]:
    for name, value in _values(structure):
        for slot in getattr(value, "elements", None) or ():
            if hasattr(target := getattr(slot, "target", None), "end"):
                yield name, target


FORMAT = Format(
    name="uima",
    label="UIMA CAS",
    signs={Sign.DECLARATION: lambda text: _XMI.match(text) or _JSON.match(text)},
    read=_parse,
    has_fields=True,
)
