"""From files to passages, if they hold plain text."""

from collections.abc import Sequence
from pathlib import PurePath

from corefviz.formats.files.paths import ABOUT_THE_CORPUS
from corefviz.formats.files.plain_text import is_plain
from corefviz.formats.files.reading import File, with_line_feeds
from corefviz.resolvers.plain_text.passages import Passage, plain_passage


def plain_passages(files: Sequence[File]) -> list[Passage]:
    """A passage for each file, or none at all unless every one is plain text."""
    texts = plain_texts(files)
    return [plain_passage(PurePath(file).stem, text, file) for file, text in texts.items()]


def plain_texts(files: Sequence[File]) -> dict[str, str]:
    texts = {}
    for file, get_text in files:
        if len(files) == 1 or not ABOUT_THE_CORPUS.match(PurePath(file).name):
            texts[file] = with_line_feeds(get_text())
            if not is_plain(texts[file]):
                return {}
    return texts
