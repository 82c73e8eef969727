"""Solving games that are written in the rules language."""

import json
from collections.abc import Iterable, Mapping

from ._errors import warn_if_stopped
from ._native import Limits
from ._solution import Heaps, Solution, solution_of_heaps, start_of
from ._source import Constant, RulesLike, Source, heaps
from ._strategy import Explanation, Table, explanation_of


def solve(
    rules: RulesLike,
    constants: Mapping[str, Constant] | None = None,
    *,
    starts: Iterable[int | Iterable[int]] | None = None,
    all_moves: bool = False,
    summary: bool = False,
    max_time: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
) -> Solution[Heaps]:
    """Find who wins from each start, and answer the rules' questions.

    `rules` is their text or a path, and `constants` replaces `let` values. `starts` replaces the rules' starts and
    questions. `all_moves` finds every winning first move, and `summary` leaves the starts out of the result.
    """
    limits, parsed = Limits(max_time, max_memory, threads), Source.of(rules).parse(constants)
    rows = None if starts is None else (" ".join(map(str, heaps(start))) for start in starts)
    # The comment says that the first row is a position, and no count of the rest.
    positions = None if rows is None else "\n".join(rows).replace("\n", " # intended\n", 1)
    as_json = parsed.solve(limits, positions=positions, all_moves=all_moves, summary=summary)
    solution = solution_of_heaps(json.loads(as_json))
    warn_if_stopped(solution.stopped)
    return solution


def table(
    rules: RulesLike,
    constants: Mapping[str, Constant] | None = None,
    *,
    lang: str = "en",
    max_time: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
) -> Table[Heaps]:
    """Draw the starts as a strip or grid. A lone start of one or two heaps comes with the positions below it."""
    limits = Limits(max_time, max_memory, threads)
    (as_json, text, svg), stopped = Source.of(rules).parse(constants).table(limits, lang)
    warn_if_stopped(stopped)
    return Table([start_of(cell, tuple) for cell in json.loads(as_json)["cells"]], text, svg, stopped)


def explain(
    rules: RulesLike,
    constants: Mapping[str, Constant] | None = None,
    *,
    start: int | Iterable[int] | None = None,
    depth: int | None = None,
    lang: str = "en",
    max_time: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
) -> Explanation:
    """Draw the winning strategy from `start`, or from the rules' first start, to `depth` moves of both players."""
    limits, parsed = Limits(max_time, max_memory, threads), Source.of(rules).parse(constants)
    explanation = explanation_of(parsed, limits, lang, None if start is None else heaps(start), depth)
    warn_if_stopped(explanation.stopped)
    return explanation
