"""corefviz review"""

from argparse import Namespace
from collections.abc import Mapping

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.review.curves import Scorer
from corefviz.annotation.review.points import DEFAULT_STRATEGY, SCORES, ReviewCurves
from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus, ReviewedSystems
from corefviz.api.outputs import check_apart, check_corpus_output, check_csv_output
from corefviz.api.reviewing import QUESTION_COLUMNS, as_corpus, review_store, run_simulation
from corefviz.api.sources import load_voters
from corefviz.cli.output import (
    percent,
    print_table,
    print_warnings,
    reporting,
    write_ensemble_output,
)
from corefviz.cli.serve import start_server
from corefviz.figures.annotation import review_table
from corefviz.figures.tables.files import format_csv
from corefviz.figures.tables.table import plain_table
from corefviz.figures.wording import counted
from corefviz.formats.alignment import Alignment
from corefviz.formats.files.saving import write_texts
from corefviz.metrics.scores import METRIC_LABELS, signature
from corefviz.model import CorefError, MatchRules

_FOR_A_PERSON, _FOR_A_KEY = ("store", "port", "no_browser"), ("seed", "curves", "questions")


def run(arguments: Namespace) -> None:
    _check_flags(arguments)
    _check_outputs(arguments)
    rules, fewest = MatchRules.among(vars(arguments)), 1 if arguments.simulate is None else 2
    alignment = load_voters(arguments.systems, arguments.key, rules, fewest)
    print_warnings(alignment.notes)
    strategy = arguments.strategy or DEFAULT_STRATEGY
    if arguments.simulate is not None:
        return _simulate(arguments, alignment, strategy)
    store = review_store(alignment, arguments.store)
    if _serves(arguments):
        # A bad store is refused here, before there is a server to stop.
        store.open()
        options = {n: vars(arguments)[n] for n in ("store", "singletons", *vars(alignment.rules))}
        start_server(arguments.systems, arguments, ("review", options | {"strategy": strategy}))
    if arguments.output:
        _write(arguments, alignment, store.inspect())
    return None


def _serves(arguments: Namespace) -> bool:
    return not arguments.output or arguments.port is not None or arguments.no_browser


def _write(arguments: Namespace, alignment: Alignment, log: AnswerLog) -> None:
    systems, singletons = ReviewedSystems(alignment), arguments.singletons
    count = len(log.given)
    entities = ReviewedCorpus(systems, log).entities(singletons)
    merged = as_corpus(alignment, entities, log)
    write_ensemble_output(merged, alignment, arguments.output, arguments.format)
    with reporting(arguments.output):
        print(f"Wrote {arguments.output} ({counted(count, 'answer')})")
        if alignment.key:
            scorer = Scorer(alignment, singletons)
            start = ReviewedCorpus(systems, AnswerLog()).entities(singletons)
            scores = {0: scorer.scores(start), count: scorer.scores(entities)}
            rules = vars(alignment.rules) | alignment.signed_key
            signed = signature(answers=count, singletons=singletons, **rules)
            _print_scores(scorer, alignment, scores, signed)


def _simulate(arguments: Namespace, alignment: Alignment, strategy: str) -> None:
    singletons, seed = arguments.singletons, arguments.seed or 0
    done = run_simulation(alignment, arguments.simulate, strategy, singletons, seed, progress=True)
    print_warnings(done.notes)
    write_ensemble_output(done.corpus, alignment, arguments.output, arguments.format)
    scorer, first, last = Scorer(alignment, singletons), done.points[0], done.points[-1]
    rules = vars(alignment.rules) | alignment.signed_key
    signed = signature(
        answers=last.answers, strategy=strategy, singletons=singletons, **rules, seed=seed
    )
    systems = scorer.systems(alignment.system_names)
    curves = ReviewCurves({strategy: done.points}, systems, singletons, alignment.rules)
    tables = {
        arguments.curves: review_table(curves, signed),
        arguments.questions: plain_table("questions", QUESTION_COLUMNS, done.questions, signed),
    }
    write_texts({path: format_csv([table]) for path, table in tables.items() if path})
    with reporting(arguments.output):
        print(f"Wrote {arguments.output}")
        _print_scores(scorer, alignment, {p.answers: p.scores for p in (first, last)}, signed)


def _print_scores(
    scorer: Scorer, alignment: Alignment, by_answers: Mapping[int, Mapping[str, float]], signed: str
) -> None:
    rows = [
        *scorer.systems(alignment.system_names).items(),
        *((f"after {counted(count, 'answer')}", own) for count, own in by_answers.items()),
    ]
    print(f"\nKey: {alignment.key.origin}" if alignment.key else "")
    body = ([name, *(percent(scores[metric]) for metric in SCORES)] for name, scores in rows)
    print_table([["F1", *(METRIC_LABELS[metric] for metric in SCORES)], *body])
    print(f"\n{signed}")


def _check_flags(arguments: Namespace) -> None:
    is_simulated = arguments.simulate is not None
    if not is_simulated and arguments.store is None:
        raise CorefError("give --store ANSWERS.sqlite to answer yourself, or --simulate with --key")
    for name in _FOR_A_PERSON if is_simulated else _FOR_A_KEY:
        if vars(arguments)[name] is not None and vars(arguments)[name] is not False:
            fault = "does not go with" if is_simulated else "goes only with"
            raise CorefError(f"--{name.replace('_', '-')} {fault} --simulate")
    if is_simulated and not (arguments.key and arguments.output):
        raise CorefError("--simulate needs --key, which gives the answers, and -o for the result")
    if "" in (arguments.output, arguments.curves, arguments.questions):
        raise CorefError("-o, --curves and --questions need the name of a file")
    if arguments.format and not arguments.output:
        raise CorefError("--format is that of the file which -o names")
    if not (is_simulated or _serves(arguments)) and arguments.strategy:
        raise CorefError("--strategy chooses questions, and -o alone asks none")


def _check_outputs(arguments: Namespace) -> None:
    if not arguments.output:
        return
    inputs = [*arguments.systems, arguments.key, arguments.store]
    check_corpus_output(arguments.output, inputs, arguments.format)
    taken = [arguments.output]
    for path in filter(None, (arguments.curves, arguments.questions)):
        check_apart(path, taken, "each table")
        check_csv_output(path, inputs)
        taken.append(path)
