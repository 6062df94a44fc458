"""What a command asks to be served, as it reaches each kernel."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from corefviz.formats.files.paths import expand_home

_VARIABLE = "COREFVIZ_SERVE"


@dataclass(frozen=True)
class ServeRequest:
    files: Sequence[str]
    key: str | None
    call: tuple[str, Mapping[str, Any]] | None = None
    """`label` or `review` with its options, if one takes the files."""
    model: str | None = None
    scope: str = "auto"
    folder: str = field(default_factory=lambda: str(Path.cwd()))

    def leave(self) -> None:
        os.environ[_VARIABLE] = json.dumps(asdict(self))

    @classmethod
    def left(cls) -> "ServeRequest | None":
        return cls(**json.loads(os.environ[_VARIABLE])) if _VARIABLE in os.environ else None

    def file_versions(self) -> list[tuple[Path, int, int]]:
        """They differ once a named file, or one in a named folder, has changed."""
        named = (name for name in (*self.files, self.key, self.model) if name)
        places = [Path(self.folder, expand_home(name)) for name in named]
        paths = (path for place in places for path in (place, *place.rglob("*")))
        found = ((path, path.stat()) for path in paths if path.is_file())
        return sorted((path, facts.st_mtime_ns, facts.st_size) for path, facts in found)
