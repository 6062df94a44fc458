"""CoreNLP's JSON. Its mentions count tokens from 1 within a sentence, the end excluded."""

from collections.abc import Iterator
from itertools import accumulate

from msgspec import Struct, convert

from corefviz.formats.parsing.format import Format, InputFile, Sign
from corefviz.formats.parsing.json_records import Entry, first_record_shows, read_records
from corefviz.formats.parsing.mentions import MentionCollector, Said
from corefviz.formats.parsing.prose import spaces, spell_out
from corefviz.model import Document, Layers, make_layer


class _Token(Struct, rename="camel"):
    word: str
    original_text: str = ""
    character_offset_begin: int | None = None
    character_offset_end: int | None = None
    before: str | None = None
    lemma: str = ""
    pos: str = ""


class _Sentence(Struct):
    tokens: list[_Token]


class _Mention(Struct, rename="camel"):
    sent_num: int
    start_index: int
    end_index: int
    number: str | None = None
    gender: str | None = None
    animacy: str | None = None


class _Output(Struct):
    sentences: list[_Sentence]
    corefs: dict[str, list[_Mention]] | None = None


def _document(file: InputFile, entry: Entry, name: str) -> Document:
    output = convert(entry.record, _Output)
    if output.corefs is None:
        raise ValueError("there is no corefs; run CoreNLP with its coref annotator")
    tokens = [token for sentence in output.sentences for token in sentence.tokens]
    starts = [0, *accumulate(len(sentence.tokens) for sentence in output.sentences)]
    mentions = MentionCollector(name, file.repairs)
    for chain, members in output.corefs.items():
        for each in members:
            number, first, stop = each.sent_num, each.start_index - 1, each.end_index - 1
            length = starts[number] - starts[number - 1] if 0 < number < len(starts) else 0
            if not 0 <= first < stop <= length:
                span = f"{each.start_index}-{each.end_index}"
                raise ValueError(f"chain {chain} has {span}, which is not in sentence {number}")
            before = starts[number - 1]
            features = {"number": each.number, "gender": each.gender, "animacy": each.animacy}
            said = Said(attributes={k: v for k, v in features.items() if v and v != "UNKNOWN"})
            mentions.add(chain, (before + first, before + stop - 1), entry.line, said)
    is_exact = all(token.before is not None for token in tokens)
    raw = spell_out(_pieces(tokens), is_rebuilt=not is_exact)
    spelled = (raw.text[start:end] for start, end in raw.offsets)
    parts = raw.shared | {at - 1 for at in raw.shared}
    return Document(
        name,
        tuple(tokens[at].word if at in parts else word for at, word in enumerate(spelled)),
        mentions.partition(),
        tuple(start for start in starts if start < len(tokens)),
        raw=raw,
        mention_layers=mentions.annotation(),
        layers=Layers(
            lemmas=make_layer(token.lemma for token in tokens),
            tags=make_layer(token.pos for token in tokens),
        ),
    )


def _pieces(tokens: list[_Token]) -> Iterator[tuple[str | None, str]]:
    """Offsets count UTF-16 units, so only the gaps between them are taken."""
    start: int | None = None
    end = 0
    for token in tokens:
        begin = token.character_offset_begin
        gap = spaces(end, begin) if token.before is None else token.before
        is_part = begin is not None and (begin, token.character_offset_end) == (start, end)
        yield None if is_part else gap, token.original_text or token.word
        start, end = begin, token.character_offset_end or 0


FORMAT = Format(
    name="corenlp",
    label="CoreNLP JSON",
    signs={
        Sign.DIALECT: first_record_shows(
            "word", lambda record: "word" in record["sentences"][0]["tokens"][0]
        )
    },
    read=lambda file: read_records(file, _document),
)
