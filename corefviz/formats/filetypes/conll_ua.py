"""Universal Anaphora's exploded CoNLL-UA, whose column IDENTITY brackets the markables."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from corefviz.formats.parsing.format import Format, InputFile, Sign
from corefviz.formats.parsing.mentions import DocumentList, MentionCollector, Repairs
from corefviz.model import Document, Layers, MentionLayers, Node, Span
from corefviz.model.layers import SPLIT_ANTECEDENT, Relation, make_layer
from corefviz.model.nodes import mention_of

_COLUMNS = re.compile(r"\s*+# *global\.columns *=(.*\bIDENTITY\b.*)")
_MARKABLE = re.compile(r"^\d++\s.*\s\)*+\((EntityID|MarkableID)=", re.MULTILINE)
_USUAL = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC IDENTITY"
_LAYERS = {"lemmas": "LEMMA", "universal_tags": "UPOS", "tags": "XPOS", "morphology": "FEATS"}
_NEW_DOCUMENT = re.compile(r"# *newdoc\b *(?:id *= *)?(.*)")
_BRACKET = re.compile(r"\(([^()]*+)|([^()]*+)\)")
_NOT_REFERRING = "-Pseudo"


@dataclass
class _Markable:
    said: dict[str, str]
    line: int
    pieces: list[Span] = field(default_factory=list)


class _Reading:
    """Of one document."""

    def __init__(self, name: str, line: int, repairs: Repairs) -> None:
        self.name, self.line, self._repairs = name, line, repairs
        self.rows: list[dict[str, str]] = []
        self.starts: list[int] = []
        self._markables: dict[str, _Markable] = {}
        self._open: list[tuple[str, int]] = []

    def add(self, row: dict[str, str], line: int) -> None:
        """An empty node or a multiword token is no word, but may open or close a markable."""
        first = len(self.rows)
        if row["ID"].isdigit():
            self.rows.append(row)
        cell = row["IDENTITY"]
        if cell not in ("_", "-") and (not cell or _BRACKET.sub("", cell)):
            raise self._repairs.error(line, f"{cell!r:.60} is no bracket, as (EntityID=1|...")
        for bracket in _BRACKET.finditer(cell):
            if bracket[1] is None:
                self._close(bracket[2], line)
                continue
            said = dict(pair.partition("=")[::2] for pair in bracket[1].split("|"))
            if "EntityID" not in said:
                raise self._repairs.error(line, "this markable has no EntityID")
            name = said.get("MarkableID") or f" {len(self._markables)}"
            self._markables.setdefault(name, _Markable(said, line))
            self._open.append((name, first))

    def _close(self, name: str, line: int) -> None:
        """Where markables may cross, a closing bracket has the name of its own."""
        places = (at for at in reversed(range(len(self._open))) if name in ("", self._open[at][0]))
        if (at := next(places, None)) is None:
            raise self._repairs.error(line, "a markable ends here that never began")
        name, first = self._open.pop(at)
        if first < len(self.rows):
            self._markables[name].pieces.append((first, len(self.rows) - 1))

    def document(self) -> Document:
        for name, _ in self._open:
            raise self._repairs.error(self._markables[name].line, "this markable never ends")
        mentions, spans = MentionCollector(self.name, self._repairs), []
        left_out = defaultdict(list)
        for each in self._markables.values():
            if each.said["EntityID"].endswith(_NOT_REFERRING):
                left_out["do not refer"].append(each.line)
            elif not each.pieces:
                left_out["have no word"].append(each.line)
            else:
                spans.append((_joined(each.pieces), each.said))
                mentions.add(each.said["EntityID"], spans[-1][0], each.line)
        for cause, lines in left_out.items():
            message = (
                f"in document {self.name}, markables that {cause} are left out: {len(lines):,}"
            )
            self._repairs.note(cause, lines[0], message)
        layers = {n: make_layer(row.get(c, "_") for row in self.rows) for n, c in _LAYERS.items()}
        return Document(
            self.name,
            tuple(row["FORM"] for row in self.rows),
            mentions.partition(),
            tuple(start for start in self.starts if start < len(self.rows)),
            layers=Layers(**layers),  # type: ignore[arg-type]
            mention_layers=self._layers(spans),
        )

    def _layers(self, spans: list[tuple[Span, dict[str, str]]]) -> MentionLayers:
        firsts = {said["EntityID"]: span for span, said in reversed(spans)}
        heads: dict[Span, Node] = {}
        relations: dict[Span, tuple[Relation, ...]] = {}
        for span, said in spans:
            least = said.get("Min", "")
            for at in range(span[0], span[1] + 1):
                if self.rows[at]["ID"] == least:
                    heads[span] = at, 0
            for whole in filter(None, map(firsts.get, said.get("ElementOf", "").split(","))):
                relations[whole] = (*relations.get(whole, ()), Relation(SPLIT_ANTECEDENT, span))
        return MentionLayers(heads, relations=relations)


def _joined(pieces: list[Span]) -> Span:
    whole: list[list[int]] = []
    for first, last in sorted(pieces):
        if whole and first <= whole[-1][1] + 1:
            whole[-1][1] = max(whole[-1][1], last)
        else:
            whole.append([first, last])
    return mention_of([((first, 0), (last, 0)) for first, last in whole])


def _parse(file: InputFile) -> list[Document]:
    columns, readings = _USUAL.split(), [_Reading(file.default_name, 1, file.repairs)]
    for number, line in enumerate(map(str.strip, file.text.split("\n")), 1):
        if declared := _COLUMNS.match(line):
            columns = declared[1].split()
            if not {"ID", "FORM", "IDENTITY"}.issubset(columns):
                raise file.repairs.error(number, "the columns must include ID, FORM and IDENTITY")
        elif new := _NEW_DOCUMENT.match(line):
            readings.append(_Reading(new[1].strip() or file.default_name, number, file.repairs))
        elif not line or line.startswith("#"):
            readings[-1].starts.append(len(readings[-1].rows))
        else:
            cells = re.split(r" *\t\s*", line) if line.count("\t") > 2 else line.split()
            row = dict(zip(columns, cells, strict=False))
            if "IDENTITY" not in row:
                cause = f"this row has {len(cells)} columns, and so no IDENTITY"
                raise file.repairs.error(number, cause)
            readings[-1].add(row, number)
    documents = DocumentList(file.repairs)
    for reading in readings:
        if reading.rows:
            documents.add(reading.document(), reading.line)
    if not documents:
        raise file.repairs.error(1, "there is no token in this file")
    return documents


FORMAT = Format(
    name="conll-ua",
    label="exploded CoNLL-UA",
    signs={
        Sign.DECLARATION: _COLUMNS.match,
        Sign.DIALECT: lambda text: "EntityID=" in text and _MARKABLE.search(text),
    },
    read=_parse,
)
