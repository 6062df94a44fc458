"""Lists of mentions with their clusters, as resolvers across documents write them.

Each kind is read as records, whose fields have the names that those tools use.
"""

import csv
import io
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from zlib import crc32

from corefviz.formats.parsing import limits
from corefviz.formats.parsing.format import Format, InputFile, Sign, Writer
from corefviz.formats.parsing.json_records import Entry, Record, entries, looks_like_json
from corefviz.formats.parsing.listed_mentions import (
    UNKNOWN_WORD,
    Listed,
    Passages,
    Place,
    distinct,
    id_for,
    kept_apart,
    listed_in,
    with_mentions,
)
from corefviz.formats.parsing.mentions import Repairs
from corefviz.model import Document, Section

_FIELDS = {
    "mention": ("mention_id", "m_id", "mention"),
    "document": ("doc_id", "document_id", "doc_key", "document", "doc"),
    "topic": ("topic", "topic_id"),
    "subtopic": ("subtopic", "subtopic_id"),
    "sentence": ("sent_id", "sentence_id", "sentence_idx"),
    "tokens": ("tokens_number", "tokens_numbers", "tokens_ids", "token_ids"),
    "first": ("start", "token_start", "start_token", "first"),
    "last": ("end", "token_end", "end_token", "last"),
    "words": ("tokens_str", "tokens", "mention_text", "words", "text"),
    "context": ("mention_context",),
}
"""Of each, the first that a file has is read."""
_CLUSTER = "(cluster|chain|entity|event)(_id)?"
_CLUSTER_FIELDS = {
    "predicted": re.compile(rf"pred(icted|iction)?(_{_CLUSTER})?|sys(tem)?_{_CLUSTER}"),
    "plain": re.compile("cluster(_id)?|coref_chain|(chain|entity|event)_id"),
    "gold": re.compile(rf"(gold|true|key)_{_CLUSTER}|gold"),
}
_ROUNDED = re.compile(r"\d[.,]\d+[eE]\+\d+")
_LONGEST_MENTION = 1000
_ID = r'"[^"\s]*+"'
_SCALAR = rf"(?:{_ID}|-?[\d.]++|null)"
_IDS = rf"\[\s*+(?:(?:{_ID}|\d++)\s*+,?\s*+)*+\]"
_MAP = re.compile(rf'\s*+\{{(?:\s*+"[^"]*+"\s*+:\s*+{_SCALAR}\s*+[,}}])++\s*+\Z')
_CLUSTERS = re.compile(
    rf'\s*+(?:\{{\s*+"\w*clusters"\s*+:\s*+)?[\[{{](?:\s*+(?:{_ID}\s*+:\s*+)?{_IDS}\s*+[,\]}}])++[\s}}]*+\Z'
)
_OF_AN_ID = re.compile(r".*\d.*|.")


def _plain(name: str) -> str:
    return re.sub(r"[ -]", "_", name.strip().lower())


def _cluster_fields(record: Collection[str]) -> list[list[str]]:
    """Those of each kind that the file has, from the predicted to the gold."""
    kinds = ([n for n in record if kind.fullmatch(_plain(n))] for kind in _CLUSTER_FIELDS.values())
    return [names for names in kinds if names]


def _names(record: Iterable[str]) -> dict[str, str]:
    """The file's name for each field that it has."""
    given = {_plain(name): name for name in record}
    found = {own: next(filter(None, map(given.get, names)), "") for own, names in _FIELDS.items()}
    return {own: name for own, name in found.items() if name}


def _are_of_mentions(record: Collection[str]) -> bool:
    names = _names(record).keys()
    is_placed = "document" in names and ("tokens" in names or names >= {"first", "last"})
    return bool(_cluster_fields(record)) and ("mention" in names or is_placed)


def _text(value: Any) -> str:
    """pandas turns whole numbers into floats."""
    if isinstance(value, list | dict):
        raise ValueError(f"{value!r:.60} is no id")
    text = "" if value is None else str(value).strip()
    if _ROUNDED.fullmatch(text):
        raise ValueError(f"the id {text} has been rounded, as by a spreadsheet; save ids as text")
    return text.removesuffix(".0") if re.fullmatch(r"-?\d+\.0", text) else text


