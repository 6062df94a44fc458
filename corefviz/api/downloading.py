"""Public corpora, from Python."""

from pathlib import Path

from tqdm.auto import tqdm

from corefviz.datasets.corpora import CORPORA, PublicCorpus
from corefviz.datasets.downloads import fetch_files
from corefviz.formats.files import PathLike
from corefviz.model import check_choice


def download(name: str, *, source: PathLike | None = None, progress: bool = True) -> Path:
    """Fetch `gum` or `litbank`, after which its name works as a path. Returns its folder."""
    check_choice("the corpus", name, tuple(CORPORA))
    corpus = CORPORA[name]
    mirror = None if source is None else str(source)
    files = fetch_files(corpus, mirror, f"run: corefviz data get {name} --from FOLDER")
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
