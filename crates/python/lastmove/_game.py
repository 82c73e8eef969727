"""Games whose moves are the user's own functions, or a graph."""

import json
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from . import _native
from ._errors import LimitError, warn_if_stopped
from ._listing import Listing
from ._solution import NOT_PLAYERS, Json, Solution, Start, solution_of, start_of, stopped_early
from ._strategy import Explanation, Table, explanation_of

P = TypeVar("P", bound=Hashable)


class Graph(Protocol):
    """A networkx graph of any kind."""

    @property
    def adj(self) -> Any: ...


Moves: TypeAlias = Callable[[P], Iterable[P]] | Mapping[P, Iterable[P]] | Graph
Condition: TypeAlias = Callable[[P], object] | Container[P] | Iterable[P]


class Game(Generic[P]):
    """A game on any hashable positions.

    `moves` gives the positions that a move can lead to: a function, a mapping or a networkx graph, or a pair of
    these if each player has his own. A move that leaves `positions` is not legal. A move to a position in `win`,
    `lose` or `draw`, tried in that order, ends the game so for its maker. These four are collections or predicates.

    A player who cannot move loses, or with `misere` wins. Endless play is a draw. With `revisit=False`, no position
    may come up twice.

    Each function is called at most once for each position, however often the game is solved.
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
    ) -> None:
        sides = _sides(moves)
        self._graphs = [side for side in sides if isinstance(side, Mapping)]
        self._has_functions = len(self._graphs) < len(sides)
        self._positions = list(positions) if isinstance(positions, Iterator) else positions
        self._misere, self._revisit, self._players = bool(misere), bool(revisit), _players(players)
        self._listing: Listing[P] = Listing(
            [_lookup(side) if isinstance(side, Mapping) else side for side in sides],
            _test("positions", self._positions),
            [_test("win", win), _test("lose", lose), _test("draw", draw)],
        )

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
        limits, listed = _native.Limits(max_time, max_memory, threads), self._starts(starts)
        rules = None
        try:
            rules = self._rules(listed, limits, bool(grundy and listed))
            data = json.loads(rules.solve(limits, all_winners=True, all_moves=all_moves))
            solution = solution_of(data | {"answers": {}}, self._named(listed, data["starts"]))
        except LimitError as error:
            # One of the user's functions may have raised it.
            if rules is None and error is not self._listing.last_stop:
                raise
            unknown = [Start({}, position, "unknown") for position in listed]
            players = self._players or _native.Rules(b"moves: pass", "", []).players()
            solution = solution_of(stopped_early(error, players, len(listed)), unknown)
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
        limits, listed = _native.Limits(max_time, max_memory, threads), self._starts(starts)
        (as_json, text, svg), stopped = self._rules(listed, limits).table(limits, lang, self._names())
        warn_if_stopped(stopped)
        return Table(self._named(listed, json.loads(as_json)["cells"]), text, svg, stopped)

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
        rules = self._rules(self._starts([start]), limits)
        explanation = explanation_of(rules, limits, lang, self._names(), None, depth)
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
            return [vertex for vertex in vertices if self._listing.number(vertex) is not None]
        listed = list(starts)
        for start in listed:
            if start not in vertices and self._positions is None:
                raise ValueError(f"the start {start!r} is not in the graph")
        return listed

    def _rules(self, starts: list[P], limits: _native.Limits, grundy: bool = False) -> _native.Rules:
        numbers = []
        for start in starts:
            self._listing.check(limits)
            number = self._listing.number(start)
            if number is None:
                raise ValueError(f"the start {start!r} is not among the game's positions")
            numbers.append(number)
        self._listing.explore(numbers, limits)
        first, *second = self._listing.moves()
        moves = (first, second[0] if second else None)
        return _native.Rules.of_graph(
            moves, self._listing.endings, numbers, self._revisit, self._misere, self._players, grundy
        )

    def _names(self) -> list[str]:
        """A name is quoted where it would not show, as the empty word would not."""
        return [str(position).strip() or repr(position) for position in self._listing.positions]

    def _named(self, starts: list[P], results: list[Json]) -> list[Start[P]]:
        """The results in the user's own positions. Each start is the very object that he gave."""
        positions = self._listing.positions
        return [
            replace(start_of(result, lambda heaps: positions[heaps[0]]), params={}, position=start)
            for start, result in zip(starts, results, strict=True)
        ]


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
