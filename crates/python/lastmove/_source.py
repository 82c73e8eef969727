"""The rules as the caller gives them: text or a file, and values for their constants."""

import operator
import os
import warnings
from collections.abc import Collection, Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any, Self, SupportsIndex, TypeAlias

from . import _native
from ._errors import RulesWarning

RulesLike: TypeAlias = str | os.PathLike[str]
Constant: TypeAlias = int | str | Collection[object]


@dataclass(frozen=True)
class Source:
    content: bytes
    origin: str

    @classmethod
    def of(cls, rules: RulesLike) -> Self:
        if not isinstance(rules, str | os.PathLike):
            raise TypeError(f"the rules must be text or a path, not {type(rules).__name__}")
        if isinstance(rules, str) and not _is_path(rules):
            return cls(rules.encode(), "rules")
        with open(rules, "rb") as file:
            return cls(file.read(), os.fspath(rules))

    def parse(self, constants: Mapping[str, Constant] | None) -> _native.Rules:
        """For public functions, whose caller hears of what is probably a mistake in the rules."""
        rules = self.parse_quietly(constants)
        for warning in rules.warnings():
            warnings.warn(warning, RulesWarning, 3)
        return rules

    def parse_quietly(self, constants: Mapping[str, Constant] | None) -> _native.Rules:
        return _native.Rules(self.content, self.origin, settings(constants))


def settings(constants: Mapping[str, Constant] | None) -> list[tuple[str, str]]:
    return [(name, str(constant(name, value))) for name, value in (constants or {}).items()]


def _is_path(text: str) -> bool:
    """Rules always have a colon, and a path has none but after its drive."""
    if "\n" in text:
        return False
    has_extension = os.path.splitext(text)[1][1:].isalpha()
    return text.endswith(".game") or os.path.isfile(text) or (has_extension and ":" not in text[2:])


def constant(name: str, value: Constant) -> int | str:
    """The value as a plain int, also if it is one of NumPy's, or as an expression."""
    if isinstance(value, str):
        return str(value)
    try:
        return operator.index(value) if isinstance(value, SupportsIndex) and not is_array(value) else written(value)
    except TypeError:
        complaint = f"{name} must be a whole number, a collection or an expression as text, not {value!r}"
        raise TypeError(complaint) from None


def is_array(value: object) -> bool:
    return getattr(value, "ndim", 0) > 0


def written(value: Any) -> str:
    """A value in the rules language. Here text is a word."""
    if isinstance(value, str):
        return next((f"{a}{value}{b}" for a, b in ('""', "''") if b not in value), f"«{value}»")
    if isinstance(value, Mapping | bytes):
        raise TypeError(f"the rules have no value like {value!r}")
    if not isinstance(value, Iterable):
        return str(operator.index(value))
    if isinstance(value, Set):
        return "{" + ", ".join(map(written, sorted(value))) + "}"
    return ("({})" if isinstance(value, tuple) else "[{}]").format(", ".join(map(written, value)))


def heaps(position: int | Iterable[int]) -> list[int]:
    listed = [operator.index(heap) for heap in (position if isinstance(position, Iterable) else [position])]
    if not listed or not all(-(2**63) <= heap < 2**63 for heap in listed):
        raise ValueError(f"a position is one or more heaps of 64 bits, not {position!r}")
    return listed
