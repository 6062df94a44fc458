"""The registry of file formats. A module in `filetypes/` defines each."""

from collections.abc import Collection

from corefviz.formats.filetypes import (
    booknlp,
    brat,
    conll,
    conll_ua,
    conllu,
    corefannotator,
    corenlp,
    crac,
    doccano,
    fast_coref,
    jsonlines,
    label_studio,
    labelled_brackets,
    markup,
    mention_lists,
    offsets,
    ontonotes_json,
    preco,
    prodigy,
    spacy,
    stanza,
    uima,
    webanno,
    xcore,
)
from corefviz.formats.parsing.format import Format, Sign

_IN_ORDER = (
    conll.FORMAT,
    conll.SEMEVAL_FORMAT,
    conllu.FORMAT,
    xcore.FORMAT,
    conll_ua.FORMAT,
    jsonlines.FORMAT,
    label_studio.FORMAT,
    label_studio.DRAFT_FORMAT,
    prodigy.FORMAT,
    doccano.FORMAT,
    spacy.FORMAT,
    corenlp.FORMAT,
    stanza.FORMAT,
    fast_coref.FORMAT,
    preco.FORMAT,
    ontonotes_json.FORMAT,
    crac.JSON_FORMAT,
    offsets.FORMAT,
    webanno.FORMAT,
    uima.FORMAT,
    corefannotator.FORMAT,
    booknlp.FORMAT,
    brat.FORMAT,
    crac.TEXT_FORMAT,
    labelled_brackets.FORMAT,
    markup.FORMAT,
    *conll.LAYOUTS,
    *mention_lists.FORMATS,
)
"""Of two formats that a text shows equally strong signs of, the earlier is taken."""

FORMATS = {each.name: each for each in _IN_ORDER}
DEFAULT_FORMAT = conll.FORMAT
WRITERS = {name: each.writer for name, each in FORMATS.items() if each.writer}
READABLE_LABELS = {name: each.label for name, each in FORMATS.items()}
WRITABLE_LABELS = {name: READABLE_LABELS[name] for name in WRITERS}
MENTION_LISTS = tuple(name for name, each in FORMATS.items() if each.lists_mentions)
ONE_FILE_LABELS = {name: WRITABLE_LABELS[name] for name, w in WRITERS.items() if not w.companion}


def detect(text: str) -> Format | None:
    """The content tells the format, never the file's name."""
    for sign in Sign:
        for each in FORMATS.values():
            if sign in each.signs and each.signs[sign](text):
                return each
    return None


def companion_of(file: str) -> tuple[Format, str] | None:
    """By its extension: the file's format, and the name of the file with its text."""
    for each in FORMATS.values():
        for case in (str.lower, str.upper):
            if each.companion and file.endswith(own := case(each.companion.own)):
                return each, file.removesuffix(own) + case(each.companion.text)
    return None


def pair_files(files: Collection[str]) -> tuple[dict[str, tuple[Format, str]], set[str]]:
    """The files whose companion is here too, and all the files that merely go with those."""
    pairs = {file: found for file in files if (found := companion_of(file)) and found[1] in files}
    kinds = {each.companion for each, _ in pairs.values()}
    extras = tuple(extension for kind in kinds if kind for extension in kind.extras)
    others = {file for file in files if file.endswith(extras)}
    return pairs, others | {text for _, text in pairs.values()}
