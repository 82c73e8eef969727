"""The package's exceptions and warnings."""

import warnings
from typing import Literal, TypeAlias

Stop: TypeAlias = Literal["time", "memory"]


class RulesError(ValueError):
    """The rules are wrong. `line` and `column` count from 1, and are None if no one place is at fault."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class LimitError(RuntimeError):
    """A limit was reached before there was anything to return. `limit` is "time" or "memory"."""

    def __init__(self, message: str, limit: Stop = "time") -> None:
        super().__init__(message)
        self.limit = limit


class CheckpointError(ValueError):
    """A checkpoint is damaged, or belongs to other rules. The file is left as it is."""


class LimitWarning(RuntimeWarning):
    """A limit left part of a result unknown."""


class RulesWarning(UserWarning):
    """The rules are valid, but probably not what their author meant."""


def warn_if_stopped(stopped: Stop | None) -> None:
    """For public functions: a filter such as `winner == "Petya"` would pass over unknown starts in silence."""
    if stopped:
        warnings.warn(f"the {stopped} limit left the result incomplete; raise max_{stopped}", LimitWarning, 3)
