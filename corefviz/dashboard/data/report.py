"""The load report as the Data tab shows it. static/data_types.js describes the result."""

from collections import Counter
from dataclasses import asdict
from itertools import islice
from typing import Any

from corefviz.formats.alignment import Alignment
from corefviz.formats.report import load_report
from corefviz.model import Note

_FIRST_NOTES = 3
_FURTHER_NOTES = 200


def tell_report(alignment: Alignment) -> dict[str, Any]:
    """With only the first few notes of each kind, as a file can have one on every line."""
    report = load_report(alignment)

    def groups(notes: tuple[Note, ...]) -> list[dict[str, Any]]:
        return [
            {"kind": kind, "count": count, "notes": tell_notes(alignment, kind, 0, _FIRST_NOTES)}
            for kind, count in Counter(note.kind for note in notes).items()
        ]

    return {
        "inputs": [asdict(each) for each in report.inputs],
        "repairs": groups(report.repairs),
        "renamings": groups(report.renamings),
    }


def tell_notes(
    alignment: Alignment, kind: str, skip: int, most: int = _FURTHER_NOTES
) -> list[list[str]]:
    alike = (note for note in (*alignment.repairs, *alignment.renamings) if note.kind == kind)
    return [[note.place, note.message] for note in islice(alike, skip, skip + most)]
