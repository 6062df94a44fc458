"""Writing files so that a failure leaves the existing ones whole."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from corefviz.formats.files import PathLike, expand_home
from corefviz.model import CorefError

SQLITE_MAGIC = b"SQLite format 3\0"


class FileHeldError(CorefError):
    """Windows lets nobody replace a file that a program such as Excel has open."""


def write_text(path: PathLike, text: str | bytes) -> None:
    write_texts({path: text})


def write_texts(texts: Mapping[PathLike, str | bytes]) -> None:
    """Write each beside its target, and rename only when all are complete."""
    drafts: dict[PathLike, tuple[Path, Path]] = {}
    try:
        for path, text in texts.items():
            target = expand_home(path)
            content = text.encode() if isinstance(text, str) else text
            if target.exists() and not target.is_file():
                # A pipe or a device, such as /dev/stdout, cannot be replaced.
                target.write_bytes(content)
                continue
            target = target.resolve()
            if _is_database(target):
                raise CorefError(f"{path}: this is a store or other database; name another file")
            draft = target.with_name(f".corefviz-{os.getpid()}-{len(drafts)}.tmp")
            drafts[path] = draft, target
            draft.write_bytes(content)
            if target.exists():
                shutil.copymode(target, draft)
        for path in drafts:
            draft, target = drafts[path]
            draft.replace(target)
    except OSError as error:
        if isinstance(error, PermissionError) and os.path.isfile(target):  # noqa: PTH113
            advice = "if another program has it open, close it there"
            raise FileHeldError(f"{path}: cannot write it: {error.strerror}; {advice}") from error
        raise CorefError(f"{path}: cannot write it: {error.strerror}") from error
    finally:
        for draft, _ in drafts.values():
            if draft.exists():
                draft.unlink()


def _is_database(path: Path) -> bool:
    """Unlike any of our outputs, a person's answers cannot be computed again."""
    if not path.exists():
        return False
    with path.open("rb") as stream:
        return stream.read(len(SQLITE_MAGIC)) == SQLITE_MAGIC
