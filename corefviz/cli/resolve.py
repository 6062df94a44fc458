"""corefviz resolve"""

from argparse import Namespace
from itertools import product
from pathlib import Path

from corefviz.api.outputs import check_folder_name, check_output, is_stdout
from corefviz.api.resolving import resolve_texts
from corefviz.cli.output import print_warnings
from corefviz.formats.files.paths import PathLike, expand_home
from corefviz.formats.files.saving import write_folder
from corefviz.formats.files.writing import format_corpus
from corefviz.formats.registry import WRITERS
from corefviz.model import CorefError, summarise
from corefviz.resolvers.peers import NAMES
from corefviz.resolvers.plain_text import CAVEAT


def run(arguments: Namespace) -> None:
    if is_stdout(arguments.output):
        raise CorefError("there is a file for each resolver, so name a folder for them")
    folder, extension = expand_home(arguments.output), WRITERS[arguments.format].extensions[0]
    files = [folder / f"{name}{extension}" for name in NAMES]
    check_folder_name(arguments.output)
    if folder.is_dir():
        _check_no_other_format(folder, files)
        for file in files:
            check_output(file, arguments.texts)
    else:
        check_output(arguments.output, arguments.texts, is_folder=True)
    outputs, notes = resolve_texts(arguments.texts, progress=True)
    print_warnings(notes)
    texts: dict[PathLike, str | bytes] = {}
    lines = []
    for file, output in zip(files, outputs, strict=True):
        texts[file], written, lost = format_corpus(output, arguments.format, str(file))
        print_warnings(summarise(lost))
        mentions = sum(len(document.mentions) for document in written)
        lines.append(f"Wrote {file} (documents: {len(written):,}, mentions: {mentions:,})")
    write_folder(folder, texts)
    print(*lines, CAVEAT, sep="\n")


def _check_no_other_format(folder: Path, files: list[Path]) -> None:
    """The files of other systems may stay, as each is read as a system of its own."""
    for name, writer in product(NAMES, WRITERS.values()):
        for old in (folder / f"{name}{extension}" for extension in writer.extensions):
            if old not in files and old.exists():
                raise CorefError(
                    f"{old}: this earlier output would be merged with the new ones; move it away, "
                    "or name another folder"
                )
