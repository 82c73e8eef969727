"""Rules that say who wins from every position."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ._display import preformatted
from ._errors import Stop, warn_if_stopped
from ._native import Limits
from ._source import Constant, RulesLike, Source


@dataclass(frozen=True)
class Formula:
    """The fields of `lastmove formula --json`, with the formula as text and its automaton as drawings."""

    rule: str | None
    """A condition in the rules language that holds just where the player to move loses."""
    status: Literal["proved", "observed", "refuted", "none"]
    checked_to: int | None
    """An observed rule holds wherever no number is above this."""
    automaton: dict[str, Any] | None
    counterexample: tuple[int, ...] | None
    scope: Literal["positions", "starts"] = field(repr=False)
    second_rule: str | None = field(repr=False)
    value_rules: list[str | None] | None = field(repr=False)
    python: str | None = field(repr=False)
    """The source of a function `loses`."""
    cpp: str | None = field(repr=False)
    stopped: Stop | None = field(repr=False)
    text: str = field(repr=False)
    svg: str | None = field(repr=False)
    dot: str | None = field(repr=False)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return preformatted(self.text) + (self.svg if self.svg and self.rule is None else "")


def formula(
    rules: RulesLike,
    constants: Mapping[str, Constant] | None = None,
    *,
    claim: str | None = None,
    lang: str = "en",
    max_time: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
) -> Formula:
    """Look for a rule that says who wins from every position, however large, and for its proof.

    With `claim`, judge whether the player to move loses just where that condition in the rules language holds.
    """
    limits, parsed = Limits(max_time, max_memory, threads), Source.of(rules).parse(constants)
    as_json, text, svg, dot = parsed.formula(limits, lang, claim)
    data = json.loads(as_json)
    data["counterexample"] = data["counterexample"] and tuple(data["counterexample"])
    warn_if_stopped(data["stopped"])
    return Formula(**data, text=text, svg=svg, dot=dot)
