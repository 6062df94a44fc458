"""The arguments of each command.

They are apart from the commands so that `--help` and a mistyped flag are answered at once. For the
same reason, what only one command's arguments need is imported there.
"""

from argparse import ArgumentParser, ArgumentTypeError, _ActionsContainer

from corefviz.datasets.corpora import CORPORA
from corefviz.ensemble.registry import KEYLESS_METHOD, METHODS, PAPERS_METHOD
from corefviz.ensemble.settings import CHOICES, MergeSettings
from corefviz.formats.registry import ONE_FILE_LABELS, WRITABLE_LABELS
from corefviz.metrics.scores import METRICS

_SPLITS = "genre, folder, topic, subtopic, document, kind, size, distance, links or GROUPS.csv"
_NEED_KEY = " or ".join(name for name, method in METHODS.items() if method.needs_key)
_PAPERS_FLAGS = ", ".join(f"--{name}" for name in METHODS[PAPERS_METHOD].own_settings)


def serve_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help="none for the built-in demo")
    parser.add_argument("--key", help="gold annotation, to score each step against")
    parser.add_argument("--state", metavar="PATH", help="reopen a state that the dashboard saved")
    parser.add_argument("--model", metavar="MODEL.json", help="merge by a saved model, with no key")
    _add_scope(parser)
    _add_server(parser)


def score_arguments(parser: ArgumentParser) -> None:
    _add_scoring(parser, "drop removes them from both sides")
    parser.add_argument("--per-document", action="store_true", help="also score each document")
    parser.add_argument("--json", action="store_true", help="print unrounded fractions as JSON")
    _add_results(parser)


def merge_arguments(parser: ArgumentParser) -> None:
    _add_systems(parser)
    _add_corpus_output(parser)
    parser.add_argument(
        "--key", help=f"score the result against this; --method {_NEED_KEY} learns from it"
    )
    _add_merge_settings(parser)
    parser.add_argument(
        "--save-model", metavar="MODEL.json", help=f"save the weights of --method {_NEED_KEY}"
    )
    parser.add_argument("--model", metavar="MODEL.json", help="merge by a saved model, with no key")
    _add_workers(parser, "1")


def compare_arguments(parser: ArgumentParser) -> None:
    _add_scoring(parser, "in every score, and in what is tuned")
    _add_results(parser)
    _add_workers(parser, "one a core")


def agree_arguments(parser: ArgumentParser) -> None:
    summary = "one person's file or folder, or a project that holds several"
    parser.add_argument("annotators", nargs="+", metavar="ANNOTATOR", help=summary)
    _add_choice(parser, "singletons", "in the tables; the overall results have both")
    _add_choice(parser, "match", "when two annotators' spans are the same mention")
    _add_scope(parser)
    parser.add_argument(
        "--without", action="append", default=[], metavar="NAME", help="leave out; repeatable"
    )
    parser.add_argument("--all", action="store_true", help="list every pair and every document")
    parser.add_argument("--json", action="store_true", help="print unrounded fractions as JSON")
    _add_seed_and_tables(parser)


def learn_arguments(parser: ArgumentParser) -> None:
    from corefviz.active.settings import LEARNERS, LearnSettings
    from corefviz.active.strategies import DEFAULT_SERIES, STRATEGIES
    from corefviz.active.strategy import Strategy

    defaults = LearnSettings()
    for flag, summary in (("train", "the pool, and its oracle"), ("test", "the key to score on")):
        parser.add_argument(
            f"--{flag}", nargs="+", action="extend", required=True, metavar="PATH", help=summary
        )
    _add_output(parser, "CURVES.csv", "a row for each round")
    parser.add_argument(
        "--strategy",
        dest="strategies",
        action="append",
        default=[],
        metavar="NAME",
        help=f"{', '.join(STRATEGIES)}; repeat it for several. A name may have a learner of its "
        f"own, after a colon (default: all, and {', '.join(DEFAULT_SERIES[len(STRATEGIES) :])})",
    )
    usual = Strategy.learner
    own = (f"{s.learner} for {name}, " for name, s in STRATEGIES.items() if s.learner != usual)
    parser.add_argument(
        "--learner", choices=LEARNERS, help=f"default: {''.join(own)}{usual} for the others"
    )
    for flag, metavar, summary in (
        ("budget", "LINKS", "how many to label in each run (default: %(default)s)"),
        ("runs", "N", "each from another seed set (default: %(default)s)"),
        ("seed", "N", "of all random choices (default: %(default)s)"),
        ("committee", "N", "its members (default: %(default)s)"),
        ("batch", "LINKS", "how many a round adds (default: by the pool's size)"),
    ):
        default = getattr(defaults, flag)
        parser.add_argument(f"--{flag}", type=int, default=default, metavar=metavar, help=summary)
    parser.add_argument(
        "--at",
        type=int,
        nargs="+",
        action="extend",
        default=[],
        metavar="LINKS",
        help="the table's budgets (default: 2000, 20000 and the budget)",
    )
    _add_workers(parser, "one a core")


