"""What a worker is given, and what it does."""

import json
import uuid
from collections.abc import Mapping
from concurrent.futures import CancelledError
from dataclasses import dataclass, field

from .. import _native
from .._errors import LimitError, RulesError
from .._solution import Json, stopped_early
from .._source import Constant, Source
from .dask import memory_for_a_task

# The sweeps that have ended in this process. A thread cannot be interrupted, so their tasks look here.
ENDED_JOBS: set[str] = set()


@dataclass(frozen=True)
class Job:
    """What is common to the tasks of one sweep."""

    source: Source
    max_time: float | None
    max_memory: int | str | None
    threads: int | None
    shares_machine: bool
    name: str = field(default_factory=lambda: uuid.uuid4().hex)

    def limits(self, trial_time: float | None) -> _native.Limits:
        threads, memory = self.threads, self.max_memory
        if self.shares_machine:
            # There may be a worker on every core.
            threads, cores = 1 if threads is None else threads, _native.cores()
            memory = _native.default_memory() * min(threads, cores) // cores if memory is None else memory
            if (room := memory_for_a_task()) is not None:
                memory = min(room, _native.Limits(None, memory, threads).memory)
        return _native.Limits(trial_time or self.max_time, memory, threads, self._raise_if_ended)

    def _raise_if_ended(self) -> None:
        if self.name in ENDED_JOBS:
            raise CancelledError


@dataclass(frozen=True)
class Task:
    constants: dict[str, Constant]
    starts: list[int] | None = None
    """The places of the starts to solve, if not all."""
    trial_time: float | None = None
    """The time for a first try, after which the open starts are shared out."""
    attempt: int = 1
    """Dask would answer an equal task with the failure that it remembers."""

    @property
    def key(self) -> str:
        return key_of(self.constants)


def key_of(constants: Mapping[str, Constant]) -> str:
    return json.dumps(constants, sort_keys=True)


def killed_workers(job: Job, task: Task) -> Json:
    """Stands for the result of a task that workers do not survive."""
    error = LimitError("every worker that tried this died, probably for lack of memory", "memory")
    return stopped_early(error, job.source.parse_quietly(task.constants).players(), 0)


def solve_task(job: Job, task: Task) -> Json:
    """The JSON of `lastmove solve`. It lacks `starts` if a limit came before they could be listed."""
    try:
        rules = job.source.parse_quietly(task.constants)
        data: Json = json.loads(rules.solve(job.limits(task.trial_time), only_starts=task.starts))
    except LimitError as error:
        return stopped_early(error, rules.players(), 0)
    except RulesError as error:
        error.add_note(f"in the sweep, with {task.constants}")
        raise
    return data
