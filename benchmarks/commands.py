"""Whole commands: the time on the clock, and the most memory that their processes hold at once."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.inputs import BOOKS, GUM_KEY, GUM_SYSTEMS
from tests.data import DATA

PAPERS_STRATEGIES = ("random", "random-npool", "link", "neighborhood")


def run(*arguments, clock=time.perf_counter):
    start, peak = clock(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen([sys.executable, *map(str, arguments)], **quiet)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.02)
    assert process.returncode == 0, arguments
    return clock() - start, peak / 1e6


if __name__ == "__main__":
    bare = min(run("-c", "pass")[0] for _ in range(3))
    with TemporaryDirectory() as folder:
        merge = ["merge", *BOOKS, "-o", Path(folder, "books.jsonl"), "--method"]
        for title, arguments in {
            "Scoring four systems on GUM": ["score", GUM_KEY, *GUM_SYSTEMS],
            "Scoring two systems on three novels": ["score", *BOOKS],
            "Merging three novels": [*merge, "paper"],
            "With B³ votes": [*merge, "paper", "--metric", "bcub"],
            "By majority": [*merge, "majority"],
            "The paper's learning experiment": [
                *("learn", "--train", DATA / "gum" / "train", "--test", DATA / "gum" / "test"),
                *(f"--strategy={name}" for name in PAPERS_STRATEGIES),
                *("--runs", 10, "--budget", 50_000, "-o", Path(folder, "curves.csv")),
            ],
        }.items():
            seconds, megabytes = run("-m", "corefviz", *arguments)
            starts = f"{seconds / bare:,.0f} starts of Python"
            print(f"{title}: {seconds:.2f} s ({starts}), {megabytes:,.0f} MB", flush=True)
