import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.data import DATA

# As in `corefviz serve`: nbformat would spend a second importing it.
sys.modules["rfc3987_syntax"] = None

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("COREFVIZ_EXAMPLES", 100)),
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def unavailable():
    """Skip for want of something, except in CI, which must have it."""
    return pytest.fail if os.environ.get("CI") == "true" else pytest.skip


@pytest.fixture(scope="session")
def data(unavailable):
    if not DATA.is_dir():
        unavailable(f"no test data in {DATA}; set COREFVIZ_TEST_DATA")
    return DATA
