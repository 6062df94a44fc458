"""What a path says: where the file is, the kind of its content, and the document in it."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path, PurePath
from unicodedata import normalize

from corefviz.model import CorefError

PathLike = str | os.PathLike[str]
ABOUT_THE_CORPUS = re.compile(r"(readme|licen[cs]e)(\.(md|txt|rst))?$", re.IGNORECASE)
HIDDEN = re.compile(r"\.|(thumbs\.db|desktop\.ini|Icon\r)$", re.IGNORECASE)
"""With what the file managers of Windows and macOS put in a folder, and do not show."""
_KINDS = """
    conll conllu conllup semeval jsonlines jsonl ndjson json markup ann entities tokens
    csv tsv tab xls xlsx xlsm xlsb ods numbers parquet feather arrow avro orc h5 hdf5 sav dta rds
    rdata mat npy npz pkl pickle joblib pt pth ckpt safetensors onnx spacy bin sqlite sqlite3 db sql
    xml xmi tei naf kaf tcf sgml mmax rdf ttl yaml yml toml ini
    pdf ps eps doc docx odt rtf pages epub ppt pptx odp tex bib md markdown rst htm html xhtml
    png jpg jpeg gif svg tif tiff bmp webp mp3 mp4 wav ipynb py js css exe
    gz tgz bz2 xz zst lz4 zip 7z rar tar
"""
"""Programs and people go by these. Other endings, such as .txt, .out or .v2, promise nothing."""
_UNSAFE = re.compile(r"^\W|[^\w.-]")
DEVICE = re.compile(r"^(con|prn|aux|nul|(com|lpt)[0-9¹²³])(?=\.|$)", re.IGNORECASE)
"""On Windows these are no files, whatever follows the dot."""
_ESCAPE = re.compile(r"%u((?!D[89A-F])[0-9A-F]{4})")
_LONGEST = 50


def expand_home(path: PathLike) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises on an unknown ~user)


def split_name(path: PathLike) -> tuple[str, PathLike]:
    """`NAME=PATH` names an input, unless a file is so named."""
    found = re.fullmatch(r"([^=/\\]+)=(.+)", path) if isinstance(path, str) else None
    is_literal = any(map(os.path.lexists, (path, str(path).rpartition("#")[0])))
    return (found[1], found[2]) if found and not is_literal else ("", path)


def split_field(path: Path) -> tuple[Path, str]:
    """`out.jsonl#predicted` says where in the file the entities are, unless a file is so named."""
    file, _, field = str(path).rpartition("#")
    is_split = field and not os.path.lexists(path) and os.path.lexists(file)
    return (Path(file), field) if is_split else (path, "")


def names_a_folder(path: PathLike) -> bool:
    return os.fspath(path).endswith(("/", os.sep))


def other_kind(path: PathLike, extensions: Iterable[str]) -> str | None:
    """The path's extension, if it names a kind of file that has none of these."""
    suffix = PurePath(path).suffix.lower()
    return suffix if suffix[1:] in _KINDS.split() and suffix not in extensions else None


def check_kind(path: PathLike, what: str, extensions: Sequence[str]) -> None:
    if suffix := other_kind(path, extensions):
        raise CorefError(
            f"{path}: this would be {what}, and no {suffix} file; end the name in {extensions[0]}"
        )


def file_stems(names: Iterable[str], *, are_read_back: bool) -> Iterator[str]:
    """Distinct on every system. If the file's name is the document's only one, it is escaped."""
    taken = {"readme", "license", "licence"}
    for name in names:
        stem = _UNSAFE.sub("_", name[-_LONGEST:]) or "_"
        for each in _spellings(stem, are_read_back and stem == name):
            if (key := normalize("NFC", each).casefold()) not in taken and not DEVICE.match(each):
                taken.add(key)
                yield each
                break


def _spellings(stem: str, may_escape: bool) -> Iterator[str]:
    yield stem
    for at, character in enumerate(stem * may_escape):
        if _ESCAPE.fullmatch(escape := f"%u{ord(character):04X}"):
            yield stem[:at] + escape + stem[at + 1 :]
    yield (stem := DEVICE.sub(r"\1_", stem))
    yield from (f"{stem}-{number}" for number in count(2))


def document_name(file: str) -> str:
    """For a document that its file's content does not name."""
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), PurePath(file).stem)
