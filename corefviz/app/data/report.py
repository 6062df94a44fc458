"""The load report and the systems' profiles, for the screen and as a table."""

from collections import Counter
from dataclasses import astuple
from itertools import islice

from corefviz.figures.tables.table import Column, Table, make_rows
from corefviz.figures.wording import counted
from corefviz.formats.alignment import Alignment
from corefviz.formats.alignment.report import InputReport, load_report
from corefviz.metrics.schemes import scheme_notes
from corefviz.metrics.scores import signature
from corefviz.model import Note, Singletons
from corefviz.state.inputs import Checked
from corefviz.web.messages import Message

_FIRST_NOTES = 3
_FURTHER_NOTES = 200


class NoteGroup(Message):
    kind: str
    count: int
    notes: list[tuple[str, str]]
    """Only the first few, as a file can have one on every line. Each is a place and a message."""


class ReportScreen(Message):
    inputs: tuple[InputReport, ...]
    repairs: list[NoteGroup]
    renamings: list[NoteGroup]


def report_screen(alignment: Alignment) -> ReportScreen:

    def groups(notes: tuple[Note, ...]) -> list[NoteGroup]:
        return [
            NoteGroup(kind, count, notes_of(alignment, kind, 0, _FIRST_NOTES))
            for kind, count in Counter(note.kind for note in notes).items()
        ]

    return ReportScreen(
        load_report(alignment), groups(alignment.repairs), groups(alignment.renamings)
    )


def notes_of(
    alignment: Alignment, kind: str, skip: int, most: int = _FURTHER_NOTES
) -> list[tuple[str, str]]:
    alike = (note for note in (*alignment.repairs, *alignment.renamings) if note.kind == kind)
    return [(note.place, note.message) for note in islice(alike, skip, skip + most)]


def report_table(alignment: Alignment) -> Table:
    columns = (
        *(Column(label, "text") for label in ("Input", "Role", "Format")),
        *(Column(label, "count") for label in ("Documents", "Tokens", "Mentions", "Entities")),
    )
    rows = make_rows(
        (each.name, "key" if each.is_key else "system", *astuple(each.total)[1:])
        for each in load_report(alignment)
    )
    notes = (
        "Singletons are counted.",
        f"Reading gave {counted(len(alignment.repairs), 'warning')}.",
    )
    return Table("report", "Load report", columns, (rows,), notes, signature(singletons="keep"))


class ProfileRow(Message):
    name: str
    documents: int
    mentions: int
    singleton_share: float
    remarks: list[str]


class ProfilesScreen(Message):
    systems: list[ProfileRow]
    """Empty if there are fewer than two."""
    schemes: list[str]
    legend: str = ""


def profiles_screen(checked: Checked, singletons: Singletons) -> ProfilesScreen:
    schemes = scheme_notes(checked.alignment, singletons) if checked.alignment else []
    if not (profiles := checked.profiles):
        return ProfilesScreen([], schemes)
    from corefviz.ensemble.profiles import ADVICE

    rows = [
        ProfileRow(each.name, each.documents, each.mentions, each.singleton_share, each.remarks)
        for each in profiles
    ]
    return ProfilesScreen(rows, schemes, f"Singletons are a share of the entities. {ADVICE}")
