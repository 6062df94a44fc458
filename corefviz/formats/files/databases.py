"""SQLite files, which only SQLite may open.

Closing any other handle on one drops every POSIX lock that this process holds on it, after which
two processes can write at once.
"""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath
from urllib.parse import quote

_MAGIC = b"SQLite format 3\0"
_SMALLEST_PAGE = 512
_BUSY_SECONDS = 3


def connected(file: PurePath, mode: str, **options: int) -> closing[sqlite3.Connection]:
    """Closing rolls back whatever was not committed."""
    query = "".join(f"&{name}={value}" for name, value in options.items())
    # Slashes are escaped too, as SQLite refuses the server's name in a share's usual file: URI.
    address = f"file:{quote(os.fsencode(file), safe='')}?mode={mode}{query}"
    return closing(sqlite3.connect(address, timeout=_BUSY_SECONDS, isolation_level=None, uri=True))


def header_of(file: Path) -> tuple[int, int]:
    """The application's id and version. This takes no lock, and leaves nothing beside the file."""
    with connected(file, "ro", immutable=1) as database:
        # Or a file that is shorter than its header says, as during a commit, would be refused.
        database.execute("PRAGMA writable_schema = ON")
        [application] = database.execute("PRAGMA application_id").fetchone()
        [version] = database.execute("PRAGMA user_version").fetchone()
    return application, version


def is_database(file: Path) -> bool:
    """True of a damaged one too, and of the file with the locks of one in write-ahead mode."""
    if file.name.endswith("-shm") and is_database(Path(str(file).removesuffix("-shm"))):
        return True
    if not (file.is_file() and (size := file.stat().st_size)):
        return False
    if size % _SMALLEST_PAGE == 0:
        try:
            header_of(file)
        except sqlite3.Error:
            pass
        else:
            return True
    # What SQLite cannot use, it has not locked.
    with file.open("rb") as stream:
        return stream.read(len(_MAGIC)) == _MAGIC
