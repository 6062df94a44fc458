"""The answers on disk: an SQLite file that is only ever added to. The manual has the format.

Each use opens the file anew, so any thread may call, and a file that was moved away is noticed.
"""

import json
import os
import sqlite3
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import StoreEntry
from corefviz.annotation.rows import VERSIONS, InsideTokenError, Rows
from corefviz.formats.files.databases import connected, header_of, is_database
from corefviz.formats.files.paths import PathLike, check_kind, expand_home
from corefviz.formats.files.saving import is_protected
from corefviz.model import CorefError, Corpus

APPLICATION_ID = int.from_bytes(b"CVLB")
_NOT_MADE = "cannot make it"
# A commit deletes the journal, and only EXTRA waits for that. On macOS, fsync stops at the cache.
_DURABLE = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;"
_TELLING_COLUMNS = ("number", "time", "tab", "kind", "document", "undoes")
_COPY = """
import os, shutil, sys
for ending in ("", "-journal", "-wal"):
    if os.path.exists(sys.argv[1] + ending):
        shutil.copyfile(sys.argv[1] + ending, sys.argv[2] + ending)
"""
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {{version}};
CREATE TABLE documents (name TEXT PRIMARY KEY, fingerprint TEXT NOT NULL);
CREATE TABLE entries (
    number INTEGER PRIMARY KEY, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, tab TEXT NOT NULL,
    kind TEXT, document TEXT, {{spans}},
    retracts TEXT NOT NULL, undoes INTEGER
);
"""


class Store:
    def __init__(self, path: Path, rows: Rows) -> None:
        self.path, self.rows, self.texts = path, rows, rows.texts
        self._file = path.absolute()

    def open(self) -> AnswerLog:
        """Make the store if there is none, and read it."""
        if not os.path.lexists(self._file):
            check_kind(self.path, "an SQLite database", [".sqlite", ".sqlite3", ".db"])
            with self._explained(_NOT_MADE):
                if is_protected(self._file.parent):
                    raise CorefError(f"{self.path}: {_NOT_MADE}: its folder is read-only")
                self._create()
        log = self.inspect()
        # SQLite keeps its journal beside the file.
        if is_protected(self._file) or is_protected(self._file.resolve().parent):
            raise CorefError(f"{self.path}: the store or its folder is read-only")
        return log

    def inspect(self) -> AnswerLog:
        """Read and check it all, without changing it or its folder."""
        with self._explained("cannot read it"):
            self._check_header()
            # SQLite would leave files beside a database in write-ahead mode, even if only reading.
            if not self._writes_ahead():
                try:
                    return self._checked(self._file, "ro")
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorname != "SQLITE_READONLY_ROLLBACK":
                        raise
            # Or a writer was killed, and its journal has to be played back first.
            with TemporaryDirectory() as folder:
                copy = Path(folder, "copy")
                # In another process, as closing the file in this one would drop its locks.
                command = [sys.executable, "-I", "-c", _COPY, str(self._file.resolve()), str(copy)]
                if subprocess.run(command, capture_output=True, check=False).returncode:
                    raise CorefError(f"{self.path}: cannot read it: no copy fits in {folder}")
                return self._checked(copy, "rw")

    def updated(self, log: AnswerLog) -> AnswerLog:
        """The log with what other tabs have added."""
        with self._explained("cannot read it"), connected(self._file, "rw") as database:
            return self._caught_up(database, log)

    def append(self, log: AnswerLog, decide: Callable[[AnswerLog], StoreEntry | None]) -> None:
        """Commit what `decide` returns. It sees every entry, and no other tab writes meanwhile."""
        with self._explained("not saved"), connected(self._file, "rw") as database:
            database.executescript(_DURABLE)
            database.execute("BEGIN IMMEDIATE")
            if entry := decide(self._caught_up(database, log)):
                self._migrate(database)
                row = self.rows.row_of(entry)
                columns, places = ", ".join(row), ", ".join(f":{column}" for column in row)
                database.execute(f"INSERT INTO entries ({columns}) VALUES ({places})", row)
                database.execute("COMMIT")

    def _migrate(self, database: sqlite3.Connection) -> None:
        """Within the transaction of a write, so that only reading a store never changes it."""
        [version] = database.execute("PRAGMA user_version").fetchone()
        for earlier in range(version, self.rows.version):
            for column in self.rows.added_columns[earlier]:
                database.execute(f"ALTER TABLE entries ADD COLUMN {column}")
            database.execute(f"PRAGMA user_version = {earlier + 1}")

    def _create(self) -> None:
        """It appears whole or not at all, and never in place of one that another tab just made."""
        with TemporaryDirectory(prefix=".corefviz-", dir=self._file.parent) as folder:
            draft = Path(folder, "store")
            with connected(draft, "rwc") as database:
                spans = ", ".join(f"{column} TEXT" for column in self.rows.span_columns)
                first = min(self.rows.added_columns, default=self.rows.version)
                schema = _SCHEMA.format(version=first, spans=spans)
                database.executescript(f"{_DURABLE} BEGIN; {schema}")
                self._migrate(database)
                documents = sorted(self.rows.fingerprints.items())
                database.executemany("INSERT INTO documents VALUES (?, ?)", documents)
                database.execute("COMMIT")
            try:
                os.link(draft, self._file)
            except OSError:
                # Some file systems have no hard links.
                if not self._file.exists():
                    draft.rename(self._file)

    def _writes_ahead(self) -> bool:
        """Without locks, SQLite refuses to open such a database."""
        try:
            with connected(self._file, "ro", nolock=1) as database:
                database.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            return error.sqlite_errorname == "SQLITE_CANTOPEN"
        return False

    def _check_header(self) -> None:
        self._file.stat()  # Says why, if there is none.
        application, version = header_of(self._file) if is_database(self._file) else (0, 0)
        if application != APPLICATION_ID:
            raise CorefError(f"{self.path}: this is not a store of answers; name another path")
        if version > max(VERSIONS):
            raise CorefError(
                f"{self.path}: the store has version {version}, and this corefviz reads up to "
                f"{max(VERSIONS)}; upgrade corefviz"
            )
        if version in VERSIONS and not isinstance(self.rows, VERSIONS[version]):
            raise CorefError(
                f"{self.path}: this store belongs to `corefviz {VERSIONS[version].command}`, which "
                "opens it; name another path here"
            )

    def _checked(self, file: Path, mode: str) -> AnswerLog:
        with connected(file, mode) as database:
            database.execute("BEGIN")
            [verdict] = database.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise self._damaged(verdict.splitlines()[-1])
            return self._caught_up(database, AnswerLog())

    def _caught_up(self, database: sqlite3.Connection, log: AnswerLog) -> AnswerLog:
        # In one row, because after each row we would queue behind the thread that is learning.
        listing = database.execute("SELECT json_group_object(name, fingerprint) FROM documents")
        self._check_documents(json.loads(listing.fetchone()[0]))
        known, entries = len(log.entries), []
        found = database.execute("SELECT * FROM entries WHERE number >= ? ORDER BY number", [known])
        columns = [column for column, *_ in found.description]
        rows = (dict(zip(columns, cells, strict=True)) for cells in found)
        if known and not self._is_row_of(next(rows, {}), known, log.entries[-1]):
            raise CorefError(
                f"{self.path}: another file has taken its place; choose the store again"
            )
        for number, row in enumerate(rows, known + 1):
            if row.get("number") != number:
                raise self._damaged(f"entry {number} is missing")
            try:
                entries.append(self.rows.entry(number, row))
            except InsideTokenError as error:
                raise CorefError(f"{self.path}: entry {number} {error}") from None
            except (LookupError, TypeError, ValueError) as error:
                raise self._damaged(f"entry {number} makes no sense") from error
        log = log.adding(entries)
        if chain := log.contradiction:
            raise self._damaged(f"entries {', '.join(map(str, chain))} contradict each other")
        return log

    def _is_row_of(self, row: dict[str, Any], number: int, entry: StoreEntry) -> bool:
        """An edit may have thousands of spans, so it is known by the rest of its row."""
        answer = entry.answer and replace(entry.answer, edit=None)
        expected = {**self.rows.row_of(replace(entry, answer=answer)), "number": number}
        return all(row.get(column) == expected.get(column) for column in _TELLING_COLUMNS)

    def _check_documents(self, stored: dict[str, str]) -> None:
        if stored == (ours := self.rows.adopt_names(stored)):
            return
        name = min(name for name, _ in stored.items() ^ ours.items())
        reason = f"its {name} has other {self.rows.mismatch}"
        if name not in stored:
            reason = f"it has no document named {name}"
        elif name not in ours:
            reason = f"it has a document named {name}, which these files lack"
        reason += self.rows.advice
        raise CorefError(f"{self.path}: the store belongs to other documents: {reason}")

    def _damaged(self, reason: object) -> CorefError:
        return CorefError(f"{self.path}: the store is damaged: {reason}")

    @contextmanager
    def _explained(self, failure: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CorefError(f"{self.path}: {failure}: {error.strerror}") from error
        except (sqlite3.Error, UnicodeDecodeError) as error:
            name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")
            if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
                raise self._damaged(error) from error
            cause = str(error)
            if failure != _NOT_MADE and not os.path.lexists(self._file):
                cause = "the store is no longer there; put it back, or choose another"
            raise CorefError(f"{self.path}: {failure}: {cause}") from error


def store_path(store: PathLike, inputs: Iterable[Corpus]) -> Path:
    """The path that a user gave, unless a store cannot be there."""
    name = os.fspath(store) if isinstance(store, os.PathLike) else store
    if not isinstance(name, str) or "\0" in name or not os.path.split(name)[1].strip():
        raise CorefError("give a path for the store's file, such as store.sqlite")
    path = expand_home(store)
    for source in filter(None, (corpus.source for corpus in inputs)):
        if Path(source).resolve() in path.resolve().parents:
            raise CorefError(f"{store}: in the folder {source}, it would be read as a document")
    return path