def label_arguments(parser: ArgumentParser) -> None:
    from corefviz.active.strategies import LABELLING_DEFAULT, LABELLING_STRATEGIES

    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="texts with marked mentions; their entities are ignored",
    )
    parser.add_argument(
        "--store", required=True, metavar="PATH", help="the file of answers; labelling makes it"
    )
    asking = parser.add_argument_group("labelling")
    asking.add_argument("--key", metavar="TEST_KEY", help="other documents, to score progress on")
    asking.add_argument(
        "--strategy", choices=LABELLING_STRATEGIES, help=f"default: {LABELLING_DEFAULT.name}"
    )
    _add_server(asking)
    exporting = parser.add_argument_group("exporting, which starts no server")
    exporting.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="the resolved corpus: a file, with a closing slash a folder, or - for standard output",
    )
    _add_format(exporting)
    exporting.add_argument(
        "--links", metavar="LINKS.csv", help="each link, as answered, inferred or predicted"
    )


def resolve_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("texts", nargs="+", metavar="TEXT", help="a file of text, or a folder")
    parser.add_argument(
        "-o", "--output", required=True, metavar="FOLDER", help="gets a file for each resolver"
    )
    parser.add_argument(
        "--format", choices=ONE_FILE_LABELS, default="offsets", help="default: %(default)s"
    )


def review_arguments(parser: ArgumentParser) -> None:
    from corefviz.annotation.review.points import DEFAULT_STRATEGY
    from corefviz.annotation.review.strategies import STRATEGIES

    _add_systems(parser)
    parser.add_argument("--key", help="scores the result, and gives a simulation its answers")
    parser.add_argument(
        "--strategy",
        choices=STRATEGIES,
        help=f"chooses the questions (default: {DEFAULT_STRATEGY})",
    )
    summary = "keep what all annotators agree on, and ask only their disputes, in order"
    parser.add_argument("--adjudicate", action="store_true", help=summary)
    _add_choice(parser, "singletons", "drop removes them from the output and the scores")
    _add_matching(parser)
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="the reviewed corpus: a file, with a closing slash a folder, or - for standard "
        "output. Nothing is asked unless you add --port or --no-browser; it is then written when "
        "the server stops",
    )
    _add_format(parser)
    person = parser.add_argument_group("a person answers")
    person.add_argument(
        "--store", metavar="PATH", help="the file of answers; the first review makes it"
    )
    summary = "who adjudicates (default: your login name)"
    person.add_argument("--as", dest="author", metavar="NAME", help=summary)
    summary = "write each decision of an adjudication; like -o, it asks nothing by itself"
    person.add_argument("--log", metavar="LOG.csv", help=summary)
    _add_server(person)
    key = parser.add_argument_group("the key answers")
    key.add_argument("--simulate", type=int, metavar="ANSWERS", help="how many answers to simulate")
    key.add_argument("--seed", type=int, metavar="N", help="default: 0")
    key.add_argument("--curves", metavar="CURVES.csv", help="write the scores after each round")
    key.add_argument("--questions", metavar="QUESTIONS.csv", help="write what was asked")


def entities_arguments(parser: ArgumentParser) -> None:
    _add_systems(parser)
    for flag, metavar, summary in (
        ("store", "ANSWERS.sqlite", "your edits and answers, which then hold in the result"),
        ("document", "NAME", "default: all"),
        ("key", "KEY", "only if the documents have their names or words from it"),
    ):
        parser.add_argument(f"--{flag}", metavar=metavar, help=summary)
    parser.add_argument("--top", type=int, metavar="N", help="only each document's N largest")
    parser.add_argument("--per-mention", action="store_true", help="a row for each mention")
    _add_choice(parser, "singletons", "drop leaves out the entities of one mention")
    _add_choice(parser, "match", "how the systems' mentions must agree")
    _add_choice(parser, "zeros", "match zeros by their dependencies, or by their places")
    _add_scope(parser)
    summary = "ends in .csv, .tex or .md; - for CSV on standard output"
    parser.add_argument("-o", "--output", metavar="OUT", help=summary)


