"""A saved model that the user has given, for the learned method to merge by."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from corefviz.ensemble.registry import SAVABLE_METHOD
from corefviz.formats.alignment import Alignment
from corefviz.formats.files.paths import PathLike, expand_home
from corefviz.formats.files.reading import read_text
from corefviz.state.file import content_of

if TYPE_CHECKING:
    from corefviz.reliability.model_file.saved import SavedModel

_MARK = re.compile(rb'"format"\s*:\s*"corefviz model"')
_REACH = 100_000
"""In bytes from either end. The mark comes first, unless some tool has reordered the fields."""


@dataclass(frozen=True, eq=False)
class GivenModel:
    fitted: "SavedModel"
    text: str
    is_upload: bool = False

    @classmethod
    def parse(cls, text: str, source: str, is_upload: bool = False) -> "GivenModel":
        from corefviz.reliability.model_file import parse_model

        return cls(parse_model(text, source), text, is_upload)

    @classmethod
    def read(cls, path: PathLike) -> "GivenModel":
        return cls.parse(read_text(expand_home(path)), str(path))

    @property
    def source(self) -> str:
        return self.fitted.source

    @property
    def settings(self) -> dict[str, Any]:
        own = {"singletons": self.fitted.singletons, "threshold": self.fitted.threshold}
        return {"method": SAVABLE_METHOD, **own}


def model_notes(model: "SavedModel", alignment: Alignment) -> list[str]:
    """Its warnings about the documents, if its systems are all there."""
    if not set(model.names) <= set(alignment.system_names):
        return []
    voters = list(map(alignment.system_names.index, model.names))
    return model.notes([each.with_systems(voters) for each in alignment.documents], model.names)


def is_model(content: bytes | memoryview) -> bool:
    """Whether it says that it is one, however damaged. Without NULs, UTF-16 reads as ASCII."""
    ends = bytes(content[:_REACH]) + bytes(content[-_REACH:])
    return _MARK.search(ends.replace(b"\0", b"")) is not None


def is_model_file(path: str) -> bool:
    return is_model(content_of(path))
