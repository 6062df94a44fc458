"""A standard output that takes all that is written to it, or says why not."""

import errno
import io
import os
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

from corefviz.model import CorefError

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


class _Checked(io.RawIOBase):
    """Its errors are not OSErrors, which argparse would swallow and others take for their own."""

    def __init__(self, stream: Any) -> None:
        self._stream, self.name = stream, "<stdout>"

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return bool(self._stream and self._stream.isatty())

    def fileno(self) -> int:
        return int(self._stream.fileno()) if self._stream else super().fileno()

    def write(self, content: Any) -> int:
        rest = memoryview(content)
        try:
            if self._stream is None:
                raise OSError(errno.EBADF, os.strerror(errno.EBADF))
            while rest:
                if (written := self._stream.write(rest)) is None:
                    # A pipe that does not block is full.
                    select.select([], [self._stream], [])
                rest = rest[written or 0 :]
        except OSError as error:
            # If a reader such as `head` has had enough, the command's files are still wanted.
            if error.errno not in _CLOSED_PIPE:
                raise CorefError(f"cannot write to standard output: {error.strerror}") from error
        return len(content)


@contextmanager
def checked_stdout() -> Iterator[None]:
    """Python's own drops the rest of a short write if it is unbuffered, and else fails on exit."""
    given: Any = sys.stdout
    if isinstance(given, io.TextIOWrapper):
        given.flush()
        checked = io.TextIOWrapper(
            _Checked(getattr(given.buffer, "raw", given.buffer)),
            given.encoding,
            "backslashreplace",
            line_buffering=given.line_buffering,
            write_through=given.write_through,
        )
    else:
        # There is none if it was closed before we started.
        checked = given or io.TextIOWrapper(_Checked(None), "utf-8", "backslashreplace")
    with redirect_stdout(checked):
        try:
            yield
        finally:
            checked.flush()
