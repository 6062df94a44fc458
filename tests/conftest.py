import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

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
    default = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("COREFVIZ_TEST_DATA", default))
    if not folder.is_dir():
        unavailable(f"no test data in {folder}; set COREFVIZ_TEST_DATA")
    return folder
