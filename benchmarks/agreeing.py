"""`agree` beside `check` on a real team, in processor time. Both read the same 23 files."""

from benchmarks.commands import run
from benchmarks.timing import childrens_time, report
from tests.data import DATA

WORKERS = sorted((DATA / "ensembles" / "crowd" / "by-worker").glob("*.jsonl"))
ROUNDS = 7

if __name__ == "__main__":
    commands = ("check", "agree", "agree --json")
    rounds = [
        [
            run("-m", "corefviz", *each.split(), *WORKERS, clock=childrens_time)[0]
            for each in commands
        ]
        for _ in range(ROUNDS)
    ]
    checking, *others = map(min, zip(*rounds, strict=True))
    for command, seconds in zip(commands[1:], others, strict=True):
        report(command, seconds, checking, "check")
