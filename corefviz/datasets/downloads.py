"""Fetching a public corpus into the cache, file by file, each against its checksum."""

from __future__ import annotations

import errno
import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import pooch
import requests
from requests.exceptions import (
    ChunkedEncodingError,
    InvalidProxyURL,
    InvalidSchema,
    InvalidURL,
    ProxyError,
    SSLError,
)
from tqdm.auto import tqdm

from corefviz.datasets.corpora import CACHE_VARIABLE, CORPORA, PublicCorpus
from corefviz.formats.files.paths import PathLike, expand_home
from corefviz.formats.files.saving import is_protected
from corefviz.model import CorefError, check_choice

_TIMEOUT_SECONDS = 15
_RETRIES = 2
_MOST_WAITS, _LONGEST_WAIT_SECONDS = 5, 60
"""For each file, when the server asks us to come back later."""
_PROXY_FAILED = "the proxy is out of reach or refused it; check HTTPS_PROXY and HTTP_PROXY"
_CAUSES = (
    # Without an extra package, requests calls a SOCKS proxy an invalid schema.
    ((ProxyError, InvalidProxyURL, InvalidSchema), _PROXY_FAILED),
    (SSLError, "no secure (TLS) connection could be made"),
    (InvalidURL, "this address, or the proxy's, is not valid"),
    (ChunkedEncodingError, "the connection was cut"),
    (requests.RequestException, "there was no answer"),
)


def fetch_files(
    corpus: PublicCorpus,
    mirror: str | None,
    how_to_copy: str,
    notify: Callable[[str], None] = lambda _: None,
) -> Iterator[str]:
    """Yields each file once it is in the cache. To cancel, stop iterating; a new call resumes.

    `mirror` is a folder that holds the files anywhere inside, or the URL of a copy of the cache.
    `how_to_copy` ends the message when there is no network: how this caller takes such a folder.
    `notify` is told why nothing happens for a while.
    """
    is_local = mirror is not None and not mirror.startswith(("http://", "https://"))
    places = _local_copies(corpus, mirror) if mirror and is_local else _urls(corpus, mirror)
    for file in corpus.checksums:
        try:
            _fetch(corpus, file, places[file], is_local, notify)
        except requests.RequestException as error:
            raise CorefError(
                f"cannot download {places[file]}: {_cause(error)}. Running this again resumes it. "
                f"Without a network, copy {corpus.homepage} by other means, then give its "
                f"{corpus.remote_folder} folder wherever a path goes, or {how_to_copy}"
            ) from error
        except ValueError as error:
            raise CorefError(
                f"{places[file]} has the wrong checksum, so it was not kept: it is damaged, or "
                f"not the file of {corpus.homepage}"
            ) from error
        except OSError as error:
            if error.errno is None and "TLS" in str(error):
                raise CorefError(f"cannot download {places[file]}: {error}") from error
            raise CorefError(
                f"cannot store {file} in {corpus.folder}: {error.strerror or 'no permission'}; "
                f"{CACHE_VARIABLE} names another folder"
            ) from error
        yield file


def _fetch(
    corpus: PublicCorpus, file: str, place: str, is_local: bool, notify: Callable[[str], None]
) -> None:
    target, checksum = corpus.folder / file, corpus.checksums[file]
    if target.is_file() and pooch.file_hash(str(target)) == checksum:
        return
    nearest = next(folder for folder in target.parents if folder.exists())
    if is_protected(target) or is_protected(nearest):
        raise PermissionError(errno.EACCES, "it is write-protected")
    target.parent.mkdir(parents=True, exist_ok=True)
    # Readers pass over a hidden folder, so it does no harm if a killed download leaves it.
    with TemporaryDirectory(prefix=".corefviz-", dir=target.parent) as drafts:
        draft = Path(drafts, target.name)

        def attempt() -> None:
            fetch = _copy if is_local else pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
            fetch(place, str(draft), None)
            if pooch.file_hash(str(draft)) != checksum:
                raise ValueError(file)

        if is_local:
            attempt()
        else:
            _with_retries(attempt, notify)
        draft.replace(target)


