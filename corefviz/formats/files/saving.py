"""Writing files so that a failure or an interrupt leaves either all the old or all the new."""

import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from uuid import uuid4

from corefviz.formats.files.databases import is_database
from corefviz.formats.files.paths import DEVICE, PathLike, expand_home
from corefviz.model import CorefError

UNFINISHED = "corefviz-was-killed-while-writing-here"
"""An empty file, for which readers refuse a folder until it is written again."""
_INTERRUPTS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class FileHeldError(CorefError):
    """It is write-protected or, on Windows, a program such as Excel has it open."""


def is_protected(path: Path) -> bool:
    """Whether it is read-only. This holds for root too, whom the system would let write."""
    return path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def check_writable(path: PathLike) -> None:
    """Refuses a file or a folder that cannot be written. It need not exist yet."""
    if sys.platform == "win32" and DEVICE.match(name := Path(path).name) and "." in name:
        raise CorefError(f"{path}: Windows keeps this name for a device; choose another")
    with _explained(path):
        if (target := expand_home(path)).exists() and not (target.is_file() or target.is_dir()):
            return
        target = Path(os.path.realpath(target))
        if is_protected(target):
            raise FileHeldError(f"{path}: this is write-protected; name another, or allow writing")
        if not target.is_dir() and is_protected(target.parent):
            raise CorefError(f"{path}: cannot write it: its folder is write-protected")
        # Unlike any of our outputs, a person's answers cannot be computed again.
        if is_database(target):
            raise CorefError(f"{path}: this is a store or other database; name another file")


def write_text(path: PathLike, text: str | bytes) -> None:
    write_texts({path: text})


def write_texts(texts: Mapping[PathLike, str | bytes]) -> None:
    files = _without_streams(texts)
    with _uninterrupted(), ExitStack() as undo:
        _put_in_place(_drafts(files, undo), undo)


def write_folder(
    folder: Path, texts: Mapping[PathLike, str | bytes], outdated: Iterable[Path] = ()
) -> Path | None:
    """Makes it if need be. `outdated` files move to a hidden folder in it, which is returned."""
    check_writable(folder)
    files, aside, mark = _without_streams(texts), None, folder / UNFINISHED
    with _uninterrupted(), _explained(folder), ExitStack() as undo:
        if not folder.is_dir():
            folder.mkdir()
            undo.callback(_remove_if_empty, folder)
        drafts = _drafts(files, undo)
        if not mark.exists():
            mark.touch()
            undo.callback(mark.unlink)
        for file in outdated:
            if aside is None:
                names = (folder / f".earlier-{number}" for number in count(1))
                (aside := next(name for name in names if not name.exists())).mkdir()
                undo.callback(_remove_if_empty, aside)
            undo.callback(file.rename(aside / file.name).rename, file)
        _put_in_place(drafts, undo)
        mark.unlink()
    return aside


def _without_streams(texts: Mapping[PathLike, str | bytes]) -> dict[PathLike, bytes]:
    """A pipe or a device, such as /dev/stdout, cannot be replaced, so it is written at once."""
    for path in texts:
        check_writable(path)
    files = {}
    for path, text in texts.items():
        content = text.encode() if isinstance(text, str) else text
        with _explained(path):
            if (target := expand_home(path)).exists() and not target.is_file():
                target.write_bytes(content)
            else:
                files[path] = content
    return files


def _drafts(files: Mapping[PathLike, bytes], undo: ExitStack) -> dict[PathLike, tuple[Path, Path]]:
    """Each is hidden beside its target."""
    drafts = {}
    for path, content in files.items():
        with _explained(path):
            target = Path(os.path.realpath(expand_home(path)))
            draft = target.with_name(f".corefviz-{uuid4().hex[:12]}.tmp")
            undo.callback(_remove, draft)
            draft.write_bytes(content)
            if target.exists():
                shutil.copymode(target, draft)
            drafts[path] = draft, target
    return drafts


def _put_in_place(drafts: Mapping[PathLike, tuple[Path, Path]], undo: ExitStack) -> None:
    """Once this is done, nothing is left to undo."""
    old = []
    for path, (draft, target) in drafts.items():
        with _explained(path):
            if not target.exists():
                undo.callback(_remove, target)
            elif len(drafts) > 1:
                old.append(kept := draft.with_suffix(".old"))
                undo.callback(_put_back, kept, target)
                target.rename(kept)
            draft.replace(target)
    undo.pop_all()
    for kept in old:
        _remove(kept)


def _put_back(kept: Path, target: Path) -> None:
    if kept.exists():
        _remove(target)
        with _explained(f"{target}, whose earlier content is in {kept.name}"):
            kept.rename(target)


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C and the like take effect afterwards. Only the main thread can arrange that."""
    arrived: list[int] = []
    with ExitStack() as afterwards:
        afterwards.callback(lambda: signal.raise_signal(arrived[0]) if arrived else None)
        if threading.current_thread() is threading.main_thread():
            for each in _INTERRUPTS:
                if (handler := signal.getsignal(each)) is not None:
                    afterwards.callback(signal.signal, each, handler)
                    signal.signal(each, lambda number, _: arrived.append(number))
        yield


@contextmanager
def _explained(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if isinstance(error, PermissionError) and os.path.isfile(expand_home(path)):  # noqa: PTH113
            advice = "if another program has it open, close it there"
            raise FileHeldError(f"{path}: cannot write it: {error.strerror}; {advice}") from error
        raise CorefError(f"{path}: cannot write it: {error.strerror}") from error