def _numbers(own: Record) -> range:
    given = own.get("tokens") or [own.get("first"), own.get("last")]
    cells = given if isinstance(given, list) else re.findall(r"[^\s,;\[\]()]+", str(given))
    numbers = list(filter(None, map(_text, cells)))
    if not all(number.isdecimal() and len(number) < 10 for number in numbers):
        raise ValueError(f"{given!r:.60} are not the numbers of tokens")
    found = range(min(map(int, numbers), default=0), max(map(int, numbers), default=-1) + 1)
    if len(found) > _LONGEST_MENTION:
        raise ValueError(f"a mention has more than the limit of {_LONGEST_MENTION:,} tokens")
    return found


def _place(own: Record, mention: str, passages: Passages) -> Place:
    """It also notes the record's words and its topic."""
    document, said = _text(own.get("document")), own.get("words") or ()
    words = [str(word) for word in (said.split() if isinstance(said, str) else said)]
    if (home := Place.of_id(mention, document).document) and (topic := _text(own.get("topic"))):
        passages.sections[home] = Section(home, 0, topic, _text(own.get("subtopic")))
    if not (document and (numbers := _numbers(own))):
        place = Place.of_id(mention, document)
        passages.add(place.document, [(place.first, " ".join(words))] * bool(words))
        return place
    # Tools differ on whether an end is the last token, or the one after.
    if "tokens" not in own and len(numbers) == len(words) + 1 > 1:
        numbers = numbers[:-1]
    sentence, context = _text(own.get("sentence")), own.get("context")
    known = zip(numbers, words if len(words) == len(numbers) else [], strict=False)
    if isinstance(context, list) and numbers[-1] < len(context):
        sentence += f"~{crc32(repr(context).encode())}"
        passages.add(document, ((f"{sentence}:{n}", str(word)) for n, word in enumerate(context)))
    passages.add(document, ((f"{sentence}:{n}", word) for n, word in known))
    passages.add(document, ((f"{sentence}:{n}", UNKNOWN_WORD) for n in numbers))
    return Place(document, f"{sentence}:{numbers[0]}", f"{sentence}:{numbers[-1]}")


def _read(records: Callable[[InputFile], Iterable[Entry]], file: InputFile) -> list[Document]:
    given, repairs = list(records(file)), file.repairs
    limits.check_mention_count(len(given), repairs.source, "corpus")
    if not given:
        raise repairs.error(1, "no mention is listed")
    fields = dict.fromkeys(name for entry in given for name in entry.record)
    if file.field and file.field not in given[0].record:
        raise repairs.error(given[0].line, f"there is no field named {file.field}")
    flags = {n for n, value in given[0].record.items() if str(value).lower() in ("true", "false")}
    kinds = _cluster_fields([name for name in fields if name not in flags]) or _cluster_fields(
        fields
    )
    kinds = [[file.field]] if file.field else kinds
    names = _names(fields) | {"cluster": _sole_field(kinds[0], given, repairs)}
    if len(kinds) > 1:
        names["gold"] = kinds[-1][0]
    rows = [({own: e.record.get(name) for own, name in names.items()}, e.line) for e in given]
    # ECB+ numbers its mentions anew in each document.
    owners = Counter(
        m for m, _ in {(str(r.get("mention")), str(r.get("document"))) for r, _ in rows}
    )
    are_local = names.get("mention") == "m_id" and "document" in names
    are_local |= 2 * sum(count for count in owners.values() if count > 1) > len(rows)
    passages, mentions, golds, topics = Passages(), [], {}, {}
    for (own, line), entry in zip(rows, given, strict=True):
        try:
            mention = _text(own.get("mention"))
            if mention and are_local:
                mention = f"{_text(own['document'])}_{mention}"
            place = _place(own, mention, passages)
            if not (mention or place.is_known):
                raise ValueError("this mention has neither an id nor a document and tokens")
            if names["cluster"] not in entry.record:
                raise ValueError(f"this mention lacks the field {names['cluster']}")
            mentions.append(Listed(mention or id_for(place), _text(own["cluster"]), place, line))
            golds[mentions[-1].id] = _text(own.get("gold"))
            topics[mentions[-1].id] = _text(own.get("topic")) or Section.named(place.document).topic
        except (TypeError, ValueError) as error:
            raise repairs.error(line, str(error)) from None
    mentions = distinct(mentions, repairs)
    text, spans = passages.text(each.place for each in mentions)
    document = with_mentions(text, kept_apart(mentions, topics, repairs), spans)
    if not any(golds.values()):
        return [document]
    keyed = kept_apart([each._replace(entity=golds[each.id]) for each in mentions], topics, repairs)
    return [replace(document, gold=with_mentions(text, keyed, spans).entities)]