def _with_retries(attempt: Callable[[], None], notify: Callable[[str], None]) -> None:
    failures = waits = 0
    while True:
        try:
            return attempt()
        except (requests.RequestException, ValueError) as error:
            if (seconds := _asked_wait(getattr(error, "response", None))) is None:
                seconds = failures = failures + 1
                if failures > _RETRIES:
                    raise
            else:
                waits += 1
                if waits > _MOST_WAITS or seconds > _LONGEST_WAIT_SECONDS:
                    raise
                notify(f"The server is busy; waiting {seconds} s, as it asks")
        time.sleep(seconds)


def _asked_wait(answer: requests.Response | None) -> int | None:
    """The seconds of Retry-After. A date counts from the server's clock, as ours may differ."""
    if answer is None:
        return None
    asked = answer.headers.get("Retry-After", "").strip()
    if asked.isdecimal():
        return int(asked[:12])
    then, now = (_timestamp(date) for date in (asked, answer.headers.get("Date", "")))
    return None if then is None else max(0, math.ceil(then - (now or time.time())))


def _timestamp(date: str) -> int | None:
    with suppress(ValueError, OverflowError):
        if parts := parsedate_tz(date):
            return mktime_tz(parts)
    return None


def _urls(corpus: PublicCorpus, mirror: str | None) -> dict[str, str]:
    return {
        file: f"{mirror.rstrip('/')}/{corpus.name}/{file}" if mirror else corpus.url(file)
        for file in corpus.checksums
    }


def _local_copies(corpus: PublicCorpus, folder: str) -> dict[str, str]:
    # A clone has other files of the same names, outside the folder that we take ours from.
    root = expand_home(folder)
    if not root.is_dir():
        raise CorefError(f"{folder}: this is neither a folder nor an http or https address")
    root = root / corpus.remote_folder if (root / corpus.remote_folder).is_dir() else root
    found = {path.name: str(path) for path in sorted(root.rglob("*"), reverse=True)}
    names = {file: PurePosixPath(file).name for file in corpus.checksums}
    if missing := [name for name in names.values() if name not in found]:
        raise CorefError(
            f"{folder}: {len(missing)} of the {len(names)} files of {corpus.title} are not in "
            f"it, such as {missing[0]}"
        )
    return {file: found[name] for file, name in names.items()}


def _copy(source: str, target: str, _store: object) -> None:
    """Git on Windows checks files out with CRLF, which none of the originals has."""
    Path(target).write_bytes(Path(source).read_bytes().replace(b"\r\n", b"\n"))


def _cause(error: requests.RequestException) -> str:
    if (answer := error.response) is not None:
        if (seconds := _asked_wait(answer)) is not None:
            return (
                f"the server answered {answer.status_code}, and asks for a wait of {seconds:,} s; "
                f"we wait up to {_LONGEST_WAIT_SECONDS} s, {_MOST_WAITS} times for a file"
            )
        is_proxy = answer.status_code == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED
        return _PROXY_FAILED if is_proxy else f"the server answered {answer.status_code}"
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return (
            "its TLS certificate is not trusted; if your network has certificates of its own, "
            "name their file in REQUESTS_CA_BUNDLE"
        )
    return next(cause for kind, cause in _CAUSES if isinstance(error, kind))


def download(name: str, *, source: PathLike | None = None, progress: bool = True) -> Path:
    """Fetch a public corpus, after which its name works as a path, as in "gum/test".

    Args:
        name: "gum" or "litbank".
        source: A local copy, or the URL of a mirror; by default the corpus's own site.
        progress: Whether to show a progress bar, and the corpus's licence.

    Returns:
        The folder that holds it.

    Example:
        >>> folder = corefviz.download("litbank", source="my-copy", progress=False)
        >>> corefviz.read("litbank") == corefviz.read(folder)
        True
    """
    check_choice("the corpus", name, tuple(CORPORA))
    corpus = CORPORA[name]
    mirror = None if source is None else str(source)

    def notify(news: str) -> None:
        if progress:
            tqdm.write(news, file=sys.stderr)

    files = fetch_files(corpus, mirror, f"run: corefviz data get {name} --from FOLDER", notify)
    total = len(corpus.checksums)
    with tqdm(files, corpus.title, total, unit=" files", disable=not progress) as bar:
        for _ in bar:
            pass
    if progress:
        print(describe(corpus))
    return corpus.folder


def describe(corpus: PublicCorpus) -> str:
    return (
        f"{corpus.title}: {corpus.summary}\n"
        f"  Licence: {corpus.licence}\n"
        f"  Credit:  {corpus.credit}\n"
        f"  Source:  {corpus.homepage}"
    )
