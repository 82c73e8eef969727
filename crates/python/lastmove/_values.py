"""The values of a game's starts."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, TypeVar

from . import _native
from ._display import MAX_ROWS, html_table
from ._errors import Stop, warn_if_stopped
from ._game_value import GameValue, value_of
from ._solution import Row
from ._source import Constant, RulesLike, Source

P = TypeVar("P")


@dataclass(frozen=True)
class StartValue(Generic[P]):
    """One start. What a limit left no time for is None, and so is what the kind of play does not have."""

    params: dict[str, Any]
    position: P
    outcome: str | None
    """Who wins: "L", "R", "N" for the player who begins, or "P" for the other."""
    value: GameValue | None
    mean: Fraction | None
    temperature: Fraction | None
    atomic_weight: GameValue | None
    genus: str | None
    """In misère play, as in "4^146"."""


@dataclass(frozen=True)
class Values(Generic[P]):
    """What `lastmove value` finds."""

    starts: list[StartValue[P]]
    stopped: Stop | None
    text: str = field(repr=False)
    latex: str = field(repr=False)

    def rows(self) -> list[Row]:
        """A dict for each start, as `pandas.DataFrame` takes them."""
        return [
            start.params | {name: it for name, it in vars(start).items() if name != "params"} for start in self.starts
        ]

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return html_table(self.rows()[:MAX_ROWS], len(self.starts))


def values_of(
    rules: _native.Rules, limits: _native.Limits, lang: str, positions: Iterable[Any] | None = None
) -> Values[Any]:
    """`positions` stand in for those that the solver shows."""
    native = _native.Values(rules, limits)
    data = json.loads(native.render("json", lang))
    shown = (tuple(start["position"]) for start in data["starts"]) if positions is None else positions
    starts = [
        StartValue(
            start["params"],
            position,
            outcome,
            form and value_of(form),
            None if mean is None else Fraction(mean),
            None if temperature is None else Fraction(temperature),
            weight and value_of(weight),
            genus,
        )
        for start, position, (form, outcome, mean, temperature, weight, genus) in zip(
            data["starts"], shown, native.facts(), strict=True
        )
    ]
    return Values(starts, data["stopped"], native.render("text", lang), native.render("latex", lang))


def value(
    rules: RulesLike,
    constants: Mapping[str, Constant] | None = None,
    *,
    lang: str = "en",
    max_time: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
) -> Values[tuple[Any, ...]]:
    """Find each start's canonical form, the first player being Left, or in misère play its genus."""
    limits = _native.Limits(max_time, max_memory, threads)
    values = values_of(Source.of(rules).parse(constants), limits, lang)
    warn_if_stopped(values.stopped)
    return values
