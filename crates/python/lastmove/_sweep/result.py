"""What a sweep returns."""

from collections.abc import Iterator
from dataclasses import dataclass

from .._display import MAX_ROWS, html_table
from .._errors import Stop
from .._solution import Heaps, Row, Solution, labelled
from .._source import Constant


@dataclass(frozen=True, eq=False, repr=False)
class Sweep:
    """A solution for each combination of constants. Iterating gives them in pairs.

    Sweeps are equal when their winners and answers are. Which winning move is named, and whether a length was
    computed, may depend on how the work was shared.
    """

    __module__ = "lastmove"

    constants: list[dict[str, Constant]]
    solutions: list[Solution[Heaps]]

    @property
    def stopped(self) -> Stop | None:
        """A limit that left something unknown."""
        return next((solution.stopped for solution in self.solutions if solution.stopped), None)

    def rows(self) -> list[Row]:
        """A dict for each start of each solution, with the constants, as `pandas.DataFrame` takes them."""
        return [labelled(constants, row) for constants, solution in self for row in solution.rows()]

    def __iter__(self) -> Iterator[tuple[dict[str, Constant], Solution[Heaps]]]:
        return zip(self.constants, self.solutions, strict=True)

    def __len__(self) -> int:
        return len(self.solutions)

    def __eq__(self, other: object) -> bool:
        return self._verdicts() == other._verdicts() if isinstance(other, Sweep) else NotImplemented

    def __repr__(self) -> str:
        return f"<Sweep of {len(self)} solutions{f', stopped={self.stopped!r}' if self.stopped else ''}>"

    def _repr_html_(self) -> str:
        rows = []
        for constants, solution in list(self)[:MAX_ROWS]:
            answers = {label: "unknown" if answer is None else answer for label, answer in solution.answers.items()}
            counts: Row = {winner: count or None for winner, count in solution.counts.items()}
            rows.append(labelled(constants, labelled(answers, counts)))
        return html_table(rows, len(self))

    def _verdicts(self) -> list[object]:
        return [
            (constants, solution.answers, [(start.params, start.position, start.winner) for start in solution.starts])
            for constants, solution in self
        ]
