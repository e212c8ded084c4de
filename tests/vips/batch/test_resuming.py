"""However a run is broken, it ends with the bytes of an unbroken one."""

import contextlib
import json
import os
import resource
import signal
import subprocess

import psutil
import pytest

from tests.vips.batch.support import contents, crawl, has_checkpoint, records, start, vipseg, wait_for


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return crawl(tmp_path_factory.mktemp("crawl") / "a.warc.gz", range(20), paragraphs=20)


@pytest.fixture(scope="module")
def unbroken(archive, tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    assert vipseg("batch", archive, "-o", out, "-j1").exit_code == 0
    return contents(out)


@contextlib.contextmanager
def midway(archive, out):
    """A run in a process group of its own, at its first checkpoint: the first page's, however fast the machine."""
    script = "import vips.batch.output as o, vips.cli; o.LOCAL_CHECKPOINT_SECONDS = 0; vips.cli.main()"
    (out.parent / "eager.py").write_text(script)
    options = {"cwd": out.parent, "start_new_session": True, "stderr": subprocess.PIPE}
    with start("eager", "batch", archive, "-o", out, "-j1", **options) as process:
        wait_for(lambda: has_checkpoint(out))
        yield process


def test_ctrl_c(archive, unbroken, tmp_path):
    with midway(archive, out := tmp_path / "out") as process:
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate()[1] == "Interrupted. The same command resumes the run.\n"
    assert process.returncode == 130
    vipseg("batch", archive, "-o", out, "-j1")
    assert contents(out) == unbroken


def test_kill_9_leaves_no_process_and_keeps_the_work_done(archive, unbroken, tmp_path):
    with midway(archive, out := tmp_path / "out") as process:
        children = psutil.Process(process.pid).children()
        process.kill()
        process.communicate()  # returns once the children too have let go of standard error
    assert children
    first = min(out.glob(".partial-*/*.lines"))
    first.write_bytes(first.read_bytes().replace(b"Page 0", b"Kept 0"))
    vipseg("batch", archive, "-o", out, "-j2")
    assert contents(out) == {name: data and data.replace(b"Page 0", b"Kept 0") for name, data in unbroken.items()}


def test_a_full_disk(archive, unbroken, tmp_path):
    room = max(len(data or b"") for data in unbroken.values()) // 2
    options = {"stderr": subprocess.PIPE, "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))}
    with start("vips", "batch", archive, "-o", tmp_path, "-j1", **options) as process:
        assert "File too large" in process.communicate()[1]
    assert (process.returncode, records(tmp_path)) == (1, [])
    vipseg("batch", archive, "-o", tmp_path, "-j1")
    assert contents(tmp_path) == unbroken


def test_a_page_stopped_by_the_clock_is_marked_and_can_be_retried(tmp_path):
    command = ("batch", crawl(tmp_path / "a.warc.gz", [1], paragraphs=6000), "-o", tmp_path / "out", "-j1")
    assert vipseg(*command, "--timeout", 0.001).exit_code == 3
    assert records(tmp_path / "out")[0]["error"] == {"cause": "timeout", "message": "stopped after 0.001 s"}
    assert vipseg(*command).exit_code == 3
    assert vipseg(*command, "--retry-errors").exit_code == 0
    assert records(tmp_path / "out")[0]["status"] == "ok"


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and two workers, which run in another folder than the client."""
    local = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        "at.json",
    ]
    options = {"cwd": tmp_path, "start_new_session": True}
    processes = [start("dask", "scheduler", "--port", 0, *local, **options)]
    processes += [start("dask", "worker", "--nthreads", 1, *local, **options) for _ in range(2)]
    try:
        wait_for(lambda: (tmp_path / "at.json").exists() and (tmp_path / "at.json").read_text().endswith("}"))
        yield json.loads((tmp_path / "at.json").read_text())["address"], processes[1:]
    finally:
        for process in processes:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def test_a_cluster_that_loses_a_worker(archive, unbroken, cluster, tmp_path):
    address, workers = cluster

    def writing():
        for worker in workers:
            with contextlib.suppress(psutil.NoSuchProcess, psutil.AccessDenied):
                files = [file for child in psutil.Process(worker.pid).children() for file in child.open_files()]
                if any(file.path.endswith(".draft") for file in files):
                    return worker
        return None

    with start("vips", "batch", archive, "-o", f"file://{tmp_path}/out", "--scheduler", address) as client:
        try:
            os.killpg(wait_for(writing).pid, signal.SIGKILL)
            assert client.wait(120) == 0
        finally:
            client.kill()
    assert contents(tmp_path / "out") == unbroken
