"""corefviz convert"""

from argparse import Namespace
from dataclasses import replace
from pathlib import PurePath

from corefviz.api.outputs import check_corpus_output, check_output
from corefviz.api.sources import in_scope, load, read_all
from corefviz.cli.output import (
    print_warnings,
    reporting,
    write_corpus_output,
    write_ensemble_output,
)
from corefviz.formats.files.corpora import only_corpus
from corefviz.formats.files.paths import expand_home, file_stems, names_a_folder
from corefviz.formats.roles import is_curated
from corefviz.model import CorefError, Corpus, MatchRules, summarise


def run(arguments: Namespace) -> None:
    output, inputs = arguments.output, [arguments.path, arguments.key]
    check_output(output, inputs, names_a_folder(output))
    corpora = read_all(arguments.path)
    if len(corpora) == 1 or not names_a_folder(output):
        try:
            corpus = only_corpus(corpora, arguments.path)
        except CorefError as error:
            raise CorefError(f"{error}; or name a folder, with a closing slash") from None
        check_corpus_output(output, inputs, arguments.format)
        return _convert(corpus, output, arguments)
    print_warnings(summarise(dict.fromkeys(note for each in corpora for note in each.repairs)))
    stems = file_stems(("key" if is_curated(c) else c.name for c in corpora), are_read_back=False)
    expand_home(output).mkdir(exist_ok=True)
    for corpus, stem in zip(corpora, stems, strict=True):
        _convert(replace(corpus, repairs=()), f"{PurePath(output, stem)}/", arguments)
    return None


def _convert(corpus: Corpus, output: str, arguments: Namespace) -> None:
    corpus = in_scope(corpus.as_key() if arguments.gold else corpus, arguments.scope)
    if arguments.key is None:
        print_warnings(corpus.notes)
        written = write_corpus_output(corpus, output, arguments.format)
    else:
        alignment = load([corpus], arguments.key, MatchRules(scope=arguments.scope))
        print_warnings(alignment.notes)
        own = alignment.system_corpus(0)
        written = write_ensemble_output(own, alignment, output, arguments.format)
    mentions = sum(len(document.mentions) for document in written)
    with reporting(output):
        print(f"Wrote {output} (documents: {written.source_count:,}, mentions: {mentions:,})")
