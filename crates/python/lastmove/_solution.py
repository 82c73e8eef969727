"""Winners and answers, as plain data."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import repeat
from typing import Any, Generic, TypeAlias, TypeVar

from ._display import MAX_ROWS, html_table, paragraph
from ._errors import LimitError, Stop

P = TypeVar("P")

Heaps: TypeAlias = tuple[Any, ...]
"""Numbers or, where the rules have them, words as `str` and collections as `list`."""
Json: TypeAlias = dict[str, Any]
Row: TypeAlias = dict[str, object]

NOT_PLAYERS = ("draw", "over", "unknown")


@dataclass(frozen=True, slots=True)
class Start(Generic[P]):
    """What is known about one start. A field is None where there is no such thing, or it was not computed."""

    params: dict[str, Any]
    """The `for` variables of its `start` line."""
    position: P
    winner: str
    """A player's name, "draw", "over" or "unknown". It is never a guess."""
    moves_to_win: int | None = None
    """The winner's own moves, when he hurries and the loser delays."""
    grundy: int | None = None
    best_move: P | None = None
    """The position after a winning first move: a quickest, where lengths are known."""
    winning_moves: list[P] | None = None
    """The positions after every winning first move, with `all_moves=True`."""
    legal_moves: list[P] | None = None
    """The positions after every first move, for a game with prohibitions and few starts."""
    score: int | None = None
    """In a game with `scoring`, the first player's lead under best play."""


@dataclass(frozen=True, repr=False)
class Solution(Generic[P]):
    """The fields of `lastmove solve --json`."""

    starts: list[Start[P]]
    answers: dict[str, list[int | str | Heaps] | None]
    """By the label of the `ask` line. None if a limit left the answer open."""
    players: tuple[str, str]
    counts: dict[str, int]
    """How many starts have each winner."""
    searched_to: int | None
    """How far an open range of starts was searched."""
    warnings: list[str]
    stopped: Stop | None
    """The limit that left something unknown."""
    methods: list[str]

    def rows(self) -> list[Row]:
        """A dict for each start, as `pandas.DataFrame` takes them."""
        return [row_of(start) for start in self.starts]

    def __repr__(self) -> str:
        counts = {winner: count for winner, count in self.counts.items() if count}
        shown = {"counts": counts, "answers": self.answers, "warnings": self.warnings, "stopped": self.stopped}
        return f"<Solution {', '.join(f'{name}={value!r}' for name, value in shown.items() if value)}>"

    def _repr_html_(self) -> str:
        lines = [f"{label}: {'unknown' if answer is None else answer}" for label, answer in self.answers.items()]
        lines.append(", ".join(f"{winner}: {count}" for winner, count in self.counts.items() if count))
        lines += self.warnings
        if self.stopped:
            lines.append(f"Stopped by the {self.stopped} limit.")
        rows = [row_of(start) for start in self.starts[:MAX_ROWS]]
        return "".join(map(paragraph, lines)) + html_table(rows, len(self.starts))


def row_of(start: Start[P]) -> Row:
    known: Row = {
        "position": start.position,
        "winner": start.winner,
        "moves_to_win": start.moves_to_win,
        "grundy": start.grundy,
        "best_move": start.best_move,
    }
    if start.score is not None:
        known["score"] = start.score
    if start.winning_moves is not None:
        known["winning_moves"] = start.winning_moves
    return labelled(start.params, known)


def labelled(variables: Mapping[str, object], known: Row) -> Row:
    """The user's variables, then the fields. A variable that has a field's name gets an underscore after it."""
    row: Row = {}
    for name, value in variables.items():
        while name in known or name in row:
            name += "_"
        row[name] = value
    return row | known


def start_of(data: Json, position: Callable[[list[int]], P]) -> Start[P]:
    best, winning, legal = data.get("best_move"), data.get("winning_moves"), data.get("legal_moves")
    return Start(
        data["params"],
        position(data["position"]),
        data["winner"],
        data["moves_to_win"],
        data.get("grundy"),
        None if best is None else position(best),
        None if winning is None else [position(move) for move in winning],
        None if legal is None else [position(move) for move in legal],
        data.get("score"),
    )


def starts_of(positions: list[P], columns: list[list[Any]]) -> list[Start[P]]:
    """From a list for each field from `winner` to `legal_moves`. Filling slots is 4 times as fast as a call."""
    starts: list[Start[P]] = [object.__new__(Start) for _ in positions]
    params: list[Any] = [{} for _ in positions]
    all_columns: list[Iterable[Any]] = [params, positions, *columns, repeat(None)]
    for field, column in zip(fields(Start), all_columns, strict=True):
        deque(map(getattr(Start, field.name).__set__, starts, column), maxlen=0)
    return starts


def solution_of(data: Json, starts: list[Start[P]]) -> Solution[P]:
    answers: dict[str, list[int | str | Heaps] | None] = {
        label: None if values is None else [tuple(value) if isinstance(value, list) else value for value in values]
        for label, values in data["answers"].items()
    }
    first, second = data["players"]
    rest = {name: data[name] for name in ("counts", "searched_to", "warnings", "stopped", "methods")}
    return Solution(starts, answers, (first, second), **rest)


def stopped_early(error: LimitError, players: Sequence[str], start_count: int) -> Json:
    """The fields, all but `starts`, of a solution in which a limit left everything unknown."""
    return {
        "answers": {},
        "players": players,
        "counts": dict.fromkeys((*players, *NOT_PLAYERS), 0) | {"unknown": start_count},
        "searched_to": None,
        "warnings": [str(error)],
        "stopped": error.limit,
        "methods": [],
    }


def solution_of_heaps(data: Json) -> Solution[Heaps]:
    return solution_of(data, [start_of(start, tuple) for start in data.get("starts", [])])
