"""Handing tasks to an executor, so that none is lost with a worker."""

import warnings
from collections import deque
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import Any

from .._errors import RulesError
from .._solution import Json
from .dask import Connection, has_killed_workers
from .task import ENDED_JOBS, Job, Task, killed_workers, solve_task

MAX_ATTEMPTS = 3

# On Windows, Ctrl-C does not end a wait that has no timeout.
WAIT_SECONDS = 0.2


class Dispatcher:
    """A task that fails is tried again. What the executor cannot do at all is done in this process."""

    def __init__(self, executor: Any, job: Job) -> None:
        self._owns_executor = hasattr(executor, "get_executor")
        self._executor = executor.get_executor() if self._owns_executor else executor
        self._connection = Connection(self._executor)
        self._job = job
        self._running: dict[Future[Json], Task] = {}
        self._finished: SimpleQueue[Future[Json]] = SimpleQueue()
        self._local: deque[Task] = deque()
        self._has_warned = False

    def submit(self, task: Task) -> None:
        if self._executor is None:
            self._local.append(task)
            return
        try:
            future = self._executor.submit(solve_task, self._job, task)
        except Exception as error:
            # A process pool that has lost one worker takes no more work.
            self._executor = None
            self._keep(task, error)
        else:
            self._running[future] = task
            future.add_done_callback(self._finished.put)

    def results(self) -> Iterator[tuple[Task, Json]]:
        """Each task's result as it comes, including those of tasks that are submitted meanwhile."""
        while self._running or self._local:
            if not self._running:
                task = self._local.popleft()
                yield task, solve_task(self._job, task)
                continue
            try:
                future = self._finished.get(timeout=WAIT_SECONDS)
            except Empty:
                if self._connection.is_lost():
                    self._take_all_back()
                continue
            if future not in self._running:
                continue
            task = self._running.pop(future)
            error = CancelledError() if future.cancelled() else future.exception()
            if error is None:
                yield task, future.result()
            elif isinstance(error, RulesError | KeyboardInterrupt):
                raise error
            elif has_killed_workers(error):
                # Dask has retried it already, and it would end this process too.
                yield replace(task, trial_time=None), killed_workers(self._job, task)
            elif task.attempt < MAX_ATTEMPTS:
                self.submit(replace(task, attempt=task.attempt + 1))
            else:
                self._keep(task, error)

    def close(self) -> None:
        if not self._running:
            return
        ENDED_JOBS.add(self._job.name)
        if not self._connection.is_up():
            return
        if self._owns_executor and self._executor is not None:
            # One message to the scheduler, where cancelling each future would wait for a reply to each.
            self._executor.shutdown(wait=False)
        else:
            for future in self._running:
                future.cancel()

    def _take_all_back(self) -> None:
        tasks, self._running, self._executor = self._running.values(), {}, None
        for task in tasks:
            self._keep(task, ConnectionError("the connection to the scheduler is lost"))

    def _keep(self, task: Task, error: BaseException) -> None:
        self._local.append(task)
        if not self._has_warned:
            self._has_warned = True
            warnings.warn(f"the executor failed with {error!r}; what it left is solved here", RuntimeWarning, 1)
