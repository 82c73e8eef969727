"""Games whose moves are the user's own functions, or a graph."""

import json
import threading
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from traceback import walk_tb
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from . import _native
from ._errors import LimitError, warn_if_stopped
from ._solution import NOT_PLAYERS, Solution, Start, solution_of, starts_of, stopped_early
from ._strategy import Explanation, Table, explanation_of
from ._values import Values, values_of

P = TypeVar("P", bound=Hashable)


class Graph(Protocol):
    """A networkx graph of any kind."""

    @property
    def adj(self) -> Any: ...


Moves: TypeAlias = Callable[[P], Iterable[P]] | Mapping[P, Iterable[P]] | Graph
Condition: TypeAlias = Callable[[P], object] | Container[P] | Iterable[P]


@dataclass(frozen=True)
class Definition:
    """A game as the solver reads it."""

    moves: list[Callable[[Any], Iterable[Any]]]
    components: Callable[[Any], Iterable[Any]] | None
    is_allowed: Callable[[Any], object] | None
    endings: list[Callable[[Any], object] | None]
    misere: bool
    revisit: bool
    players: tuple[str, str] | None


class Game(Generic[P]):
    """A game on any hashable positions.

    `moves` gives the positions that a move can lead to: a function, a mapping or a networkx graph, or a pair of
    these if each player has his own. A move that leaves `positions` is not legal. A move to a position in `win`,
    `lose` or `draw`, tried in that order, ends the game so for its maker. These four are collections or predicates.

    A player who cannot move loses, or with `misere` wins. Endless play is a draw. With `revisit=False`, no position
    may come up twice.

    `components` gives a position's independent parts, each itself a position. Their nim values then decide it.

    Each function is called as the search needs it, and at most once for each position.
    """

    def __init__(
        self,
        moves: Moves[P] | tuple[Moves[P], Moves[P]],
        *,
        positions: Condition[P] | None = None,
        win: Condition[P] | None = None,
        lose: Condition[P] | None = None,
        draw: Condition[P] | None = None,
        misere: bool = False,
        revisit: bool = True,
        players: tuple[str, str] | None = None,
        components: Callable[[P], Iterable[P]] | None = None,
    ) -> None:
        sides = _sides(moves)
        self._graphs = [side for side in sides if isinstance(side, Mapping)]
        self._has_functions = len(self._graphs) < len(sides)
        self._positions = list(positions) if isinstance(positions, Iterator) else positions
        endings = [_test("win", win), _test("lose", lose), _test("draw", draw)]
        if components is not None and not callable(components):
            raise TypeError(f"components must be a function, not {components!r}")
        if components is not None and (any(endings) or not revisit):
            raise ValueError("components are not independent in a game with endings or with revisit=False")
        functions = [_lookup(side) if isinstance(side, Mapping) else side for side in sides]
        is_allowed = _test("positions", self._positions)
        self._definition = Definition(
            functions, components, is_allowed, endings, bool(misere), bool(revisit), _players(players)
        )
        self.__setstate__({})

    def __getstate__(self) -> dict[str, object]:
        """A copy starts afresh."""
        return {name: value for name, value in vars(self).items() if name not in ("_known", "_lock", "_is_busy")}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._known, self._lock, self._is_busy = _native.Positions(), threading.RLock(), False

    def solve(
        self,
        starts: Iterable[P] | None = None,
        *,
        all_moves: bool = False,
        grundy: bool = False,
        max_time: float | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
    ) -> Solution[P]:
        """Find who wins from each of `starts`: by default, from all the `positions` or the whole graph.

        `all_moves` finds every winning first move. `grundy` finds the Sprague-Grundy values, or raises a `RulesError`
        that says why there are none.
        """
        limits = _native.Limits(max_time, max_memory, threads)
        with self._rules(starts, limits) as (rules, listed):
            try:
                summary, columns = self._known.solve(rules, limits, all_moves, bool(grundy and listed))
                solution = solution_of(json.loads(summary), starts_of(listed, columns))
            except LimitError as error:
                if not _is_solvers(error):
                    raise
                unknown = [Start({}, position, "unknown") for position in listed]
                solution = solution_of(stopped_early(error, rules.players(), len(listed)), unknown)
        warn_if_stopped(solution.stopped)
        return solution

    def table(
        self,
        starts: Iterable[P] | None = None,
        *,
        lang: str = "en",
        max_time: float | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
    ) -> Table[P]:
        """Draw the starts as a strip, each won or lost in so many moves."""
        limits = _native.Limits(max_time, max_memory, threads)
        with self._rules(starts, limits) as (rules, listed):
            (as_json, text, svg), stopped = rules.table(limits, lang)
        warn_if_stopped(stopped)
        cells = zip(listed, json.loads(as_json)["cells"], strict=True)
        return Table([Start({}, at, cell["winner"], cell["moves_to_win"]) for at, cell in cells], text, svg, stopped)

    def value(
        self,
        starts: Iterable[P] | None = None,
        *,
        lang: str = "en",
        max_time: float | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
    ) -> Values[P]:
        """Find each start's canonical form, the first player being Left, or with `misere` its genus."""
        limits = _native.Limits(max_time, max_memory, threads)
        with self._rules(starts, limits) as (rules, listed):
            values = values_of(rules, limits, lang, listed)
        warn_if_stopped(values.stopped)
        return values

    def explain(
        self,
        start: P,
        *,
        depth: int | None = None,
        lang: str = "en",
        max_time: float | None = None,
        max_memory: int | str | None = None,
        threads: int | None = None,
    ) -> Explanation:
        """Draw the winning strategy from `start`, to `depth` moves of both players."""
        limits = _native.Limits(max_time, max_memory, threads)
        with self._rules([start], limits) as (rules, _):
            explanation = explanation_of(rules, limits, lang, None, depth)
        warn_if_stopped(explanation.stopped)
        return explanation

    def _starts(self, starts: Iterable[P] | None) -> list[P]:
        if isinstance(starts, str | bytes) or not isinstance(starts, Iterable | None):
            raise TypeError(f"starts must be a collection of positions; for one start, write [{starts!r}]")
        if starts is None and isinstance(self._positions, Iterable):
            return list(self._positions)
        if self._has_functions:
            if starts is None:
                raise TypeError("give the starts: this game has no list of its positions")
            return list(starts)
        vertices = dict.fromkeys(vertex for graph in self._graphs for vertex in graph)
        vertices |= dict.fromkeys(end for graph in self._graphs for ends in graph.values() for end in _listed(ends))
        if starts is None:
            return [vertex for vertex in vertices if self._known.is_allowed(vertex, self._definition)]
        listed = list(starts)
        for start in listed:
            if start not in vertices and self._positions is None:
                raise ValueError(f"the start {start!r} is not in the graph")
        return listed

    @contextmanager
    def _rules(self, starts: Iterable[P] | None, limits: _native.Limits) -> Iterator[tuple[_native.Rules, list[P]]]:
        """The game from these starts, for one call at a time."""
        with self._lock:
            if self._is_busy:
                raise RuntimeError("a game's own functions cannot solve it")
            self._is_busy = True
            try:
                listed = self._starts(starts)
                yield self._known.rules(self._definition, listed, limits), listed
            except LimitError as error:
                if _is_solvers(error):
                    raise LimitError(f"{error} after listing {len(self._known)} positions", error.limit) from None
                raise
            finally:
                self._is_busy = False


