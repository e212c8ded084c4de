"""For all tests: Hypothesis gives the same examples on every machine, and no index goes to the user's cache."""

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("thorough", settings.get_profile("repeatable"), derandomize=False, max_examples=2000)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True, scope="session")
def _indexes(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LAYOUTLITE_INDEXES", str(tmp_path_factory.mktemp("indexes")))
        yield
