"""CorefAnnotator's JSON: each token, with the entity of every mention that covers it."""

from collections import Counter, defaultdict

from msgspec import Struct, convert

from corefviz.formats.parsing.format import Format, InputFile, Sign
from corefviz.formats.parsing.json_records import entries, first_record_shows
from corefviz.formats.parsing.mentions import MentionCollector
from corefviz.formats.parsing.prose import guess_sentences
from corefviz.model import Document


class _Token(Struct):
    s: str
    e: list[int] = []


def _parse(file: InputFile) -> list[Document]:
    name, repairs = file.default_name, file.repairs
    words, mentions = list[str](), MentionCollector(name, repairs)
    opened: dict[int, list[int]] = defaultdict(list)

    def cover(entities: list[int], line: int | None) -> None:
        """Of an entity's nested mentions, the one that began last ends first."""
        counts = Counter(entities)
        for entity in sorted(opened.keys() | counts.keys()):
            starts = opened[entity]
            starts += [len(words)] * (counts[entity] - len(starts))
            while len(starts) > counts[entity]:
                mentions.add(str(entity), (starts.pop(), len(words) - 1), line)
            if not starts:
                del opened[entity]

    for record, line, _ in entries(file.text, repairs):
        with repairs.faults_in(name, line):
            token = convert(record, _Token)
        cover(token.e, line)
        words.append(token.s)
    if not file.text.rstrip().endswith("]"):
        raise repairs.error(file.text.count("\n") + 1, "the file is cut off")
    cover([], None)
    entities = mentions.partition()
    spans = [span for entity in entities for span in entity]
    if any(first < last for first, last in spans):
        message = "this export marks no boundaries, so two mentions of one entity that touch are "
        repairs.note("touching", None, f"{message}read as one; its CoNLL export keeps them apart")
    return [Document(name, tuple(words), entities, guess_sentences(words, spans))]


FORMAT = Format(
    name="corefannotator",
    label="CorefAnnotator JSON",
    signs={Sign.DIALECT: first_record_shows("s", lambda record: record.keys() <= {"s", "e"})},
    read=_parse,
)
