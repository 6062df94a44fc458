"""corefviz learn"""

import signal
import sys
import time
from argparse import Namespace
from contextlib import closing, suppress
from dataclasses import fields
from itertools import count, groupby
from pathlib import Path

from corefviz.active.settings import LearnSettings, series_label
from corefviz.active.trace import SCORE_LABELS
from corefviz.api.outputs import check_csv_output, is_stdout
from corefviz.api.sources import join
from corefviz.cli.output import percent, print_table, print_warnings, reporting, write_output
from corefviz.experiments.budget_scores import (
    BudgetScores,
    describe_runs,
    sign_test_note,
    table_one,
)
from corefviz.experiments.curves import format_curves, signature_so_far
from corefviz.experiments.learning import LearningJob, Recording
from corefviz.formats.files.paths import expand_home
from corefviz.formats.files.saving import FileHeldError, write_text
from corefviz.jobs.workers import Workers
from corefviz.model import CorefError

_SECONDS_BETWEEN_SAVES = 2


def run(arguments: Namespace) -> None:
    settings = LearnSettings(**{f.name: getattr(arguments, f.name) for f in fields(LearnSettings)})
    check_csv_output(arguments.output, [*arguments.train, *arguments.test])
    train, test = join(arguments.train), join(arguments.test)
    print_warnings([*train.notes, *test.notes])
    job = LearningJob(train, test, settings, workers=Workers(arguments.jobs, arguments.scheduler))
    print_warnings(job.notes)
    recording = Recording(job)
    file = _CurvesFile(arguments.output)
    _record(recording, file, settings)
    print_warnings(recording.notes())
    budgets = sorted({min(links, job.budget) for links in settings.table_budgets})
    with reporting(arguments.output):
        _print_table_one(table_one(recording.rounds, budgets))
        print(settings.signature())
    if file.refusal:
        raise CorefError(file.refusal)


class _CurvesFile:
    """While it cannot be replaced, the curves go to a spare file, so that the run goes on."""

    def __init__(self, output: str) -> None:
        self.output, self.refusal = output, ""
        self._spare: Path | None = None

    @property
    def place(self) -> str:
        return str(self._spare or self.output)

    def save(self, text: str) -> None:
        try:
            write_output(self.output, text)
        except FileHeldError as error:
            self._save_beside(text, error)
        else:
            if self._spare:
                with suppress(OSError):
                    self._spare.unlink()
            self._spare, self.refusal = None, ""

    def _save_beside(self, text: str, cause: FileHeldError) -> None:
        target = expand_home(self.output)
        names = (target.with_stem(f"{target.stem}-{number}") for number in count(2))
        unused = next(name for name in names if not name.exists())
        try:
            write_text(spare := self._spare or unused, text)
        except FileHeldError:
            write_text(spare := unused, text)
        if spare != self._spare:
            self._spare, self.refusal = spare, f"{cause}. The curves are in {spare}"
            print_warnings([self.refusal])


def _record(recording: Recording, file: _CurvesFile, settings: LearnSettings) -> None:
    """Saves as it goes, so that even a killed process leaves its curves."""

    def save() -> None:
        rounds = recording.rounds
        signature = signature_so_far(settings.signature(), rounds, settings.strategies)
        file.save(format_curves(rounds, signature))

    target = expand_home(file.output)
    is_stream = is_stdout(file.output) or (target.exists() and not target.is_file())
    next_save = 0.0
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with closing(recording.run(progress=True)) as arriving:
            for _ in arriving:
                if not is_stream and time.monotonic() > next_save:
                    save()
                    next_save = time.monotonic() + _SECONDS_BETWEEN_SAVES
    except KeyboardInterrupt:
        outcome = "no round had finished, so nothing was written"
        if recording.rounds:
            save()
            outcome = f"in {file.place}, {recording.completeness()}"
        print(f"corefviz: interrupted; {outcome}", file=sys.stderr)
        raise
    finally:
        signal.signal(signal.SIGTERM, before)
    save()


def _print_table_one(cells: list[BudgetScores]) -> None:
    has_runs = len({cell.runs for cell in cells}) > 1
    heads = [*(f"{label} " for label in SCORE_LABELS.values()), "SD", *["Runs"] * has_runs]
    for links in sorted({cell.links for cell in cells}):
        rows = [[f"{links:,} links", *heads]]
        at_budget = (cell for cell in cells if cell.links == links)
        for name, group in groupby(at_budget, lambda cell: cell.strategy):
            *_, mean = row = list(group)
            scores = (percent(cell.f1) + ("†" if cell.significant else " ") for cell in row)
            runs = [str(mean.runs)] * has_runs
            rows.append([series_label(name, mean.learner), *scores, percent(mean.sd), *runs])
        print_table(rows)
        print()
    spread = " SD is the standard deviation of MELA." * any(cell.runs > 1 for cell in cells)
    print(describe_runs(cell.runs for cell in cells) + spread)
    print(sign_test_note(cells))
