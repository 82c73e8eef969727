"""Tables of starts and strategy trees, as text and pictures."""

import json
import operator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from . import _native
from ._display import Drawn
from ._errors import Stop
from ._solution import Row, Start, labelled

P = TypeVar("P")


@dataclass(frozen=True)
class Table(Drawn, Generic[P]):
    """The strip or grid of starts, each won or lost in so many moves."""

    cells: list[Start[P]] = field(repr=False)
    text: str = field(repr=False)
    svg: str = field(repr=False)
    stopped: Stop | None

    def rows(self) -> list[Row]:
        """A dict for each cell, as `pandas.DataFrame` takes them."""
        return [
            labelled(cell.params, {"position": cell.position, "winner": cell.winner, "moves_to_win": cell.moves_to_win})
            for cell in self.cells
        ]


@dataclass(frozen=True)
class Explanation(Drawn):
    """Who wins from one start, and how: one move for the winner, every reply for the loser."""

    winner: str
    moves_to_win: int | None
    complete: bool
    """Whether the tree goes to the end of the game."""
    text: str = field(repr=False)
    markdown: str = field(repr=False)
    svg: str = field(repr=False)
    dot: str = field(repr=False)
    stopped: Stop | None


def explanation_of(
    rules: _native.Rules,
    limits: _native.Limits,
    lang: str,
    heaps: list[int] | None,
    depth: int | None,
) -> Explanation:
    if depth is not None and not 0 <= operator.index(depth) < 2**32:
        raise ValueError(f"depth must be a number of moves or None, not {depth}")
    (as_json, text, markdown, svg, dot), stopped = rules.explain(limits, lang, heaps, depth)
    data = json.loads(as_json)
    return Explanation(data["winner"], data["moves_to_win"], data["complete"], text, markdown, svg, dot, stopped)
