"""The dashboard's job runner."""

from threading import Event

import pytest

from corefviz.app.ui.jobs import Jobs
from corefviz.model import CorefError

PATIENCE = 60


@pytest.fixture
def jobs():
    made = Jobs()
    yield made
    made.close()


def raising(error):
    def work(_):
        raise error

    return work


def test_the_latest_wins_and_begins_once_the_one_before_is_over(jobs):
    begun, released, log = Event(), Event(), []

    def slow(_):
        begun.set()
        released.wait(PATIENCE)
        log.append("first is over")
        return "first"

    first = jobs.start(slow, topic="merge", then=log.append)
    assert begun.wait(PATIENCE)
    second = jobs.start(lambda _: log.append("second"), topic="merge", then=log.append)
    third = jobs.start(lambda _: "third", topic="merge", then=log.append)
    assert jobs.start(lambda _: "other", topic="learn").outcome.result(PATIENCE) == "other"
    assert jobs.running("merge") is third
    released.set()
    assert third.outcome.result(PATIENCE) == "third"
    assert log == ["first is over", "third"]
    assert [job.outcome.cancelled() for job in (first, second)] == [True, True]
    assert jobs.running("merge") is None


def test_progress_is_heard_and_cancelling_ends_a_wait(jobs):
    heard, waiting, interrupted = [], Event(), Event()

    def work(job):
        job.on_cancel(interrupted.set)
        job.report(0.5, "half")
        waiting.set()
        job.wait(lambda: False)
        heard.append("went on")

    def changed():
        heard.append((job.progress, job.label, job.is_running))

    with jobs.lock:
        job = jobs.start(work, topic="run", changed=changed, then=heard.append, failed=heard.append)
    assert waiting.wait(PATIENCE)
    jobs.cancel("run")
    jobs.start(lambda _: None, topic="run").outcome.result(PATIENCE)
    assert interrupted.is_set()
    assert heard == [(0.5, "half", True), (0.5, "half", False)]


@pytest.mark.parametrize(
    ("error", "words"),
    [(CorefError("no key"), "^no key$"), (KeyError(7), "of its own"), (SystemExit(), "SystemExit")],
)
@pytest.mark.parametrize("place", ["work", "then"])
@pytest.mark.parametrize("has_a_place", [True, False])
def test_a_failure_is_told_once(jobs, error, words, place, has_a_place):
    own, general = [], []
    jobs.failed = general.append
    parts = {"work": lambda _: None, place: raising(error)}
    job = jobs.start(**parts, failed=own.append if has_a_place else None)
    with pytest.raises(CorefError, match=words) as raised:
        job.outcome.result(PATIENCE)
    told = [str(raised.value)]
    assert (own, general) == ((told, []) if has_a_place else ([], told))


def test_closing_cancels_what_runs_and_what_comes_later(jobs):
    running = jobs.start(lambda job: job.wait(lambda: False))
    jobs.close()
    assert running.outcome.cancelled()
    assert jobs.start(lambda _: None).outcome.cancelled()
