import gc
import os
import signal
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from corefviz.jobs.workers import Workers
from tests.data import DATA

# As in `corefviz serve`: nbformat would spend a second importing it.
sys.modules["rfc3987_syntax"] = None
# The cores are taken by other tests, and the threads of BLAS would spin as they wait for them.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
# A shell's background job ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("COREFVIZ_EXAMPLES", 60)),
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Hypothesis draws on the constants of whichever of our modules are loaded, which undoes its seed.
providers.is_local_module_file = lambda _: False

_START_WORKERS = Workers.start


@pytest.fixture(scope="module", autouse=True)
def spare_the_collector():
    """It need not search what earlier tests have imported, and udapi runs it on every file."""
    gc.freeze()
    gc.set_threshold(20_000)


class _OneThread(ThreadPoolExecutor):
    size, result = 1, staticmethod(Future.result)

    def __init__(self, step):
        super().__init__(self.size)
        self.submit, self.stop = partial(self.submit, step), self.shutdown


@pytest.fixture(scope="session", autouse=True)
def work_in_one_thread():
    """Processes take longer to start than small work takes. To get them, ask for several jobs."""

    def start(workers, step, most):
        is_asked = workers.scheduler or (workers.jobs or 1) > 1
        return _START_WORKERS(workers, step, most) if is_asked else _OneThread(step)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Workers, "start", start)
        yield


@pytest.fixture
def real_workers(monkeypatch):
    """For a test of the processes themselves."""
    monkeypatch.setattr(Workers, "start", _START_WORKERS)


@pytest.fixture(scope="session")
def unavailable():
    """Skip for want of something, except in CI, which must have it."""
    return pytest.fail if os.environ.get("CI") == "true" else pytest.skip


@pytest.fixture(scope="session")
def data(unavailable):
    if not DATA.is_dir():
        unavailable(f"no test data in {DATA}; set COREFVIZ_TEST_DATA")
    return DATA
