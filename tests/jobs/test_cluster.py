"""The same work on one process, on several, and on a real Dask cluster of two."""

import os
import signal
import sys
import time

import psutil
import pytest
from distributed import Client, LocalCluster

import corefviz
from benchmarks import shapes
from corefviz import CorefError
from corefviz.active.settings import LearnSettings
from corefviz.cli.main import main
from corefviz.datasets.demo import demo_texts, unequal_demo
from corefviz.experiments.learning import LearningJob
from corefviz.jobs.parallel_steps import ParallelSteps
from corefviz.jobs.workers import Workers
from tests.browser.drivers import free_port


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as started, Client(started) as client:
        yield client


@pytest.fixture
def address(cluster):
    cluster.wait_for_workers(2)
    return cluster.scheduler.address


@pytest.mark.parametrize("method", ["paper", "learned"])
def test_merging_gives_the_same_bytes_anywhere(address, method, tmp_path):
    demo = unequal_demo()
    key, *systems = paths = [str(tmp_path / f"{name}.conll") for name in "kabcd"]
    for corpus, path in zip([demo.key, *demo.systems], paths, strict=True):
        corefviz.write(corpus, path)
    written = set()
    for where in ([], ["--jobs", "2"], ["--scheduler", address]):
        output = tmp_path / "out.conll"
        flags = ["--key", key, "--method", method, "-o", str(output), *where]
        assert main(["merge", *systems, *flags]) == 0
        written.add(output.read_bytes())
    assert len(written) == 1


def test_a_comparison_is_the_same_on_the_cluster(address):
    demo = unequal_demo()
    key, *systems = (
        corefviz.Corpus(corpus.name, corpus.documents[:3]) for corpus in (demo.key, *demo.systems)
    )
    here = corefviz.compare(key, systems[:2], jobs=1)
    there = corefviz.compare(key, systems[:2], scheduler=address)
    assert there.conclusion == here.conclusion
    assert there.methods.equals(here.methods)


def test_each_worker_gets_the_step_once_and_gives_it_up_afterwards(cluster, address):
    calls = []

    def step(_):
        calls.append(None)
        time.sleep(0.02)
        return (os.getpid(), len(calls)), None

    results = list(ParallelSteps(step, range(20), lambda _: (), Workers(scheduler=address)))
    assert len(set(results)) == 20
    assert len({pid for pid, _ in results}) == 2
    held = cluster.run(lambda dask_worker: list(dask_worker.plugins))
    assert not any("corefviz" in name for names in held.values() for name in names)


def test_learning_gives_the_same_rounds_when_a_worker_is_killed(cluster, address):
    settings = LearnSettings(strategies=["link", "neighborhood"], budget=1000, runs=2)

    def job(workers):
        return LearningJob(demo_texts("train"), demo_texts("test"), settings, workers=workers)

    victim = min(cluster.run(os.getpid).values())
    rounds = []
    for result in job(Workers(scheduler=address)):
        rounds.append(result)
        if len(rounds) == 8:
            os.kill(victim, signal.SIGKILL)
    assert len(rounds) > 20
    assert not psutil.pid_exists(victim) or psutil.Process(victim).status() == "zombie"
    assert sorted(map(repr, rounds)) == sorted(map(repr, job(Workers(1))))


def test_a_refusal_comes_back_from_the_cluster(address):
    with pytest.raises(CorefError, match="which is too many"):
        corefviz.merge(shapes.one_beside_pairs(15_000), votes="fresh", scheduler=address)


def test_a_scheduler_that_cannot_help_is_refused_with_the_reason(monkeypatch):
    monkeypatch.setattr("corefviz.jobs.cluster._TIMEOUT_SECONDS", 1)
    systems = unequal_demo().systems
    for scheduler in (f"127.0.0.1:{free_port()}", "nonsense://"):
        with pytest.raises(CorefError, match="cannot reach a Dask scheduler"):
            corefviz.merge(systems, scheduler=scheduler)
    with local_cluster(0) as idle, pytest.raises(CorefError, match="has no workers"):
        corefviz.merge(systems, scheduler=idle.scheduler_address)
    with pytest.raises(CorefError, match="not both"):
        corefviz.merge(systems, jobs=2, scheduler="127.0.0.1:1")
    monkeypatch.setitem(sys.modules, "corefviz.jobs.cluster", None)
    with pytest.raises(CorefError, match=r"corefviz\[dask\]"):
        corefviz.merge(systems, scheduler="127.0.0.1:1")
