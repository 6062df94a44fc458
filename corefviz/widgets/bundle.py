"""Joins our ES modules into the one module that anywidget takes, with no build step."""

import re
from pathlib import Path

STATIC = Path(__file__).parent / "static"

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)


def bundle(entry: str) -> str:
    """Each module after those it imports. They share one scope, so top-level names must differ."""
    sources: dict[str, str] = {}

    def include(name: str) -> None:
        if name not in sources:
            source = (STATIC / name).read_text(encoding="utf-8")
            for dependency in _IMPORT.findall(source):
                include(dependency)
            sources[name] = _IMPORT.sub("", source)

    include(entry)
    return "\n".join(sources.values())


def stylesheet(*names: str) -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)
