import os
import signal
import time
from functools import partial

import psutil
import pytest

from vips.batch.workers import Budget, StoppedError, Workers


@pytest.fixture(scope="module")
def workers():
    workers = Workers(1, int)
    yield workers
    workers.close()


def pid(workers):
    return workers.submit(os.getpid, Budget()).result()


@pytest.mark.parametrize(
    ("call", "budget", "cause", "message"),
    [
        (partial(time.sleep, 600), Budget(seconds=0.1), "timeout", "after 0.1 s"),
        (
            partial(exec, "import time; held = b'x' * 150_000_000; time.sleep(600)", {}),
            Budget(None, 100),
            "memory",
            "100 MB",
        ),
        (partial(os._exit, 7), Budget(), "crash", "its worker process ended"),
    ],
)
def test_a_call_that_is_stopped_costs_only_its_process(workers, call, budget, cause, message):
    before = pid(workers)
    with pytest.raises(StoppedError, match=message) as raised:
        workers.submit(call, budget).result()
    assert raised.value.cause == cause
    assert not psutil.pid_exists(before)
    assert pid(workers) != before


def test_an_exception_leaves_the_process_in_place(workers):
    before = pid(workers)
    with pytest.raises(ValueError, match="invalid literal"):
        workers.submit(partial(int, "x"), Budget()).result()
    assert pid(workers) == before


def test_a_process_killed_from_outside_is_not_blamed_on_the_next_call(workers):
    os.kill(before := pid(workers), signal.SIGKILL)
    assert pid(workers) != before
