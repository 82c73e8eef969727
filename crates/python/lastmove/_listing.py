"""Calling the user's functions, to turn his positions into numbers and his moves into lists of them."""

import sys
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from ._errors import LimitError, Stop
from ._native import Limits

P = TypeVar("P", bound=Hashable)

# What the lists here and their copies in the solver take, beside the positions themselves.
BYTES_PER_POSITION = 400
BYTES_PER_MOVE = 16

# So many moves are taken from one call between looks at the limits, as it may yield them for ever.
MOVES_BETWEEN_CHECKS = 1024


class Listing(Generic[P]):
    """The part of a game that has been met. It only grows, so no function is asked the same thing twice."""

    def __init__(
        self,
        movers: list[Callable[[P], Iterable[P]]],
        is_allowed: Callable[[P], object] | None,
        endings: list[Callable[[P], object] | None],
    ) -> None:
        self.positions: list[P] = []
        self.endings: list[list[int]] = [[] for _ in endings]
        self.last_stop: LimitError | None = None
        self._moves: list[dict[int, list[int]]] = [{} for _ in movers]
        self._movers = movers
        self._is_allowed = is_allowed
        self._ending_tests = [(test, ended) for test, ended in zip(endings, self.endings, strict=True) if test]
        self._numbers: dict[P, int | None] = {}
        self._is_over: list[bool] = []
        self._bytes = 0

    def number(self, position: P) -> int | None:
        """None if the position is not allowed."""
        number = self._numbers.get(position, -1)
        if number != -1:
            return number
        number = None
        if self._is_allowed is None or self._is_allowed(position):
            number, ending = len(self.positions), self._ending(position)
            self.positions.append(position)
            self._is_over.append(ending is not None)
            if ending is not None:
                ending.append(number)
        self._numbers[position] = number
        self._bytes += BYTES_PER_POSITION + _size(position)
        return number

    def explore(self, starts: list[int], limits: Limits) -> None:
        """List every move that play from these starts can come to."""
        level, side = set(starts), 0
        met: list[set[int]] = [set() for _ in self._movers]
        while level:
            met[side] |= level
            moves, reached = self._moves[side], set[int]()
            for number in sorted(level):
                if self._is_over[number]:
                    continue
                if number not in moves:
                    self.check(limits)
                    moves[number] = self._list_moves(self._movers[side], self.positions[number], limits)
                    self._bytes += BYTES_PER_MOVE * len(moves[number])
                reached.update(moves[number])
            side = (side + 1) % len(self._movers)
            level = reached - met[side]

    def moves(self) -> list[list[list[int]]]:
        """For each function, the moves from each position. They are empty where it was not called."""
        none: list[int] = []
        return [[moves.get(number, none) for number in range(len(self.positions))] for moves in self._moves]

    def check(self, limits: Limits) -> None:
        if self._bytes > limits.memory or limits.is_out_of_time():
            limit: Stop = "memory" if self._bytes > limits.memory else "time"
            self.last_stop = LimitError(f"the {limit} ran out after listing {len(self.positions)} positions", limit)
            raise self.last_stop

    def _ending(self, position: P) -> list[int] | None:
        for test, ended in self._ending_tests:
            if test(position):
                return ended
        return None

    def _list_moves(self, mover: Callable[[P], Iterable[P]], position: P, limits: Limits) -> list[int]:
        targets = mover(position)
        # A word would be taken for a list of its letters, and another game would be solved.
        if isinstance(targets, str | bytes) or not isinstance(targets, Iterable):
            raise TypeError(f"the moves from {position!r} must be a collection of positions, not {targets!r}")
        numbers = set()
        for count, target in enumerate(targets, 1):
            number = self.number(target)
            if number is not None:
                numbers.add(number)
            if count % MOVES_BETWEEN_CHECKS == 0:
                self.check(limits)
        return sorted(numbers)


def _size(position: object) -> int:
    """Members of a tuple or set are often shared between positions, so this errs on the high side."""
    members = position if isinstance(position, tuple | frozenset) else ()
    return sys.getsizeof(position) + sum(map(sys.getsizeof, members))