def _is_solvers(error: LimitError) -> bool:
    """Whether the solver raised it, and not one of the user's functions, which would be in its traceback."""
    return all(frame.f_globals.get("__package__") == __package__ for frame, _ in walk_tb(error.__traceback__))


def _sides(moves: Any) -> list[Any]:
    """A function or a mapping for each player, or one for both."""
    sides = list(moves) if isinstance(moves, tuple | list) and len(moves) == 2 else [moves]
    if sides[0] is sides[-1]:
        del sides[1:]
    sides = [getattr(side, "adj", side) for side in sides]
    if not all(isinstance(side, Mapping) or callable(side) for side in sides):
        raise TypeError(f"moves must be a function, a mapping, a networkx graph or a pair of them, not {moves!r}")
    return sides


def _lookup(graph: Mapping[P, Iterable[P]]) -> Callable[[P], Iterable[P]]:
    return lambda position: graph.get(position, ())


def _listed(ends: Iterable[P]) -> Iterable[P]:
    """An iterator could be read only once, and the second reading would find no moves."""
    if isinstance(ends, str | bytes) or not isinstance(ends, Collection):
        raise TypeError(f"each value of the mapping must be a collection of positions, not {ends!r}")
    return ends


def _test(name: str, condition: Any) -> Callable[[Any], object] | None:
    if condition is None:
        return None
    if isinstance(condition, str | bytes) or not (callable(condition) or isinstance(condition, Container | Iterable)):
        raise TypeError(f"{name} must be a collection of positions or a predicate, not {condition!r}")
    if not isinstance(condition, Container | Iterable):
        return lambda position: condition(position)
    members = frozenset(condition) if isinstance(condition, Iterable) and type(condition) is not range else condition
    return lambda position: position in members


def _players(players: Any) -> tuple[str, str] | None:
    if players is None:
        return None
    names = tuple(players) if isinstance(players, tuple | list) else ()
    if len(names) != 2 or names[0] == names[1] or not all(isinstance(n, str) and n not in NOT_PLAYERS for n in names):
        raise ValueError(f"players must be two different names, other than {', '.join(NOT_PLAYERS)}; not {players!r}")
    return names[0], names[1]
