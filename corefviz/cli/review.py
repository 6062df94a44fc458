"""corefviz review"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from tqdm import tqdm

from corefviz.api.sources import check_output, is_stdout, load_ensemble
from corefviz.cli.arguments.shared import add_choice, add_corpus_output
from corefviz.cli.output import print_f1_table, print_warnings, reporting, write_ensemble_output
from corefviz.ensemble.corpus import ENSEMBLE
from corefviz.export.tables import format_csv
from corefviz.figures.review_tables import questions_table, review_curve_table
from corefviz.formats.files import expand_home
from corefviz.formats.saving import write_texts
from corefviz.formats.writing import names_a_folder
from corefviz.metrics.scores import score_corpus, signature
from corefviz.model import CorefError, Corpus
from corefviz.reviewing.simulation import simulate
from corefviz.reviewing.strategies import DEFAULT_STRATEGY, STRATEGIES


def review_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("systems", nargs="+", metavar="SYSTEM")
    parser.add_argument("--key", required=True, help="gives the answers, and scores the result")
    parser.add_argument("--simulate", type=int, required=True, metavar="ANSWERS", help="how many")
    parser.add_argument(
        "--strategy", choices=STRATEGIES, default=DEFAULT_STRATEGY, help="default: %(default)s"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: %(default)s")
    add_choice(parser, "singletons", "drop removes them from the output and the scores")
    add_corpus_output(parser)
    parser.add_argument("--curves", metavar="CURVES.csv", help="write the scores after each round")
    parser.add_argument("--questions", metavar="QUESTIONS.csv", help="write what was asked")


def run(arguments: Namespace) -> None:
    _check_outputs(arguments)
    alignment = load_ensemble(arguments.systems, arguments.key)
    print_warnings(alignment.notes)
    settings = {name: getattr(arguments, name) for name in ("strategy", "singletons", "seed")}
    keys = {d.labels[0]: d.key for d in alignment.documents if d.key is not None}
    rounds, points = [], []
    with tqdm(desc="Reviewing", total=max(0, arguments.simulate), unit=" answers") as bar:
        for last in simulate(alignment, arguments.simulate, **settings):
            pairs = ((key, last.entities.get(label, ())) for label, key in keys.items())
            points.append((last.answers, score_corpus(pairs, arguments.singletons)))
            rounds.append(replace(last, entities={}))
            bar.update(len(last.asked))
    if last.answers < arguments.simulate:
        print_warnings([f"after {last.answers:,} answers there was nothing left to ask"])
    documents = (d for d in alignment.documents if any(d.present))
    merged = Corpus(
        ENSEMBLE, tuple(d.text.with_entities(last.entities[d.labels[0]]) for d in documents)
    )
    write_ensemble_output(merged, alignment, arguments.output, arguments.format)
    signed = signature(answers=last.answers, **settings)
    tables = {
        arguments.curves: review_curve_table(points, signed),
        arguments.questions: questions_table(rounds, alignment, signed),
    }
    write_texts({path: format_csv([table]) for path, table in tables.items() if path})
    with reporting(arguments.output):
        print(f"Wrote {arguments.output}\n")
        ends = dict([points[0], points[-1]])
        print_f1_table("F1", [(f"answers: {count:,}", scores) for count, scores in ends.items()])
        print(f"\n{signed}")


def _check_outputs(arguments: Namespace) -> None:
    inputs = [*arguments.systems, arguments.key]
    check_output(arguments.output, inputs, names_a_folder(arguments.output))
    taken = {expand_home(arguments.output).resolve()}
    for path in filter(None, (arguments.curves, arguments.questions)):
        check_output(path, inputs)
        if is_stdout(path) or expand_home(path).resolve() in taken:
            raise CorefError(f"{path}: each table needs a file of its own")
        taken.add(expand_home(path).resolve())
