"""What the Export dialog shows."""

from corefviz.app.exports import ExportField
from corefviz.web.messages import Message
from corefviz.web.table.messages import ResultTable


class ExportEntry(Message):
    """An `Exportable`, as far as the page needs it."""

    name: str
    label: str
    kinds: tuple[str, ...]
    obstacle: str = ""
    fields: tuple[ExportField, ...] = ()
    is_awaited: bool = False
    needs_key: bool = False
    """That is its obstacle."""
    formats: dict[str, str] | None = None
    """If it is a corpus, the label of each kind."""


class ReopeningQuestion(Message):
    source: str
    losses: list[str]
    """Each completes “Opening it will”."""


class ExportRecipe(Message):
    """How to make a file again."""

    remark: str
    command: str = ""
    call: str = ""
    needs: str = ""
    """A file that the command reads, which the kernel has."""


class Exported(Message):
    file: str
    content: str
    """In base 64, as is the picture."""
    signature: str
    recipe: ExportRecipe
    notes: tuple[str, ...] = ()
    size: str = ""
    picture: str = ""
    width: str = ""
    table: ResultTable | None = None
    summary: dict[str, str] | None = None
    purpose: str = ""
    """The summary's heading."""
    excerpt: str = ""
    """How the file begins, to show under the summary."""
