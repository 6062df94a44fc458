"""A document on the chain layer that every project of INCEpTION and WebAnno has."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from corefviz.formats.parsing.offset_units import Utf16
from corefviz.formats.parsing.prose import raw_text_of, visible_pieces
from corefviz.model import CharRange, CorefError, Document, RawText
from corefviz.model.layers import value_of

_HEADER = (
    "#FORMAT=WebAnno TSV 3.3",
    "#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink"
    "|referenceRelation|referenceType",
    "",
)
_CONTROLS = {"\t": "t", "\n": "n", "\r": "r"}
_IN_TEXT = re.compile(r"[\\\t\r]")
_IN_A_VALUE = re.compile(r"[\\\[\]|_;*\t\n]|->")
_ON_ONE_ROW = re.compile(r"\S(?:[^\t\r\n]*\S)?")


def webanno_lines(documents: Sequence[Document]) -> Iterator[str]:
    if len(documents) > 1:
        raise CorefError(
            f"WebAnno TSV takes a file for each of these {len(documents):,} documents; name a "
            "folder, with a closing slash, and add --format webanno"
        )
    [document] = documents
    raw = raw_text_of(document)
    units, sentences = Utf16(raw.text), _sentences(document, raw)
    tokens = [token for sentence in sentences for token in sentence]
    firsts, lasts = ({token[side]: at for at, token in enumerate(tokens)} for side in (0, 1))
    cells, layers = defaultdict(list), document.mention_layers
    for chain, entity in enumerate(document.entities, 1):
        label = value_of(entity, layers.names) or value_of(entity, layers.types)
        label = _escaped(_IN_A_VALUE, label.replace("\r", "")) or "*"
        for position, span in enumerate(entity, 1):
            [(start, end)] = visible_pieces(raw, span)
            for token in tokens[firsts[start] : lasts[end] + 1]:
                cells[token].append((f"*->{chain}-{position}", f"{label}[{chain}]"))
    yield from _HEADER
    for number, sentence in enumerate(sentences, 1):
        yield ""
        for line in raw.text[sentence[0][0] : sentence[-1][1]].split("\n"):
            yield f"#Text={_escaped(_IN_TEXT, line)}"
        for place, token in enumerate(sentence, 1):
            begin, end = units.units(*token)
            own = "\t".join(map("|".join, zip(*cells[token], strict=True))) or "_\t_"
            yield f"{number}-{place}\t{begin}-{end}\t{raw.text[slice(*token)]}\t{own}\t"


def _sentences(document: Document, raw: RawText) -> list[list[CharRange]]:
    """Their tokens, none of which is blank or shares its characters with another."""
    sentences, end = [], 0
    for sentence in document.sentences:
        tokens = []
        for start, stop in raw.offsets[sentence.start : sentence.stop]:
            tokens += [
                each.span() for each in _ON_ONE_ROW.finditer(raw.text, max(start, end), stop)
            ]
            end = max(end, stop)
        sentences += [tokens] * bool(tokens)
    return sentences


def _escaped(special: re.Pattern[str], text: str) -> str:
    return special.sub(lambda found: "\\" + _CONTROLS.get(found[0], found[0]), text)