def export_arguments(parser: ArgumentParser) -> None:
    from corefviz.figures.views import CLASS_PARTS, KINDS, VIEWS, WIDTHS

    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help="none for the built-in demo")
    endings = ", ".join(f".{kind}" for kind in KINDS)
    parser.add_argument("-o", "--output", required=True, metavar="OUT", help=f"ends in {endings}")
    parser.add_argument(
        "--view",
        choices=VIEWS,
        metavar="NAME",
        help=f"{', '.join(VIEWS)} (default: walk for a page, text for a figure, entities for a "
        "table, strip for several steps, learning for curves)",
    )
    parser.add_argument("--width", choices=WIDTHS, help="of an ACL paper: 7.7 or 16 cm")
    for flag, metavar, summary in (
        ("key", "KEY", "gold annotation, to show beside the systems"),
        ("model", "MODEL.json", "merge by a saved model"),
        ("store", "ANSWERS.sqlite", "merge by the answers of a review, or of a saved state"),
        ("passage", "FILE", "your own text for the class page, plain or with its entities"),
        ("curves", "CURVES.csv", "learning curves, in place of systems"),
        ("score", "NAME", "the one to show, such as bcub"),
        ("sort", "COLUMN", "of the documents' table, such as gain; --sort=-gain for falling"),
        ("baseline", "NAME", "the system that gains are over; by default the best"),
        (
            "by",
            "SPLIT",
            _SPLITS,
        ),
        ("pick", "NAME", "the learning curve that stands out, or the system to explain"),
        ("font", "NAME", "an installed font, for a script that ours lack"),
    ):
        parser.add_argument(f"--{flag}", metavar=metavar, help=summary)
    for flag, metavar, summary in (
        (
            "step",
            "N",
            "as in the Merge tab; several, as in 3,7-9, for a strip (default: the result)",
        ),
        ("document", "NAME", "default: the first; repeatable for the class page"),
        ("parts", "PART,PART", f"of the class page: {', '.join(CLASS_PARTS)} (default: all)"),
        ("words", "N-N", "the excerpt, counted from 1, as in 1-80,200-240"),
        ("entities", "N,N", "the excerpt, by the entities' numbers"),
        ("name", "NAME", "an entity of the cast view; repeatable"),
        ("hide", "NAME", "leave this line out of a chart; repeatable"),
        ("at", "LINKS", "the budgets of the curves' table, as in 500,2000"),
    ):
        parser.add_argument(f"--{flag}", action="append", metavar=metavar, help=summary)
    parser.add_argument(
        "--documents", action="append", metavar="NAME,NAME", help="of the class page"
    )
    for flag, summary in (
        ("all-entities", "box every mention, and not only those that the step concerns"),
        ("no-note", "leave out the note under a figure"),
    ):
        parser.add_argument(f"--{flag}", action="store_true", default=None, help=summary)
    parser.add_argument("--answers", metavar="N", help="how many the review view simulates")
    parser.add_argument(
        "--without", action="append", metavar="NAME", help="leave this system out; repeatable"
    )
    _add_merge_settings(parser)


def lessons_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        default="corefviz-lessons",
        metavar="FOLDER",
        help="made if it is missing; no file in it is overwritten (default: corefviz-lessons)",
    )


def check_arguments(parser: ArgumentParser) -> None:
    _add_systems(parser)
    parser.add_argument("--key", help="match the systems' documents with this one's")
    parser.add_argument("--all", action="store_true", help="list every file and every repair")
    _add_scope(parser)


def convert_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH")
    _add_corpus_output(parser)
    _add_scope(parser)
    parser.add_argument("--key", help="in CoNLL-U, to write on its sentences, ids and trees")
    parser.add_argument(
        "--gold",
        action="store_true",
        help="where records hold gold and a prediction, take the gold",
    )


def data_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["list", "get"], default="list")
    parser.add_argument("names", nargs="*", metavar="NAME", help=" or ".join(CORPORA))
    parser.add_argument(
        "--from", dest="source", metavar="FOLDER", help="a local copy, or the URL of a mirror"
    )


