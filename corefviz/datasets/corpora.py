"""The public corpora that can be downloaded, and the names that they then go by."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from corefviz.formats.files.paths import PathLike, expand_home
from corefviz.model import CorefError

CACHE_VARIABLE = "COREFVIZ_DATA"


@dataclass(frozen=True)
class PublicCorpus:
    name: str
    title: str
    summary: str
    licence: str
    credit: str
    repository: str
    commit: str
    remote_folder: str
    splits: tuple[str, ...] = ()

    @cached_property
    def checksums(self) -> dict[str, str]:
        """SHA-256, by each file's path in our folder."""
        listing = Path(__file__).parent / "checksums" / f"{self.name}.txt"
        return dict(line.split() for line in listing.read_text("utf-8").splitlines())

    @property
    def homepage(self) -> str:
        return f"https://github.com/{self.repository}/tree/{self.commit}"

    @property
    def folder(self) -> Path:
        return cache_folder() / self.name

    @property
    def is_downloaded(self) -> bool:
        """A file gets its name only once its checksum has passed."""
        return all((self.folder / file).is_file() for file in self.checksums)

    def url(self, file: str) -> str:
        place = f"{self.repository}/{self.commit}/{self.remote_folder}"
        return f"https://raw.githubusercontent.com/{place}/{PurePosixPath(file).name}"


CORPORA = {
    corpus.name: corpus
    for corpus in (
        PublicCorpus(
            "gum",
            "GUM",
            "108 English documents of six genres, with syntax and singletons, officially split",
            "Annotation CC BY 4.0; each text CC BY or CC BY-SA",
            "Amir Zeldes (2017), and the annotators named in the corpus's LICENSE.txt",
            "amir-zeldes/gum",
            "72ce5ac14978a324c2fd18d49484e65292cbe316",
            "dep",
            ("train", "dev", "test"),
        ),
        PublicCorpus(
            "litbank",
            "LitBank",
            "100 excerpts of English novels, with singletons and without syntax",
            "CC BY 4.0",
            "David Bamman, Olivia Lewke and Anya Mansoor (2020)",
            "dbamman/litbank",
            "3e50db0ffc033d7ccbb94f4d88f6b99210328ed8",
            "coref/conll",
        ),
    )
}


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    chosen = os.environ.get(CACHE_VARIABLE)
    return expand_home(chosen) if chosen else user_cache_path("corefviz")


def locate(path: PathLike) -> Path:
    """The path itself or, where there is no such file, the download that it names: `gum/test`."""
    given = expand_home(path)
    corpus = CORPORA.get(given.parts[0]) if given.parts else None
    if corpus is None or os.path.lexists(corpus.name):
        return given
    if not corpus.is_downloaded:
        raise CorefError(
            f"{path}: there is no such file or folder. To download {corpus.title} under this "
            f"name, run: corefviz data get {corpus.name}"
        )
    return cache_folder() / given