def _sole_field(names: Sequence[str], given: Sequence[Entry], repairs: Repairs) -> str:
    """Several will do if they group the mentions alike."""
    rows = {tuple(str(entry.record.get(name)) for name in names) for entry in given}
    if any(len(set(column)) < len(rows) for column in zip(*rows, strict=True)):
        cause = f"{' and '.join(names)} hold different clusters; choose one, as in FILE#{names[-1]}"
        raise repairs.error(given[0].line, cause)
    return names[0]


def _json(text: str, repairs: Repairs) -> Any:
    """An object is a tuple of pairs, as a key may be repeated."""
    try:
        return json.loads(text, object_pairs_hook=tuple)
    except json.JSONDecodeError as error:
        raise repairs.error(error.lineno, f"this is not JSON: {error.msg}") from None
    except ValueError:
        raise repairs.error(None, "this JSON has an enormous number") from None


def _located(pairs: Iterable[tuple[Any, Any]], text: str) -> Iterator[Entry]:
    """Mentions and their clusters, in the file's order, each with its line."""
    line, reached = 1, 0
    for mention, cluster in pairs:
        written = json.dumps(mention, ensure_ascii=False)
        if (at := text.find(written, reached, reached + len(written) + 1000)) >= 0:
            line, reached = line + text.count("\n", reached, at), at + len(written)
        yield Entry({"mention_id": mention, "cluster_id": cluster}, line)


def _are_ids(names: Sequence[Any]) -> bool:
    """Words are not, nor are the names of settings."""
    return 2 * sum(bool(_OF_AN_ID.fullmatch(str(name))) for name in names) > len(names)


def _is_map(text: str) -> bool:
    return bool(_MAP.match(text)) and _are_ids(re.findall(r'"([^"]*+)"\s*+:', text[:10_000]))


def _map_records(file: InputFile) -> Iterator[Entry]:
    return _located(_json(file.text, file.repairs), file.text)


def _clusters(text: str, repairs: Repairs) -> list[tuple[Any, list[Any]]]:
    found = _json(text, repairs)
    if type(found) is tuple and len(found) == 1 and found[0][0].endswith("clusters"):
        found = found[0][1]
    return list(found if type(found) is tuple else enumerate(found))


def _is_clusters(text: str) -> bool:
    """Lists of two numbers each are more likely spans."""
    try:
        clusters = _clusters(text, Repairs("")) if _CLUSTERS.match(text) else []
        are_spans = all(len(own) == 2 and type(own[0]) is int for _, own in clusters)
        is_record = any(name in ("tokens", "words", "clusters") for name, _ in clusters)
        return not (are_spans or is_record) and _are_ids([m for _, own in clusters for m in own])
    except (TypeError, ValueError):
        return False


def _cluster_records(file: InputFile) -> Iterator[Entry]:
    clusters = _clusters(file.text, file.repairs)
    return _located(((mention, name) for name, own in clusters for mention in own), file.text)


def _is_records(is_array: bool, text: str) -> bool:
    if not looks_like_json(text) or text.lstrip().startswith("[") != is_array:
        return False
    if not _cluster_fields(set(re.findall(r'"(\w{4,30})"\s*+:', text[:100_000]))):
        return False
    try:
        first = next(entries(text, Repairs(""))).record
    except (ValueError, StopIteration):
        return False
    return _are_of_mentions(first) and not any(name.endswith("clusters") for name in first)


def _is_table(separators: str, text: str) -> bool:
    header = text.lstrip()[:1000].partition("\n")[0]
    return any(_are_of_mentions(header.replace('"', "").split(each)) for each in separators)


def _table_records(file: InputFile) -> Iterator[Entry]:
    separator = next(each for each in "\t,;" if _is_table(each, file.text))
    reader = csv.reader(io.StringIO(file.text), delimiter=separator, skipinitialspace=True)
    try:
        header, *rows = [(row, reader.line_num) for row in reader if any(map(str.strip, row))]
    except csv.Error as error:
        raise file.repairs.error(reader.line_num, str(error)) from None
    for row, line in rows:
        if any(row[len(header[0]) :]) or len(row) < len(header[0]):
            cause = f"this row has {len(row)} cells, and the first row has {len(header[0])}"
            raise file.repairs.error(line, cause)
        if row != header[0]:
            yield Entry(dict(zip(header[0], map(_without_guard, row), strict=False)), line)


