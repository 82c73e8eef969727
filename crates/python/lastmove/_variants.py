"""Variants of an exam task."""

import json
import operator
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _native
from ._display import MAX_ROWS, html_table
from ._errors import RulesWarning, Stop, warn_if_stopped
from ._solution import Row
from ._source import Constant, RulesLike, Source, settings


@dataclass(frozen=True)
class Variant:
    """The fields of one variant in `lastmove variants --json`."""

    constants: dict[str, int]
    statement: str | None
    """None if the rules cannot be put in prose."""
    answers: dict[str, list[Any]]
    solution: str | None


@dataclass(frozen=True)
class Variants:
    """What `lastmove variants` makes. Iterating gives each variant."""

    variants: Sequence[Variant]
    stopped: Stop | None
    lang: str
    _made: _native.Variants = field(repr=False, compare=False)

    def render(self, format: Literal["html", "markdown", "gift", "moodle", "csv", "json"] = "markdown") -> str:
        """The text of a file, to be saved as UTF-8."""
        return self._made.render(format, self.lang)

    def rows(self) -> list[Row]:
        """The key: a dict for each variant, as `pandas.DataFrame` takes them."""
        return [{**variant.constants, **variant.answers} for variant in self.variants]

    def __iter__(self) -> Iterator[Variant]:
        return iter(self.variants)

    def __len__(self) -> int:
        return len(self.variants)

    def _repr_html_(self) -> str:
        return html_table(self.rows()[:MAX_ROWS], len(self.variants))


def variants(
    rules: RulesLike,
    vary: Mapping[str, Iterable[int] | str] | None = None,
    constants: Mapping[str, Constant] | None = None,
    *,
    count: int | None = None,
    seed: int = 0,
    solutions: bool = False,
    lang: str = "en",
    max_time: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
) -> Variants:
    """Make `count` variants, by default 30, in which the `let` constants in `vary` have some of the given values."""
    source, ranges = Source.of(rules), [f"{name} in {_set(values)}" for name, values in (vary or {}).items()]
    source.parse(constants)
    if count is None:
        count = 30 if ranges else 1
    limits = _native.Limits(max_time, max_memory, threads)
    given = source.content, source.origin, settings(constants)
    native = _native.Variants(given, ranges, max(count, 0), seed, solutions, limits)
    data = json.loads(native.render("json", lang))
    for warning in data["warnings"]:
        warnings.warn(warning, RulesWarning, 2)
    warn_if_stopped(data["stopped"])
    return Variants([Variant(**variant) for variant in data["variants"]], data["stopped"], lang, native)


def _set(values: Iterable[int] | str) -> str:
    if isinstance(values, str):
        return values
    if isinstance(values, range) and values.step > 0:
        return f"{values.start}..{values.stop - 1} step {values.step}"
    return "{" + ", ".join(str(operator.index(value)) for value in values) + "}"
