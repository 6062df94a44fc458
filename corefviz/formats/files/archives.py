"""The files in a zip, which are read where they are: nothing is ever unpacked onto a disk."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from corefviz.formats.files.foreign import is_plain_zip
from corefviz.formats.files.paths import HIDDEN
from corefviz.formats.parsing import limits
from corefviz.model import CorefError

Blob = tuple[str, Callable[[], bytes]]
"""What messages call a file, and how to get its content."""

_DEEPEST = 3
"""INCEpTION zips each CAS within a project's zip, which people then zip again."""
_IS_ENCRYPTED, _HAS_UTF8_NAME = 0x1, 0x800


class Archives:
    """The limits hold for all the zips of one input together."""

    def __init__(self) -> None:
        self._files = self._bytes = 0

    def opened(self, blobs: Iterable[Blob], depth: int = 0) -> Iterator[Blob]:
        """Each zip gives way to its files. A damaged one stays, and fails when it is read."""
        for name, get in blobs:
            if not name.lower().endswith(".zip") or depth >= _DEEPEST:
                yield name, get
                continue
            try:
                content = get()
                is_zip = is_plain_zip(content)
                yield from self.files(content, name, depth) if is_zip else [(name, get)]
            except _PastLimitError:
                raise
            except CorefError as error:
                yield name, partial(_refuse, str(error))

    def files(self, content: bytes, source: str, depth: int = 0) -> list[Blob]:
        with _as_damage(source):
            archive = ZipFile(BytesIO(content))
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        self._count(members, source)
        blobs = {}
        for member in members:
            parts = [part for part in re.split(r"[/\\]", _name(member)) if part not in ("", ".")]
            if ".." in parts:
                raise CorefError(f"{source}: {member.filename!r:.100} leads outside this zip")
            if parts and not any(HIDDEN.match(part) or part == "__MACOSX" for part in parts):
                name = "/".join([source, *parts])
                blobs[tuple(parts)] = name, partial(_content, archive, member, name)
        if not blobs:
            raise CorefError(f"{source}: the zip holds no files")
        return list(self.opened((blobs[parts] for parts in sorted(blobs)), depth + 1))

    def _count(self, members: list[ZipInfo], source: str) -> None:
        self._files += len(members)
        self._bytes += sum(member.file_size for member in members)
        packed = (m.file_size > limits.MOST_PACKING * m.compress_size + 10**6 for m in members)
        if self._files > limits.MOST_ZIPPED_FILES:
            cause = f"it holds more than the limit of {limits.MOST_ZIPPED_FILES:,} files"
        elif self._bytes > limits.MOST_ZIPPED_BYTES:
            cause = f"it unpacks to more than the limit of {limits.MOST_ZIPPED_BYTES // 10**9} GB"
        elif any(packed):
            cause = (
                f"a file in it unpacks to over the limit of {limits.MOST_PACKING} times its size"
            )
        else:
            return
        raise _PastLimitError(f"{source}: {cause}; if you trust it, unpack it and give the folder")


class _PastLimitError(CorefError):
    pass


def _name(member: ZipInfo) -> str:
    """macOS writes UTF-8 without saying so."""
    if not member.flag_bits & _HAS_UTF8_NAME:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _content(archive: ZipFile, member: ZipInfo, name: str) -> bytes:
    limits.check_size(member.file_size, name)
    if member.flag_bits & _IS_ENCRYPTED:
        raise CorefError(f"{name}: this is encrypted; unpack the zip, and give the folder")
    # Python unpacks the other kinds whole, whatever size they claim.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise CorefError(f"{name}: this is packed unusually; unpack the zip, and give the folder")
    with _as_damage(name), archive.open(member) as stream:
        return stream.read(member.file_size + 1)


@contextmanager
def _as_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError) as error:
        raise CorefError(
            f"{name}: the zip is damaged or cut off ({error!s:.80}); export or download it again"
        ) from None


def _refuse(message: str) -> bytes:
    raise CorefError(message)