def _add_merge_settings(parser: ArgumentParser) -> None:
    _add_choice(
        parser,
        "method",
        f"{KEYLESS_METHOD} is a vote of the systems and the words, with no key; {_NEED_KEY} learns "
        f"their weights from --key; {PAPERS_METHOD} votes by a metric, and is selected by any of "
        f"{_PAPERS_FLAGS}; the others are baselines",
    )
    _add_choice(parser, "metric", "the similarity that systems vote by")
    _add_choice(
        parser,
        "votes",
        "for or against, taken once (cached) or at each step (fresh); or the metric's change",
    )
    for flag, metavar, summary in (
        ("threshold", "T", "merge while the best total of votes is above this"),
        ("up", "V", "the binary vote for a merge"),
        ("down", "V", "the binary vote against it"),
    ):
        default = getattr(MergeSettings(), flag)
        summary = f"{summary} (default: {default})"
        parser.add_argument(f"--{flag}", type=_number, metavar=metavar, help=summary)
    parser.add_argument(
        "--weights", type=_weights, metavar="W,W,...", help="a factor on each system's votes"
    )
    _add_choice(parser, "lone", "clean-up of mentions that only one system found")
    _add_choice(parser, "nested", "clean-up of nested mentions in one entity")
    _add_choice(parser, "singletons", "drop removes them from the output and the scores")
    _add_matching(parser)
    # Which were given decides the method, and a model brings its own.
    parser.set_defaults(**dict.fromkeys(vars(MergeSettings())))


def _add_scoring(parser: ArgumentParser, singletons: str) -> None:
    parser.add_argument("key", metavar="KEY", help="gold annotation: a file or a folder")
    _add_systems(parser)
    _add_choice(parser, "singletons", singletons)
    _add_matching(parser)


def _add_systems(parser: ArgumentParser) -> None:
    summary = "one resolver's output: a file or a folder"
    parser.add_argument("systems", nargs="+", metavar="SYSTEM", help=summary)


def _add_corpus_output(parser: ArgumentParser) -> None:
    _add_output(parser, "OUT", "a file, or with a closing slash a folder")
    _add_format(parser)


def _add_format(group: _ActionsContainer) -> None:
    summary = "default: by the extension, or the first input's"
    group.add_argument("--format", choices=WRITABLE_LABELS, help=summary)


def _add_server(group: _ActionsContainer) -> None:
    group.add_argument("--port", type=int, metavar="N", help="default: the first free from 8866")
    group.add_argument(
        "--base-url", metavar="URL", help="where a proxy shows it, as in /user/ada/proxy/8866/"
    )
    group.add_argument("--no-browser", action="store_true", help="only print the URL")


def _add_output(parser: ArgumentParser, metavar: str, summary: str) -> None:
    summary = f"{summary}; - for standard output"
    parser.add_argument("-o", "--output", required=True, metavar=metavar, help=summary)


def _add_choice(parser: ArgumentParser, setting: str, summary: str) -> None:
    default = getattr(MergeSettings(), setting)
    summary = f"{summary} (default: {default})"
    parser.add_argument(f"--{setting}", choices=CHOICES[setting], default=default, help=summary)


def _add_matching(parser: ArgumentParser) -> None:
    _add_choice(parser, "match", "how a mention must agree with the key's")
    _add_choice(parser, "zeros", "match zeros by their dependencies, or by their places")
    _add_choice(parser, "mentions", "which mentions to score: all, or only those that the key has")
    _add_scope(parser)


def _add_scope(parser: ArgumentParser) -> None:
    _add_choice(parser, "scope", "how far an entity reaches; auto follows the files' layout")


def _add_results(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("for a paper")
    group.add_argument("--baseline", metavar="NAME", help="test each gain over this system")
    group.add_argument(
        "--metric", choices=METRICS, help="of the gains and of groups of documents (default: mela)"
    )
    group.add_argument(
        "--by",
        action="append",
        default=[],
        metavar="SPLIT",
        help=f"{_SPLITS}; repeatable",
    )
    group.add_argument("--errors", action="store_true", help="count errors, also in each split")
    _add_seed_and_tables(group)


def _add_seed_and_tables(group: _ActionsContainer) -> None:
    group.add_argument(
        "--seed", type=int, default=0, metavar="N", help="of the resampling (default: %(default)s)"
    )
    group.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="the tables as .tex, .csv or .md; a figure as .pdf, .svg or .png; or, with a closing "
        "slash, a folder with every table and figure",
    )


def _add_workers(parser: ArgumentParser, default: str) -> None:
    parser.add_argument("--jobs", type=int, metavar="N", help=f"processes (default: {default})")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="a Dask cluster to use instead")


def _number(text: str) -> float:
    """One that is copied from the screen or from a figure has a real minus sign."""
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a number such as 0.5") from None


def _weights(text: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, text.split(",")))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a list such as 1,1,0.5") from None
