"""`corefviz learn` and its Python calls."""

import os
import signal
import subprocess
import sys
import time
from functools import partial
from multiprocessing import active_children
from pathlib import Path
from threading import Timer, main_thread

import pandas as pd
import psutil
import pytest
from sklearn.naive_bayes import BernoulliNB

import corefviz
from corefviz.active.settings import LearnSettings
from corefviz.cli.main import main
from corefviz.experiments.curves import load_curves
from corefviz.jobs.parallel_steps import ParallelSteps
from tests.active.learning import TEST, TRAIN, lettered, run_through, simulation

LEARN = "learn --train train.conll --test test.conll -o curves.csv"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    small = lettered("small", "abacbdaefbgahibjaklbmnaob")
    for corpus in (TRAIN, TEST, small, lettered("apart", "abc"), lettered("alike", "aaa")):
        corefviz.write(corpus, f"{corpus.name}.conll")

    def run_line(line):
        return main(line.split()), *capsys.readouterr()

    return run_line


def test_learn_writes_the_same_curves_on_any_number_of_cores_and_prints_table_one(run):
    line = f"{LEARN} --budget 280 --runs 2 --at 240 280"
    status, output, messages = run(f"{line} --jobs 1")
    serial = Path("curves.csv").read_bytes()
    assert run(f"{line} --jobs 2")[:2] == (status, output)
    assert (status, Path("curves.csv").read_bytes()) == (0, serial)
    assert "100%" in messages

    curves = pd.read_csv("curves.csv")
    assert list(curves)[:7] == ["strategy", "run", "links", "muc", "bcub", "ceafe", "mean"]
    last = curves.groupby(["strategy", "run"]).last()
    assert (len(last), set(last["links"])) == (14, {280})
    forests = set(curves.query("learner == 'forest'")["strategy"])
    assert forests == {"antecedent", "random:forest"}
    rows = [line.split() for line in output.splitlines() if line.startswith("Link selection")]
    assert [row[-2] for row in rows] == [
        f"{100 * curves[(curves.strategy == 'link') & (curves.links == at)]['mean'].mean():.2f}"
        for at in (240, 280)
    ]


