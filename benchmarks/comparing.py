"""`compare` and `merge` as whole commands, beside another checkout's, such as a release's."""

import os
import sys
import time
from functools import partial
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen
from tempfile import TemporaryDirectory

import numpy as np

import corefviz
from benchmarks.imitations import inexact_copy
from benchmarks.inputs import BOOKS, GUM_KEY, GUM_SYSTEMS
from benchmarks.timing import childrens_time
from benchmarks.versions import checkouts, in_turns, print_beside
from tests.data import DATA


def papers_experiment(folder):
    """As large as the paper's: LitBank's 100 documents, and 15 copies with ever more errors."""
    key = [corefviz.Document(d.name, d.words, d.entities) for d in corefviz.read(DATA / "litbank")]
    corpora, random = {"key": key}, np.random.default_rng(0)
    for number, share in enumerate(np.linspace(0.05, 0.25, 15)):
        copies = [d.with_entities(inexact_copy(d.entities, share, share, random)) for d in key]
        corpora[f"system-{number}"] = copies
    for name, documents in corpora.items():
        corefviz.write(corefviz.Corpus(name, documents), Path(folder, f"{name}.jsonl"))
    return [Path(folder, f"{name}.jsonl") for name in corpora]


def run(arguments, checkout):
    """The seconds until the head of each table, then until the end, and the processor's."""
    command = [sys.executable, "-m", "corefviz", *map(str, arguments)]
    env, start = os.environ | {"PYTHONPATH": str(checkout)}, time.perf_counter()
    used = childrens_time()
    with Popen(command, cwd=checkout, env=env, stdout=PIPE, stderr=STDOUT) as process:
        times = [time.perf_counter() - start for line in process.stdout if b"MUC" in line]
    assert process.returncode == 0, arguments
    return [*times, time.perf_counter() - start], childrens_time() - used


def summary(runs):
    first, end = (np.median([times[place] for times, _ in runs]) for place in (0, -1))
    return f"{end:.1f} s" + f", the first table after {first:.1f} s" * (len(runs[0][0]) > 1)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        merge = ["merge", *BOOKS, "--method", "paper", "-o", Path(folder, "books.jsonl")]
        for title, rounds, arguments in [
            ("Merging three novels", 3, merge),
            ("Comparing the four GUM systems", 5, ["compare", GUM_KEY, *GUM_SYSTEMS]),
            ("Comparing 15 systems on 100 documents", 1, ["compare", *papers_experiment(folder)]),
        ]:
            runs = in_turns(checkouts(), partial(run, arguments), rounds)
            ends = {name: np.median([times[-1] for times, _ in own]) for name, own in runs.items()}
            print_beside(title, {name: summary(own) for name, own in runs.items()}, ends)
            used = {name: np.median([each for _, each in own]) for name, own in runs.items()}
            print_beside("In processor time", {n: f"{s:.1f} s" for n, s in used.items()}, used)
