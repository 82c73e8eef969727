"""Sweeps on a real Dask cluster that fails, or is short of memory."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import lastmove
from games import SIX_COMMANDS
from lastmove import sweep

ENDLESS = "let N = 1\nstart: N\nmoves: +1 if heap > 2, -1 if heap <= 2"


@contextmanager
def local_client(folder, **options):
    addresses = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    workers = {"n_workers": 1, "threads_per_worker": 1, "local_directory": folder, "silence_logs": 50}
    with LocalCluster(**workers, **addresses, **options) as cluster, Client(cluster) as client:
        yield client


def dying_of_tasks(log, most_deaths):
    """A plugin by which a worker dies at its first task, and adds a letter to `log`, until so many have died."""
    log.touch()

    def die(*arguments):
        log.write_text(log.read_text() + "x")
        os._exit(1)

    class Dying(WorkerPlugin):
        def setup(self, worker):
            from lastmove._sweep.task import Job

            if len(log.read_text()) < most_deaths:
                Job.limits = die

    return Dying()


def test_a_sweep_outlives_its_scheduler(tmp_path):
    file, sizes = tmp_path / "scheduler.json", {"N": range(16, 20)}
    addresses = ["--host", "127.0.0.1", "--port", "0", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
    command = [sys.executable, "-m", "distributed.cli.dask_scheduler", *addresses, "--scheduler-file", file]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as scheduler:
        try:
            # With no worker, every task is still waiting when the scheduler dies.
            with Client(scheduler_file=file) as client, pytest.warns(RuntimeWarning, match="solved here"):
                result = sweep(SIX_COMMANDS, sizes, executor=client, progress=lambda *_: scheduler.kill())
        finally:
            scheduler.kill()
    assert result == sweep(SIX_COMMANDS, sizes, progress=False)


def test_a_task_keeps_within_its_workers_memory(tmp_path):
    with local_client(tmp_path, memory_limit="200MB") as client:
        processes = client.run(os.getpid)
        with pytest.warns(lastmove.LimitWarning):
            result = sweep(ENDLESS, {"N": [1, 5]}, executor=client, progress=False)
        assert client.run(os.getpid) == processes
    assert [(solution.starts[0].winner, solution.stopped) for _, solution in result] == [
        ("Petya", None),
        ("unknown", "memory"),
    ]


def test_a_killed_worker_loses_nothing(tmp_path):
    log, sizes = tmp_path / "deaths", {"N": range(16, 24)}
    with local_client(tmp_path) as client:
        client.register_plugin(dying_of_tasks(log, most_deaths=1))
        result = sweep(SIX_COMMANDS, sizes, executor=client, progress=False)
    assert log.read_text() == "x"
    assert result == sweep(SIX_COMMANDS, sizes, progress=False)


def test_a_task_that_kills_workers_is_not_tried_again_or_run_here(tmp_path):
    log = tmp_path / "deaths"
    with local_client(tmp_path, scheduler_kwargs={"allowed_failures": 1}) as client:
        client.register_plugin(dying_of_tasks(log, most_deaths=99))
        with pytest.warns(lastmove.LimitWarning):
            result = sweep(SIX_COMMANDS, {"N": [9]}, executor=client, progress=False)
    assert log.read_text() == "xx"
    assert "died" in result.solutions[0].warnings[0]


def test_an_interrupt_cancels_all_tasks_at_once(tmp_path, monkeypatch):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with local_client(tmp_path) as client:
        client.cluster.scale(0)
        calls, cancel = [], client.cancel
        monkeypatch.setattr(client, "cancel", lambda futures, **more: (calls.append(len(futures)), cancel(futures)))
        with pytest.raises(KeyboardInterrupt):
            sweep(SIX_COMMANDS, {"N": range(10, 60)}, executor=client, progress=interrupt)
        assert calls == [50]