def test_a_budget_larger_than_the_pool_ends_cleanly_and_says_so(run):
    status, output, messages = run(
        "learn --train small.conll --test test.conll -o - --strategy random-npool --runs 1"
    )
    assert status == 0
    assert output.splitlines()[-1].startswith("random-npool,1,300,")
    assert "budget of 20,000 links is larger than the pool; each run ends when all 300" in messages
    assert "random-npool had too few links to offer" in messages
    assert "\n300 links " in messages


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            "--train apart.conll --test test.conll",
            "apart.conll: it has no coreferent link to learn",
        ),
        (
            "--train train.conll --test apart.conll",
            "apart.conll: it has no coreferent link to test",
        ),
        ("--train alike.conll --test test.conll", "every link in it is coreferent"),
        ("--train train.conll train.conll --test test.conll", "is in train.conll too"),
        ("--train nowhere --test test.conll", "nowhere: cannot read it"),
        ("--strategy best", "strategy must be one of random, random-npool"),
        ("--strategy link:bush", "one of tree, forest"),
        ("--budget 1", "budget must be a whole number, 2 or more"),
        ("--runs 0", "runs must be"),
        ("--seed -1", "seed must be"),
        ("--jobs 0", "jobs must be"),
        ("--budget 500 --at 501", "past the budget"),
        ("-o train.conll", "would change the input"),
    ],
)
def test_refusals_name_their_reason_and_leave_the_output_alone(run, arguments, message):
    Path("curves.csv").write_text("earlier")
    start = "learn -o curves.csv" if "--train" in arguments else LEARN
    status, output, messages = run(f"{start} {arguments}")
    assert (status, output, Path("curves.csv").read_text()) == (1, "", "earlier")
    assert message in messages


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.usefixtures("run")
def test_an_interruption_keeps_what_finished_and_leaves_no_worker(stop):
    command = [sys.executable, "-m", "corefviz", *LEARN.split(), "--runs", "500", "--jobs", "2"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not Path("curves.csv").exists() and process.poll() is None:
            time.sleep(0.05)
        workers = psutil.Process(process.pid).children()
        # A terminal sends Ctrl-C to the workers too.
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        # The workers share the pipe, so it closes only once they are gone.
        messages = process.communicate(timeout=180)[1]
    assert len(workers) >= 2
    assert load_curves("curves.csv").rounds[0].chosen_by == "seed"
    assert "Traceback" not in messages
    if stop != signal.SIGKILL:
        assert process.returncode == 130
        assert "interrupted; in curves.csv, 0 of 3500 runs are complete" in messages


def test_python_takes_any_classifier_and_warns_of_testing_on_training_data():
    settings = {"learner": BernoulliNB(), "budget": 300, "runs": 1, "at": 250}
    with pytest.warns(corefviz.CorefWarning, match="3 of the 5 test documents"):
        curves = corefviz.learn(TRAIN, [TEST, TRAIN], strategies="link", **settings)
    both = corefviz.Corpus("both", [*TEST, *TRAIN])
    rounds, _ = run_through(simulation("link", test=both, **settings))
    assert curves["mean"].tolist() == [result.mean for result in rounds]
    assert list(corefviz.learning_table(curves).index.unique("links")) == [250]
    assert set(curves["learner"]) == {"BernoulliNB"}
    assert curves.attrs["signature"] == LearnSettings().signature()


def test_resolve_learns_from_all_links_and_ignores_the_texts_own_grouping():
    apart = [d.with_entities([span] for span in d.mentions) for d in TEST]
    output = corefviz.resolve(TRAIN, TEST, learner="tree")
    assert output == corefviz.resolve(TRAIN, corefviz.Corpus("x", apart), learner="tree")
    assert corefviz.score(TEST, output).loc[("tree", "mela"), "f1"] > 0.6
    with pytest.raises(corefviz.CorefError, match="no scikit-learn classifier"):
        corefviz.resolve(TRAIN, TEST, learner=BernoulliNB)


@pytest.mark.usefixtures("real_workers")
def test_another_thread_cancels_a_step_that_would_not_end():
    chains = ParallelSteps(
        lambda seconds: (time.sleep(seconds) or os.getpid(), 3600), [0], lambda _: ()
    )
    results = iter(chains)
    worker = next(results)
    Timer(0.2, chains.cancel).start()
    assert list(results) == []
    assert not psutil.pid_exists(worker)


@pytest.mark.usefixtures("real_workers")
def test_an_interruption_while_the_workers_start_leaves_none_behind():
    class Impatient:
        """Presses Ctrl-C as it is sent to the workers."""

        def __reduce__(self):
            signal.pthread_kill(main_thread().ident, signal.SIGUSR1)
            return partial, (divmod, 1)

    before, others = signal.signal(signal.SIGUSR1, signal.default_int_handler), active_children()
    try:
        with pytest.raises(KeyboardInterrupt):
            list(ParallelSteps(Impatient(), [1, 2], lambda _: ()))
    finally:
        signal.signal(signal.SIGUSR1, before)
    assert set(active_children()) <= set(others)


@pytest.mark.usefixtures("real_workers")
def test_a_worker_that_dies_is_reported():
    with pytest.raises(corefviz.CorefError, match="worker process ended"):
        list(ParallelSteps(os._exit, [1], lambda _: ()))


def test_workers_whose_parent_is_killed_as_they_start_end_in_silence(tmp_path):
    start = "from corefviz.jobs.processes import Processes; Processes(abs, 2, 2).submit(1)"
    command = [sys.executable, "-c", f"{start}; import os; os._exit(0)"]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    ended = subprocess.run(command, capture_output=True, text=True, env=environment, check=True)
    assert "Traceback" not in ended.stderr
    assert list(tmp_path.glob("corefviz-*")) == []


def test_workers_end_with_their_parent_even_if_getppid_never_changes():
    as_on_windows = "lambda _: setattr(os, 'getppid', os.getppid().__int__) or os.getpid()"
    start = f"from corefviz.jobs.processes import *; pool = Processes({as_on_windows}, 1, 1)"
    code = f"{start}; print(pool.submit(1).result(), flush=True); os._exit(0)"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as process:
        worker = int(process.stdout.readline())
        process.wait()
        try:
            # The worker shares the pipe, so it closes only once that is gone.
            process.communicate(timeout=60)
        except subprocess.TimeoutExpired:
            os.kill(worker, signal.SIGKILL)
            raise


@pytest.mark.parametrize(("refusals", "kept"), [(1, "curves.csv"), (10**6, "curves-3.csv")])
def test_a_run_goes_on_while_another_program_holds_its_file(run, monkeypatch, refusals, kept):
    line, replace, tries = f"{LEARN} --budget 260 --runs 1 --strategy link", Path.replace, []

    def replace_unless_held(draft, target):
        tries.append(target.name)
        if target.name == "curves.csv" and tries.count(target.name) <= refusals:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    table, whole = run(line)[1], Path("curves.csv").read_text()
    for name in ("curves.csv", "curves-2.csv"):
        Path(name).write_text("earlier")
    monkeypatch.setattr(Path, "replace", replace_unless_held)
    status, output, messages = run(line)
    assert (status, output) == (int(kept != "curves.csv"), table)
    assert "close it there. The curves are in curves-3.csv" in messages
    left = {file.name: file.read_text() for file in Path().glob("*.csv")}
    assert left == {"curves.csv": "earlier", "curves-2.csv": "earlier", kept: whole}
