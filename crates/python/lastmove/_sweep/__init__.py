"""Solving the same rules for many values of their constants, on any executor."""

import itertools
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from typing import Any, Protocol

from .. import _native
from .._errors import warn_if_stopped
from .._source import Constant, RulesLike, Source, constant
from .checkpoint import Checkpoint
from .dispatch import Dispatcher
from .point import Point
from .result import Sweep
from .task import Job, Task

__all__ = ["Sweep", "sweep"]

# The open starts of one size are dealt into at most so many tasks.
MAX_SHARES = 64


class Client(Protocol):
    """A Dask client."""

    def get_executor(self, **options: Any) -> Any: ...


def sweep(
    rules: RulesLike,
    constants: Mapping[str, Iterable[Constant]],
    *,
    executor: Executor | Client | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: bool | Callable[[int, int], object] = True,
    split_after: float = 10.0,
    max_time: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
) -> Sweep:
    """Solve the rules for every combination of the values in `constants`, the last name varying fastest.

    Each combination is one task for `executor`. In a game with prohibitions, the starts that are still open after
    `split_after` seconds become tasks of their own. The limits hold for each task.

    Every finished task is added to the file `checkpoint`, and what it holds already is not solved again.
    `progress` is a flag, or a function that hears how many combinations are done, and of how many.
    """
    if not split_after > 0:
        raise ValueError(f"split_after must be a positive number of seconds, not {split_after}")
    if not (executor is None or hasattr(executor, "submit")):
        raise TypeError(f"executor must be a concurrent.futures executor or a Dask client, not {executor!r}")
    _native.Limits(max_time, max_memory, threads)
    source, points = Source.of(rules), [Point(values) for values in _combinations(constants)]
    first = source.parse(points[0].constants) if points else None
    can_split = executor is not None and first is not None and first.has_separable_starts()
    trial_time = split_after if can_split and split_after < (max_time or float("inf")) else None
    job = Job(source, max_time, max_memory, threads, shares_machine=executor is not None)
    report = progress if callable(progress) else _show_progress if progress else lambda done, total: None

    with closing(Checkpoint(checkpoint, source)) as record, closing(Dispatcher(executor, job)) as dispatcher:
        distinct = {point.key: point for point in points}
        record.restore(distinct)
        waiting = dict.fromkeys(distinct, 0)

        def submit(tasks: list[Task]) -> None:
            for task in tasks:
                waiting[task.key] += 1
                dispatcher.submit(task)

        for point in distinct.values():
            if not point.data:
                submit([Task(point.constants, trial_time=trial_time)])
            elif point.data["stopped"]:
                submit(point.tasks_for_the_rest(source, MAX_SHARES if can_split else 1))
        done = sum(count == 0 for count in waiting.values())
        report(done, len(distinct))
        for task, data in dispatcher.results():
            record.add(task, data)
            point = distinct[task.key]
            point.take(task.starts, data)
            if task.trial_time is not None and data["stopped"]:
                submit(point.tasks_for_the_rest(source, MAX_SHARES))
            waiting[task.key] -= 1
            if waiting[task.key] == 0:
                done += 1
                report(done, len(distinct))

    result = Sweep([point.constants for point in points], [distinct[point.key].solution() for point in points])
    warn_if_stopped(result.stopped)
    return result


def _combinations(constants: Mapping[str, Iterable[Constant]]) -> list[dict[str, Constant]]:
    for name, values in constants.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise TypeError(f"{name} needs a collection of values; for one value, write [{values!r}]")
    axes = [[constant(name, value) for value in values] for name, values in constants.items()]
    return [dict(zip(constants, values, strict=True)) for values in itertools.product(*axes)]


def _show_progress(done: int, total: int) -> None:
    # A long sweep of quick games would flood a notebook or a log.
    if done == total or done % max(total // 1000, 1) == 0:
        print(f"\rSolved {done} of {total}", end="\n" if done == total else "", file=sys.stderr, flush=True)