_FORMULA = re.compile(r"'*[-+=@]")


def _without_guard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _records(documents: Sequence[Document]) -> list[Record]:
    """In the order of the text, with only the fields that have something to say."""
    records, order = [], {id(document): n for n, document in enumerate(documents)}
    found = sorted(listed_in(documents), key=lambda own: (order[id(own[1])], own[2]))
    for mention, document, span in found:
        source, place = document.sources[document.source_at(span[0])], mention.place
        record: Record = {"mention_id": mention.id, "cluster_id": int(mention.entity)}
        record |= {"doc_id": place.document, "topic": source.topic, "subtopic": source.subtopic}
        if place.is_known:
            (sentence, _, first), (own, _, last) = (end.rpartition(":") for end in place[1:])
            # A mention that runs past its sentence's end has no such numbers.
            if sentence == own and first.isdecimal() and last.isdecimal():
                sentence = sentence.partition("~")[0]
                record["sentence_id"] = int(sentence) if sentence.isdecimal() else sentence
                record["tokens_ids"] = list(range(int(first), int(last) + 1))
        if (words := document.text(span).strip()) != mention.id:
            record["tokens"] = words
        records.append({name: value for name, value in record.items() if value != ""})
    return records


def _dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _in_brackets(brackets: str, lines: Iterable[str]) -> list[str]:
    return [brackets[0], ",\n".join(lines), brackets[1]]


def _map_lines(documents: Sequence[Document]) -> list[str]:
    pairs = (f"{_dumps(own['mention_id'])}: {own['cluster_id']}" for own in _records(documents))
    return _in_brackets("{}", pairs)


def _cluster_lines(documents: Sequence[Document]) -> list[str]:
    clusters = defaultdict(list)
    for own in _records(documents):
        clusters[own["cluster_id"]].append(own["mention_id"])
    return _in_brackets("[]", map(_dumps, clusters.values()))


def _table_lines(separator: str, documents: Sequence[Document]) -> list[str]:
    """An apostrophe keeps a spreadsheet from running a cell."""
    records, out = _records(documents), io.StringIO()
    names = list(dict.fromkeys(name for own in records for name in own))
    rows = csv.writer(out, delimiter=separator, lineterminator="\n")
    rows.writerow(names)
    for record in records:
        values = (record.get(name, "") for name in names)
        cells = (" ".join(map(str, own)) if type(own) is list else str(own) for own in values)
        rows.writerow("'" * bool(_FORMULA.match(cell)) + cell for cell in cells)
    return [out.getvalue().removesuffix("\n")]


def _format(
    name: str,
    label: str,
    sign: Callable[[str], object],
    records: Callable[[InputFile], Iterable[Entry]],
    extension: str,
    lines: Callable[[Sequence[Document]], Iterable[str]],
) -> Format:
    return Format(
        name=f"mention-{name}",
        label=label,
        signs={Sign.DIALECT: sign},
        read=partial(_read, records),
        writer=Writer((extension,), lines, cannot_hold=lambda _: set()),
        has_fields=True,
        lists_mentions=True,
    )


def _json_records(file: InputFile) -> Iterator[Entry]:
    return entries(file.text, file.repairs)


FORMATS = (
    _format("map", "JSON from mention to cluster", _is_map, _map_records, ".json", _map_lines),
    _format(
        "clusters",
        "JSON lists of mention ids",
        _is_clusters,
        _cluster_records,
        ".json",
        _cluster_lines,
    ),
    _format(
        "records",
        "JSON records of mentions",
        partial(_is_records, True),
        _json_records,
        ".json",
        lambda documents: _in_brackets("[]", map(_dumps, _records(documents))),
    ),
    _format(
        "lines",
        "JSON lines of mentions",
        partial(_is_records, False),
        _json_records,
        ".jsonl",
        lambda documents: map(_dumps, _records(documents)),
    ),
    _format(
        "csv",
        "CSV of mentions",
        partial(_is_table, ",;"),
        _table_records,
        ".csv",
        partial(_table_lines, ","),
    ),
    _format(
        "tsv",
        "TSV of mentions",
        partial(_is_table, "\t"),
        _table_records,
        ".tsv",
        partial(_table_lines, "\t"),
    ),
)
