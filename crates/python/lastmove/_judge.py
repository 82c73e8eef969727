"""Rules as the solution of a contest problem."""

import json
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ._errors import warn_if_stopped
from ._native import Limits
from ._source import Constant, RulesLike, Source


@dataclass(frozen=True)
class Stress:
    """The fields of `lastmove stress --json`. All but the counts are None if no difference was found."""

    input: str | None
    expected: str | None
    got: str | None
    failure: str | None
    """The exception that the function raised."""
    winning_move: str | None
    passed: int
    skipped: int


def judge(
    rules: RulesLike,
    text: str,
    constants: Mapping[str, Constant] | None = None,
    *,
    max_time: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
) -> list[str]:
    """Give the line that the rules print for each test of a judge's input."""
    return Source.of(rules).parse(constants).judge(Limits(max_time, max_memory, threads), text)


def stress(
    rules: RulesLike,
    solution: Callable[[str], object],
    constants: Mapping[str, Constant] | None = None,
    *,
    seed: int = 0,
    runs: int = 200,
    max_time: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
) -> Stress:
    """Find the smallest input on which `solution`, which is given the input's text, differs from the rules."""

    def reply(text: str) -> tuple[bool, str]:
        try:
            return True, str(solution(text))
        except Exception as error:
            return False, "".join(traceback.format_exception_only(error))

    limits = Limits(max_time, max_memory, threads)
    as_json, stopped = Source.of(rules).parse(constants).stress(limits, reply, seed, runs)
    warn_if_stopped(stopped)
    return Stress(**json.loads(as_json))
