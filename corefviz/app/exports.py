"""What a tab can export, as it tells the Export dialog."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from corefviz.api.export_request import Request
from corefviz.app.selection import Collection, Merging
from corefviz.app.ui.jobs import Job
from corefviz.figures.tables.table import Table
from corefviz.figures.views import Choices
from corefviz.state.given_model import GivenModel
from corefviz.web.messages import Message

if TYPE_CHECKING:
    from corefviz.figures.rendering import Subject

NO_KEY = "This needs a key. Add one in the Data tab."


class ExportField(Message):
    """One of the `Choices`, for the user to set."""

    name: str
    label: str
    hint: str = ""
    value: str = ""
    kinds: tuple[str, ...] | None = None
    """The formats that it applies to, if not to all."""
    options: list[tuple[str, str]] | None = None
    """Each value with its label, if it is picked and not typed."""


@dataclass(frozen=True)
class ExportTask:
    kind: str
    """An extension without its dot or, for a corpus, a format's name."""
    choices: Choices
    job: Job[Any]


@dataclass(frozen=True)
class DataFile:
    """What a command reads, where the user has no file that holds it."""

    name: str
    content: bytes
    remark: str


@dataclass(frozen=True)
class Reproducible:
    """A view of `corefviz export`, so that the dialog can give the command that makes it again."""

    request: Request
    subject: "Subject"
    data: Collection | DataFile
    model: GivenModel | None = None
    has_answers: bool = False
    """Of a review. The command reads them from the saved state, as their store may change."""


@dataclass(frozen=True)
class Drawing:
    """A figure that no command makes."""

    view: str
    subject: "Subject"


@dataclass(frozen=True)
class Fitting:
    """The model behind what is being merged."""

    merging: Merging


@dataclass(frozen=True)
class WholeCorpus:
    """The ensemble of every document."""

    merging: Merging


@dataclass(frozen=True)
class Exportable:
    name: str
    """Also the stem of its file."""
    label: str
    kinds: tuple[str, ...]
    prepare: Callable[[ExportTask], Reproducible | Table | Drawing | Fitting | WholeCorpus]
    """It runs in a job, on what the tab held when the dialog was opened."""
    obstacle: str = ""
    """Why it cannot be had."""
    fields: Sequence[ExportField] = ()
    is_awaited: bool = False
    """The tab is still computing it."""
