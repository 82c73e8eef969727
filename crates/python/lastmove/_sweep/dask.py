"""What a sweep needs to know about Dask, which it never imports itself."""

import sys
import time
from functools import cache
from typing import Any

# Dask pauses a worker at this share of its memory limit, and ends it soon after.
USABLE_SHARE = 0.8
# The solver's peak may be so many times its limit.
OVERHEAD = 1.25
LEAST_SHARE = 0.05

SECONDS_TO_RECONNECT = 10.0


def memory_for_a_task() -> int | None:
    """The memory limit that keeps this Dask worker alive. None if this is no worker, or it has no limit."""
    try:
        worker = sys.modules["distributed"].get_worker()
    except (KeyError, ValueError):
        return None
    limit = worker.memory_manager.memory_limit
    if not limit:
        return None
    free = max(USABLE_SHARE * limit - _memory_before_any_task(worker), LEAST_SHARE * limit)
    return int(free / OVERHEAD / worker.state.nthreads)


@cache
def _memory_before_any_task(worker: Any) -> int:
    return int(worker.monitor.get_process_memory())


def has_killed_workers(error: BaseException) -> bool:
    """Whether Dask has given up on a task, after running it on several workers that all died."""
    return type(error).__name__ == "KilledWorker"


class Connection:
    """Watches the client behind an executor, whose futures never finish once the scheduler is gone."""

    def __init__(self, executor: Any) -> None:
        self._client = getattr(executor, "_client", None)
        self._last_up = time.monotonic()

    def is_up(self) -> bool:
        return getattr(self._client, "status", "running") == "running"

    def is_lost(self) -> bool:
        if self.is_up():
            self._last_up = time.monotonic()
            return False
        is_closed = getattr(self._client, "status", None) in ("closing", "closed")
        return is_closed or time.monotonic() - self._last_up > SECONDS_TO_RECONNECT
