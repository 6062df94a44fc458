"""The JSON of annotation tools: a record for each task, which several people may have done."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from corefviz.formats.parsing.format import InputFile
from corefviz.formats.parsing.json_records import Entry, Record, entries, first_record_shows
from corefviz.formats.parsing.offset_units import (
    Quote,
    Utf16,
    first_mismatch,
    fitting_count,
    words_at,
)
from corefviz.formats.parsing.spelling import is_inside_a_word
from corefviz.formats.parsing.standoff import Standoff
from corefviz.model import CharRange

_TITLES = ("doc_key", "document_id", "doc_id", "name", "title", "file_name", "filename", "file")


def shows_tasks(field: str, test: Callable[[Record], object]) -> Callable[[str], bool]:
    """A sign. A resolver that is run on an export leaves the tool's fields beside its own."""
    return first_record_shows(
        field, lambda record: not any(name.endswith("clusters") for name in record) and test(record)
    )


def read_tasks(
    file: InputFile,
    read: Callable[[InputFile, Entry, str], Iterable[Standoff]],
    identify: Callable[[Record], tuple[Any, Any]],
) -> list[Standoff]:
    """`identify` gives a task's number, and the fields that may hold its title.

    `read` is given each task with its name, and raises a ValueError for a fault.
    """
    found = list(_tasks(file))
    numbers, titles, holders = [], [], defaultdict(set)
    for entry in found:
        number, fields = identify(entry.record)
        numbers.append(str(number) if isinstance(number, str | int) else "")
        titles.append(_title(fields) if isinstance(fields, dict) else "")
        holders[titles[-1]].add(numbers[-1] or entry.line)
    are_titled = "" not in holders and all(len(own) == 1 for own in holders.values())
    texts: list[Standoff] = []
    for entry, name in zip(found, titles if are_titled else numbers, strict=True):
        shown = name or file.default_name
        with file.repairs.damage(), file.repairs.faults_in(shown, entry.line):
            for text in list(read(file, entry, shown)):
                text.is_named = bool(name) or len(found) == 1
                texts.append(text)
    file.repairs.refuse_if_all_damaged(texts)
    if not texts:
        raise file.repairs.error(None, "no task in it has been done")
    return texts


def _tasks(file: InputFile) -> Iterator[Entry]:
    """Where each has a line of its own, one may be damaged alone."""
    lines = file.text.split("\n")
    is_by_line = all(line.startswith("{") for line in lines if line.strip())
    for number, text in enumerate(lines if is_by_line else [file.text], 1):
        with file.repairs.damage():
            yield from entries(text, file.repairs, number)


def _title(fields: Mapping[str, Any]) -> str:
    titles = (fields.get(name) for name in _TITLES)
    return next((str(title).strip() for title in titles if type(title) in (str, int)), "")


def in_characters(text: str, quotes: Sequence[Quote]) -> tuple[str, list[CharRange]]:
    """The text as it was counted, and each quote's range. People may select part of a word."""
    if counting := fitting_count(text, quotes):
        return counting.text, [quote.pieces[0] for quote in counting.quotes]
    units = Utf16(text)
    others = [Quote([units.characters(*quote.pieces[0])], quote.words) for quote in quotes]

    def faults(own: Sequence[Quote]) -> int:
        return sum(is_inside_a_word(text, at) for quote in own for at in quote.pieces[0])

    ranges = []
    # A tool that was updated during the work has counted in both ways.
    for rivals in zip(*sorted((quotes, others), key=faults), strict=True):
        fitting = next((quote for quote in rivals if not first_mismatch(text, [quote])), None)
        start, end = (fitting or rivals[0]).pieces[0]
        if not 0 <= start <= end <= len(text):
            raise ValueError(f"{start}-{end} is not within its {len(text):,} characters")
        if not fitting and rivals[0].words.strip():
            raise ValueError(
                f"{start}-{end} is {words_at(text, rivals[0])!r:.60}, but the record quotes "
                f"{rivals[0].words!r:.60}; give the text as it was annotated"
            )
        ranges.append((start, end))
    return text, ranges


def without_loose_links(text: Standoff, file: InputFile) -> Standoff:
    """Tools keep a link whose mention has been deleted."""
    held = [link for link in text.links if all(end in text.marks for end in link.ends)]
    if lost := len(text.links) - len(held):
        message = f"in document {text.name}, links to a mention that is not there are left out"
        file.repairs.note("lost link", text.line, f"{message}: {lost:,}")
    text.links = held
    return text
