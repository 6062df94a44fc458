"""corefviz review"""

from argparse import Namespace
from collections.abc import Mapping

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.review.curves import Scorer
from corefviz.annotation.review.points import DEFAULT_STRATEGY, SCORES, ReviewCurves
from corefviz.api.adjudicating import adjudicator_name, log_table, simulated_adjudication, undecided
from corefviz.api.outputs import check_apart, check_corpus_output, check_csv_output
from corefviz.api.reviewing import (
    QUESTION_COLUMNS,
    as_corpus,
    corpus_after,
    review_store,
    run_simulation,
)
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
from corefviz.formats.alignment.aligned import MISSING
from corefviz.formats.files.saving import write_texts
from corefviz.metrics.scores import METRIC_LABELS, signature
from corefviz.model import MATCH_CHOICES, CorefError, MatchRules, summarise

_FOR_A_PERSON = ("store", "author", "log", "port", "no_browser")
_FOR_A_KEY = ("seed", "curves", "questions")
_FLAGS = {"author": "--as", "no_browser": "--no-browser"}


def run(arguments: Namespace) -> None:
    _check_flags(arguments)
    _check_outputs(arguments)
    is_of_several = arguments.simulate is not None or arguments.adjudicate
    rules = MatchRules.among(vars(arguments))
    alignment = load_voters(arguments.systems, arguments.key, rules, 2 if is_of_several else 1)
    print_warnings(_notes(alignment, arguments.adjudicate))
    strategy = arguments.strategy or DEFAULT_STRATEGY
    if arguments.simulate is not None:
        return _simulate(arguments, alignment, strategy)
    store = review_store(alignment, arguments.store)
    # A bad store is refused here, before there is a server to stop.
    log = store.open() if _serves(arguments) else store.inspect()
    if (arguments.log or arguments.author) and not (arguments.adjudicate or log.is_adjudication):
        raise CorefError(f"{'--log' if arguments.log else '--as'} goes only with --adjudicate")
    if _serves(arguments):
        names = ("store", "singletons", "adjudicate", "author", *MATCH_CHOICES)
        options = {name: vars(arguments)[name] for name in names}
        start_server(arguments.systems, arguments, ("review", options | {"strategy": strategy}))
        log = store.inspect() if arguments.output or arguments.log else log
    if arguments.output:
        _write(arguments, alignment, log)
    if arguments.log:
        table = log_table(alignment, log, arguments.singletons)
        write_texts({arguments.log: format_csv([table])})
        with reporting(arguments.output or ""):
            print(f"Wrote {arguments.log} ({counted(len(table.rows), 'row')})")
    return None


def _notes(alignment: Alignment, is_team: bool) -> tuple[str, ...]:
    """In a team, each has their share of the documents."""
    return summarise(note for note in alignment.repairs if not (is_team and note.kind == MISSING))


def _serves(arguments: Namespace) -> bool:
    writes = arguments.output or arguments.log
    return not writes or arguments.port is not None or arguments.no_browser


def _write(arguments: Namespace, alignment: Alignment, log: AnswerLog) -> None:
    singletons, count = arguments.singletons, len(log.given)
    corpus = corpus_after(alignment, log, singletons, adjudicate=arguments.adjudicate)
    entities = corpus.entities(singletons)
    merged = as_corpus(alignment, entities, log)
    write_ensemble_output(merged, alignment, arguments.output, arguments.format)
    print_warnings(undecided(corpus))
    with reporting(arguments.output):
        print(f"Wrote {arguments.output} ({counted(count, 'answer')})")
        if alignment.key:
            scorer, start = Scorer(alignment, singletons), corpus.after(AnswerLog())
            scores = {0: scorer.scores(start.entities(singletons)), count: scorer.scores(entities)}
            rules = vars(alignment.rules) | alignment.signed_key
            signed = signature(answers=count, singletons=singletons, **rules)
            _print_scores(scorer, alignment, scores, signed)


def _simulate(arguments: Namespace, alignment: Alignment, strategy: str) -> None:
    singletons, seed, answers = arguments.singletons, arguments.seed or 0, arguments.simulate
    if arguments.adjudicate:
        done, strategy = simulated_adjudication(alignment, answers, singletons), "adjudicate"
    else:
        done = run_simulation(alignment, answers, strategy, singletons, seed, progress=True)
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
            raise CorefError(f"{_FLAGS.get(name, f'--{name}')} {fault} --simulate")
    if is_simulated and not (arguments.key and arguments.output):
        raise CorefError("--simulate needs --key, which gives the answers, and -o for the result")
    if "" in (arguments.output, arguments.curves, arguments.questions, arguments.log):
        raise CorefError("-o, --curves, --questions and --log need the name of a file")
    if arguments.adjudicate and (arguments.strategy or arguments.seed is not None):
        raise CorefError("--adjudicate asks in text order, so it takes no --strategy or --seed")
    if arguments.author is not None:
        adjudicator_name(arguments.author)
    if arguments.format and not arguments.output:
        raise CorefError("--format is that of the file which -o names")
    if not (is_simulated or _serves(arguments)) and arguments.strategy:
        raise CorefError("--strategy chooses questions, and -o alone asks none")


def _check_outputs(arguments: Namespace) -> None:
    inputs, taken = [*arguments.systems, arguments.key, arguments.store], []
    if arguments.output:
        check_corpus_output(arguments.output, inputs, arguments.format)
        taken.append(arguments.output)
    for path in filter(None, (arguments.curves, arguments.questions, arguments.log)):
        check_apart(path, taken, "each table")
        check_csv_output(path, inputs)
        taken.append(path)
